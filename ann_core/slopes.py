"""The slope of an activation: how far a unit's output moves for each small change in z."""

import numpy as np
from numpy.typing import ArrayLike

from ann_core.activations import SOFTMAX, Activation
from ann_core.arrays import Array, array
from ann_core.backprop import through_weights
from ann_core.layers import activate, add_bias, weighted_sum
from ann_core.steps import step


@step
def slope_from_output(output: Array, activation: Activation) -> Array:
    """g′(z), from a = g(z) alone. The forward pass has already worked a out."""
    if activation is SOFTMAX:
        raise ValueError("Softmax has no single slope, as every z moves every output.")
    return activation.backward(output, np.ones_like(output))


def slope_at(z: ArrayLike, activation: Activation) -> Array:
    """g′(z)"""
    return slope_from_output(activate(array(z), activation), activation)


@step
def input_slopes(
    inputs: ArrayLike, weights: ArrayLike, bias: float, activation: Activation
) -> Array:
    """∂a/∂x = g′(z) × w for each input of one neuron, by the chain rule."""
    row = np.atleast_2d(array(weights))
    z = add_bias(weighted_sum(array(inputs), row), array(bias))
    return through_weights(slope_at(z, activation), row)


@step
def through_slope(slope: Array, upstream: float) -> Array:
    """∂L/∂z = g′(z) × ∂L/∂a, by the chain rule."""
    return slope * upstream
