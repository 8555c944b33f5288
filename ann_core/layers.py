"""Neurons, dense layers and the forward pass.

A neuron weighs its inputs, adds its bias and applies an activation: a = g(w·x + b). A dense layer
is several neurons that read the same inputs, and a network is a sequence of layers.

Inputs are one example, shape (inputs,), or a batch, shape (examples, inputs).
"""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from ann_core.activations import IDENTITY, Activation
from ann_core.arrays import Array, array
from ann_core.steps import step


@dataclass(frozen=True, eq=False)
class Dense:
    weights: Array  # (units, inputs): one row for each neuron
    biases: Array  # (units,)
    activation: Activation


Network = Sequence[Dense]


@dataclass(frozen=True, eq=False)
class LayerPass:
    """What went through one layer, which is all that backpropagation needs to know."""

    layer: Dense
    inputs: Array
    z: Array
    outputs: Array


def dense(weights: ArrayLike, biases: ArrayLike, activation: Activation = IDENTITY) -> Dense:
    """Build a layer from lists or arrays, checking that they fit together."""
    layer = Dense(array(weights), array(biases), activation)
    if layer.weights.ndim != 2 or layer.biases.shape != layer.weights.shape[:1]:
        raise ValueError(
            f"Weights of shape {layer.weights.shape} do not fit biases of shape "
            f"{layer.biases.shape}. Give one row of weights and one bias for each unit."
        )
    return layer


@step
def weighted_sum(inputs: Array, weights: Array) -> Array:
    """w·x, for each row of weights."""
    if inputs.shape[-1:] != weights.shape[-1:]:
        raise ValueError(
            f"Inputs of shape {inputs.shape} do not fit weights of shape {weights.shape}. "
            "Give each neuron one weight for each input."
        )
    return inputs @ weights.T


@step
def add_bias(total: Array, bias: Array) -> Array:
    """z = w·x + b"""
    return total + bias


@step
def activate(z: Array, activation: Activation) -> Array:
    """a = g(z)"""
    return activation.function(z)


@step
def neuron(inputs: ArrayLike, weights: ArrayLike, bias: float, activation: Activation) -> float:
    """The output of one neuron for one example."""
    total = weighted_sum(array(inputs), array(weights))
    return float(activate(add_bias(total, array(bias)), activation))


def forward(network: Network, inputs: ArrayLike) -> list[LayerPass]:
    """Feed each layer's outputs to the next, keeping what each one computed."""
    if not network:
        raise ValueError("A network needs at least one layer.")
    passes = []
    signal = array(inputs)
    for layer in network:
        z = add_bias(weighted_sum(signal, layer.weights), layer.biases)
        passes.append(LayerPass(layer, signal, z, activate(z, layer.activation)))
        signal = passes[-1].outputs
    return passes


def predict(network: Network, inputs: ArrayLike) -> Array:
    """The outputs of the last layer."""
    return forward(network, inputs)[-1].outputs
