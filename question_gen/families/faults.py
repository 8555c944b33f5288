"""Checks on a caller's givens that families in several topics make."""

from collections.abc import Iterator, Sequence


def rate_faults(rate: float, name: str = "learning_rate") -> Iterator[str]:
    if rate <= 0:
        yield f"{name} is {rate}. Give a rate above 0, such as 0.1."


def weight_faults(inputs: Sequence[float], weights: Sequence[float]) -> Iterator[str]:
    if len(inputs) != len(weights):
        yield (
            f"inputs has {len(inputs)} numbers but weights has {len(weights)}. "
            "Give one weight for each input."
        )
