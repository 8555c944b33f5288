"""The trainable parameters of convolutional layers.

Tier 1 has one layer. Tier 2 has two, so the second's depth must be found from the first. Tier 3 is
a bottleneck: a 1 × 1 convolution narrows the channels, and another widens them again.
"""

from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.architectures import (
    Conv,
    Shape,
    count_cnn_parameters,
    layer_biases,
    layer_weights,
    output_shape,
)
from question_gen.families.convolution import layer_mistakes, wording
from question_gen.families.convolution.base import ConvolutionFamily
from question_gen.families.convolution.wording import weights_working
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import added, number
from question_gen.topics import Track
from question_gen.wording import counted, multiplied

_BIASES = "so the biases number {wrong:sum} instead of {right:sum}."


def _positions(shape: Shape, layer: Conv) -> int:
    output = output_shape(shape, layer)
    return output.height * output.width


@dataclass(frozen=True)
class ConvParamCount(ConvolutionFamily):
    shape: Shape
    layers: tuple[Conv, ...]

    id = "conv-param-count"
    place = 20
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        layer_mistakes.IGNORE_INPUT_CHANNELS,
        layer_mistakes.DROP_BIAS,
        mistake(
            "one-bias-per-layer",
            layer_biases,
            lambda count, inputs, layers: [1 for _ in layers],
            f"A whole layer is given one bias, not one for each filter, {_BIASES}",
            rare=True,
        ),
        mistake(
            "no-weight-sharing",
            layer_weights,
            lambda count, shape, layer: count(shape, layer) * _positions(shape, layer),
            "Every position is given weights of its own, although a filter reuses one set, "
            "so a layer has {wrong} weights instead of {right}.",
        ),
        layer_mistakes.KERNEL_NOT_SQUARED,
        mistake(
            "one-filter-only",
            count_cnn_parameters,
            lambda count, shape, layers: count(
                shape, [*layers[:-1], layers[-1]._replace(filters=1)]
            ),
            "Only one of the filters that make the output is counted, "
            "so the count is {wrong} instead of {right}.",
            rare=True,
        ),
        layer_mistakes.FILTERS_FOR_CHANNELS,
        mistake(
            "bias-per-channel",
            layer_biases,
            lambda count, inputs, layers: [
                each * shape.channels
                for each, shape in zip(count(inputs, layers), inputs, strict=True)
            ],
            f"A filter is given a bias for each input channel, although it has only one, {_BIASES}",
        ),
        mistake(
            "bias-on-inputs",
            layer_biases,
            lambda count, inputs, layers: [inputs[0].channels, *count(inputs, layers)],
            f"The input's channels are given biases, although they are only data, {_BIASES}",
            stacks=True,
        ),
        layer_mistakes.COUNT_BIAS_TWICE,
        layer_mistakes.KEEP_INPUT_DEPTH,
        layer_mistakes.KERNEL_CUBED,
        mistake(
            "pad-the-kernel",
            layer_weights,
            lambda count, shape, layer: count(
                shape, layer._replace(kernel=layer.kernel + 2 * layer.padding)
            ),
            "The padding is added to the kernel, although it is only zeros around the input, "
            "so a layer has {wrong} weights instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        # Any number of filters and channels may come up: with only powers of two, a count's
        # factors would show how it was made.
        side = rng.choice((7, 8, 14, 28, 32, 64) if tier == 1 else (28, 32, 56, 64))
        if tier < 3:
            channels = 3 if rng.random() < 0.2 else _channels(rng)
            layers = [_layer(rng, _channels(rng)) for _ in range(tier)]
        else:
            narrow = rng.randint(3, rng.choice((12, 40)))
            channels, wide = (rng.randint(2 * narrow, 5 * narrow) for _ in range(2))
            middle = _layer(rng, rng.randint(narrow // 2 + 2, 2 * narrow - 1))
            layers = [Conv(narrow, 1), middle, Conv(wide, 1)]
        shape = Shape(side, side, channels)
        return cls(shape, tuple(layers), setting=rng.choice(SETTINGS))

    def compute(self) -> float:
        return count_cnn_parameters(self.shape, self.layers)

    def stem(self) -> str:
        layers = [wording.described(layer) for layer in self.layers]
        whose = "does the layer have" if len(layers) == 1 else "do these layers have in all"
        return (
            f"{wording.passes_through(self.setting, self.shape, layers)}These are ordinary "
            f"(ungrouped) filters, with biases. How many trainable parameters {whose}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        inputs = [self.shape, *run.results(output_shape)]
        weights, biases = run.results(layer_weights), run[layer_biases]
        lines = [
            f"{f'Layer {n + 1}' if len(self.layers) > 1 else 'The layer'} reads "
            f"{counted(inputs[n].channels, 'channel')}, so each filter is "
            f"{multiplied([layer.kernel, layer.kernel, inputs[n].channels])}. Its filters have "
            f"{weights_working(inputs[n], layer, weights[n])}, and {counted(biases[n], 'bias')} "
            "(one each)."
            for n, layer in enumerate(self.layers)
        ]
        return [
            "A filter uses the same weights at every position, so the input's height and width, "
            "the stride and the padding do not matter.",
            *lines,
            f"Weights and biases: {added([*weights, *biases])} = {number(run.result)}.",
        ]


def _channels(rng: Random) -> int:
    """From 2 to 128, evenly in ratio, so that a count's size does not mark it as the key."""
    return round(2 ** rng.uniform(1, 7))


def _layer(rng: Random, filters: int) -> Conv:
    kernel = rng.choice((2, 3, 3, 3, 4, 5, 5, 7))
    return Conv(filters, kernel, rng.randint(1, 2), rng.randint(0, kernel // 2))
