"""Activation functions, each beside its derivative.

An activation turns a unit's z into its output a. Without one, any stack of layers is only
a straight line. Nothing here overflows, however large z is.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arithmetic import complement, square
from ann_core.arrays import Array, array
from ann_core.steps import step

LARGEST_UNSHIFTED = 30.0
"""Beyond this, either way, softmax first subtracts each row's largest z, to keep eᶻ in range."""


@dataclass(frozen=True)
class Activation:
    name: str
    function: Callable[[ArrayLike], Array] = field(repr=False)
    backward: Callable[[Array, Array], Array] = field(repr=False)
    """Takes the output a and ∂L/∂a, and gives ∂L/∂z."""


def softplus(z: ArrayLike) -> Array:
    """ln(1 + eᶻ)"""
    return np.logaddexp(0.0, array(z))


def sigmoid(z: ArrayLike) -> Array:
    """1 / (1 + e⁻ᶻ), with slope a(1 − a)."""
    return np.exp(-softplus(-array(z)))


def tanh(z: ArrayLike) -> Array:
    """(eᶻ − e⁻ᶻ) / (eᶻ + e⁻ᶻ), with slope 1 − a²."""
    return np.tanh(array(z))


def relu(z: ArrayLike) -> Array:
    """max(0, z), with slope 1 where z > 0 and 0 elsewhere."""
    return np.maximum(0.0, array(z))


def log_softmax(z: ArrayLike) -> Array:
    """ln softmax(z), finite even where the softmax itself rounds to 0."""
    # Taking the largest z from all of them changes nothing, and keeps every eᶻ at most 1.
    shifted = array(z) - np.max(z, axis=-1, keepdims=True)
    return array(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


@step
def exponentiate(z: Array) -> Array:
    """eᶻ, which is positive whatever the sign of z."""
    return np.exp(z)


@step
def normalising_sum(scores: Array) -> Array:
    """The total of each row of scores, kept as a column so that the row can be divided by it."""
    return array(scores.sum(axis=-1, keepdims=True))


@step
def share_out(scores: Array) -> Array:
    """Each score as a share of its row's total."""
    return scores / normalising_sum(scores)


@step
def softmax(z: ArrayLike) -> Array:
    """eᶻ / Σeᶻ along the last axis. Every z moves every output: ∂aᵢ/∂zⱼ = aᵢ(δᵢⱼ − aⱼ)."""
    logits = array(z)
    largest = logits.max(axis=-1, keepdims=True)
    # Shifting a row changes no share. Ordinary rows are left, so that their steps read as by hand.
    if np.abs(largest).max() > LARGEST_UNSHIFTED:
        logits = logits - largest
    return share_out(exponentiate(logits))


IDENTITY = Activation("identity", array, lambda a, upstream: upstream)
SIGMOID = Activation("sigmoid", sigmoid, lambda a, upstream: upstream * a * complement(a))
TANH = Activation("tanh", tanh, lambda a, upstream: upstream * complement(square(a)))
RELU = Activation("relu", relu, lambda a, upstream: upstream * (a > 0))
SOFTMAX = Activation(
    "softmax",
    softmax,
    lambda a, upstream: a * (upstream - (upstream * a).sum(axis=-1, keepdims=True)),
)

ACTIVATIONS = {each.name: each for each in (IDENTITY, SIGMOID, TANH, RELU, SOFTMAX)}


def leaky_relu(leak: float) -> Activation:
    """z where z > 0 and leak × z elsewhere, so that a unit that is off can still learn."""
    if not 0 <= leak < 1:
        raise ValueError(f"The leak is {leak}. Give one from 0 to below 1, such as 0.1.")
    return Activation(
        "leaky relu",
        lambda z: np.maximum(array(z), leak * array(z)),
        lambda a, upstream: upstream * np.where(a > 0, 1.0, leak),
    )
