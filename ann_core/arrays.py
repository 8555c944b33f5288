"""The one array type that this library computes with."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

_FLOAT64 = np.dtype(np.float64)  # Given the bare type, NumPy looks this up on every call.


def array(values: ArrayLike) -> Array:
    return np.asarray(values, _FLOAT64)
