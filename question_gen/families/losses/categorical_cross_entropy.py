"""The cross-entropy of a classifier with several classes.

Tier 1 has one example's probabilities or, now and then, a network that still guesses evenly. Tier 2
is the mean or the sum over two or three examples. Tier 3 gives logits, which need a softmax first.
Each asks for nats or for bits, so that the wrong base errs upwards as well as downwards.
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
    surprise_in_unit,
)
from ann_core.losses import Reduction
from question_gen.families.losses.examples import class_table, label_faults, logit_faults, reduced
from question_gen.families.losses.shared_mistakes import DROP_MINUS, MEAN_SUM_SWAP, SKIP_LOG
from question_gen.families.matrices import Matrix
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, equals, number, pick
from question_gen.topics import Topic
from question_gen.wording import CLASSES, EXAMPLES, classifier, listed

MOST_CLASSES = 100_000
SHARE_OF_EVEN_GUESSES = 0.1

Losses = Callable[[Array, Mask, bool, bool], Array]


def _probabilities(outputs: Array, from_logits: bool) -> Array:
    return np.exp(log_probabilities(outputs, from_logits))


def _of_predicted_class(
    losses: Losses, outputs: Array, is_true: Mask, logits: bool, bits: bool
) -> Array:
    is_predicted = outputs.argmax(axis=1)[:, None] == np.arange(outputs.shape[1])
    return losses(outputs, is_predicted, logits, bits)


def _of_every_class(_: Losses, outputs: Array, is_true: Mask, logits: bool, bits: bool) -> Array:
    return array(surprise_in_unit(log_probabilities(outputs, logits), bits).sum(axis=1))


def _of_each_as_binary(_: Losses, outputs: Array, is_true: Mask, logits: bool, bits: bool) -> Array:
    chances = _probabilities(outputs, logits)
    logs = np.log(np.where(is_true, chances, 1 - chances))
    return array(surprise_in_unit(logs, bits).sum(axis=1))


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
    bits: bool = False
    """Whether logarithms are to base 2. Otherwise they are natural."""

    id = "categorical-cross-entropy"
    topic = Topic.LOSSES
    place = 30
    mistakes = (
        DROP_MINUS,
        mistake(
            "nats-bits-swap",
            surprise_in_unit,
            lambda surprise, logs, bits: surprise(logs, not bits),
            "Natural logarithms and those to base 2 are swapped, giving {wrong} instead of "
            "{right}. Courses differ on this, so follow the question.",
        ),
        mistake(
            "wrong-log-base",
            surprise_in_unit,
            lambda surprise, logs, _: surprise(logs / math.log(10), False),
            "The calculator's log key is used, which is base 10, giving {wrong} instead of "
            "{right}.",
            rare=True,
        ),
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
            rare=True,
        ),
        mistake(
            SKIP_LOG.id,
            surprise_in_unit,
            lambda _, logs, bits: 1 - np.exp(logs),
            SKIP_LOG.why_not,
            rare=True,
        ),
        mistake(
            "double-activation",
            categorical_losses,
            lambda losses, outputs, is_true, logits, bits: losses(
                _probabilities(outputs, logits), is_true, True, bits
            ),
            "The probabilities are treated as logits and put through softmax, "
            "giving a loss of {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "complement-swap",
            categorical_losses,
            lambda losses, outputs, is_true, logits, bits: losses(
                1 - _probabilities(outputs, logits), is_true, False, bits
            ),
            "$1 − p$ is used in place of the true class's probability $p$, giving a loss of "
            "{wrong} instead of {right}.",
        ),
        mistake(
            "sigmoid-for-softmax",
            categorical_losses,
            lambda losses, outputs, is_true, logits, bits: losses(
                sigmoid(outputs) if logits else outputs, is_true, False, bits
            ),
            "The true class's logit goes through a sigmoid by itself, not a softmax with the "
            "others, giving a loss of {wrong} instead of {right}.",
        ),
        mistake(
            "binary-for-categorical",
            categorical_losses,
            _of_each_as_binary,
            "Each wrong class adds a term for 1 minus its probability, as in binary "
            "cross-entropy, giving a loss of {wrong} instead of {right}.",
            rare=True,
        ),
        MEAN_SUM_SWAP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        bits = rng.choice([False, True])
        if tier == 1 and rng.random() < SHARE_OF_EVEN_GUESSES:
            return cls(equal_classes=rng.randint(3, rng.choice([12, 200])), bits=bits)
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
        labels = tuple(
            CLASSES[row.index(max(row)) if rng.random() < 0.5 else rng.randrange(classes)]
            for row in rows
        )
        probabilities, logits = (rows, ()) if tier < 3 else ((), rows)
        return cls(
            labels, probabilities, logits, reduction, bits=bits, setting=rng.choice(SETTINGS)
        )

    def faults(self) -> Iterator[str]:
        if sum(map(bool, (self.probabilities, self.logits, self.equal_classes))) != 1:
            yield "Give exactly one of probabilities, logits and equal_classes."
        elif not self.equal_classes:
            yield from label_faults(list(map(len, self.probabilities or self.logits)), self.labels)
        elif self.labels or not 2 <= self.equal_classes <= MOST_CLASSES:
            yield f"Give equal_classes from 2 to {MOST_CLASSES:,}, with no labels."
        if any(min(row) <= 0 or not math.isclose(sum(row), 1) for row in self.probabilities):
            yield "Give each example probabilities that are above 0 and add up to 1."
        yield from logit_faults(z for row in self.logits for z in row)

    def compute(self) -> float:
        if self.equal_classes:
            even = np.full(self.equal_classes, 1 / self.equal_classes)
            return categorical_cross_entropy(even, 0, bits=self.bits)
        return categorical_cross_entropy(
            self.probabilities or self.logits,
            [CLASSES.index(label) for label in self.labels],
            self.reduction,
            from_logits=bool(self.logits),
            bits=self.bits,
        )

    def decimals(self) -> int:
        return 3

    def plausible(self, value: float) -> bool:
        return value > 0.02

    def stem(self) -> str:
        unit = "in bits (logarithms to base 2)" if self.bits else "with natural logarithms"
        if self.equal_classes:
            return (
                f"An untrained network gives the same probability to each of "
                f"{number(self.equal_classes)} classes. What is its cross-entropy loss on one "
                f"example, {unit}?"
            )
        rows, example = self.probabilities or self.logits, EXAMPLES[self.setting]
        given = "logits, which softmax turns into probabilities" if self.logits else "probabilities"
        wanted = f"this {example}'s loss"
        if len(rows) > 1:
            wanted = f"the {self.reduction} of the {example}s' losses"
        return (
            f"{classifier(self.setting, len(rows[0]))} It gives these {given}."
            f"{class_table(self.setting, rows, self.labels)}"
            f"The loss is the categorical cross-entropy, {unit}. What is {wanted}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        log = r"\log_2" if self.bits else r"\ln"
        rule = f"The loss is $−{log} p$, where $p$ is the probability given to the true class."
        if self.bits:
            rule += r" On a calculator, $\log_2 p = \ln p / \ln 2$."
        if self.equal_classes:
            return [
                rule,
                f"Whichever class is true, $p = 1 / {self.equal_classes}$.",
                f"So the loss is $−{log}(1 / {self.equal_classes}) {equals(run.result)}$.",
            ]
        losses = run[categorical_losses]
        chances = np.exp2(-losses) if self.bits else np.exp(-losses)
        terms = [
            f"$−{log}({number(p)}) {equals(loss)}$" for p, loss in zip(chances, losses, strict=True)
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
