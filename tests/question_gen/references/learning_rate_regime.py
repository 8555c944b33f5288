"""Descent on a(xw − y)², in decimal arithmetic."""

from decimal import Decimal


def answers(made, scale, target, weight, learning_rate=None, updates=2, input=1, **wording):
    a = Decimal(1) if "omit-coefficient" in made else scale
    second_derivative = a * input * (1 if "omit-input-factor" in made else input)
    second_derivative *= 1 if "half-factor" in made else 2
    if learning_rate is None:
        limit = (1 if "overshoot-as-divergence" in made else 2) / second_derivative
        return [1 / limit if "invert-ratio" in made else limit]
    minimum = target / input
    aim = -minimum if "flip-centre-sign" in made else minimum
    path = [weight]
    for _ in range(updates + 1):
        w = path[-1]
        gradient = second_derivative * ((weight if "stale-gradient" in made else w) - aim)
        moved = w + learning_rate * gradient * (1 if "ascend-gradient" in made else -1)
        if "no-overshoot" in made and min(w, moved) <= minimum <= max(w, moved):
            moved = minimum
        path.append(moved)
    return [path[updates - 1], path[updates + 1]] if "off-by-one" in made else [path[updates]]
