"""Gradient descent, in 28-digit decimal arithmetic."""

SEEDS = 10_000

STEPS = {
    "omit-learning-rate": lambda rate, g: g,
    "multiply-for-divide": lambda rate, g: g / rate,
    "decimal-slip": lambda rate, g: 10 * rate * g,
    "extra-zero": lambda rate, g: rate * g / 10,
    "omit-gradient": lambda rate, g: rate,
}


def answers(made, weight, learning_rate, gradient, later_gradients=(), learning_rate_decay=1):
    step = next((STEPS[id] for id in made if id in STEPS), lambda rate, g: rate * g)
    decay = 1 if "ignore-decay" in made else learning_rate_decay
    rate = learning_rate * (decay if "decay-too-early" in made else 1)
    w = weight
    for g in (gradient, *later_gradients):
        if "stale-gradient" in made:
            g = gradient
        if "rate-times-weight" in made:
            g = w
        w += step(rate, g) if "ascend-gradient" in made else -step(rate, g)
        rate *= decay
    return [w - weight if "step-not-weight" in made else w]
