"""How shapes, layers and grids are written in this topic's stems and solutions."""

from collections.abc import Iterable, Sequence

from ann_core.architectures import Conv, Layer, Pool, Shape
from question_gen.families.convolution.base import Grid
from question_gen.family import Setting
from question_gen.numbers import number

NETWORK: dict[Setting, str] = {
    "plain": "a convolutional network",
    "credit": "a lender's network for reading scanned payslips",
    "clinical": "a network that screens retinal scans",
}

ROUNDING = "A window must fit wholly inside its input and any padding, so sizes round down."


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def times(sizes: Iterable[int]) -> str:
    """28 × 28 × 3"""
    return " × ".join(map(number, sizes))


def input_of(shape: Shape) -> str:
    return f"an input of shape {times(shape)} (height × width × channels)"


def padding_of(padding: int) -> str:
    return f"zero padding of {number(padding)} on each side" if padding else "no padding"


def described(layer: Layer) -> str:
    if isinstance(layer, Conv):
        return (
            f"a convolution with {counted(layer.filters, 'filter')} of size "
            f"{times([layer.kernel] * 2)}, stride {layer.stride} and {padding_of(layer.padding)}"
        )
    if isinstance(layer, Pool):
        return (
            f"max pooling with a window of {times([layer.window] * 2)}, "
            f"stride {layer.stride} and no padding"
        )
    return f"a fully connected layer of {counted(layer.units, 'unit')}"


def listed(items: Iterable[str]) -> str:
    """A numbered list, set off as a block of its own."""
    return "\n\n" + "\n".join(f"{n}. {item}" for n, item in enumerate(items, start=1)) + "\n\n"


def passes_through(setting: Setting, shape: Shape, layers: Sequence[str]) -> str:
    """A stem's opening, ready for its next sentence."""
    opening = f"In {NETWORK[setting]}, {input_of(shape)} goes through"
    if len(layers) == 1:
        return f"{opening} {layers[0]}. "
    return f"{opening} these layers in turn:{listed(layers)}"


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
        f"{channels}, so the output's shape is {times(after)}.",
        f"It holds {times(after)} = {counted(values, 'value')}.",
    ]


def weights_working(shape: Shape, layer: Conv, weights: int) -> str:
    """3 × 3 × 8 × 16 = 1,152 weights"""
    sizes = [layer.kernel, layer.kernel, shape.channels, layer.filters]
    return f"{times(sizes)} = {counted(weights, 'weight')}"


def table(grid: Grid, corner: str) -> str:
    """A Markdown table with numbered rows and columns, set off as a block of its own."""
    columns = range(1, len(grid[0]) + 1)
    rows = [
        [corner, *map(str, columns)],
        ["---", *("--:" for _ in columns)],
        *([f"**{n}**", *map(number, row)] for n, row in enumerate(grid, start=1)),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"


def window_working(row: int, column: int, kernel: int, stride: int) -> str:
    """Where the window lies for an output cell, all counted from 1."""
    top, left = ((n - 1) * stride + 1 for n in (row, column))
    return (
        f"With stride {stride}, the window starts at row ({row} − 1) × {stride} + 1 = {top} and "
        f"column ({column} − 1) × {stride} + 1 = {left}, so it covers rows {top} to "
        f"{top + kernel - 1} and columns {left} to {left + kernel - 1}"
    )
