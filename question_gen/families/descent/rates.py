"""The check on a learning rate that a caller chose."""

from collections.abc import Iterator


def rate_faults(rate: float, name: str = "learning_rate") -> Iterator[str]:
    if rate <= 0:
        yield f"{name} is {rate}. Give a rate above 0, such as 0.1."
