"""Fitting a linear model ŷ = w·x by gradient descent, a batch at a time.

The loss of a batch is the mean of ½(ŷ − y)². A batch of one is stochastic gradient descent, and a
batch of every example is full-batch descent. For an intercept, add an input that is always 1.
"""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.backprop import weight_gradient
from ann_core.batches import batch_slices
from ann_core.descent import update
from ann_core.layers import weighted_sum
from ann_core.losses import output_error
from ann_core.steps import step


@step
def weights_now(path: Sequence[Array]) -> Array:
    """Each batch sees the weights as the batch before it left them."""
    return path[-1]


@step
def fit_one_epoch(
    weights: ArrayLike, inputs: ArrayLike, targets: ArrayLike, learning_rate: float, batch_size: int
) -> Array:
    """The weights after one pass through the examples, in order. Inputs have a row for each."""
    path, inputs, targets = [array(weights)], array(inputs), array(targets)
    if inputs.ndim != 2 or targets.shape != inputs.shape[:1]:
        raise ValueError(
            f"Inputs of shape {inputs.shape} do not fit targets of shape {targets.shape}. "
            "Give one row of inputs and one target for each example."
        )
    for batch in batch_slices(len(inputs), batch_size):
        errors = output_error(weighted_sum(inputs[batch], weights_now(path)), targets[batch])
        gradient = weight_gradient(errors[:, None], inputs[batch])[0]
        path.append(update(path[-1], gradient, learning_rate))
    return path[-1]
