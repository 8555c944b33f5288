"""The loss on the data plus a penalty on the weights.

Tier 1 is ridge or LASSO on a linear model. Tier 2 is an elastic net, which has both. Tier 3 is any
of them on a network with a hidden layer, whose weights must be told from its biases.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from ann_core import Dense, Run, dense
from ann_core.regularisation import (
    add_penalty,
    l1_size,
    l2_size,
    penalised_loss,
    penalised_parameters,
    penalty,
    scale_size,
)
from question_gen.families.matrices import Matrix
from question_gen.families.overfitting.strengths import (
    draw_strengths,
    penalty_in_words,
    strength_faults,
)
from question_gen.families.working import squared
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, equals, leading_zeros, number, pick, vector
from question_gen.topics import Topic, Track
from question_gen.wording import table

PURPOSES = {
    "plain": "",
    "credit": " that predicts the amount recovered on a defaulted loan",
    "clinical": " that predicts the length of a hospital stay",
}


def _weights(rng: Random, count: int) -> tuple[float, ...]:
    """At least one is negative, and as sets they fall on both sides of 1 in size."""
    reach = rng.choice([1.2, 2, 3])
    drawn = [pick(rng, -reach, -0.1), *(pick(rng, -reach / 2, reach) for _ in range(count - 1))]
    return tuple(rng.sample(drawn, count))


@dataclass(frozen=True)
class PenalisedLoss(Family):
    data_loss: float
    weights: tuple[float, ...]
    """Those of the output unit."""
    bias: float
    l1: float = 0.0
    l2: float = 0.0
    hidden_weights: Matrix = ()
    """A row for each hidden unit."""
    hidden_biases: tuple[float, ...] = ()

    id = "penalised-loss"
    topic = Topic.OVERFITTING
    place = 10
    tracks = (Track.FRM, Track.UNIVERSITY)
    mistakes = (
        mistake(
            "l1-l2-swap",
            penalty,
            lambda penalty, weights, l1, l2: penalty(weights, l2, l1),
            "L1 and L2 are swapped: L1 adds absolute values and L2 adds squares. The penalty is "
            "then {wrong} instead of {right}.",
        ),
        mistake(
            "skip-abs",
            l1_size,
            lambda size, weights: float(weights.sum()),
            "The weights are added with their signs, so $Σ|w|$ is {wrong} instead of {right}.",
        ),
        mistake(
            "penalise-bias",
            penalised_parameters,
            lambda chosen, network: np.concatenate(
                [chosen(network), *(layer.biases for layer in network)]
            ),
            "Biases are penalised too, so the penalty is worked on {wrong} instead of {right}.",
        ),
        mistake(
            "half-factor",
            l2_size,
            lambda size, weights: size(weights) / 2,
            "The sum of squares is halved, to {wrong} instead of {right}. Other courses put a ½ "
            "in the penalty, but this one has none.",
            stacks=True,
        ).or_else(
            lambda size, weights: size(weights) * 2,
            "The 2 that belongs to the penalty's gradient is put in the penalty, so the sum of "
            "squares counts as {wrong} instead of {right}.",
        ),
        mistake(
            "omit-lambda",
            scale_size,
            lambda scale, size, strength: scale(size, 1),
            "The strength $λ$ is left out, so a term of the penalty is {wrong} instead of {right}.",
        ),
        mistake(
            "square-after-sum",
            l2_size,
            lambda size, weights: size(weights.sum()),
            "The weights are added first and then squared, so $Σw^2$ is {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "penalty-sign",
            add_penalty,
            lambda add, loss, penalty: add(loss, -penalty),
            "The penalty is subtracted, which would reward large weights, giving {wrong} instead "
            "of {right}.",
        ),
        mistake(
            "omit-data-loss",
            add_penalty,
            lambda add, loss, penalty: add(0, penalty),
            "The penalty alone, {wrong}, is reported, without the loss on the data, {data_loss}.",
            rare=True,
        ),
        mistake(
            "mean-sum-swap",
            penalty,
            lambda penalty, weights, l1, l2: penalty(weights, l1, l2) / len(weights),
            "The penalty is averaged over the weights and not summed, so it is {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "add-for-multiply",
            scale_size,
            lambda scale, size, strength: size + strength,
            "The strength $λ$ is added to the sum and not multiplied by it, so a term of the "
            "penalty is {wrong} instead of {right}.",
        ),
        mistake(
            "omit-last-layer",
            penalised_parameters,
            lambda chosen, network: chosen(network[:-1] or network),
            "The output unit's weights are left out, so the penalty is worked on {wrong} instead "
            "of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        kinds = (["ridge", "lasso"], ["elastic net"], ["ridge", "lasso", "elastic net"])[tier - 1]
        l1, l2 = draw_strengths(rng, rng.choice(kinds))
        hidden = 2 if tier == 3 else 0
        return cls(
            data_loss=pick(rng, 0.2, 6, 2),
            weights=_weights(rng, hidden or rng.randint(3, 4)),
            bias=pick(rng, -3, 3),
            l1=l1,
            l2=l2,
            hidden_weights=tuple(_weights(rng, 2) for _ in range(hidden)),
            hidden_biases=tuple(pick(rng, -2, 2) for _ in range(hidden)),
            setting=rng.choice(SETTINGS),
        )

    @property
    def network(self) -> list[Dense]:
        hidden = [dense(self.hidden_weights, self.hidden_biases)] if self.hidden_weights else []
        return [*hidden, dense([self.weights], [self.bias])]

    def faults(self) -> Iterator[str]:
        yield from strength_faults(self.l1, self.l2)
        if self.data_loss < 0:
            yield f"data_loss is {self.data_loss}. Give a loss of 0 or more."
        if (self.hidden_weights or self.hidden_biases) and not (
            len(self.hidden_weights) == len(self.hidden_biases) == len(self.weights)
            and len(set(map(len, self.hidden_weights))) == 1
        ):
            yield (
                "The hidden layer does not fit. For each entry of weights, give one of "
                "hidden_biases and one row of hidden_weights, with all rows equally long."
            )

    def compute(self) -> float:
        return penalised_loss(self.data_loss, self.network, self.l1, self.l2)

    def decimals(self) -> int:
        return max(2, 1 + leading_zeros(max(self.l1, self.l2)))

    def plausible(self, value: float) -> bool:
        return value > 0

    def stem(self) -> str:
        purpose = PURPOSES[self.setting]
        model = (
            f"A linear model{purpose} has weights ${vector(self.weights)}$ and bias "
            f"${number(self.bias)}$. "
        )
        if self.hidden_weights:
            names = [*(f"Hidden {n + 1}" for n in range(len(self.hidden_weights))), "Output"]
            units = zip(
                names,
                (*self.hidden_weights, self.weights),
                (*self.hidden_biases, self.bias),
                strict=True,
            )
            rows = [(name, vector(w), b) for name, w, b in units]
            model = f"A network{purpose} has these units." + table(
                ["Unit", "Weights", "Bias"], rows
            )
        return (
            f"{model}Its mean squared error on the training data is {number(self.data_loss)}. "
            f"Training minimises that error plus {penalty_in_words(self.l1, self.l2, 'Σ')}. Every "
            "weight is penalised, but no bias is. What is the value of this penalised loss?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        weights = run[penalised_parameters].tolist()
        lines, terms = [], []
        if self.l1:
            lines.append(
                "Add the absolute values of the weights, leaving out any bias: "
                f"$Σ|w| = {added(map(abs, weights))} {equals(run[l1_size])}$."
            )
            terms.append(f"{number(self.l1)} × {number(run[l1_size])}")
        if self.l2:
            lines.append(
                "Add the squares of the weights, leaving out any bias: "
                f"$Σw^2 = {squared(weights)} {equals(run[l2_size])}$."
            )
            terms.append(f"{number(self.l2)} × {number(run[l2_size])}")
        return [
            *lines,
            f"The penalty is ${' + '.join(terms)} {equals(run[penalty])}$.",
            f"Add it to the error: ${added([self.data_loss, run[penalty]])} {equals(run.result)}$.",
        ]
