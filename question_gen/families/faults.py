"""Checks on a caller's givens that families in several topics make."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Literal, get_args, get_origin

from question_gen.family import Family


def choice_faults(givens: Family) -> Iterator[str]:
    """Each given that is none of the words in its `Literal` type."""
    for field in fields(givens):
        value, choices = getattr(givens, field.name), get_args(field.type)
        if get_origin(field.type) is Literal and value not in choices:
            yield f"{field.name} is {value!r}. Choose from {', '.join(choices)}."


def rate_faults(rate: float, name: str = "learning_rate") -> Iterator[str]:
    if rate <= 0:
        yield f"{name} is {rate}. Give a rate above 0, such as 0.1."


def weight_faults(inputs: Sequence[float], weights: Sequence[float]) -> Iterator[str]:
    if len(inputs) != len(weights):
        yield (
            f"inputs has {len(inputs)} numbers but weights has {len(weights)}. "
            "Give one weight for each input."
        )
