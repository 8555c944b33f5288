"""The binary cross-entropy of a few examples.

Tier 1 is the mean or the sum over two or three. Tier 2 has four, and names the loss without its
formula. Tier 3 gives logits, which must first go through the sigmoid.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

import numpy as np

from ann_core import Run
from ann_core.activations import sigmoid
from ann_core.classification_losses import binary_cross_entropy, binary_losses
from ann_core.losses import Reduction
from question_gen.families.losses.examples import logit_faults, reduced
from question_gen.families.losses.shared_mistakes import (
    DROP_MINUS,
    MEAN_SUM_SWAP,
    SKIP_LOG,
    WRONG_LOG_BASE,
)
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import equals, number, pick, vector
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import EXAMPLES, FORMULAS, listed, table

MOST_EXAMPLES_WITH_FORMULA = 3

STORIES = {
    "plain": "A classifier gives the probability $p$ that an example has the label $y = 1$",
    "credit": "A lender's model gives the probability $p$ that a borrower defaults ($y = 1$)",
    "clinical": "A hospital's model gives the probability $p$ that a patient is readmitted "
    "($y = 1$)",
}


@dataclass(frozen=True)
class BinaryCrossEntropy(Family):
    labels: tuple[int, ...]
    probabilities: tuple[float, ...] = ()
    logits: tuple[float, ...] = ()
    reduction: Reduction = "mean"

    id = "binary-cross-entropy"
    topic = Topic.LOSSES
    place = 20
    tracks = EVERY_TRACK
    mistakes = (
        DROP_MINUS,
        mistake(
            "complement-swap",
            binary_losses,
            lambda losses, outputs, labels, logits: losses(outputs, 1 - labels, logits),
            "The roles of $p$ and $1 − p$ are swapped, so the losses are {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "positives-only",
            binary_losses,
            lambda losses, outputs, labels, logits: labels * losses(outputs, labels, logits),
            "Only the term for $y = 1$ is used, so a label of 0 costs nothing: "
            "the losses are {wrong} instead of {right}.",
            stacks=True,
        ),
        replace(WRONG_LOG_BASE, rare=True),
        MEAN_SUM_SWAP,
        mistake(
            "double-activation",
            binary_losses,
            lambda losses, outputs, labels, logits: losses(
                sigmoid(outputs) if logits else outputs, labels, True
            ),
            "Each $p$ is already a probability but is put through a sigmoid, "
            "so the losses are {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "ignore-labels",
            binary_losses,
            lambda losses, outputs, labels, logits: losses(outputs, np.ones_like(labels), logits),
            "$p$ is used even where the label is 0 and $1 − p$ is needed, "
            "so the losses are {wrong} instead of {right}.",
        ),
        replace(SKIP_LOG, rare=True),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = (rng.choice([2, 3, 3]), 4, 3)[tier - 1]
        reduction: Reduction = rng.choice(["mean", "sum"])
        labels = tuple(rng.sample([0, 1, *rng.choices([0, 1], k=size - 2)], size))
        # The model leans the right way more often than not, as a trained one would.
        leans = [(1 if label else -1) * rng.choice([1, 1, -1]) for label in labels]
        setting = rng.choice(SETTINGS)
        if tier == 3:
            logits = tuple(lean * pick(rng, 0.1, 3) for lean in leans)
            return cls(labels, (), logits, reduction, setting=setting)
        probabilities = tuple((50 + lean * rng.randint(1, 47)) / 100 for lean in leans)
        return cls(labels, probabilities, (), reduction, setting=setting)

    def faults(self) -> Iterator[str]:
        if bool(self.probabilities) == bool(self.logits):
            yield "Give either probabilities or logits."
        elif len(self.probabilities or self.logits) != len(self.labels):
            yield "Give one label for each probability or logit."
        if not set(self.labels) <= {0, 1}:
            yield f"labels is {list(self.labels)}. Give 0 or 1 for each example."
        if not all(0 < p < 1 for p in self.probabilities):
            yield "Give probabilities above 0 and below 1."
        yield from logit_faults(self.logits)

    def compute(self) -> float:
        outputs = self.probabilities or self.logits
        return binary_cross_entropy(
            outputs, self.labels, self.reduction, from_logits=bool(self.logits)
        )

    def decimals(self) -> int:
        return 3

    def plausible(self, value: float) -> bool:
        return value > 0.02

    def stem(self) -> str:
        example, column, source = EXAMPLES[self.setting], "Probability $p$", ""
        if self.logits:
            column, source = "Logit $z$", f", as $p = {FORMULAS['sigmoid']}$"
        outputs = self.probabilities or self.logits
        rows = zip(range(1, len(outputs) + 1), outputs, self.labels, strict=True)
        definition = r"$−[y \ln p + (1 − y) \ln(1 − p)]$"
        if len(outputs) > MOST_EXAMPLES_WITH_FORMULA:
            definition = "with natural logarithms"
        return (
            f"{STORIES[self.setting]}{source}.{table([example.title(), column, 'Label $y$'], rows)}"
            f"Each {example}'s loss is the binary cross-entropy, {definition}. "
            f"What is the {self.reduction} of these losses?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        probabilities, losses = self.probabilities or sigmoid(self.logits), run[binary_losses]
        lines = []
        if self.logits:
            lines.append(f"Put each logit through the sigmoid: $p ≈ {vector(probabilities)}$.")
        terms = [
            rf"$−\ln({'' if label else '1 − '}{number(p)}) {equals(loss)}$"
            for p, label, loss in zip(probabilities, self.labels, losses, strict=True)
        ]
        return [
            *lines,
            r"Only one term is left: $−\ln p$ where $y = 1$, and $−\ln(1 − p)$ where $y = 0$.",
            f"The losses are {listed(terms)}.",
            reduced(losses, self.reduction, run.result),
        ]
