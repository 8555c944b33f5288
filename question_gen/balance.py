"""Keeping only sets of options that do not give the key away.

A learner meets a family many times and learns any pattern in its options: the key is seldom the
largest, say, or is the one without a round ending. So each proposed set is kept with a probability
that is low where the key has the cues that keys usually have, and high where it does not.
"""

from itertools import islice
from random import Random

from question_gen.calibration import forest_for
from question_gen.family import Family
from question_gen.proposals import Proposal, noticed, proposals

SETS_AT_ONCE = 4
"""Judging a few sets costs NumPy no more than judging one."""
MOST_SETS = 400
"""After so many refusals the best set so far is used, which bounds the time for a question."""


def choose(family: type[Family], tier: int, rng: Random) -> Proposal:
    """A draw with its key and three wrong options, any of which looks as much like the key."""
    forest = forest_for(family, tier)
    proposed = proposals(family, tier, rng)
    # Only the best is held on to, since each keeps all its working for the collector to walk.
    best: list[tuple[float, Proposal]] = []
    for _ in range(MOST_SETS // SETS_AT_ONCE):
        batch = list(islice(proposed, SETS_AT_ONCE))
        judged = list(zip(forest.chance_to_keep(*noticed(batch)).tolist(), batch, strict=True))
        for chance, proposal in judged:
            if rng.random() < chance:
                return proposal
        best = [max(best + judged, key=lambda each: each[0])]
    return best[0][1]._replace(draws=batch[-1].draws)
