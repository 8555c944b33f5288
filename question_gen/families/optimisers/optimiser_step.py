"""What every question on an optimiser shares: one weight, a rate and a gradient for each update."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from ann_core import Run
from ann_core.descent import scale_gradient
from ann_core.optimisers import Optimiser, optimise
from question_gen.families.working import in_turn, update_label
from question_gen.family import SETTINGS, Family
from question_gen.numbers import decimals_in, equals, leading_zeros, number, operand, pick
from question_gen.topics import Topic

RATES = (0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6)

NETWORKS = {
    "plain": "A network",
    "credit": "A bank's network for predicting loan defaults",
    "clinical": "A hospital's network for predicting readmission",
}


def draw_size(rng: Random) -> float:
    """How large gradients run. As often under 1 as over it, so a lost root errs either way."""
    return float(4 ** rng.uniform(-1, 1))


def draw_gradients(rng: Random, size: float, count: int) -> tuple[float, ...]:
    return tuple(rng.choice([-1, 1]) * pick(rng, 0.3 * size, 1.7 * size, 2) for _ in range(count))


def draw_shared(rng: Random, size: float, updates: int) -> dict[str, Any]:
    """The givens that every optimiser's family has."""
    return {
        "weight": pick(rng, -3, 3, 3),
        "learning_rate": rng.choice(RATES),
        "gradients": draw_gradients(rng, size, updates),
        "setting": rng.choice(SETTINGS),
    }


@dataclass(frozen=True)
class OptimiserStep(Family):
    weight: float
    learning_rate: float
    gradients: tuple[float, ...]
    """One for each update that is to be made."""

    topic = Topic.OPTIMISERS

    @abstractmethod
    def optimiser(self) -> Optimiser[Any]: ...

    @abstractmethod
    def state(self) -> Any:
        """What the optimiser remembers before the first of these updates."""

    @abstractmethod
    def rule(self) -> str:
        """The optimiser's name, settings and formulas, to follow "is trained by"."""

    @abstractmethod
    def history(self) -> str:
        """The state, as a sentence."""

    @abstractmethod
    def working(self, run: Run[float], n: int) -> list[str]:
        """The lines that lead up to the step of update `n`, counted from 0."""

    def faults(self) -> Iterator[str]:
        try:
            self.optimiser()
        except ValueError as refusal:
            yield str(refusal)

    def compute(self) -> float:
        return float(optimise(self.optimiser(), self.weight, self.gradients, self.state()))

    def decimals(self) -> int:
        """Enough to show the step, however small the rate."""
        return max(3, 2 + leading_zeros(self.learning_rate), decimals_in(self.weight))

    def stem(self) -> str:
        count = len(self.gradients)
        when = "the next update" if count == 1 else f"the next {count} updates"
        return (
            f"{NETWORKS[self.setting]} is trained by {self.rule()}\n\n"
            f"The learning rate is $η = {number(self.learning_rate)}$, and one weight is now "
            f"$w = {number(self.weight)}$. {self.history()} "
            f"At {when}, its gradient $g = ∂L/∂w$ is {in_turn(self.gradients)}. {self.question()}"
        )

    def question(self) -> str:
        updates = "this update" if len(self.gradients) == 1 else "these updates"
        return f"What is the weight after {updates}?"

    def solution(self, run: Run[float]) -> list[str]:
        scalings = [call for call in run.calls if call.step is scale_gradient]
        weights = [self.weight, *run.results(Optimiser.move)]
        lines = []
        for n, (_, (direction, rate), step) in enumerate(scalings):
            first, *rest = self.working(run, n)
            lines += [
                f"{update_label(n, len(self.gradients))}{first}",
                *rest,
                f"The step is ${number(rate)} × {operand(float(direction))} {equals(step)}$.",
                f"Subtract it: $w = {number(weights[n])} − {operand(step)} "
                f"{equals(weights[n + 1])}$.",
            ]
        return lines


def averaging(average: float, latest: str, decay: float) -> str:
    """0.9 × 0.4 + 0.1 × 2^2"""
    return f"{number(decay)} × {operand(average)} + {number(1 - decay)} × {latest}"
