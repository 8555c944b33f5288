"""Momentum, in 28-digit decimal arithmetic."""


def answers(
    made, weight, learning_rate, gradients, velocity, momentum, averaged=False, nesterov=False
):
    beta = 1 - momentum if "swap-decay-weights" in made else momentum
    keep = 1 if "undamped-velocity" in made else beta
    take = 1 - beta if averaged != ("wrong-momentum-form" in made) else 1
    if "mix-velocity-signs" in made:
        take = -take
    for g in gradients[:1] if "stop-after-one-step" in made else gradients:
        old, velocity = velocity, keep * velocity + take * g
        direction = old if "stale-state" in made else velocity
        if nesterov and "ignore-look-ahead" not in made:
            direction = keep * direction + take * g
        if "plain-gd" in made:
            direction = g
        step = direction * (1 if "omit-learning-rate" in made else learning_rate)
        weight += step if "ascend-gradient" in made else -step
    return [weight]
