"""The weight of a linear model after one epoch of gradient descent.

Tier 1 takes one step on the whole batch. Tier 2 is stochastic, with a step for each example. Tier 3
uses mini-batches, of which the last may be smaller.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from ann_core import Run, update
from ann_core.backprop import weight_gradient
from ann_core.batches import batch_slices
from ann_core.losses import output_error
from ann_core.regression import fit_one_epoch, weights_now
from question_gen.families.descent.shared_mistakes import FLOOR_CEIL_SWAP
from question_gen.families.descent.wording import minus
from question_gen.families.faults import rate_faults
from question_gen.families.shared_mistakes import ASCEND_GRADIENT
from question_gen.families.working import step_downhill, update_label
from question_gen.family import Family, mistake
from question_gen.numbers import equals, leading_zeros, number, operand, pick, products, vector
from question_gen.topics import Topic

RATES = (0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2)


@dataclass(frozen=True)
class BatchGradient(Family):
    inputs: tuple[float, ...]
    targets: tuple[float, ...]
    weight: float
    learning_rate: float
    batch_size: int

    id = "batch-gradient"
    topic = Topic.DESCENT
    place = 20
    mistakes = (
        mistake(
            "mean-sum-swap",
            weight_gradient,
            lambda mean, errors, inputs: mean(errors, inputs) * len(inputs),
            "The examples' gradients are added but not averaged, so the batch's gradient is "
            "{wrong} instead of {right}. Some courses sum the loss, but this one is a mean.",
        ),
        mistake(
            "stale-gradient",
            weights_now,
            lambda now, path: now(path[:1]),
            "Every gradient is worked at the starting weight, {wrong}, although the first update "
            "has moved it to {right}.",
        ),
        mistake(
            "first-example-only",
            fit_one_epoch,
            lambda fit, weights, inputs, targets, *rest: fit(
                weights, inputs[:1], targets[:1], *rest
            ),
            "Only the first example is used, so the weight ends at {wrong} instead of {right}.",
        ),
        mistake(
            "half-factor",
            output_error,
            lambda error, outputs, targets: 2 * error(outputs, targets),
            "The ½ in the loss is left out, as in some courses, so $∂L/∂ŷ$ is doubled: {wrong} "
            "instead of {right}.",
        ).or_else(
            lambda error, outputs, targets: error(outputs, targets) / 2,
            "The ½ is kept although the 2 from the square cancels it, so $∂L/∂ŷ$ is halved: "
            "{wrong} instead of {right}.",
        ),
        ASCEND_GRADIENT,
        mistake(
            "omit-input-factor",
            weight_gradient,
            lambda mean, errors, inputs: mean(errors, np.ones_like(inputs)),
            "The error is not multiplied by the input, so the gradient is {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "one-update-per-epoch",
            fit_one_epoch,
            lambda fit, weights, inputs, targets, rate, size: fit(
                weights, inputs, targets, rate, len(inputs)
            ),
            "All the examples are averaged into one update, so the weight ends at {wrong} instead "
            "of {right}.",
        ),
        mistake(
            "one-update-per-example",
            fit_one_epoch,
            lambda fit, weights, inputs, targets, rate, size: fit(
                weights, inputs, targets, rate, 1
            ),
            "The weight is updated after every example, not once for each batch, so it ends at "
            "{wrong} instead of {right}.",
        ),
        FLOOR_CEIL_SWAP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        if tier == 3:
            count, size = rng.choice([(3, 2), (4, 2), (4, 3), (5, 3)])
        else:
            count = rng.randint(2, 3)
            size = count if tier == 1 else 1
        return cls(
            inputs=tuple(rng.choice([-1, 1, 1]) * pick(rng, 0.4, 3) for _ in range(count)),
            targets=tuple(pick(rng, -4, 4) for _ in range(count)),
            weight=pick(rng, -2, 2),
            learning_rate=rng.choice(RATES),
            batch_size=size,
        )

    def faults(self) -> Iterator[str]:
        yield from rate_faults(self.learning_rate)
        if len(self.inputs) != len(self.targets):
            yield (
                f"inputs has {len(self.inputs)} entries and targets has {len(self.targets)}. "
                "Give one target for each input."
            )
        if not 1 <= self.batch_size <= len(self.inputs):
            yield f"batch_size is {self.batch_size}. Give from 1 to {len(self.inputs)}."

    def compute(self) -> float:
        rows = [[x] for x in self.inputs]
        return float(
            fit_one_epoch([self.weight], rows, self.targets, self.learning_rate, self.batch_size)[0]
        )

    def decimals(self) -> int:
        return max(3, 2 + leading_zeros(self.learning_rate))

    def stem(self) -> str:
        examples = ", ".join(
            f"${vector(pair)}$" for pair in zip(self.inputs, self.targets, strict=True)
        )
        if self.batch_size == len(self.inputs):
            method = (
                "Full-batch gradient descent makes one update, on the mean loss of the examples."
            )
        elif self.batch_size == 1:
            method = (
                "Stochastic gradient descent makes one pass through them in that order, with an "
                "update after each example."
            )
        else:
            method = (
                "Gradient descent makes one pass through them in that order, in mini-batches of "
                f"{self.batch_size}, keeping a smaller last batch if there is one. Each update "
                "uses the mean loss of the examples in its batch."
            )
        return (
            f"The model $ŷ = wx$ has no bias and starts at $w = {number(self.weight)}$. The loss "
            f"on one example is $(ŷ − y)^2 / 2$, and the learning rate is "
            f"$η = {number(self.learning_rate)}$. The examples $(x, y)$ are {examples}. "
            f"{method} What is $w$ afterwards?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        lines = ["The gradient on one example is its error times its input, $(wx − y) × x$."]
        batches = batch_slices(len(self.inputs), self.batch_size)
        path = [self.weight, *(weights.item() for weights in run.results(update))]
        for n, batch in enumerate(batches):
            inputs, errors = self.inputs[batch], run.results(output_error)[n].tolist()
            gradient = run.results(weight_gradient)[n].item()
            worked = ", ".join(
                f"${number(path[n])} × {operand(x)}{minus(y)} {equals(error)}$"
                for x, y, error in zip(inputs, self.targets[batch], errors, strict=True)
            )
            found, mean = f"The error is {worked}. The gradient", products(errors, inputs)
            if len(inputs) > 1:
                found = f"The errors are {worked}. The mean gradient"
                mean = f"({mean}) / {len(inputs)}"
            lines += [
                f"{update_label(n, len(batches))}{found} is ${mean} {equals(gradient)}$.",
                step_downhill(path[n], self.learning_rate, gradient, path[n + 1]),
            ]
        return lines
