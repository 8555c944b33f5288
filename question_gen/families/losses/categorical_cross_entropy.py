"""The cross-entropy of a classifier with several classes.

Tier 1 has one example's probabilities or, now and then, a network that still guesses evenly. Tier 2
is the mean or the sum over two or three examples. Tier 3 gives logits, which need a softmax first.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Self

import numpy as np

from ann_core import Run
from ann_core.activations import exponentiate, sigmoid
from ann_core.arrays import Array, array
from ann_core.classification_losses import (
    Mask,
    categorical_cross_entropy,
    categorical_losses,
    log_probabilities,
    surprise,
)
from ann_core.losses import Reduction
from question_gen.families.losses.examples import class_table, label_faults, reduced
from question_gen.families.losses.shared_mistakes import (
    DROP_MINUS,
    MEAN_SUM_SWAP,
    SKIP_LOG,
    WRONG_LOG_BASE,
)
from question_gen.families.matrices import Matrix
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, equals, number, pick
from question_gen.topics import Topic
from question_gen.wording import CLASSES, EXAMPLES, classifier, listed

LARGEST_LOGIT = 10
MOST_CLASSES = 100_000
SHARE_OF_EVEN_GUESSES = 0.1

Losses = Callable[[Array, Mask, bool], Array]


def _probabilities(outputs: Array, from_logits: bool) -> Array:
    return np.exp(log_probabilities(outputs, from_logits))


def _of_predicted_class(losses: Losses, outputs: Array, is_true: Mask, logits: bool) -> Array:
    return losses(outputs, outputs.argmax(axis=1)[:, None] == np.arange(outputs.shape[1]), logits)


def _of_every_class(_: Losses, outputs: Array, is_true: Mask, logits: bool) -> Array:
    return array(surprise(log_probabilities(outputs, logits)).sum(axis=1))


def _thousandths(rng: Random, classes: int) -> tuple[float, ...]:
    """Probabilities that add up to 1, all different, so that one class is plainly predicted."""
    while True:
        cuts = [0, *sorted(rng.sample(range(20, 981), classes - 1)), 1000]
        shares = [high - low for low, high in pairwise(cuts)]
        if min(shares) >= 20 and len(set(shares)) == classes:
            return tuple(share / 1000 for share in shares)


@dataclass(frozen=True)
class CategoricalCrossEntropy(Family):
    labels: tuple[str, ...] = ()
    """The letter of each example's true class."""
    probabilities: Matrix = ()
    logits: Matrix = ()
    reduction: Reduction = "mean"
    equal_classes: int = 0
    """Given alone: the number of classes, to all of which the network gives one probability."""

    id = "categorical-cross-entropy"
    topic = Topic.LOSSES
    place = 30
    mistakes = (
        DROP_MINUS,
        WRONG_LOG_BASE,
        mistake(
            "predicted-for-true-class",
            categorical_losses,
            _of_predicted_class,
            "The class with the highest probability is scored in place of the true class, "
            "giving a loss of {wrong} instead of {right}.",
        ),
        mistake(
            "sum-all-classes",
            categorical_losses,
            _of_every_class,
            "Every class adds a term, although only the true class should, giving a loss of "
            "{wrong} instead of {right}.",
        ),
        SKIP_LOG,
        mistake(
            "double-activation",
            categorical_losses,
            lambda losses, outputs, is_true, logits: losses(
                _probabilities(outputs, logits), is_true, True
            ),
            "The probabilities are treated as logits and put through softmax, "
            "giving a loss of {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "complement-swap",
            categorical_losses,
            lambda losses, outputs, is_true, logits: losses(
                1 - _probabilities(outputs, logits), is_true, False
            ),
            "$1 − p$ is used in place of the true class's probability $p$, giving a loss of "
            "{wrong} instead of {right}.",
        ),
        mistake(
            "sigmoid-for-softmax",
            categorical_losses,
            lambda losses, outputs, is_true, logits: losses(
                sigmoid(outputs) if logits else outputs, is_true, False
            ),
            "The true class's logit goes through a sigmoid by itself, not a softmax with the "
            "others, giving a loss of {wrong} instead of {right}.",
        ),
        MEAN_SUM_SWAP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        if tier == 1 and rng.random() < SHARE_OF_EVEN_GUESSES:
            return cls(equal_classes=rng.randint(3, rng.choice([12, 200])))
        examples = (1, rng.randint(2, 3), rng.randint(1, 2))[tier - 1]
        classes = rng.randint(3, 4) if examples == 1 else 3
        reduction: Reduction = rng.choice(["mean", "sum"]) if examples > 1 else "mean"
        rows = tuple(
            _thousandths(rng, classes)
            if tier < 3
            else tuple(pick(rng, -2, 3) for _ in range(classes))
            for _ in range(examples)
        )
        # The predicted class is the likeliest to be true, as it would be after training.
        labels = tuple(CLASSES[rng.choice([row.index(max(row)), *range(classes)])] for row in rows)
        probabilities, logits = (rows, ()) if tier < 3 else ((), rows)
        return cls(labels, probabilities, logits, reduction, setting=rng.choice(SETTINGS))

    def faults(self) -> Iterator[str]:
        if sum(map(bool, (self.probabilities, self.logits, self.equal_classes))) != 1:
            yield "Give exactly one of probabilities, logits and equal_classes."
        elif not self.equal_classes:
            yield from label_faults(list(map(len, self.probabilities or self.logits)), self.labels)
        elif self.labels or not 2 <= self.equal_classes <= MOST_CLASSES:
            yield f"Give equal_classes from 2 to {MOST_CLASSES:,}, with no labels."
        if any(min(row) <= 0 or not math.isclose(sum(row), 1) for row in self.probabilities):
            yield "Give each example probabilities that are above 0 and add up to 1."
        if any(abs(z) > LARGEST_LOGIT for row in self.logits for z in row):
            yield f"Keep the logits within ±{LARGEST_LOGIT}."
        if self.reduction not in ("mean", "sum"):
            yield f"reduction is {self.reduction!r}. Choose mean or sum."

    def compute(self) -> float:
        if self.equal_classes:
            return categorical_cross_entropy(np.full(self.equal_classes, 1 / self.equal_classes), 0)
        return categorical_cross_entropy(
            self.probabilities or self.logits,
            [CLASSES.index(label) for label in self.labels],
            self.reduction,
            from_logits=bool(self.logits),
        )

    def decimals(self) -> int:
        return 3

    def plausible(self, value: float) -> bool:
        return value > 0.02

    def stem(self) -> str:
        if self.equal_classes:
            return (
                f"An untrained network gives the same probability to each of "
                f"{number(self.equal_classes)} classes. What is its cross-entropy loss on one "
                "example, with natural logarithms?"
            )
        rows, example = self.probabilities or self.logits, EXAMPLES[self.setting]
        given = "logits, which softmax turns into probabilities" if self.logits else "probabilities"
        wanted = f"this {example}'s loss"
        if len(rows) > 1:
            wanted = f"the {self.reduction} of the {example}s' losses"
        return (
            f"{classifier(self.setting, len(rows[0]))} It gives these {given}."
            f"{class_table(self.setting, rows, self.labels)}"
            f"The loss is the categorical cross-entropy, with natural logarithms. What is {wanted}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        rule = r"The loss is $−\ln p$, where $p$ is the probability given to the true class."
        if self.equal_classes:
            return [
                rule,
                f"Whichever class is true, $p = 1 / {self.equal_classes}$.",
                rf"So the loss is $−\ln(1 / {self.equal_classes}) {equals(run.result)}$.",
            ]
        losses = run[categorical_losses]
        chances = np.exp(-losses)
        terms = [
            rf"$−\ln({number(p)}) {equals(loss)}$" for p, loss in zip(chances, losses, strict=True)
        ]
        lines = [rule, *(self._true_probability(n, p) for n, p in enumerate(chances))]
        if len(terms) == 1:
            return [*lines, f"So the loss is {terms[0]}."]
        return [
            *lines,
            f"The losses are {listed(terms)}.",
            reduced(losses, self.reduction, run.result),
        ]

    def _true_probability(self, n: int, probability: float) -> str:
        label, working = self.labels[n], ""
        if self.logits:
            powers = exponentiate(array(self.logits[n]))
            own = CLASSES.index(label)
            working = (
                rf"= e^{{{number(self.logits[n][own])}}} / \sum e^{{z}} ≈ "
                f"{number(powers[own])} / ({added(powers)}) "
            )
        return (
            f"{EXAMPLES[self.setting].title()} {n + 1} is in class {label}, "
            f"so $p {working}{equals(probability)}$."
        )
