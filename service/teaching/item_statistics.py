"""Classical item statistics.

Only a learner's first answer to an item counts: later ones show their memory of its key. That holds
even if the first was undone, and then the learner is left out of that item's figures.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import StatisticsError, correlation, median
from string import ascii_lowercase
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select

from service.banks import catalogue, store
from service.markup import PICTURE
from service.models import Paging
from service.progress.log import THEIRS, WITH_SERVINGS
from service.tables import answers, items, questions, servings
from service.teaching import sampling
from service.teaching.models import Chosen, ItemStatistics, MistakeCount, Statistics

FEWEST_LEARNERS = 10
"""With fewer, a correlation or a preference is mostly chance."""
WEAK_DISCRIMINATION = 0.1
EXCERPT_CHARACTERS = 200


class Attempt(NamedTuple):
    correct: bool
    chosen: list[int]
    """Indexes into the item's own options."""
    mistakes: list[str]
    rest_score: float | None
    """The learner's share of right first answers on the bank's other items."""


_version = select(questions.c.version).where(questions.c.id == servings.c.question_id)
# The learner's index has `study_day` and not `answered_at`, so only each first day's rows are read.
_day_rank = func.rank().over(partition_by=servings.c.item_id, order_by=answers.c.study_day)
_ranked = (
    select(answers.c.id, _day_rank.label("day_rank"))
    .select_from(WITH_SERVINGS.join(items))
    .where(THEIRS, items.c.bank_id == bindparam("bank"))
    # Most items are never edited, and then their questions need not be looked up.
    .where((items.c.version == 1) | (items.c.version == _version.scalar_subquery()))
    .subquery()
)
_FIRST_DAYS = (
    select(*answers.c["undone", "correct", "option_ids", "mistakes"])
    .add_columns(*servings.c["item_id", "option_order"])
    .join_from(answers, servings)
    .where(answers.c.id.in_(select(_ranked.c.id).where(_ranked.c.day_rank == 1)))
    .order_by(answers.c.answered_at, answers.c.id)
)


def page(db: Connection, slug: str, paging: Paging) -> Statistics:
    bank_id = catalogue.id_of(db, slug)
    drawn, sample = sampling.draw(db, bank_id)
    attempts = defaultdict[int, list[Attempt]](list)
    for learner_id in drawn:
        for item_id, attempt in _first_attempts(db, bank_id, learner_id):
            attempts[item_id].append(attempt)
    shown = paging.fetch(
        db, store.current(bank_id), items.c.position, lambda row: _of_item(row, attempts[row.id])
    )
    return Statistics(**vars(shown), sample=sample)


def _first_attempts(db: Connection, bank_id: int, learner_id: int) -> Iterator[tuple[int, Attempt]]:
    """Each with its item's id."""
    firsts: dict[int, Row[*tuple[Any, ...]]] = {}
    for row in db.execute(_FIRST_DAYS, {"bank": bank_id, "learner": learner_id}):
        firsts.setdefault(row.item_id, row)
    rows = [row for row in firsts.values() if not row.undone]
    others, right = len(rows) - 1, sum(row.correct for row in rows)
    for _, correct, option_ids, mistakes, item_id, option_order in rows:
        rest_score = (right - correct) / others if others else None
        chosen = [option_order[ascii_lowercase.index(id)] for id in set(option_ids)]
        yield item_id, Attempt(correct, chosen, mistakes, rest_score)


def _of_item(item: Row[*tuple[Any, ...]], attempts: Sequence[Attempt]) -> ItemStatistics:
    options = item.content.get("options", [])
    chosen = Counter(index for each in attempts for index in each.chosen)
    mistakes = Counter(id for each in attempts for id in each.mistakes)
    discrimination = _discrimination(attempts)
    suspect = None
    if options and (discrimination is None or discrimination < WEAK_DISCRIMINATION):
        suspect = _preferred_by_the_stronger(options, attempts)
    stem = item.content.get("template", item.content).get("stem")
    return ItemStatistics(
        item_id=item.name,
        excerpt=stem and PICTURE.sub("", stem)[:EXCERPT_CHARACTERS],
        learners=len(attempts),
        facility=sum(each.correct for each in attempts) / len(attempts) if attempts else None,
        discrimination=discrimination,
        options=[
            Chosen(text=option["text"], correct=option["correct"], count=chosen[index])
            for index, option in enumerate(options)
        ],
        mistakes=[MistakeCount(id=id, count=count) for id, count in mistakes.most_common()],
        suspected_key=suspect,
    )


def _discrimination(attempts: Sequence[Attempt]) -> float | None:
    pairs = [(each.correct, each.rest_score) for each in attempts if each.rest_score is not None]
    if len(pairs) < FEWEST_LEARNERS:
        return None
    try:
        return correlation([correct for correct, _ in pairs], [score for _, score in pairs])
    except StatisticsError:  # everyone did alike
        return None


def _preferred_by_the_stronger(
    options: Sequence[dict[str, Any]], attempts: Sequence[Attempt]
) -> str | None:
    """A wrong option that most of the stronger half chose, if there is one."""
    if len(attempts) < FEWEST_LEARNERS:
        return None
    middle = median(each.rest_score or 0 for each in attempts)
    stronger = [each for each in attempts if (each.rest_score or 0) >= middle]
    wrong = Counter(i for each in stronger for i in each.chosen if not options[i]["correct"])
    for index, count in wrong.most_common(1):
        if count > len(stronger) / 2:
            return str(options[index]["text"])
    return None
