"""Optimisers: gradient descent that remembers its earlier gradients.

An update has two parts. `remember` folds the new gradient into the optimiser's state, and `move`
then steps the weight downhill, in a direction that depends on that state:

    state = optimiser.remember(state, gradient)
    weight = optimiser.move(weight, gradient, state)

An optimiser holds only its settings. Everything works element by element, so a weight may be one
number or an array of all a network's parameters.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arithmetic import square
from ann_core.arrays import Array, array
from ann_core.descent import update
from ann_core.steps import step

State = TypeVar("State")


@step
def accumulate_squares(gradients: ArrayLike) -> Array:
    """Σg², down the first axis: Adagrad's state after these gradients."""
    return array(square(array(gradients)).sum(axis=0))


@step
def add_square(squares: Array, gradient: Array) -> Array:
    """s + g²"""
    return squares + square(gradient)


@step
def moving_average(average: Array, latest: Array, decay: float) -> Array:
    """β × average + (1 − β) × latest, in which old values fade by a factor of β each time."""
    # The same sum, arranged so that NumPy can work it in one new array and not two.
    return (latest - average) * (1 - decay) + average


@step
def next_velocity(velocity: Array, gradient: Array, momentum: float, averaged: bool) -> Array:
    """βv + g, or βv + (1 − β)g in the averaged form."""
    if averaged:
        return moving_average(velocity, gradient, momentum)
    return momentum * velocity + gradient


@step
def look_ahead(velocity: Array, gradient: Array, momentum: float, averaged: bool) -> Array:
    """Nesterov's direction: the velocity one update from now, were the gradient to stay."""
    return next_velocity(velocity, gradient, momentum, averaged)


@step
def correct_bias(average: Array, decay: float, updates: int) -> Array:
    """average / (1 − βᵗ). An average that starts at 0 holds only that share of its full weight."""
    # One division and many multiplications are faster than many divisions.
    return average * (1 / (1 - decay**updates))


@step
def root(squares: Array) -> Array:
    """√s"""
    return np.sqrt(squares)


@step
def typical_size(squares: Array, epsilon: float, inside_root: bool) -> Array:
    """√s + ε, or √(s + ε). Either way, ε keeps the division that follows finite."""
    return root(squares + epsilon) if inside_root else root(squares) + epsilon


@step
def adapt_gradient(gradient: Array, size: Array) -> Array:
    """A weight whose gradients have been large takes smaller steps."""
    return gradient / size


@dataclass(frozen=True)
class Optimiser(ABC, Generic[State]):
    learning_rate: float

    def __post_init__(self) -> None:
        if not 0 < self.learning_rate < math.inf:
            raise ValueError(
                f"learning_rate is {self.learning_rate}. Give a rate above 0, such as 0.1."
            )

    @abstractmethod
    def start(self) -> State:
        """The state before the first update, which suits weights of any shape."""

    @abstractmethod
    def remember(self, state: State, gradient: Array) -> State:
        """The state with one more gradient in it."""

    @abstractmethod
    def direction(self, gradient: Array, state: State) -> Array:
        """What stands in for the gradient in w − η × g."""

    @step
    def move(self, weight: Array, gradient: Array, state: State) -> Array:
        """The new weight, given a state that already remembers this gradient."""
        return update(weight, self.direction(gradient, state), self.learning_rate)


@dataclass(frozen=True)
class Descent(Optimiser[None]):
    """w ← w − ηg, with no state."""

    def start(self) -> None:
        return None

    def remember(self, state: None, gradient: Array) -> None:
        return None

    def direction(self, gradient: Array, state: None) -> Array:
        return gradient


