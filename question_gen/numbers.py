"""How numbers are drawn, rounded and written."""

from collections.abc import Iterable
from functools import lru_cache
from math import floor, log10
from random import Random

WORKING_DECIMALS = 4
"""The precision of the numbers in a worked solution that do not come out exactly."""

MOST_EXACT_DECIMALS = 8
MOST_EXACT_DIGITS = 10
"""A number that needs more decimals or digits than these is rounded."""


def pick(rng: Random, low: float, high: float, decimals: int = 1) -> float:
    """A number from `low` to `high` with so many decimals, and never 0 or ±1.

    Those hide mistakes: a bias of 0 can be dropped, and a factor of 1 forgotten, with no effect.
    """
    scale: int = 10**decimals
    while True:
        units = rng.randint(round(low * scale), round(high * scale))
        if abs(units) not in (0, scale):
            return units / scale


def in_units(value: float, decimals: int) -> int:
    """The value in units of its last decimal: 0.425 is 43 hundredths.

    This is the only rounding, and it takes a half away from zero, as exams do.
    """
    if isinstance(value, int):
        return int(value * 10**decimals)
    # The inner rounding sheds binary noise, so that 1.005 is a tie and not 1.00499999999999989.
    units = floor(round(abs(float(value)) * 10.0**decimals, 6) + 0.5)
    return -units if value < 0 else units


def near_tie(value: float, decimals: int) -> bool:
    """Whether working to one more decimal would show a 5, and might round the other way."""
    return abs(abs(value) * 10.0**decimals % 1 - 0.5) < 0.051


def decimals_in(value: float) -> int:
    """How many decimals it takes to write the value exactly, binary noise aside."""
    trusted = max(0, 13 - len(str(int(abs(value)))))
    return len(f"{value:.{trusted}f}".partition(".")[2].rstrip("0"))


def leading_zeros(value: float) -> int:
    """The zeros between the decimal point and the first other digit: two in 0.004."""
    return max(0, -floor(log10(abs(value))) - 1) if value else 0


def fixed(value: float, decimals: int) -> str:
    """The value with exactly so many decimals: 0.40, −3.00, 13,002, and never −0.00."""
    units = in_units(value, decimals)
    whole, part = divmod(abs(units), 10**decimals)
    return f"{'−' * (units < 0)}{whole:,}" + (f".{part:0{decimals}}" if decimals else "")


def _exact_decimals(value: float) -> int | None:
    decimals = decimals_in(value)
    most = min(MOST_EXACT_DECIMALS, max(2, MOST_EXACT_DIGITS - len(str(int(abs(value))))))
    return decimals if decimals <= most else None


def number(value: float) -> str:
    """The value as it stands in working: exact where that is short, otherwise rounded."""
    return _written(value if isinstance(value, int) else float(value))


@lru_cache(4096, typed=True)  # A question writes the same few numbers many times over.
def _written(value: float) -> str:
    decimals = _exact_decimals(value)
    return fixed(value, WORKING_DECIMALS + leading_zeros(value) if decimals is None else decimals)


def equals(value: float) -> str:
    """The end of a line of working: = 0.25 if that is exact, ≈ 0.4256 if it is rounded."""
    return f"{'≈' if _exact_decimals(value) is None else '='} {number(value)}"


def operand(value: float) -> str:
    """A number that follows an operator, so that "+ -0.3" is written "+ (−0.3)"."""
    text = number(value)
    return f"({text})" if text.startswith("−") else text


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def added(values: Iterable[float]) -> str:
    """0.2 + (−0.6) + 0.1"""
    first, *rest = values
    return " + ".join([number(first), *map(operand, rest)])


def products(left: Iterable[float], right: Iterable[float]) -> str:
    """0.4 × 0.5 + (−0.3) × 2"""
    return " + ".join(f"{operand(a)} × {operand(b)}" for a, b in zip(left, right, strict=True))
