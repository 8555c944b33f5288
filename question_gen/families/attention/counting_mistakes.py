"""Mistakes in counting that attention layers and whole transformers share."""

from ann_core.transformer_counting import (
    count_output_projection,
    count_projection,
    count_stack,
    joined_width,
)
from question_gen.family import mistake

OMIT_OUTPUT_PROJECTION = mistake(
    "omit-output-projection",
    count_output_projection,
    lambda _, shape: 0,
    "Attention is given only its query, key and value projections. "
    "Its output projection has {right} parameters more.",
)

MULTIPLY_BY_HEADS = mistake(
    "multiply-by-heads",
    joined_width,
    lambda _, shape, heads: heads * shape.width,
    "Every head is given the model's full width, so side by side the heads are {wrong} wide "
    "instead of {right}.",
)

ONE_HEAD_ONLY = mistake(
    "one-head-only",
    joined_width,
    lambda join, shape, heads: join(shape, 1),
    "Only one head is counted, which is {wrong} wide. Side by side, the heads are {right} wide.",
)

DROP_BIAS = mistake(
    "drop-bias",
    count_projection,
    lambda count, inputs, outputs, biases: count(inputs, outputs, False),
    "Every bias is left out. For example, one weight matrix with its biases comes to {right}, "
    "but is counted as {wrong}.",
)

COUNT_ABSENT_BIAS = mistake(
    "count-absent-bias",
    count_projection,
    lambda count, inputs, outputs, biases: count(inputs, outputs, True),
    "Biases are counted wherever there are none. For example, one weight matrix of {right} "
    "parameters is counted as {wrong}.",
)

ONE_BLOCK_ONLY = mistake(
    "one-block-only",
    count_stack,
    lambda count, each, layers: count(each, 1),
    "Only one of the repeated layers or blocks is counted, although each has its own parameters, "
    "so they come to {wrong} instead of {right}.",
)
