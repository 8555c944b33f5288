"""The one array type that this library computes with."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def array(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float64)
