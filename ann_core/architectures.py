"""The shapes and parameter counts of a convolutional network, from its layers' sizes alone.

    layers = [Conv(filters=32, kernel=3), Pool(window=2, stride=2), FullyConnected(units=10)]
    shapes(Shape(28, 28, 1), layers)                 # 28×28×1, 26×26×32, 13×13×32, 1×1×10
    count_cnn_parameters(Shape(28, 28, 1), layers)   # 54,410

Every filter reads all of its input's channels. Every filter and fully connected unit has a bias.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ann_core.steps import step
from ann_core.windows import output_size


class Shape(NamedTuple):
    height: int
    width: int
    channels: int


class Conv(NamedTuple):
    filters: int
    kernel: int
    stride: int = 1
    padding: int = 0


class Pool(NamedTuple):
    window: int
    stride: int


class FullyConnected(NamedTuple):
    """It flattens its input first, if that is an image."""

    units: int


Layer = Conv | Pool | FullyConnected


@step
def output_channels(channels: int, layer: Layer) -> int:
    """One for each filter or unit. Pooling has neither, and keeps the channels that it is given."""
    return channels if isinstance(layer, Pool) else _neurons(layer)


@step
def output_shape(shape: Shape, layer: Layer) -> Shape:
    if min(shape) < 1:
        raise ValueError(f"{shape} is empty. Give a height, width and channels of 1 or more.")
    if isinstance(layer, FullyConnected):
        height = width = 1
    else:
        window = (layer.kernel, layer.stride, layer.padding) if isinstance(layer, Conv) else layer
        height, width = output_size(shape.height, *window), output_size(shape.width, *window)
    channels = output_channels(shape.channels, layer)
    if channels < 1:
        raise ValueError(f"{layer} has no output. Give it at least one filter or unit.")
    return Shape(height, width, channels)


def shapes(shape: Shape, layers: Sequence[Layer]) -> list[Shape]:
    """The input's shape, then that of each layer's output."""
    found = [shape]
    for layer in layers:
        found.append(output_shape(found[-1], layer))
    return found


@step
def count_values(shape: Shape) -> int:
    """The length of the vector that an image of this shape flattens to."""
    return shape.height * shape.width * shape.channels


@step
def kernel_area(kernel: int) -> int:
    return kernel * kernel


@step
def filter_depth(channels: int, layer: Conv) -> int:
    """A filter has a kernel for each channel of its input, whatever the layer's other sizes."""
    return channels


@step
def layer_weights(shape: Shape, layer: Layer) -> int:
    """For an input of this shape. A filter uses the same weights at every position."""
    match layer:
        case Conv(filters, kernel):
            return kernel_area(kernel) * filter_depth(shape.channels, layer) * filters
        case Pool():
            return 0
        case FullyConnected(units):
            return count_values(shape) * units


@step
def layer_biases(inputs: Sequence[Shape], layers: Sequence[Layer]) -> list[int]:
    """For each layer that learns, a bias for every filter or unit, whatever its input's shape."""
    return [_neurons(layer) for layer in layers if not isinstance(layer, Pool)]


@step
def count_cnn_parameters(shape: Shape, layers: Sequence[Layer]) -> int:
    if not layers:
        raise ValueError("A network needs at least one layer.")
    inputs = shapes(shape, layers)[:-1]
    return sum(map(layer_weights, inputs, layers)) + sum(layer_biases(inputs, layers))


def _neurons(layer: Conv | FullyConnected) -> int:
    return layer.filters if isinstance(layer, Conv) else layer.units
