"""What can be noticed about four options without reading the stem.

A cue is a number that describes the set, such as how even its gaps are or which option is round.
No cue knows which option is the key. `balance` sees to it that none helps to guess.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ann_core.arrays import Array

_LOWER, _HIGHER = np.array(list(combinations(range(4), 2))).T  # the six pairs of options
_FIRST, _MIDDLE, _LAST = np.array(list(combinations(range(4), 3))).T


def cues(shown: Sequence[Sequence[int]], decimals: Sequence[int]) -> Array:
    """A row of cues for each set. A set is four different options, lowest first, in units."""
    units = np.array(shown, dtype=np.float64)
    one = 10.0 ** np.array(decimals)[:, None]
    low, high = units[:, _LOWER], units[:, _HIGHER]
    gaps = high - low
    span = units[:, 3:] - units[:, :1]
    centre = units.mean(axis=1, keepdims=True)
    reach = np.abs(units).max(axis=1, keepdims=True)
    skew = units[:, :1] + units[:, 3:] - units[:, 1:2] - units[:, 2:3]
    digits = (np.abs(units) % 2**53).astype(np.int64)
    factors = np.gcd(digits[:, _LOWER], digits[:, _HIGHER])
    sizes = [one, units / one, np.abs(centre) / one, reach / one]
    spacing = [gaps, gaps / span, gaps / reach, skew, skew / span, np.abs(skew) / span]
    kinship = [
        low / (high + 0.01),
        low + high == 0,
        low + high == one,
        np.abs(units[:, _FIRST] + units[:, _LAST] - 2 * units[:, _MIDDLE]) <= 1,
    ]
    divisibility = [
        np.gcd(digits, 60),
        digits % 2,
        digits % 10 == 0,
        gaps % 10 == 0,
        factors,
        factors / gaps,
    ]
    multiples = [
        factors / np.maximum(np.minimum(digits[:, _LOWER], digits[:, _HIGHER]), 1),
        np.gcd(np.abs(digits[:, _HIGHER] - digits[:, _LOWER]), 60),
        digits % 3,
        digits % 4,
        np.gcd(digits, 1024),
        gaps[:, [0, 0, 3]] / gaps[:, [3, 5, 5]],  # among the three gaps between neighbours
    ]
    # A mistake before an exponential or a sigmoid leaves its pattern in the logarithms or log-odds.
    logs = np.log(np.abs(units) + 0.5)
    unsquashed = []
    for scale in (logs, logs - np.log(np.abs(one - units) + 0.5)):
        steps = np.diff(scale)
        unsquashed += [steps, np.abs(steps[:, [0, 0, 1]] - steps[:, [1, 2, 2]])]
    totals = np.abs(low + high - one) / one
    # Stored forests refer to a cue by its place, so add new ones at the end.
    return np.hstack([*sizes, *spacing, *kinship, *divisibility, *multiples, *unsquashed, totals])
