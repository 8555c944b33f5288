"""SM-2 from Wozniak's own formula, in fractions. It shares nothing with the service's."""

from fractions import Fraction
from math import ceil

NEW = (0, Fraction(5, 2), 0)


def reference_review(state, grade):
    interval, ease, repetitions = state
    if grade < 3:
        return 1, ease, 0
    interval = {0: 1, 1: 6}.get(repetitions) or min(ceil(interval * ease), 36_500)
    ease += Fraction("0.1") - (5 - grade) * (Fraction("0.08") + (5 - grade) * Fraction("0.02"))
    return interval, max(ease, Fraction("1.3")), repetitions + 1
