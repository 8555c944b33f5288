"""A weight or a bias of the one layer that a network with no activations amounts to.

Tier 1 has one input and one output, so the network is a straight line. Tier 2 has two 2 × 2
matrices, whose order matters. Tier 3 has three layers.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import Self

import numpy as np

from ann_core import Dense, Network, Run, dense
from ann_core.arrays import Array
from ann_core.collapsing import carry_bias, chain_weights, coefficient
from ann_core.layers import add_bias
from question_gen.families.matrices import LARGEST_SIDE, Matrix
from question_gen.families.shared_mistakes import SUBTRACT_BIAS
from question_gen.family import Family, mistake
from question_gen.figures import Figure
from question_gen.figures.networks import weighted_network
from question_gen.numbers import decimals_in, equals, number, operand, pick, products, vector
from question_gen.topics import Topic, Track
from question_gen.wording import matrix_table

MOST_LAYERS = 4


def _alike(later: Array, earlier: Array) -> bool:
    return later.shape == earlier.shape


def _added_weights(chain: Callable[..., Array], later: Array, earlier: Array) -> Array:
    """Entry by entry where the shapes allow it, and otherwise along every path."""
    if _alike(later, earlier):
        return later + earlier
    return chain(later, np.ones_like(earlier)) + chain(np.ones_like(later), earlier)


def _reading(read: Callable[[Array], Array]) -> Callable[..., float]:
    """Work with every layer's weights misread in this way."""
    return lambda find, network, *which: find(
        [replace(layer, weights=read(layer.weights)) for layer in network], *which
    )


def _first_path(network: Network) -> Network:
    """The network with only the first unit of its last hidden layer connected onwards."""
    *hidden, last = network
    return [*hidden, replace(last, weights=last.weights * np.eye(1, last.weights.shape[1]))]


