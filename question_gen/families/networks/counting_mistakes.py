"""Mistakes in counting the weights and biases of dense layers."""

from itertools import pairwise

from ann_core.counting import count_biases, count_weights
from question_gen.family import mistake

DROP_BIAS = mistake(
    "drop-bias",
    count_biases,
    lambda count, sizes: [0],
    "Only the weights are counted. The biases, {right:sum}, are trained too.",
)
COUNT_BIAS_TWICE = mistake(
    "count-bias-twice",
    count_weights,
    lambda count, sizes: [count([before + 1, n])[0] for before, n in pairwise(sizes)],
    "The bias is counted as one more input to each unit and then again as a bias, "
    "so the weights are {wrong:sum} instead of {right:sum}.",
)
