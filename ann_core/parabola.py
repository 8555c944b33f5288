"""Gradient descent on a loss of one weight, and the simplest such loss, L = a(w − c)² + h.

On a parabola, each update multiplies the distance from the minimum by r = 1 − 2aη. That one number
says whether descent converges, oscillates or diverges.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from ann_core.descent import update
from ann_core.steps import step


class Curve(Protocol):
    def loss(self, weight: float) -> float: ...

    def slope(self, weight: float) -> float: ...


class Regime(StrEnum):
    SMOOTH = "smooth"
    ONE_STEP = "one step"
    OSCILLATING = "oscillating"
    BOUNCING = "bouncing"
    DIVERGING = "diverging"


@step
def offset(weight: float, centre: float) -> float:
    """w − c"""
    return weight - centre


@step
def curvature(steepness: float) -> float:
    """The second derivative, 2a."""
    return 2 * steepness


@dataclass(frozen=True)
class Parabola:
    steepness: float  # a
    centre: float  # c
    floor: float = 0.0  # h

    def __post_init__(self) -> None:
        if not self.steepness > 0:
            raise ValueError(f"A steepness of {self.steepness} has no minimum. Give one above 0.")

    def loss(self, weight: float) -> float:
        return self.steepness * (weight - self.centre) ** 2 + self.floor

    def slope(self, weight: float) -> float:
        return curvature(self.steepness) * offset(weight, self.centre)


@step
def steepness_of(scale: float, input: float) -> float:
    """The coefficient of w² in a(xw − y)², which is ax²."""
    return scale * input**2


def squared_error_parabola(scale: float, input: float, target: float) -> Parabola:
    """a(xw − y)², as a function of w."""
    if input == 0:
        raise ValueError("With an input of 0 the weight has no effect. Give another input.")
    return Parabola(steepness_of(scale, input), target / input)


@step
def slope_now(curve: Curve, path: Sequence[float]) -> float:
    """The slope at the latest of the weights visited."""
    return curve.slope(path[-1])


@step
def next_weight(curve: Curve, path: Sequence[float], learning_rate: float) -> float:
    return update(path[-1], slope_now(curve, path), learning_rate)


@step
def descend_curve(curve: Curve, weight: float, learning_rate: float, updates: int) -> float:
    """The weight after so many updates."""
    if updates < 0:
        raise ValueError(f"There are {updates} updates. Give 0 or more.")
    path = [weight]
    for _ in range(updates):
        path.append(next_weight(curve, path, learning_rate))
    return path[-1]


def distance_factor(parabola: Parabola, learning_rate: float) -> float:
    """r = 1 − 2aη, with binary noise shed so that 0 and −1 come out exactly."""
    return round(1 - learning_rate * curvature(parabola.steepness), 12)


def regime(parabola: Parabola, learning_rate: float) -> Regime:
    """How descent behaves at this rate, from any start but the minimum itself."""
    if not learning_rate > 0:
        raise ValueError(f"The learning rate is {learning_rate}. Give one above 0.")
    factor = distance_factor(parabola, learning_rate)
    if factor >= 0:
        return Regime.SMOOTH if factor else Regime.ONE_STEP
    if factor == -1:
        return Regime.BOUNCING
    return Regime.OSCILLATING if factor > -1 else Regime.DIVERGING


@step
def rate_limit(parabola: Parabola) -> float:
    """The rate at which r = −1. Descent converges below it and diverges above it."""
    return 2 / curvature(parabola.steepness)
