"""A timed test as its learner sees it: without keys while it runs, and with results afterwards."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Any

from sqlalchemy import Connection, Row, Select, func, select

from service.banks import syllabus
from service.errors import NotFound
from service.exams.models import Response, Results, Score, TestSummary, TimedTest
from service.models import Page, Paging
from service.study import served
from service.study.desks import Desk
from service.study.marking import feedback, mark
from service.study.served import Serving
from service.tables import answers, responses, timed_tests


def page(db: Connection, desk: Desk, paging: Paging) -> Page[TestSummary]:
    return paging.fetch(db, _tests_of(desk), timed_tests.c.id, _summary)


def every(db: Connection, desk: Desk) -> Iterable[TimedTest]:
    tests = db.execute(_tests_of(desk).order_by(timed_tests.c.id)).all()
    return (_whole(db, desk, test) for test in tests)


def get(db: Connection, desk: Desk, test_id: int) -> TimedTest:
    test = db.execute(_tests_of(desk).where(timed_tests.c.id == test_id)).first()
    if test is None:
        raise NotFound(f"You have no test {test_id}. GET /api/v1/tests lists them.")
    return _whole(db, desk, test)


def _tests_of(desk: Desk) -> Select[*tuple[Any, ...]]:
    count = select(func.count()).where(responses.c.test_id == timed_tests.c.id)
    correct = count.where(answers.c.serving_id == responses.c.serving_id, answers.c.correct)
    return select(
        timed_tests,
        count.scalar_subquery().label("length"),
        correct.scalar_subquery().label("correct"),
    ).where(timed_tests.c.learner_id == desk.learner.id)


def _summary(test: Row[*tuple[Any, ...]]) -> TestSummary:
    hidden = {} if test.finished_at else {"correct": None}
    return TestSummary.model_validate(test._asdict() | hidden)


def _whole(db: Connection, desk: Desk, test: Row[*tuple[Any, ...]]) -> TimedTest:
    query = select(responses).where(responses.c.test_id == test.id).order_by(responses.c.position)
    rows, over = db.execute(query).all(), test.finished_at is not None
    servings = served.load(db, (row.serving_id for row in rows))
    given = [_response(servings.of(row.learner_id, row.serving_id), row, over) for row in rows]
    results = Results(
        by_topic=_scores(given, lambda topic: [topic]),
        by_syllabus_code=_scores(given, syllabus.codes),
    )
    return TimedTest(
        **vars(_summary(test)),
        seconds_left=0 if over else ceil((test.ends_at - desk.now).total_seconds()),
        responses=given,
        results=results if over else None,
    )


def _response(serving: Serving, row: Row[*tuple[Any, ...]], over: bool) -> Response:
    return Response(
        question=serving.question(),
        option_ids=row.option_ids,
        value=row.value,
        flagged=row.flagged,
        feedback=feedback(serving, mark(serving, row.option_ids, row.value)) if over else None,
    )


def _scores(
    given: Sequence[Response], names_of: Callable[[str | None], Iterable[str | None]]
) -> list[Score]:
    """The weakest first."""
    scores: dict[str | None, Score] = {}
    for response in given:
        for name in names_of(response.question.topic):
            score = scores.setdefault(name, Score(name=name, asked=0, correct=0))
            score.asked += 1
            score.correct += bool(response.feedback and response.feedback.correct)
    return sorted(scores.values(), key=lambda each: (each.correct / each.asked, each.name or ""))
