"""The mistakes of `logistic-odds`, most of which confuse probability, odds and log-odds."""

from dataclasses import replace

import numpy as np

from ann_core.activations import exponentiate
from ann_core.logistic import (
    feature_changes,
    log_odds,
    odds_from_probability,
    predicted_odds,
    predicted_probability,
    probability_from_odds,
    revised_probability,
    scale_odds,
)
from question_gen.families.shared_mistakes import (
    DROP_BIAS,
    FLIP_Z_SIGN,
    IGNORE_WEIGHT_SIGNS,
    SKIP_EXP,
    either,
)
from question_gen.family import mistake

MISTAKES = (
    replace(
        DROP_BIAS,
        why_not="The intercept is left out, so the log-odds are {wrong} instead of {right}.",
    ),
    replace(
        FLIP_Z_SIGN,
        why_not="The sign of the log-odds is flipped, to {wrong} instead of {right}, "
        "which describes the event not happening.",
    ),
    mistake(
        "odds-as-probability",
        probability_from_odds,
        lambda _, odds: odds,
        "The odds, {wrong}, are reported as the probability. "
        "The probability is odds / (1 + odds), which is {right}.",
    ),
    mistake(
        "skip-activation",
        predicted_probability,
        lambda _, *model: log_odds(*model),
        "The log-odds, {wrong}, are reported without being turned into a probability, {right}.",
    ),
    replace(
        SKIP_EXP,
        why_not="The coefficients work on the scale of logarithms. "
        "The result, {wrong}, is used as it stands instead of being exponentiated to {right}.",
    ),
    either(
        mistake(
            "probability-as-odds",
            predicted_odds,
            lambda odds, *model: probability_from_odds(odds(*model)),
            "The probability, {wrong}, is reported. The odds, $p / (1 − p)$, are {right}.",
        ),
        mistake(
            "probability-as-odds",
            odds_from_probability,
            lambda _, probability: probability,
            "A's probability, {wrong}, is used as A's odds, which are {right}.",
        ),
    ),
    mistake(
        "odds-ratio-as-risk-ratio",
        revised_probability,
        lambda _, probability, ratio: scale_odds(probability, ratio),
        "The odds ratio multiplies the probability, when it should multiply the odds, "
        "giving {wrong} instead of {right}.",
    ),
    mistake(
        "reverse-difference",
        feature_changes,
        lambda changes, before, after: changes(after, before),
        "A is compared with B, not B with A, so the features change by {wrong} instead of {right}.",
    ),
    mistake(
        "per-unit-odds-ratio",
        feature_changes,
        lambda changes, before, after: np.sign(changes(before, after)),
        "A coefficient is the effect of one unit, and the size of each change is ignored: "
        "the features change by {wrong} instead of {right}.",
        stacks=True,
    ),
    replace(
        IGNORE_WEIGHT_SIGNS,
        why_not="Every coefficient is taken as positive, so the weighted sum is {wrong} instead of "
        "{right}.",
    ),
    mistake(
        "wrong-log-base",
        exponentiate,
        lambda _, z: 10.0**z,
        "The logarithm is natural, but is undone with a power of 10, giving {wrong} instead of "
        "{right}.",
    ),
)
