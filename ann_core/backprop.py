"""Backpropagation: the chain rule, applied from the last layer to the first.

Each layer has a delta, ∂L/∂z. Its gradients follow from that delta, and so does the delta of
the layer before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.layers import LayerPass, Network, forward
from ann_core.losses import Loss, targets_for, through_activation
from ann_core.steps import step


@dataclass(frozen=True, eq=False)
class Gradient:
    """∂L/∂W and ∂L/∂b for one layer, in the shapes of its weights and biases."""

    weights: Array
    biases: Array


@step
def output_delta(last: LayerPass, targets: Array, loss: Loss) -> Array:
    """∂L/∂z of the last layer, where the backward pass starts."""
    return loss.delta(last, targets)


@step
def weight_gradient(delta: Array, inputs: Array) -> Array:
    """∂L/∂w = δ × the input that w multiplies, averaged over the examples."""
    return delta[:, None] * inputs if delta.ndim == 1 else (delta / len(delta)).T @ inputs


@step
def bias_gradient(delta: Array) -> Array:
    """∂L/∂b = δ, averaged over the examples."""
    return delta if delta.ndim == 1 else array(delta.sum(axis=0) / len(delta))


@step
def through_weights(delta: Array, weights: Array) -> Array:
    """∂L/∂x = Σ δ × w, over every unit that x feeds."""
    return delta @ weights


def layer_deltas(
    passes: Sequence[LayerPass], delta: Array, masks: Sequence[Array] | None = None
) -> list[Array]:
    """∂L/∂z for each layer, first layer first, from a forward pass and the last layer's delta.

    With dropout, `masks` holds for each hidden layer the array that its outputs were multiplied by
    before the next layer read them. A pass's own `outputs` are those from before the mask.
    """
    if masks is not None and len(masks) != len(passes) - 1:
        raise ValueError(
            f"There are {len(masks)} masks for {len(passes) - 1} hidden layers. "
            "Give one mask for each layer but the last."
        )
    deltas = [delta]
    for hidden in reversed(range(len(passes) - 1)):
        upstream = through_weights(deltas[-1], passes[hidden + 1].layer.weights)
        if masks is not None:
            upstream = upstream * masks[hidden]
        deltas.append(through_activation(passes[hidden], upstream))
    return deltas[::-1]


def backward(
    passes: Sequence[LayerPass], delta: Array, masks: Sequence[Array] | None = None
) -> list[Gradient]:
    """Each layer's gradient, first layer first. The arguments are those of `layer_deltas`."""
    return [
        Gradient(weight_gradient(own, passed.inputs), bias_gradient(own))
        for passed, own in zip(passes, layer_deltas(passes, delta, masks), strict=True)
    ]


def backpropagate(
    network: Network, inputs: ArrayLike, targets: ArrayLike, loss: Loss
) -> list[Gradient]:
    """The gradient of the loss for each layer, first layer first."""
    passes = forward(network, inputs)
    return backward(passes, output_delta(passes[-1], targets_for(passes[-1], targets), loss))
