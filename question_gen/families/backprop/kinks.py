"""A ReLU has no slope at z = 0, so a gradient through it there has no single answer."""

from collections.abc import Sequence

import numpy as np

from ann_core import RELU
from ann_core.layers import LayerPass

NEAR_KINK = 1e-9


def at_kink(passes: Sequence[LayerPass]) -> bool:
    relus = (each for each in passes if each.layer.activation is RELU)
    return any(np.abs(each.z).min() < NEAR_KINK for each in relus)
