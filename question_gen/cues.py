"""What can be noticed about an option without reading the stem.

A cue is a small fact, such as "second lowest, with the widest gap above it" or "the only one that
ends in 0". `balance` sees to it that no cue is commoner on keys than on wrong options.
"""

from collections.abc import Hashable, Sequence
from math import log2

Cue = Hashable


def cues(shown: Sequence[int], decimals: int) -> list[list[Cue]]:
    """The cues of each of four different options, which come lowest first, in units."""
    one = 10**decimals
    low, middle, high = gaps = [shown[n + 1] - shown[n] for n in range(3)]
    shape = (round(log2(low / middle) * 0.7), round(log2(high / middle) * 0.7))
    mirrored = (abs(low - high) <= 1, abs(low - middle) <= 1, abs(high - middle) <= 1)
    negatives = sum(each < 0 for each in shown)
    by_size = sorted(shown, key=abs)
    span = shown[3] - shown[0]
    noticed: list[list[Cue]] = []
    for rank, units in enumerate(shown):
        others = [each for each in shown if each != units]
        nearest = min(gaps[max(0, rank - 1) : rank + 1])
        size_rank = by_size.index(units)
        noticed.append(
            [
                ("shape", rank, shape),
                ("equal gaps", rank, mirrored),
                ("signs", rank, negatives),
                ("span", rank, span.bit_length()),
                ("size rank", size_rank, negatives % 4 > 0),
                ("size", _size(units, one)),
                ("nearest", nearest.bit_length()),
                ("nearest for its size", size_rank > 1, (abs(units) // nearest).bit_length()),
                ("parity", units % 2, sum((each - units) % 2 for each in others)),
                ("roundness", units % 10 == 0, sum(each % 10 == 0 for each in others)),
                ("fives", units % 5 == 0, sum((each - units) % 5 == 0 for each in others)),
                ("last digit", sum((each - units) % 10 == 0 for each in others)),
                ("partner", size_rank, _partner(units, others, one)),
            ]
        )
    return noticed


def _size(units: int, one: int) -> tuple[int, int]:
    """Tenths below 1, where probabilities live, and powers of two above."""
    sign = (units > 0) - (units < 0)
    return sign, 10 * abs(units) // one if abs(units) < one else 10 + (
        abs(units) // one
    ).bit_length()


def _partner(units: int, others: Sequence[int], one: int) -> str | None:
    """How the option seems to be made from another, or another from it."""
    for other in others:
        if other == -units:
            return "negative"
        if other == one - units:
            return "complement"
        for factor in (2, 10):
            if abs(other - factor * units) <= factor // 2:
                return f"1/{factor}"
            if abs(units - factor * other) <= factor // 2:
                return f"×{factor}"
    return None
