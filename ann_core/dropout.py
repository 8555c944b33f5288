"""Inverted dropout: in training, each activation is set to 0 with probability p.

The survivors are divided by 1 − p. That leaves each activation's expected value as it was, so at
test time nothing is dropped and nothing is scaled. Classic dropout leaves the survivors as they
are, and multiplies every activation by 1 − p at test time instead.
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
def rescale(activations: Array, keep_probability: float, inverted: bool = True) -> Array:
    """a / (1 − p), or a × (1 − p) in classic dropout."""
    return activations / keep_probability if inverted else activations * keep_probability


@step
def dropout(
    activations: ArrayLike,
    mask: ArrayLike,
    drop_probability: float,
    training: bool = True,
    inverted: bool = True,
) -> Array:
    """What the next layer receives.

    Dropout is linear, so the same call with the same mask carries a gradient backwards.
    """
    passed_on = array(activations)
    if training:
        passed_on = apply_mask(passed_on, np.asarray(mask, dtype=bool))
    # Each scheme scales in one phase only: inverted in training, classic at test time.
    if training == inverted:
        passed_on = rescale(passed_on, keep_probability(drop_probability), inverted)
    return passed_on
