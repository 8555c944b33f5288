"""Mistakes in z = w·x + b, which any family that works z out can offer."""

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
