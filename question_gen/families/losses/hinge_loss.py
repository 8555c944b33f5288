"""The multiclass hinge loss.

Tier 1 has one example's scores for four classes. Tier 2 is the mean or the sum over two or three
examples. In tier 3 the scores must first be worked out from the last layer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from ann_core import Run
from ann_core.classification_losses import (
    add_margin,
    clamp,
    hinge_loss,
    score_gaps,
    sum_over_classes,
)
from ann_core.losses import Reduction
from question_gen.families.losses.examples import class_table, label_faults, reduced
from question_gen.families.losses.shared_mistakes import MEAN_SUM_SWAP
from question_gen.families.matrices import Matrix
from question_gen.families.neurons.output_layer import WithOutputLayer, draw_layer
from question_gen.families.shared_mistakes import DROP_BIAS, either
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import added, equals, number, operand, pick
from question_gen.topics import Topic
from question_gen.wording import CLASSES, EXAMPLES, classifier, listed

_MEAN_OVER_CLASSES = mistake(
    "mean-sum-swap",
    sum_over_classes,
    lambda total, terms: total(terms) / terms.shape[-1],
    "The classes' terms are averaged, giving {wrong} instead of {right}. "
    "Some libraries do take a mean, but here the terms are added.",
)


@dataclass(frozen=True)
class HingeLoss(WithOutputLayer):
    labels: tuple[str, ...]
    """The letter of each example's true class."""
    scores: Matrix = ()
    margin: float = 1.0
    reduction: Reduction = "mean"

    id = "hinge-loss"
    topic = Topic.LOSSES
    place = 40
    mistakes = (
        mistake(
            "include-true-class",
            score_gaps,
            lambda gaps, scores, is_true: np.hstack(
                [gaps(scores, is_true), np.zeros((len(scores), 1))]
            ),
            "The true class is compared with itself too, which adds a term with a gap of 0: "
            "the gaps $z_j − z_y$ are {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "skip-clamp",
            clamp,
            lambda _, terms: terms,
            "Negative terms are not raised to 0, so the terms are {wrong} instead of {right}.",
        ),
        mistake(
            "omit-margin",
            add_margin,
            lambda add, gaps, margin: add(gaps, 0),
            r"The margin is left out, so $\max$ is applied to {wrong} instead of {right}.",
        ),
        mistake(
            "reverse-difference",
            score_gaps,
            lambda gaps, scores, is_true: -gaps(scores, is_true),
            "Each wrong class's score is subtracted from the true class's, the wrong way round, "
            "so the gaps between scores are {wrong} instead of {right}.",
        ),
        either(_MEAN_OVER_CLASSES, MEAN_SUM_SWAP),
        mistake(
            "subtract-margin",
            add_margin,
            lambda add, gaps, margin: add(gaps, -margin),
            r"The margin is subtracted, so $\max$ is applied to {wrong} instead of {right}.",
        ),
        mistake(
            "worst-class-only",
            sum_over_classes,
            lambda _, terms: terms.max(axis=-1),
            "Only an example's largest term is counted, giving {wrong} instead of {right}. "
            "Other courses define the loss that way, but here the terms are added.",
        ),
        mistake(
            "abs-for-clamp",
            clamp,
            lambda _, terms: abs(terms),
            "Negative terms are made positive, not 0, so the terms are {wrong} instead of {right}.",
        ),
        mistake(
            "squared-hinge",
            clamp,
            lambda clamp, terms: clamp(terms) ** 2,
            "The terms are squared, giving {wrong} instead of {right}. "
            "Other courses use that squared hinge, but the printed formula has no square.",
        ),
        DROP_BIAS,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        margin, setting = rng.choice([1.0, pick(rng, 0.3, 2.5)]), rng.choice(SETTINGS)
        examples, classes = ((1, 4), (rng.randint(2, 3), 3), (1, 3))[tier - 1]
        labels = tuple(rng.choices(CLASSES[:classes], k=examples))
        if tier == 3:
            return cls(labels, margin=margin, setting=setting, **draw_layer(rng))
        scores = tuple(tuple(pick(rng, -2, 3, 2) for _ in range(classes)) for _ in labels)
        reduction: Reduction = rng.choice(["mean", "sum"]) if tier == 2 else "mean"
        return cls(labels, scores, margin, reduction, setting=setting)

    def rows(self) -> Matrix:
        return self.scores or (tuple(self.layer_z().tolist()),)

    def faults(self) -> Iterator[str]:
        faults = list(self.layer_faults("scores", bool(self.scores)))
        yield from faults or label_faults(list(map(len, self.rows())), self.labels)
        if self.margin <= 0:
            yield f"margin is {self.margin}. Give one above 0, such as 1."

    def compute(self) -> float:
        labels = [CLASSES.index(label) for label in self.labels]
        return hinge_loss(self.rows(), labels, self.margin, self.reduction)

    def plausible(self, value: float) -> bool:
        return value > -1e-9

    def stem(self) -> str:
        example = EXAMPLES[self.setting]
        if self.scores:
            given = (
                f"It gives these scores $z$.{class_table(self.setting, self.scores, self.labels)}"
            )
        else:
            given = f"{self.layer_stem('score')}The true class is {self.labels[0]}. "
        wanted = "the loss"
        if len(self.labels) > 1:
            wanted = f"the {self.reduction} of the {example}s' losses"
        return (
            f"{classifier(self.setting, len(self.rows()[0]))} {given}"
            rf"The hinge loss for one {example} is the sum of $\max(0, z_j − z_y + Δ)$ over the "
            "wrong classes $j$, where $y$ is the true class and the margin is "
            f"$Δ = {number(self.margin)}$. What is {wanted}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        lines = [] if self.scores else self.layer_working(run)
        terms, losses = run[clamp], run[sum_over_classes]
        for n, (row, label) in enumerate(zip(self.rows(), self.labels, strict=True)):
            true = operand(row[CLASSES.index(label)])
            rivals = [(name, z) for name, z in zip(CLASSES, row, strict=False) if name != label]
            worked = [
                f"${number(z)} − {true} + {number(self.margin)} {equals(value)}$ for {name}"
                for (name, z), value in zip(rivals, run[add_margin][n], strict=True)
            ]
            start = f"{EXAMPLES[self.setting].title()} {n + 1}. " if len(losses) > 1 else ""
            lines += [
                f"{start}Work out $z_j − z_y + Δ$ for each wrong class: {listed(worked)}.",
                f"Count any negative term as 0, and add: ${added(terms[n])} {equals(losses[n])}$.",
            ]
        return [*lines, reduced(losses, self.reduction, run.result)] if len(losses) > 1 else lines
