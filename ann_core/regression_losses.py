"""Squared error between predictions and targets, in the forms that courses use."""

import math

from numpy.typing import ArrayLike

from ann_core.arithmetic import square
from ann_core.arrays import Array
from ann_core.losses import Reduction, divisor, output_error, paired
from ann_core.steps import step


@step
def sum_of_squares(errors: Array) -> float:
    return float(square(errors).sum())


@step
def halve_if(loss: float, halved: bool) -> float:
    """A ½ in the loss cancels the 2 that differentiating a square brings down."""
    return loss / 2 if halved else loss


@step
def root_if(loss: float, rooted: bool) -> float:
    """A square root puts the loss back in the units of the targets."""
    return math.sqrt(loss) if rooted else loss


def squared_error(
    predictions: ArrayLike,
    targets: ArrayLike,
    reduction: Reduction = "mean",
    *,
    halved: bool = False,
    rooted: bool = False,
) -> float:
    """The mean or the sum of (ŷ − y)² over every entry. The mean is MSE, and rooted it is RMSE."""
    errors = output_error(*paired(predictions, targets))
    loss = sum_of_squares(errors) / divisor(errors.size, reduction)
    return root_if(halve_if(loss, halved), rooted)
