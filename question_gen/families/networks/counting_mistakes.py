"""Mistakes in counting the biases of dense layers."""

from ann_core.counting import count_biases
from question_gen.family import mistake

DROP_BIAS = mistake(
    "drop-bias",
    count_biases,
    lambda count, sizes: [0],
    "Only the weights are counted. The biases, {right:sum}, are trained too.",
)
DROP_HIDDEN_BIAS = mistake(
    "drop-hidden-bias",
    count_biases,
    lambda count, sizes: count(sizes)[-1:],
    "Only the output layer is given biases, so the biases are {wrong:sum} instead of {right:sum}.",
)
