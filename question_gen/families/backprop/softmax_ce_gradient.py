"""The gradient of cross-entropy after a softmax, for one class.

Tier 1 asks about a logit, with one true class. Tier 2 smooths the labels, so that no target is 0 or
1. Tier 3 goes one link further back, to a weight that feeds a logit.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np

from ann_core import CROSS_ENTROPY, SIGMOID, SOFTMAX, Run, dense
from ann_core.activations import LARGEST_UNSHIFTED, exponentiate, normalising_sum
from ann_core.arrays import Array
from ann_core.backprop import output_delta
from ann_core.chain_rule import Parameter, parameter_gradient
from ann_core.layers import activate
from ann_core.losses import output_error
from question_gen.families.backprop import shared_mistakes as shared
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, equals, number, operand, pick, vector
from question_gen.topics import Topic
from question_gen.wording import CLASSES, listed

# What is classified, and the word for a class.
STORIES = {
    "plain": ("A classifier gives an example", "class", "classes"),
    "credit": ("A rating model gives a borrower", "grade", "grades"),
    "clinical": ("A diagnostic model gives a scan", "diagnosis", "diagnoses"),
}


def _moved_to_top(targets: Array, logits: Array) -> Array:
    """The targets, had the class with the largest logit been the true one."""
    return np.roll(targets, logits.argmax() - targets.argmax())


@dataclass(frozen=True)
class SoftmaxCeGradient(Family):
    logits: tuple[float, ...]
    true_class: int
    asked: int
    """Classes count from 1, and are printed as A, B, C."""
    other_target: float = 0.0
    """With label smoothing, the target of every class but the true one."""
    hidden_output: float | None = None
    """If given, the question is about the weight from a unit with this output."""

    id = "softmax-ce-gradient"
    topic = Topic.BACKPROP
    place = 40
    mistakes = (
        shared.REVERSE_DIFFERENCE,
        mistake(
            "omit-target",
            output_error,
            lambda error, outputs, targets: error(outputs, 0),
            "The targets are never subtracted, so the logits' gradients are {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "extra-activation-derivative",
            output_delta,
            lambda delta, last, *rest: SIGMOID.backward(last.outputs, delta(last, *rest)),
            "The softmax's slope is already accounted for in $p − y$, but $p(1 − p)$ is multiplied "
            "in again, so the logits' gradients are {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "gradient-wrt-probability",
            output_error,
            lambda _, outputs, targets: -targets / outputs,
            "The chain stops at the probabilities, with $∂L/∂p = −y / p$, and never goes through "
            "the softmax, which gives {wrong} instead of {right}.",
            rare=True,
        ),
        mistake(
            "predicted-for-true-class",
            output_delta,
            lambda delta, last, targets, loss: delta(last, _moved_to_top(targets, last.z), loss),
            "The class with the largest logit is treated as the true one, "
            "so the logits' gradients are {wrong} instead of {right}.",
        ),
        mistake(
            "true-target-for-all",
            output_error,
            lambda error, outputs, targets: error(outputs, targets.max()),
            "The true class's target is subtracted from every probability, "
            "so the logits' gradients are {wrong} instead of {right}.",
        ),
        mistake(
            "sigmoid-for-softmax",
            activate,
            lambda apply, z, _: apply(z, SIGMOID),
            "Each logit goes through a sigmoid of its own, "
            "so the probabilities are {wrong} instead of {right}.",
        ),
        mistake(
            "flip-z-sign",
            exponentiate,
            lambda exp, z: exp(-z),
            "The softmax is worked with $e^{−z}$, as a sigmoid is, "
            "so the exponentials are {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-smoothing",
            output_error,
            lambda error, outputs, targets: error(outputs, targets == targets.max()),
            "Targets of 1 and 0 are used in place of the smoothed ones, "
            "so the logits' gradients are {wrong} instead of {right}.",
        ),
        shared.OMIT_INPUT_FACTOR,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        classes = 3 if tier == 1 else rng.randint(3, 4)
        true_class = rng.randint(1, classes)
        return cls(
            logits=tuple(units / 10 for units in rng.sample(range(-15, 21), classes)),
            true_class=true_class,
            asked=true_class if rng.random() < 0.3 else rng.randint(1, classes),
            other_target=rng.choice([0.02, 0.03, 0.04, 0.05, 0.08, 0.1]) if tier == 2 else 0.0,
            hidden_output=pick(rng, -3, 3) if tier == 3 else None,
            setting=rng.choice(SETTINGS),
        )

    def faults(self) -> Iterator[str]:
        classes = len(self.logits)
        if classes < 2 or max(map(abs, self.logits)) > LARGEST_UNSHIFTED:
            yield f"Give two logits or more, each within ±{LARGEST_UNSHIFTED:g}."
        for name, value in [("true_class", self.true_class), ("asked", self.asked)]:
            if not 1 <= value <= classes:
                yield f"{name} is {value}. Give a class from 1 to {classes}."
        if not 0 <= self.other_target < 1 / classes:
            yield (
                f"other_target is {self.other_target}. Give at least 0 and under 1/{classes}, "
                "so that the true class keeps the largest target."
            )

    @property
    def targets(self) -> list[float]:
        targets = [self.other_target] * len(self.logits)
        targets[self.true_class - 1] = 1 - self.other_target * (len(self.logits) - 1)
        return targets

    def compute(self) -> float:
        # How the layer came by its logits changes no gradient, so they stand as its biases.
        layer = dense(np.zeros((len(self.logits), 1)), self.logits, SOFTMAX)
        parameter = Parameter(0, self.asked - 1, None if self.hidden_output is None else 0)
        inputs = [self.hidden_output or 0]
        return parameter_gradient([layer], inputs, self.targets, CROSS_ENTROPY, parameter)

    def decimals(self) -> int:
        return 3

    def plausible(self, value: float) -> bool:
        return 0.01 < abs(value) < 5

    def stem(self) -> str:
        opening, kind, kinds = STORIES[self.setting]
        names = listed(CLASSES[: len(self.logits)])
        true, asked = CLASSES[self.true_class - 1], CLASSES[self.asked - 1]
        loss = rf"The true {kind} is {true}, and the loss is $L = −\ln(p_{true})$."
        if self.other_target:
            loss = (
                f"The true {kind} is {true}, and label smoothing makes the targets "
                rf"$y = {vector(self.targets)}$. The loss is $L = −Σ y_k \ln(p_k)$."
            )
        question = f"What is the gradient for the logit of {kind} {asked}, $∂L/∂z_{asked}$?"
        if self.hidden_output is not None:
            question = (
                f"A hidden unit with output $h = {number(self.hidden_output)}$ feeds the logit of "
                f"{kind} {asked} through a weight $w$. What is $∂L/∂w$?"
            )
        return (
            f"{opening} the logits $z = {vector(self.logits)}$ for {kinds} {names}. "
            f"A softmax turns them into probabilities $p$. {loss} {question}"
        )

    def solution(self, run: Run[float]) -> list[str]:
        at, name = self.asked - 1, CLASSES[self.asked - 1]
        powers, total = run[exponentiate], run[normalising_sum].item()
        p, delta = run[activate][at], run[output_delta][at]
        target = number(self.targets[at])
        # With a target of 0 the probability is the answer, so it gets no line (and hint) to itself.
        lines = [
            "Through a softmax and cross-entropy, a logit's gradient is its probability minus its "
            f"target. The target of {name} is {target}.",
            f"Exponentiate the logits and add them up: ${added(powers)} {equals(total)}$.",
            f"Take the share of {name}: $p_{name} = {number(powers[at])} / {number(total)} "
            f"{equals(p)}$, so $∂L/∂z_{name} = {number(p)} − {target} {equals(delta)}$.",
        ]
        if self.hidden_output is not None:
            lines.append(
                f"Multiply by the value that the weight reads: $∂L/∂w = {number(delta)} × "
                f"{operand(self.hidden_output)} {equals(run.result)}$."
            )
        return lines
