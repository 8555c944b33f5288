"""The output of one neuron.

Tier 1 has two positive inputs. Tier 2 has three of either sign, and adds tanh. Tier 3 has four,
and names the activation without printing its formula. Tiers 2 and 3 vary the setting.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import ACTIVATIONS, Run, neuron
from ann_core.layers import activate, add_bias, weighted_sum
from question_gen.families.faults import weight_faults
from question_gen.families.shared_mistakes import (
    DROP_BIAS,
    FLIP_Z_SIGN,
    IGNORE_WEIGHT_SIGNS,
    SUBTRACT_BIAS,
    wrong_activation,
)
from question_gen.families.working import activated
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, equals, number, pick, products, vector
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import FORMULAS, NAMES, listed

MOST_INPUTS_WITH_FORMULA = 3

# Standardised, the features can be of either sign.
STORIES = {
    "credit": (
        "A neuron in a lender's default model reads a borrower's standardised",
        ("income", "debt", "credit score", "years in work"),
    ),
    "clinical": (
        "A neuron in a sepsis alert reads a patient's standardised",
        ("heart rate", "temperature", "blood pressure", "breathing rate"),
    ),
}


@dataclass(frozen=True)
class NeuronOutput(Family):
    inputs: tuple[float, ...]
    weights: tuple[float, ...]
    bias: float
    activation: Literal["sigmoid", "tanh", "relu"]

    id = "neuron-output"
    topic = Topic.NEURONS
    place = 10
    tracks = EVERY_TRACK
    mistakes = (
        DROP_BIAS,
        FLIP_Z_SIGN,
        IGNORE_WEIGHT_SIGNS,
        mistake(
            "skip-activation",
            activate,
            lambda _, z, activation: z,
            "The activation is never applied, so $z$ itself, {wrong}, is reported instead of "
            "{right}.",
        ),
        wrong_activation(
            "The NAME activation is applied in place of the one named, "
            "so the output is {wrong} instead of {right}."
        ),
        mistake(
            "bias-after-activation",
            neuron,
            lambda fire, inputs, weights, bias, g: fire(inputs, weights, 0, g) + bias,
            "The bias, {bias}, is added after the activation when it belongs inside $z$, "
            "so the output is {wrong} instead of {right}.",
        ),
        SUBTRACT_BIAS,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = tier + 1
        return cls(
            inputs=tuple(pick(rng, 0 if tier == 1 else -3, 3) for _ in range(size)),
            weights=tuple(pick(rng, -1.2, 1.2) for _ in range(size)),
            bias=pick(rng, -1.5, 1.5),
            activation=rng.choice(
                ["sigmoid", "relu"] if tier == 1 else ["sigmoid", "tanh", "relu"]
            ),
            setting="plain" if tier == 1 else rng.choice(SETTINGS),
        )

    def faults(self) -> Iterator[str]:
        yield from weight_faults(self.inputs, self.weights)

    def compute(self) -> float:
        return neuron(self.inputs, self.weights, self.bias, ACTIVATIONS[self.activation])

    def asks_probability(self) -> bool:
        return self.activation == "sigmoid"

    def plausible(self, value: float) -> bool:
        if self.activation == "relu":
            return value >= 0
        return (0.02 if self.activation == "sigmoid" else -0.98) < value < 0.98

    def stem(self) -> str:
        activation = f"the {NAMES[self.activation]} activation"
        if len(self.inputs) <= MOST_INPUTS_WITH_FORMULA:
            activation += f", ${FORMULAS[self.activation]}$"
        opening = f"A neuron has inputs $x = {vector(self.inputs)}$,"
        if self.setting in STORIES:
            reads, features = STORIES[self.setting]
            size = len(self.inputs)
            named = listed(features[:size]) if size <= len(features) else "features"
            opening = f"{reads} {named}, $x = {vector(self.inputs)}$. It has"
        return (
            f"{opening} weights $w = {vector(self.weights)}$ and bias $b = {number(self.bias)}$. "
            f"It computes $z = w · x + b$ and applies {activation}. What is its output?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        total, z = float(run[weighted_sum]), float(run[add_bias])
        formula, filled = FORMULAS[self.activation], activated(self.activation, z)
        weigh = (
            f"Weigh the inputs: $w · x = {products(self.weights, self.inputs)} {equals(total)}$."
        )
        add = f"Add the bias: $z = {added([total, self.bias])} {equals(z)}$."
        apply = f"Apply the {NAMES[self.activation]}: ${formula} = {filled} {equals(run.result)}$."
        if self.activation == "relu":
            # A positive z is the answer itself, so it waits for the last line, which is no hint.
            rule = "A ReLU keeps a positive $z$ as it is, and turns a negative one into 0."
            return [weigh, rule, f"{add} {apply}"]
        return [weigh, add, apply]
