"""A ball on a loss with two valleys, of which the nearer is the higher."""

import numpy as np

from ann_core.parabola import Parabola, next_weight, rate_limit
from ann_core.valleys import TwoValleys
from service.playground.models import DescentResult, DescentSettings, Outcome, Position

# The higher valley is steeper, so a rate that throws the ball out of it can settle in the other.
VALLEYS = TwoValleys(Parabola(steepness=2, centre=-1.5, floor=2), Parabola(steepness=1, centre=2))
DRAWN_WEIGHTS = np.union1d(np.linspace(-3.75, 5.5, 75), [VALLEYS.ridge()]).tolist()

MOST_UPDATES = 40
FLAT_SLOPE = 0.01
LOST_WEIGHT = 100


def run(settings: DescentSettings) -> DescentResult:
    path = [settings.start]
    while not (outcome := _outcome(path, settings.learning_rate)):
        path.append(next_weight(VALLEYS, path, settings.learning_rate))
    return DescentResult(
        curve=[(weight, VALLEYS.loss(weight)) for weight in DRAWN_WEIGHTS],
        local_minimum=_position(VALLEYS.left.centre),
        global_minimum=_position(VALLEYS.right.centre),
        path=[_position(weight) for weight in path],
        outcome=outcome,
    )


def _outcome(path: list[float], learning_rate: float) -> Outcome | None:
    """How the path has ended, if it has."""
    weight = path[-1]
    valley, slope = VALLEYS.lower(weight), VALLEYS.slope(weight)
    closing_in = learning_rate < rate_limit(valley)
    if slope == 0 or (closing_in and abs(slope) < FLAT_SLOPE):
        return "local_minimum" if valley is VALLEYS.left else "global_minimum"
    if abs(weight) > LOST_WEIGHT:
        return "diverged"
    if len(path) > MOST_UPDATES:
        return "unfinished" if closing_in else "bouncing"
    return None


def _position(weight: float) -> Position:
    return Position(weight=weight, loss=VALLEYS.loss(weight), slope=VALLEYS.slope(weight))
