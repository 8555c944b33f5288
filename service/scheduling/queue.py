"""The order of a day's review: due cards, then new ones, then the day's repeats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

from service.scheduling.cards import Card

RECENT_TOPICS = 2
"""How many of the latest topics the next question avoids, where it can."""
LOOK_AHEAD = 100
"""How far down the queue it looks for another topic."""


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


@dataclass(frozen=True)
class Queue:
    """What is left of a day, each part in the order in which it is asked."""

    reviews: list[Entry]
    new: list[Entry]
    repeats: list[Entry]

    def __len__(self) -> int:
        return len(self.reviews) + len(self.new) + len(self.repeats)


def build(entries: Sequence[Entry], pace: Pace, today: date) -> Queue:
    """`entries` come in teaching order, except that those answered today come last, oldest first.

    This may be called at any point in a day: the cards show what has been done so far.
    """
    # "Today or later": moving to an earlier time zone must not hand out a fresh day.
    moved = [e.card for e in entries if e.card and e.card.reviewed_on >= today]
    started = sum(card.started_on >= today for card in moved)
    new_left = max(0, pace.new_per_day - started)
    reviews_left = max(0, pace.reviews_per_day - (len(moved) - started))

    askable = [e for e in entries if not e.buried and not e.suspended]
    due = sorted((e for e in askable if e.card and e.card.due_on <= today), key=_due_on)
    new = [e for e in askable if e.card is None]
    recent = [e.topic for e in entries if e.card and e.card.answered_on >= today]
    reviews: list[Entry] = []
    for _, equally_overdue in groupby(due, _due_on):
        reviews += _interleaved(list(equally_overdue), reviews_left - len(reviews), recent)
    return Queue(
        reviews=reviews,
        new=_interleaved(new, new_left, recent),
        repeats=[e for e in askable if e.card and (e.card.repeat_on or date.min) >= today],
    )


def _due_on(entry: Entry) -> date:
    return entry.card.due_on if entry.card else date.max


def _interleaved(entries: list[Entry], most: int, recent: list[str]) -> list[Entry]:
    """The first entries, avoiding the `recent` topics, to which each one's own is added."""
    waiting, chosen = entries[: most + LOOK_AHEAD], list[Entry]()
    while waiting and len(chosen) < most:
        place = next(
            place
            for avoided in (recent[-RECENT_TOPICS:], recent[-1:], [])
            for place, entry in enumerate(waiting[:LOOK_AHEAD])
            if entry.topic not in avoided
        )
        chosen.append(waiting.pop(place))
        recent.append(chosen[-1].topic)
    return chosen
