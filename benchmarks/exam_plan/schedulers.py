"""The schedulers under test. Each says which cards to ask on a day, and hears the answers."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Protocol

import fsrs

from benchmarks.exam_plan.memories import START, rate
from service.scheduling import cards, queue
from service.scheduling.entries import Entry, Pace
from service.scheduling.grades import RIGHT, WRONG

CARDS, DAYS = 200, 90
NEW_PER_DAY, REVIEWS_PER_DAY = 20, 200
"""A new account's limits."""
BANK = 1


class Scheduler(Protocol):
    def ask(self, day: int) -> list[int]: ...

    def hear(self, item: int, day: int, right: bool) -> None: ...


class Sm2:
    """The service's own queue and cards. `stretch` multiplies each wait, to vary the workload."""

    def __init__(self, stretch: float = 1, new_per_day: int = NEW_PER_DAY) -> None:
        self.stretch = stretch
        self.pace = Pace(new_per_day, REVIEWS_PER_DAY)
        self.entries = [Entry(item, BANK, "", None) for item in range(CARDS)]

    def ask(self, day: int) -> list[int]:
        today = queue.build(self.entries, self.pace, _date(day))
        return [entry.item_id for entry in today.reviews + today.new]

    def hear(self, item: int, day: int, right: bool) -> None:
        entry = self.entries[item]
        card = cards.answer(entry.card, RIGHT[None] if right else WRONG, _date(day))
        if self.stretch != 1:
            # Each card rounds at its own point, so that the workload varies smoothly.
            wait_days = int(card.schedule.interval_days * self.stretch + item * 0.618 % 1)
            card = replace(card, due_on=_date(day + max(1, wait_days)))
        self.entries[item] = entry._replace(card=card)


class Plan(Sm2):
    """The same, with an exam date."""

    def __init__(self) -> None:
        super().__init__()
        self.pace = replace(self.pace, exams_on={BANK: _date(DAYS)})


class Fsrs:
    """The `fsrs` package's scheduler. The simulation's repeats stand in for its learning steps."""

    def __init__(self, retention: float = 0.9, new_per_day: int = NEW_PER_DAY) -> None:
        self.scheduler = fsrs.Scheduler(
            desired_retention=retention,
            learning_steps=(),
            relearning_steps=(),
            enable_fuzzing=False,
        )
        self.new_per_day = new_per_day
        self.cards: dict[int, fsrs.Card] = {}

    def ask(self, day: int) -> list[int]:
        now = START + timedelta(days=day)
        due = [item for item, card in self.cards.items() if card.due <= now]
        return due + list(range(len(self.cards), CARDS)[: self.new_per_day])

    def hear(self, item: int, day: int, right: bool) -> None:
        card = self.cards.get(item) or fsrs.Card(card_id=item, due=START)
        self.cards[item] = rate(self.scheduler, card, day, right)


def _date(day: int) -> date:
    return START.date() + timedelta(days=day)
