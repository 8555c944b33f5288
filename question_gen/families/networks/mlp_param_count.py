"""The trainable parameters of a dense network.

Tier 1 has one hidden layer, tier 2 has two, and tier 3 has three or four. Only tiers 2 and 3 have
a credit or a clinical setting.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import prod
from random import Random
from typing import Self

from ann_core import Run, count_parameters
from ann_core.counting import count_biases, count_weights
from question_gen.families.networks import counting_mistakes as shared
from question_gen.family import SETTINGS, Family, mistake
from question_gen.figures import Figure
from question_gen.figures.networks import network_outline
from question_gen.numbers import added, number
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import counted, listed

STORIES = {
    "plain": "A fully connected network has",
    "credit": "A bank assesses loan applications with a fully connected network. It has",
    "clinical": "A hospital screens patients' records with a fully connected network. It has",
}
STORIES_OF_CLASSES = {
    **STORIES,
    "credit": "A bank sorts card payments into categories with a fully connected network. It has",
    "clinical": "A hospital assigns diagnosis codes with a fully connected network. It has",
}
"""For more than two outputs, which a decision to lend or to refer would not need."""


@dataclass(frozen=True)
class MlpParamCount(Family):
    layers: tuple[int, ...]

    id = "mlp-param-count"
    topic = Topic.NETWORKS
    place = 30
    tracks = EVERY_TRACK
    mistakes = (
        shared.DROP_BIAS,
        mistake(
            "drop-output-bias",
            count_biases,
            lambda count, sizes: [*count(sizes)[:-1], 0],
            "The output layer is given no biases, "
            "so the biases are {wrong:sum} instead of {right:sum}.",
            stacks=True,
        ),
        mistake(
            "bias-on-inputs",
            count_biases,
            lambda count, sizes: [sizes[0], *count(sizes)],
            "The inputs are given biases, although they are only data, "
            "so the biases are {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "one-bias-per-layer",
            count_biases,
            lambda count, sizes: [1 for _ in count(sizes)],
            "Each layer is given one bias, not one for each unit, "
            "so the biases are {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "omit-last-layer",
            count_parameters,
            lambda count, sizes: count(sizes[:-1]),
            "The output layer is left out, so the count is {wrong} instead of {right}.",
        ),
        mistake(
            "multiply-all-sizes",
            count_weights,
            lambda count, sizes: [prod(sizes)],
            "All the layer sizes are multiplied together, which counts paths and not connections, "
            "so the weights are {wrong:sum} instead of {right:sum}.",
            rare=True,
        ),
        mistake(
            "bias-per-weight",
            count_biases,
            lambda count, sizes: count_weights(sizes),
            "Each connection is given a bias, although a unit has only one, "
            "so the biases are {wrong:sum} instead of {right:sum}.",
            rare=True,
        ),
        mistake(
            "count-bias-twice",
            count_weights,
            lambda count, sizes: [count([before + 1, n])[0] for before, n in pairwise(sizes)],
            "The bias is counted as one more input to each unit and then again as a bias, "
            "so the weights are {wrong:sum} instead of {right:sum}.",
        ),
        shared.DROP_HIDDEN_BIAS,
        mistake(
            "bias-node-as-unit",
            count_weights,
            lambda count, sizes: [*count(sizes), sum(sizes[:-2])],
            "Diagrams draw a bias as one more node in each hidden layer, and here that node is "
            "given incoming weights, so the weights are {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "bias-node-as-input",
            count_weights,
            lambda count, sizes: count([sizes[0] - 1, *sizes[1:]]),
            "One of the inputs is taken for the bias node that diagrams draw beside them, "
            "so the weights are {wrong:sum} instead of {right:sum}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        depth = tier if tier < 3 else rng.randint(3, 4)
        widest = (30, 40, 64)[tier - 1]
        hidden = [rng.randint(3, widest) for _ in range(depth)]
        outputs = rng.choice(
            [1, 2, rng.randint(3, 10), rng.randint(2, widest), rng.randint(2, widest)]
        )
        layers = (rng.randint(2, widest), *hidden, outputs)
        return cls(layers, setting="plain" if tier == 1 else rng.choice(SETTINGS))

    def faults(self) -> Iterator[str]:
        if len(self.layers) < 2 or min(self.layers) < 1:
            yield (
                f"layers is {list(self.layers)}, which describes no network. "
                "Give two or more sizes of at least 1, inputs first, such as [10, 8, 4, 1]."
            )

    def compute(self) -> float:
        return count_parameters(self.layers)

    def decimals(self) -> int:
        return 0

    def plausible(self, value: float) -> bool:
        return value > max(self.layers)

    def figure(self) -> Figure:
        return network_outline(self.layers)

    def stem(self) -> str:
        inputs, *hidden, outputs = self.layers
        middle = "no hidden layer"
        if len(hidden) == 1:
            middle = f"one hidden layer of {counted(hidden[0], 'unit')}"
        elif hidden:
            sizes = listed([str(units) for units in hidden])
            middle = f"{len(hidden)} hidden layers of {sizes} units"
        stories = STORIES_OF_CLASSES if outputs > 2 else STORIES
        return (
            f"{stories[self.setting]} {counted(inputs, 'input')}, {middle}, and "
            f"{counted(outputs, 'output unit')}. Every layer uses biases. "
            "How many trainable parameters does it have?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        weights, biases = run[count_weights], run[count_biases]
        names = [*(f"Hidden layer {n}" for n in range(1, len(weights))), "Output layer"]
        lines = [
            f"{name}: {number(before)} × {number(units)} = {counted(w, 'weight')}, and "
            f"{counted(b, 'bias')} (one for each unit)."
            for name, (before, units), w, b in zip(
                names, pairwise(self.layers), weights, biases, strict=True
            )
        ]
        return [*lines, f"Weights and biases: {added([*weights, *biases])} = {number(run.result)}."]
