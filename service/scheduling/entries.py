"""What the scheduler is told about a learner: their items and cards, and the pace they want."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from service.scheduling.cards import Card

HIGHEST_DAILY_LIMIT = 10_000


class Entry(NamedTuple):
    """An item that a learner has, with their card if they have started it."""

    item_id: int
    bank_id: int
    topic: str
    card: Card | None
    buried: bool = False
    """Not to be asked just now, but still part of the course."""
    suspended: bool = False


@dataclass(frozen=True)
class Pace:
    """What a learner has asked for."""

    new_per_day: int
    reviews_per_day: int
    exams_on: Mapping[int, date] = field(default_factory=dict)
    """By bank."""
    catch_up_until: date | None = None
    """The last day of a catch-up."""

    def catch_up_days(self, today: date) -> int:
        """The days left of a catch-up, counting today. 0 if there is none."""
        return max(0, (self.catch_up_until - today).days + 1) if self.catch_up_until else 0


Started = tuple[Entry, Card]


def waiting(entries: Iterable[Entry], today: date) -> list[Started]:
    """The cards that could be asked today and have not been."""
    return [
        (e, e.card)
        for e in entries
        if e.card and e.card.answered_on < today and not e.buried and not e.suspended
    ]


def spent(entries: Iterable[Entry], pace: Pace, today: date) -> tuple[int, int]:
    """How much of today's two limits has been used: new cards, and reviews."""
    new = reviews = 0
    for entry in entries:
        # "Today or later": moving to an earlier time zone must not hand out a fresh day.
        if (card := entry.card) and card.answered_on >= today:
            if card.started_on >= today:
                new += 1
            # A plan asks cards early, which does not move their schedules.
            elif card.reviewed_on >= today or pace.exams_on.get(entry.bank_id, date.min) >= today:
                reviews += 1
    return new, reviews
