"""A gentle return after a break: the overdue cards are spread over some days."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from service.scheduling.entries import Entry, Pace, Started
from service.scheduling.strength import risk

DAUNTING_BACKLOG = 50
BREAK_DAYS = 3
"""A pile in which nothing has waited this long is only a busy day."""
GENTLE_CARDS_PER_DAY = 25
LONGEST_DAYS = 14


@dataclass(frozen=True)
class Offer:
    backlog: int
    days: int
    """Counting today, so `catch_up_until` is `days - 1` days from now."""


def offer(entries: Sequence[Entry], pace: Pace, today: date) -> Offer | None:
    """A catch-up to suggest, if the learner has a daunting backlog and is not on one already."""
    if pace.catch_up_days(today) or not pace.reviews_per_day:
        return None
    days_late = [
        (today - e.card.due_on).days
        for e in entries
        if e.card and e.card.due_on < today and not e.suspended
    ]
    backlog = len(days_late)
    if backlog < DAUNTING_BACKLOG or max(days_late) < BREAK_DAYS:
        return None
    gentle_days = min(ceil(backlog / GENTLE_CARDS_PER_DAY), LONGEST_DAYS)
    # Half of the limit is left for the cards that fall due meanwhile.
    return Offer(backlog, max(gentle_days, ceil(2 * backlog / pace.reviews_per_day)))


def spread(due: list[Started], done: int, days: int, today: date) -> list[list[Entry]]:
    """Today's share of the overdue cards, and then those that fall due today. Riskiest first."""
    due = sorted(due, key=lambda pair: -risk(pair[1], today))
    overdue = [entry for entry, card in due if card.due_on < today]
    on_time = [entry for entry, card in due if card.due_on == today]
    return [overdue[: share(len(overdue), done, days)], on_time]


def share(left: int, done: int, days: int) -> int:
    """How many more of a pile to do today, to clear it evenly in `days`.

    The share must be asked before any other card. Then `left + done` is the pile as it stood this
    morning, and once the share is done, no further answer can bring it back above 0.
    """
    return max(0, ceil((left + done) / days) - done)
