"""How many input pixels wide is the patch that one unit sees.

In tier 1 only the first layer may have a stride. Tier 2 has three layers whose strides compound.
Tier 3 has four or five, with pooling between the convolutions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from math import prod
from random import Random
from typing import Self

from ann_core import Run
from ann_core.receptive_fields import extra_cells, field_width, growths, jumps, receptive_field
from question_gen.families.convolution import wording
from question_gen.families.convolution.base import ConvolutionFamily
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import added, number, vector
from question_gen.wording import multiplied, numbered

_JUMPS = "so the jumps, in pixels between the cells of each input, are {wrong} instead of {right}."
_FIELD = "so the field is {wrong} instead of {right}."
_CELLS = "so the layers add {wrong} cells instead of {right}."


@dataclass(frozen=True)
class ReceptiveField(ConvolutionFamily):
    kernels: tuple[int, ...]
    strides: tuple[int, ...]
    pooling_layers: tuple[int, ...] = ()
    """Counted from 1. Pooling widens the field just as a convolution does."""

    id = "receptive-field"
    place = 50
    mistakes = (
        mistake(
            "add-kernels",
            receptive_field,
            lambda field, kernels, strides: sum(kernels),
            f"The windows' sizes are simply added, with no thought for where they lie, {_FIELD}",
        ),
        mistake(
            "ignore-stride",
            jumps,
            lambda jump, strides: jump([1 for _ in strides]),
            f"Every stride is taken as 1, {_JUMPS}",
        ),
        mistake(
            "own-stride",
            jumps,
            lambda jump, strides: jump([*strides, 1])[1:],
            "A layer's jump is multiplied by its own stride, which affects only later layers, "
            + _JUMPS,
        ),
        mistake(
            "multiply-all-sizes",
            receptive_field,
            lambda field, kernels, strides: prod(kernels),
            f"The windows' sizes are multiplied, as if no two windows ever overlapped, {_FIELD}",
        ),
        mistake(
            "last-layer-only",
            receptive_field,
            lambda field, kernels, strides: field(kernels[-1:], strides[-1:]),
            f"Only the last window is counted, although each cell in it sees a patch too, {_FIELD}",
            rare=True,
        ),
        mistake(
            "ignore-overlap",
            extra_cells,
            lambda extra, kernels: list(kernels),
            f"Each window adds its whole size, though one cell is already counted, {_CELLS}",
        ),
        mistake(
            "omit-plus-one",
            field_width,
            lambda width, added: width(added) - 1,
            f"The + 1 for the pixel that the field starts from is left out, {_FIELD}",
        ),
        mistake(
            "previous-stride-only",
            jumps,
            lambda jump, strides: [1, *strides[:-1]],
            f"Each jump is the stride just before it, not the product of all before it, {_JUMPS}",
        ),
        mistake(
            "reverse-layers",
            growths,
            lambda grow, kernels, strides: grow(kernels[::-1], strides[::-1])[::-1],
            "Each layer is scaled by the strides after it and not those before it, "
            "so the layers add {wrong:sum} pixels instead of {right:sum}.",
        ),
        mistake(
            "omit-last-layer",
            receptive_field,
            lambda field, kernels, strides: field(kernels[:-1], strides[:-1]),
            f"The last layer's own window is left out, {_FIELD}",
        ),
        mistake(
            "grow-one-side",
            extra_cells,
            lambda extra, kernels: [kernel // 2 for kernel in kernels],
            f"Only the cells on one side of each window's centre are counted, {_CELLS}",
        ),
        mistake(
            "grow-twice",
            field_width,
            lambda width, added: width([2 * pixels for pixels in added]),
            f"Each layer's growth already covers both sides but is added on each, {_FIELD}",
        ),
        mistake(
            "plus-one-twice",
            field_width,
            lambda width, added: width(added) + 1,
            "The first window is counted whole, which includes the starting pixel, and the + 1 "
            f"for that pixel is still added, {_FIELD}",
        ),
        mistake(
            "add-strides",
            jumps,
            lambda jump, strides: [1, *accumulate(strides[:-1])],
            f"The strides before each layer are added and not multiplied, {_JUMPS}",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        setting = rng.choice(SETTINGS)
        depth = (rng.randint(2, 4), 3, rng.randint(4, 5))[tier - 1]
        kernels = rng.choices((2, 3, 3, 4, 5, 5, 6, 7, 8, 9, 11), k=depth)
        if tier == 1:
            strides = [min(kernels[0], rng.randint(1, 4)), *[1] * (depth - 1)]
            return cls(tuple(kernels), tuple(strides), setting=setting)
        if tier == 2:
            strides = [min(kernel, rng.choice((1, 2, 2, 3))) for kernel in kernels]
            return cls(tuple(kernels), tuple(strides), setting=setting)
        strides = rng.choices((1, 1, 2), k=depth)
        pooling_layers = rng.choice(((2,), (3,), (2, 4)))
        for n in pooling_layers:
            kernels[n - 1] = rng.randint(2, 3)
            strides[n - 1] = rng.randint(2, kernels[n - 1])
        return cls(tuple(kernels), tuple(strides), pooling_layers, setting=setting)

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if not all(1 <= n <= len(self.kernels) for n in self.pooling_layers):
            yield f"pooling_layers names no layer. Give numbers from 1 to {len(self.kernels)}."

    def compute(self) -> float:
        return receptive_field(self.kernels, self.strides)

    def plausible(self, value: float) -> bool:
        return value >= min(self.kernels)

    def stem(self) -> str:
        layers = numbered(
            f"{'max pooling' if n in self.pooling_layers else 'a convolution'} of size "
            f"{multiplied([kernel] * 2)} and stride {stride}"
            for n, (kernel, stride) in enumerate(zip(self.kernels, self.strides, strict=True), 1)
        )
        return (
            f"In {wording.NETWORK[self.setting]}, a large image goes through these layers in turn, "
            f"with no dilation:{layers}Take one unit in the last layer's output, far from the "
            "edges. How many pixels wide is its receptive field, the patch of the image that can "
            "affect it?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        pixels = ", ".join(
            f"({kernel} − 1) × {number(jump)} = {number(growth)}"
            for kernel, jump, growth in zip(self.kernels, run[jumps], run[growths], strict=True)
        )
        return [
            "A layer's jump is how many pixels apart its input's cells lie: the product of the "
            f"strides before it. The jumps are {vector(run[jumps])}.",
            f"Each layer widens the field by (window size − 1) × jump: {pixels}.",
            f"Start from one pixel: {added([1, *run[growths]])} = {number(run.result)}.",
        ]
