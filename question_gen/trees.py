"""Boosted decision trees that learn which sets of options to keep.

The trees score each of the four ranks, lowest option first, from a set's cues. A set is kept with
probability sigmoid(s), where s is the score of its key's rank and the four scores add up to 0.
Fitting minimises Σ ln(1 + eˢ), whose gradient vanishes when, among the kept sets in any leaf, the
key has each rank equally often. The cues then say nothing about where the key is.

Each tree asks the same questions on every branch, so a whole forest is read in a few array steps.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ann_core.activations import sigmoid
from ann_core.arrays import Array

Indices = NDArray[np.intp]

DEPTH = 4
BINS = 16
CUES_PER_TREE = 12
LEARNING_RATE = 0.5
SHRINKAGE = 4.0
"""Added to the sets kept in a leaf, so that a leaf with few of them counts for little."""
SCORE_STEP = 1 / 64
"""Scores are rounded to this: they fit a byte, and last-bit noise cannot change the next tree."""

_PLACE_VALUES = 2 ** np.arange(DEPTH)[::-1]


class Forest(NamedTuple):
    asked: NDArray[np.uint8]  # (trees, depth): the cue that each level tests
    limits: Array  # (trees, depth)
    scores: NDArray[np.int8]  # (trees, leaves, ranks), in steps of SCORE_STEP

    def chance_to_keep(self, cues: Array, ranks: Indices) -> Array:
        leaves = (cues.take(self.asked, axis=1) > self.limits) @ _PLACE_VALUES
        # One index into the flattened scores is quicker than three into their axes.
        cells = np.arange(0, self.scores.size, 4 * 2**DEPTH) + 4 * leaves + ranks[:, None]
        return sigmoid(self.scores.take(cells).sum(axis=1) * SCORE_STEP)


def grow(cues: Array, ranks: Indices, trees: int, rng: Random) -> Forest:
    """Fit a forest to sets with these cues, whose keys have these ranks."""
    limits = np.sort(cues, axis=0)[np.arange(1, BINS) * len(cues) // BINS].T
    binned = np.array([np.searchsorted(*each) for each in zip(limits, cues.T, strict=True)])
    forest = Forest(
        np.zeros((trees, DEPTH), np.uint8),
        np.zeros((trees, DEPTH)),
        np.zeros((trees, 2**DEPTH, 4), np.int8),
    )
    total = np.zeros(len(cues))
    for tree in range(trees):
        kept = 1 / (1 + np.exp(-total))
        tried = rng.sample(range(len(binned)), CUES_PER_TREE)
        leaves = np.zeros_like(ranks)
        for level in range(DEPTH):
            best, cut = _best_split(binned[tried], leaves * 4 + ranks, kept, 2**level)
            cue = tried[best]
            forest.asked[tree, level], forest.limits[tree, level] = cue, limits[cue, cut]
            leaves = 2 * leaves + (binned[cue] > cut)
        counts = np.bincount(leaves * 4 + ranks, kept, 4 * 2**DEPTH).reshape(-1, 4)
        even = counts.mean(axis=1, keepdims=True)
        scores = LEARNING_RATE * (even - counts) / (even + SHRINKAGE)
        forest.scores[tree] = (scores / SCORE_STEP).round()
        total += forest.scores[tree, leaves, ranks] * SCORE_STEP
    return forest


def _best_split(binned: Indices, cells: Indices, kept: Array, leaves: int) -> tuple[int, int]:
    """The cue and the bin to cut at that leave the key's ranks most uneven."""
    counts = np.array([np.bincount(cells * BINS + cue, kept, leaves * 4 * BINS) for cue in binned])
    below = counts.reshape(len(binned), leaves, 4, BINS).cumsum(axis=-1)
    sides = np.concatenate([below[..., :-1], below[..., -1:] - below[..., :-1]], axis=1)
    even = sides.mean(axis=2, keepdims=True)
    unevenness = ((sides - even) ** 2 / (even + SHRINKAGE)).sum(axis=(1, 2))
    return divmod(int(unevenness.round(6).argmax()), BINS - 1)
