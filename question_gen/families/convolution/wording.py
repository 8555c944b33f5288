"""How shapes, layers and grids are written in this topic's stems and solutions."""

from collections.abc import Sequence

from ann_core.architectures import Conv, Layer, Pool, Shape
from question_gen.families.matrices import Matrix
from question_gen.family import Setting
from question_gen.numbers import number
from question_gen.wording import counted, matrix_table, multiplied, numbered

NETWORK: dict[Setting, str] = {
    "plain": "a convolutional network",
    "credit": "a lender's network for reading scanned payslips",
    "clinical": "a network that screens retinal scans",
}

ROUNDING = "A window must fit wholly inside its input and any padding, so sizes round down."
HOW_MANY_VALUES = "How many values does the output hold, over all its channels?"


def input_of(shape: Shape) -> str:
    return f"an input of shape {multiplied(shape)} (height × width × channels)"


def padding_of(padding: int) -> str:
    return f"zero padding of {number(padding)} on each side" if padding else "no padding"


def convolution_of(layer: Conv, padding: str) -> str:
    return (
        f"a convolution with {counted(layer.filters, 'filter')} of size "
        f"{multiplied([layer.kernel] * 2)}, stride {layer.stride} and {padding}"
    )


def pooling_of(method: str, window: int, stride: int, padding: int = 0) -> str:
    border = f"padding of {padding} on each side" if padding else "no padding"
    return f"{method} pooling with a window of {window} × {window}, stride {stride} and {border}"


def described(layer: Layer) -> str:
    if isinstance(layer, Conv):
        return convolution_of(layer, padding_of(layer.padding))
    if isinstance(layer, Pool):
        return pooling_of("max", layer.window, layer.stride)
    return f"a fully connected layer of {counted(layer.units, 'unit')}"


def passes_through(setting: Setting, shape: Shape, layers: Sequence[str]) -> str:
    """A stem's opening, ready for its next sentence."""
    opening = f"In {NETWORK[setting]}, {input_of(shape)} goes through"
    if len(layers) == 1:
        return f"{opening} {layers[0]}. "
    return f"{opening} these layers in turn:{numbered(layers)}"


def which_cell(row: int, column: int) -> str:
    return (
        "Counting from 1 at the top left, "
        f"what is the value in row {row}, column {column} of the output?"
    )


def size_working(size: int, layer: Conv | Pool, result: int) -> str:
    """⌊(32 + 2 × 1 − 5) / 2⌋ + 1 = 15"""
    kernel, padding = (
        (layer.kernel, layer.padding) if isinstance(layer, Conv) else (layer.window, 0)
    )
    padded = number(size) + (f" + 2 × {number(padding)}" if padding else "")
    return f"⌊({padded} − {number(kernel)}) / {number(layer.stride)}⌋ + 1 = {number(result)}"


def values_working(before: Shape, layer: Conv | Pool, after: Shape, values: int) -> list[str]:
    """The solution's lines for the number of values in one layer's output."""
    channels = (
        "Each filter makes one channel"
        if isinstance(layer, Conv)
        else "Each channel is pooled by itself, and none is lost"
    )
    return [
        f"Height, rounding down: {size_working(before.height, layer, after.height)}.",
        f"Width: {size_working(before.width, layer, after.width)}.",
        f"{channels}, so the output's shape is {multiplied(after)}.",
        f"It holds {multiplied(after)} = {counted(values, 'value')}.",
    ]


def weights_working(shape: Shape, layer: Conv, weights: int) -> str:
    """3 × 3 × 8 × 16 = 1,152 weights"""
    sizes = [layer.kernel, layer.kernel, shape.channels, layer.filters]
    return f"{multiplied(sizes)} = {counted(weights, 'weight')}"


def grid_table(grid: Matrix, corner: str) -> str:
    """Rows and columns get bare numbers, which keeps a wide grid narrow."""
    columns = [str(n + 1) for n in range(len(grid[0]))]
    return matrix_table(corner, grid, columns, [f"**{n + 1}**" for n in range(len(grid))])


def window_working(row: int, column: int, kernel: int, stride: int) -> str:
    """Where the window lies for an output cell, all counted from 1."""
    top, left = ((n - 1) * stride + 1 for n in (row, column))
    return (
        f"With stride {stride}, the window starts at row ({row} − 1) × {stride} + 1 = {top} and "
        f"column ({column} − 1) × {stride} + 1 = {left}, so it covers rows {top} to "
        f"{top + kernel - 1} and columns {left} to {left + kernel - 1}"
    )
