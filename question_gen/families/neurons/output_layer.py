"""The hardest tier of several families: a value for each class must first be worked out."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from ann_core import Run, dense, predict
from ann_core.arrays import Array
from ann_core.layers import add_bias
from question_gen.families.matrices import Matrix
from question_gen.families.working import weighed
from question_gen.family import Family
from question_gen.numbers import equals, pick, vector
from question_gen.wording import CLASSES, table


def draw_layer(rng: Random) -> dict[str, Any]:
    """The givens of a layer with two inputs and three classes."""
    return {
        "inputs": (pick(rng, -2, 2), pick(rng, -2, 2)),
        "weights": tuple((pick(rng, -1.2, 1.2), pick(rng, -1.2, 1.2)) for _ in range(3)),
        "biases": tuple(pick(rng, -1.2, 1.5) for _ in range(3)),
    }


@dataclass(frozen=True, kw_only=True)
class WithOutputLayer(Family):
    inputs: tuple[float, ...] = ()
    weights: Matrix = ()
    """One row for each class."""
    biases: tuple[float, ...] = ()

    def layer_z(self) -> Array:
        return predict([dense(self.weights, self.biases)], self.inputs)

    def layer_faults(self, rival: str, rival_given: bool) -> Iterator[str]:
        """`rival` names the given that states the layer's results outright."""
        if rival_given == bool(self.inputs or self.weights or self.biases):
            yield f"Give either {rival}, or inputs, weights and biases."
        elif not rival_given and (
            len(self.weights) != len(self.biases)
            or {len(row) for row in self.weights} != {len(self.inputs)}
        ):
            yield "Give each class one bias and one row of weights, with a weight for each input."

    def layer_stem(self, noun: str) -> str:
        rows = zip(CLASSES, map(vector, self.weights), self.biases, strict=False)
        return (
            f"Its last layer receives $x = {vector(self.inputs)}$ and gives each class the {noun} "
            f"$z = w · x + b$.{table(['Class', 'Weights $w$', 'Bias $b$'], rows)}"
        )

    def layer_working(self, run: Run[float]) -> list[str]:
        return [
            f"Class {name}: $z = {weighed(row, self.inputs, bias)} {equals(z)}$."
            for name, row, bias, z in zip(
                CLASSES, self.weights, self.biases, run[add_bias], strict=False
            )
        ]
