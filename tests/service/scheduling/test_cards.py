from dataclasses import replace
from datetime import date, timedelta

import pytest

from service.scheduling.cards import answer

START = date(2030, 1, 1)
DAY = timedelta(days=1)


def on_due_days(*grades):
    card = None
    for grade in grades:
        card = answer(card, grade, card.due_on if card else START)
    return card


def test_fifty_perfect_grades_cap_the_interval_and_leave_a_valid_date():
    card = on_due_days(*[5] * 50)
    assert card.schedule.interval_days == 36_500
    assert card.due_on - card.reviewed_on == 36_500 * DAY


def test_a_late_review_counts_from_the_day_of_the_answer():
    assert answer(on_due_days(4), 4, date(2030, 2, 1)).due_on == date(2030, 2, 7)


def test_a_right_answer_before_the_due_day_changes_nothing():
    card = on_due_days(4, 4)
    assert answer(card, 5, card.due_on - DAY) == replace(card, answered_on=card.due_on - DAY)


def test_a_wrong_answer_before_the_due_day_only_brings_the_card_forward():
    card = on_due_days(4, 4)
    after = answer(card, 1, date(2030, 1, 4))
    assert (after.schedule, after.due_on) == (card.schedule, date(2030, 1, 5))


def test_flying_west_cannot_make_a_card_due_twice_on_one_day():
    card = on_due_days(4, 4)
    assert answer(card, 1, card.reviewed_on - DAY).due_on == card.reviewed_on + DAY


@pytest.mark.parametrize(
    ("grades", "tier"),
    [([4], 1), ([4, 4], 2), ([4, 3], 1), ([4, 4, 4, 4], 3), ([4, 4, 4, 1], 2), ([1, 1], 1)],
)
def test_the_tier_rises_as_a_card_matures_and_falls_after_a_lapse(grades, tier):
    assert on_due_days(*grades).tier == tier
