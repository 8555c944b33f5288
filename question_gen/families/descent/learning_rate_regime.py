"""Gradient descent on a parabola: where the weight goes, and the rate at which it diverges.

Tier 1 gives the gradient and takes two updates that converge. Tier 2 leaves the gradient to be
found and takes three, which may diverge. Tier 3 asks for the largest stable rate, of a loss whose
weight is multiplied by an input.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.parabola import (
    Parabola,
    Regime,
    curvature,
    descend_curve,
    distance_factor,
    next_weight,
    offset,
    rate_limit,
    regime,
    slope_now,
    squared_error_parabola,
    steepness_of,
)
from question_gen.families.descent.wording import leading, minus
from question_gen.families.faults import rate_faults
from question_gen.families.shared_mistakes import ASCEND_GRADIENT
from question_gen.families.working import stepped
from question_gen.family import Family, mistake
from question_gen.figures import Figure
from question_gen.figures.curves import descent_path
from question_gen.givens import LARGEST
from question_gen.numbers import equals, leading_zeros, number, pick
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import counted, multiplied

MOST_UPDATES = 10

# Ranges of 2aη, clear of the boundaries at 1 and 2.
SMOOTH, OSCILLATING, DIVERGING = (0.15, 0.8), (1.2, 1.85), (2.1, 2.5)

BEHAVIOUR = {
    Regime.SMOOTH: "lies between 0 and 1, so descent is **smooth**: it closes in from one side",
    Regime.ONE_STEP: "is 0, so descent reaches the minimum in **one step**",
    Regime.OSCILLATING: (
        "lies between −1 and 0, so descent is **oscillating**: it overshoots, but by less each time"
    ),
    Regime.BOUNCING: "is −1, so descent is **bouncing** between two weights for ever",
    Regime.DIVERGING: "is below −1, so descent is **diverging**: it overshoots by more each time",
}


def _halt_at_minimum(
    advance: Callable[..., float], curve: Parabola, path: Sequence[float], rate: float
) -> float:
    weight = advance(curve, path, rate)
    return curve.centre if (weight - curve.centre) * (path[-1] - curve.centre) <= 0 else weight


@dataclass(frozen=True)
class LearningRateRegime(Family):
    """The loss is scale × (input × w − target)²."""

    scale: float
    target: float
    weight: float
    learning_rate: float | None = None
    """Without one, the question asks for the largest stable rate."""
    updates: int = 2
    input: float = 1.0
    gradient_given: bool = False

    id = "learning-rate-regime"
    topic = Topic.DESCENT
    place = 30
    tracks = EVERY_TRACK
    mistakes = (
        mistake(
            "stale-gradient",
            slope_now,
            lambda now, curve, path: now(curve, path[:1]),
            "The first gradient, {wrong}, is used again after it has changed to {right}.",
        ),
        mistake(
            "half-factor",
            curvature,
            lambda curvature, steepness: curvature(steepness) / 2,
            "The 2 that comes from differentiating the square is lost, so the gradient is the "
            "distance from the minimum times {wrong} instead of {right}.",
        ),
        mistake(
            "off-by-one",
            descend_curve,
            lambda descend, curve, weight, rate, n: descend(curve, weight, rate, n - 1),
            "The start is counted as an update, so one too few is made and the weight ends at "
            "{wrong} instead of {right}.",
        ).or_else(
            lambda descend, curve, weight, rate, n: descend(curve, weight, rate, n + 1),
            "One update too many is made, so the weight ends at {wrong} instead of {right}.",
        ),
        ASCEND_GRADIENT,
        mistake(
            "no-overshoot",
            next_weight,
            _halt_at_minimum,
            "The weight is halted at the minimum, {wrong}. Nothing halts it there: the step "
            "carries it on to {right}.",
        ),
        mistake(
            "omit-coefficient",
            steepness_of,
            lambda steepness, scale, input: steepness(1, input),
            "The factor {scale} in front of the square is left out, so the coefficient of $w^2$ "
            "is {wrong} instead of {right}.",
        ),
        mistake(
            "flip-centre-sign",
            offset,
            lambda offset, weight, centre: offset(weight, -centre),
            "The minimum is put on the wrong side of 0, so the weight minus the minimum is "
            "{wrong} instead of {right}.",
        ),
        mistake(
            "overshoot-as-divergence",
            rate_limit,
            lambda limit, parabola: limit(parabola) / 2,
            "Overshooting is taken for diverging. It begins at a rate of {wrong}, but the swings "
            "still shrink until the rate reaches {right}.",
        ),
        mistake(
            "omit-input-factor",
            steepness_of,
            lambda steepness, scale, input: steepness(scale, input) / input,
            "The factor {input} inside the square is counted once and not twice, so the "
            "coefficient of $w^2$ is {wrong} instead of {right}.",
        ),
        mistake(
            "invert-ratio",
            rate_limit,
            lambda limit, parabola: 1 / limit(parabola),
            "The fraction is upside down, giving {wrong} instead of {right}. A steeper loss needs "
            "a smaller rate, not a larger one.",
            rare=True,
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        # The limit depends on two givens alone. With one decimal, it could be learnt by heart.
        scale = pick(rng, *rng.choice([(0.3, 0.9), (1.1, 3)]), decimals=2 if tier == 3 else 1)
        target = pick(rng, -4, 4)
        if tier == 3:
            input = pick(rng, *rng.choice([(0.4, 0.9), (1.1, 2.5)]), decimals=2)
            start = round(target / input + rng.choice([-1, 1]) * rng.uniform(1, 3), 1)
            return cls(scale, target, start, input=input)
        start = round(target + rng.choice([-1, 1]) * pick(rng, 1, 5), 1)
        regimes = [SMOOTH, OSCILLATING] if tier == 1 else [SMOOTH, OSCILLATING, DIVERGING]
        rate = round(rng.uniform(*rng.choice(regimes)) / (2 * scale), 2)
        return cls(scale, target, start, rate, updates=tier + 1, gradient_given=tier == 1)

    @property
    def parabola(self) -> Parabola:
        return squared_error_parabola(self.scale, self.input, self.target)

    def faults(self) -> Iterator[str]:
        if self.learning_rate is not None:
            yield from rate_faults(self.learning_rate)
        if not 1 <= self.updates <= MOST_UPDATES:
            yield f"updates is {self.updates}. Give from 1 to {MOST_UPDATES}."
        if min(self.scale, self.input) <= 0:
            yield f"scale is {self.scale} and input is {self.input}. Give both above 0."
        elif abs(self.weight - self.parabola.centre) < 1e-6:
            yield f"weight is {self.weight}, which is the minimum already. Start somewhere else."
        elif self.updates <= MOST_UPDATES and self._runs_away():
            yield "The weight grows too large to work by hand. Give a lower rate or fewer updates."

    def _runs_away(self) -> bool:
        return self.learning_rate is not None and self.updates > 0 and abs(self.compute()) > LARGEST

    def compute(self) -> float:
        if self.learning_rate is None:
            return rate_limit(self.parabola)
        return descend_curve(self.parabola, self.weight, self.learning_rate, self.updates)

    def decimals(self) -> int:
        """A very steep loss has a tiny limit, which needs more than the usual three."""
        if self.learning_rate is None:
            return 3 + leading_zeros(min(1, 5 / self.parabola.steepness))
        return 2

    def plausible(self, value: float) -> bool:
        return 0.01 < value < 30 if self.learning_rate is None else abs(value) < 40

    def stem(self) -> str:
        loss = f"The loss is $L(w) = {leading(self.scale)}({self._error('w')})^2$"
        if self.gradient_given:
            loss += f", so its gradient is $g = {self._gradient('w')}$"
        start = f"{loss}. Plain gradient descent starts at $w = {number(self.weight)}$"
        if self.learning_rate is None:
            return (
                f"{start}, with a fixed learning rate $η$. It converges if $η$ is below a certain "
                "limit, and diverges if $η$ is above it. What is that limit?"
            )
        return (
            f"{start}, with learning rate $η = {number(self.learning_rate)}$. "
            f"What is the weight after {counted(self.updates, 'update')}?"
        )

    def figure(self) -> Figure:
        parabola = self.parabola
        reach = 1.3 * abs(self.weight - parabola.centre)
        span = (parabola.centre - reach, parabola.centre + reach)
        return descent_path(parabola.loss, span, [self.weight], "a single bowl")

    def solution(self, run: Run[float]) -> list[str]:
        bend = number(run[curvature])
        gradient = f"The gradient is $g = {self._gradient('w')}$"
        factor = "Each update multiplies the distance from the minimum by"
        if self.learning_rate is None:
            worked = f"2 × {number(self.scale)} × {number(self.input)}^2 {equals(run[curvature])}"
            return [
                f"{gradient}. Take the factor of $w$ out of the bracket: $g$ is the distance from "
                f"the minimum times ${worked}$.",
                f"{factor} $r = 1 − {bend}η$.",
                "Descent is **smooth** while $r$ is between 0 and 1, **oscillating** while it is "
                "between −1 and 0, and **diverging** once it is below −1.",
                f"So the limit is where $r = −1$: $η = 2 / {bend} {equals(run.result)}$.",
            ]
        rate, parabola = self.learning_rate, self.parabola
        lines = [
            f"{gradient}. {factor} $r = 1 − {number(rate)} × {bend} "
            f"{equals(distance_factor(parabola, rate))}$. That {BEHAVIOUR[regime(parabola, rate)]}."
        ]
        path = [self.weight, *run.results(next_weight)]
        for n, slope in enumerate(run.results(slope_now)):
            lines.append(
                f"Update {n + 1}: $g = {self._gradient(number(path[n]))} {equals(slope)}$, so "
                f"$w = {stepped(path[n], rate, slope)} {equals(path[n + 1])}$."
            )
        return lines

    def _error(self, weight: str) -> str:
        """xw − y, with the symbol or a number for the weight."""
        if self.input != 1 and weight != "w":
            weight = f" × ({weight})"
        return f"{leading(self.input)}{weight}{minus(self.target)}"

    def _gradient(self, weight: str) -> str:
        factors = [2, *(each for each in (self.scale, self.input) if each != 1)]
        return f"{multiplied(factors)} × ({self._error(weight)})"
