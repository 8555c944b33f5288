"""A weight after gradient descent.

Tier 1 is one update. Tier 2 is two in a row. Tier 3 is two or three, at a rate that decays.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run, update, update_repeatedly
from ann_core.descent import decayed_rate, scale_gradient
from question_gen.families.faults import rate_faults
from question_gen.families.shared_mistakes import (
    ASCEND_GRADIENT,
    OMIT_LEARNING_RATE,
    STALE_GRADIENT,
)
from question_gen.families.working import in_turn, update_label
from question_gen.family import Family, mistake
from question_gen.numbers import decimals_in, equals, leading_zeros, number, operand, pick
from question_gen.topics import EVERY_TRACK, Topic

RATES = (0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6)


def _gradient(rng: Random) -> float:
    """As often under 1 in size as over it, so that leaving it out can err either way."""
    return rng.choice([-1, 1]) * pick(rng, *rng.choice([(0.1, 1), (1, 6)]), decimals=2)


@dataclass(frozen=True)
class GdUpdate(Family):
    weight: float
    learning_rate: float
    gradient: float
    later_gradients: tuple[float, ...] = ()
    """The gradient at each update after the first."""
    learning_rate_decay: float = 1.0
    """What the rate is multiplied by after each update."""

    id = "gd-update"
    topic = Topic.DESCENT
    place = 10
    tracks = EVERY_TRACK
    mistakes = (
        ASCEND_GRADIENT,
        OMIT_LEARNING_RATE,
        mistake(
            "step-not-weight",
            update_repeatedly,
            lambda train, weight, *rest: train(weight, *rest) - weight,
            "The change in the weight, {wrong}, is reported. "
            "Added to the starting weight, {weight}, it gives {right}.",
            rare=True,
        ),
        mistake(
            "rate-times-weight",
            update,
            lambda update, weight, gradient, rate: update(weight, weight, rate),
            "The step is worked from the weight and not from the gradient, "
            "so an update takes the weight to {wrong} instead of {right}.",
        ),
        mistake(
            "multiply-for-divide",
            scale_gradient,
            lambda scale, gradient, rate: scale(gradient, 1 / rate),
            "The gradient is divided by the learning rate, so the step is {wrong} instead of "
            "{right}.",
            rare=True,
        ),
        mistake(
            "decimal-slip",
            scale_gradient,
            lambda scale, gradient, rate: scale(gradient, rate * 10),
            "The decimal point slips, making the step $η × g$ ten times too large: {wrong} "
            "instead of {right}.",
        ),
        STALE_GRADIENT,
        mistake(
            "ignore-decay",
            decayed_rate,
            lambda decayed, rate, decay, done: decayed(rate, 1, done),
            "The learning rate stays at {wrong} when it should have decayed to {right}.",
        ),
        mistake(
            "decay-too-early",
            decayed_rate,
            lambda decayed, rate, decay, done: decayed(rate, decay, done + 1),
            "The rate decays before each update, not after it, so it starts at {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "extra-zero",
            scale_gradient,
            lambda scale, gradient, rate: scale(gradient, rate / 10),
            "An extra zero makes the step $η × g$ ten times too small: {wrong} instead of {right}.",
        ),
        mistake(
            "omit-gradient",
            scale_gradient,
            lambda scale, gradient, rate: scale(1, rate),
            "The learning rate itself, {wrong}, is taken as the step. "
            "The step is the rate times the gradient, {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        later = (0, 1, rng.randint(1, 2))[tier - 1]
        return cls(
            weight=pick(rng, -3, 3, 2),
            learning_rate=rng.choice(RATES),
            gradient=_gradient(rng),
            later_gradients=tuple(_gradient(rng) for _ in range(later)),
            learning_rate_decay=rng.choice([0.4, 0.5, 0.6, 0.8, 0.9]) if tier == 3 else 1.0,
        )

    @property
    def gradients(self) -> tuple[float, ...]:
        return (self.gradient, *self.later_gradients)

    def faults(self) -> Iterator[str]:
        yield from rate_faults(self.learning_rate)
        if not 0 < self.learning_rate_decay <= 1:
            yield (
                f"learning_rate_decay is {self.learning_rate_decay}. "
                "Give a factor above 0 and at most 1, such as 0.5."
            )

    def compute(self) -> float:
        return update_repeatedly(
            self.weight, self.gradients, self.learning_rate, self.learning_rate_decay
        )

    def decimals(self) -> int:
        """Enough to show the step, however small the rate or the gradient."""
        zeros = leading_zeros(self.learning_rate) + leading_zeros(self.gradient)
        return max(2 + zeros, decimals_in(self.weight))

    def stem(self) -> str:
        start = (
            f"A weight is $w = {number(self.weight)}$ and is trained by plain gradient descent "
            f"with learning rate $η = {number(self.learning_rate)}$."
        )
        if not self.later_gradients:
            return (
                f"{start} The gradient of the loss is $g = ∂L/∂w = {number(self.gradient)}$. "
                "What is the weight after one update?"
            )
        if self.learning_rate_decay != 1:
            start += (
                f" After each update, the rate is multiplied by {number(self.learning_rate_decay)}."
            )
        return (
            f"{start} At successive updates, the gradient of the loss $g = ∂L/∂w$ is "
            f"{in_turn(self.gradients)}. "
            f"What is the weight after these {len(self.gradients)} updates?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        rates, steps = run.results(decayed_rate), run.results(scale_gradient)
        weights = run.results(update)
        lines = []
        for n, before in enumerate([self.weight, *weights[:-1]]):
            if n and self.learning_rate_decay != 1:
                decayed = f"{number(rates[n - 1])} × {number(self.learning_rate_decay)}"
                lines.append(f"The rate decays: $η = {decayed} {equals(rates[n])}$.")
            lines += [
                f"{update_label(n, len(weights))}The step is the rate times the gradient: "
                f"$η × g = {number(rates[n])} × {operand(self.gradients[n])} {equals(steps[n])}$.",
                "Subtract the step, to go downhill: "
                f"$w = {number(before)} − {operand(steps[n])} {equals(weights[n])}$.",
            ]
        return lines
