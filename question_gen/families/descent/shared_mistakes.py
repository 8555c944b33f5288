"""Mistakes that several families on gradient descent have in common."""

from ann_core.batches import count_batches
from ann_core.descent import descend, gradient_now, scale_gradient
from question_gen.family import mistake

ASCEND_GRADIENT = mistake(
    "ascend-gradient",
    descend,
    lambda descend, weight, change: descend(weight, -change),
    "The step is added, which goes uphill, so an update takes the weight to {wrong} instead of "
    "{right}.",
)
OMIT_LEARNING_RATE = mistake(
    "omit-learning-rate",
    scale_gradient,
    lambda scale, gradient, rate: scale(gradient, 1),
    "The learning rate is left out, so the step $η × g$ is {wrong} instead of {right}.",
)
STALE_GRADIENT = mistake(
    "stale-gradient",
    gradient_now,
    lambda now, gradients, done: now(gradients, 0),
    "The first gradient, {wrong}, is used again after it has changed to {right}.",
)
FLOOR_CEIL_SWAP = mistake(
    "floor-ceil-swap",
    count_batches,
    lambda count, rows, size: count(rows - rows % size, size),
    "The rows left over at the end are dropped, as some training loops do, so the updates in an "
    "epoch number {wrong} instead of {right}.",
)
