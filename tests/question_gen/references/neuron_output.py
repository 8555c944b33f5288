"""One neuron, in 28-digit decimal arithmetic."""

from decimal import Decimal

SEEDS = 10_000

FUNCTIONS = {
    "sigmoid": lambda z: 1 / (1 + (-z).exp()),
    "tanh": lambda z: 1 - 2 / ((2 * z).exp() + 1),
    "relu": lambda z: max(z, Decimal(0)),
}


def answers(made, inputs, weights, bias, activation):
    if "ignore-weight-signs" in made:
        weights = [abs(w) for w in weights]
    inside, outside = (0, bias) if "bias-after-activation" in made else (bias, 0)
    if "drop-bias" in made:
        inside = 0
    if "subtract-bias" in made:
        inside = -inside
    z = sum(w * x for w, x in zip(weights, inputs, strict=True)) + inside
    if "flip-z-sign" in made:
        z = -z
    if "skip-activation" in made:
        return [z + outside]
    names = FUNCTIONS.keys() - {activation} if "wrong-activation" in made else [activation]
    return [FUNCTIONS[name](z) + outside for name in names]
