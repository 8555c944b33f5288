"""How wide a patch of the input one unit sees through a stack of convolutions and poolings.

r = 1 + Σ (kₗ − 1) jₗ, where kₗ is layer l's kernel size and jₗ is the product of the strides
before it. Layers are listed from the input onwards.
"""

from collections.abc import Sequence
from math import prod

from ann_core.steps import step


@step
def extra_cells(kernels: Sequence[int]) -> list[int]:
    """For each layer, the cells that its window spans beyond the first."""
    return [kernel - 1 for kernel in kernels]


@step
def jumps(strides: Sequence[int]) -> list[int]:
    """For each layer, how many pixels apart the neighbouring cells of its input lie."""
    return [prod(strides[:layer]) for layer in range(len(strides))]


@step
def growths(kernels: Sequence[int], strides: Sequence[int]) -> list[int]:
    """The pixels that each layer adds to the field."""
    return [cells * jump for cells, jump in zip(extra_cells(kernels), jumps(strides), strict=True)]


@step
def field_width(added: Sequence[int]) -> int:
    """Before any layer, a unit is a single pixel."""
    return 1 + sum(added)


@step
def receptive_field(kernels: Sequence[int], strides: Sequence[int]) -> int:
    """The width in pixels seen by one unit of the last layer, away from the image's edges."""
    if not kernels or len(kernels) != len(strides) or min(*kernels, *strides) < 1:
        raise ValueError(
            f"Kernels {list(kernels)} and strides {list(strides)} describe no stack of layers. "
            "Give each layer a kernel size and a stride, both 1 or more."
        )
    return field_width(growths(kernels, strides))
