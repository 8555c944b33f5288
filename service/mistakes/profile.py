"""From a learner's answers to the mistakes that they make. Pure.

Each answer is weighed as evidence between two accounts of the learner: that they have the habit,
and that they guess. The evidence is a log likelihood ratio, summed and never let below 0 (Page's
CUSUM). Each weight is fair given the question that was asked, so it does not matter that a wrong
answer brings the same mistake back, or how often the learner looks.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import log, sqrt

HABIT_STRENGTH = 0.75
"""How often a habit is taken to decide the answer, when it has the chance."""
TYPED_CHANCE = 0.1
"""A generous chance that a guessed number is the one that a given mistake leads to."""
ODDS_PER_ANSWER = 400
"""The odds that a habit needs, for each answer: each is one more start for a run of bad luck."""
MENDED_AT = 0.5
"""A habit is mended when its evidence has fallen to this share of what it needed."""

TREND_FEWEST, TREND_MOST = 6, 20
TREND_STANDARD_ERRORS = 2


class Trend(StrEnum):
    IMPROVING = "improving"
    STEADY = "steady"
    WORSENING = "worsening"
    TOO_FEW = "too-few"


@dataclass(frozen=True)
class Answer:
    offers: Sequence[Sequence[str]]
    """The mistakes in each option, the key included. If typed, in each value that is diagnosed."""
    chosen: Sequence[str]
    typed: bool = False
    attempted: bool = True

    def offered(self) -> set[str]:
        return {*self.chosen, *(mistake for offer in self.offers for mistake in offer)}

    def evidence(self, mistake: str) -> float:
        """How much likelier this answer is from the habit than from a guess, as a logarithm."""
        if mistake not in self.chosen:
            return log(1 - HABIT_STRENGTH)
        if len(self.chosen) > 1:
            # Two mistakes at once are no sign of which is the habit, so that option is set aside.
            return 0
        alone = sum(list(offer) == [mistake] for offer in self.offers)
        without = sum(mistake not in offer for offer in self.offers)
        # A learner who sees the options may still type a value that none of them has.
        chance = TYPED_CHANCE if self.typed or not alone else alone / (alone + without)
        return log(HABIT_STRENGTH / chance + 1 - HABIT_STRENGTH)


@dataclass
class Tally:
    """One learner's record with one mistake."""

    offered: int = 0
    made: list[bool] = field(default_factory=list)
    """For each attempt at a question that offered it, oldest first."""
    evidence: float = 0
    habit: bool = False

    def add(self, answer: Answer, mistake: str, needed: float) -> None:
        self.offered += 1
        if not answer.attempted:
            return
        self.made.append(mistake in answer.chosen)
        # With no ceiling, an old habit would take as long to fade as it had lasted.
        self.evidence = min(max(self.evidence + answer.evidence(mistake), 0), needed)
        self.habit = self.evidence >= needed * (MENDED_AT if self.habit else 1)

    @property
    def chosen(self) -> int:
        return sum(self.made)

    @property
    def trend(self) -> Trend:
        """The later half of the latest attempts against the earlier half."""
        latest = self.made[-TREND_MOST:]
        if len(latest) < TREND_FEWEST:
            return Trend.TOO_FEW
        earlier, later = latest[: len(latest) // 2], latest[len(latest) // 2 :]
        rise = sum(later) / len(later) - sum(earlier) / len(earlier)
        rate = sum(latest) / len(latest)
        standard_error = sqrt(rate * (1 - rate) * (1 / len(earlier) + 1 / len(later)))
        if abs(rise) <= TREND_STANDARD_ERRORS * standard_error:
            return Trend.STEADY
        return Trend.WORSENING if rise > 0 else Trend.IMPROVING


def evidence_needed(answers: int) -> float:
    return log(ODDS_PER_ANSWER * answers)


def profile(answers: Sequence[Answer]) -> dict[str, Tally]:
    """Every mistake that these answers, oldest first, have met: habits, then the likeliest."""
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    for answer in answers:
        for mistake in answer.offered():
            tallies[mistake].add(answer, mistake, evidence_needed(len(answers)))

    def rank(mistake: str) -> tuple[bool, float, int, int, str]:
        tally = tallies[mistake]
        return not tally.habit, -tally.evidence, -tally.chosen, tally.offered, mistake

    return {mistake: tallies[mistake] for mistake in sorted(tallies, key=rank)}
