"""Mistakes in the forward pass of a network with several hidden units and one output unit.

Both layers take the same steps, so a mistake in just one of them tells them apart by their size.
"""

from dataclasses import replace

from ann_core import IDENTITY
from ann_core.layers import activate, add_bias
from question_gen.families.shared_mistakes import DROP_BIAS, SUBTRACT_BIAS, Instead
from question_gen.family import mistake


def in_hidden_layer(instead: Instead) -> Instead:
    return lambda real, values, other: (
        instead(real, values, other) if values.size > 1 else real(values, other)
    )


def in_output_layer(instead: Instead) -> Instead:
    return lambda real, values, other: (
        instead(real, values, other) if values.size == 1 else real(values, other)
    )


DROP_OUTPUT_BIAS = mistake(
    "drop-output-bias",
    add_bias,
    in_output_layer(lambda add, total, bias: add(total, 0)),
    "The output unit's bias is left out, so its $z$ is {wrong} instead of {right}.",
)
DROP_HIDDEN_BIAS = mistake(
    "drop-hidden-bias",
    add_bias,
    in_hidden_layer(lambda add, total, bias: add(total, 0)),
    "The hidden units' biases are left out, so their $z$ values are {wrong} instead of {right}.",
)
SKIP_HIDDEN_ACTIVATION = mistake(
    "skip-hidden-activation",
    activate,
    in_hidden_layer(lambda apply, z, activation: apply(z, IDENTITY)),
    "The hidden units apply no activation, so they pass on {wrong} instead of {right}.",
)
SKIP_ACTIVATION = mistake(
    "skip-activation",
    activate,
    in_output_layer(lambda apply, z, activation: apply(z, IDENTITY)),
    "The output unit's activation is never applied, so its $z$, {wrong}, is reported instead of "
    "{right}.",
    stacks=True,
)
DROP_EVERY_BIAS = replace(
    DROP_BIAS, why_not="All the biases are left out, so $z$ is {wrong} instead of {right}."
)
SUBTRACT_EVERY_BIAS = replace(
    SUBTRACT_BIAS,
    why_not="All the biases are subtracted, so $z$ is {wrong} instead of {right}. "
    "Some books subtract a threshold, but here the bias is added.",
)
