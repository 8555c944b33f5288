"""A probability, odds or an odds ratio from a logistic regression.

Tier 1 asks for a probability from two features. Tier 2 asks for the odds, from three. Tier 3
compares two cases with no intercept given: their odds ratio, or one's probability from the other's.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, Self

from ann_core import Run
from ann_core.activations import exponentiate
from ann_core.layers import add_bias, weighted_sum
from ann_core.logistic import (
    feature_changes,
    log_odds,
    odds_from_probability,
    odds_ratio,
    predicted_odds,
    predicted_probability,
    revised_probability,
    scale_odds,
)
from question_gen.families.neurons.logistic_mistakes import MISTAKES
from question_gen.family import SETTINGS, Family
from question_gen.numbers import added, equals, number, pick, products, vector
from question_gen.topics import Topic, Track
from question_gen.wording import table

LARGEST_EXPONENT = 20


class Story(NamedTuple):
    model: str
    event: str
    case: str
    features: tuple[str, ...]
    """A risk, a protection and a count of further risks, as `draw` assumes."""


STORIES = {
    "plain": Story("A logistic regression", "the event", "case", ()),
    "credit": Story(
        "A lender's logistic regression",
        "default",
        "borrower",
        ("Debt, as a multiple of income", "Years with the bank", "Late payments last year"),
    ),
    "clinical": Story(
        "A hospital's logistic regression",
        "a complication",
        "patient",
        ("Hours in surgery", "Hours of exercise a week", "Long-term conditions"),
    ),
}


def _case(rng: Random, size: int) -> tuple[float, ...]:
    return (pick(rng, 0.3, 3.5), pick(rng, 0.3, 4), rng.randint(2, 4))[:size]


@dataclass(frozen=True)
class LogisticOdds(Family):
    coefficients: tuple[float, ...]
    features: tuple[float, ...]
    intercept: float = 0.0
    asked: Literal["probability", "odds", "odds-ratio", "other-probability"] = "probability"
    other_features: tuple[float, ...] = ()
    """Those of a second case, which is compared with the first."""
    known_probability: float | None = None
    """That of the first case, when the second's is asked for."""

    id = "logistic-odds"
    topic = Topic.NEURONS
    place = 40
    tracks = (Track.FRM, Track.CLINICIAN)
    mistakes = MISTAKES

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size, setting = 3 if tier == 2 else 2, rng.choice(SETTINGS)
        slopes = (pick(rng, 0.1, 0.95, 2), pick(rng, -0.7, -0.05, 2), pick(rng, 0.1, 0.5, 2))[:size]
        features = _case(rng, size)
        if tier < 3:
            intercept = pick(rng, -2.5, 1.2)
            return cls(
                slopes, features, intercept, "probability" if tier == 1 else "odds", setting=setting
            )
        known = rng.choice([None, pick(rng, 0.05, 0.7, 2)])
        return cls(
            slopes,
            features,
            asked="other-probability" if known else "odds-ratio",
            other_features=_case(rng, size),
            known_probability=known,
            setting=setting,
        )

    def faults(self) -> Iterator[str]:
        compares = self.asked in ("odds-ratio", "other-probability")
        if compares != bool(self.other_features):
            yield "Give other_features for odds-ratio and other-probability, and only for those."
        elif compares and self.intercept:
            yield "The intercept cancels when two cases are compared. Leave it out."
        if (self.asked == "other-probability") != (self.known_probability is not None):
            yield "Give known_probability when asked is other-probability, and only then."
        elif self.known_probability is not None and not 0 < self.known_probability < 1:
            yield f"known_probability is {self.known_probability}. Give one between 0 and 1."
        size = len(self.coefficients)
        if not size or len(self.features) != size or len(self.other_features) not in (0, size):
            yield "Give one coefficient for each feature, and both cases the same features."
        elif abs(self._exponent()) > LARGEST_EXPONENT:
            yield f"Keep the log-odds, or the change in them, within ±{LARGEST_EXPONENT}."

    def _exponent(self) -> float:
        z = log_odds(self.features, self.coefficients, self.intercept)
        if self.other_features:
            z = log_odds(self.other_features, self.coefficients, self.intercept) - z
        return float(z)

    def compute(self) -> float:
        if not self.other_features:
            predict = predicted_odds if self.asked == "odds" else predicted_probability
            return float(predict(self.features, self.coefficients, self.intercept))
        ratio = odds_ratio(self.features, self.other_features, self.coefficients)
        if self.known_probability is None:
            return float(ratio)
        return float(revised_probability(self.known_probability, ratio))

    def decimals(self) -> int:
        return 3

    def asks_probability(self) -> bool:
        return self.asked.endswith("probability")

    def plausible(self, value: float) -> bool:
        return 0.01 < value < (0.99 if self.asks_probability() else 20)

    def stem(self) -> str:
        model, event, case, named = STORIES[self.setting]
        names = [*named, *(f"$x_{{{n + 1}}}$" for n in range(len(named), len(self.features)))]
        opening = (
            f"{model} gives the probability $p$ of {event} by "
            r"$\ln(p / (1 − p)) = b + w · x$"
        )
        columns = [names, self.coefficients, self.features]
        if not self.other_features:
            given = table(["Feature", "Coefficient $w$", "Value $x$"], zip(*columns, strict=False))
            what = "are the odds, $p / (1 − p)$," if self.asked == "odds" else "is the probability"
            return (
                f"{opening}, with intercept $b = {number(self.intercept)}$.{given}"
                f"What {what} of {event} for a {case} with these values?"
            )
        heading = ["Feature", "Coefficient $w$", f"{case.title()} A", f"{case.title()} B"]
        opening += "." + table(heading, zip(*columns, self.other_features, strict=False))
        if self.known_probability is None:
            return f"{opening}What is the odds ratio: B's odds of {event} divided by A's?"
        return (
            f"{opening}The model gives {case} A a probability of "
            f"{number(self.known_probability)}. What probability does it give {case} B?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        total, power = float(run[weighted_sum]), float(run[exponentiate])
        if self.other_features:
            changes = run[feature_changes]
            lines = [
                f"The intercept cancels, so subtract A's features from B's: ${vector(changes)}$.",
                f"The log-odds change by ${products(self.coefficients, changes)} {equals(total)}$.",
                f"Exponentiate, for the odds ratio: $e^{{{number(total)}}} {equals(power)}$.",
            ]
        else:
            z = float(run[add_bias])
            lines = [
                "Weigh the features: "
                f"$w · x = {products(self.coefficients, self.features)} {equals(total)}$.",
                f"Add the intercept, for the log-odds: ${added([total, self.intercept])} "
                f"{equals(z)}$.",
                f"Exponentiate, for the odds $p / (1 − p)$: $e^{{{number(z)}}} {equals(power)}$.",
            ]
        odds = power
        if self.known_probability is not None:
            p, before = number(self.known_probability), float(run[odds_from_probability])
            odds = float(run[scale_odds])
            lines += [
                f"The ratio applies to odds, so find A's: ${p} / (1 − {p}) {equals(before)}$.",
                f"B's odds are ${products([before], [power])} {equals(odds)}$.",
            ]
        if self.asks_probability():
            lines.append(
                f"Turn the odds into a probability: ${number(odds)} / (1 + {number(odds)}) "
                f"{equals(run.result)}$."
            )
        return lines
