from random import Random

import pytest

from service.scheduling.entries import Entry, Pace
from service.scheduling.queue import build, forecast
from tests.service.scheduling.learners import (
    TODAY,
    after,
    asked,
    card_due,
    day,
    mixed,
    started,
    study,
    unstarted,
)


def ids(entries):
    return [entry.item_id for entry in entries]


def test_the_most_overdue_come_first_up_to_the_limit():
    entries = [Entry(n, 1, "", card_due(due)) for n, due in enumerate([0, -5, 1, -2])]
    assert ids(build(entries, Pace(0, 2), TODAY).reviews) == [1, 3]


def test_new_items_avoid_the_last_two_topics():
    entries = [Entry(n, 1, topic, None) for n, topic in enumerate("aabbcc")]
    assert ids(build(entries, Pace(4, 0), TODAY).new) == [0, 2, 4, 1]


def test_a_missed_card_is_repeated_outside_the_limits():
    entries = unstarted(3)
    left = build(after(entries, entries[:1], [1], TODAY), Pace(1, 0), TODAY)
    assert (asked(left), ids(left.repeats)) == ([], ids(entries[:1]))


@pytest.mark.parametrize("flag", ["buried", "suspended"])
@pytest.mark.parametrize("exams_on", [{}, {1: day(1)}])
def test_buried_and_suspended_items_are_not_asked(flag, exams_on):
    entries = [Entry(0, 1, "", None, **{flag: True}), Entry(1, 1, "", card_due(0), **{flag: True})]
    assert len(build(entries, Pace(9, 9, exams_on), TODAY)) == 0


def test_flying_west_does_not_renew_the_limits():
    entries, _ = study(unstarted(9), Pace(3, 9), [1])
    assert len(build(entries, Pace(3, 9), TODAY)) == 0


@pytest.mark.parametrize("seed", range(80))
def test_a_rebuild_after_each_answer_gives_the_rest_of_the_same_queue(seed):
    rng = Random(seed)
    entries = mixed(rng, 1) + mixed(rng, 2) + mixed(rng, 3)
    exams_on = {bank: day(rng.choice([-1, 0, 1, 2, 3, 7, 8, 40])) for bank in (1, 2)}
    catch_up_until = rng.choice([None, day(0), day(3)])
    pace = Pace(rng.choice([0, 7, 30]), rng.choice([0, 15, 200]), exams_on, catch_up_until)
    expected = asked(build(entries, pace, TODAY))
    assert len(set(ids(expected))) == len(expected)
    while expected:
        entries = after(entries, [expected.pop(0)], [rng.choice([1, 3, 4])], TODAY)
        assert asked(build(entries, pace, TODAY)) == expected


def test_the_forecast_of_one_card_follows_sm2():
    queues = forecast(unstarted(1), Pace(1, 1), TODAY, 61)
    assert [offset for offset, queue in enumerate(queues) if queue] == [0, 1, 7, 22, 60]


def test_the_forecast_is_what_a_learner_who_is_always_right_is_asked():
    entries, pace = unstarted(40) + started(30, -3, bank=2), Pace(8, 25, {1: day(15)}, day(2))
    _, days = study(entries, pace, range(20))
    assert [asked(queue) for queue in forecast(entries, pace, TODAY, 20)] == days


def test_the_forecast_expects_a_buried_card_tomorrow():
    entries = [Entry(0, 1, "", card_due(0), buried=True)]
    assert [len(queue) for queue in forecast(entries, Pace(1, 1), TODAY, 3)] == [0, 1, 0]
