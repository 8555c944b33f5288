from itertools import islice

import pytest

from question_gen import FAMILIES, NoQuestion, generate, questions


def offered(question):
    return [option.mistakes for option in question.options]


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_every_mistake_of_every_family_can_be_tempted(family):
    for seed, mistake in enumerate(family.mistakes):
        question = generate(family, seed, tier=3, tempt=[mistake.id])
        assert (mistake.id,) in offered(question)
        assert len({option.text for option in question.options}) == 4
        assert sum(option.correct for option in question.options) == 1


def test_the_tempting_option_has_the_value_that_the_mistake_gives():
    for question in islice(questions(FAMILIES["mlp-param-count"], 1, tempt=["drop-bias"]), 10):
        layers = question.givens["layers"]
        [option] = [each for each in question.options if each.mistakes == ("drop-bias",)]
        assert option.value == sum(layers[n] * layers[n + 1] for n in range(len(layers) - 1))


@pytest.mark.parametrize(
    ("family", "pair"),
    [
        ("neuron-output", ("drop-bias", "skip-activation")),
        ("xor-problem", ("longer-training-adds-capacity", "xor-needs-depth")),
    ],
)
def test_two_mistakes_each_have_an_option(family, pair):
    for question in islice(questions(FAMILIES[family], 1, tempt=pair), 5):
        assert {pair[:1], pair[1:]} <= set(offered(question))


def test_the_first_mistake_is_kept_if_the_second_cannot_be_had():
    question = generate(FAMILIES["xor-problem"], 1, tempt=["xor-needs-depth", "drop-bias"])
    assert ("xor-needs-depth",) in offered(question)


def test_the_nearest_tier_that_shows_the_mistake_is_used():
    family = FAMILIES["gd-update"]
    assert generate(family, 1, tier=1, tempt=["ascend-gradient"]).tier == 1
    # Only the hardest tier has a learning rate that decays.
    assert generate(family, 1, tier=1, tempt=["ignore-decay"]).tier == 3


def test_a_mistake_of_another_family_is_refused():
    with pytest.raises(NoQuestion, match="gd-update has no mistake 'drop-bias'"):
        generate(FAMILIES["gd-update"], 1, tempt=["drop-bias"])
