"""Backpropagation: the chain rule, applied from the last layer to the first.

Each layer has a delta, ∂L/∂z. Its gradients follow from that delta, and so does the delta of
the layer before it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.layers import Network, forward
from ann_core.losses import Loss, targets_for, through_activation
from ann_core.steps import step


@dataclass(frozen=True, eq=False)
class Gradient:
    """∂L/∂W and ∂L/∂b for one layer, in the shapes of its weights and biases."""

    weights: Array
    biases: Array


@step
def weight_gradient(delta: Array, inputs: Array) -> Array:
    """∂L/∂w = δ × the input that w multiplies, averaged over the examples."""
    delta, inputs = np.atleast_2d(delta, inputs)
    return array(delta.T @ inputs / len(delta))


@step
def bias_gradient(delta: Array) -> Array:
    """∂L/∂b = δ, averaged over the examples."""
    return array(np.atleast_2d(delta).mean(axis=0))


@step
def through_weights(delta: Array, weights: Array) -> Array:
    """∂L/∂x = Σ δ × w, over every unit that x feeds."""
    return delta @ weights


def backpropagate(
    network: Network, inputs: ArrayLike, targets: ArrayLike, loss: Loss
) -> list[Gradient]:
    """The gradient of the loss for each layer, first layer first."""
    passes = forward(network, inputs)
    delta = loss.delta(passes[-1], targets_for(passes[-1], targets))
    gradients = []
    while passes:
        passed = passes.pop()
        gradients.append(Gradient(weight_gradient(delta, passed.inputs), bias_gradient(delta)))
        if passes:
            delta = through_activation(passes[-1], through_weights(delta, passed.layer.weights))
    return gradients[::-1]
