"""Gradient descent: move each parameter a little way downhill, w ← w − η × ∂L/∂w."""

from collections.abc import Sequence
from typing import TypeVar

from ann_core.arrays import Array
from ann_core.backprop import Gradient
from ann_core.layers import Dense, Network
from ann_core.steps import step

Weight = TypeVar("Weight", float, Array)


@step
def scale_gradient(gradient: Weight, learning_rate: float) -> Weight:
    """η × ∂L/∂w"""
    return learning_rate * gradient


@step
def descend(weight: Weight, change: Weight) -> Weight:
    """The gradient points uphill, so the change is subtracted."""
    return weight - change


@step
def decayed_rate(learning_rate: float, decay: float, updates_done: int) -> float:
    """Exponential decay: the rate is multiplied by `decay` after each update."""
    return learning_rate * decay**updates_done


@step
def update(weight: Weight, gradient: Weight, learning_rate: float) -> Weight:
    """One update of a weight, or of an array of them."""
    return descend(weight, scale_gradient(gradient, learning_rate))


@step
def gradient_now(gradients: Sequence[float], updates_done: int) -> float:
    """The slope changes as the weight moves, so each update has a gradient of its own."""
    return gradients[updates_done]


@step
def update_repeatedly(
    weight: float, gradients: Sequence[float], learning_rate: float, decay: float = 1.0
) -> float:
    """The weight after one update for each gradient, in order."""
    for done in range(len(gradients)):
        rate = decayed_rate(learning_rate, decay, done)
        weight = update(weight, gradient_now(gradients, done), rate)
    return weight


def update_network(
    network: Network, gradients: Sequence[Gradient], learning_rate: float
) -> list[Dense]:
    """A new network, one update further on. The old one is left as it was."""
    return [
        Dense(
            weights=update(layer.weights, gradient.weights, learning_rate),
            biases=update(layer.biases, gradient.biases, learning_rate),
            activation=layer.activation,
        )
        for layer, gradient in zip(network, gradients, strict=True)
    ]
