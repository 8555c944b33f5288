"""One output of batch or layer normalisation.

Tier 1 has one feature of a small batch. Tier 2 has a table, and says which way to average it.
Tier 3 only names the method, and has an ε that is too large to ignore.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.arrays import array
from ann_core.normalisation import (
    OVER_EXAMPLES,
    OVER_FEATURES,
    centre,
    mean_over,
    normalise_one,
    peers,
    scale_and_shift,
    standard_deviation,
    variance_over,
)
from question_gen.families.matrices import Matrix
from question_gen.families.working import squared
from question_gen.family import Family, mistake
from question_gen.numbers import added, equals, number, operand, pick, vector
from question_gen.topics import Topic
from question_gen.wording import matrix_table

AXES = {"batch": OVER_EXAMPLES, "layer": OVER_FEATURES}
GROUPS = {
    "batch": "each feature over the examples of the batch",
    "layer": "each example over its own features",
}


@dataclass(frozen=True)
class NormalisationForward(Family):
    batch: Matrix
    """A row for each example, and a column for each feature."""
    gamma: float
    beta: float
    example: int
    feature: int = 1
    method: Literal["batch", "layer"] = "batch"
    epsilon: float = 0.0

    id = "normalisation-forward"
    topic = Topic.NETWORKS
    place = 50
    mistakes = (
        mistake(
            "variance-std-swap",
            standard_deviation,
            lambda root, variance, epsilon: root(variance, epsilon) ** 2,
            "The square root is never taken, so the divisor is {wrong} instead of {right}.",
        ),
        mistake(
            "sample-variance",
            variance_over,
            lambda average, gaps, axis: average(gaps, axis) * len(gaps) / (len(gaps) - 1),
            "The squared deviations are divided by $n − 1$, so the variance is {wrong} instead of "
            "{right}. Statistics courses do that for a sample, but this formula divides by $n$.",
        ),
        mistake(
            "skip-centring",
            centre,
            lambda subtract, value, mean: subtract(value, 0),
            "The mean is not subtracted from $x$, so the numerator is {wrong} instead of {right}.",
        ),
        mistake(
            "skip-affine",
            scale_and_shift,
            lambda apply, value, gamma, beta: apply(value, 1, 0),
            "$γ$ and $β$ are never applied, so the output is {wrong} instead of {right}.",
        ),
        mistake(
            "wrong-axis",
            peers,
            lambda gather, batch, row, column, axis: gather(batch, row, column, 1 - axis),
            "Batch and layer normalisation are confused, "
            "so the mean and variance come from {wrong} instead of {right}.",
        ),
        mistake(
            "omit-norm-shift",
            scale_and_shift,
            lambda apply, value, gamma, beta: apply(value, gamma, 0),
            "The shift $β$ is left out, so the output is {wrong} instead of {right}.",
        ),
        mistake(
            "shift-before-scale",
            scale_and_shift,
            lambda apply, value, gamma, beta: apply(value + beta, gamma, 0),
            "$β$ is added before $γ$ is applied, and so is scaled too. "
            "The output is {wrong} instead of {right}.",
        ),
        mistake(
            "mean-sum-swap",
            variance_over,
            lambda average, gaps, axis: average(gaps, axis) * len(gaps),
            "The squared deviations are added up but not divided by $n$, "
            "so the variance is {wrong} instead of {right}.",
        ),
        mistake(
            "reverse-difference",
            centre,
            lambda subtract, value, mean: subtract(mean, value),
            "The numerator is taken as $μ − x$, so it is {wrong} instead of {right}.",
        ),
        mistake(
            "epsilon-placement",
            standard_deviation,
            lambda root, variance, epsilon: root(variance, 0) + epsilon,
            "$ε$ is added after the square root and not under it, "
            "so the divisor is {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        examples, features = (rng.randint(3, 5), 1) if tier == 1 else (rng.randint(3, 4), 4)
        row, column = rng.randrange(examples), rng.randrange(features)
        method: Literal["batch", "layer"] = "batch" if tier == 1 else rng.choice(["batch", "layer"])
        # In tenths after tier 1, so that the variance falls on either side of 1.
        low, high, scale = (-3, 9, 1) if tier == 1 else (-15, 30, 10)
        while True:
            rows = [[rng.randint(low, high) for _ in range(features)] for _ in range(examples)]
            group = rows[row] if method == "layer" else [each[column] for each in rows]
            mean, remainder = divmod(sum(group), len(group))
            if not remainder and mean not in (0, rows[row][column]):
                break
        return cls(
            batch=tuple(tuple(each / scale for each in values) for values in rows),
            gamma=pick(rng, 0.4, 2.5),
            beta=pick(rng, -1.5, 1.5),
            example=row + 1,
            feature=column + 1,
            method=method,
            epsilon=pick(rng, 0.1, 0.5) if tier == 3 else 0.0,
        )

    def faults(self) -> Iterator[str]:
        examples, features = len(self.batch), len(self.batch[0])
        if any(len(row) != features for row in self.batch):
            yield "The rows of batch differ in length. Give each one number for every feature."
        elif not (1 <= self.example <= examples and 1 <= self.feature <= features):
            yield f"Choose an example from 1 to {examples} and a feature from 1 to {features}."
        elif self.epsilon < 0:
            yield f"epsilon is {self.epsilon}. Give one of at least 0."
        elif self.method in AXES and len(set(self._group())) == 1:
            yield f"The values that {self.method} normalisation averages are all alike. Vary them."

    @property
    def _where(self) -> tuple[int, int, int]:
        """The row and the column asked about, and the axis that is averaged."""
        return self.example - 1, self.feature - 1, AXES[self.method]

    def _group(self) -> list[float]:
        return list(peers(array(self.batch), *self._where))

    def compute(self) -> float:
        return normalise_one(self.batch, *self._where, self.gamma, self.beta, self.epsilon)

    def stem(self) -> str:
        spread = r"\sqrt{σ^2 + ε}" if self.epsilon else r"\sqrt{σ^2}"
        rule = (
            f"$y = γ(x − μ) / {spread} + β$, where $μ$ is the mean of the $n$ values concerned "
            "and $σ^2$ is their variance, dividing by $n$"
        )
        affine = f"$γ = {number(self.gamma)}$ and $β = {number(self.beta)}$"
        epsilon = "Ignore the usual small constant $ε$."
        if self.epsilon:
            epsilon = f"Use $ε = {number(self.epsilon)}$ (far larger than in practice)."
        if len(self.batch[0]) == 1:
            return (
                f"Over a training batch of {len(self.batch)} examples, one feature has the values "
                f"${vector(self._group())}$. Batch normalisation computes {rule}. Here {affine}. "
                f"{epsilon} What is $y$ for example {self.example}, "
                f"whose value is ${number(self.batch[self.example - 1][0])}$?"
            )
        features = [f"Feature {n + 1}" for n in range(len(self.batch[0]))]
        examples = [f"Example {n + 1}" for n in range(len(self.batch))]
        how = "" if self.epsilon else f", which standardises {GROUPS[self.method]}"
        return (
            f"This training batch goes through {self.method} normalisation{how}.\n\n"
            f"{matrix_table('$x$', self.batch, features, examples)}\n\n"
            f"It computes {rule}. Feature {self.feature} has {affine}. {epsilon} "
            f"What is $y$ for feature {self.feature} of example {self.example}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        group, value = run[peers], self.batch[self.example - 1][self.feature - 1]
        mean, variance = run[mean_over].item(), run[variance_over].item()
        spread, gap = run[standard_deviation].item(), run[centre].item()
        squares = squared(group - mean)
        under = added([variance, self.epsilon] if self.epsilon else [variance])
        return [
            f"{self.method.capitalize()} normalisation standardises {GROUPS[self.method]}, so "
            f"$μ = ({added(group)}) / {len(group)} {equals(mean)}$.",
            f"Average the squared deviations: "
            f"$σ^2 = ({squares}) / {len(group)} {equals(variance)}$.",
            rf"The divisor is $\sqrt{{{under}}} {equals(spread)}$, so the standardised value is "
            f"$({number(value)} − {operand(mean)}) / {number(spread)} {equals(gap / spread)}$.",
            f"Scale and shift: $y = {number(self.gamma)} × {operand(gap / spread)} + "
            f"{operand(self.beta)} {equals(run.result)}$.",
        ]
