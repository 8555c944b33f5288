"""Typed answers: reading a number as people write it, and comparing it at the stem's precision.

Reading never looks at the key, so being asked again tells the learner nothing about it.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from question_gen.numbers import in_units

Unit = Literal["number", "count", "probability"]

_SIGNS = str.maketrans("−–—﹣－⁄÷％，．’", "-----//%,.'")
_TYPED = re.compile(
    r"[=≈~]? ?(?P<sign>[-+]?) ?(?P<digits>[\d.,' ]*?\d)\.?(?:e(?P<exponent>[-+]?\d{1,2}))?"
    r"(?: ?/ ?(?P<divisor>[\d.,]*\d))? ?(?P<percent>%?)"
)
# Digits in threes, as 13,002.5 or 13 002,5, or as they are grouped in India: 1,30,002.
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.' ])(?:\d{2,3}(?P=mark))*\d{3})"
    r"(?:(?!(?P=mark))[.,](?P<part>\d+))?"
)
_PLAIN = re.compile(r"\d+|\d*[.,]\d+")


class Unclear(ValueError):
    """The text is no number, or could be two. The message asks for it again."""


@dataclass(frozen=True)
class Numeric:
    """The key of a question whose answer is a number."""

    exact: float
    decimals: int
    unit: Unit
    tolerance: float | None = None
    """If an author states one, it stands in for the decimals."""

    def accepts(self, value: Fraction) -> bool:
        """More digits than were asked for are fine: 0.435 passes for 0.4349, shown as 0.43."""
        if self.tolerance is not None:
            return abs(value - Fraction(str(self.exact))) <= Fraction(str(self.tolerance))
        if self.unit == "count":
            return value == self.exact
        close = abs(value - Fraction(self.exact)) < Fraction(1, 2 * 10**self.decimals)
        return close or self.shows_as(value, self.exact)

    def shown(self) -> float:
        return in_units(self.exact, self.decimals) / 10.0**self.decimals

    def shows_as(self, value: Fraction, other: float) -> bool:
        if self.unit == "count":
            return value == other
        return in_units(float(value), self.decimals) == in_units(other, self.decimals)


def read(text: str, unit: Unit) -> Fraction:
    """The value of .43, 0,43, 43%, 13,002, −0.3, 3/4 or 1.5e-3."""
    typed = _TYPED.fullmatch(" ".join(text.translate(_SIGNS).lower().split()))
    if typed is None:
        raise Unclear("That is not one number. Type only the result, such as 0.43, -2 or 3/4.")
    value = _digits(typed["digits"], unit) * Fraction(10) ** int(typed["exponent"] or 0)
    if typed["divisor"]:
        if not (divisor := _digits(typed["divisor"], unit)):
            raise Unclear("That divides by zero. Type the result as a decimal, such as 0.43.")
        value /= divisor
    if typed["percent"]:
        if unit != "probability":
            raise Unclear("This answer is not a probability. Type it with no % sign.")
        value /= 100
    return -value if typed["sign"] == "-" else value


def _digits(text: str, unit: Unit) -> Fraction:
    """A comma or a point may mark either the decimals or the thousands."""
    plain = Fraction(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
    grouped = None
    if found := _GROUPED.fullmatch(text):
        grouped = Fraction(f"{found['whole'].replace(found['mark'], '')}.{found['part'] or 0}")
    if plain is None or grouped is None:
        if (only := grouped if plain is None else plain) is None:
            raise Unclear(f"The digits in {text} are oddly grouped. Type them as 13002 or 0.43.")
        return only
    # Both readings fit, as in 13,002. Questions print 13,002 and 0.43.
    if unit == "count" and not text.endswith(".000"):
        return grouped
    if unit == "probability" or (unit == "number" and "." in text):
        return plain
    raise Unclear(f"{text} could be {grouped} or {float(plain):g}. Type the one that you mean.")
