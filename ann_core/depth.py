"""Why gradients vanish or explode with depth, in a chain of layers of one unit each.

On its way back through a layer, a gradient is multiplied by the activation's slope and by the
weight. Factors below 1 in size shrink it geometrically, and factors above 1 swell it.
"""

from collections.abc import Sequence
from math import prod

from ann_core.steps import step


@step
def layer_factor(weight: float, slope: float) -> float:
    """∂a/∂x = w × g′(z), for a layer a = g(wx + b)."""
    return weight * slope


@step
def layer_factors(weights: Sequence[float], slopes: Sequence[float]) -> list[float]:
    if len(weights) != len(slopes):
        raise ValueError(
            f"There are {len(weights)} weights but {len(slopes)} slopes. "
            "Give one of each for every layer."
        )
    return [layer_factor(weight, slope) for weight, slope in zip(weights, slopes, strict=True)]


@step
def compound(factors: Sequence[float]) -> float:
    """The chain rule: the slopes of layers in a row multiply."""
    return prod(factors)


@step
def gradient_at_input(upstream: float, weights: Sequence[float], slopes: Sequence[float]) -> float:
    """∂L/∂x at the start of the chain, from the gradient `upstream` at its last output."""
    return upstream * compound(layer_factors(weights, slopes))
