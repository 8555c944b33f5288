"""Mistakes that families in several topics offer: in a neuron, its slope and its update.

A family whose stem calls these things by other names rewords a mistake with `dataclasses.replace`.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ann_core import RELU, SIGMOID, TANH, Activation
from ann_core.activations import exponentiate
from ann_core.arithmetic import square
from ann_core.arrays import Array
from ann_core.backprop import through_weights
from ann_core.descent import descend, gradient_now, scale_gradient
from ann_core.layers import activate, add_bias, weighted_sum
from ann_core.slopes import slope_from_output
from question_gen.family import Mistake, mistake
from question_gen.wording import NAMES

Instead = Callable[..., Array]

SWAPPED = {SIGMOID: TANH, TANH: SIGMOID}


def either(one: Mistake, other: Mistake) -> Mistake:
    """One misconception that shows in different steps, according to what is asked."""
    return replace(one, variants=(*one.variants, other))


def wrong_activation(why_not: str, where: Callable[[Instead], Instead] = lambda it: it) -> Mistake:
    """A variant for each activation, whose name stands for NAME. `where` may pick out a layer."""

    def applying(other: Activation) -> tuple[Instead, str]:
        instead = where(lambda apply, z, activation: apply(z, other))
        return instead, why_not.replace("NAME", NAMES[other.name])

    first = mistake("wrong-activation", activate, *applying(SIGMOID))
    return first.or_else(*applying(TANH)).or_else(*applying(RELU))


DROP_BIAS = mistake(
    "drop-bias",
    add_bias,
    lambda add, total, bias: add(total, 0),
    "The bias is left out, so $z$ is {wrong} instead of {right}.",
)
SUBTRACT_BIAS = mistake(
    "subtract-bias",
    add_bias,
    lambda add, total, bias: add(total, -bias),
    "The bias is subtracted, so $z$ is {wrong} instead of {right}. "
    "Some books subtract a threshold, but here the bias is added.",
)
FLIP_Z_SIGN = mistake(
    "flip-z-sign",
    add_bias,
    lambda add, total, bias: -add(total, bias),
    "The sign of $z$ is flipped, so the activation gets {wrong} instead of {right}.",
    stacks=True,
)
IGNORE_WEIGHT_SIGNS = mistake(
    "ignore-weight-signs",
    weighted_sum,
    lambda weigh, inputs, weights: weigh(inputs, abs(weights)),
    "Every weight is taken as positive, so $w · x$ is {wrong} instead of {right}.",
)
SKIP_EXP = mistake(
    "skip-exp",
    exponentiate,
    lambda _, z: z,
    "The logits are never exponentiated, so the shares are taken of {wrong} instead of {right}.",
)

VALUE_AS_SLOPE = mistake(
    "value-as-derivative",
    slope_from_output,
    lambda _, output, activation: output,
    "The activation's value, {wrong}, is taken for its slope, which is {right}.",
)
WRONG_DERIVATIVE = mistake(
    "wrong-derivative",
    slope_from_output,
    lambda slope, output, g: slope(output, SWAPPED.get(g, g)),
    "The slope is $a(1 − a)$ for a sigmoid and $1 − a^2$ for tanh. "
    "The two are swapped, giving {wrong} instead of {right}.",
)
SKIP_SQUARE = mistake(
    "skip-square",
    square,
    lambda _, value: value,
    "The output is not squared, so the formula uses {wrong} instead of {right}.",
)
OMIT_DOWNSTREAM_WEIGHT = mistake(
    "omit-downstream-weight",
    through_weights,
    lambda back, delta, weights: back(delta, np.ones_like(weights)),
    "The error comes back without being multiplied by the output layer's weights, "
    "so the hidden units' $∂L/∂h$ are {wrong} instead of {right}.",
)

ASCEND_GRADIENT = mistake(
    "ascend-gradient",
    descend,
    lambda descend, weight, change: descend(weight, -change),
    "The step is added, which goes uphill, so an update takes the weight to {wrong} instead of "
    "{right}.",
)
OMIT_LEARNING_RATE = mistake(
    "omit-learning-rate",
    scale_gradient,
    lambda scale, gradient, rate: scale(gradient, 1),
    "The learning rate is left out, so the step is {wrong} instead of {right}.",
)
STALE_GRADIENT = mistake(
    "stale-gradient",
    gradient_now,
    lambda now, gradients, done: now(gradients, 0),
    "The first gradient, {wrong}, is used again after it has changed to {right}.",
)
