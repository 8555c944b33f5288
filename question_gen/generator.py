"""From a family and a seed to finished questions."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle
from random import Random

from question_gen import balance, options
from question_gen.explanations import why_not
from question_gen.family import TIERS, Family
from question_gen.givens import faults_in, stated
from question_gen.numbers import fixed, number
from question_gen.outcomes import Outcome, Worksheet
from question_gen.question import NoQuestion, Option, Question


def generate(family: type[Family], seed: int, tier: int | None = None) -> Question:
    """One question. The same arguments always give the same one."""
    return next(questions(family, seed, tier))


def questions(family: type[Family], seed: int, tier: int | None = None) -> Iterator[Question]:
    """An endless run of questions, of mixed tiers unless one is named."""
    if tier is not None:
        _check_tier(tier)
    # With the seed alone, every family would put its key in the same position.
    rng = Random(f"{family.id} {tier} {seed}")
    return (_draw(family, tier or rng.choice(TIERS), rng) for _ in count())


def questions_about(givens: Family, seed: int, tier: int = 1) -> Iterator[Question]:
    """An endless run of questions on the caller's own numbers.

    The first offers the three commonest mistakes that show in these numbers; the rest vary them.
    """
    _check_tier(tier)
    if faults := faults_in(givens):
        raise NoQuestion(" ".join(faults))
    sheet = Worksheet(givens)
    key = sheet.work()
    if key is None:
        raise NoQuestion("These numbers have no finite answer. Choose smaller ones.")
    choices = list(options.every_choice(sheet, key))
    if not choices:
        raise NoQuestion(
            f"With these numbers the answer is {fixed(key.run.result, sheet.decimals)}, and "
            "fewer than three mistakes show as anything else. Avoid zeros and extreme values."
        )
    rng = Random(f"{givens.id} {tier} {seed}")
    commonest, *others = choices
    rng.shuffle(others)
    return (_assemble(sheet, tier, key, wrong, rng) for wrong in cycle([commonest, *others]))


def _check_tier(tier: int) -> None:
    if tier not in TIERS:
        raise ValueError(f"There is no tier {tier}. Choose 1, 2 or 3.")


def _draw(family: type[Family], tier: int, rng: Random) -> Question:
    sheet, key, wrong, _ = balance.choose(family, tier, rng)
    return _assemble(sheet, tier, key, wrong, rng)


def _assemble(
    sheet: Worksheet, tier: int, key: Outcome, wrong: Sequence[Outcome], rng: Random
) -> Question:
    givens, decimals = sheet.givens, sheet.decimals
    shown = tuple(
        Option(
            text=fixed(each.run.result, decimals),
            value=each.units / 10**decimals if decimals else each.units,
            correct=each is key,
            mistakes=tuple(mistake.id for mistake in each.mistakes),
            why_not=None if each is key else why_not(sheet, each),
        )
        for each in rng.sample([key, *wrong], 4)
    )
    stem, lines = givens.stem(), givens.solution(key.run)
    if decimals:
        places = f"{decimals} decimal place{'s' * (decimals > 1)}"
        stem += f" Give the answer to {places}."
        if number(key.run.result) != (answer := fixed(key.run.result, decimals)):
            lines.append(f"To {places}, that is {answer}.")
    solution = "\n".join(f"{n}. {line}" for n, line in enumerate(lines, start=1))
    return Question(givens.id, tier, stated(givens), stem, shown, solution)
