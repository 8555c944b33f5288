from random import Random

import numpy as np

from question_gen.trees import grow


def sets_with_a_tell(seed):
    """The key is lowest in 70% of the sets where two cues agree, and highest in 70% of the rest."""
    rng = np.random.default_rng(seed)
    cues = rng.integers(0, 2, (6000, 20)).astype(float)
    cues[:, 1] = rng.random(6000) < 0.7
    telltale = np.where(cues[:, 0] == cues[:, 1], 0, 3)
    return cues, np.where(rng.random(6000) < 0.6, telltale, rng.integers(0, 4, 6000)), telltale


def test_a_pattern_that_finds_the_key_is_useless_among_the_sets_kept():
    cues, ranks, _ = sets_with_a_tell(seed=0)
    forest = grow(cues, ranks, 120, Random(0))
    cues, ranks, telltale = sets_with_a_tell(seed=1)
    chances = forest.chance_to_keep(cues, ranks)
    assert np.mean(ranks == telltale) > 0.65
    assert 0.2 < np.average(ranks == telltale, weights=chances) < 0.31
    assert chances.mean() > 0.15
