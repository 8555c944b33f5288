"""Each family's forests, which `balance` consults: one for each tier, learned from a trial run.

A trial takes seconds, so the forests of the built-in families are stored in `forests/`. Each is
stored with the first sets of its trial. If the family no longer proposes those, or has no file, a
shorter trial is run on first use.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from question_gen.family import TIERS, Family
from question_gen.proposals import Proposal, noticed, proposals
from question_gen.trees import Forest, grow

FOLDER = Path(__file__).parent / "forests"

STORED_TRIAL_SETS = 24_000
QUICK_TRIAL_SETS = 6000
CHECKED_SETS = 24


@cache
def forest_for(family: type[Family], tier: int) -> Forest:
    return stored(family, tier) or _learn(family, tier, QUICK_TRIAL_SETS)


def stored(family: type[Family], tier: int) -> Forest | None:
    path = FOLDER / f"{family.id}.npz"
    if not path.exists():
        return None
    with np.load(path) as file:
        first_sets, *parts = (file[name][tier - 1] for name in ("first_sets", *Forest._fields))
    return Forest(*parts) if first_sets.tolist() == _first_sets(family, tier) else None


def calibrate(family: type[Family]) -> None:
    """Learn the family's forests from a long trial, and store them."""
    forests = [_learn(family, tier, STORED_TRIAL_SETS) for tier in TIERS]
    asked, limits, scores = zip(*forests, strict=True)
    first_sets = [_first_sets(family, tier) for tier in TIERS]
    np.savez_compressed(
        FOLDER / family.id, first_sets=first_sets, asked=asked, limits=limits, scores=scores
    )
    forest_for.cache_clear()


def _learn(family: type[Family], tier: int, sets: int) -> Forest:
    return grow(*noticed(islice(_trial(family, tier), sets)), Random(0))


def _first_sets(family: type[Family], tier: int) -> list[list[int]]:
    return [each.shown() for each in islice(_trial(family, tier), CHECKED_SETS)]


def _trial(family: type[Family], tier: int) -> Iterator[Proposal]:
    return proposals(family, tier, Random(f"{family.id} {tier} trial"))
