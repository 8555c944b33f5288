"""The forward pass of a convolutional layer.

A filter is one neuron that is applied to every window of the image. It has a square kernel of
weights for each input channel, and one bias. As in the deep-learning libraries, the kernel is not
flipped: strictly, this is cross-correlation.
"""

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.layers import add_bias
from ann_core.steps import step
from ann_core.windows import window_at, windows


@step
def channel_sums(window: Array, kernel: Array) -> Array:
    """In each channel, the sum of every value times the weight that lies over it."""
    return array(np.einsum("...cij,cij->...c", window, kernel))


@step
def add_channels(sums: Array) -> Array:
    """However many channels a filter reads, it gives one number."""
    return array(sums.sum(axis=-1))


def convolve(
    image: ArrayLike, kernels: ArrayLike, biases: ArrayLike, stride: int = 1, padding: int = 0
) -> Array:
    """The layer's output before its activation, with one channel for each filter.

    `image` is (channels, rows, columns), `kernels` (filters, channels, k, k), `biases` (filters,).
    """
    image, kernels, biases = array(image), array(kernels), array(biases)
    if kernels.ndim != 4 or not kernels.size or biases.shape != kernels.shape[:1]:
        raise ValueError(
            f"Kernels of shape {kernels.shape} do not fit biases of shape {biases.shape}. "
            "Give (filters, channels, k, k) and one bias for each filter."
        )
    every = windows(image, _kernel_size(image, kernels[0]), stride, padding)
    return np.stack([_respond(every, *each) for each in zip(kernels, biases, strict=True)])


def convolve_at(
    image: ArrayLike,
    kernel: ArrayLike,
    bias: float,
    row: int,
    column: int,
    stride: int = 1,
    padding: int = 0,
) -> float:
    """One cell, counted from 0, of the output of one filter of shape (channels, k, k)."""
    image, kernel = array(image), array(kernel)
    window = window_at(image, _kernel_size(image, kernel), stride, padding, row, column)
    return float(_respond(window, kernel, array(bias)))


def _respond(window: Array, kernel: Array, bias: Array) -> Array:
    return add_bias(add_channels(channel_sums(window, kernel)), bias)


def _kernel_size(image: Array, kernel: Array) -> int:
    if kernel.ndim != 3 or kernel.shape != (*image.shape[:1], kernel.shape[2], kernel.shape[2]):
        raise ValueError(
            f"A filter of shape {kernel.shape} does not fit an image of shape {image.shape}. "
            "Give it one square kernel for each channel."
        )
    return int(kernel.shape[2])
