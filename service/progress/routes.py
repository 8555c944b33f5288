from fastapi import APIRouter

from service.dependencies import Hall, SignedIn
from service.errors import NotSignedIn
from service.problems import problems
from service.progress import overview, today
from service.progress.models import CatchUp, Progress, Today

router = APIRouter(tags=["Progress"], responses=problems(NotSignedIn))


@router.get("/today")
def get_today(learner: SignedIn, hall: Hall) -> Today:
    """What is done and what is left today, the streak, and anything that needs attention."""
    return hall.look(learner, today.summary)


@router.put("/catch-up", status_code=204)
def start_catch_up(catch_up: CatchUp, learner: SignedIn, hall: Hall) -> None:
    """Spread the overdue cards over some days, with no new cards unless an exam needs them."""
    hall.at_desk(learner, today.set_catch_up, catch_up.days)


@router.delete("/catch-up", status_code=204)
def stop_catch_up(learner: SignedIn, hall: Hall) -> None:
    """Go back to being asked everything that is due."""
    hall.at_desk(learner, today.set_catch_up, None)


@router.get("/progress")
def get_progress(learner: SignedIn, hall: Hall) -> Progress:
    """The calendar, the cards falling due, retention, and accuracy by topic."""
    return hall.look(learner, overview.progress)
