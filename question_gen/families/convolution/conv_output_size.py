"""The size of a convolution's output, or the padding that gives a wanted size.

Tier 1 asks for the width after one layer. Tier 2 asks how many values the whole output holds, from
an oblong input. Tier 3 follows the width through two layers, or works back to the padding.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.architectures import Conv, Shape, count_values, output_shape, shapes
from ann_core.windows import (
    count_moves,
    distance_moved,
    least_padding,
    output_size,
    padded_size,
    padding_per_side,
    room_to_slide,
    size_covered,
)
from question_gen.families.convolution import layer_mistakes, window_mistakes, wording
from question_gen.families.convolution.base import ConvolutionFamily
from question_gen.families.convolution.wording import size_working
from question_gen.families.shared_mistakes import either
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import number
from question_gen.topics import Track
from question_gen.wording import multiplied

_EACH_SIDE = "so the padding is {wrong} instead of {right}."


@dataclass(frozen=True)
class ConvOutputSize(ConvolutionFamily):
    shape: Shape
    layers: tuple[Conv, ...]
    asked: Literal["width", "values", "padding"] = "width"
    wanted_width: int = 0
    """What the output's width must be, when the padding is asked for."""

    id = "conv-output-size"
    place = 10
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        either(
            window_mistakes.OMIT_PLUS_ONE,
            mistake(
                "omit-plus-one",
                distance_moved,
                lambda moved, positions, stride: moved(positions + 1, stride),
                "The + 1 for the window's first position is left out, "
                "so it must move {wrong} cells instead of {right}.",
            ),
        ),
        either(
            window_mistakes.PAD_ONE_SIDE,
            mistake(
                "pad-one-side",
                padding_per_side,
                lambda share, shortfall: shortfall,
                f"All the missing columns are put on one side, {_EACH_SIDE}",
            ),
        ),
        window_mistakes.IGNORE_PADDING,
        window_mistakes.IGNORE_STRIDE,
        either(
            window_mistakes.FLOOR_CEIL_SWAP,
            mistake(
                "floor-ceil-swap",
                padding_per_side,
                lambda share, shortfall: share(shortfall - 1),
                f"Half the missing columns is rounded down, which leaves one short, {_EACH_SIDE}",
            ),
        ),
        layer_mistakes.KEEP_INPUT_DEPTH,
        either(
            window_mistakes.IGNORE_KERNEL,
            mistake(
                "ignore-kernel",
                size_covered,
                lambda covered, distance, kernel: covered(distance, 0),
                "The window's own size is left out, "
                "so the padded width must be {wrong} instead of {right}.",
            ),
        ),
        window_mistakes.COUNT_PADDING_TWICE,
        either(
            window_mistakes.SUBTRACT_KERNEL_TWICE,
            mistake(
                "subtract-kernel-twice",
                size_covered,
                lambda covered, distance, kernel: covered(distance, 2 * kernel),
                "The window's size is taken to be lost at both ends, "
                "so the padded width must be {wrong} instead of {right}.",
            ),
        ),
        layer_mistakes.MULTIPLY_DEPTHS,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        setting = rng.choice(SETTINGS)
        width = rng.randint(12, rng.choice((32, 64, 128)))
        if tier == 1:
            shape = Shape(width, width, rng.choice((1, 3)))
            return cls(shape, (_layer(rng, 4),), setting=setting)
        if tier == 2:
            shape = Shape(rng.randint(12, 48), rng.randint(12, 48), rng.choice((2, 3, 4, 6, 8, 12)))
            return cls(shape, (_layer(rng, 3),), "values", setting=setting)
        if rng.random() < 0.6:
            shape = Shape(width + 32, width + 32, rng.choice((1, 3)))
            return cls(shape, (_layer(rng, 2), _layer(rng, 3)), setting=setting)
        kernel, stride = rng.randint(4, 11), rng.randint(1, 4)
        wanted = output_size(width, kernel, stride, rng.randint(stride // 2 + 1, kernel - 1))
        layer = Conv(rng.randint(4, 32), kernel, stride)
        return cls(Shape(width, width, 3), (layer,), "padding", wanted, setting=setting)

    def faults(self) -> Iterator[str]:
        if self.asked != "width" and len(self.layers) > 1:
            yield f"asked is {self.asked!r}, which is for one layer. Give one, or ask for 'width'."
        elif (self.asked == "padding") != (self.wanted_width != 0):
            yield "wanted_width goes with asked = 'padding'. Give both or neither."
        elif self.asked == "padding" and self.layers[0].padding:
            yield "The padding is what is asked for. Leave it out of the layer."
        elif refusals := list(super().faults()):
            yield from refusals
        elif self.asked == "padding" and min(*self.shape, self.layers[0].filters) < 1:
            yield "The input or the layer is empty. Give sizes of 1 or more."
        elif self.asked == "padding" and self.shape.height != self.shape.width:
            yield "One padding serves the height and the width. Give a square input."
        elif self.compute() == 0:
            yield "The output is that wide with no padding. Give a larger wanted_width."

    def compute(self) -> float:
        if self.asked == "padding":
            [layer] = self.layers
            return least_padding(self.shape.width, layer.kernel, layer.stride, self.wanted_width)
        output = shapes(self.shape, self.layers)[-1]
        return output.width if self.asked == "width" else count_values(output)

    def stem(self) -> str:
        layers = [wording.described(layer) for layer in self.layers]
        question = "What is the width of the output?"
        if self.asked == "values":
            question = wording.HOW_MANY_VALUES
        elif self.asked == "padding":
            [layer] = self.layers
            layers = [wording.convolution_of(layer, "zero padding of $p$ on each side")]
            question = (
                "What is the smallest whole number $p$ that gives the output a width of at least "
                f"{number(self.wanted_width)}?"
            )
        opening = wording.passes_through(self.setting, self.shape, layers)
        return f"{opening}{wording.ROUNDING} {question}"

    def solution(self, run: Run[float]) -> list[str]:
        if self.asked == "padding":
            return self._padding_working(run)
        outputs, layer, answer = run.results(output_shape), self.layers[0], number(run.result)
        if self.asked == "values":
            return wording.values_working(self.shape, layer, outputs[0], run[count_values])
        if len(self.layers) > 1:
            return [
                f"Layer {n}, rounding down: {size_working(before.width, each, after.width)}, "
                f"so its output has shape {multiplied(after)} and width {number(after.width)}."
                for n, (before, each, after) in enumerate(
                    zip([self.shape, *outputs], self.layers, outputs, strict=False), start=1
                )
            ]
        padded, room, moves = (number(run[s]) for s in (padded_size, room_to_slide, count_moves))
        return [
            f"Pad both sides: {number(self.shape.width)} + 2 × {layer.padding} = {padded}.",
            f"The window has {padded} − {layer.kernel} = {room} cells to slide over. "
            f"Count its whole moves: ⌊{room} / {layer.stride}⌋ = {moves}.",
            f"Add its first position: the width is {moves} + 1 = {answer}. With a channel for each "
            f"filter, the output's shape is {multiplied(outputs[0])}.",
        ]

    def _padding_working(self, run: Run[float]) -> list[str]:
        [layer] = self.layers
        wanted, width = number(self.wanted_width), number(self.shape.width)
        distance, covered = number(run[distance_moved]), number(run[size_covered])
        missing = number(run[size_covered] - self.shape.width)
        output = output_shape(self.shape, layer._replace(padding=run[padding_per_side]))
        return [
            f"To stop at {wanted} positions, the window must move ({wanted} − 1) × {layer.stride} "
            f"= {distance} cells.",
            f"With its own size, that takes a padded width of {distance} + {layer.kernel} = "
            f"{covered}, which is {covered} − {width} = {missing} more than the input has.",
            f"Share those between the two sides, rounding up: ⌈{missing} / 2⌉ = "
            f"{number(run.result)}. The output's shape is then {multiplied(output)}.",
        ]


def _layer(rng: Random, longest_stride: int) -> Conv:
    kernel = rng.choice((3, 3, 4, 5, 5, 7, 7, 9, 11))
    stride = min(kernel, rng.choice((1, 2, *range(2, longest_stride + 1))))
    filters = rng.choice((4, 5, 6, 8, 10, 12, 16, 20, 24, 32))
    return Conv(filters, kernel, stride, rng.randint(1, (kernel + 1) // 2))
