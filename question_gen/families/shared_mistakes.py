"""Mistakes in z = w·x + b and in w ← w − ηg, which families in several topics offer.

A family whose stem calls these things by other names rewords a mistake with `dataclasses.replace`.
"""

from ann_core.descent import descend, gradient_now, scale_gradient
from ann_core.layers import add_bias, weighted_sum
from question_gen.family import mistake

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
