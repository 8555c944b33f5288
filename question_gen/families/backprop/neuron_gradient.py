"""The gradient of the loss for one weight, or the bias, of a single neuron.

Tier 1 has a linear or ReLU neuron, so it needs no exponential. Tier 2 has a sigmoid, and prints its
slope. Tier 3 has three inputs and tanh or a sigmoid, sometimes with cross-entropy, and the slope
must be recalled.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import ACTIVATIONS, CROSS_ENTROPY, SQUARED_ERROR, Dense, Run, dense, forward
from ann_core.backprop import output_delta
from ann_core.chain_rule import Parameter, parameter_gradient
from ann_core.layers import activate, add_bias
from ann_core.losses import output_error
from question_gen.families.backprop import shared_mistakes as shared
from question_gen.families.backprop.kinks import at_kink
from question_gen.families.backprop.wording import SLOPES, slope_working
from question_gen.families.faults import weight_faults
from question_gen.families.shared_mistakes import DROP_BIAS
from question_gen.families.working import weighed
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import equals, number, operand, pick, vector
from question_gen.topics import Topic, Track
from question_gen.wording import FORMULAS, NAMES

MOST_INPUTS_WITH_SLOPE = 2

# What the neuron predicts: first with a sigmoid, then with any other activation.
PURPOSES = {
    "credit": (
        "A neuron estimates the probability that a borrower defaults, from standardised ratios. ",
        "A neuron predicts a borrower's risk score from standardised ratios. ",
    ),
    "clinical": (
        "A neuron estimates the probability that a patient is readmitted, from standardised "
        "test results. ",
        "A neuron predicts a patient's symptom score from standardised test results. ",
    ),
}


@dataclass(frozen=True)
class NeuronGradient(Family):
    inputs: tuple[float, ...]
    weights: tuple[float, ...]
    bias: float
    target: float
    activation: Literal["identity", "relu", "sigmoid", "tanh"]
    asked: int
    """Which weight, counting from 1. The bias is 0."""
    loss: Literal["squared-error", "cross-entropy"] = "squared-error"

    id = "neuron-gradient"
    topic = Topic.BACKPROP
    place = 20
    tracks = (Track.FRM, Track.UNIVERSITY)
    mistakes = (
        shared.REVERSE_DIFFERENCE,
        shared.OMIT_ACTIVATION_DERIVATIVE,
        shared.OMIT_INPUT_FACTOR,
        shared.WEIGHT_FOR_INPUT,
        shared.HALF_FACTOR,
        shared.Z_FOR_ACTIVATION,
        shared.VALUE_AS_DERIVATIVE,
        mistake(
            "extra-activation-derivative",
            output_delta,
            lambda delta, last, *rest: last.layer.activation.backward(
                last.outputs, delta(last, *rest)
            ),
            "The activation's slope is already accounted for, but is multiplied in again, "
            "so $∂L/∂z$ is {wrong} instead of {right}.",
        ),
        DROP_BIAS,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = 3 if tier == 3 else 2
        inputs = tuple(pick(rng, -2.5, 2.5) for _ in range(size))
        weights = tuple(pick(rng, -1.5, 1.5) for _ in range(size))
        bias, setting = pick(rng, -1.5, 1.5), rng.choice(SETTINGS)
        z = sum(w * x for w, x in zip(weights, inputs, strict=True)) + bias
        # A saturated neuron has next to no gradient, and a ReLU has no slope at 0.
        if not 0.05 < abs(z) < 2.5 or abs(z - bias) < 0.005:
            return cls.draw(rng, tier)
        asked = rng.randint(0 if tier > 1 else 1, size)
        if tier == 1:
            on = z > 0 and rng.random() < 0.7
            target = pick(rng, 0 if on else -3, 3)
            return cls(
                inputs, weights, bias, target, "relu" if on else "identity", asked, setting=setting
            )
        if tier == 3 and rng.random() < 0.5:
            return cls(inputs, weights, bias, pick(rng, -1, 1), "tanh", asked, setting=setting)
        return cls(
            inputs,
            weights,
            bias,
            rng.randint(0, 1),
            "sigmoid",
            asked,
            "cross-entropy" if tier == 3 else "squared-error",
            setting=setting,
        )

    def faults(self) -> Iterator[str]:
        if faults := [*weight_faults(self.inputs, self.weights)]:
            yield from faults
        elif at_kink(forward([self.layer], self.inputs)):
            yield "The ReLU has z = 0, where it has no slope. Change the bias."
        if not 0 <= self.asked <= len(self.weights):
            yield (
                f"asked is {self.asked}. "
                f"Give 0 for the bias, or from 1 to {len(self.weights)} for a weight."
            )
        if self.loss == "cross-entropy" and (
            self.activation != "sigmoid" or not 0 <= self.target <= 1
        ):
            yield "Cross-entropy needs the sigmoid activation and a target from 0 to 1."

    @property
    def layer(self) -> Dense:
        return dense([self.weights], [self.bias], ACTIVATIONS[self.activation])

    def compute(self) -> float:
        loss = CROSS_ENTROPY if self.loss == "cross-entropy" else SQUARED_ERROR
        parameter = Parameter(0, 0, self.asked - 1 if self.asked else None)
        return parameter_gradient([self.layer], self.inputs, [self.target], loss, parameter)

    def decimals(self) -> int:
        return 3 if self.activation in ("sigmoid", "tanh") else 2

    def plausible(self, value: float) -> bool:
        return abs(value) > 5 * 10.0 ** -self.decimals()

    @property
    def symbol(self) -> str:
        return f"∂L/∂w_{{{self.asked}}}" if self.asked else "∂L/∂b"

    def stem(self) -> str:
        opening = "A neuron has"
        if self.setting in PURPOSES:
            opening = f"{PURPOSES[self.setting][self.activation != 'sigmoid']}It has"
        output = "has no activation, so its output is $a = z$"
        if self.activation != "identity":
            output = f"outputs $a = {FORMULAS[self.activation]}$ ({NAMES[self.activation]})"
        if self.activation in SLOPES and len(self.inputs) <= MOST_INPUTS_WITH_SLOPE:
            output += f", whose slope is ${SLOPES[self.activation]}$"
        loss = "½(a − y)^2"
        if self.loss == "cross-entropy":
            loss = r"−y \ln(a) − (1 − y) \ln(1 − a)"
        asked = f"weight {self.asked}" if self.asked else "the bias"
        return (
            f"{opening} inputs $x = {vector(self.inputs)}$, weights $w = {vector(self.weights)}$ "
            f"and bias $b = {number(self.bias)}$. It computes $z = w · x + b$ and {output}. "
            f"The target is $y = {number(self.target)}$ and the loss is $L = {loss}$. "
            f"What is the gradient for {asked}, ${self.symbol}$?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        z, a, error, delta = (
            run[each].item() for each in (add_bias, activate, output_error, output_delta)
        )
        difference = f"a − y = {number(a)} − {operand(self.target)} {equals(error)}"
        lines = [
            f"Forward: $z = {weighed(self.weights, self.inputs, self.bias)} "
            f"{equals(z)}$, so $a {equals(a)}$."
        ]
        if self.loss == "cross-entropy":
            lines.append(
                "The slope of cross-entropy is $(a − y) / (a(1 − a))$ and that of the sigmoid is "
                f"$a(1 − a)$, so their product is $∂L/∂z = {difference}$."
            )
        else:
            working, slope = slope_working(self.activation, a)
            lines += [
                f"The ½ cancels the 2 from the square: $∂L/∂a = {difference}$.",
                f"{working}, so $∂L/∂z = {number(error)} × {number(slope)} {equals(delta)}$.",
            ]
        if not self.asked:
            # ∂L/∂z is already the answer, so it must not stand in a line that serves as a hint.
            lines[-1] += f" The bias has $∂z/∂b = 1$, so $∂L/∂b = ∂L/∂z {equals(run.result)}$."
            return lines
        return [
            *lines,
            f"Multiply by the input that the weight reads: ${self.symbol} = {number(delta)} × "
            f"{operand(self.inputs[self.asked - 1])} {equals(run.result)}$.",
        ]
