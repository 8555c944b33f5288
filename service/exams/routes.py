from typing import Annotated

from fastapi import APIRouter, Query

from service.dependencies import Hall, Paged, SignedIn
from service.errors import Conflict, NotFound, NotSignedIn
from service.exams import papers, planning, sitting
from service.exams.models import NewTest, ResponseChanges, TestSummary, TimedTest
from service.models import Page, RowId, Slug
from service.problems import problems
from service.scheduling.plan import Outlook
from service.study.models import Enrolment

router = APIRouter(tags=["Exams"], responses=problems(NotSignedIn))


@router.get("/enrolments/{slug}/plan", responses=problems(NotFound))
def get_plan(
    slug: Slug, trial: Annotated[Enrolment, Query()], learner: SignedIn, hall: Hall
) -> Outlook:
    """Whether the exam date can be met, and at what daily load.

    With `exam_on` or `track`, it is the plan that they would have after enrolling with those.
    """
    return hall.look(learner, planning.outlook, slug, trial)


@router.post("/tests", status_code=201, responses=problems(NotFound, Conflict))
def start_test(wanted: NewTest, learner: SignedIn, hall: Hall) -> TimedTest:
    """Start a timed test. Until it ends, its items are held out of review, practice and packs."""
    return hall.at_desk(learner, sitting.start, wanted)


@router.get("/tests")
def list_tests(learner: SignedIn, hall: Hall, paging: Paged) -> Page[TestSummary]:
    """The caller's timed tests, oldest first."""
    return hall.look(learner, papers.page, paging)


@router.get("/tests/{id}", responses=problems(NotFound))
def get_test(id: RowId, learner: SignedIn, hall: Hall) -> TimedTest:
    """A running test, to resume it, or a finished one, with its results and explanations."""
    return hall.look(learner, papers.get, id)


@router.patch(
    "/tests/{id}/questions/{question_id}", status_code=204, responses=problems(NotFound, Conflict)
)
def respond_in_test(
    id: RowId, question_id: str, changes: ResponseChanges, learner: SignedIn, hall: Hall
) -> None:
    """Answer a question of a running test, change that answer, or flag the question."""
    hall.at_desk(learner, sitting.respond, id, question_id, changes)


@router.post("/tests/{id}/finish", responses=problems(NotFound))
def finish_test(id: RowId, learner: SignedIn, hall: Hall) -> TimedTest:
    """Hand a test in before its deadline. It is safe to send again."""
    return hall.at_desk(learner, sitting.hand_in, id)
