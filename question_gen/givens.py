"""The givens as plain data, and the limits on those that a caller chooses."""

import math
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from question_gen.family import Family

LARGEST = 1_000_000
LONGEST = 20
MOST_DECIMALS = 6


def stated(givens: Family) -> dict[str, Any]:
    """The givens by name. Those that a harder tier adds are left out while at their defaults."""
    return {
        field.name: value
        for field in sorted(fields(givens), key=lambda field: field.kw_only is True)
        if (value := getattr(givens, field.name)) != field.default
    }


def faults_in(givens: Family) -> list[str]:
    """Why these givens cannot be printed and worked by hand, each with its remedy."""
    faults = [fault for name, value in stated(givens).items() for fault in _faults(name, value)]
    # A family's own checks may then assume known words, finite numbers and no empty list.
    return [*faults, *_unknown_words(givens)] or list(givens.faults())


def _unknown_words(givens: Family) -> Iterator[str]:
    for field in fields(givens):
        value, choices = getattr(givens, field.name), get_args(field.type)
        if get_origin(field.type) is Literal and value not in choices:
            yield f"{field.name} is {value!r}. Choose from {', '.join(map(str, choices))}."


def _faults(where: str, value: object) -> Iterator[str]:
    if isinstance(value, tuple | list):
        if 1 <= len(value) <= LONGEST:
            for index, each in enumerate(value):
                yield from _faults(f"{where}[{index}]", each)
        else:
            yield f"{where} has {len(value):,} entries. Give from 1 to {LONGEST}."
    elif isinstance(value, float) and not math.isfinite(value):
        yield f"{where} is {value}. Give a finite number."
    elif isinstance(value, int | float):
        if abs(value) > LARGEST:
            yield f"{where} is too large to work by hand. Keep it within ±{LARGEST:,}."
        elif round(value, MOST_DECIMALS) != value:
            yield f"{where} is {value}. Round it to at most {MOST_DECIMALS} decimals."
