from dataclasses import astuple
from itertools import accumulate

from hypothesis import given, settings
from hypothesis import strategies as st

from service.scheduling.sm2 import Schedule, review
from tests.service.scheduling.reference import NEW, reference_review
from tests.shared import shared_json


def states(grades):
    return [list(astuple(each)) for each in accumulate(grades, review, initial=Schedule())][1:]


def test_matches_the_reference_vectors():
    sequences = shared_json("sm2_vectors.json")["sequences"]
    assert len(sequences) >= 13
    for sequence in sequences:
        assert states(sequence["grades"]) == sequence["steps"], sequence["name"]


@settings(derandomize=True, max_examples=300, database=None)
@given(st.lists(st.integers(0, 5), max_size=40))
def test_matches_the_published_formula(grades):
    expected = list(accumulate(grades, reference_review, initial=NEW))[1:]
    assert states(grades) == [[days, ease * 100, reps] for days, ease, reps in expected]
