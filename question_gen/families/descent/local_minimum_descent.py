"""The weight or the loss at which descent settles, on a curve with two valleys.

In tier 1 each valley's formula shows its minimum. In tier 2 the formulas are multiplied out, so the
minimum must be found. In tier 3 the first update is large, and may jump the ridge.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.parabola import Parabola, descend_curve
from ann_core.valleys import Point, TwoValleys, creep, next_turn, settle
from question_gen.families.descent.wording import leading, minus, plus
from question_gen.families.faults import rate_faults
from question_gen.families.working import stepped
from question_gen.family import Family, mistake
from question_gen.figures import Figure
from question_gen.figures.curves import descent_path
from question_gen.numbers import decimals_in, equals, number, pick
from question_gen.topics import Topic, Track

STEEPNESSES = (0.4, 0.5, 0.6, 0.8, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0)
RATES = (0.02, 0.04, 0.05, 0.08, 0.1)
CLEARANCE = 0.15
"""How far a drawn weight stays from the ridge and the minima, so that rounding cannot mislead."""

Valley = tuple[float, float, float]
"""a, c and h of a(w − c)² + h."""


def _deepest(curve: TwoValleys) -> float:
    return min(curve.left, curve.right, key=lambda valley: valley.floor).centre


def _nearest(curve: TwoValleys, weight: float) -> float:
    return min(curve.left.centre, curve.right.centre, key=lambda centre: abs(centre - weight))


def _leap(rng: Random, left: Valley, right: Valley) -> tuple[float, float]:
    """A start on an outer wall, which slopes towards the ridge, and a rate that may cross it."""
    valley, outwards = rng.choice([(Parabola(*left), -1), (Parabola(*right), 1)])
    start = round(valley.centre + outwards * pick(rng, 0.8, 2), 1)
    landing = rng.uniform(left[1], right[1])
    return start, max(0.2, round((start - landing) / valley.slope(start), 1))


@dataclass(frozen=True)
class LocalMinimumDescent(Family):
    left: Valley
    right: Valley
    weight: float
    learning_rate: float
    asked: Literal["weight", "loss"] = "weight"
    multiplied_out: bool = False
    first_rate: float | None = None
    """The rate of the first update alone."""

    id = "local-minimum-descent"
    topic = Topic.DESCENT
    place = 40
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        mistake(
            "assume-global-minimum",
            creep,
            lambda creep, curve, weight, rate: _deepest(curve),
            "Descent is assumed to find the deeper valley, at a weight of {wrong}. Small steps "
            "cannot climb the ridge, so they end at {right}.",
        ),
        mistake(
            "ascend-gradient",
            next_turn,
            lambda turn, curve, weight, direction: turn(curve, weight, -direction),
            "The small steps go uphill, so they end on the ridge, at a weight of {wrong} instead "
            "of {right}.",
        ),
        mistake(
            "loss-for-weight",
            settle,
            lambda settle, *givens: Point(*reversed(settle(*givens))),
            "The weight and the loss are confused: where descent ends, $(w, L)$ is {right}, and "
            "the question asks for the {asked}.",
            stacks=True,
        ),
        mistake(
            "stop-after-one-step",
            creep,
            lambda creep, curve, weight, rate: descend_curve(curve, weight, rate, 1),
            "Only one small step is taken, to a weight of {wrong}. The slope there is not 0, so "
            "descent goes on to {right}.",
        ),
        mistake(
            "nearest-minimum",
            creep,
            lambda creep, curve, weight, rate: _nearest(curve, weight),
            "The small steps are assumed to reach the nearer minimum, at a weight of {wrong}. "
            "That is across the ridge, and the slope leads to {right}.",
        ),
        mistake(
            "ignore-first-rate",
            settle,
            lambda settle, curve, weight, rate, first_rate: settle(curve, weight, rate, None),
            "The large first update is overlooked, although it jumps the ridge, so $(w, L)$ ends "
            "at {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        # Left to chance, most starts would lead to the deeper valley, and test nothing.
        trapped = rng.random() < 0.7
        while True:
            low, high = sorted(pick(rng, 0.2, 9) for _ in range(2))
            if not 2 <= high - low <= 6:
                continue
            left, right = ((rng.choice(STEEPNESSES), c, pick(rng, 0.2, 8)) for c in (low, high))
            start, first_rate = _leap(rng, left, right) if tier == 3 else (None, None)
            drawn = cls(
                left,
                right,
                weight=pick(rng, low, high) if start is None else start,
                learning_rate=rng.choice(RATES),
                asked=rng.choice(["weight", "loss"]),
                multiplied_out=tier == 2,
                first_rate=first_rate,
            )
            if drawn._is_clear() and drawn._is_trapped() == trapped:
                return drawn

    def _is_clear(self) -> bool:
        """Whether both valleys show, and the weights keep off every turn and near the valleys."""
        left, right = Parabola(*self.left), Parabola(*self.right)
        headroom = min(right.loss(left.centre) - left.floor, left.loss(right.centre) - right.floor)
        if headroom < 2 or left.floor == right.floor:
            return False
        curve = TwoValleys(left, right)
        turns, visited = (left.centre, curve.ridge(), right.centre), self._visited()
        if isclose(visited[-1], (left.centre + right.centre) / 2):
            return False  # neither minimum would be the nearer
        return all(
            left.centre - 3 < weight < right.centre + 3 and abs(weight - turn) > CLEARANCE
            for weight in visited
            for turn in turns
        ) and curve.lower(visited[-1]).centre == creep(curve, visited[-1], self.learning_rate)

    def _is_trapped(self) -> bool:
        end = settle(self.curve, self.weight, self.learning_rate, self.first_rate)
        return end.weight != _deepest(self.curve)

    @property
    def curve(self) -> TwoValleys:
        return TwoValleys(Parabola(*self.left), Parabola(*self.right))

    def _visited(self) -> list[float]:
        """The start, and where a large first update lands."""
        if self.first_rate is None:
            return [self.weight]
        return [self.weight, descend_curve(self.curve, self.weight, self.first_rate, 1)]

    def faults(self) -> Iterator[str]:
        if self.first_rate is not None:
            yield from rate_faults(self.first_rate, "first_rate")
        if refusal := list(self.refusal()):
            yield from refusal
            return
        curve = self.curve
        for weight in self._visited():
            if abs(curve.left.loss(weight) - curve.right.loss(weight)) < 1e-9:
                yield f"The curve has a corner at {number(weight)}, and no slope. Start elsewhere."
            elif abs(curve.slope(weight)) < 1e-9:
                yield f"The weight {number(weight)} is a minimum already. Start elsewhere."

    def compute(self) -> float:
        end = settle(self.curve, self.weight, self.learning_rate, self.first_rate)
        return end.weight if self.asked == "weight" else end.loss

    def decimals(self) -> int:
        return max(1, *map(decimals_in, (*self.left[1:], *self.right[1:])))

    def stem(self) -> str:
        rate = f"with learning rate $η = {number(self.learning_rate)}$"
        steps = f"It runs {rate}, too small to overshoot a minimum, until it settles."
        if self.first_rate is not None:
            steps = (
                f"Its first update uses the large learning rate {number(self.first_rate)}. It then "
                f"runs {rate}, too small to overshoot a minimum, until it settles."
            )
        return (
            "A loss has two valleys. At each weight $w$, the loss $L$ is the lower of "
            f"$A(w) = {self._formula(self.left)}$ and $B(w) = {self._formula(self.right)}$. "
            f"Plain gradient descent starts at $w = {number(self.weight)}$. {steps} "
            f"What is the {'weight $w$' if self.asked == 'weight' else 'loss $L$'} then?"
        )

    def figure(self) -> Figure:
        curve = self.curve
        ridge = curve.ridge()
        # Each outer wall rises a little higher than the ridge.
        low, high = (
            each.centre + 1.1 * (each.centre - ridge) for each in (curve.left, curve.right)
        )
        span = (min(low, self.weight), max(high, self.weight))
        return descent_path(curve.loss, span, [self.weight], "two valleys with a ridge between")

    def solution(self, run: Run[float]) -> list[str]:
        curve, end = self.curve, run[settle]
        last = self._visited()[-1]
        lines = []
        if self.first_rate is not None:
            leap = stepped(self.weight, self.first_rate, curve.slope(self.weight))
            lines += [
                self._find_slope(self.weight),
                f"The first update gives $w = {leap} {equals(last)}$.",
            ]
        valley = curve.lower(end.weight)
        lines += [
            self._find_slope(last),
            f"Small steps against that slope move $w$ to the "
            f"{'left' if curve.slope(last) > 0 else 'right'}, down to the bottom of "
            f"${self._name(valley)}$. They never climb, so the other valley's depth does not "
            "matter.",
        ]
        loss = f"{self._name(valley)}({number(end.weight)}) {equals(end.loss)}"
        return [
            *lines,
            f"The slope ${self._slope_formula(valley)}$ is 0 at $w = {number(end.weight)}$"
            + (f", where the loss is ${loss}$." if self.asked == "loss" else "."),
        ]

    def _find_slope(self, weight: float) -> str:
        curve = self.curve
        lower = curve.lower(weight)
        return (
            f"At $w {equals(weight)}$, $A {equals(curve.left.loss(weight))}$ and "
            f"$B {equals(curve.right.loss(weight))}$, so the loss follows ${self._name(lower)}$. "
            f"Its slope there is ${self._slope_formula(lower)} {equals(lower.slope(weight))}$."
        )

    def _name(self, valley: Parabola) -> str:
        return "A" if valley == self.curve.left else "B"

    def _formula(self, valley: Valley) -> str:
        a, c, h = valley
        if self.multiplied_out:
            return f"{leading(a)}w^2{plus(-2 * a * c, 'w')}{plus(a * c * c + h)}"
        return f"{leading(a)}(w{minus(c)})^2{plus(h)}"

    def _slope_formula(self, valley: Parabola) -> str:
        bend = 2 * valley.steepness
        if self.multiplied_out:
            return f"{leading(bend)}w{minus(bend * valley.centre)}"
        return f"2 × {number(valley.steepness)} × (w{minus(valley.centre)})"
