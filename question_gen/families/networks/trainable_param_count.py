"""The trainable parameters of a network with batch normalisation, dropout and frozen layers.

Tier 1 has one hidden layer, with batch normalisation and dropout, and may have no biases. Tier 2
has two, and the first is frozen. Tier 3 has three, with dropout, and a batch normalisation among
the frozen layers as well.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import zip_longest
from math import ceil
from random import Random
from typing import Self

from ann_core import Run
from ann_core.counting import (
    count_biases,
    count_norm_parameters,
    count_parameters,
    count_running_statistics,
    count_trainable,
    count_weights,
    sizes_under_dropout,
)
from question_gen.families.networks import counting_mistakes as shared
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, in_units, number
from question_gen.topics import Topic, Track
from question_gen.wording import counted

STORIES = {
    "plain": "A network has",
    "credit": "A bank is training a network on its small-business loans. It has",
    "clinical": "A hospital is training a network on its own patients' records. It has",
}


def _thinned(
    _: Callable[..., list[int]], sizes: Sequence[int], dropout: Mapping[int, float]
) -> list[int]:
    return [in_units(units * (1 - dropout.get(layer, 0)), 0) for layer, units in enumerate(sizes)]


@dataclass(frozen=True)
class TrainableParamCount(Family):
    layers: tuple[int, ...]
    normalised: tuple[int, ...]
    """The layers, numbered from 1, that batch normalisation follows."""
    dropout: float = 0.0
    """The drop probability after the last hidden layer."""
    frozen: int = 0
    """How many layers are held fixed, from the first on."""
    biases: bool = True
    """Whether the dense layers have them."""

    id = "trainable-param-count"
    topic = Topic.NETWORKS
    place = 40
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        mistake(
            "count-running-stats",
            count_norm_parameters,
            lambda count, widths: [sum(count(widths)), *count_running_statistics(widths)],
            "The running means and variances are counted, although they are only averaged from "
            "the data. Batch normalisation then adds {wrong:sum} instead of {right:sum}. "
            "Keras includes them in its total, but not in its trainable count.",
        ),
        mistake(
            "omit-norm-params",
            count_norm_parameters,
            lambda count, widths: [0],
            "Batch normalisation is given no parameters, "
            "but its scales and shifts are trained too, and add {right:sum}.",
        ),
        mistake(
            "count-frozen",
            count_trainable,
            lambda count, sizes, normalised, dropout, frozen, biases: count(
                sizes, normalised, dropout, 0, biases
            ),
            "What is frozen is counted too, although training leaves it as it is, "
            "so the count is {wrong} instead of {right}.",
        ),
        mistake(
            "dropout-removes-params",
            sizes_under_dropout,
            _thinned,
            "Dropout is taken to remove units for good, so the layer sizes are {wrong} instead of "
            "{right}. It only silences different units at each step, and all of them are trained.",
            rare=True,
        ),
        shared.DROP_BIAS,
        replace(
            shared.DROP_HIDDEN_BIAS,
            why_not="Only the output layer is given biases, so they add {wrong:sum} instead of "
            "{right:sum}. Some networks omit them before batch normalisation, but not this one.",
        ),
        mistake(
            "count-bias-twice",
            count_biases,
            lambda count, sizes: [2 * biases for biases in count(sizes)],
            "Each bias is counted as one more weight and then again as a bias, "
            "so the biases add {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "count-absent-bias",
            count_parameters,
            lambda count, sizes, biases: count(sizes, True),
            "Biases are counted, although there are none, "
            "so the dense layers add {wrong} instead of {right}.",
        ),
        mistake(
            "omit-norm-shift",
            count_norm_parameters,
            lambda count, widths: list(widths),
            "Each normalised unit is given a scale but no shift, "
            "so batch normalisation adds {wrong:sum} instead of {right:sum}.",
        ),
        mistake(
            "count-frozen-biases",
            count_trainable,
            lambda count, sizes, normalised, dropout, frozen, biases: (
                count(sizes, normalised, dropout, frozen, biases)
                + biases * sum(sizes[1 : frozen + 1])
            ),
            "Freezing is taken to fix a dense layer's weights but not its biases, "
            "so the count is {wrong} instead of {right}.",
        ),
        mistake(
            "dropout-has-params",
            count_trainable,
            lambda count, sizes, normalised, dropout, frozen, biases: (
                count(sizes, normalised, dropout, frozen, biases)
                + sum(sizes[layer] for layer, rate in dropout.items() if rate)
            ),
            "Dropout is given a parameter for each unit, although its mask is drawn at random and "
            "never trained, so the count is {wrong} instead of {right}.",
        ),
        mistake(
            "omit-last-layer",
            count_parameters,
            lambda count, sizes, biases: count(sizes[:-1], biases),
            "The output layer is left out, so the dense layers add {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        dropout = 0.0 if tier == 2 else rng.choice([0.1, 0.2, 0.25, 0.5])
        widest = (40, 24, 20)[tier - 1]
        # A whole number of units is dropped, so that the mistake of removing them is tempting.
        multiple = Fraction(str(dropout)).denominator
        last = multiple * rng.randint(ceil(4 / multiple), widest // multiple)
        hidden = [*(rng.randint(3, widest) for _ in range(tier - 1)), last]
        return cls(
            layers=(rng.randint(2, widest // tier), *hidden, rng.randint(1, 12)),
            normalised=rng.choice(([(1,)], [(2,)], [(1, 3), (1, 2, 3)])[tier - 1]),
            dropout=dropout,
            frozen=(0, 1, rng.randint(1, 2))[tier - 1],
            biases=tier > 1 or rng.random() < 0.6,
            setting=rng.choice(SETTINGS),
        )

    def faults(self) -> Iterator[str]:
        hidden = len(self.layers) - 2
        if hidden < 1 or min(self.layers) < 1:
            yield "Give layers three or more sizes of at least 1, inputs first, such as [10, 8, 1]."
            return
        if not all(1 <= layer <= hidden for layer in self.normalised):
            yield f"normalised is {list(self.normalised)}. Name hidden layers, from 1 to {hidden}."
        if not 0 <= self.frozen <= hidden:
            yield f"frozen is {self.frozen}. Freeze from 0 to {hidden} layers."
        if not 0 <= self.dropout < 1:
            yield f"dropout is {self.dropout}. Give a probability of at least 0 and below 1."

    def compute(self) -> float:
        dropout = {len(self.layers) - 2: self.dropout}
        return count_trainable(self.layers, self.normalised, dropout, self.frozen, self.biases)

    def decimals(self) -> int:
        return 0

    def plausible(self, value: float) -> bool:
        return value > max(self.layers)

    def stem(self) -> str:
        inputs, *hidden, outputs = self.layers
        items = []
        for layer, units in enumerate(hidden, start=1):
            mark = " (frozen)" * (layer <= self.frozen)
            items.append(f"Dense layer of {counted(units, 'unit')}{mark}")
            if layer in self.normalised:
                items.append(f"Batch normalisation{mark}")
        if self.dropout:
            items.append(f"Dropout, with drop probability {number(self.dropout)}")
        items.append(f"Dense output layer of {counted(outputs, 'unit')}")
        bullets = "\n".join(f"- {item}" for item in items)
        biases = "biases" if self.biases else "no biases"
        return (
            f"{STORIES[self.setting]} {counted(inputs, 'input')}, and then in order:"
            f"\n\n{bullets}\n\n"
            f"Every dense layer is fully connected and uses {biases}. For each unit, batch "
            "normalisation has a scale, a shift, a running mean and a running variance. "
            "How many trainable parameters, those that gradient descent updates, are there?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        weights = run[count_weights]
        biases = run[count_biases] if self.biases else []
        norms = run[count_norm_parameters]
        lines = ["Nothing frozen is updated, so leave all of that out."] * (self.frozen > 0)
        lines += [
            f"The {'output' if layer == len(self.layers) - 1 else 'dense'} layer of "
            f"{counted(self.layers[layer], 'unit')}: {number(self.layers[layer - 1])} × "
            f"{number(self.layers[layer])} = {counted(w, 'weight')}, and "
            f"{counted(b, 'bias') if b else 'no biases'}."
            for layer, (w, b) in enumerate(
                zip_longest(weights, biases, fillvalue=0), self.frozen + 1
            )
        ]
        if norms:
            widths = [self.layers[n] for n in sorted(set(self.normalised)) if n > self.frozen]
            lines.append(
                "Batch normalisation trains only the scale and the shift of each unit: "
                f"{' + '.join(f'2 × {number(units)}' for units in widths)} = {number(sum(norms))}."
            )
        if self.dropout:
            lines.append("Dropout has no parameters of its own, and removes none.")
        return [*lines, f"In all: {added([*weights, *biases, *norms])} = {number(run.result)}."]
