"""A weight after gradient descent on a penalised loss.

Tier 1 has an L2 penalty. Tier 2 has L1, alone or in an elastic net, so the weight's sign matters.
Tier 3 takes two updates, and the penalty's gradient must be found again for the second.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.regularisation import (
    add_penalty_gradient,
    l1_slope,
    l2_slope,
    penalty_gradient,
    regularised_descent,
    regularised_update,
    scale_slope,
)
from question_gen.families.faults import rate_faults
from question_gen.families.overfitting.strengths import (
    draw_strengths,
    penalty_in_words,
    strength_faults,
)
from question_gen.families.shared_mistakes import ASCEND_GRADIENT, STALE_GRADIENT
from question_gen.families.working import in_turn, step_downhill, update_label
from question_gen.family import Family, mistake
from question_gen.numbers import added, equals, leading_zeros, number, operand, pick
from question_gen.topics import Topic

RATES = (0.05, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)


@dataclass(frozen=True)
class RegularisedUpdate(Family):
    weight: float
    gradients: tuple[float, ...]
    """That of the loss on the data, at each update."""
    learning_rate: float
    l1: float = 0.0
    l2: float = 0.0

    id = "regularised-update"
    topic = Topic.OVERFITTING
    place = 20
    mistakes = (
        mistake(
            "omit-penalty",
            add_penalty_gradient,
            lambda add, data, penalty: add(data, 0 * penalty),
            "The penalty is left out, so the gradient is {wrong} instead of {right}.",
        ),
        mistake(
            "half-factor",
            l2_slope,
            lambda slope, weight: slope(weight) / 2,
            "The slope of $w^2$ is taken as $w$ and not $2w$: {wrong} instead of {right}. That "
            "suits courses whose penalty has a ½ in it, but this one has none.",
        ),
        mistake(
            "l1-l2-swap",
            penalty_gradient,
            lambda gradient, weight, l1, l2: gradient(weight, l2, l1),
            "L1 and L2 are swapped: the slope of $|w|$ is the sign of $w$, and that of $w^2$ is "
            "$2w$. The penalty's gradient is then {wrong} instead of {right}.",
        ),
        mistake(
            "penalty-outside-rate",
            regularised_update,
            lambda update, weight, gradient, rate, l1, l2: update(
                weight, gradient, rate, l1 / rate, l2 / rate
            ),
            "The penalty's gradient is not multiplied by the learning rate, so an update takes "
            "the weight to {wrong} instead of {right}.",
        ),
        mistake(
            "penalty-sign",
            add_penalty_gradient,
            lambda add, data, penalty: add(data, -penalty),
            "The penalty's gradient is subtracted from the data's and not added to it, so the "
            "gradient is {wrong} instead of {right}.",
        ),
        ASCEND_GRADIENT,
        mistake(
            "omit-lambda",
            scale_slope,
            lambda scale, slope, strength: scale(slope, 1),
            "The strength $λ$ is left out, so a term of the penalty's gradient is {wrong} instead "
            "of {right}.",
        ),
        mistake(
            "ignore-weight-signs",
            l1_slope,
            lambda slope, weight: slope(abs(weight)),
            "The slope of $|w|$ is taken as {wrong}, but at a negative weight it is {right}.",
        ),
        mistake(
            "value-as-derivative",
            l2_slope,
            lambda slope, weight: weight**2,
            "The square $w^2$, {wrong}, is used in place of its slope $2w$, {right}.",
        ),
        mistake(
            "omit-data-loss",
            add_penalty_gradient,
            lambda add, data, penalty: add(0 * data, penalty),
            "The loss on the data is left out, so the gradient is {wrong} instead of {right}.",
        ),
        STALE_GRADIENT,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        kinds = (["ridge"], ["lasso", "elastic net"], ["ridge", "lasso", "elastic net"])[tier - 1]
        while True:
            drawn = cls(
                rng.choice([-1, 1]) * pick(rng, 0.2, 3, 2),
                tuple(pick(rng, -2, 2, 2) for _ in range(2 if tier == 3 else 1)),
                rng.choice(RATES),
                *draw_strengths(rng, rng.choice(kinds)),
            )
            if not drawn._meets_kink():
                return drawn

    def _meets_kink(self) -> bool:
        """Whether an update starts from 0, where |w| has no slope."""
        return self.l1 > 0 and any(
            abs(self._after(done)) < 1e-9 for done in range(len(self.gradients))
        )

    def _after(self, updates: int) -> float:
        return regularised_descent(
            self.weight, self.gradients[:updates], self.learning_rate, self.l1, self.l2
        )

    def faults(self) -> Iterator[str]:
        faults = [*rate_faults(self.learning_rate), *strength_faults(self.l1, self.l2)]
        yield from faults
        if not faults and self._meets_kink():
            yield "An update starts from a weight of 0, where |w| has no slope. Change weight."

    def compute(self) -> float:
        return self._after(len(self.gradients))

    def decimals(self) -> int:
        """Enough to show the penalty's share of the step."""
        return max(3, 1 + leading_zeros(self.learning_rate * max(self.l1, self.l2)))

    def stem(self) -> str:
        start = (
            f"A weight is $w = {number(self.weight)}$. Plain gradient descent, with learning rate "
            f"$η = {number(self.learning_rate)}$, minimises the loss on the data plus "
            f"{penalty_in_words(self.l1, self.l2)}. The gradient of the loss on the data alone is "
            + in_turn(self.gradients)
        )
        if len(self.gradients) == 1:
            return f"{start}. What is the weight after one update?"
        return (
            f"{start}, at successive updates. "
            f"What is the weight after these {len(self.gradients)} updates?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        path = [self.weight, *map(float, run.results(regularised_update))]
        slopes = ["the slope of $|w|$ is the sign of $w$"] * bool(self.l1)
        slopes += ["the slope of $w^2$ is $2w$"] * bool(self.l2)
        lines = [f"Differentiate the penalty: {', and '.join(slopes)}."]
        for n, data in enumerate(self.gradients):
            pull = float(run.results(penalty_gradient)[n])
            total = float(run.results(add_penalty_gradient)[n])
            terms = []
            if self.l1:
                terms.append(f"{number(self.l1)} × {operand(float(run.results(l1_slope)[n]))}")
            if self.l2:
                terms.append(f"{number(self.l2)} × 2 × {operand(path[n])}")
            label = update_label(n, len(self.gradients))
            lines += [
                f"{label}The penalty's gradient is ${' + '.join(terms)} {equals(pull)}$, so the "
                f"whole gradient is ${added([data, pull])} {equals(total)}$.",
                step_downhill(path[n], self.learning_rate, total, path[n + 1]),
            ]
        return lines
