"""Three published models of one learner's memory. No scheduler can see them.

The half-life and ACT-R parameters are the defaults in open-spaced-repetition/srs-benchmark.
"""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from math import exp, sqrt
from random import Random
from typing import Protocol

import fsrs
from fsrs.scheduler import DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS

START = datetime(2030, 1, 1, tzinfo=UTC)


class Memory(Protocol):
    """Time is a day's number, and the minutes since the card's first answer on that day."""

    def recall(self, item: int, day: int, minute: int = 0) -> float: ...

    def practise(self, item: int, day: int, minute: int, right: bool) -> None: ...


def rate(scheduler: fsrs.Scheduler, card: fsrs.Card, day: int, right: bool) -> fsrs.Card:
    rating = fsrs.Rating.Good if right else fsrs.Rating.Again
    return scheduler.review_card(card, rating, START + timedelta(days=day))[0]


class Fsrs6:
    """The `fsrs` package's formulas. Each learner's 21 parameters are off by about 20% each."""

    def __init__(self, rng: Random) -> None:
        ranges = zip(
            DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS, strict=True
        )
        own = [min(max(w * rng.lognormvariate(0, 0.2), low), high) for w, low, high in ranges]
        self.model = fsrs.Scheduler(own, enable_fuzzing=False)
        self.cards: dict[int, fsrs.Card] = defaultdict(lambda: fsrs.Card(card_id=0, due=START))

    def recall(self, item: int, day: int, minute: int = 0) -> float:
        return self.model.get_card_retrievability(self.cards[item], START + timedelta(days=day))

    def practise(self, item: int, day: int, minute: int, right: bool) -> None:
        self.cards[item] = rate(self.model, self.cards[item], day, right)


class HalfLife:
    """Settles and Meeder (2016): p = 2^(−days / h), where log₂ h is linear in √right and √wrong.

    The bounds on h are those of the authors' code, duolingo/halflife-regression.
    """

    RIGHT, WRONG, BIAS = 2.5819, -0.8674, 2.7245
    SHORTEST_DAYS, LONGEST_DAYS = 15 / 1440, 274

    def __init__(self, rng: Random) -> None:
        self.answers: Counter[tuple[int, bool]] = Counter()
        self.last_day: dict[int, float] = {}

    def recall(self, item: int, day: int, minute: int = 0) -> float:
        right, wrong = self.answers[item, True], self.answers[item, False]
        half_life = 2 ** (self.RIGHT * sqrt(right) + self.WRONG * sqrt(wrong) + self.BIAS)
        half_life = min(max(half_life, self.SHORTEST_DAYS), self.LONGEST_DAYS)
        return 2 ** (-(day + minute / 1440 - self.last_day[item]) / half_life)

    def practise(self, item: int, day: int, minute: int, right: bool) -> None:
        self.answers[item, right] += 1
        self.last_day[item] = day + minute / 1440


class ActR:
    """Pavlik and Anderson (2005): each practice leaves a trace that fades as age^(−d).

    With m = ln Σ traces, p = 1 / (1 + e^((τ − m) / s)), and a new trace has d = c·e^m + a.
    Time between sessions counts for H of its length.
    """

    A, C, S, TAU, H = 0.177, 0.217, 0.255, -0.704, 0.025

    def __init__(self, rng: Random) -> None:
        self.traces: dict[int, list[tuple[float, float]]] = defaultdict(list)

    def recall(self, item: int, day: int, minute: int = 0) -> float:
        strength = self._strength(item, self._seconds(day, minute))
        return 1 / (1 + (exp(self.TAU) / strength) ** (1 / self.S))

    def practise(self, item: int, day: int, minute: int, right: bool) -> None:
        now = self._seconds(day, minute)
        self.traces[item].append((now, self.C * self._strength(item, now) + self.A))

    def _strength(self, item: int, now: float) -> float:
        """e^m."""
        return sum((now - then) ** -decay for then, decay in self.traces[item])

    def _seconds(self, day: int, minute: int) -> float:
        return day * 86_400 * self.H + minute * 60


MODELS = {"FSRS-6": Fsrs6, "Half-life": HalfLife, "ACT-R": ActR}
