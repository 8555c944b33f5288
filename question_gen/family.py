"""What a family of questions must define."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Literal, Self

from ann_core import Replacement, Run
from ann_core.steps import Step
from question_gen.figures import Figure
from question_gen.topics import Topic, Track

TIERS = (1, 2, 3)

Setting = Literal["plain", "credit", "clinical"]
SETTINGS: tuple[Setting, ...] = ("plain", "credit", "clinical")


class NoDraw(Exception):
    """This attempt at a draw found no numbers that suit. Another may."""


@dataclass(frozen=True, eq=False)
class Mistake:
    """A misconception, as the replacement of one step of the real computation."""

    id: str
    """Permanent, and the same in every family where the misconception occurs."""
    replacement: Replacement
    why_not: str
    """`{wrong}` and `{right}` stand for the step's result with and without the mistake.

    A given's name in braces stands for its value. `{wrong:sum}` writes a list as 8 + 4 + 1.
    """
    stacks: bool = False
    """Whether it can be made on top of another mistake in the same step."""
    rare: bool = False
    """Whether to offer it seldom, because its value tends to show which option is the key."""
    variants: tuple["Mistake", ...] = ()
    """Other ways to make the same mistake, such as one too many as well as one too few."""
    tell: Callable[["Family", Run[float], Run[float]], str] | None = None
    """Fills in `why_not` its own way, from the runs without and with the mistake."""

    @property
    def ways(self) -> tuple["Mistake", ...]:
        return (self, *self.variants)

    def or_else(self, instead: Callable[..., Any], why_not: str) -> "Mistake":
        """This mistake, with one more way of making it."""
        variant = mistake(self.id, self.replacement.step, instead, why_not, stacks=self.stacks)
        return replace(self, variants=(*self.variants, variant))


def mistake(
    id: str,
    step: Step,
    instead: Callable[..., Any],
    why_not: str,
    *,
    stacks: bool = False,
    rare: bool = False,
) -> Mistake:
    """`instead` is called with the real step, then that step's arguments."""
    return Mistake(id, Replacement(step, instead), why_not, stacks, rare)


@dataclass(frozen=True)
class Family(ABC):
    """A family is a subclass of this. Its fields are the givens, so an instance is one draw."""

    setting: Setting = field(default="plain", kw_only=True)
    """The story that the stem tells, in a family that has several. It changes no arithmetic."""

    kind: ClassVar[Literal["computed"]] = "computed"
    id: ClassVar[str]
    topic: ClassVar[Topic]
    place: ClassVar[int] = 1000
    """Within its topic, a family with a lower place is taught first."""
    tracks: ClassVar[tuple[Track, ...]] = (Track.UNIVERSITY,)
    mistakes: ClassVar[tuple[Mistake, ...]]
    """Commonest first."""
    tiered: ClassVar[bool] = True
    """If not, every tier draws alike, and one forest serves them all."""
    trial_draws: ClassVar[int | None] = None
    """The most draws that a trial on first use may make, if a learner could be kept waiting."""

    # Callers that parse givens with Pydantic then refuse a misspelt one, and do not ignore it.
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    @classmethod
    @abstractmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        """Fresh givens, exactly as the stem will print them."""

    @abstractmethod
    def compute(self) -> float:
        """The answer, worked out by `ann_core`."""

    @abstractmethod
    def stem(self) -> str:
        """The question, with every convention that could change its answer."""

    @abstractmethod
    def solution(self, run: Run[float]) -> list[str]:
        """The working, a line for each step, with its results read from the right run.

        All but the last line are the hints.
        """

    def figure(self) -> Figure | None:
        return None

    def faults(self) -> Iterator[str]:
        """What is wrong with givens that a caller chose, and how to mend it."""
        yield from ()

    def refusal(self) -> Iterator[str]:
        """What `ann_core` has against these givens, for faults that only the real run can find."""
        try:
            self.compute()
        except ValueError as error:
            yield str(error)

    def decimals(self) -> int:
        """The precision of the options."""
        return 2

    def asks_probability(self) -> bool:
        """If so, the answer may be typed as a percentage."""
        return False

    def plausible(self, value: float) -> bool:
        """Whether a learner could believe this answer without doing any working."""
        return 0.01 < value < 0.99 if self.asks_probability() else True
