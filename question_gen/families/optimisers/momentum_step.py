"""A weight after gradient descent with momentum.

Tier 1 is one update from a given velocity. Tier 2 carries the velocity through two updates. Both
use either the summed or the averaged form. Tier 3 is two updates of Nesterov momentum.
"""

from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.arrays import Array, array
from ann_core.optimisers import Momentum, look_ahead, next_velocity, state_after
from question_gen.families.optimisers import shared_mistakes as shared
from question_gen.families.optimisers.optimiser_step import (
    OptimiserStep,
    draw_gradients,
    draw_shared,
    draw_size,
)
from question_gen.families.shared_mistakes import ASCEND_GRADIENT, OMIT_LEARNING_RATE
from question_gen.family import mistake
from question_gen.numbers import equals, number, operand

MOMENTA = (0.4, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9)


@dataclass(frozen=True)
class MomentumStep(OptimiserStep):
    velocity: float
    momentum: float
    averaged: bool = False
    nesterov: bool = False

    id = "momentum-step"
    place = 10
    mistakes = (
        shared.PLAIN_GD,
        mistake(
            "wrong-momentum-form",
            next_velocity,
            lambda carry, v, g, momentum, averaged: carry(v, g, momentum, not averaged),
            "The other form of momentum is used, so the velocity is {wrong} instead of {right}. "
            "Some courses multiply $g$ by $1 − β$ and others do not: follow the formula given.",
            stacks=True,
        ),
        mistake(
            "swap-decay-weights",
            next_velocity,
            lambda carry, v, g, momentum, averaged: carry(v, g, 1 - momentum, averaged),
            "$β$ and $1 − β$ are confused, so the velocity is {wrong} instead of {right}.",
            stacks=True,
        ),
        shared.stale_state("v"),
        ASCEND_GRADIENT,
        mistake(
            "undamped-velocity",
            next_velocity,
            lambda carry, v, g, momentum, averaged: carry(v / momentum, g, momentum, averaged),
            "The old velocity is kept whole, without its factor $β$, "
            "so the new one is {wrong} instead of {right}.",
        ),
        mistake(
            "mix-velocity-signs",
            next_velocity,
            lambda carry, v, g, momentum, averaged: carry(v, -g, momentum, averaged),
            "The gradient is subtracted from the velocity, which comes to {wrong} instead of "
            "{right}. Other courses do that, but they then add the velocity to the weight.",
            stacks=True,
        ),
        mistake(
            "ignore-look-ahead",
            look_ahead,
            lambda _, velocity, *rest: velocity,
            "The step follows the velocity itself, as in ordinary momentum, "
            "so $η$ multiplies {wrong} instead of {right}.",
        ),
        OMIT_LEARNING_RATE,
        shared.STOP_AFTER_ONE_STEP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = 1.5 * draw_size(rng) ** 0.5
        return cls(
            **draw_shared(rng, size, updates=1 if tier == 1 else 2),
            velocity=draw_gradients(rng, size, 1)[0],
            momentum=rng.choice(MOMENTA),
            averaged=tier < 3 and rng.random() < 0.5,
            nesterov=tier == 3,
        )

    def optimiser(self) -> Momentum:
        return Momentum(self.learning_rate, self.momentum, self.averaged, self.nesterov)

    def state(self) -> Array:
        return array(self.velocity)

    def rule(self) -> str:
        velocity = "βv + (1 − β)g" if self.averaged else "βv + g"
        name = "Nesterov momentum" if self.nesterov else "gradient descent with momentum"
        moving = f"η({velocity})$, using the new $v" if self.nesterov else "ηv"
        return (
            f"{name}, with $β = {number(self.momentum)}$. "
            f"Each update sets $v ← {velocity}$ and then $w ← w − {moving}$."
        )

    def history(self) -> str:
        return f"Its velocity so far is $v = {number(self.velocity)}$."

    def working(self, run: Run[float], n: int) -> list[str]:
        before, after = [self.velocity, *run.results(state_after)][n : n + 2]
        share = f"{number(1 - self.momentum)} × " if self.averaged else ""

        def carried(velocity: float) -> str:
            kept = f"{number(self.momentum)} × {operand(velocity)}"
            return f"{kept} + {share}{operand(self.gradients[n])}"

        lines = [f"The velocity takes in the gradient: $v = {carried(before)} {equals(after)}$."]
        if self.nesterov:
            ahead = run.results(look_ahead)[n]
            lines.append(f"Look ahead with the new velocity: ${carried(after)} {equals(ahead)}$.")
        return lines
