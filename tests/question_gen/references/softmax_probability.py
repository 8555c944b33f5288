"""One softmax probability, in 28-digit decimal arithmetic."""

from decimal import Decimal


def answers(made, logits=(), asked="A", temperature=1, inputs=(), weights=(), biases=()):
    if "ignore-weight-signs" in made:
        weights = [[abs(w) for w in row] for row in weights]
    logits = logits or [
        sum(w * x for w, x in zip(row, inputs, strict=True)) + (0 if "drop-bias" in made else b)
        for row, b in zip(weights, biases, strict=True)
    ]
    factor = 1 if "ignore-temperature" in made else 1 / Decimal(temperature)
    if "multiply-for-divide" in made:
        factor = temperature
    z = [each * factor * (-1 if "flip-z-sign" in made else 1) for each in logits]
    own = "ABCD".index(asked)
    if "sigmoid-for-softmax" in made:
        return [1 / (1 + (-z[own]).exp())]
    if "ignore-logit-signs" in made:
        z = [abs(each) for each in z]
    powers = z if "skip-exp" in made else [each.exp() for each in z]
    total = sum(powers) + ("one-plus-total" in made)
    if "omit-own-term" in made:
        total -= powers[own]
    return [powers[own] if "skip-normalise" in made else powers[own] / total]
