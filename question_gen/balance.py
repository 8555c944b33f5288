"""Keeping only sets of options that do not give the key away.

A learner meets a family many times and learns any pattern in its options: the key is seldom the
largest, say, or is the one without a round ending. So each proposed set is kept with a probability
that is low where the key has the cues that keys usually have, and high where it does not.

The probabilities come from a trial run with a fixed seed, once for each family and tier in a
process. Let d be the key's cues less the mean of all four options' cues. Minimising
Σ ln(1 + exp(θ·d)) over the trial makes its gradient, Σ sigmoid(θ·d) d, zero. So among sets kept with
probability sigmoid(θ·d), each cue is as common on the key as on any other option.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import count, islice
from math import tanh
from random import Random
from typing import NamedTuple

import numpy as np

from ann_core.activations import sigmoid
from ann_core.arrays import Array
from question_gen.cues import Cue, cues
from question_gen.family import Family
from question_gen.options import propose
from question_gen.outcomes import Outcome, Worksheet
from question_gen.question import NoQuestion

TRIAL_SETS = 4000
TRIAL_SETS_PER_DRAW = 3
"""Sets from one draw share most of their working, which makes the trial quicker."""
MOST_BARREN_DRAWS = 5000
MOST_SETS = 60
"""After so many refusals the best set so far is used, which bounds the time for a question."""
SHRINKAGE = 0.3
"""The ridge penalty on θ, which stops a cue seen only a few times from counting for much."""
NEWTON_STEPS = 7


class Proposal(NamedTuple):
    sheet: Worksheet
    key: Outcome
    wrong: Sequence[Outcome]


def choose(family: type[Family], tier: int, rng: Random) -> Proposal:
    """A draw with its key and three wrong options, any of which looks as much like the key."""
    weights = _weights(family, tier)
    refused = []
    for proposal in islice(_proposals(family, tier, rng), MOST_SETS):
        noticed, rank = _noticed(proposal)
        scores = [sum(weights.get(cue, 0.0) for cue in option) for option in noticed]
        surprise = scores[rank] - sum(scores) / 4
        if rng.random() < (1 + tanh(surprise / 2)) / 2:  # the sigmoid, without NumPy's overhead
            return proposal
        refused.append((surprise, proposal))
    return max(refused, key=lambda each: each[0])[1]


def _proposals(
    family: type[Family], tier: int, rng: Random, per_draw: int = 1
) -> Iterator[Proposal]:
    barren = 0
    while barren < MOST_BARREN_DRAWS:
        barren += 1
        sheet = Worksheet(family.draw(rng, tier))
        key = sheet.work()
        if key is None or not key.fair:
            continue
        for _ in range(per_draw):
            if wrong := propose(sheet, key, rng):
                barren = 0
                yield Proposal(sheet, key, wrong)
    raise NoQuestion(
        f"{family.id}, tier {tier}: {MOST_BARREN_DRAWS:,} draws in a row had no three plausible "
        "wrong options that differ as shown. Add mistakes, or draw numbers that show them."
    )


def _noticed(proposal: Proposal) -> tuple[list[list[Cue]], int]:
    """Each option's cues, lowest option first, and the key's place among them."""
    sheet, key, wrong = proposal
    shown = sorted(each.units for each in (key, *wrong))
    return cues(shown, sheet.decimals), shown.index(key.units)


@cache
def _weights(family: type[Family], tier: int) -> Mapping[Cue, float]:
    """θ for each cue that the trial met. It is negative for a cue that points to the key."""
    rng = Random(f"{family.id} {tier} trial")
    columns: defaultdict[Cue, int] = defaultdict(count().__next__)
    met: list[int] = []
    shares: list[float] = []
    rows: list[int] = []
    trial = islice(_proposals(family, tier, rng, TRIAL_SETS_PER_DRAW), TRIAL_SETS)
    for row, (noticed, key_rank) in enumerate(map(_noticed, trial)):
        for rank, option in enumerate(noticed):
            rows += [row] * len(option)
            met += [columns[cue] for cue in option]
            shares += [(rank == key_rank) - 1 / 4] * len(option)
    differences = np.zeros((TRIAL_SETS, len(columns)))
    np.add.at(differences, (rows, met), shares)
    # Rounded, so that last-bit differences between machines do not change which sets are kept.
    return dict(zip(columns, _minimise(differences).round(3).tolist(), strict=True))


def _minimise(differences: Array) -> Array:
    """Newton's method on Σ ln(1 + exp(θ·d)) + ½ SHRINKAGE θ·θ."""
    theta = np.zeros(differences.shape[1])
    for _ in range(NEWTON_STEPS):
        kept = sigmoid(differences @ theta)
        scaled = differences * np.sqrt(kept * (1 - kept))[:, None]
        curvature = scaled.T @ scaled + SHRINKAGE * np.eye(len(theta))
        theta -= np.linalg.solve(curvature, differences.T @ kept + SHRINKAGE * theta)
    return theta
