"""Learners who study every day until the exam, and never after it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from random import Random

import numpy as np

from benchmarks.exam_plan.memories import Memory
from benchmarks.exam_plan.schedulers import CARDS, DAYS, Scheduler

FIRST_SIGHT_RECALL = 0.5
LATER_DAYS = 30


@dataclass(frozen=True)
class Result:
    """Each array has a row for each learner."""

    loads: np.ndarray
    """Answers on each day, repeats included."""
    forgetting: np.ndarray
    """The expected share of cards not recalled on the exam day."""
    later_recall: np.ndarray

    @property
    def answers(self) -> float:
        return float(self.loads.sum(axis=1).mean())

    @property
    def peaks(self) -> np.ndarray:
        """The busiest day over the average day."""
        return self.loads.max(axis=1) / self.loads.mean(axis=1)


def simulate(
    model: Callable[[Random], Memory], scheduler: Callable[[], Scheduler], seeds: range
) -> Result:
    learners = [_study(model(rng), scheduler(), rng) for rng in map(Random, seeds)]
    return Result(*map(np.array, zip(*learners, strict=True)))


def _study(memory: Memory, scheduler: Scheduler, rng: Random) -> tuple[list[int], float, float]:
    """A missed card comes back each minute until it is right, whichever scheduler asked it."""
    loads, met = [0] * DAYS, set[int]()
    for day in range(DAYS):
        for item in scheduler.ask(day):
            for minute in count():
                chance = memory.recall(item, day, minute) if item in met else FIRST_SIGHT_RECALL
                right = rng.random() < chance
                met.add(item)
                memory.practise(item, day, minute, right)
                scheduler.hear(item, day, right)
                loads[day] += 1
                if right:
                    break

    def recall(day: int) -> float:
        return sum(memory.recall(item, day) for item in met) / CARDS

    return loads, 1 - recall(DAYS), recall(DAYS + LATER_DAYS)
