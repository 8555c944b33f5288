from uuid import UUID

from fastapi import APIRouter

from service.banks import catalogue
from service.banks.models import Bank, ItemId
from service.dependencies import Db, Hall, Paged, SignedIn, Throttled
from service.errors import Conflict, NotFound, NotSignedIn
from service.models import Page, Slug
from service.problems import problems
from service.study import answering, controls, enrolments, hints, history, practice, review, served
from service.study.models import (
    CardChanges,
    Enrolment,
    Hints,
    JoinCode,
    ListedCard,
    LoggedAnswer,
    MarkedAnswer,
    NewAnswer,
    NextReview,
    Practice,
    Question,
    TitledCard,
    Undone,
)

router = APIRouter(tags=["Daily review"], responses=problems(NotSignedIn))


@router.get("/reviews/next")
def get_next_review(learner: SignedIn, hall: Hall) -> NextReview:
    """The question to answer now. It stays the same until it is answered."""
    return hall.at_desk(learner, review.next_review)


@router.post("/practice", responses=problems(NotFound))
def start_practice(choice: Practice, learner: SignedIn, hall: Hall) -> NextReview:
    """A question beyond the day's queue. Each answer's `next` carries on with the same choice."""
    return hall.at_desk(learner, practice.start, choice)


@router.post("/answers", responses=problems(NotFound, Conflict))
def submit_answer(answer: NewAnswer, learner: SignedIn, hall: Hall) -> MarkedAnswer:
    """Mark an answer, schedule its card and get the next question. It is safe to send again."""
    return hall.at_desk(learner, answering.submit_one, answer)  # most go by `express.py` instead


@router.post("/answers/{id}/undo", responses=problems(NotFound, Conflict))
def undo_answer(id: UUID, learner: SignedIn, hall: Hall) -> Undone:
    """Take back the caller's last answer. Its card and the day's counts are as they were."""
    return hall.at_desk(learner, controls.undo, id)


@router.get("/answers")
def list_answers(learner: SignedIn, hall: Hall, paging: Paged) -> Page[LoggedAnswer]:
    """The caller's answers, oldest first."""
    return hall.look(learner, history.list_answers, paging)


@router.get("/questions/{question_id}", responses=problems(NotFound))
def get_question(question_id: str, learner: SignedIn, database: Db) -> Question:
    """A question that the caller was served, exactly as it was shown."""
    with database.read() as db:
        return served.find(db, learner.id, question_id).question()


@router.post("/questions/{question_id}/hints", responses=problems(NotFound, Conflict))
def take_hint(question_id: str, learner: SignedIn, hall: Hall) -> Hints:
    """Reveal one more step of the solution. After a hint, a right answer earns at most a 3."""
    return hall.at_desk(learner, hints.take, question_id)


@router.get("/questions/{question_id}/hints", responses=problems(NotFound))
def get_hints(question_id: str, learner: SignedIn, database: Db) -> Hints:
    """The hints already taken, for a client that has reloaded."""
    with database.read() as db:
        return hints.taken(served.find(db, learner.id, question_id))


@router.get("/cards")
def list_cards(learner: SignedIn, hall: Hall, paging: Paged) -> Page[TitledCard]:
    """The caller's cards. An item gets one when it is first answered, suspended or buried."""
    return hall.look(learner, history.list_cards, paging)


@router.patch("/cards/{slug}/{id}", responses=problems(NotFound))
def update_card(
    slug: Slug, id: ItemId, changes: CardChanges, learner: SignedIn, hall: Hall
) -> ListedCard:
    """Suspend an item's card, bury it until the next study day, or bring it back."""
    return hall.at_desk(learner, controls.change, slug, id, changes)


@router.post("/cards/{slug}/{id}/reset", responses=problems(NotFound))
def reset_card(slug: Slug, id: ItemId, learner: SignedIn, hall: Hall) -> ListedCard:
    """Make an item's card new again. Its answers stay in the log."""
    return hall.at_desk(learner, controls.reset, slug, id)


@router.put("/enrolments/{slug}", status_code=204, responses=problems(NotFound))
def join_bank(
    slug: Slug, learner: SignedIn, hall: Hall, enrolment: Enrolment | None = None
) -> None:
    """Add a published bank, or one track of it, to the caller's review, perhaps with an exam date.

    An exam date that is left out stays as it is; null removes it.
    """
    hall.at_desk(learner, enrolments.join, slug, enrolment or Enrolment.model_construct())


@router.post("/enrolments", responses=problems(NotFound))
def join_by_code(
    code: JoinCode, learner: SignedIn, hall: Hall, database: Db, throttle: Throttled
) -> Bank:
    """Join a bank that is published only to those who have its code."""
    with throttle.join_code(learner.id):
        slug = hall.at_desk(learner, enrolments.join_by_code, code.join_code)
    with database.read() as db:
        return catalogue.get(db, slug, learner)


@router.delete("/enrolments/{slug}", status_code=204, responses=problems(NotFound))
def leave_bank(slug: Slug, learner: SignedIn, hall: Hall) -> None:
    """Take a bank out of the daily review. Its cards and answers are kept."""
    hall.at_desk(learner, enrolments.leave, slug)
