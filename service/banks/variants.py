"""Generating items as fixed questions, for the formats that can hold nothing else."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import islice
from random import Random

from question_gen import AnyFamily, NoQuestion, Question, questions
from service.banks.generating import family_of
from service.banks.models import MOST_ID_CHARACTERS, Item, ItemOption
from service.banks.parsed import MOST_ITEMS
from service.errors import Invalid, TooLarge

_PATIENCE = 100
"""After this many repeats in a row, a generator is taken to have nothing new."""


def numbered(item: Item, seed: int, drawn: Iterable[Question]) -> list[Item]:
    """An item's questions as its variants. A stem states all that a figure shows, so that goes."""
    return [
        Item(
            id=_id(item.name(), seed, number),
            topic=item.topic_or_default(),
            tags=item.tags_or_default(),
            stem=question.stem,
            options=[
                ItemOption(text=option.text, correct=option.correct, why_not=option.why_not)
                for option in question.options
            ],
            solution=question.solution,
        )
        for number, question in enumerate(drawn, start=1)
    ]


def fixed(items: Sequence[Item], count: int, seed: int) -> list[Item]:
    """The items in order, with each generating one replaced by `count` different variants.

    A variant depends only on its item, the seed and its number, so asking for more of them, or
    changing the rest of the bank, leaves it and its id alone.
    """
    if count < 1:
        raise Invalid(f"Ask for at least 1 variant, not {count}.")
    families = [family_of(item.content()) for item in items]
    total = sum(count if family else 1 for family in families)
    if total > MOST_ITEMS:
        raise TooLarge(
            f"That would make {total:,} questions, and the most is {MOST_ITEMS:,}. "
            "Ask for fewer variants."
        )
    return [
        each
        for item, family in zip(items, families, strict=True)
        for each in (_variants(item, family, count, seed) if family else [item])
    ]


def _variants(item: Item, family: AnyFamily, count: int, seed: int) -> list[Item]:
    name = item.name()
    # With the seed alone, two items of one family would ask the same questions.
    drawn = questions(family, Random(f"{name} {seed}").getrandbits(64))
    try:
        chosen = list(islice(_different(drawn), count))
    except NoQuestion as error:
        raise Invalid(f"Item {name!r} could not make a question. {error}") from None
    if len(chosen) < count:
        raise Invalid(
            f"Item {name!r} ran out of different questions after {len(chosen):,}. "
            f"Ask for at most {len(chosen):,} variants."
        )
    return numbered(item, seed, chosen)


def _different(drawn: Iterator[Question]) -> Iterator[Question]:
    """Those with a new stem or key. When they run out, those with new wrong options."""
    seen: set[Hashable] = set()
    marks: tuple[Callable[[Question], Hashable], ...] = (_stem_and_key, _stem_and_options)
    for mark in marks:
        while new := next((q for q in islice(drawn, _PATIENCE) if mark(q) not in seen), None):
            seen.update(each(new) for each in marks)
            yield new


def _stem_and_key(question: Question) -> Hashable:
    return question.stem, *(option.text for option in question.options if option.correct)


def _stem_and_options(question: Question) -> Hashable:
    return question.stem, frozenset(option.text for option in question.options)


def _id(name: str, seed: int, number: int) -> str:
    """gd-update-s0-v3. Another seed asks another question, so it must not take over this id."""
    whole = f"{name}-s{seed}-v{number}"
    if len(whole) <= MOST_ID_CHARACTERS:
        return whole
    return f"{whole[: MOST_ID_CHARACTERS - 13]}-{sha256(whole.encode()).hexdigest()[:12]}"
