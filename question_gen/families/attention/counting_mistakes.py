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
    "No biases are counted, so the first part that has them comes to {wrong} instead of {right}.",
)

COUNT_ABSENT_BIAS = mistake(
    "count-absent-bias",
    count_projection,
    lambda count, inputs, outputs, biases: count(inputs, outputs, True),
    "Biases are counted where there are none, so the first such part comes to {wrong} instead of "
    "{right}.",
)

ONE_BLOCK_ONLY = mistake(
    "one-block-only",
    count_stack,
    lambda count, each, layers: count(each, 1),
    "The stack is counted as if its members shared one set of parameters, "
    "so it comes to {wrong} instead of {right}.",
)
