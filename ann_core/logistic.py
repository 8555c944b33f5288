"""Logistic regression: one sigmoid neuron, read in terms of odds.

The odds of an event are p / (1 − p). The model says that their logarithm is z = b + w·x, so adding
1 to a feature multiplies the odds by e to the power of its coefficient.

Features are one case, shape (features,), or several, shape (cases, features).
"""

import numpy as np
from numpy.typing import ArrayLike

from ann_core.activations import exponentiate
from ann_core.arithmetic import complement
from ann_core.arrays import Array, array
from ann_core.layers import add_bias, weighted_sum
from ann_core.steps import step

LARGEST_LOG_ODDS = 700.0
"""eᶻ overflows soon after this, and the probability has long since rounded to 1."""


@step
def odds_from_probability(probability: Array) -> Array:
    """p / (1 − p)"""
    if ((probability < 0) | (probability >= 1)).any():
        raise ValueError("Only a probability from 0 to below 1 has finite odds.")
    return probability / complement(probability)


@step
def probability_from_odds(odds: Array) -> Array:
    """odds / (1 + odds)"""
    return odds / (1 + odds)


def log_odds(features: ArrayLike, coefficients: ArrayLike, intercept: float) -> Array:
    """z = b + w·x"""
    return add_bias(weighted_sum(array(features), array(coefficients)), array(intercept))


@step
def predicted_odds(features: ArrayLike, coefficients: ArrayLike, intercept: float) -> Array:
    """eᶻ"""
    return exponentiate(log_odds(features, coefficients, intercept))


@step
def predicted_probability(features: ArrayLike, coefficients: ArrayLike, intercept: float) -> Array:
    """eᶻ / (1 + eᶻ), which is the sigmoid of z."""
    z = log_odds(features, coefficients, intercept)
    return probability_from_odds(exponentiate(np.minimum(z, LARGEST_LOG_ODDS)))


@step
def feature_changes(before: Array, after: Array) -> Array:
    if before.shape != after.shape:
        raise ValueError(
            f"Features of shapes {before.shape} and {after.shape} cannot be compared. "
            "Give both cases the same features."
        )
    return after - before


@step
def odds_ratio(before: ArrayLike, after: ArrayLike, coefficients: ArrayLike) -> Array:
    """The odds after the features change, over the odds before. The intercept cancels."""
    changes = feature_changes(array(before), array(after))
    return exponentiate(weighted_sum(changes, array(coefficients)))


@step
def scale_odds(odds: Array, ratio: Array) -> Array:
    return odds * ratio


@step
def revised_probability(probability: ArrayLike, ratio: ArrayLike) -> Array:
    """What a probability becomes when its odds are multiplied by an odds ratio."""
    odds = odds_from_probability(array(probability))
    return probability_from_odds(scale_odds(odds, array(ratio)))
