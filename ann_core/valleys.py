"""A loss with two valleys, and where gradient descent settles on it.

Descent feels only the slope beneath it. With small steps it goes downhill to the bottom of the
valley that it is in, however much deeper the other one is.
"""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from ann_core.parabola import Parabola, descend_curve
from ann_core.steps import step


class Point(NamedTuple):
    weight: float
    loss: float


@dataclass(frozen=True)
class TwoValleys:
    """At each weight, the loss is the lower of two parabolas."""

    left: Parabola
    right: Parabola

    def __post_init__(self) -> None:
        left, right = self.left, self.right
        if left.centre >= right.centre:
            raise ValueError("The valleys are out of order. Give the lower centre first.")
        if left.floor >= right.loss(left.centre) or right.floor >= left.loss(right.centre):
            raise ValueError(
                "One parabola passes under the other's minimum, which leaves a single valley. "
                "Move them apart, or bring their floors closer."
            )

    def lower(self, weight: float) -> Parabola:
        return self.left if self.left.loss(weight) <= self.right.loss(weight) else self.right

    def loss(self, weight: float) -> float:
        return self.lower(weight).loss(weight)

    def slope(self, weight: float) -> float:
        return self.lower(weight).slope(weight)

    def ridge(self) -> float:
        """The weight between the valleys at which the parabolas cross."""
        left, right = self.left, self.right
        # With u measured from the left centre, left − right = au² + bu + c.
        a = left.steepness - right.steepness
        b = 2 * right.steepness * (right.centre - left.centre)
        c = left.floor - right.loss(left.centre)
        # This form of the root holds when a is 0, too.
        return left.centre - 2 * c / (b + sqrt(b * b - 4 * a * c))


@step
def next_turn(curve: TwoValleys, weight: float, direction: float) -> float:
    """The first valley bottom or ridge that lies that way: to the right if it is positive."""
    turns = (curve.left.centre, curve.ridge(), curve.right.centre)
    ahead = [turn for turn in turns if (turn - weight) * direction > 0]
    if not ahead:
        raise ValueError(f"From {weight}, the loss rises for ever that way. Go the other way.")
    return min(ahead) if direction > 0 else max(ahead)


@step
def creep(curve: TwoValleys, weight: float, learning_rate: float) -> float:
    """The limit of endless updates, at a rate too small to overshoot either minimum."""
    most = 1 / (2 * max(curve.left.steepness, curve.right.steepness))
    if not 0 < learning_rate < most:
        raise ValueError(
            f"The learning rate is {learning_rate}. So that no step overshoots, give one above 0 "
            f"and below {most:.4g}."
        )
    slope = curve.slope(weight)
    return next_turn(curve, weight, -slope) if slope else weight


@step
def settle(
    curve: TwoValleys, weight: float, learning_rate: float, first_rate: float | None = None
) -> Point:
    """Where descent ends. A first update at a rate of its own may be large enough to jump."""
    if first_rate is not None:
        weight = descend_curve(curve, weight, first_rate, 1)
    weight = creep(curve, weight, learning_rate)
    return Point(weight, curve.loss(weight))