@dataclass(frozen=True)
class LinearCollapse(Family):
    weights: tuple[Matrix, ...]
    biases: tuple[tuple[float, ...], ...]
    row: int = 1
    column: int | None = None
    """Of the weight that is asked for. With no column, the row's bias is asked for."""

    id = "linear-collapse"
    topic = Topic.NETWORKS
    place = 20
    tracks = (Track.FRM, Track.UNIVERSITY)
    mistakes = (
        mistake(
            "add-for-multiply",
            chain_weights,
            _added_weights,
            "One layer's weights are added to the next one's when they should be multiplied, "
            "so combining them gives {wrong} instead of {right}.",
        ),
        mistake(
            "reverse-product",
            chain_weights,
            lambda chain, a, b: chain(b, a) if _alike(a, b) else chain(a, b),
            "The matrices are multiplied in the wrong order, with the earlier layer on the left, "
            "which gives {wrong} instead of {right}, row by row. That order suits courses that "
            "write $x$ as a row, but here it is a column.",
        ),
        mistake(
            "bias-not-propagated",
            carry_bias,
            lambda carry, w, b: b if len(w) == len(b) else carry(np.ones_like(w), b),
            "A layer's biases are passed on without being multiplied by the next layer's weights, "
            "so they contribute {wrong} instead of {right}.",
        ),
        mistake(
            "drop-output-bias",
            coefficient,
            lambda find, network, *which: find(
                [*network[:-1], replace(network[-1], biases=0 * network[-1].biases)], *which
            ),
            "The last layer's own bias is left out, which gives {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "elementwise-product",
            chain_weights,
            lambda chain, a, b: a * b if _alike(a, b) else chain(a, b),
            "The matrices are multiplied entry by entry and not row by column, "
            "which gives {wrong} instead of {right}, row by row.",
        ),
        mistake(
            "transpose-weights",
            coefficient,
            _reading(lambda w: w.T if _alike(w, w.T) else w),
            "Each square matrix is read with its rows and columns swapped, "
            "which gives {wrong} instead of {right}.",
        ),
        mistake(
            "one-path-only",
            coefficient,
            lambda find, network, *which: find(_first_path(network), *which),
            "Only the path through the first unit of the last hidden layer is counted, but every "
            "path adds to the result. That gives {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-weight-signs",
            coefficient,
            _reading(np.abs),
            "Every weight is taken as positive, which gives {wrong} instead of {right}.",
        ),
        mistake(
            "bias-in-slope",
            coefficient,
            lambda find, network, row, column: (
                find(network, row, column) + (0 if column is None else find(network, row, None))
            ),
            "The weight is read off as the output for an input of 1, but that output includes the "
            "bias. This gives {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "multiply-layer-totals",
            chain_weights,
            lambda chain, a, b: chain(a.sum(axis=1, keepdims=True), b.sum(axis=0, keepdims=True)),
            "The weights into a hidden layer are totalled and multiplied by the total of those out "
            "of it. That pairs weights that share no path, so combining the two layers gives "
            "{wrong} instead of {right}.",
        ),
        replace(
            SUBTRACT_BIAS,
            why_not="A later layer's own bias is subtracted from what the earlier ones contribute, "
            "which gives {wrong} instead of {right}.",
            rare=True,
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        sizes = ((1, rng.randint(2, 3), 1), (2, 2, 2), (2, 2, 2, 1))[tier - 1]
        # Whole numbers after the first layer keep every product to one decimal.
        weights = tuple(
            tuple(
                tuple(pick(rng, -4, 5, 0) if depth else pick(rng, -2, 2.5) for _ in range(inputs))
                for _ in range(units)
            )
            for depth, (inputs, units) in enumerate(pairwise(sizes))
        )
        return cls(
            weights,
            biases=tuple(
                tuple(pick(rng, -2 * depth, 2 * depth) for _ in range(units))
                for depth, units in enumerate(sizes[1:], start=1)
            ),
            row=rng.randint(1, sizes[-1]),
            column=rng.choice([None, rng.randint(1, sizes[0])]),
        )

    def faults(self) -> Iterator[str]:
        if not 2 <= len(self.weights) == len(self.biases) <= MOST_LAYERS:
            yield f"Give from 2 to {MOST_LAYERS} layers, each with a matrix of weights and biases."
            return
        sizes = [len(self.weights[0][0]), *map(len, self.weights)]
        if max(sizes) > LARGEST_SIDE:
            yield f"Give each matrix of weights at most {LARGEST_SIDE} rows and columns."
        for n, (inputs, units) in enumerate(pairwise(sizes)):
            if any(len(row) != inputs for row in self.weights[n]):
                yield f"Give each row of weights[{n}] {inputs} numbers, one for each of its inputs."
            if len(self.biases[n]) != units:
                yield f"Give biases[{n}] {units} numbers, one for each row of weights[{n}]."
        if not 1 <= self.row <= sizes[-1]:
            yield f"row is {self.row}. Choose from 1 to {sizes[-1]}."
        if self.column is not None and not 1 <= self.column <= sizes[0]:
            yield f"column is {self.column}. Choose from 1 to {sizes[0]}, or none for the bias."

    @property
    def network(self) -> list[Dense]:
        return list(map(dense, self.weights, self.biases))

    def compute(self) -> float:
        column = None if self.column is None else self.column - 1
        return coefficient(self.network, self.row - 1, column)

    def decimals(self) -> int:
        """Enough for the answer to be exact, within reason."""
        needed = 0
        for weights, biases in zip(self.weights, self.biases, strict=True):
            needed += max(decimals_in(weight) for row in weights for weight in row)
            needed = max(needed, *map(decimals_in, biases))
        return min(max(needed, 1), 4)

    def figure(self) -> Figure:
        return weighted_network(self.network)

    def _is_line(self) -> bool:
        return len(self.weights) == 2 and len(self.weights[0][0]) == len(self.weights[1]) == 1

    def stem(self) -> str:
        if self._is_line():
            first, [second] = self.weights
            return (
                f"A network has one input $x$, {len(first)} hidden units and one output $ŷ$, with "
                "no activation anywhere: each unit just adds its bias to its weighted sum. "
                f"The hidden units have weights ${vector(w for [w] in first)}$ and biases "
                f"${vector(self.biases[0])}$. The output unit has weights ${vector(second)}$ on "
                f"them and bias ${number(self.biases[1][0])}$. The whole network is a "
                f"straight line, $ŷ = wx + b$. What is ${'w' if self.column else 'b'}$?"
            )
        formula, tables = "x", []
        for n, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True), start=1):
            formula = f"W_{n}{formula if n == 1 else f'({formula})'} + b_{n}"
            columns = [f"Column {each + 1}" for each in range(len(weights[0]))]
            rows = [(*row, bias) for row, bias in zip(weights, biases, strict=True)]
            tables.append(matrix_table(f"$W_{n}$", rows, [*columns, f"Bias $b_{n}$"]))
        return "\n\n".join(
            [
                f"A network with no activations computes $ŷ = {formula}$, where $x$ is a column.",
                *tables,
                f"One layer, $ŷ = Wx + b$, computes just the same. What is {self._asked()}?",
            ]
        )

    def _asked(self) -> str:
        if len(self.weights[-1]) > 1:
            if self.column:
                return f"the entry of $W$ in row {self.row}, column {self.column}"
            return f"entry {self.row} of $b$"
        return f"the weight in $W$ on input {self.column}" if self.column else "$b$"

    def solution(self, run: Run[float]) -> list[str]:
        if self.column:
            passed = [np.array(self.weights[0]), *run.results(chain_weights)]
            signals = [each[:, self.column - 1] for each in passed]
            chained = "".join(f"W_{n}" for n in range(len(self.weights), 0, -1))
            what = (
                "The slope $w$" if self._is_line() else f"Column {self.column} of $W = {chained}$"
            )
            opening = (
                f"{what} is the change in $ŷ$ when "
                f"${'x' if self._is_line() else f'x_{self.column}'}$ rises by 1, whatever the "
                f"biases. That rise changes the first layer's outputs by ${vector(signals[0])}$."
            )
        else:
            signals = [np.array(self.biases[0]), *run.results(add_bias)]
            opening = (
                "The bias $b$ is the output when $x = 0$. "
                f"The first layer then passes on just its biases, ${vector(signals[0])}$."
            )

        def unit(depth: int, row: int) -> str:
            total = products(self.weights[depth][row], signals[depth - 1])
            if not self.column:
                total += f" + {operand(self.biases[depth][row])}"
            return f"${total} {equals(signals[depth][row])}$"

        action = "weighs those changes" if self.column else "weighs those and adds its own bias"
        middle = [
            f"Each unit of layer {depth + 1} {action}: "
            f"{' and '.join(unit(depth, row) for row in range(len(self.weights[depth])))}."
            for depth in range(1, len(self.weights) - 1)
        ]
        output = f"Output unit {self.row}" if len(self.weights[-1]) > 1 else "The output unit"
        return [opening, *middle, f"{output} {action}: {unit(len(middle) + 1, self.row - 1)}."]
