"""What can be noticed about four options without reading the stem.

A cue is a number that describes the set, such as how even its gaps are or which option is round.
No cue knows which option is the key. `balance` sees to it that none helps to guess.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ann_core.arrays import Array

_PAIRS = np.array(list(combinations(range(4), 2))).T  # the six pairs of options
_TRIPLES = np.array(list(combinations(range(4), 3))).T
_NEIGHBOURS = np.array([[0, 0, 3], [3, 5, 5]])  # among the pairs, each two that are neighbours
_STEP_PAIRS = np.array([[0, 0, 1], [1, 2, 2]])


def cues(shown: Sequence[Sequence[int]], decimals: Sequence[int]) -> Array:
    """A row of cues for each set. A set is four different options, lowest first, in units."""
    # Until the end, a set is a column: NumPy picks out rows much faster than columns.
    units = np.array(shown, dtype=np.float64).T.copy()
    one = 10.0 ** np.array([decimals])
    low, high = units.take(_PAIRS, axis=0)
    first, middle, last = units.take(_TRIPLES, axis=0)
    gaps, sums, size = high - low, low + high, np.abs(units)
    span = units[3:] - units[:1]
    centre = units.sum(axis=0, keepdims=True) / 4
    reach = np.maximum(size[:1], size[3:])
    skew = units[:1] + units[3:] - units[1:2] - units[2:3]
    digits = (size % 2.0**53).astype(np.int64)
    low_digits, high_digits = digits.take(_PAIRS, axis=0)
    factors = np.gcd(low_digits, high_digits)
    sizes = [one, units / one, np.abs(centre) / one, reach / one]
    spacing = [gaps, gaps / span, gaps / reach, skew, skew / span, np.abs(skew) / span]
    kinship = [low / (high + 0.01), sums == 0, sums == one, np.abs(first + last - 2 * middle) <= 1]
    divisibility = [
        np.gcd(digits, 60),
        digits % 2,
        digits % 10 == 0,
        gaps % 10 == 0,
        factors,
        factors / gaps,
    ]
    multiples = [
        factors / np.maximum(np.minimum(low_digits, high_digits), 1),
        np.gcd(high_digits - low_digits, 60),
        digits % 3,
        digits % 4,
        np.gcd(digits, 1024),
        np.divide(*gaps.take(_NEIGHBOURS, axis=0)),
    ]
    # A mistake before an exponential or a sigmoid leaves its pattern in the logarithms or log-odds.
    logs = np.log(size + 0.5)
    unsquashed = []
    for scale in (logs, logs - np.log(np.abs(one - units) + 0.5)):
        steps = scale[1:] - scale[:-1]
        unsquashed += [steps, np.abs(np.subtract(*steps.take(_STEP_PAIRS, axis=0)))]
    totals = np.abs(sums - one) / one
    # Stored forests refer to a cue by its place, so add new ones at the end.
    rows = [*sizes, *spacing, *kinship, *divisibility, *multiples, *unsquashed, totals]
    return np.concatenate(rows, dtype=np.float64).T
