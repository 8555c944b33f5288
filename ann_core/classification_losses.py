"""Cross-entropy and hinge loss, from a classifier's outputs and the true labels.

Cross-entropy is −ln of the probability given to what really happened. It takes probabilities or,
with `from_logits`, the z before the sigmoid or softmax, and then stays finite however large z is.

With several classes, outputs have shape (classes,) or (examples, classes), and each label is the
index of the true class.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ann_core.activations import log_softmax, softplus
from ann_core.arrays import Array, array
from ann_core.losses import Reduction, paired, reduce_losses
from ann_core.steps import step

Mask = NDArray[np.bool_]
"""Shape (examples, classes): true at each example's true class."""


@step
def surprise(log_probabilities: Array) -> Array:
    """−ln p: 0 for what was thought certain, and without limit as p falls to 0."""
    return -log_probabilities


@step
def binary_losses(outputs: Array, labels: Array, from_logits: bool) -> Array:
    """−ln p where the label is 1, and −ln(1 − p) where it is 0."""
    if from_logits:
        return surprise(-softplus(np.where(labels == 1, -outputs, outputs)))
    return surprise(_log(np.where(labels == 1, outputs, 1 - outputs)))


def binary_cross_entropy(
    outputs: ArrayLike,
    labels: ArrayLike,
    reduction: Reduction = "mean",
    *,
    from_logits: bool = False,
) -> float:
    """Each output is the probability, or the logit, that its label is 1."""
    given, wanted = paired(outputs, labels)
    if not set(wanted.ravel().tolist()) <= {0, 1}:
        raise ValueError("Each label must be 0 or 1.")
    if not from_logits:
        _check_probabilities(given)
    return reduce_losses(binary_losses(given, wanted, from_logits), reduction)


def log_probabilities(outputs: Array, from_logits: bool) -> Array:
    """ln p for every class."""
    return log_softmax(outputs) if from_logits else _log(outputs)


@step
def surprise_in_unit(log_probabilities: Array, bits: bool) -> Array:
    """From ln p: −log₂ p in bits, or else −ln p, which is in nats."""
    return surprise(log_probabilities / math.log(2) if bits else log_probabilities)


@step
def categorical_losses(outputs: Array, is_true: Mask, from_logits: bool, bits: bool) -> Array:
    """−log p of each example's true class."""
    return surprise_in_unit(log_probabilities(outputs, from_logits)[is_true], bits)


def categorical_cross_entropy(
    outputs: ArrayLike,
    labels: ArrayLike,
    reduction: Reduction = "mean",
    *,
    from_logits: bool = False,
    bits: bool = False,
) -> float:
    """With natural logarithms or, with `bits`, logarithms to base 2."""
    given, is_true = _with_true_classes(outputs, labels)
    if not from_logits:
        _check_probabilities(given)
        if (np.abs(given.sum(axis=-1) - 1) > 1e-6).any():
            raise ValueError("Each example's probabilities must add up to 1.")
    return reduce_losses(categorical_losses(given, is_true, from_logits, bits), reduction)


@step
def score_gaps(scores: Array, is_true: Mask) -> Array:
    """How far each wrong class scores above the true one. Shape (examples, classes − 1)."""
    return scores[~is_true].reshape(len(scores), -1) - scores[is_true][:, None]


@step
def add_margin(gaps: Array, margin: float) -> Array:
    return gaps + margin


@step
def clamp(shortfalls: Array) -> Array:
    """max(0, ·): a class that is beaten by the margin costs nothing, and earns nothing either."""
    return np.maximum(0.0, shortfalls)


@step
def sum_over_classes(terms: Array) -> Array:
    return array(terms.sum(axis=-1))


def hinge_loss(
    scores: ArrayLike, labels: ArrayLike, margin: float = 1.0, reduction: Reduction = "mean"
) -> float:
    """Σ max(0, sⱼ − s_true + margin) over the wrong classes j, for each example."""
    gaps = score_gaps(*_with_true_classes(scores, labels))
    return reduce_losses(sum_over_classes(clamp(add_margin(gaps, margin))), reduction)


def _with_true_classes(outputs: ArrayLike, labels: ArrayLike) -> tuple[Array, Mask]:
    rows = np.atleast_2d(array(outputs))
    is_true = array(labels).reshape(-1, 1) == np.arange(rows.shape[-1])
    if is_true.shape != rows.shape or not 0 < np.count_nonzero(is_true) == len(rows):
        raise ValueError(
            f"The labels do not fit outputs of shape {rows.shape}. "
            f"Give one for each example, a whole number from 0 to {rows.shape[-1] - 1}."
        )
    return rows, is_true


def _check_probabilities(outputs: Array) -> None:
    if not ((outputs >= 0) & (outputs <= 1)).all():
        raise ValueError("Probabilities lie from 0 to 1. For logits, set from_logits.")


def _log(probabilities: Array) -> Array:
    # What was ruled out and then happened has an infinite loss, which is no error.
    with np.errstate(divide="ignore"):
        return np.log(probabilities)
