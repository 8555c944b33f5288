"""Each family's forests, which `balance` consults: one for each tier, learned from a trial run.

A trial takes seconds, so the forests of the built-in families are stored in `forests/`. Each is
stored with the first sets of its trial. If the family no longer proposes those, or has no file, a
shorter trial is run on first use.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from question_gen.family import TIERS, Family
from question_gen.proposals import Proposal, noticed, proposals
from question_gen.trees import Forest, grow

FOLDER = Path(__file__).parent / "forests"

CHECKED_SETS = 24


class Trial(NamedTuple):
    sets: int
    trees: int


QUICK, USUAL, LONG = Trial(6000, 120), Trial(24_000, 120), Trial(72_000, 320)
BRIEF = Trial(1500, 40)
"""For a template, whose first question is made while a learner waits."""
FEW_KEPT = 0.15
"""Where the usual trial keeps a smaller share of its sets, too few remain to learn from."""


@lru_cache(4096)
def forest_for(family: type[Family], tier: int) -> Forest:
    if tier not in _tiers(family):
        return forest_for(family, TIERS[0])
    if forest := stored(family, tier):
        return forest
    trial = BRIEF if family.trial_draws else QUICK
    return grow(*noticed(trial_sets(family, tier, trial.sets)), trial.trees, Random(0))


def trial_sets(family: type[Family], tier: int, most: int) -> Iterator[Proposal]:
    """The first sets of the trial on first use."""
    return islice(_trial(family, tier, family.trial_draws), most)


def stored(family: type[Family], tier: int) -> Forest | None:
    path = FOLDER / f"{family.id}.npz"
    if not path.exists():
        return None
    tier = tier if family.tiered else TIERS[0]
    with np.load(path) as file:
        first_sets, *parts = (file[f"{name}{tier}"] for name in ("first_sets", *Forest._fields))
    return Forest(*parts) if first_sets.tolist() == _first_sets(family, tier) else None


def calibrate(family: type[Family]) -> None:
    """Learn the family's forests, and store them."""
    arrays: dict[str, Any] = {}
    for tier in _tiers(family):
        forest, kept = _learn(family, tier, USUAL)
        if kept < FEW_KEPT:
            forest, _ = _learn(family, tier, LONG)
        parts = {"first_sets": _first_sets(family, tier), **forest._asdict()}
        arrays |= {f"{name}{tier}": part for name, part in parts.items()}
    np.savez_compressed(FOLDER / family.id, **arrays)
    forest_for.cache_clear()


def _tiers(family: type[Family]) -> tuple[int, ...]:
    return TIERS if family.tiered else TIERS[:1]


def _learn(family: type[Family], tier: int, trial: Trial) -> tuple[Forest, float]:
    """A forest, and the share of sets that it keeps."""
    cues, ranks = noticed(islice(_trial(family, tier), trial.sets))
    forest = grow(cues, ranks, trial.trees, Random(0))
    return forest, float(forest.chance_to_keep(cues[:2000], ranks[:2000]).mean())


def _first_sets(family: type[Family], tier: int) -> list[list[int]]:
    return [each.shown() for each in islice(_trial(family, tier), CHECKED_SETS)]


def _trial(family: type[Family], tier: int, most_draws: int | None = None) -> Iterator[Proposal]:
    return proposals(family, tier, Random(f"{family.id} {tier} trial"), most_draws)
