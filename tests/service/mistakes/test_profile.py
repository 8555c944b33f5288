from random import Random

import pytest

from service.mistakes.profile import Answer, profile

SQUARE = [[], ["a"], ["b"], ["a", "b"]]
MADE, AVOIDED = Answer(SQUARE, ["a"]), Answer(SQUARE, [])


def test_a_mistake_is_counted_once_a_question_whether_alone_or_combined():
    dont_know = Answer(SQUARE, [], attempted=False)
    found = profile([MADE, Answer(SQUARE, ["a", "b"]), AVOIDED, dont_know])
    assert [(id, each.offered, each.chosen) for id, each in found.items()] == [
        ("a", 4, 2),
        ("b", 4, 1),
    ]


def test_a_short_run_leads_the_list_but_only_a_long_one_is_a_habit():
    assert [(id, each.habit) for id, each in profile([MADE] * 3).items()] == [
        ("a", False),
        ("b", False),
    ]
    assert profile([MADE] * 12)["a"].habit


def test_typing_a_mistake_says_more_than_choosing_it():
    assert not profile([MADE] * 5)["a"].habit
    assert profile([Answer([["a"], ["b"]], ["a"], typed=True)] * 5)["a"].habit


def test_a_habit_survives_one_right_answer_and_fades_after_a_few_however_old():
    assert profile([MADE] * 200 + [AVOIDED])["a"].habit
    assert not profile([MADE] * 200 + [AVOIDED] * 5)["a"].habit


def test_not_knowing_mends_no_habit():
    assert profile([MADE] * 12 + [Answer(SQUARE, [], attempted=False)] * 10)["a"].habit


@pytest.mark.parametrize(
    ("answers", "trend"),
    [
        ([MADE] * 5, "too-few"),
        ([MADE] * 6, "steady"),
        ([MADE, AVOIDED] * 7, "steady"),
        ([MADE] * 4 + [AVOIDED] * 4, "improving"),
        ([AVOIDED] * 4 + [MADE] * 4, "worsening"),
        ([MADE] * 50 + [AVOIDED] * 20, "steady"),
    ],
)
def test_the_trend_compares_the_halves_of_the_latest_attempts(answers, trend):
    assert profile(answers)["a"].trend == trend


def test_guessers_are_not_accused_even_when_one_mistake_is_in_every_question():
    rng = Random(1)
    guessers = ([Answer(SQUARE, rng.choice(SQUARE)) for _ in range(100)] for _ in range(200))
    assert sum(each.habit for answers in guessers for each in profile(answers).values()) <= 1
