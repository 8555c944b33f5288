"""The flattened size or the trainable parameters of a small convolutional network.

Tier 1 asks for the length of the vector after one convolution and pooling. Tier 2 adds an output
layer and asks for all the parameters. Tier 3 has two such blocks, then a hidden layer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.architectures import (
    Conv,
    FullyConnected,
    Layer,
    Pool,
    Shape,
    count_cnn_parameters,
    count_values,
    layer_biases,
    layer_weights,
    output_shape,
    shapes,
)
from question_gen.families.convolution import layer_mistakes, window_mistakes, wording
from question_gen.families.convolution.base import ConvolutionFamily
from question_gen.families.convolution.wording import size_working
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import added, number
from question_gen.wording import counted, multiplied


@dataclass(frozen=True)
class CnnTotalParams(ConvolutionFamily):
    shape: Shape
    blocks: tuple[tuple[Conv, Pool], ...]
    units: tuple[int, ...] = ()
    """The sizes of the fully connected layers. With none, the flattened size is asked for."""

    id = "cnn-total-params"
    place = 60
    mistakes = (
        mistake(
            "skip-flatten",
            count_values,
            lambda count, shape: shape.channels,
            "Only the channels are passed on, although flattening keeps every position too, "
            "so the vector's length is {wrong} instead of {right}.",
            rare=True,
        ),
        mistake(
            "skip-pooling",
            output_shape,
            lambda shape_of, shape, layer: (
                shape if isinstance(layer, Pool) else shape_of(shape, layer)
            ),
            "Pooling has no parameters but it does shrink its input. Here it is skipped, "
            "so the shape after it is {wrong} instead of {right}.",
        ),
        layer_mistakes.DROP_BIAS,
        layer_mistakes.IGNORE_INPUT_CHANNELS,
        mistake(
            "pool-has-params",
            layer_weights,
            lambda count, shape, layer: (
                layer.window**2 * shape.channels if isinstance(layer, Pool) else count(shape, layer)
            ),
            "Max pooling learns nothing, but its window is counted like a kernel in each channel, "
            "so it has {wrong} weights instead of {right}.",
        ),
        window_mistakes.FLOOR_CEIL_SWAP,
        window_mistakes.OMIT_PLUS_ONE,
        window_mistakes.IGNORE_PADDING,
        window_mistakes.IGNORE_KERNEL,
        window_mistakes.COUNT_PADDING_TWICE,
        layer_mistakes.POOL_CHANNELS,
        layer_mistakes.KEEP_INPUT_DEPTH,
        layer_mistakes.KERNEL_NOT_SQUARED,
        layer_mistakes.COUNT_BIAS_TWICE,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        side = rng.randint(26, 48) if tier == 3 else rng.randint(12, 40)
        shape = Shape(side, side, rng.choice((1, 2, 3, 3, 4)))
        blocks = [_block(rng, rng.randint(4, 12 if tier == 3 else 24))]
        units = [rng.randint(2, 12)] if tier > 1 else []
        if tier == 3:
            blocks.append(_block(rng, rng.randint(12, 24)))
            units.insert(0, rng.randint(12, 40))
        return cls(shape, tuple(blocks), tuple(units), setting=rng.choice(SETTINGS))

    @property
    def layers(self) -> list[Layer]:
        return [
            *(each for block in self.blocks for each in block),
            *map(FullyConnected, self.units),
        ]

    def faults(self) -> Iterator[str]:
        if self.shape.height != self.shape.width:
            yield "shape is oblong. Give a height and a width that are equal."
        yield from super().faults()

    def compute(self) -> float:
        if self.units:
            return count_cnn_parameters(self.shape, self.layers)
        return count_values(shapes(self.shape, self.layers)[-1])

    def stem(self) -> str:
        layers = [wording.described(layer) for layer in self.layers]
        layers.insert(2 * len(self.blocks), "flattening into one vector")
        question = (
            "Filters are ungrouped, and every convolution and fully connected layer uses biases. "
            "How many trainable parameters do these layers have in all?"
            if self.units
            else "How long is the vector?"
        )
        opening = wording.passes_through(self.setting, self.shape, layers)
        return f"{opening}{wording.ROUNDING} {question}"

    def solution(self, run: Run[float]) -> list[str]:
        found, weights = [self.shape, *run.results(output_shape)], run.results(layer_weights)
        lines = []
        for n, layer in enumerate(each for block in self.blocks for each in block):
            line = (
                f"{'Convolution' if isinstance(layer, Conv) else 'Pooling'}: each side is "
                f"{size_working(found[n].width, layer, found[n + 1].width)}, "
                f"so the shape is {multiplied(found[n + 1])}."
            )
            if self.units and isinstance(layer, Conv):
                working = wording.weights_working(found[n], layer, weights[n])
                line += f" It has {working} and {counted(layer.filters, 'bias')}."
            elif self.units:
                line += " It has no parameters."
            lines.append(line)
        flat, lengths = 2 * len(self.blocks), run.results(count_values)
        lines.append(f"Flattening: {multiplied(found[flat])} = {counted(lengths[0], 'value')}.")
        if not self.units:
            return lines
        lines += [
            f"Fully connected: {multiplied([length, units])} = {counted(count, 'weight')} and "
            f"{counted(units, 'bias')}."
            for length, units, count in zip(lengths, self.units, weights[flat:], strict=True)
        ]
        counts = [*filter(None, weights), *run[layer_biases]]
        return [*lines, f"Weights and biases: {added(counts)} = {number(run.result)}."]


def _block(rng: Random, filters: int) -> tuple[Conv, Pool]:
    kernel = rng.choice((3, 3, 5))
    conv = Conv(filters, kernel, 1, rng.randint(0, kernel // 2))
    return conv, rng.choice((Pool(2, 2), Pool(2, 2), Pool(3, 2), Pool(3, 3)))
