"""Mistakes that the families on mini-batches have in common."""

from ann_core.batches import count_batches
from question_gen.family import mistake

FLOOR_CEIL_SWAP = mistake(
    "floor-ceil-swap",
    count_batches,
    lambda count, rows, size: count(rows - rows % size, size),
    "The rows left over at the end are dropped, as some training loops do, so the updates in an "
    "epoch number {wrong} instead of {right}.",
)
