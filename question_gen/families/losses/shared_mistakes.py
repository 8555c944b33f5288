"""Mistakes that several losses invite."""

import math

import numpy as np

from ann_core.classification_losses import surprise
from ann_core.losses import divisor
from question_gen.family import mistake

MEAN_SUM_SWAP = mistake(
    "mean-sum-swap",
    divisor,
    lambda divide, examples, reduction: divide(examples, "sum" if reduction == "mean" else "mean"),
    "Mean and sum are swapped, so the total is divided by {wrong} instead of {right}. "
    "Courses differ on this, so follow the question.",
)
DROP_MINUS = mistake(
    "drop-minus",
    surprise,
    lambda surprise, logs: -surprise(logs),
    "The minus sign is dropped, giving {wrong} instead of {right}. A cross-entropy is never "
    "negative.",
)
WRONG_LOG_BASE = mistake(
    "wrong-log-base",
    surprise,
    lambda surprise, logs: surprise(logs / math.log(10)),
    r"The calculator's log key, which is base 10, is used for $\ln$, giving {wrong} instead of "
    "{right}.",
).or_else(
    lambda surprise, logs: surprise(logs / math.log(2)),
    "Logarithms are taken to base 2, giving {wrong} instead of {right}. "
    r"Other courses measure in bits like this, but here the logarithm is $\ln$.",
)
SKIP_LOG = mistake(
    "skip-log",
    surprise,
    lambda _, logs: 1 - np.exp(logs),
    "No logarithm is taken. The loss is measured by how far a probability falls short of 1, "
    "giving {wrong} instead of {right}.",
)
