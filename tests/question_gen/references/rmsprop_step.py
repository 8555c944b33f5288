"""RMSProp, in 28-digit decimal arithmetic."""

from decimal import Decimal


def answers(
    made, weight, learning_rate, gradients, squares, decay, epsilon=0, epsilon_inside_root=False
):
    keep, take = (1 - decay, decay) if "swap-decay-weights" in made else (decay, 1 - decay)
    if "accumulate-not-average" in made:
        keep = take = 1
    if "forget-history" in made:
        keep = 0
    s = squares
    for g in gradients[:1] if "stop-after-one-step" in made else gradients:
        old, s = s, keep * s + take * (g if "skip-square" in made else g * g)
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
