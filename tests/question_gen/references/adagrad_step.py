"""Adagrad, in 28-digit decimal arithmetic."""

from decimal import Decimal


def answers(
    made,
    weight,
    learning_rate,
    gradients,
    squares=0,
    past_gradients=(),
    epsilon=0,
    epsilon_inside_root=False,
):
    power = 1 if "skip-square" in made else 2
    past = [sum(past_gradients)] if "square-after-sum" in made else past_gradients
    s = squares + sum(g**power for g in past)
    for g in gradients[:1] if "stop-after-one-step" in made else gradients:
        old, s = s, (0 if "forget-history" in made else s) + g**power
        root = (lambda x: x) if "omit-sqrt" in made else (lambda x: Decimal(x).sqrt())
        inside = epsilon_inside_root != ("epsilon-placement" in made)
        used = old if "stale-state" in made else s
        if "plain-gd" in made:
            direction = g
        else:
            size = root(used + epsilon) if inside else root(used) + epsilon
            top = 1 if "omit-gradient" in made else g
            direction = top * size if "multiply-for-divide" in made else top / size
        step = direction * (1 if "omit-learning-rate" in made else learning_rate)
        weight += step if "ascend-gradient" in made else -step
    return [weight]
