"""What a learner is told about an exam date: whether it can be met, and at what daily load."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from service.scheduling import catch_up
from service.scheduling.entries import HIGHEST_DAILY_LIMIT, Entry, Pace, spent
from service.scheduling.queue import forecast
from service.scheduling.run_up import PASS_DAYS, RunUp, room_for, run_ups

FORECAST_ITEM_DAYS = 200_000
"""A forecast costs items × days, so a large collection is forecast for fewer days."""
SHORTEST_FORECAST_DAYS = 7


@dataclass(frozen=True)
class Outlook:
    exam_on: date
    can_be_met: bool
    """Every card will be started in time, and asked during the final pass."""
    message: str
    new_per_day: int = 0
    """The most on any day."""
    new_finish_on: date | None = None
    """None if there are no new cards, or they will not be finished."""
    pass_starts_on: date | None = None
    daily_load: int = 0
    """The most cards of this bank on any day, repeats aside, for a learner who comes every day."""
    new_per_day_needed: int | None = None
    """What to raise that limit to, if it is too low and raising it would do. Likewise the next."""
    reviews_per_day_needed: int | None = None
    expected: tuple[int, ...] = ()
    """Cards on each day from today (what is left of it) to the eve, if every answer is right."""


@dataclass
class _Rehearsal:
    """How a run-up goes, in counts. These do not depend on whether the answers are right."""

    unstarted: int
    unpassed: int
    room: int
    most_new: int = 0
    daily_load: int = 0
    new_finish_on: date | None = None

    def start(self, new: int, day: date) -> None:
        if new:
            self.unstarted -= new
            self.most_new = max(self.most_new, new)
            self.new_finish_on = day


def outlook(entries: Sequence[Entry], pace: Pace, bank_id: int, today: date) -> Outlook:
    """The plan for a bank that has a date in `pace.exams_on`."""
    exam_on = pace.exams_on[bank_id]
    if exam_on < today:
        return Outlook(exam_on, False, f"The exam was on {exam_on}. Reviews carry on as usual.")

    # Nearer exams have first call on the learner's limits, so later ones cannot affect this one.
    planned = run_ups(entries, pace, today)
    planned = planned[: [run_up.bank_id for run_up in planned].index(bank_id) + 1]
    run_up = planned[-1]
    if not run_up.entries:
        return Outlook(exam_on, True, "This bank has no cards for you to study.")
    if exam_on == today:
        message = "The exam is today, so no days are left to plan. Only due cards are asked."
        return Outlook(exam_on, False, message, daily_load=min(run_up.room, pace.reviews_per_day))

    rehearse = partial(_rehearse, planned, today, spent(entries, pace, today))
    rehearsal = rehearse(pace.new_per_day, pace.reviews_per_day)
    new_needed = _lowest(pace.new_per_day, lambda n: not rehearse(n, 0).unstarted)
    reviews_needed = _lowest(pace.reviews_per_day, lambda n: not rehearse(new_needed, n).unpassed)
    if max(new_needed, reviews_needed) > HIGHEST_DAILY_LIMIT:  # so raising them would not do
        new_needed = reviews_needed = 0
    days = max(SHORTEST_FORECAST_DAYS, FORECAST_ITEM_DAYS // max(1, len(entries)))
    queues = forecast(entries, pace, today, min(days, (exam_on - today).days))
    found = Outlook(
        exam_on=exam_on,
        can_be_met=not (rehearsal.unstarted or rehearsal.unpassed),
        message="",
        new_per_day=rehearsal.most_new,
        new_finish_on=None if rehearsal.unstarted else rehearsal.new_finish_on,
        pass_starts_on=max(today, run_up.pass_starts_on),
        daily_load=rehearsal.daily_load,
        new_per_day_needed=new_needed if new_needed > pace.new_per_day else None,
        reviews_per_day_needed=reviews_needed if reviews_needed > pace.reviews_per_day else None,
        expected=tuple(sum(e.bank_id == bank_id for e in q.reviews + q.new) for q in queues),
    )
    return replace(found, message=_promise(found) if found.can_be_met else _miss(found, rehearsal))


def _rehearse(
    planned: list[RunUp], today: date, used: tuple[int, int], new_limit: int, review_limit: int
) -> _Rehearsal:
    """How the last of the run-ups goes, sharing the limits as the queue does."""
    new_used, reviews_used = used
    rehearsals = [_Rehearsal(each.unstarted, each.unpassed, each.room) for each in planned]
    day = today
    new_left, reviews_left = max(0, new_limit - new_used), max(0, review_limit - reviews_used)
    while day < planned[-1].exam_on:
        for run_up, so_far in zip(planned, rehearsals, strict=True):
            days_left = (run_up.exam_on - day).days
            if days_left <= 0:
                continue
            started, done = (
                (run_up.started_today, run_up.reviewed_today) if day == today else (0, 0)
            )
            new = started + min(new_left, max(0, run_up.new_on(day, so_far.unstarted) - started))
            new_left -= new - started
            if new and so_far.unstarted == len(run_up.entries):
                so_far.room = room_for(len(run_up.entries), days_left)
            so_far.start(new, day)

            reviews = so_far.room
            if day < run_up.pass_starts_on:
                so_far.unpassed += new
            else:
                share = catch_up.share(so_far.unpassed, done, days_left)
                reviews = max(reviews, done + share)
                so_far.unpassed -= min(share, reviews_left)
                reviews_left -= min(share, reviews_left)
            load = min(new + min(reviews, review_limit), len(run_up.entries))
            so_far.daily_load = max(so_far.daily_load, load)

        idle = day > today and new_left == new_limit
        day += timedelta(days=1)
        if idle:
            # No card was started, so nothing changes until the next final pass.
            passes_start_on = [each.pass_starts_on for each in planned if each.exam_on > day]
            day = max(day, min(passes_start_on, default=day))
        new_left, reviews_left = new_limit, review_limit
    return rehearsals[-1]


def _lowest(own: int, enough: Callable[[int], bool]) -> int:
    """The lowest limit that is enough, from the learner's own up to one past the highest."""
    if enough(own):
        return own
    return bisect_left(range(HIGHEST_DAILY_LIMIT + 1), True, lo=own, key=enough)


def _promise(plan: Outlook) -> str:
    new = f"New cards, up to {plan.new_per_day:,} a day, finish on {plan.new_finish_on}. "
    if plan.new_finish_on and (plan.exam_on - plan.new_finish_on).days < PASS_DAYS:
        new += "That leaves little time to review the last of them. "
    return (
        f"You can be ready by {plan.exam_on}. {new if plan.new_finish_on else ''}"
        f"The final pass runs from {plan.pass_starts_on}. Study every day, and no day will have "
        f"more than {_cards(plan.daily_load)}, plus repeats of those you miss."
    )


def _miss(plan: Outlook, rehearsal: _Rehearsal) -> str:
    reasons = {
        "would never be started": rehearsal.unstarted,
        "would miss the final pass": rehearsal.unpassed,
    }
    limits = {"new cards": plan.new_per_day_needed, "reviews": plan.reviews_per_day_needed}
    why = " and ".join(f"{_cards(count)} {fate}" for fate, count in reasons.items() if count)
    mend = " and ".join(f"{name} to {limit:,} a day" for name, limit in limits.items() if limit)
    advice = f"Raise {mend}" if mend else "No limit is high enough. Choose a later date"
    return (
        f"At your daily limits you cannot be ready by {plan.exam_on}: {why}. "
        f"{advice}, or suspend cards that you can do without."
    )


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count:,} cards"
