"""Mistakes in the links of the chain rule, which every gradient of a network passes through."""

from ann_core import IDENTITY, RELU, SIGMOID, SQUARED_ERROR, TANH
from ann_core.backprop import output_delta
from ann_core.chain_rule import through_input
from ann_core.losses import output_error, through_activation
from question_gen.family import mistake

SMOOTH = (SIGMOID, TANH)

REVERSE_DIFFERENCE = mistake(
    "reverse-difference",
    output_error,
    lambda error, outputs, targets: -error(outputs, targets),
    "The difference is taken the wrong way round, as target minus output, which gives {wrong} "
    "instead of {right}. Some courses define the error that way, but the gradient then needs a "
    "minus sign.",
    stacks=True,
)

OMIT_ACTIVATION_DERIVATIVE = mistake(
    "omit-activation-derivative",
    through_activation,
    lambda back, passed, upstream: (
        upstream if passed.layer.activation in SMOOTH else back(passed, upstream)
    ),
    "The activation's slope is left out of the chain, so $∂L/∂z$ is {wrong} instead of {right}.",
)

VALUE_AS_DERIVATIVE = mistake(
    "value-as-derivative",
    through_activation,
    lambda back, passed, upstream: (
        back(passed, upstream) if passed.layer.activation is IDENTITY else upstream * passed.outputs
    ),
    "The activation's output is used as its slope, so $∂L/∂z$ is {wrong} instead of {right}.",
)

Z_FOR_ACTIVATION = mistake(
    "z-for-activation",
    through_activation,
    lambda _, passed, upstream: passed.layer.activation.backward(passed.z, upstream),
    "The formula for the slope is given $z$, where it needs the activation's output, "
    "so $∂L/∂z$ is {wrong} instead of {right}.",
)

RELU_GATE_IGNORED = mistake(
    "relu-gate-ignored",
    through_activation,
    lambda back, passed, upstream: (
        upstream if passed.layer.activation is RELU else back(passed, upstream)
    ),
    "A ReLU whose $z$ is negative has slope 0, but the gradient is let through it, "
    "so $∂L/∂z$ is {wrong} instead of {right}.",
)

HALF_FACTOR = mistake(
    "half-factor",
    output_delta,
    lambda delta, last, y, loss: delta(last, y, loss) * (2 if loss is SQUARED_ERROR else 1),
    "The square brings down a 2, but the ½ that cancels it is lost, so $∂L/∂z$ at the output is "
    "{wrong} instead of {right}. Some courses define the loss without the ½.",
).or_else(
    lambda delta, last, y, loss: delta(last, y, loss) / (2 if loss is SQUARED_ERROR else 1),
    "The ½ is kept, although the 2 from the square cancels it, so $∂L/∂z$ at the output is "
    "{wrong} instead of {right}.",
)

OMIT_INPUT_FACTOR = mistake(
    "omit-input-factor",
    through_input,
    lambda link, passed, delta, parameter: link(passed, delta, parameter._replace(source=None)),
    "The chain stops before its last link, the input that the weight multiplies, "
    "so the gradient is {wrong} instead of {right}.",
)

WEIGHT_FOR_INPUT = mistake(
    "weight-for-input",
    through_input,
    lambda _, passed, delta, at: float(delta[at.unit] * at.value_in(passed.layer)),
    "The last link is taken to be the parameter itself, when it is what that parameter multiplies "
    "(its input, or 1 for a bias), so the gradient is {wrong} instead of {right}.",
)
