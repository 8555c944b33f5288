"""From a family and a seed to finished questions."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, product
from random import Random

from question_gen import balance, options, statements, tempting
from question_gen.explanations import why_not
from question_gen.families import AnyFamily
from question_gen.family import TIERS, Family
from question_gen.givens import faults_in, stated
from question_gen.numbers import decimals_in, fixed, number
from question_gen.outcomes import Outcome, Worksheet
from question_gen.question import NoQuestion, Option, Question
from question_gen.statements import WordedFamily
from question_gen.typed import Numeric, Unit

CLINICAL_NOTE = "*Teaching example: these numbers are not clinical evidence.*"


def generate(
    family: AnyFamily, seed: int, tier: int | None = None, tempt: Sequence[str] = ()
) -> Question:
    """One question. The same arguments always give the same one."""
    return next(questions(family, seed, tier, tempt))


def questions(
    family: AnyFamily, seed: int, tier: int | None = None, tempt: Sequence[str] = ()
) -> Iterator[Question]:
    """An endless run of questions, of mixed tiers unless one is named.

    Each mistake in `tempt` has an option to itself, at the nearest tier where that is possible.
    If two cannot be offered together, only the first is.
    """
    if tier is not None:
        _check_tier(tier)
    # With the seed alone, every family would put its key in the same position.
    rng = Random(" ".join([f"{family.id} {tier} {seed}", *tempt]))
    tiers = (tier or rng.choice(TIERS) for _ in count())
    if not tempt:
        return (_draw(family, each, rng) for each in tiers)
    return (_draw_tempting(family, each, rng, tuple(dict.fromkeys(tempt))) for each in tiers)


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


def _draw(family: AnyFamily, tier: int, rng: Random) -> Question:
    if isinstance(family, WordedFamily):
        return statements.ask(family, tier, rng)
    sheet, key, wrong, draws = balance.choose(family, tier, rng)
    return _assemble(sheet, tier, key, wrong, rng, draws)


def _draw_tempting(family: AnyFamily, tier: int, rng: Random, tempt: tuple[str, ...]) -> Question:
    known = dict.fromkeys(each.id for each in family.mistakes)
    if tempt[0] not in known:
        raise NoQuestion(f"{family.id} has no mistake {tempt[0]!r}. It has {', '.join(known)}.")
    if len(tempt) > 2:
        raise NoQuestion("A question can tempt one mistake or two. Name fewer.")
    nearest_first = sorted(TIERS, key=lambda each: abs(each - tier))
    for ids, near in product((tempt, tempt[:1]), nearest_first):
        if isinstance(family, WordedFamily):
            if statements.can_offer(family, near, ids):
                return statements.ask(family, near, rng, ids)
        elif tempting.can_offer(family, near, ids):
            sheet, key, wrong, draws = tempting.choose(family, near, rng, ids)
            return _assemble(sheet, near, key, wrong, rng, draws)
    raise NoQuestion(f"No numbers that {family.id} draws show {tempt[0]}. Choose another mistake.")


def _assemble(
    sheet: Worksheet, tier: int, key: Outcome, wrong: Sequence[Outcome], rng: Random, draws: int = 1
) -> Question:
    givens, decimals, exact = sheet.givens, sheet.decimals, key.run.result
    stem, working = givens.stem(), givens.solution(key.run)
    hint_count = len(working) - 1
    unit: Unit = "probability" if givens.asks_probability() else "number"
    if decimals == decimals_in(exact) == 0:
        unit, exact = "count", round(exact)
    else:
        places = f"{decimals} decimal place{'s' * (decimals > 1)}"
        places = places if decimals else "the nearest whole number"
        stem += f" Give the answer to {places}."
        if number(exact) != (answer := fixed(exact, decimals)):
            working.append(f"To {places}, that is {answer}.")
    if givens.setting == "clinical":
        stem += f"\n\n{CLINICAL_NOTE}"
    steps = [f"{n}. {line}" for n, line in enumerate(working, start=1)]
    offered = {each.mistakes: _option(sheet, each) for each in rng.sample([key, *wrong], 4)}

    def mistaken() -> list[Option]:
        pairs = [each for each in wrong if len(each.mistakes) > 1]
        outcomes = (*options.every_single(sheet, key), *pairs)
        return [offered.get(each.mistakes) or _option(sheet, each) for each in outcomes]

    return Question(
        family=givens.id,
        tier=tier,
        givens=stated(givens),
        stem=stem,
        options=tuple(offered.values()),
        solution="\n".join(steps),
        hints=tuple(steps[:hint_count]),
        figure=givens.figure(),
        numeric=Numeric(float(exact), decimals, unit),
        mistaken=mistaken,
        draws=draws,
    )


def _option(sheet: Worksheet, outcome: Outcome) -> Option:
    return Option(
        text=fixed(outcome.run.result, sheet.decimals),
        value=outcome.units / 10**sheet.decimals if sheet.decimals else outcome.units,
        correct=not outcome.mistakes,
        mistakes=tuple(mistake.id for mistake in outcome.mistakes),
        why_not=why_not(sheet, outcome) if outcome.mistakes else None,
    )
