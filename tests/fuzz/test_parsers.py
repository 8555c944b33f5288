from random import Random

import pytest

from tests.fuzz.mutation import mutated
from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_raises_only_its_own_errors(name):
    target, rng = TARGETS[name], Random(0)
    seeds = target.seeds()
    for _ in range(80):
        target.call(mutated(rng.choice(seeds), rng))
