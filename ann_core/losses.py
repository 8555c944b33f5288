"""Losses: how far a network's outputs are from their targets.

Each is summed over the outputs of an example and averaged over the examples. A loss reads the whole
last layer, not only its outputs, because cross-entropy stays finite only if it is worked from z.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ann_core.activations import SIGMOID, SOFTMAX, log_softmax, softplus
from ann_core.arrays import Array, array
from ann_core.layers import LayerPass, Network, forward
from ann_core.steps import step

Reduction = Literal["mean", "sum"]
"""How the losses of several examples become one number."""


@dataclass(frozen=True)
class Loss:
    name: str
    terms: Callable[[LayerPass, Array], Array] = field(repr=False)
    """Each output's share of the loss."""
    delta: Callable[[LayerPass, Array], Array] = field(repr=False)
    """∂L/∂z of the last layer, for each example."""


@step
def output_error(outputs: Array, targets: Array) -> Array:
    """a − y"""
    return outputs - targets


@step
def through_activation(passed: LayerPass, upstream: Array) -> Array:
    """∂L/∂z = ∂L/∂a × g′(z)"""
    return passed.layer.activation.backward(passed.outputs, upstream)


def _squared_terms(last: LayerPass, targets: Array) -> Array:
    """½(a − y)²"""
    return output_error(last.outputs, targets) ** 2 / 2


def _squared_delta(last: LayerPass, targets: Array) -> Array:
    return through_activation(last, output_error(last.outputs, targets))


def _cross_entropy_terms(last: LayerPass, targets: Array) -> Array:
    """−y ln a after a softmax, and −y ln a − (1 − y) ln(1 − a) after a sigmoid."""
    _check_last_layer(last, targets)
    if last.layer.activation is SOFTMAX:
        return -targets * log_softmax(last.z)
    return targets * softplus(-last.z) + (1 - targets) * softplus(last.z)


def _cross_entropy_delta(last: LayerPass, targets: Array) -> Array:
    """The logarithm cancels the activation's slope, which leaves a − y."""
    _check_last_layer(last, targets)
    return output_error(last.outputs, targets)


def _check_last_layer(last: LayerPass, targets: Array) -> None:
    activation = last.layer.activation
    if activation not in (SIGMOID, SOFTMAX):
        raise ValueError(
            f"Cross-entropy needs probabilities, but the last layer is {activation.name}. "
            "End the network with a sigmoid or a softmax."
        )
    if activation is SOFTMAX and np.abs(targets.sum(axis=-1) - 1).max() > 1e-6:
        raise ValueError("After a softmax, each example's targets must add up to 1, as (0, 1, 0).")


SQUARED_ERROR = Loss("squared error", _squared_terms, _squared_delta)
CROSS_ENTROPY = Loss("cross-entropy", _cross_entropy_terms, _cross_entropy_delta)


def targets_for(last: LayerPass, targets: ArrayLike) -> Array:
    """The targets as an array, in the shape of the outputs."""
    return paired(last.outputs, targets)[1]


def evaluate(network: Network, inputs: ArrayLike, targets: ArrayLike, loss: Loss) -> float:
    """The network's loss on these examples."""
    last = forward(network, inputs)[-1]
    return float(loss.terms(last, targets_for(last, targets)).sum(axis=-1).mean())


@step
def divisor(examples: int, reduction: Reduction) -> int:
    """What the total loss is divided by: the number of examples for a mean, and 1 for a sum."""
    if reduction not in ("mean", "sum"):
        raise ValueError(f"The reduction is {reduction!r}. Choose 'mean' or 'sum'.")
    if examples < 1:
        raise ValueError("A loss needs at least one example.")
    return examples if reduction == "mean" else 1


def reduce_losses(losses: Array, reduction: Reduction) -> float:
    """The mean or the sum of the examples' losses."""
    return float(losses.sum()) / divisor(losses.size, reduction)


def paired(outputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    """Both as arrays, refusing shapes that NumPy would silently broadcast."""
    given, wanted = array(outputs), array(targets)
    if wanted.shape != given.shape:
        raise ValueError(
            f"Targets have shape {wanted.shape}, but the outputs have shape {given.shape}. "
            "Give one target for each output of each example."
        )
    return given, wanted
