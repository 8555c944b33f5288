"""The perceptron rule, in 28-digit decimal arithmetic."""


def answers(made, weights, bias, points, labels, learning_rate, asked=1, new_point=()):
    def z(point):
        return sum(w * x for w, x in zip(weights, point, strict=True)) + bias

    rate = 1 if "omit-learning-rate" in made else learning_rate
    for id, factor in (("ascend-gradient", -1), ("label-coding-swap", 2)):
        rate *= factor if id in made else 1
    if "extra-zero" in made:
        rate /= 10
    for point, y in zip(points, labels, strict=True):
        if (z(point) >= 0) == (y == 1) and "update-when-correct" not in made:
            continue
        factors = weights if "rate-times-weight" in made else point
        if "omit-input-factor" in made:
            factors = [1] * len(point)
        weights = [w + rate * y * x for w, x in zip(weights, factors, strict=True)]
        bias += 0 if "omit-bias-update" in made else rate * y
    return [z(new_point) if new_point else weights[asked - 1]]
