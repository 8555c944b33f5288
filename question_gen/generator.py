"""From a family and a seed to finished questions."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import cycle
from random import Random

from question_gen import options
from question_gen.family import TIERS, Family
from question_gen.numbers import fixed, number
from question_gen.outcomes import Outcome, why_not, work
from question_gen.question import Option, Question

MOST_DRAWS = 2000


class NoQuestion(ValueError):
    """The numbers do not make a fair question."""


def generate(family: type[Family], seed: int, tier: int | None = None) -> Question:
    """One question. The same arguments always give the same one."""
    return next(questions(family, seed, tier))


def questions(family: type[Family], seed: int, tier: int | None = None) -> Iterator[Question]:
    """An endless run of questions, of mixed tiers unless one is named."""
    if tier not in (None, *TIERS):
        raise ValueError(f"There is no tier {tier}. Choose 1, 2 or 3.")
    # With the seed alone, every family would put its key in the same position.
    rng = Random(f"{family.id} {tier} {seed}")
    while True:
        yield _draw(family, tier or rng.choice(TIERS), rng)


def questions_about(givens: Family, seed: int, tier: int = 1) -> Iterator[Question]:
    """An endless run of questions on the caller's own numbers.

    The first offers the three commonest mistakes that show in these numbers; the rest vary them.
    """
    key = work(givens)
    if key is None:
        raise NoQuestion("These numbers have no finite answer. Choose smaller ones.")
    choices = list(options.every_choice(givens, key))
    if not choices:
        raise NoQuestion(
            f"With these numbers the answer is {fixed(key.run.result, givens.decimals())}, and "
            "fewer than three mistakes show as anything else. Avoid zeros and extreme values."
        )
    rng = Random(f"{givens.id} {tier} {seed}")
    commonest, *others = choices
    rng.shuffle(others)
    return (_assemble(givens, tier, key, wrong, rng) for wrong in cycle([commonest, *others]))


def _draw(family: type[Family], tier: int, rng: Random) -> Question:
    # The rank comes first and the numbers must suit it, or easy ranks would be commoner.
    rank = rng.randrange(4)
    for _ in range(MOST_DRAWS):
        givens = family.draw(rng, tier)
        key = work(givens)
        if key is None or key.near_tie or not givens.plausible(key.run.result):
            continue
        if wrong := options.balanced(givens, key, rank, rng):
            return _assemble(givens, tier, key, wrong, rng)
    raise NoQuestion(
        f"{family.id}, tier {tier}: no draw put {rank} wrong options below the key. "
        "The family needs mistakes that err in both directions."
    )


def _assemble(
    givens: Family, tier: int, key: Outcome, wrong: Sequence[Outcome], rng: Random
) -> Question:
    decimals = givens.decimals()
    shown = [
        Option(
            text=fixed(each.run.result, decimals),
            value=float(each.shown) if decimals else int(each.shown),
            correct=each is key,
            mistakes=tuple(mistake.id for mistake in each.mistakes),
            why_not=None if each is key else why_not(givens, key, each),
        )
        for each in rng.sample([key, *wrong], 4)
    ]
    stem, lines = givens.stem(), givens.solution(key.run)
    if decimals:
        places = f"{decimals} decimal place{'s' * (decimals > 1)}"
        stem += f" Give the answer to {places}."
        if number(key.run.result) != (answer := fixed(key.run.result, decimals)):
            lines.append(f"To {places}, that is {answer}.")
    return Question(
        family=givens.id,
        tier=tier,
        givens={
            field.name: value
            for field in fields(givens)
            if (value := getattr(givens, field.name)) != field.default
        },
        stem=stem,
        options=tuple(shown),
        solution="\n".join(f"{n}. {line}" for n, line in enumerate(lines, start=1)),
    )
