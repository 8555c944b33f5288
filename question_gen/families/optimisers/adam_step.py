"""A corrected moment, or a weight, after Adam.

Tier 1 stops at one bias-corrected moment. Tier 2 is a whole update from given moments. Tier 3 is
the first two updates of training, so both moments and the count must be carried from zero.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.arithmetic import square
from ann_core.arrays import array
from ann_core.optimisers import Adam, Moments, adapt_gradient, correct_bias, moving_average
from question_gen.families.optimisers import shared_mistakes as shared
from question_gen.families.optimisers.optimiser_step import (
    OptimiserStep,
    averaging,
    draw_gradients,
    draw_shared,
    draw_size,
)
from question_gen.families.shared_mistakes import ASCEND_GRADIENT
from question_gen.families.working import update_label
from question_gen.family import mistake
from question_gen.numbers import equals, number, operand
from question_gen.wording import counted

FIRST_DECAYS = (0.6, 0.7, 0.75, 0.8, 0.85, 0.9)
SECOND_DECAYS = (0.8, 0.9, 0.95, 0.98, 0.99)
SYMBOLS = {"first": "m", "second": "v"}


@dataclass(frozen=True)
class AdamStep(OptimiserStep):
    first_decay: float
    second_decay: float
    first_moment: float = 0.0
    second_moment: float = 0.0
    updates_done: int = 0
    asked: Literal["weight", "first", "second"] = "weight"
    """The weight, or one of the corrected moments."""

    id = "adam-step"
    place = 40
    mistakes = (
        mistake(
            "skip-bias-correction",
            correct_bias,
            lambda _, average, decay, updates: average,
            "The bias correction is skipped, so a moment stays at {wrong} instead of {right}.",
        ),
        mistake(
            "correct-first-moment-only",
            Adam.corrected_second,
            lambda _, adam, state: state.second,
            "The second moment is not corrected, so it stays at {wrong} instead of {right}.",
        ),
        shared.OMIT_SQRT,
        mistake(
            "swap-betas",
            Adam.decays,
            lambda decays, adam: decays(adam)[::-1],
            "The decay rates are swapped: $(β_1, β_2)$ is taken as {wrong} instead of {right}.",
        ),
        mistake(
            "omit-step-power",
            correct_bias,
            lambda correct, average, decay, updates: correct(average, decay, 1),
            "The correction uses $1 − β$ in place of $1 − β^t$, "
            "so a corrected moment is {wrong} instead of {right}.",
        ),
        shared.PLAIN_GD,
        mistake(
            "correct-second-moment-only",
            Adam.corrected_first,
            lambda _, adam, state: state.first,
            "The first moment is not corrected, so it stays at {wrong} instead of {right}.",
        ),
        mistake(
            "off-by-one",
            correct_bias,
            lambda correct, average, decay, updates: correct(average, decay, updates - 1),
            "The count $t$ is one too low, as it leaves out the update being made, "
            "so a corrected moment is {wrong} instead of {right}.",
        ).or_else(
            lambda correct, average, decay, updates: correct(average, decay, updates + 1),
            "The count $t$ is one too high, so a corrected moment is {wrong} instead of {right}.",
        ),
        shared.SWAP_DECAY_WEIGHTS,
        replace(
            shared.FORGET_HISTORY,
            why_not="The old moments are forgotten, so a new one is {wrong} instead of {right}.",
        ),
        mistake(
            "wrong-momentum-form",
            moving_average,
            lambda blend, average, latest, decay: blend(average, latest / (1 - decay), decay),
            "The factor $1 − β$ on the new term is lost, so a moment is {wrong} instead of "
            "{right}. Many courses write momentum that way, but Adam keeps true averages.",
        ),
        shared.SKIP_GRADIENT_SQUARE,
        ASCEND_GRADIENT,
        shared.STOP_AFTER_ONE_STEP,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = 1.3 * draw_size(rng)
        first_decay = rng.choice(FIRST_DECAYS)
        fresh = cls(
            **draw_shared(rng, size, updates=2 if tier == 3 else 1),
            first_decay=first_decay,
            second_decay=rng.choice([each for each in SECOND_DECAYS if each > first_decay]),
        )
        if tier == 3:
            return fresh
        # Moments that real gradients leave behind, so that the corrected ones are believable.
        state = fresh.remembering(draw_gradients(rng, size, rng.randint(1, 4)))
        return replace(
            fresh,
            first_moment=round(float(state.first), 3),
            second_moment=max(0.001, round(float(state.second), 3)),
            updates_done=state.updates,
            asked=rng.choice(["first", "first", "second"]) if tier == 1 else "weight",
        )

    def faults(self) -> Iterator[str]:
        yield from super().faults()
        if self.second_moment < 0:
            yield f"second_moment is {self.second_moment}. An average of squares is 0 or more."
        if self.updates_done < 0:
            yield f"updates_done is {self.updates_done}. Give 0 or more."
        if self.updates_done == 0 and (self.first_moment or self.second_moment):
            yield "The moments start at 0. Give updates_done, the updates that have moved them."
        if self.asked == "weight" and not (self.second_moment or self.gradients[0]):
            yield "With v and the gradient both 0, the step divides by 0. Give another gradient."

    def optimiser(self) -> Adam:
        return Adam(self.learning_rate, self.first_decay, self.second_decay, epsilon=0)

    def state(self) -> Moments:
        return Moments(array(self.first_moment), array(self.second_moment), self.updates_done)

    def remembering(self, gradients: tuple[float, ...]) -> Moments:
        return reduce(self.optimiser().remember, map(array, gradients), self.state())

    def compute(self) -> float:
        if self.asked == "weight":
            return super().compute()
        adam = self.optimiser()
        if self.asked == "first":
            return float(adam.corrected_first(self.remembering(self.gradients)))
        # The first moment is left alone, or a "why not" would quote it in place of the second.
        state, (_, decay) = self.state(), adam.decays()
        for gradient in self.gradients:
            second = moving_average(state.second, square(array(gradient)), decay)
            state = Moments(state.first, second, state.updates + 1)
        return float(adam.corrected_second(state))

    def plausible(self, value: float) -> bool:
        return self.asked != "second" or value > 0.005

    def rule(self) -> str:
        return (
            f"Adam, with $β_1 = {number(self.first_decay)}$ and "
            f"$β_2 = {number(self.second_decay)}$. Update number $t$, counted from 1, sets "
            "$m ← β_1 m + (1 − β_1)g$ and $v ← β_2 v + (1 − β_2)g^2$, corrects them to "
            r"$\hat{m} = m / (1 − β_1^t)$ and $\hat{v} = v / (1 − β_2^t)$, and then sets "
            r"$w ← w − η × \hat{m} / \sqrt{\hat{v}}$. Ignore the usual small constant $ε$."
        )

    def history(self) -> str:
        if not self.updates_done:
            return "No update has been made yet, so $m = v = 0$."
        return (
            f"After {counted(self.updates_done, 'update')}, its uncorrected "
            f"moments are $m = {number(self.first_moment)}$ and "
            f"$v = {number(self.second_moment)}$."
        )

    def question(self) -> str:
        if self.asked == "weight":
            return super().question()
        when = "this update" if len(self.gradients) == 1 else "the last of these updates"
        symbol = SYMBOLS[self.asked]
        return rf"What is the corrected {self.asked} moment $\hat{{{symbol}}}$ at {when}?"

    def solution(self, run: Run[float]) -> list[str]:
        if self.asked == "weight":
            return super().solution(run)
        updates = len(self.gradients)
        return [
            *(
                update_label(n, updates) + self._averaging(run, n, self.asked)
                for n in range(updates)
            ),
            f"Correct it, with $t = {self.updates_done + updates}$: "
            f"{self._correcting(run, 0, SYMBOLS[self.asked])}.",
        ]

    def working(self, run: Run[float], n: int) -> list[str]:
        first, second = run.results(correct_bias)[2 * n : 2 * n + 2]
        return [
            self._averaging(run, n, "first"),
            self._averaging(run, n, "second"),
            f"Correct both, with $t = {self.updates_done + n + 1}$: "
            f"{self._correcting(run, 2 * n, 'm')} and {self._correcting(run, 2 * n + 1, 'v')}.",
            rf"Divide: $\hat{{m}} / \sqrt{{\hat{{v}}}} = {number(first)} / "
            rf"\sqrt{{{number(second)}}} {equals(run.results(adapt_gradient)[n])}$.",
        ]

    def _averaging(self, run: Run[float], n: int, moment: str) -> str:
        """An update averages the first moment and then the second, unless only that is asked."""
        second = moment == "second"
        index = n if self.asked == "second" else 2 * n + second
        call = [each for each in run.calls if each.step is moving_average][index]
        before, _, decay = call.arguments
        average = averaging(float(before), operand(self.gradients[n]) + "^2" * second, decay)
        return f"The {moment} moment is ${SYMBOLS[moment]} = {average} {equals(call.result)}$."

    def _correcting(self, run: Run[float], index: int, symbol: str) -> str:
        call = [each for each in run.calls if each.step is correct_bias][index]
        average, decay, updates = call.arguments
        return (
            rf"$\hat{{{symbol}}} = {number(average)} / (1 − {number(decay)}^{{{updates}}}) "
            f"{equals(call.result)}$"
        )
