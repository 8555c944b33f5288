"""Gradient descent with a penalty, in decimal arithmetic."""


def answers(made, weight, gradients, learning_rate, l1=0, l2=0):
    if "l1-l2-swap" in made:
        l1, l2 = l2, l1
    if "omit-lambda" in made:
        l1, l2 = int(l1 > 0), int(l2 > 0)
    w = weight
    for g in gradients:
        if "stale-gradient" in made:
            g = gradients[0]
        sign = 1 if "ignore-weight-signs" in made else (w > 0) - (w < 0)
        slope = w * (w if "value-as-derivative" in made else 1 if "half-factor" in made else 2)
        pull = 0 if "omit-penalty" in made else l1 * sign + l2 * slope
        if "penalty-sign" in made:
            pull = -pull
        change = pull * (1 if "penalty-outside-rate" in made else learning_rate)
        if "omit-data-loss" not in made:
            change += learning_rate * g
        w += change if "ascend-gradient" in made else -change
    return [w]
