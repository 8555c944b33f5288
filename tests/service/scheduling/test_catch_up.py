import pytest

from service.scheduling.catch_up import Offer, offer
from service.scheduling.entries import Entry, Pace
from service.scheduling.queue import build
from tests.service.scheduling.learners import TODAY, card_due, day, started, study, unstarted


@pytest.mark.parametrize(
    ("backlog", "reviews_per_day", "days"), [(100, 200, 4), (1000, 200, 14), (1000, 50, 40)]
)
def test_a_break_brings_an_offer_that_fits_the_limit(backlog, reviews_per_day, days):
    assert offer(started(backlog, -10), Pace(20, reviews_per_day), TODAY) == Offer(backlog, days)


@pytest.mark.parametrize(
    ("entries", "pace"),
    [
        (started(49, -10), Pace(20, 200)),
        (started(100, -1), Pace(20, 200)),
        (started(100, -10), Pace(20, 0)),
        (started(100, -10), Pace(20, 200, catch_up_until=TODAY)),
        ([entry._replace(suspended=True) for entry in started(100, -10)], Pace(20, 200)),
    ],
    ids=["small", "a busy day", "no reviews", "accepted", "suspended"],
)
def test_no_offer(entries, pace):
    assert offer(entries, pace, TODAY) is None


@pytest.mark.parametrize("exams_on", [{}, {1: day(60)}])
def test_the_backlog_is_spread_evenly(exams_on):
    _, days = study(started(100, -10), Pace(20, 200, exams_on, day(7)), range(9))
    assert [len(cards) for cards in days] == [13, 13, 13, 13, 12, 12, 12, 12, 0]


def test_cards_that_fall_due_meanwhile_are_asked_on_time():
    entries = started(40, -10) + started(5, 1, bank=2)
    _, days = study(entries, Pace(20, 200, catch_up_until=day(3)), range(4))
    assert [len(cards) for cards in days] == [10, 15, 10, 10]


def test_the_card_most_at_risk_comes_before_the_most_overdue():
    entries = [
        Entry(0, 1, "", card_due(-20, interval=95)),
        Entry(1, 1, "", card_due(-5, interval=1)),
    ]
    assert build(entries, Pace(0, 9, catch_up_until=day(1)), TODAY).reviews == entries[1:]


def test_new_cards_wait_unless_an_exam_needs_them():
    pace = Pace(20, 200, {2: day(30)}, catch_up_until=day(1))
    _, days = study(unstarted(30) + unstarted(30, bank=2), pace, range(3))
    assert [{entry.bank_id for entry in cards} for cards in days] == [{2}, {2}, {1, 2}]
