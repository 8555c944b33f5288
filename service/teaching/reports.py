"""Learners' reports that a question is faulty."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select

from service.banks import catalogue
from service.errors import NotFound
from service.models import Page, Paging
from service.statements import insert_if_absent
from service.study import served
from service.tables import accounts, items, reports, servings
from service.teaching.models import QuestionReport


def add(db: Connection, learner_id: int, question_id: str, comment: str, now: datetime) -> None:
    """A question has one report. Reporting it again replaces the comment, and reopens it."""
    serving = served.find(db, learner_id, question_id)
    values = {"comment": comment, "closed": False, "created_at": now}
    if not insert_if_absent(db, reports, learner_id=learner_id, serving_id=serving.id, **values):
        db.execute(reports.update().where(reports.c.serving_id == serving.id).values(values))


def page(db: Connection, slug: str, closed: bool, paging: Paging) -> Page[QuestionReport]:
    query = (
        select(reports, accounts.c.email)
        .select_from(reports.join(servings).join(items))
        .join(accounts, reports.c.learner_id == accounts.c.id)
        .where(items.c.bank_id == catalogue.id_of(db, slug), reports.c.closed == closed)
    )
    return paging.fetch(db, query, reports.c.id, lambda row: _with_question(db, row))


def set_closed(db: Connection, report_id: int, closed: bool) -> None:
    this = reports.update().where(reports.c.id == report_id)
    if not db.execute(this.values(closed=closed)).rowcount:
        raise NotFound(f"There is no report {report_id}. Check the id against the bank's reports.")


def _with_question(db: Connection, row: Row[*tuple[Any, ...]]) -> QuestionReport:
    serving = served.find(db, row.learner_id, row.serving_id)
    return QuestionReport(
        **row._asdict(),
        item_id=serving.source["item_id"],
        stem=serving.rendered.stem,
        options=serving.explanation().options,
    )
