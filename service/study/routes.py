from random import SystemRandom

from fastapi import APIRouter

from service.banks import catalogue
from service.banks.models import Bank
from service.dependencies import Db, Now, Paged, SignedIn
from service.errors import Conflict, NotFound, NotSignedIn
from service.models import Page, Slug
from service.problems import problems
from service.study import answering, enrolments, hints, history, serving
from service.study.models import (
    Card,
    Enrolment,
    Hints,
    JoinCode,
    LoggedAnswer,
    MarkedAnswer,
    NewAnswer,
    NextReview,
    Question,
)

router = APIRouter(tags=["Daily review"], responses=problems(NotSignedIn))

_rng = SystemRandom()


@router.get("/reviews/next")
def get_next_review(learner: SignedIn, database: Db, now: Now) -> NextReview:
    """The question to answer now. It stays the same until it is answered."""
    with database.write() as db:
        return serving.next_review(db, learner.id, now, _rng)


@router.post("/answers", responses=problems(NotFound, Conflict))
def submit_answer(answer: NewAnswer, learner: SignedIn, database: Db, now: Now) -> MarkedAnswer:
    """Mark an answer, schedule its card and get the next question. It is safe to send again."""
    with database.write() as db:
        return answering.submit(db, learner.id, answer, now, _rng)


@router.get("/answers")
def list_answers(learner: SignedIn, database: Db, paging: Paged) -> Page[LoggedAnswer]:
    """The caller's answers, oldest first."""
    with database.read() as db:
        return history.list_answers(db, learner.id, paging)


@router.get("/questions/{question_id}", responses=problems(NotFound))
def get_question(question_id: str, learner: SignedIn, database: Db) -> Question:
    """A question that the caller was served, exactly as it was shown."""
    with database.read() as db:
        return serving.find(db, learner.id, question_id).question()


@router.post("/questions/{question_id}/hints", responses=problems(NotFound))
def take_hint(question_id: str, learner: SignedIn, database: Db) -> Hints:
    """Reveal one more step of the solution. After a hint, a right answer earns at most a 3."""
    with database.write() as db:
        return hints.take(db, learner.id, question_id)


@router.get("/questions/{question_id}/hints", responses=problems(NotFound))
def get_hints(question_id: str, learner: SignedIn, database: Db) -> Hints:
    """The hints already taken, for a client that has reloaded."""
    with database.read() as db:
        return hints.taken(serving.find(db, learner.id, question_id))


@router.get("/cards")
def list_cards(learner: SignedIn, database: Db, paging: Paged) -> Page[Card]:
    """The caller's cards. An item gets one when it is first answered."""
    with database.read() as db:
        return history.list_cards(db, learner.id, paging)


@router.put("/enrolments/{slug}", status_code=204, responses=problems(NotFound))
def join_bank(
    slug: Slug, learner: SignedIn, database: Db, now: Now, enrolment: Enrolment | None = None
) -> None:
    """Add a published bank, or one track of it, to the caller's daily review."""
    with database.write() as db:
        enrolments.join(db, learner.id, slug, enrolment.track if enrolment else None, now)


@router.post("/enrolments", responses=problems(NotFound))
def join_by_code(code: JoinCode, learner: SignedIn, database: Db, now: Now) -> Bank:
    """Join a bank that is published only to those who have its code."""
    with database.write() as db:
        slug = enrolments.join_by_code(db, learner.id, code.join_code, now)
        return catalogue.get(db, slug, learner)


@router.delete("/enrolments/{slug}", status_code=204, responses=problems(NotFound))
def leave_bank(slug: Slug, learner: SignedIn, database: Db) -> None:
    """Take a bank out of the daily review. Its cards and answers are kept."""
    with database.write() as db:
        enrolments.leave(db, learner.id, slug)
