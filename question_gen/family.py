"""What a family of questions must define."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Self

from ann_core import Replacement, Run
from ann_core.steps import Step
from question_gen.topics import Topic

TIERS = (1, 2, 3)


@dataclass(frozen=True)
class Mistake:
    """A misconception, as the replacement of one step of the real computation."""

    id: str
    """Permanent, and the same in every family where the misconception occurs."""
    replacement: Replacement
    why_not: str
    """`{wrong}` and `{right}` stand for the step's result with and without the mistake."""


def mistake(id: str, step: Step, instead: Callable[..., Any], why_not: str) -> Mistake:
    """`instead` is called with the real step, then that step's arguments."""
    return Mistake(id, Replacement(step, instead), why_not)


@dataclass(frozen=True)
class Family(ABC):
    """A family is a subclass of this. Its fields are the givens, so an instance is one draw."""

    id: ClassVar[str]
    topic: ClassVar[Topic]
    mistakes: ClassVar[tuple[Mistake, ...]]
    """Commonest first."""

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
        """The working, a line for each step, with its results read from the right run."""

    def decimals(self) -> int:
        """The precision of the options."""
        return 2

    def plausible(self, value: float) -> bool:
        """Whether a learner could believe this answer without doing any working."""
        return True
