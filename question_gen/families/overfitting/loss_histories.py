"""Drawing the losses of a training run that early stopping has something to say about."""

from random import Random

MOST_EPOCHS = 16


def draw_improvements(rng: Random, patience: int, setbacks: int) -> list[bool]:
    """Whether each epoch after the first improves.

    Each setback is too short to stop training. The run after them is long enough, and the epochs
    beyond it are those that a learner should ignore.
    """
    while True:
        pattern = [True] * rng.randint(0, 2)
        for _ in range(setbacks):
            pattern += [False] * rng.randint(1, patience - 1) + [True] * rng.randint(1, 2)
        pattern += [False] * patience + [rng.random() < 0.5 for _ in range(rng.randint(3, 6))]
        if len(pattern) < MOST_EPOCHS:
            return pattern


def draw_validation(rng: Random, improvements: list[bool], min_gain: float) -> tuple[float, ...]:
    """Losses that follow the pattern. With a minimum gain, some fall, but not by enough."""
    gain = round(100 * min_gain)  # Everything here is in hundredths.
    losses = [best := 0]
    for done, improved in enumerate(improvements):
        if improved:
            losses.append(best := best - gain - rng.randint(1, 3) - max(0, 8 - 2 * done))
        elif gain > 1 and rng.random() < 0.5:
            losses.append(best - rng.randint(1, gain - 1))
        else:
            losses.append(best + rng.randint(1, 6))
    # High enough to leave room beneath for a training loss that never stops falling.
    lift = rng.randint(55, 80) - min(losses)
    return tuple((loss + lift) / 100 for loss in losses)


def draw_training(rng: Random, validation: tuple[float, ...]) -> tuple[float, ...]:
    """Losses that fall at every epoch and stay below the validation losses."""
    losses = [round(100 * validation[0]) - rng.randint(2, 6)]
    for loss in validation[1:]:
        losses.append(min(losses[-1] - rng.randint(1, 3), round(100 * loss) - rng.randint(2, 6)))
    return tuple(loss / 100 for loss in losses)
