"""The hidden units are all alike, so one of them is worked and then counted several times."""

from decimal import Decimal


def answers(
    made,
    inputs,
    hidden_units,
    weight,
    bias=0,
    asked="output",
    sigmoid_output=False,
    target=0,
    learning_rate=0,
):
    def sigmoid(z):
        if z == 0 and "exp-zero-is-zero" in made:
            return 1
        return 0 if z == 0 and "sigmoid-zero-is-zero" in made else 1 / (1 + Decimal(-z).exp())

    def biased(total, b, dropped):
        return total if dropped in made else total - b if "subtract-bias" in made else total + b

    def forward(ws, b, v, c):
        z = biased(sum(w * x for w, x in zip(ws, inputs, strict=True)), b, "drop-hidden-bias")
        h = z if "skip-hidden-activation" in made else sigmoid(z)
        paths = 1 if "one-path-only" in made else hidden_units
        z = biased(paths * v * h, c, "drop-output-bias")
        return h, sigmoid(z) if sigmoid_output and "skip-activation" not in made else z

    h, output = forward([weight] * len(inputs), bias, weight, bias)
    if asked == "output":
        return [output]
    error = (output - target) * (2 if "half-factor" in made else 1)
    delta = error * (1 if "omit-downstream-weight" in made else weight)
    delta *= 1 if "omit-activation-derivative" in made else h * (1 - h)
    rate = 1 if "omit-learning-rate" in made else learning_rate
    rate *= -1 if "ascend-gradient" in made else 1
    ws = [weight - rate * delta * x for x in inputs]
    if asked == "next-weight":
        return [ws[0]]
    return [forward(ws, bias - rate * delta, weight - rate * error * h, bias - rate * error)[1]]
