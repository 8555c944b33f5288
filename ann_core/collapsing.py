"""Layers with no activation collapse into one, which is why a network needs a non-linearity.

W₂(W₁x + b₁) + b₂ = (W₂W₁)x + (W₂b₁ + b₂)
"""

from functools import reduce

from ann_core.activations import IDENTITY
from ann_core.arrays import Array
from ann_core.layers import Dense, Network, add_bias
from ann_core.steps import step


@step
def chain_weights(later: Array, earlier: Array) -> Array:
    """W₂W₁: multiply the weights along each path from an input to an output, and add the paths."""
    return later @ earlier


@step
def carry_bias(later: Array, bias: Array) -> Array:
    """W₂b₁: the later layer weighs the earlier one's bias like any other input."""
    return later @ bias


def merge(first: Dense, second: Dense) -> Dense:
    """One layer that computes what these two do in turn. Only the second may have an activation."""
    if first.activation is not IDENTITY:
        raise ValueError(
            f"A {first.activation.name} layer cannot be merged with the next. "
            "Only the last layer may have an activation."
        )
    if second.weights.shape[1] != len(first.biases):
        raise ValueError(
            f"A layer of {len(first.biases)} units cannot feed weights of shape "
            f"{second.weights.shape}. Give each neuron one weight for each input."
        )
    weights = chain_weights(second.weights, first.weights)
    biases = add_bias(carry_bias(second.weights, first.biases), second.biases)
    return Dense(weights, biases, second.activation)


def collapse(network: Network) -> Dense:
    """The one layer that computes what the whole network does."""
    if not network:
        raise ValueError("A network needs at least one layer.")
    return reduce(merge, network)


@step
def coefficient(network: Network, output: int, source: int | None) -> float:
    """The collapsed layer's weight from input `source` to `output`, or with None its bias."""
    layer = collapse(network)
    return float(layer.biases[output] if source is None else layer.weights[output, source])
