from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query

from service.dependencies import Admin, Db, Now, Paged, SignedIn
from service.errors import Forbidden, NotFound, NotSignedIn
from service.models import Page, RowId, Slug
from service.problems import problems
from service.teaching import class_view, item_statistics, reports
from service.teaching.models import (
    ClassView,
    NewReport,
    QuestionReport,
    ReportChange,
    Statistics,
)

router = APIRouter(tags=["Running a bank"], responses=problems(NotSignedIn, NotFound))


@router.get("/banks/{slug}/statistics", responses=problems(Forbidden))
def get_statistics(slug: Slug, _: Admin, paging: Paged, database: Db) -> Statistics:
    """How each item has fared, in the bank's order. Admins only."""
    with database.read() as db:
        return item_statistics.page(db, slug, paging)


@router.get("/banks/{slug}/class", responses=problems(Forbidden))
def get_class_view(
    slug: Slug,
    _: Admin,
    paging: Paged,
    database: Db,
    now: Now,
    days: Annotated[int, Query(ge=1, le=366, description="How far back to look.")] = 30,
) -> ClassView:
    """Recent activity by day and by learner, and the commonest mistakes. Admins only."""
    with database.read() as db:
        return class_view.since(db, slug, now - timedelta(days=days), paging)


@router.put("/questions/{question_id}/report", status_code=204)
def report_question(
    question_id: str, report: NewReport, learner: SignedIn, database: Db, now: Now
) -> None:
    """Tell the admins what is wrong with a question that the caller was served."""
    with database.write() as db:
        reports.add(db, learner.id, question_id, report.comment, now)


@router.get("/banks/{slug}/reports", responses=problems(Forbidden))
def list_reports(
    slug: Slug, _: Admin, paging: Paged, database: Db, closed: bool = False
) -> Page[QuestionReport]:
    """The open reports, or the closed ones, oldest first. Admins only."""
    with database.read() as db:
        return reports.page(db, slug, closed, paging)


@router.patch("/reports/{id}", status_code=204, responses=problems(Forbidden))
def close_report(id: RowId, change: ReportChange, _: Admin, database: Db) -> None:
    """Close a report, or open it again. Admins only."""
    with database.write() as db:
        reports.set_closed(db, id, change.closed)
