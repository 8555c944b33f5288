"""One neuron's gradient, in 28-digit decimal arithmetic."""

from decimal import Decimal

FUNCTIONS = {
    "identity": lambda z: z,
    "relu": lambda z: max(z, Decimal(0)),
    "sigmoid": lambda z: 1 / (1 + (-z).exp()),
    "tanh": lambda z: 1 - 2 / ((2 * z).exp() + 1),
}
SLOPES = {
    "identity": lambda a: 1,
    "relu": lambda a: int(a > 0),
    "sigmoid": lambda a: a * (1 - a),
    "tanh": lambda a: 1 - a * a,
}


def answers(made, inputs, weights, bias, target, activation, asked, loss="squared-error"):
    z = sum(w * x for w, x in zip(weights, inputs, strict=True))
    z += 0 if "drop-bias" in made else bias
    a = FUNCTIONS[activation](z)
    delta = target - a if "reverse-difference" in made else a - target
    slope = SLOPES[activation](z if "z-for-activation" in made else a)
    if "omit-activation-derivative" in made:
        slope = 1
    if "value-as-derivative" in made:
        slope = a
    if loss == "squared-error":
        delta *= slope
    if "extra-activation-derivative" in made:
        delta *= SLOPES[activation](a)
    if "weight-for-input" in made:
        delta *= [bias, *weights][asked]
    elif "omit-input-factor" not in made:
        delta *= [1, *inputs][asked]
    return [delta * 2, delta / 2] if "half-factor" in made else [delta]
