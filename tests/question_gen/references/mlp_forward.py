"""A forward pass, unit by unit, in decimal arithmetic."""

from decimal import Decimal

ACTIVATIONS = {
    "identity": lambda z: z,
    "relu": lambda z: max(z, Decimal(0)),
    "sigmoid": lambda z: 1 / (1 + (-z).exp()),
    "tanh": lambda z: 1 - 2 / (1 + (2 * z).exp()),
}


def answers(
    made,
    inputs,
    hidden_weights,
    hidden_biases,
    output_weights,
    output_bias,
    hidden_activation="relu",
    output_activation="identity",
):
    def unit(signals, weights, bias, dropped):
        if "ignore-weight-signs" in made:
            weights = map(abs, weights)
        sign = 0 if made & {"drop-bias", dropped} else -1 if "subtract-bias" in made else 1
        return sum(w * x for w, x in zip(weights, signals, strict=True)) + sign * bias

    if "transpose-weights" in made:
        hidden_weights = zip(*hidden_weights, strict=True)
    rows = zip(hidden_weights, hidden_biases, strict=True)
    zs = [unit(inputs, row, bias, "drop-hidden-bias") for row, bias in rows]
    names = ["identity" if "skip-hidden-activation" in made else hidden_activation]
    if "wrong-activation" in made:
        names = {"relu", "sigmoid", "tanh"} - {hidden_activation}
    last = ACTIVATIONS["identity" if "skip-activation" in made else output_activation]
    return [
        last(unit(map(ACTIVATIONS[name], zs), output_weights, output_bias, "drop-output-bias"))
        for name in names
    ]
