"""Writing the terms of a formula as a textbook would."""

from question_gen.numbers import number


def plus(value: float, symbol: str = "") -> str:
    """A later term of a sum: " + 2w", " − 2w", or nothing at all for 0."""
    return f" {'−' if value < 0 else '+'} {number(abs(value))}{symbol}" if value else ""


def minus(value: float) -> str:
    return plus(-value)


def leading(coefficient: float) -> str:
    """A leading coefficient, which goes unwritten if it is 1."""
    return "" if coefficient == 1 else number(coefficient)
