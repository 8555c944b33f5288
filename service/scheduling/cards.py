"""How an answer changes a card. A card is always what replaying its answers through here gives."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from question_gen import TIERS
from service.scheduling import sm2
from service.scheduling.grades import WRONG

SETTLED_GRADE = 4
"""A lower grade brings the card back on the same day."""
PROMOTING_REPETITIONS = 2
"""From this many passes in a row, each settled one moves the card up a tier."""
LEECH_LAPSES = 6
"""A card that has been forgotten this often needs its lesson more than another review."""
RECOVERED_REPETITIONS = 3
"""After this many passes in a row, it is a leech no longer."""


@dataclass(frozen=True)
class Card:
    schedule: sm2.Schedule
    due_on: date
    tier: int
    started_on: date
    reviewed_on: date
    """When the schedule last moved."""
    answered_on: date
    repeat_on: date | None = None
    lapses: int = 0
    """Reviews that failed, not counting the first meeting."""


def is_leech(lapses: int, repetitions: int) -> bool:
    return lapses >= LEECH_LAPSES and repetitions < RECOVERED_REPETITIONS


def answer(card: Card | None, grade: int, today: date) -> Card:
    """The card after an answer. A new card is None."""
    if card is None:
        card = Card(sm2.Schedule(), today, TIERS[0], today, today, today)
    if card.due_on <= today:
        card = _review(card, grade, today)
    elif grade <= WRONG:
        # After a flight west, today can be earlier than the last review.
        card = replace(card, due_on=max(today, card.reviewed_on) + timedelta(days=1))
    return replace(card, answered_on=today, repeat_on=today if grade < SETTLED_GRADE else None)


def _review(card: Card, grade: int, today: date) -> Card:
    schedule = sm2.review(card.schedule, grade)
    tier, lapses = card.tier, card.lapses
    if grade < sm2.PASSING_GRADE:
        tier = max(tier - 1, TIERS[0])
        lapses += card.started_on < today
    elif grade >= SETTLED_GRADE and schedule.repetitions >= PROMOTING_REPETITIONS:
        tier = min(tier + 1, TIERS[-1])
    due_on = today + timedelta(days=schedule.interval_days)
    return replace(
        card, schedule=schedule, due_on=due_on, tier=tier, reviewed_on=today, lapses=lapses
    )
