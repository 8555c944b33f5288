"""How numbers are drawn, rounded and written."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from random import Random

WORKING_DECIMALS = 4
"""The precision of the numbers in a worked solution that do not come out exactly."""

MOST_EXACT_DECIMALS = 8

_NOISE = 1e-12  # what is left of 0.1 + 0.2 − 0.3
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)  # holds any float without an exponent


def pick(rng: Random, low: float, high: float, decimals: int = 1) -> float:
    """A number from `low` to `high` with so many decimals, and never 0 or ±1.

    Those hide mistakes: a bias of 0 can be dropped, and a factor of 1 forgotten, with no effect.
    """
    scale: int = 10**decimals
    while True:
        units = rng.randint(round(low * scale), round(high * scale))
        if abs(units) not in (0, scale):
            return units / scale


def _exact(value: float) -> Decimal:
    # Twelve digits shed binary noise, so that 0.425 is a tie and not 0.42499999999999999.
    return Decimal(value) if isinstance(value, int) else Decimal(f"{value:.12g}")


def rounded(value: float, decimals: int) -> Decimal:
    """Round half away from zero, as exams do. The result is never a negative zero."""
    result = _exact(value).quantize(Decimal(1).scaleb(-decimals), context=_WIDE)
    return result if result else abs(result)


def near_tie(value: float, decimals: int) -> bool:
    """Whether careful working on a calculator might round this the other way."""
    return abs(abs(value) * 10.0**decimals % 1 - 0.5) < 0.03


def decimals_in(value: float) -> int:
    """How many decimals it takes to write the value exactly."""
    return max(0, -int(_exact(value).normalize().as_tuple().exponent))


def fixed(value: float, decimals: int) -> str:
    """The value with exactly so many decimals: 0.40, −3.00, 13,002."""
    return f"{rounded(value, decimals):,f}".replace("-", "−")


def number(value: float) -> str:
    """The value as it stands in working: exact where that is short, otherwise rounded."""
    decimals = decimals_in(value)
    if decimals > MOST_EXACT_DECIMALS:
        leading_zeros = max(0, -_exact(value).adjusted() - 1)
        decimals = 0 if abs(value) < _NOISE else WORKING_DECIMALS + leading_zeros
    return fixed(value, decimals)


def equals(value: float) -> str:
    """The end of a line of working: = 0.25 if that is exact, ≈ 0.4256 if it is rounded."""
    exact = decimals_in(value) <= MOST_EXACT_DECIMALS or abs(value) < _NOISE
    return f"{'=' if exact else '≈'} {number(value)}"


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
