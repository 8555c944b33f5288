"""A weight after Adagrad.

Tier 1 is one update from a given sum of squares. In tier 2 that sum must be built from the earlier
gradients. Tier 3 carries it through two updates, with an ε inside or outside the root.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.arrays import Array, array
from ann_core.optimisers import Adagrad, accumulate_squares, add_square, state_after
from question_gen.families.optimisers import shared_mistakes as shared
from question_gen.families.optimisers.adaptive_step import AdaptiveStep, draw_epsilon
from question_gen.families.optimisers.optimiser_step import draw_gradients, draw_shared, draw_size
from question_gen.families.shared_mistakes import ASCEND_GRADIENT, OMIT_LEARNING_RATE
from question_gen.families.working import in_turn, squared
from question_gen.family import mistake
from question_gen.numbers import equals, number, operand, pick


@dataclass(frozen=True)
class AdagradStep(AdaptiveStep):
    squares: float = 0.0
    """The sum of the earlier gradients' squares, if they are not listed."""
    past_gradients: tuple[float, ...] = ()

    id = "adagrad-step"
    place = 20
    mistakes = (
        shared.OMIT_SQRT,
        mistake(
            "forget-history",
            add_square,
            lambda add, squares, gradient: add(0, gradient),
            "The earlier gradients are forgotten, so $s$ is {wrong} instead of {right}.",
        ),
        shared.SKIP_GRADIENT_SQUARE,
        mistake(
            "square-after-sum",
            accumulate_squares,
            lambda total, gradients: total([sum(gradients)]),
            "The earlier gradients are added first and squared afterwards, which gives {wrong}. "
            "The sum of their squares is {right}.",
        ),
        shared.stale_state("s"),
        shared.PLAIN_GD,
        ASCEND_GRADIENT,
        shared.MULTIPLY_FOR_DIVIDE,
        shared.OMIT_GRADIENT,
        shared.EPSILON_PLACEMENT,
        OMIT_LEARNING_RATE,
        shared.STOP_AFTER_ONE_STEP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        # A sum of several squares is near 1 when each gradient is well under it.
        size = 0.7 * draw_size(rng)
        return cls(
            **draw_shared(rng, size, updates=2 if tier == 3 else 1),
            squares=pick(rng, 0.5 * size**2, 4 * size**2, 2) if tier != 2 else 0.0,
            past_gradients=draw_gradients(rng, size, rng.randint(2, 3)) if tier == 2 else (),
            **(draw_epsilon(rng) if tier == 3 else {}),
        )

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.squares < 0:
            yield f"squares is {self.squares}. A sum of squares is 0 or more."
        if self.squares and self.past_gradients:
            yield "squares and past_gradients both describe the earlier updates. Give only one."

    def optimiser(self) -> Adagrad:
        return Adagrad(
            self.learning_rate, epsilon=self.epsilon, epsilon_inside_root=self.epsilon_inside_root
        )

    def state(self) -> Array:
        return (
            accumulate_squares(self.past_gradients) if self.past_gradients else array(self.squares)
        )

    def rule(self) -> str:
        return f"Adagrad. Each update sets $s ← s + g^2$ and then {self.moving()}"

    def history(self) -> str:
        if not self.past_gradients:
            return f"Its sum of squared gradients so far is $s = {number(self.squares)}$."
        return (
            f"It reached that value through updates with gradient {in_turn(self.past_gradients)}. "
            "Before those, $s = 0$."
        )

    def working(self, run: Run[float], n: int) -> list[str]:
        before, after = [float(self.state()), *run.results(state_after)][n : n + 2]
        lines = [
            f"Add the square of the new gradient: $s = {number(before)} + "
            f"{operand(self.gradients[n])}^2 {equals(after)}$.",
            self.dividing(run, n),
        ]
        if self.past_gradients and n == 0:
            squares = squared(self.past_gradients)
            lines.insert(0, f"The earlier gradients leave $s = {squares} {equals(before)}$.")
        return lines
