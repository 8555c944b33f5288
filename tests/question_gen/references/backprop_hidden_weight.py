"""A first-layer gradient as a sum over paths, in 28-digit decimal arithmetic."""

from decimal import Decimal

FUNCTIONS = {
    "identity": lambda z: z,
    "relu": lambda z: max(z, Decimal(0)),
    "sigmoid": lambda z: 1 / (1 + (-z).exp()),
}


def layer(made, values, rows, biases, activation):
    sums = [sum(w * x for w, x in zip(row, values, strict=True)) for row in rows]
    if "drop-bias" not in made:
        sums = [total + bias for total, bias in zip(sums, biases, strict=True)]
    return [FUNCTIONS[activation](z) for z in sums]


def slope(made, a, activation):
    if activation == "identity":
        return 1
    if "value-as-derivative" in made:
        return a
    if activation == "relu":
        return int(a > 0 or "relu-gate-ignored" in made)
    return 1 if "omit-activation-derivative" in made else a * (1 - a)


def answers(
    made,
    inputs,
    hidden_weights,
    hidden_biases,
    output_weights,
    output_biases,
    targets,
    unit,
    source,
    hidden_activation="relu",
    output_activation="identity",
    learning_rate=None,
):
    j, i = unit - 1, source - 1
    hidden = layer(made, inputs, hidden_weights, hidden_biases, hidden_activation)
    outputs = layer(made, hidden, output_weights, output_biases, output_activation)
    last_link = inputs[i]
    for id, instead in [
        ("omit-input-factor", 1),
        ("weight-for-input", hidden_weights[j][i]),
        ("output-for-input", hidden[j]),
    ]:
        last_link = instead if id in made else last_link
    found = []
    for scale in [2, Decimal("0.5")] if "half-factor" in made else [1]:
        paths = []
        for k, (output, target) in enumerate(zip(outputs, targets, strict=True)):
            error = target - output if "reverse-difference" in made else output - target
            delta = scale * error * slope(made, output, output_activation)
            weight = output_weights[j][k] if "transpose-weights" in made else output_weights[k][j]
            if "updated-weights-in-backprop" in made:
                weight -= step(made, learning_rate, delta * hidden[j])
            paths.append(delta * (1 if "omit-downstream-weight" in made else weight))
        for back in paths if "one-path-only" in made else [sum(paths)]:
            found.append(back * slope(made, hidden[j], hidden_activation) * last_link)
    if learning_rate is None:
        return found
    return [hidden_weights[j][i] - step(made, learning_rate, each) for each in found]


def step(made, rate, gradient):
    size = gradient if "omit-learning-rate" in made else rate * gradient
    return -size if "ascend-gradient" in made else size
