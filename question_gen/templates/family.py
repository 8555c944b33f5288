"""The family that a template becomes. Its steps are `ann_core` steps, so mistakes replace them."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from ann_core import Run
from ann_core.steps import Step
from question_gen.family import Family, NoDraw
from question_gen.templates.formulas import Formula, Values, holds
from question_gen.templates.texts import Text
from question_gen.templates.variables import Variable

LARGEST_RESULT = 1e15


class StepFailed(ArithmeticError):
    """A step has no value for these numbers."""


class Condition(NamedTuple):
    text: str
    formula: Formula
    after: int
    """How many steps must be worked before it can be tested."""


class Program(NamedTuple):
    variables: Mapping[str, Variable]
    conditions: Sequence[Condition]
    steps: Mapping[str, Step]
    stem: Text
    hidden: Sequence[str]
    """Variables that a step uses, and that the stem shows neither plainly nor through a step."""
    solution: Sequence[tuple[Formula, Text]]
    """Each line, with the condition on which it is shown."""
    decimals: int
    probability: bool
    plausible: Formula
    tries: int
    """How many attempts one draw may make to meet the conditions."""

    def unmet(self, givens: Values) -> str | None:
        """The first condition that fails. Each is tested early, to guard the later steps."""
        values = dict(givens)
        steps = iter(self.steps.items())
        for condition in self.conditions:
            while len(values) < len(givens) + condition.after:
                name, step = next(steps)
                values[name] = step(values)
            if not holds(condition.formula, values):
                return condition.text
        return None

    def work(self, givens: Values) -> dict[str, Any]:
        values = dict(givens)
        for name, step in self.steps.items():
            values[name] = step(values)
        return values

    def recorded(self, givens: Values, run: Run[float]) -> dict[str, Any]:
        return {**givens, **{name: run[step] for name, step in self.steps.items()}}

    def draw(self, rng: Random) -> dict[str, Any]:
        return {name: variable.draw(rng) for name, variable in self.variables.items()}


def evaluate(where: str, formula: Formula, values: Values) -> float:
    try:
        result = formula(values)
    except ZeroDivisionError:
        raise StepFailed(f"{where} divides by zero") from None
    except OverflowError:
        raise StepFailed(f"{where} is too large") from None
    except (ArithmeticError, ValueError) as error:
        raise StepFailed(f"{where} has no value ({str(error).rstrip('.')})") from None
    if not abs(result) <= LARGEST_RESULT:
        raise StepFailed(f"{where} is too large")
    return result


class TemplateFamily(Family):
    """Each template is a subclass of this, with a field for each variable."""

    tiered = False
    program: ClassVar[Program]

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        for _ in range(cls.program.tries):
            givens = cls.program.draw(rng)
            try:
                if cls.program.unmet(givens) is None:
                    return cls(**givens)
            except StepFailed:
                continue
        raise NoDraw

    def compute(self) -> float:
        answer: float = self.program.work(vars(self)).popitem()[1]
        return answer

    def stem(self) -> str:
        return self.program.stem(self.program.work(vars(self)))

    def solution(self, run: Run[float]) -> list[str]:
        values = self.program.recorded(vars(self), run)
        return [line(values) for when, line in self.program.solution if holds(when, values)]

    def faults(self) -> Iterator[str]:
        try:
            if condition := self.program.unmet(vars(self)):
                yield f"Choose numbers for which {condition}."
            else:
                self.compute()
        except StepFailed as error:
            yield f"With these numbers, {error}. Choose others."

    def decimals(self) -> int:
        return self.program.decimals

    def asks_probability(self) -> bool:
        return self.program.probability

    def plausible(self, value: float) -> bool:
        values = {**vars(self), "answer": value}
        return super().plausible(value) and holds(self.program.plausible, values)
