"""How many parameters a dense network has, from its layer sizes alone.

Sizes run from the inputs to the outputs: (10, 8, 4, 1) has 10 inputs, two hidden layers, 1 output.
"""

from collections.abc import Sequence
from itertools import pairwise

from ann_core.steps import step


def check_sizes(sizes: Sequence[int]) -> None:
    if len(sizes) < 2 or min(sizes) < 1:
        raise ValueError(
            f"Layer sizes {list(sizes)} describe no network. "
            "Give the inputs and at least one layer, each of size 1 or more."
        )


@step
def count_weights(sizes: Sequence[int]) -> list[int]:
    """For each layer, a weight from every unit before it to every unit in it."""
    return [before * units for before, units in pairwise(sizes)]


@step
def count_biases(sizes: Sequence[int]) -> list[int]:
    """For each layer, a bias for every unit. The inputs are data, and have none."""
    return list(sizes[1:])


@step
def count_parameters(sizes: Sequence[int], biases: bool = True) -> int:
    check_sizes(sizes)
    return sum(count_weights(sizes)) + (sum(count_biases(sizes)) if biases else 0)
