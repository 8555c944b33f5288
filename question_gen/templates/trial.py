"""Trying a template before it is accepted. Work is counted, not timed, so verdicts repeat."""

from collections import Counter
from random import Random

from ann_core import record
from question_gen import calibration
from question_gen.family import Mistake
from question_gen.numbers import in_units
from question_gen.templates.family import StepFailed, TemplateFamily
from question_gen.templates.formulas import TemplateError, Values

FEWEST_DRAWS, MOST_DRAWS = 100, 300
FEWEST_SETS = 100
"""A template that makes fewer sets of options in its trial would be slow to serve."""


def try_out(family: type[TemplateFamily]) -> None:
    """Raise `TemplateError` unless the template reliably makes fair questions."""
    assert family.trial_draws is not None
    if name := next(iter(family.program.hidden), None):
        raise TemplateError(
            f"the stem: it never shows {name}, which a step uses. Put {{{{{name}}}}} in it"
        )
    if family.trial_draws < FEWEST_DRAWS:
        raise TemplateError("it is too much work to try. Use fewer steps, functions or mistakes")
    draws = _draws(family, min(family.trial_draws, MOST_DRAWS))
    for mistake in family.mistakes:
        for way in mistake.ways:
            _check_mistake(way, draws)
    if not any(each.plausible(each.compute()) for each in draws):
        raise TemplateError(
            f"step {list(family.program.steps)[-1]}: the answer is never plausible. "
            "Check 'plausible' and 'probability'"
        )
    if sum(1 for _ in calibration.trial_sets(family, 1, FEWEST_SETS)) < FEWEST_SETS:
        raise TemplateError(
            "its mistakes too seldom give three plausible wrong options, near the answer and "
            "different as shown. Add mistakes in different steps, or raise 'decimals'"
        )


def _draws(family: type[TemplateFamily], wanted: int) -> list[TemplateFamily]:
    """Draws that meet the conditions, every one of which must have an answer."""
    rng = Random(0)
    kept: list[TemplateFamily] = []
    unmet: Counter[str] = Counter()
    for _ in range(wanted * family.program.tries):
        givens = family.program.draw(rng)
        try:
            if condition := family.program.unmet(givens):
                unmet[condition] += 1
                continue
            family.program.work(givens)
        except StepFailed as error:
            raise TemplateError(
                f"{error} when {_listed(givens)}. Narrow a range, or add a condition"
            ) from None
        kept.append(family(**givens))
        if len(kept) == wanted:
            break
    if len(kept) < wanted / 5:
        [(condition, _)] = unmet.most_common(1)
        raise TemplateError(
            f"condition {condition[:60]!r}: too few draws meet the conditions, "
            "and this one fails most. Loosen it, or narrow the ranges"
        )
    return kept


def _check_mistake(mistake: Mistake, draws: list[TemplateFamily]) -> None:
    reason = "it never changes the answer as shown. Check its formula, or raise 'decimals'"
    for givens in draws:
        try:
            wrong = record(givens.compute, [mistake.replacement]).result
        except StepFailed as error:
            reason = f"it never gives a wrong answer, since {error}. Check its formula"
            continue
        if in_units(wrong, givens.decimals()) != in_units(givens.compute(), givens.decimals()):
            return
    raise TemplateError(f"mistake {mistake.id}: {reason}")


def _listed(givens: Values) -> str:
    return ", ".join(f"{name} = {value}".removesuffix(".0") for name, value in givens.items())
