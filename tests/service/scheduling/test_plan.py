from dataclasses import replace
from random import Random

import pytest

from service.scheduling.entries import Entry, Pace
from service.scheduling.plan import outlook
from service.scheduling.queue import build
from tests.service.scheduling.learners import (
    TODAY,
    asked,
    card_due,
    day,
    mixed,
    started,
    study,
    unstarted,
)


def exam_in(days, new=20, reviews=200):
    return Pace(new, reviews, {1: day(days)})


def covered(entries, days):
    """Whether every card of bank 1 was answered in the week before an exam on that day."""
    return all(e.card and e.card.answered_on >= day(days - 7) for e in entries if e.bank_id == 1)


def test_the_outlook_for_a_term():
    plan = outlook(unstarted(200), exam_in(90), 1, TODAY)
    assert plan.can_be_met
    assert (plan.new_per_day, plan.pass_starts_on, plan.daily_load) == (7, day(83), 47)
    assert "no day will have more than 47 cards" in plan.message
    _, days = study(unstarted(200), exam_in(90), range(90))
    assert plan.expected == tuple(map(len, days))


@pytest.mark.parametrize("seed", range(150))
def test_the_outlook_comes_true_however_often_the_learner_fails(seed):
    rng = Random(seed)
    entries = mixed(rng, 1) + mixed(rng, 2) + mixed(rng, 3)
    days_left, failure = rng.choice([1, 2, 3, 5, 8, 12, 25]), rng.choice([0, 0.3, 0.9])
    exams_on = {1: day(days_left), 2: day(rng.randrange(-3, 25))}
    catch_up_until = rng.choice([None, day(4)])
    pace = Pace(rng.choice([0, 3, 20]), rng.choice([0, 6, 25, 200]), exams_on, catch_up_until)
    plan = outlook(entries, pace, 1, TODAY)

    entries, days = study(
        entries, pace, range(days_left), lambda: 1 if rng.random() < failure else 4
    )
    for cards in days:
        new = sum(entry.card is None for entry in cards)
        assert new <= pace.new_per_day
        assert len(cards) - new <= pace.reviews_per_day
        assert sum(entry.bank_id == 1 for entry in cards) <= plan.daily_load
    assert covered(entries, days_left) == plan.can_be_met
    if plan.new_finish_on:
        assert plan.new_finish_on == max(e.card.started_on for e in entries if e.bank_id == 1)


@pytest.mark.parametrize(("new", "reviews"), [(0, 0), (2, 200), (20, 3)])
def test_the_limits_that_it_asks_for_are_the_lowest_that_meet_the_date(new, reviews):
    entries, pace = unstarted(100), exam_in(20, new, reviews)
    plan = outlook(entries, pace, 1, TODAY)
    assert not plan.can_be_met
    needed = {
        "new_per_day": plan.new_per_day_needed,
        "reviews_per_day": plan.reviews_per_day_needed,
    }
    needed = {name: limit for name, limit in needed.items() if limit}
    raised = replace(pace, **needed)
    assert covered(study(entries, raised, range(20))[0], 20)
    for name, limit in needed.items():
        assert f"to {limit} a day" in plan.message
        assert not covered(study(entries, replace(raised, **{name: limit - 1}), range(20))[0], 20)


def test_an_exam_tomorrow_says_what_is_missing():
    assert outlook(unstarted(50), exam_in(1), 1, TODAY).message == (
        "At your daily limits you cannot be ready by 2030-01-02: 30 cards would never be started. "
        "Raise new cards to 50 a day, or suspend cards that you can do without."
    )


def test_what_another_bank_has_used_of_today_is_counted():
    others, _ = study(unstarted(20, bank=2), Pace(20, 200), [0])
    assert outlook(unstarted(10) + others, exam_in(1), 1, TODAY).new_per_day_needed == 30


def test_on_the_day_only_due_cards_are_asked():
    entries = [Entry(0, 1, "", card_due(0)), Entry(1, 1, "", card_due(1)), Entry(2, 1, "", None)]
    assert asked(build(entries, exam_in(0), TODAY)) == entries[:1]
    assert "The exam is today" in outlook(entries, exam_in(0), 1, TODAY).message


def test_after_the_exam_sm2_carries_on():
    entries = mixed(Random(0), 1)
    assert build(entries, exam_in(-1), TODAY) == build(entries, Pace(20, 200), TODAY)
    assert "The exam was on 2029-12-31" in outlook(entries, exam_in(-1), 1, TODAY).message


def test_an_exam_in_two_years_does_not_put_off_the_new_cards():
    plan = outlook(unstarted(50), exam_in(730), 1, TODAY)
    assert (plan.new_finish_on, plan.pass_starts_on, len(plan.expected)) == (day(9), day(723), 730)


def test_a_bank_too_large_for_any_limit_is_told_so():
    plan = outlook(unstarted(50_000), exam_in(3), 1, TODAY)
    assert "49,940 cards would never be started. No limit is high enough." in plan.message
    assert (plan.can_be_met, plan.new_per_day_needed) == (False, None)


def test_the_pass_takes_the_longest_intervals_first():
    entries = [Entry(n, 1, "", card_due(30, interval=40 + n)) for n in range(14)]
    _, days = study(entries, exam_in(7), range(3))
    assert [[entry.item_id for entry in cards] for cards in days] == [[13, 12], [11, 10], [9, 8]]


def test_a_strong_card_waits_for_the_pass_and_a_weak_one_does_not():
    entries = [Entry(0, 1, "", card_due(0, interval=38)), Entry(1, 1, "", card_due(0, interval=6))]
    assert build(entries, exam_in(12), TODAY).reviews == entries[1:]


def test_a_card_that_keeps_lapsing_is_asked_every_five_days_near_the_exam():
    entries = [Entry(0, 1, "", replace(card_due(50, interval=50), lapses=4))]
    _, days = study(entries, exam_in(40), range(30))
    assert [offset for offset, cards in enumerate(days) if cards] == [10, 15, 20, 25]


def test_missed_days_of_the_pass_are_shared_among_those_left():
    entries, days = study(started(140, 20, interval=38), exam_in(7), [0, 5, 6])
    assert [len(cards) for cards in days] == [20, 60, 60]
    assert covered(entries, 7)
