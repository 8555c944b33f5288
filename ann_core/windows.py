"""Sliding a square window over an image, as convolution and pooling both do.

A window of size k moves s cells at a time (the stride) over n cells that have p zeros added on each
side (the padding). It stops at ⌊(n + 2p − k) / s⌋ + 1 positions, and never hangs over the edge.

An image has shape (channels, rows, columns). Rows and columns are counted from 0.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ann_core.arrays import Array
from ann_core.checks import check_positive
from ann_core.steps import step


@step
def padded_size(size: int, padding: int) -> int:
    """n + 2p"""
    return size + 2 * padding


@step
def room_to_slide(size: int, kernel: int) -> int:
    """The cells that lie beyond the window in its first position."""
    return size - kernel


@step
def count_moves(room: int, stride: int) -> int:
    """Only whole moves count."""
    return room // stride


@step
def count_positions(moves: int) -> int:
    """The first position, and one more after each move."""
    return moves + 1


def output_size(size: int, kernel: int, stride: int = 1, padding: int = 0) -> int:
    """⌊(n + 2p − k) / s⌋ + 1"""
    check_positive(size=size, kernel=kernel, stride=stride)
    padded = padded_size(size, padding)
    _check_fit(padded, kernel, padding)
    return count_positions(count_moves(room_to_slide(padded, kernel), stride))


@step
def distance_moved(positions: int, stride: int) -> int:
    """From the window's first position to its last."""
    return (positions - 1) * stride


@step
def size_covered(distance: int, kernel: int) -> int:
    """From the start of the first window to the end of the last."""
    return distance + kernel


@step
def padding_per_side(shortfall: int) -> int:
    """Half of the missing cells, rounded up."""
    return max(0, (shortfall + 1) // 2)


def least_padding(size: int, kernel: int, stride: int, wanted: int) -> int:
    """The least padding that makes the output at least `wanted` wide: ⌈((m − 1)s + k − n) / 2⌉."""
    check_positive(size=size, kernel=kernel, stride=stride, wanted=wanted)
    return padding_per_side(size_covered(distance_moved(wanted, stride), kernel) - size)


def windows(image: Array, kernel: int, stride: int = 1, padding: int = 0) -> Array:
    """Every window, with shape (output rows, output columns, channels, kernel, kernel)."""
    every = sliding_window_view(_padded(image, kernel, stride, padding), (kernel, kernel), (1, 2))
    return np.moveaxis(every[:, ::stride, ::stride], 0, 2)


@step
def window_at(image: Array, kernel: int, stride: int, padding: int, row: int, column: int) -> Array:
    """The window behind one cell of the output, with shape (channels, kernel, kernel)."""
    top, left = row * stride, column * stride
    window = _padded(image, kernel, stride, padding)[:, top : top + kernel, left : left + kernel]
    if min(row, column) < 0 or window.shape[1:] != (kernel, kernel):
        raise ValueError("That cell lies outside the output. Choose another row or column.")
    return window


def _padded(image: Array, kernel: int, stride: int, padding: int) -> Array:
    if image.ndim != 3 or not image.size:
        raise ValueError(
            f"An array of shape {image.shape} is no image. Give (channels, rows, columns)."
        )
    check_positive(kernel=kernel, stride=stride)
    channels, rows, columns = image.shape
    _check_fit(min(rows, columns) + 2 * padding, kernel, padding)
    padded = np.zeros((channels, rows + 2 * padding, columns + 2 * padding))
    padded[:, padding : padding + rows, padding : padding + columns] = image
    return padded


def _check_fit(padded: int, kernel: int, padding: int) -> None:
    if padding < 0:
        raise ValueError(f"padding is {padding}. Give 0 or more.")
    if kernel > padded:
        raise ValueError(
            f"A window of size {kernel} does not fit in {padded} cells. "
            "Give a smaller window or a larger input."
        )
