"""Options that are sure to offer a chosen mistake.

Refusing sets until one is balanced could go on for ever, since some mistakes always stand out. So a
few sets are proposed and one is picked, each in proportion to its chance of being kept.
"""

from functools import lru_cache, partial
from random import Random

from question_gen.calibration import forest_for
from question_gen.family import Family
from question_gen.options import is_fair, propose_with
from question_gen.proposals import Proposal, noticed, proposals

ENOUGH_SETS = 24
ENOUGH_DRAWS = 40
"""If the mistake seldom shows, the search ends with the first set after so many draws."""
TRIAL_DRAWS = 200
"""A mistake that shows in none of so many draws is taken not to occur at that tier."""
UNFAIR_WEIGHT = 1e-6
"""A set with an implausible or outlying option is a last resort."""


@lru_cache(4096)
def can_offer(family: type[Family], tier: int, tempt: tuple[str, ...]) -> bool:
    rng = Random(f"{family.id} {tier} trial")
    return any(proposals(family, tier, rng, TRIAL_DRAWS, partial(propose_with, tempt)))


def choose(family: type[Family], tier: int, rng: Random, tempt: tuple[str, ...]) -> Proposal:
    """A draw with an option for each of these mistakes, which `can_offer` must have passed."""
    sets = []
    for proposal in proposals(family, tier, rng, propose=partial(propose_with, tempt)):
        sets.append(proposal)
        if len(sets) == ENOUGH_SETS or proposal.draws >= ENOUGH_DRAWS:
            break
    fairness = [1 if is_fair(each.key, each.wrong) else UNFAIR_WEIGHT for each in sets]
    weights = forest_for(family, tier).chance_to_keep(*noticed(sets)) * fairness
    return rng.choices(sets, weights.tolist())[0]._replace(draws=sets[-1].draws)
