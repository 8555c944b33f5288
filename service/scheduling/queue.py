"""The order of a day's study: reviews, then new ones, then the day's repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from service.scheduling import cards, catch_up
from service.scheduling.entries import Entry, Pace, Started, spent, waiting
from service.scheduling.grades import RIGHT
from service.scheduling.run_up import RunUp, run_ups

RECENT_TOPICS = 2
"""How many of the latest topics the next question avoids, where it can."""
LOOK_AHEAD = 100
"""How far down the queue it looks for another topic."""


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
    planned = run_ups(entries, pace, today)
    planned_banks = {run_up.bank_id for run_up in planned}
    unplanned = [e for e in entries if e.bank_id not in planned_banks and not e.suspended]

    started, reviewed = spent(entries, pace, today)
    answered = [(e, e.card) for e in entries if e.card and e.card.answered_on >= today]
    recent = [e.topic for e, _ in answered]

    reviews: list[Entry] = []
    for batch in _review_batches(planned, unplanned, pace, today):
        reviews += _interleaved(batch, pace.reviews_per_day - reviewed - len(reviews), recent)

    new: list[Entry] = []
    for run_up in planned:
        wanted = run_up.new_on(today, run_up.unstarted) - run_up.started_today
        most = min(wanted, pace.new_per_day - started - len(new))
        new += _interleaved(_unstarted(run_up.entries), most, recent)
    if not pace.catch_up_days(today):
        new += _interleaved(_unstarted(unplanned), pace.new_per_day - started - len(new), recent)

    repeats = [
        e
        for e, card in answered
        if (card.repeat_on or date.min) >= today and not e.buried and not e.suspended
    ]
    return Queue(reviews, new, repeats)


def forecast(entries: Sequence[Entry], pace: Pace, today: date, days: int) -> list[Queue]:
    """What is left of today, then each later day's queue, if every answer is right.

    A buried card is taken to be back tomorrow.
    """
    queues: list[Queue] = []
    coming = {e.item_id: e._replace(buried=False) if e.buried else e for e in entries}
    for offset in range(days):
        day = today + timedelta(days=offset)
        queue = build(list(coming.values()) if offset else entries, pace, day)
        for e in queue.reviews + queue.new + queue.repeats:
            coming[e.item_id] = e._replace(card=cards.answer(e.card, RIGHT[None], day))
        queues.append(queue)
    return queues


def _review_batches(
    planned: list[RunUp], unplanned: list[Entry], pace: Pace, today: date
) -> Iterator[list[Entry]]:
    """The cards to review, the most pressing batch first. Topics are mixed within a batch."""
    final_passes = [run_up.final_pass(today) for run_up in planned]
    yield from final_passes
    for run_up, final_pass in zip(planned, final_passes, strict=True):
        yield from run_up.other_reviews(final_pass, pace, today)

    due = [(e, card) for e, card in waiting(unplanned, today) if card.due_on <= today]
    if days := pace.catch_up_days(today):
        _, done = spent(unplanned, pace, today)
        yield from catch_up.spread(due, done, days, today)
    else:
        due.sort(key=_due_on)
        for _, equally_overdue in groupby(due, _due_on):
            yield [entry for entry, _ in equally_overdue]


def _unstarted(entries: list[Entry]) -> list[Entry]:
    return [e for e in entries if e.card is None and not e.buried]


def _due_on(pair: Started) -> date:
    return pair[1].due_on


def _interleaved(entries: list[Entry], most: int, recent: list[str]) -> list[Entry]:
    """The first entries, avoiding the `recent` topics, to which each one's own is added."""
    left, chosen = entries[: max(0, most) + LOOK_AHEAD], list[Entry]()
    while left and len(chosen) < most:
        place = next(
            place
            for avoided in (recent[-RECENT_TOPICS:], recent[-1:], [])
            for place, entry in enumerate(left[:LOOK_AHEAD])
            if entry.topic not in avoided
        )
        chosen.append(left.pop(place))
        recent.append(chosen[-1].topic)
    return chosen
