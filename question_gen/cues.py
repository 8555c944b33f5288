"""What can be noticed about an option without reading the stem.

A cue is a small fact, such as "second lowest, with the widest gap above it" or "the only one that
ends in 0". `balance` sees to it that no cue is commoner on keys than on wrong options.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations
from math import gcd, log2

Cue = Hashable

PAIRS = tuple(combinations(range(4), 2))
TRIPLES = tuple(combinations(range(4), 3))


def cues(shown: Sequence[int], decimals: int) -> list[list[Cue]]:
    """The cues of each of four different options, which come lowest first, in units."""
    one = 10**decimals
    patterns = _patterns(shown, one)
    by_size = sorted(shown, key=abs)
    noticed = []
    for rank, units in enumerate(shown):
        others = [each for each in shown if each != units]
        nearest = min(abs(each - units) for each in others)
        size_rank = by_size.index(units)
        own: list[Cue] = [
            ("size rank", size_rank, shown[0] < 0 < shown[3]),
            ("size", _size(units, one)),
            ("nearest", nearest.bit_length()),
            ("nearest for its size", size_rank > 1, (abs(units) // nearest).bit_length()),
            ("parity", units % 2, sum((each - units) % 2 for each in others)),
            ("roundness", units % 10 == 0, sum(each % 10 == 0 for each in others)),
            ("fives", units % 5 == 0, sum((each - units) % 5 == 0 for each in others)),
            ("common factor", max(gcd(each, units) for each in others).bit_length()),
        ]
        noticed.append(own + [(rank, pattern) for pattern in patterns])
    return noticed


def _patterns(shown: Sequence[int], one: int) -> list[Cue]:
    """What shows in the set as a whole. Each becomes a cue when joined with an option's rank."""
    low, middle, high = (shown[n + 1] - shown[n] for n in range(3))
    reach = max(-shown[0], shown[3])
    factors = [gcd(shown[a], shown[b]) for a, b in PAIRS]
    patterns: list[Cue] = [
        ("shape", round(log2(low / middle) * 0.7), round(log2(high / middle) * 0.7)),
        ("span", (low + middle + high).bit_length()),
        ("negatives", sum(each < 0 for each in shown)),
        ("skew", (low > high) - (low < high), abs(low - high).bit_length() // 2),
        ("gaps for their size", *(round(log2(reach / gap)) for gap in (low, low + middle))),
        ("span for its size", round(3 * log2(reach / (low + middle + high))), low == high),
        ("largest factor", factors.index(max(factors)), max(factors).bit_length() // 2),
    ]
    for (a, b), factor in zip(PAIRS, factors, strict=True):
        if kinship := _kinship(shown[a], shown[b], one):
            patterns.append((kinship, a, b))
        if factor > 2:
            patterns.append(("factor", a, b, factor == shown[b] - shown[a]))
    patterns += [
        ("midpoint", a, b, c) for a, b, c in TRIPLES if abs(shown[a] + shown[c] - 2 * shown[b]) <= 1
    ]
    return patterns


def _size(units: int, one: int) -> tuple[int, int]:
    """Tenths below 1, where probabilities live, and powers of two above."""
    sign = (units > 0) - (units < 0)
    return sign, 10 * abs(units) // one if abs(units) < one else 10 + (
        abs(units) // one
    ).bit_length()


def _kinship(low: int, high: int, one: int) -> str | None:
    """How one of two options seems to be made from the other."""
    small, large = (low, high) if low > 0 else (high, low)
    if low + high == 0:
        return "negatives"
    if low + high == one:
        return "complements"
    if abs(large - 2 * small) <= 1:
        return "double"
    if abs(large - 10 * small) <= 5:
        return "tenfold"
    return "same last digit" if (high - low) % 10 == 0 else None
