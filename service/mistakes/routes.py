from fastapi import APIRouter

from service.dependencies import Hall, Paged, SignedIn
from service.errors import NotSignedIn
from service.mistakes import listing
from service.mistakes.models import Mistake
from service.models import Page
from service.problems import problems

router = APIRouter(tags=["My mistakes"], responses=problems(NotSignedIn))


@router.get("/mistakes")
def list_mistakes(learner: SignedIn, paging: Paged, hall: Hall) -> Page[Mistake]:
    """Every mistake that the caller's latest answers have met: habits, then the likeliest."""
    return hall.look(learner, listing.page, paging)
