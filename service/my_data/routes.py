from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from service.accounts import credentials
from service.accounts.models import Confirmation
from service.accounts.routes import HASHES
from service.dependencies import Db, Hall, SignedIn, Throttled, Token
from service.errors import Conflict, Forbidden, NotSignedIn
from service.my_data import deletion, export
from service.problems import problems

router = APIRouter(tags=["Accounts"], responses=problems(NotSignedIn))

_JSON_OBJECT = {"content": {"application/json": {"schema": {"type": "object"}}}}


@router.get("/me/export", response_class=StreamingResponse, responses={200: _JSON_OBJECT})
def export_my_data(learner: SignedIn, hall: Hall) -> StreamingResponse:
    """The caller's account, devices, enrolments, cards, answers, questions, tests and reports."""
    # Through a file, so that a slow download holds no connection to the database.
    file = TemporaryFile()  # noqa: SIM115
    hall.look(learner, export.write, file)
    headers = {"Content-Disposition": 'attachment; filename="neurodrill.json"'}
    return StreamingResponse(_contents(file), headers=headers, media_type="application/json")


@router.delete("/me", status_code=204, dependencies=HASHES, responses=problems(Forbidden, Conflict))
def delete_me(
    confirmation: Confirmation, account: SignedIn, token: Token, database: Db, throttle: Throttled
) -> None:
    """Delete the caller's account and all their study. It cannot be undone."""
    credentials.confirm(database, throttle, account, token, confirmation.password)
    deletion.delete_account(database, account)


def _contents(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 1 << 18), b"")
