"""Penalties on large weights: λ₁Σ|w| (L1, LASSO), λ₂Σw² (L2, ridge), or both (elastic net).

`l1` and `l2` are the strengths λ₁ and λ₂. There is no ½ in the L2 penalty, so its slope is 2λ₂w,
and PyTorch's `weight_decay` is twice `l2`. Biases are never penalised.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.backprop import Gradient
from ann_core.descent import gradient_now, update
from ann_core.layers import Network
from ann_core.steps import step


@step
def penalised_parameters(network: Network) -> Array:
    """Every layer's weights, in one list. A bias only shifts an output, and is left out."""
    return np.concatenate([layer.weights.ravel() for layer in network])


@step
def l1_size(weights: Array) -> float:
    """Σ|w|"""
    return float(np.abs(weights).sum())


@step
def l2_size(weights: Array) -> float:
    """Σw²"""
    return float(np.vdot(weights, weights))


@step
def l1_slope(weights: Array) -> Array:
    """The slope of |w| is the sign of w, and is taken as 0 at the kink."""
    return array(np.sign(weights))


@step
def l2_slope(weights: Array) -> Array:
    """The slope of w² is 2w."""
    return 2 * weights


@step
def scale_size(size: float, strength: float) -> float:
    """λ × Σ|w| or λ × Σw²"""
    return strength * size


@step
def scale_slope(slope: Array, strength: float) -> Array:
    """λ × sign(w) or λ × 2w"""
    return strength * slope


@step
def penalty(weights: ArrayLike, l1: float = 0.0, l2: float = 0.0) -> float:
    """λ₁Σ|w| + λ₂Σw²"""
    _check_strengths(l1, l2)
    terms = ((l1_size, l1), (l2_size, l2))
    return float(
        sum(scale_size(size(array(weights)), strength) for size, strength in terms if strength)
    )


@step
def penalty_gradient(weights: ArrayLike, l1: float = 0.0, l2: float = 0.0) -> Array:
    """λ₁ sign(w) + 2λ₂w, in the shape of the weights."""
    _check_strengths(l1, l2)
    weights = array(weights)
    terms = ((l1_slope, l1), (l2_slope, l2))
    slopes = [scale_slope(slope(weights), strength) for slope, strength in terms if strength]
    return sum(slopes[1:], slopes[0]) if slopes else np.zeros_like(weights)


def network_penalty(network: Network, l1: float = 0.0, l2: float = 0.0) -> float:
    """The penalty on every layer's weights."""
    return penalty(penalised_parameters(network), l1, l2)


@step
def add_penalty(data_loss: float, penalty: float) -> float:
    return data_loss + penalty


def penalised_loss(data_loss: float, network: Network, l1: float = 0.0, l2: float = 0.0) -> float:
    """What training minimises: the loss on the data plus the penalty."""
    return add_penalty(data_loss, network_penalty(network, l1, l2))


@step
def add_penalty_gradient(data_gradient: Array, penalty_gradient: Array) -> Array:
    if data_gradient.shape != penalty_gradient.shape:
        raise ValueError(
            f"A gradient of shape {data_gradient.shape} does not fit weights of shape "
            f"{penalty_gradient.shape}. Give one gradient for each weight."
        )
    return data_gradient + penalty_gradient


def penalised_gradient(
    weights: ArrayLike, data_gradient: ArrayLike, l1: float = 0.0, l2: float = 0.0
) -> Array:
    """The gradient of the penalised loss, from that of the loss on the data."""
    return add_penalty_gradient(array(data_gradient), penalty_gradient(weights, l1, l2))


def penalised_gradients(
    network: Network, gradients: Sequence[Gradient], l1: float = 0.0, l2: float = 0.0
) -> list[Gradient]:
    """Each layer's gradient from `backpropagate`, with the penalty's added for its weights."""
    if not (l1 or l2):
        return list(gradients)
    return [
        Gradient(penalised_gradient(layer.weights, gradient.weights, l1, l2), gradient.biases)
        for layer, gradient in zip(network, gradients, strict=True)
    ]


@step
def regularised_update(
    weights: ArrayLike,
    data_gradient: ArrayLike,
    learning_rate: float,
    l1: float = 0.0,
    l2: float = 0.0,
) -> Array:
    """One update of plain gradient descent on the penalised loss."""
    gradient = penalised_gradient(weights, data_gradient, l1, l2)
    return update(array(weights), gradient, learning_rate)


def regularised_descent(
    weight: float,
    data_gradients: Sequence[float],
    learning_rate: float,
    l1: float = 0.0,
    l2: float = 0.0,
) -> float:
    """One weight after an update for each gradient, the penalty's being found afresh each time."""
    for done in range(len(data_gradients)):
        gradient = gradient_now(data_gradients, done)
        weight = float(regularised_update(weight, gradient, learning_rate, l1, l2))
    return weight


def _check_strengths(l1: float, l2: float) -> None:
    if not (l1 >= 0 and l2 >= 0):
        raise ValueError(f"The penalty strengths are {l1} and {l2}. Give each as 0 or more.")
