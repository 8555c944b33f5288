"""Inverted dropout: in training, each activation is set to 0 with probability p.

The survivors are divided by 1 − p. That leaves each activation's expected value as it was, so at
test time nothing is dropped and nothing is scaled.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ann_core.arrays import Array, array
from ann_core.steps import step

Mask = NDArray[np.bool_]
"""True where a unit is kept."""


@step
def keep_probability(drop_probability: float) -> float:
    """1 − p"""
    if not 0 <= drop_probability < 1:
        raise ValueError(
            f"The drop probability is {drop_probability}. Give one from 0 up to, but not, 1."
        )
    return 1 - drop_probability


def draw_mask(rng: np.random.Generator, shape: tuple[int, ...], drop_probability: float) -> Mask:
    """Which units to keep, each decided independently."""
    return rng.random(shape) < keep_probability(drop_probability)


@step
def apply_mask(activations: Array, mask: Mask) -> Array:
    if mask.shape != activations.shape:
        raise ValueError(
            f"A mask of shape {mask.shape} does not fit activations of shape "
            f"{activations.shape}. Give one entry for each activation."
        )
    return activations * mask


@step
def rescale(survivors: Array, keep_probability: float) -> Array:
    """a / (1 − p)"""
    return survivors / keep_probability


@step
def dropout(
    activations: ArrayLike, mask: ArrayLike, drop_probability: float, training: bool = True
) -> Array:
    """What the next layer receives.

    Dropout is linear, so the same call with the same mask carries a gradient backwards.
    """
    if not training:
        return array(activations)
    survivors = apply_mask(array(activations), np.asarray(mask, dtype=bool))
    return rescale(survivors, keep_probability(drop_probability))
