"""A weight after RMSProp.

Tier 1 is one update from a given average of squares. Tier 2 adds an ε, inside or outside the root.
Tier 3 carries the average through two updates, with an ε as well.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.arrays import Array, array
from ann_core.optimisers import RMSProp, moving_average, state_after
from question_gen.families.optimisers import shared_mistakes as shared
from question_gen.families.optimisers.adaptive_step import AdaptiveStep, draw_epsilon
from question_gen.families.optimisers.optimiser_step import averaging, draw_shared, draw_size
from question_gen.families.shared_mistakes import ASCEND_GRADIENT, OMIT_LEARNING_RATE
from question_gen.family import mistake
from question_gen.numbers import equals, number, operand, pick

DECAYS = (0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)


@dataclass(frozen=True)
class RmspropStep(AdaptiveStep):
    squares: float
    """The moving average of the earlier gradients' squares."""
    decay: float

    id = "rmsprop-step"
    place = 30
    mistakes = (
        shared.OMIT_SQRT,
        shared.SWAP_DECAY_WEIGHTS,
        mistake(
            "accumulate-not-average",
            moving_average,
            lambda _, average, latest, decay: average + latest,
            "The new term is simply added to $s$, as in Adagrad, which gives {wrong}. "
            "The moving average is {right}.",
        ),
        shared.SKIP_GRADIENT_SQUARE,
        shared.stale_state("s"),
        shared.EPSILON_PLACEMENT,
        shared.FORGET_HISTORY,
        shared.PLAIN_GD,
        ASCEND_GRADIENT,
        shared.MULTIPLY_FOR_DIVIDE,
        shared.OMIT_GRADIENT,
        OMIT_LEARNING_RATE,
        shared.STOP_AFTER_ONE_STEP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = draw_size(rng)
        return cls(
            **draw_shared(rng, size, updates=2 if tier == 3 else 1),
            squares=pick(rng, 0.2 * size**2, 2.5 * size**2, 2),
            decay=rng.choice(DECAYS),
            **(draw_epsilon(rng) if tier > 1 else {}),
        )

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.squares < 0:
            yield f"squares is {self.squares}. An average of squares is 0 or more."

    def optimiser(self) -> RMSProp:
        return RMSProp(
            self.learning_rate,
            self.decay,
            epsilon=self.epsilon,
            epsilon_inside_root=self.epsilon_inside_root,
        )

    def state(self) -> Array:
        return array(self.squares)

    def rule(self) -> str:
        return (
            f"RMSProp, with $ρ = {number(self.decay)}$. "
            f"Each update sets $s ← ρs + (1 − ρ)g^2$ and then {self.moving()}"
        )

    def history(self) -> str:
        return f"Its average of squared gradients so far is $s = {number(self.squares)}$."

    def working(self, run: Run[float], n: int) -> list[str]:
        before, after = [self.squares, *run.results(state_after)][n : n + 2]
        average = averaging(before, f"{operand(self.gradients[n])}^2", self.decay)
        return [
            f"Average in the square of the gradient: $s = {average} {equals(after)}$.",
            self.dividing(run, n),
        ]
