"""What Adagrad and RMSProp questions share: both divide the gradient by the root of some s."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ann_core import Run
from ann_core.optimisers import adapt_gradient, state_after, typical_size
from question_gen.families.optimisers.optimiser_step import OptimiserStep
from question_gen.numbers import equals, number

EPSILONS = (0.05, 0.1, 0.2, 0.3, 0.5)
"""Far larger than in practice, so that where ε stands shows in the answer."""


def draw_epsilon(rng: Random) -> dict[str, Any]:
    return {"epsilon": rng.choice(EPSILONS), "epsilon_inside_root": rng.random() < 0.5}


@dataclass(frozen=True)
class AdaptiveStep(OptimiserStep):
    epsilon: float = field(default=0.0, kw_only=True)
    epsilon_inside_root: bool = field(default=False, kw_only=True)

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.epsilon_inside_root and not self.epsilon:
            yield "epsilon_inside_root is set, but epsilon is 0. Give an epsilon, such as 0.1."
        if not (self.epsilon or self.state() or self.gradients[0]):
            yield "With s, ε and the gradient all 0, the step is 0 / 0. Give another gradient."

    def divisor(self, squares: str, epsilon: str) -> str:
        if not self.epsilon:
            return rf"\sqrt{{{squares}}}"
        if self.epsilon_inside_root:
            return rf"\sqrt{{{squares} + {epsilon}}}"
        return rf"(\sqrt{{{squares}}} + {epsilon})"

    def moving(self) -> str:
        """The end of the rule: how the weight moves, and what to do about ε."""
        formula = f"$w ← w − η × g / {self.divisor('s', 'ε')}$"
        if not self.epsilon:
            return f"{formula}. Ignore the usual small constant $ε$."
        return f"{formula}, with $ε = {number(self.epsilon)}$ (far larger than in practice)."

    def dividing(self, run: Run[float], n: int) -> str:
        gradient = number(self.gradients[n])
        divisor = self.divisor(number(run.results(state_after)[n]), number(self.epsilon))
        return (
            f"The divisor is ${divisor} {equals(run.results(typical_size)[n])}$, so the gradient "
            f"becomes ${gradient} / {number(run.results(typical_size)[n])} "
            f"{equals(run.results(adapt_gradient)[n])}$."
        )
