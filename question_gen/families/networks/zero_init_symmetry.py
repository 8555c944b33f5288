"""What a network does when all its weights start the same, so that its hidden units are alike.

Tier 1 asks for its output. Tier 2 starts from all zeros and asks for the output after one update,
which cannot yet reach the first layer. Tier 3 asks for a first-layer weight after one update.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Literal, Self

import numpy as np

from ann_core import (
    IDENTITY,
    SIGMOID,
    SQUARED_ERROR,
    Dense,
    Run,
    backpropagate,
    predict,
    update,
    update_network,
)
from ann_core.backprop import weight_gradient
from ann_core.descent import descend
from ann_core.initialisation import constant_network
from ann_core.layers import activate, add_bias, weighted_sum
from ann_core.losses import output_error, through_activation
from question_gen.families.faults import rate_faults
from question_gen.families.networks import forward_mistakes as shared
from question_gen.families.shared_mistakes import (
    ASCEND_GRADIENT,
    OMIT_DOWNSTREAM_WEIGHT,
    OMIT_LEARNING_RATE,
)
from question_gen.families.working import activated, stepped
from question_gen.family import Family, mistake
from question_gen.figures import Figure
from question_gen.figures.networks import weighted_network
from question_gen.numbers import added, equals, number, operand, pick, vector
from question_gen.topics import Topic

MOST_UNITS = 20


@dataclass(frozen=True)
class ZeroInitSymmetry(Family):
    inputs: tuple[float, ...]
    hidden_units: int
    weight: float
    bias: float = 0.0
    asked: Literal["output", "next-output", "next-weight"] = "output"
    sigmoid_output: bool = False
    target: float = 0.0
    learning_rate: float = 0.0

    id = "zero-init-symmetry"
    topic = Topic.NETWORKS
    place = 70
    mistakes = (
        mistake(
            "sigmoid-zero-is-zero",
            activate,
            lambda apply, z, activation: apply(z, activation) * (z != 0),
            "The sigmoid of 0 is taken to be 0 when it is 0.5, "
            "which gives {wrong} instead of {right}.",
        ),
        replace(
            OMIT_DOWNSTREAM_WEIGHT,
            why_not="The error is passed back without being multiplied by the output weights, "
            "so the hidden units receive {wrong} instead of {right}.",
        ),
        mistake(
            "one-path-only",
            weighted_sum,
            lambda weigh, x, w: weigh(x[:1], w[:, :1]) if len(w) == 1 else weigh(x, w),
            "The hidden units are alike, but each still adds to the output. Only one is counted, "
            "so the output unit's weighted sum is {wrong} instead of {right}.",
        ),
        shared.SKIP_ACTIVATION,
        ASCEND_GRADIENT,
        shared.SKIP_HIDDEN_ACTIVATION,
        shared.DROP_OUTPUT_BIAS,
        shared.DROP_HIDDEN_BIAS,
        OMIT_LEARNING_RATE,
        mistake(
            "omit-activation-derivative",
            through_activation,
            lambda back, passed, upstream: upstream,
            "The sigmoid's slope is left out, "
            "so the hidden units' deltas are {wrong} instead of {right}.",
        ),
        mistake(
            "half-factor",
            output_error,
            lambda error, outputs, targets: 2 * error(outputs, targets),
            "The ½ in the loss is lost, so $∂L/∂ŷ$ is {wrong} instead of {right}. "
            "Some courses define the loss without it.",
        ),
        shared.SUBTRACT_EVERY_BIAS,
        mistake(
            "exp-zero-is-zero",
            activate,
            lambda apply, z, g: np.where((z == 0) & (g is SIGMOID), 1.0, apply(z, g)),
            "$e^0$ is taken to be 0 when it is 1, so the sigmoid gives {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        inputs = pick(rng, -3, 3), pick(rng, -3, 3)
        units = rng.randint(2, 5)
        target, rate = pick(rng, -5, 5), pick(rng, 0.1, 0.9)
        if tier == 2:
            return cls(inputs, units, 0.0, asked="next-output", target=target, learning_rate=rate)
        weight, bias = pick(rng, -0.9, 0.9), pick(rng, -1.2, 1.2)
        # A z of 0, with or without the bias, is the special case that tier 2 is about.
        if round(weight * sum(inputs), 6) in (0, bias, -bias):
            return cls.draw(rng, tier)
        if tier == 1:
            return cls(inputs, units, weight, bias, sigmoid_output=rng.random() < 0.4)
        return cls(inputs, units, weight, bias, "next-weight", target=target, learning_rate=rate)

    def faults(self) -> Iterator[str]:
        if not 2 <= self.hidden_units <= MOST_UNITS:
            yield f"hidden_units is {self.hidden_units}. Give from 2 to {MOST_UNITS}."
        if self.asked != "output":
            yield from rate_faults(self.learning_rate)
            if self.sigmoid_output:
                yield "An update is asked for only with a linear output. Leave out sigmoid_output."

    @cached_property
    def network(self) -> list[Dense]:
        activations = SIGMOID, SIGMOID if self.sigmoid_output else IDENTITY
        sizes = len(self.inputs), self.hidden_units, 1
        return constant_network(sizes, activations, self.weight, self.bias)

    def compute(self) -> float:
        network = self.network
        if self.asked != "output":
            gradients = backpropagate(network, self.inputs, [self.target], SQUARED_ERROR)
            if self.asked == "next-weight":
                return update(self.weight, float(gradients[0].weights[0, 0]), self.learning_rate)
            network = update_network(network, gradients, self.learning_rate)
        return float(predict(network, self.inputs)[0])

    def asks_probability(self) -> bool:
        return self.sigmoid_output

    def figure(self) -> Figure:
        return weighted_network(self.network, self.inputs)

    def stem(self) -> str:
        start = (
            f"A fully connected network has inputs $x = {vector(self.inputs)}$, one hidden layer "
            f"of {self.hidden_units} sigmoid units, $1 / (1 + e^{{−z}})$, and one output unit $ŷ$ "
            f"{'with a sigmoid too' if self.sigmoid_output else 'with no activation'}. "
            f"In both layers, every weight starts at ${number(self.weight)}$ and every bias at "
            f"${number(self.bias)}$. A unit's $z$ is its weighted sum plus its bias."
        )
        if self.asked == "output":
            return f"{start} What is the output before any training?"
        asked = "the output for the same inputs"
        if self.asked == "next-weight":
            asked = "the weight from $x_1$ to the first hidden unit"
        return (
            f"{start} The target is $y = {number(self.target)}$ and the loss is $L = ½(ŷ − y)^2$. "
            f"One step of gradient descent, with learning rate {number(self.learning_rate)}, "
            f"updates all the weights and biases at once. After it, what is {asked}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        z, output_z = (each[0] for each in run.results(add_bias)[:2])
        h = run.results(activate)[0][0]
        lines = [
            f"Every hidden unit has the same $z = {operand(self.weight)} × ({added(self.inputs)}) "
            f"+ {operand(self.bias)} {equals(z)}$, and so the same output, $h {equals(h)}$.",
            f"The output unit adds up {self.hidden_units} equal terms and its bias: "
            f"${self._output_sum(self.weight, h, self.bias)} {equals(output_z)}$.",
        ]
        if self.sigmoid_output:
            lines.append(
                f"Apply the sigmoid: ${activated('sigmoid', output_z)} {equals(run.result)}$."
            )
        if self.asked == "output":
            return lines
        error, delta = run[output_error][0], run[through_activation][0]
        lines += [
            f"The error is $ŷ − y = {number(output_z)} − {operand(self.target)} {equals(error)}$.",
            "Each hidden unit's delta is the error × its outgoing weight × the slope $h(1 − h)$: "
            f"${operand(error)} × {operand(self.weight)} × {number(h)} × {number(1 - h)} "
            f"{equals(delta)}$.",
        ]
        if self.asked == "next-output":
            return [*lines, *self._second_pass(run, error, h, delta)]
        # There is a gradient for each layer, and the hidden one comes first.
        gradient = run.results(weight_gradient)[0][0, 0]
        return [
            *lines,
            f"The weight's gradient is that delta × $x_1$: ${operand(delta)} × "
            f"{operand(self.inputs[0])} {equals(gradient)}$.",
            f"Update it: ${self._step(self.weight, gradient)} {equals(run.result)}$. "
            "Every hidden unit changes in the same way, so they stay alike.",
        ]

    def _second_pass(self, run: Run[float], error: float, h: float, delta: float) -> list[str]:
        weights, biases, [[weight, *_]], [bias] = run.results(descend)
        new_h = run.results(activate)[2][0]
        hidden = f"So the first layer does not move at all, and $h$ stays at {number(h)}."
        if delta:
            hidden = (
                "A hidden weight's gradient is that delta × its input, and a bias's is the delta. "
                f"So each hidden unit's weights become ${vector(weights[0])}$ and its bias "
                f"${number(biases[0])}$, and now $h {equals(new_h)}$."
            )
        return [
            hidden,
            "An output weight's gradient is the error × the old $h$, so each becomes "
            f"${self._step(self.weight, error)} × {number(h)} {equals(weight)}$. "
            f"The output bias becomes ${self._step(self.bias, error)} {equals(bias)}$.",
            f"The new output is ${self._output_sum(weight, new_h, bias)} {equals(run.result)}$.",
        ]

    def _step(self, start: float, gradient: float) -> str:
        return stepped(start, self.learning_rate, gradient)

    def _output_sum(self, weight: float, h: float, bias: float) -> str:
        return f"{self.hidden_units} × {operand(weight)} × {number(h)} + {operand(bias)}"
