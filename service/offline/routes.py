from typing import Annotated

from fastapi import APIRouter, Query

from service.dependencies import Hall, SignedIn
from service.errors import NotSignedIn
from service.offline import batches, changes, packs
from service.offline.models import Batch, BatchResults, Changes, NewPack, Pack
from service.problems import problems

router = APIRouter(tags=["Offline"], responses=problems(NotSignedIn))


@router.post("/packs")
def make_pack(wanted: NewPack, learner: SignedIn, hall: Hall) -> Pack:
    """Questions for the coming days, with their keys and explanations."""
    return packs.shown(hall.at_desk(learner, packs.issue, wanted))


@router.post("/answers/batch")
def upload_answers(batch: Batch, learner: SignedIn, hall: Hall) -> BatchResults:
    """Upload answers that were given offline, in any order. It is safe to send again."""
    return hall.at_desk(learner, batches.upload, batch)


@router.get("/changes")
def list_changes(
    learner: SignedIn,
    hall: Hall,
    since: Annotated[int, Query(ge=0, le=10**15, description="The last reply's `revision`.")] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 1000,
) -> Changes:
    """The caller's cards and answers that have changed since a revision."""
    return hall.look(learner, changes.since, since, limit)
