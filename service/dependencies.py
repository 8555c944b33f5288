"""What a route can ask for in its signature."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.security import HTTPBearer

from service.accounts import cookies
from service.accounts.gate import Gate
from service.accounts.models import Account
from service.accounts.throttle import Throttle, network_of
from service.database import Database
from service.errors import Forbidden, NotSignedIn
from service.models import Cursor, Paging
from service.settings import Settings
from service.study.hall import StudyHall


class _Bearer(HTTPBearer):
    """The request's token, from its header or else its cookie."""

    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        header = await super().__call__(request)
        token = header.credentials if header else cookies.token_in(request)
        if not token:
            raise NotSignedIn(
                "Sign in with POST /api/v1/tokens, and send 'Authorization: Bearer <access_token>'."
            )
        return token


bearer_token = _Bearer(
    scheme_name="HTTPBearer",
    auto_error=False,
    description="An `access_token` from `POST /api/v1/tokens`.",
)


# These are async only to spare a trip to the thread pool.


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


async def _now(request: Request) -> datetime:
    now: datetime = request.app.state.clock()
    return now


async def _study_hall(request: Request) -> StudyHall:
    hall: StudyHall = request.app.state.study_hall
    return hall


async def _paging(
    cursor: Annotated[Cursor | None, Query(description="The last page's `next_cursor`.")] = None,
    limit: Annotated[int, Query(ge=1, le=1000, description="The size of a page.")] = 100,
) -> Paging:
    return Paging(cursor, limit)


Configured = Annotated[Settings, Depends(_settings)]
Db = Annotated[Database, Depends(_database)]
Now = Annotated[datetime, Depends(_now)]
Hall = Annotated[StudyHall, Depends(_study_hall)]
Paged = Annotated[Paging, Depends(_paging)]
Token = Annotated[str, Depends(bearer_token)]


async def _throttle(request: Request, settings: Configured, database: Db, now: Now) -> Throttle:
    network = network_of(request.client.host if request.client else "")
    return Throttle(database, network, now, on=settings.rate_limits)


Throttled = Annotated[Throttle, Depends(_throttle)]


def _signed_in(request: Request, token: Token) -> Account:
    gate: Gate = request.app.state.gate
    return gate.admit(token, request.scope["route"].name)


SignedIn = Annotated[Account, Depends(_signed_in)]


async def _admin(account: SignedIn) -> Account:
    if account.role != "admin":
        raise Forbidden("Only an admin may do this. Sign in with an admin's account.")
    return account


Admin = Annotated[Account, Depends(_admin)]


def taking_turns(at_once: int) -> list[Any]:
    """The `dependencies` of slow routes. Requests past so many wait, without holding a thread."""

    async def turn() -> AsyncIterator[None]:
        yield

    return [Depends(turn, scope="function", max_concurrency=at_once)]