@dataclass(frozen=True)
class Momentum(Optimiser[Array]):
    """v ← βv + g, then w ← w − ηv. The state is the velocity v."""

    momentum: float = 0.9
    averaged: bool = False
    """Whether the velocity is a moving average, βv + (1 − β)g."""
    nesterov: bool = False
    """Whether to step along βv + g, with the new v, in place of v."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_decay("momentum", self.momentum)

    def start(self) -> Array:
        return array(0)

    def remember(self, state: Array, gradient: Array) -> Array:
        return next_velocity(state, gradient, self.momentum, self.averaged)

    def direction(self, gradient: Array, state: Array) -> Array:
        return look_ahead(state, gradient, self.momentum, self.averaged) if self.nesterov else state


@dataclass(frozen=True, kw_only=True)
class Adaptive(Optimiser[State]):
    """An optimiser that divides each weight's step by the typical size of its gradients."""

    epsilon: float = 1e-8
    epsilon_inside_root: bool = False
    """PyTorch adds ε after taking the root. Dive into Deep Learning adds it before."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.epsilon < math.inf:
            raise ValueError(f"epsilon is {self.epsilon}. Give 0 or a small positive number.")

    def adapt(self, gradient: Array, squares: Array) -> Array:
        return adapt_gradient(
            gradient, typical_size(squares, self.epsilon, self.epsilon_inside_root)
        )


@dataclass(frozen=True)
class Adagrad(Adaptive[Array]):
    """s ← s + g², then w ← w − ηg / √s. The state is s."""

    def start(self) -> Array:
        return array(0)

    def remember(self, state: Array, gradient: Array) -> Array:
        return add_square(state, gradient)

    def direction(self, gradient: Array, state: Array) -> Array:
        return self.adapt(gradient, state)


@dataclass(frozen=True)
class RMSProp(Adagrad):
    """Adagrad that forgets: s ← ρs + (1 − ρ)g²."""

    decay: float = 0.9

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_decay("decay", self.decay)

    def remember(self, state: Array, gradient: Array) -> Array:
        return moving_average(state, square(gradient), self.decay)


class Moments(NamedTuple):
    """Adam's state: moving averages of g and of g², and how many gradients they hold."""

    first: Array
    second: Array
    updates: int


@dataclass(frozen=True)
class Adam(Adaptive[Moments]):
    """m ← β₁m + (1 − β₁)g and v ← β₂v + (1 − β₂)g², then w ← w − ηm̂ / √v̂."""

    first_decay: float = 0.9
    second_decay: float = 0.999

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_decay("first_decay", self.first_decay)
        _check_decay("second_decay", self.second_decay)

    @step
    def decays(self) -> tuple[float, float]:
        """(β₁, β₂)"""
        return self.first_decay, self.second_decay

    def start(self) -> Moments:
        return Moments(array(0), array(0), 0)

    def remember(self, state: Moments, gradient: Array) -> Moments:
        first_decay, second_decay = self.decays()
        return Moments(
            moving_average(state.first, gradient, first_decay),
            moving_average(state.second, square(gradient), second_decay),
            state.updates + 1,
        )

    @step
    def corrected_first(self, state: Moments) -> Array:
        """m̂ = m / (1 − β₁ᵗ)"""
        return correct_bias(state.first, self.decays()[0], state.updates)

    @step
    def corrected_second(self, state: Moments) -> Array:
        """v̂ = v / (1 − β₂ᵗ)"""
        return correct_bias(state.second, self.decays()[1], state.updates)

    def direction(self, gradient: Array, state: Moments) -> Array:
        return self.adapt(self.corrected_first(state), self.corrected_second(state))


@step
def state_after(states: Sequence[State], updates: int) -> State:
    """An update uses the state that already holds its own gradient. `states[0]` holds none."""
    return states[updates]


@step
def optimise(
    optimiser: Optimiser[State],
    weight: ArrayLike,
    gradients: Sequence[ArrayLike],
    state: State | None = None,
) -> Array:
    """The weight after one update for each gradient, from `state` or else from the start."""
    moved, slopes = array(weight), [array(each) for each in gradients]
    if misfits := [each.shape for each in slopes if each.shape != moved.shape]:
        raise ValueError(
            f"A gradient of shape {misfits[0]} does not fit a weight of shape {moved.shape}. "
            "Give each update one gradient for each weight."
        )
    states = [optimiser.start() if state is None else state]
    for gradient in slopes:
        states.append(optimiser.remember(states[-1], gradient))
        moved = optimiser.move(moved, gradient, state_after(states, len(states) - 1))
    return moved


def _check_decay(name: str, decay: float) -> None:
    if not 0 <= decay < 1:
        raise ValueError(f"{name} is {decay}. Give a number from 0 to below 1, such as 0.9.")
