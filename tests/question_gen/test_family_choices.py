"""A given that is one of a few words, set to some other word by a caller in Python."""

from dataclasses import replace
from random import Random

import pytest

from question_gen import COMPUTED, NoQuestion, questions_about
from question_gen.topics import Topic

DRAWS = [each.draw(Random(0), 3) for each in COMPUTED.values() if each.topic != Topic.EVALUATION]


@pytest.mark.parametrize(
    ("givens", "name"),
    [
        pytest.param(givens, name, id=f"{givens.id}-{name}")
        for givens in DRAWS
        for name, value in vars(givens).items()
        if isinstance(value, str) and name != "setting"
    ],
)
def test_an_unknown_word_is_refused_with_the_choices(givens, name):
    with pytest.raises(NoQuestion, match=f"{name} is 'swish'. Choose from "):
        questions_about(replace(givens, **{name: "swish"}), seed=0)
