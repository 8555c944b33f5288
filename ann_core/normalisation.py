"""Batch and layer normalisation: y = γ(x − μ) / √(σ² + ε) + β.

They differ only in which values share a mean μ and a variance σ². In a batch of shape
(examples, features), batch normalisation takes them down each column, and layer normalisation
along each row. Either way, every feature has a scale γ and a shift β of its own.
"""

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.steps import step

EPSILON = 1e-5

OVER_EXAMPLES, OVER_FEATURES = 0, 1
"""The axes of batch normalisation and of layer normalisation."""


@step
def mean_over(values: Array, axis: int) -> Array:
    """μ = Σx / n"""
    return array(values.sum(axis=axis, keepdims=True) / values.shape[axis])


@step
def variance_over(deviations: Array, axis: int) -> Array:
    """σ² = Σ(x − μ)² / n"""
    return array((deviations**2).sum(axis=axis, keepdims=True) / deviations.shape[axis])


@step
def centre(values: Array, mean: Array) -> Array:
    """x − μ"""
    return values - mean


@step
def standard_deviation(variance: Array, epsilon: float) -> Array:
    """√(σ² + ε). The ε keeps it above 0 when the values are all alike."""
    if epsilon < 0 or (variance + epsilon <= 0).any():
        raise ValueError(
            f"ε is {epsilon}. Give one of at least 0, and above 0 if the values may be all alike."
        )
    return np.sqrt(variance + epsilon)


@step
def scale_and_shift(standardised: Array, gamma: ArrayLike, beta: ArrayLike) -> Array:
    """γx̂ + β"""
    return array(gamma) * standardised + array(beta)


def statistics(values: Array, axis: int) -> tuple[Array, Array]:
    """The mean and the variance along an axis."""
    mean = mean_over(values, axis)
    return mean, variance_over(values - mean, axis)


def normalise(
    values: ArrayLike,
    mean: ArrayLike,
    variance: ArrayLike,
    gamma: ArrayLike = 1.0,
    beta: ArrayLike = 0.0,
    epsilon: float = EPSILON,
) -> Array:
    """With a running mean and variance, this is batch normalisation after training."""
    standardised = centre(array(values), array(mean)) / standard_deviation(array(variance), epsilon)
    return scale_and_shift(standardised, gamma, beta)


def batch_norm(
    batch: ArrayLike, gamma: ArrayLike = 1.0, beta: ArrayLike = 0.0, epsilon: float = EPSILON
) -> Array:
    """Each feature, normalised over the examples of the batch, as in training."""
    values = _checked(batch, gamma, beta)
    return normalise(values, *statistics(values, OVER_EXAMPLES), gamma, beta, epsilon)


def layer_norm(
    batch: ArrayLike, gamma: ArrayLike = 1.0, beta: ArrayLike = 0.0, epsilon: float = EPSILON
) -> Array:
    """Each example, normalised over its own features."""
    values = _checked(batch, gamma, beta)
    return normalise(values, *statistics(values, OVER_FEATURES), gamma, beta, epsilon)


@step
def peers(batch: Array, example: int, feature: int, axis: int) -> Array:
    """The values that share their mean and variance with this one, itself included."""
    return array(batch[:, feature] if axis == OVER_EXAMPLES else batch[example])


def normalise_one(
    batch: ArrayLike,
    example: int,
    feature: int,
    axis: int,
    gamma: float = 1.0,
    beta: float = 0.0,
    epsilon: float = EPSILON,
) -> float:
    """One entry of `batch_norm` or `layer_norm`, with no work on the others."""
    values = _checked(batch, gamma, beta)
    mean, variance = statistics(peers(values, example, feature, axis), 0)
    return normalise(values[example, feature], mean, variance, gamma, beta, epsilon).item()


def _checked(batch: ArrayLike, gamma: ArrayLike, beta: ArrayLike) -> Array:
    values = array(batch)
    if values.ndim != 2 or not values.size:
        raise ValueError(
            f"The batch has shape {values.shape}. "
            "Give a row for each example and a column for each feature."
        )
    if not {array(gamma).shape, array(beta).shape} <= {(), values.shape[1:]}:
        raise ValueError(
            f"The batch has {values.shape[1]} features. Give one γ and one β for each, or for all."
        )
    return values
