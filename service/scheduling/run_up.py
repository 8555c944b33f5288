"""One bank's run-up to its exam: how many cards to start today, and which to review.

The plan only chooses among cards, and never alters one. The constants were chosen with
`benchmarks.exam_plan`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil

from service.scheduling import catch_up
from service.scheduling.cards import Card
from service.scheduling.entries import Entry, Pace, waiting
from service.scheduling.strength import risk, strength_days

PASS_DAYS = 7
SECOND_LOOK_DAYS = 2
"""On the last days of the pass, any room left goes to the cards most at risk."""
NEW_DAYS = 40
"""However far off the exam is, a bank is started within this many days, if the limit allows."""
FEWEST_NEW = 5
ROOM_DAYS = 5
"""A day's reviews are at most what would cover the bank in this many days."""
LEAST_ROOM = 20
NEAR_DAYS = 30
"""Until the exam is this near, cards are asked when SM-2 says."""
STUBBORN_LAPSES = 4
STUBBORN_GAP_DAYS = 5
"""Near the exam, a card that has lapsed so often waits no longer than this."""


@dataclass(frozen=True)
class RunUp:
    bank_id: int
    exam_on: date
    entries: list[Entry]
    unstarted: int
    """As of this morning, so that the day's number of new cards holds all day."""
    unpassed: int
    """Cards from earlier days that the final pass has yet to reach."""
    started_today: int
    reviewed_today: int
    room: int
    """The most reviews on a day, unless the final pass alone needs more."""

    @property
    def pass_starts_on(self) -> date:
        return self.exam_on - timedelta(days=PASS_DAYS)

    def new_on(self, day: date, unstarted: int) -> int:
        """Enough to finish in a third of the days left. That tapers off as the reviews build up."""
        days_left = (self.exam_on - day).days
        if days_left <= 0:
            return 0
        steady = max(FEWEST_NEW, ceil(len(self.entries) / NEW_DAYS))
        return min(unstarted, max(steady, ceil(3 * unstarted / days_left)))

    def final_pass(self, today: date) -> list[Entry]:
        """What is left of today's share. The strongest cards go first, as they will keep best."""
        start = self.pass_starts_on
        if not start <= today < self.exam_on:
            return []
        unpassed = [
            (e, card) for e, card in waiting(self.entries, today) if card.answered_on < start
        ]
        unpassed.sort(key=lambda pair: -strength_days(pair[1]))
        share = catch_up.share(len(unpassed), self.reviewed_today, (self.exam_on - today).days)
        return [entry for entry, _ in unpassed[:share]]

    def other_reviews(self, final_pass: list[Entry], pace: Pace, today: date) -> list[list[Entry]]:
        """Batches that fill the room which the final pass leaves, the most at risk first."""
        days_left = (self.exam_on - today).days
        taken = {entry.item_id for entry in final_pass}
        wanted = [
            (entry, card)
            for entry, card in waiting(self.entries, today)
            if _worth_asking(card, today, days_left) and entry.item_id not in taken
        ]
        room = max(0, self.room - self.reviewed_today - len(taken))
        if days_left > PASS_DAYS and (days := pace.catch_up_days(today)):
            overdue, on_time = catch_up.spread(wanted, self.reviewed_today, days, today)
            return [overdue[:room], on_time[: max(0, room - len(overdue))]]
        judged_on = self.exam_on if days_left <= PASS_DAYS else today
        wanted.sort(key=lambda pair: -risk(pair[1], judged_on))
        return [[entry for entry, _ in wanted[:room]]]


def _worth_asking(card: Card, today: date, days_left: int) -> bool:
    due = card.due_on <= today
    if not 0 < days_left <= NEAR_DAYS:
        return due
    if days_left <= SECOND_LOOK_DAYS:
        return True
    if card.lapses >= STUBBORN_LAPSES and (today - card.answered_on).days >= STUBBORN_GAP_DAYS:
        return True
    # A card that will keep waits for the pass. The reviews saved are what pays for the pass.
    return due and strength_days(card) < days_left


def room_for(cards: int, span_days: int) -> int:
    """A run-up that is short, from first card to exam, needs room to review everything twice."""
    return max(LEAST_ROOM, ceil(cards / min(ROOM_DAYS, max(1, span_days / 2))))


def run_ups(entries: Sequence[Entry], pace: Pace, today: date) -> list[RunUp]:
    """The banks whose exam is today or later, the nearest first."""
    by_bank = defaultdict(list)
    for entry in entries:
        if not entry.suspended:
            by_bank[entry.bank_id].append(entry)
    exams = sorted((on, bank_id) for bank_id, on in pace.exams_on.items() if on >= today)
    return [_run_up(bank_id, on, by_bank[bank_id], today) for on, bank_id in exams]


def _run_up(bank_id: int, exam_on: date, entries: list[Entry], today: date) -> RunUp:
    cards = [e.card for e in entries if e.card]
    earlier = [card for card in cards if card.started_on < today]
    first_day = min((card.started_on for card in earlier), default=today)
    return RunUp(
        bank_id=bank_id,
        exam_on=exam_on,
        entries=entries,
        unstarted=len(entries) - len(earlier),
        unpassed=sum((exam_on - card.answered_on).days > PASS_DAYS for card in earlier),
        started_today=len(cards) - len(earlier),
        reviewed_today=sum(card.answered_on >= today for card in earlier),
        room=room_for(len(entries), (exam_on - first_day).days),
    )
