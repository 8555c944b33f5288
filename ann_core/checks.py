"""Checks on arguments that several modules make."""


def check_positive(**sizes: int) -> None:
    for name, size in sizes.items():
        if size < 1:
            raise ValueError(f"{name} is {size}. Give a size of at least 1.")
