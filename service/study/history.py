"""A learner's answers and cards, a page at a time."""

from sqlalchemy import Connection, select

from service.models import Page, Paging
from service.study import card_store
from service.study.models import Card, LoggedAnswer
from service.study.serving import SOURCE, source
from service.tables import answers, banks, cards, items, servings


def list_answers(db: Connection, learner_id: int, paging: Paging) -> Page[LoggedAnswer]:
    joined = answers.join(servings, answers.c.serving_id == servings.c.id).join(items).join(banks)
    return paging.fetch(
        db,
        select(answers, servings.c.hints_taken, *SOURCE)
        .select_from(joined)
        .where(answers.c.learner_id == learner_id),
        answers.c.id,
        lambda row: LoggedAnswer.model_validate(
            row._asdict() | source(row) | {"id": row.client_id, "question_id": str(row.serving_id)}
        ),
    )


def list_cards(db: Connection, learner_id: int, paging: Paging) -> Page[Card]:
    joined = cards.join(items).join(banks)
    return paging.fetch(
        db,
        select(cards, *SOURCE).select_from(joined).where(cards.c.learner_id == learner_id),
        cards.c.item_id,
        lambda row: card_store.shown(row._asdict(), source(row)),
    )
