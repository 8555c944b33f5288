"""A learner's answers and cards, a page at a time."""

from dataclasses import fields
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, Select, func, select

from service.banks.store import IS_CURRENT
from service.models import Page, Paging
from service.study import card_store
from service.study.desks import Desk
from service.study.models import ListedCard, LoggedAnswer, TitledCard
from service.study.served import SOURCE, source
from service.tables import answers, banks, cards, item_versions, items, servings

_SPELLED = {
    "gd": "gradient descent",
    "ce": "cross-entropy",
    "param": "parameter",
    "params": "parameters",
}
_SPELLED |= {name.lower(): name for name in ("MLP", "CNN", "XOR", "L1", "RMSProp")}
TITLE_CHARACTERS = 100


def list_answers(db: Connection, desk: Desk, paging: Paging) -> Page[LoggedAnswer]:
    query = answers_of(desk.learner.id).where(~answers.c.undone)
    return paging.fetch(db, query, answers.c.revision, logged_answer)


def list_cards(db: Connection, desk: Desk, paging: Paging) -> Page[TitledCard]:
    today = desk.today
    has_state = cards.c.due_on.is_not(None) | cards.c.suspended | (cards.c.buried_on >= today)
    stem = func.substr(item_versions.c.content["stem"].as_string(), 1, TITLE_CHARACTERS + 1)
    query = cards_of(desk.learner.id).join(item_versions, IS_CURRENT).where(has_state)
    query = query.add_columns(stem.label("stem"))
    return paging.fetch(db, query, cards.c.item_id, lambda row: _titled_card(row, today))


def answers_of(learner_id: int) -> Select[*tuple[Any, ...]]:
    joined = answers.join(servings).join(items).join(banks)
    return select(answers, *SOURCE).select_from(joined).where(answers.c.learner_id == learner_id)


def cards_of(learner_id: int) -> Select[*tuple[Any, ...]]:
    joined = cards.join(items).join(banks)
    return select(cards, *SOURCE).select_from(joined).where(cards.c.learner_id == learner_id)


def logged_answer(row: Row[*tuple[Any, ...]]) -> LoggedAnswer:
    ids = {"id": row.client_id, "question_id": str(row.serving_id)}
    cells = row._asdict() | source(row) | ids
    return LoggedAnswer(**{each.name: cells[each.name] for each in fields(LoggedAnswer)})


def listed_card(row: Row[*tuple[Any, ...]], today: date) -> ListedCard:
    return card_store.listed(row._asdict(), source(row), today)


def _titled_card(row: Row[*tuple[Any, ...]], today: date) -> TitledCard:
    card = listed_card(row, today)
    title = row.stem or _in_words(card.item_id)
    if len(title) > TITLE_CHARACTERS:
        title = title[: TITLE_CHARACTERS - 1] + "…"
    return TitledCard(**vars(card), title=" ".join(title.split()))


def _in_words(item_id: str) -> str:
    words = " ".join(_SPELLED.get(word, word) for word in item_id.split("-"))
    return words[:1].upper() + words[1:]
