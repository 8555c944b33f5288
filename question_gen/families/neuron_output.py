"""The output of one neuron: two inputs, then three, then four or five with finer weights."""

from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import ACTIVATIONS, RELU, SIGMOID, TANH, Run, neuron
from ann_core.layers import activate, add_bias, weighted_sum
from question_gen.family import Family, mistake
from question_gen.numbers import added, number, operand, pick, products, vector
from question_gen.topics import Topic

FORMULAS = {
    "sigmoid": ("sigmoid", r"\frac{1}{1 + e^{−z}}"),
    "tanh": ("tanh", r"\frac{e^{z} − e^{−z}}{e^{z} + e^{−z}}"),
    "relu": ("ReLU", r"\max(0, z)"),
}
CONFUSED_WITH = {SIGMOID: TANH, TANH: SIGMOID, RELU: SIGMOID}


@dataclass(frozen=True)
class NeuronOutput(Family):
    inputs: tuple[float, ...]
    weights: tuple[float, ...]
    bias: float
    activation: Literal["sigmoid", "tanh", "relu"]

    id = "neuron-output"
    topic = Topic.NEURONS
    mistakes = (
        mistake(
            "drop-bias",
            add_bias,
            lambda add, total, bias: add(total, 0),
            "The bias is left out, so $z$ is {wrong} instead of {right}.",
        ),
        mistake(
            "flip-z-sign",
            add_bias,
            lambda add, total, bias: -add(total, bias),
            "The sign of $z$ is flipped, so the activation gets {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-weight-signs",
            weighted_sum,
            lambda weigh, inputs, weights: weigh(inputs, abs(weights)),
            "Every weight is taken as positive, so the weighted sum is {wrong} instead of {right}.",
        ),
        mistake(
            "skip-activation",
            activate,
            lambda _, z, activation: z,
            "The activation is never applied, so $z$ = {wrong} is reported instead of {right}.",
        ),
        mistake(
            "wrong-activation",
            activate,
            lambda apply, z, activation: apply(z, CONFUSED_WITH[activation]),
            "The wrong activation is applied, giving {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = tier + 1
        return cls(
            inputs=tuple(pick(rng, 0 if tier == 1 else -3, 3) for _ in range(size)),
            weights=tuple(pick(rng, -1.2, 1.2, 2 if tier == 3 else 1) for _ in range(size)),
            bias=pick(rng, -1.5, 1.5),
            activation=rng.choice(["sigmoid", "sigmoid", "tanh", "relu"]),
        )

    def compute(self) -> float:
        return neuron(self.inputs, self.weights, self.bias, ACTIVATIONS[self.activation])

    def plausible(self, value: float) -> bool:
        if self.activation == "relu":
            return value >= 0
        return (0.02 if self.activation == "sigmoid" else -0.98) < value < 0.98

    def stem(self) -> str:
        name, formula = FORMULAS[self.activation]
        return (
            f"A neuron has inputs $x = {vector(self.inputs)}$, weights $w = {vector(self.weights)}$ "
            f"and bias $b = {number(self.bias)}$. It computes $z = w · x + b$ and applies the "
            f"{name} activation, ${formula}$. What is its output?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        name, formula = FORMULAS[self.activation]
        total, z = run[weighted_sum], run[add_bias]
        return [
            f"Weigh the inputs: ${products(self.weights, self.inputs)} = {number(total)}$.",
            f"Add the bias: $z = {added([total, self.bias])} = {number(z)}$.",
            f"Apply the {name}: ${formula.replace('z', operand(z))} = {number(run.result)}$.",
        ]
