"""How many parameters a dense network has, from its layer sizes alone.

Sizes run from the inputs to the outputs: (10, 8, 4, 1) has 10 inputs, two hidden layers, 1 output.
"""

from collections.abc import Collection, Mapping, Sequence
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


@step
def count_norm_parameters(widths: Sequence[int]) -> list[int]:
    """For each normalisation, a scale γ and a shift β for every unit."""
    return [2 * units for units in widths]


def count_running_statistics(widths: Sequence[int]) -> list[int]:
    """For each batch normalisation, every unit's mean and variance: stored, but not trained."""
    return [2 * units for units in widths]


@step
def sizes_under_dropout(sizes: Sequence[int], dropout: Mapping[int, float]) -> list[int]:
    """Dropout silences units for one step at a time. It removes none, so the sizes stand."""
    if not all(0 <= layer < len(sizes) and 0 <= rate < 1 for layer, rate in dropout.items()):
        raise ValueError(
            f"Dropout {dict(dropout)} does not fit sizes {list(sizes)}. "
            "Map the number of a layer to a probability of at least 0 and below 1."
        )
    return list(sizes)


@step
def count_trainable(
    sizes: Sequence[int],
    normalised: Collection[int] = (),
    dropout: Mapping[int, float] | None = None,
    frozen: int = 0,
    biases: bool = True,
) -> int:
    """The parameters that training changes, when the first `frozen` layers are held fixed.

    Layers are numbered from 1. Batch normalisation follows those in `normalised`, and is frozen
    with its layer. `dropout` maps a layer to the drop probability after it. `biases` says
    whether the dense layers have them.
    """
    check_sizes(sizes)
    layers = range(1, len(sizes))
    if not 0 <= frozen < len(layers) or not set(normalised) <= set(layers):
        raise ValueError(
            f"Sizes {list(sizes)} have layers 1 to {len(layers)}. "
            "Normalise only those, and leave at least the last unfrozen."
        )
    sizes = sizes_under_dropout(sizes, dropout or {})
    widths = [sizes[layer] for layer in layers[frozen:] if layer in normalised]
    return count_parameters(sizes[frozen:], biases) + sum(count_norm_parameters(widths))
