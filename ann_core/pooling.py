"""Pooling, which shrinks an image by keeping one number from each window.

Each channel is pooled by itself, and nothing is learned. An image is (channels, rows, columns).
"""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ann_core.architectures import Pool, Shape, output_channels
from ann_core.arrays import Array, array
from ann_core.checks import check_positive
from ann_core.steps import step
from ann_core.windows import output_size, window_at, windows

Method = Literal["max", "average"]


@step
def window_max(window: Array) -> Array:
    return array(window.max(axis=(-2, -1)))


@step
def window_average(window: Array) -> Array:
    return array(window.mean(axis=(-2, -1)))


@step
def summarise(window: Array, method: Method) -> Array:
    """One number for each channel of the window."""
    if method not in ("max", "average"):
        raise ValueError(f"There is no {method!r} pooling. Choose 'max' or 'average'.")
    return window_max(window) if method == "max" else window_average(window)


def pool(image: ArrayLike, window: int, stride: int, method: Method = "max") -> Array:
    """The pooled image, which has as many channels as before."""
    return np.moveaxis(summarise(windows(array(image), window, stride), method), -1, 0)


@step
def pooled_shape(shape: Shape, window: int, stride: int, padding: int) -> Shape:
    """The output's shape, when `padding` cells are first added on each side of the input."""
    check_positive(channels=shape.channels)
    height, width = (output_size(side, window, stride, padding) for side in shape[:2])
    return Shape(height, width, output_channels(shape.channels, Pool(window, stride)))


def pool_at(
    image: ArrayLike, window: int, stride: int, row: int, column: int, method: Method = "max"
) -> Array:
    """One cell of the pooled image, counted from 0, in each channel."""
    return summarise(window_at(array(image), window, stride, 0, row, column), method)
