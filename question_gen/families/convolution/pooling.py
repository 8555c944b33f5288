"""One cell of a pooled feature map, or the number of values that pooling leaves.

Tier 1 has 2 × 2 windows that tile the map. In tier 2, 3 × 3 windows overlap and values may be
negative. Tier 3 asks for the output's size, with channels, padding and a stride that may not fit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ann_core import Run
from ann_core.architectures import Pool, Shape, count_values, output_channels
from ann_core.pooling import Method, pool_at, pooled_shape, summarise, window_average, window_max
from ann_core.windows import output_size, window_at
from question_gen.families.convolution import layer_mistakes, window_mistakes, wording
from question_gen.families.convolution.base import ConvolutionFamily, is_ragged
from question_gen.families.matrices import Matrix
from question_gen.families.shared_mistakes import either
from question_gen.family import SETTINGS, mistake
from question_gen.figures import Figure
from question_gen.figures.grids import pooling_grid
from question_gen.numbers import added, equals, number, vector
from question_gen.topics import Track
from question_gen.wording import multiplied, set_off


@dataclass(frozen=True)
class Pooling(ConvolutionFamily):
    method: Method
    window: int
    stride: int
    grid: Matrix = ()
    row: int = 1
    column: int = 1
    shape: Shape | None = None
    """Given in place of a grid, to ask for the size of the output."""
    padding: int = 0

    id = "pooling"
    place = 40
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        mistake(
            "max-average-swap",
            summarise,
            lambda keep, window, method: keep(window, "average" if method == "max" else "max"),
            "The maximum and the average are confused. This is {method} pooling, "
            "but the other kind is used, which gives {wrong} instead of {right}.",
        ),
        either(window_mistakes.WINDOW_IGNORES_STRIDE, window_mistakes.IGNORE_STRIDE),
        mistake(
            "mean-sum-swap",
            window_average,
            lambda average, window: average(window) * window[0].size,
            "The window's values are added but not divided by their number, "
            "which gives {wrong} instead of {right}.",
        ),
        replace(layer_mistakes.POOL_CHANNELS, rare=True),
        mistake(
            "pool-doubles-channels",
            output_channels,
            lambda count, channels, layer: 2 * count(channels, layer),
            "Pooling is taken to double the channels, so it leaves {wrong} instead of {right}. "
            "Many networks do double them at this point, but with the next convolution.",
            rare=True,
        ),
        window_mistakes.OMIT_PLUS_ONE,
        mistake(
            "max-by-magnitude",
            window_max,
            lambda largest, window: window.ravel()[[abs(window).argmax()]],
            "The value furthest from 0 is kept and not the highest, "
            "which gives {wrong} instead of {right}.",
        ),
        window_mistakes.ROW_COLUMN_SWAP,
        window_mistakes.COUNT_FROM_ZERO,
        window_mistakes.FLOOR_CEIL_SWAP,
        window_mistakes.IGNORE_KERNEL,
        window_mistakes.SUBTRACT_KERNEL_TWICE,
        window_mistakes.IGNORE_PADDING,
        window_mistakes.COUNT_PADDING_TWICE,
        either(
            mistake(
                "stride-equals-window",
                window_at,
                lambda at, image, size, stride, *rest: at(image, size, size, *rest),
                "The window is moved by its own size, the default in most libraries, and not by "
                "{stride}, so it holds {wrong} instead of {right}.",
            ),
            mistake(
                "stride-equals-window",
                pooled_shape,
                lambda shape_of, shape, size, stride, padding: shape_of(shape, size, size, padding),
                "The window is moved by its own size, the default in most libraries, and not by "
                "{stride}, so the output's shape is {wrong} instead of {right}.",
            ),
        ),
        mistake(
            "divide-by-side",
            window_average,
            lambda average, window: average(window) * len(window[0]),
            "The window's sum is divided by its side, {window}, and not by its number of cells, "
            "which gives {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        methods: tuple[Method, ...] = ("max", "average")
        method = rng.choice(methods)
        if tier == 3:
            window = rng.choice((2, 3, 3, 4, 5, 5))
            shape = Shape(rng.randint(9, 40), rng.randint(9, 40), rng.randint(3, 32))
            stride = rng.randint(2, min(window, 3))
            # Libraries allow at most half a window of padding.
            padding = min(rng.choice((0, 1, 1, 2, 2, 2)), window // 2)
            setting = rng.choice(SETTINGS)
            return cls(method, window, stride, shape=shape, padding=padding, setting=setting)
        window, side, lowest = (2, 6, 0) if tier == 1 else (3, 7, -rng.randint(20, 99))
        tenths = range(lowest, rng.randint(40, 100))
        grid = tuple(tuple(n / 10 for n in rng.choices(tenths, k=side)) for _ in range(side))
        row, column = (rng.randint(1, output_size(side, window, 2)) for _ in range(2))
        return cls(method, window, 2, grid, row, column)

    def faults(self) -> Iterator[str]:
        if bool(self.grid) == bool(self.shape):
            yield "Give either a grid, to ask for one cell, or a shape, to ask for a size."
        elif self.grid and self.padding:
            yield "A grid is pooled with no padding. Leave padding out, or give a shape."
        elif is_ragged(self.grid):
            yield "grid is ragged. Give rows of one length."
        else:
            yield from super().faults()

    def compute(self) -> float:
        if self.shape:
            return count_values(pooled_shape(self.shape, self.window, self.stride, self.padding))
        cell = self.row - 1, self.column - 1
        return float(pool_at([self.grid], self.window, self.stride, *cell, self.method)[0])

    def decimals(self) -> int:
        return 0 if self.shape else 1

    def plausible(self, value: float) -> bool:
        if self.shape:
            return 1 <= value < count_values(self.shape)
        return min(map(min, self.grid)) <= value <= 2 * max(map(max, self.grid))

    def stem(self) -> str:
        layer = wording.pooling_of(self.method, self.window, self.stride, self.padding)
        if self.shape:
            opening = wording.passes_through(self.setting, self.shape, [layer])
            return f"{opening}{wording.ROUNDING} {wording.HOW_MANY_VALUES}"
        return (
            f"This feature map goes through {layer}.{set_off(wording.grid_table(self.grid, 'Map'))}"
            f"{wording.which_cell(self.row, self.column)}"
        )

    def figure(self) -> Figure | None:
        return pooling_grid(self.grid, self.window) if self.grid else None

    def solution(self, run: Run[float]) -> list[str]:
        if self.shape:
            return self._size_working(self.shape, run[pooled_shape])
        values = run[window_at].ravel().tolist()
        where = f"{wording.window_working(self.row, self.column, self.window, self.stride)}."
        if self.method == "max":
            return [where, f"The highest of {vector(values)} is {number(run.result)}."]
        return [
            where,
            f"Add its values: {added(values)} {equals(sum(values))}.",
            f"Divide by their number: {number(sum(values))} / {len(values)} {equals(run.result)}.",
        ]

    def _size_working(self, before: Shape, after: Shape) -> list[str]:
        border = 2 * self.padding
        padded = Shape(before.height + border, before.width + border, before.channels)
        layer = Pool(self.window, self.stride)
        lines = wording.values_working(padded, layer, after, count_values(after))
        if not self.padding:
            return lines
        return [
            f"Padding adds 2 × {self.padding} = {border} to the height and to the width, "
            f"which makes them {multiplied(padded[:2])}.",
            *lines,
        ]
