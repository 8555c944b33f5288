"""Keeping only sets of options that do not give the key away.

A learner meets a family many times and learns any pattern in its options: the key is seldom the
largest, say, or is the one without a round ending. So each proposed set is kept with a probability
that is low where the key has the cues that keys usually have, and high where it does not.

The probabilities are learned from a trial run with a fixed seed, once for each family and tier in
a process. Nothing is stored, so they can never fall out of step with a family's definition.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from random import Random
from threading import Lock
from typing import NamedTuple

import numpy as np

from ann_core.arrays import Array
from question_gen.cues import cues
from question_gen.family import Family
from question_gen.options import propose
from question_gen.outcomes import Outcome, Worksheet
from question_gen.question import NoQuestion
from question_gen.trees import Forest, Indices, grow

TRIAL_SETS = 6000
TRIAL_SETS_PER_DRAW = 4
"""Sets from one draw share most of their working, which makes the trial quicker."""
SETS_AT_ONCE = 3
"""Judging a few sets costs NumPy no more than judging one."""
MOST_SETS = 90
"""After so many refusals the best set so far is used, which bounds the time for a question."""
MOST_BARREN_DRAWS = 5000

# Threads that want a family at the same moment wait for one trial, and do not each run their own.
_trial_locks: dict[tuple[type[Family], int], Lock] = {}


class Proposal(NamedTuple):
    sheet: Worksheet
    key: Outcome
    wrong: Sequence[Outcome]


def choose(family: type[Family], tier: int, rng: Random) -> Proposal:
    """A draw with its key and three wrong options, any of which looks as much like the key."""
    with _trial_locks.setdefault((family, tier), Lock()):
        forest = _forest(family, tier)
    proposed = proposals(family, tier, rng)
    refused: list[tuple[float, Proposal]] = []
    while len(refused) < MOST_SETS:
        batch = list(islice(proposed, SETS_AT_ONCE))
        for proposal, chance in zip(batch, forest.chance_to_keep(*_noticed(batch)), strict=True):
            if rng.random() < chance:
                return proposal
            refused.append((chance, proposal))
    return max(refused, key=lambda each: each[0])[1]


@cache
def _forest(family: type[Family], tier: int) -> Forest:
    rng = Random(f"{family.id} {tier} trial")
    trial = islice(proposals(family, tier, rng, TRIAL_SETS_PER_DRAW), TRIAL_SETS)
    return grow(*_noticed(trial), rng)


def proposals(
    family: type[Family], tier: int, rng: Random, per_draw: int = 1
) -> Iterator[Proposal]:
    """An endless run of fair sets of options, before any is refused for showing its key."""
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


def _noticed(proposed: Iterable[Proposal]) -> tuple[Array, Indices]:
    """The cues of each set, and the rank of its key, from 0 for the lowest option."""
    shown, decimals, ranks = [], [], []
    for sheet, key, wrong in proposed:
        shown.append(sorted(each.units for each in (key, *wrong)))
        decimals.append(sheet.decimals)
        ranks.append(shown[-1].index(key.units))
    return cues(shown, decimals), np.array(ranks)
