from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, Request, Response

from service.accounts import cookies, first_admin, registry, tokens
from service.accounts.models import AccessToken, Account, FirstAdmin, Preferences, SignIn, SignUp
from service.dependencies import Db, Now, SignedIn, Token
from service.errors import Conflict, Forbidden, NotSignedIn
from service.problems import problems

router = APIRouter(tags=["Accounts"])


async def _hashing() -> AsyncIterator[None]:
    yield


# A hash takes 64 MiB. Requests past this many wait their turn, without holding a thread.
HASHES = [Depends(_hashing, scope="function", max_concurrency=2)]


@router.post("/accounts", status_code=201, dependencies=HASHES, responses=problems(Conflict))
def sign_up(details: SignUp, database: Db, now: Now) -> Account:
    """Make a learner's account, enrolled in the built-in bank."""
    return registry.sign_up(database, details, "learner", now)


@router.post(
    "/setup", status_code=201, dependencies=HASHES, responses=problems(Forbidden, Conflict)
)
def create_first_admin(details: FirstAdmin, database: Db, now: Now) -> Account:
    """Use the one-time link that a server with no admin prints when it starts."""
    return first_admin.accept(database, details, now)


@router.post("/tokens", dependencies=HASHES, responses=problems(NotSignedIn))
def sign_in(details: SignIn, database: Db, now: Now) -> AccessToken:
    """Get a token to send as `Authorization: Bearer`. Each device gets its own."""
    return AccessToken(access_token=tokens.sign_in(database, details, now), token_type="bearer")


@router.post("/tokens/cookie", dependencies=HASHES, responses=problems(NotSignedIn, Forbidden))
def sign_in_browser(
    details: SignIn, request: Request, response: Response, database: Db, now: Now
) -> Account:
    """Sign in a page of this server. The token goes in a cookie that scripts cannot read."""
    cookies.refuse_cross_site(request)
    token = tokens.sign_in(database, details, now)
    cookies.give(request, response, token)
    with database.read() as db:
        return tokens.owner(db, token)


@router.delete("/tokens/current", status_code=204, responses=problems(NotSignedIn))
def sign_out(_: SignedIn, token: Token, response: Response, database: Db) -> None:
    """End the token that this request carries."""
    with database.write() as db:
        tokens.sign_out(db, token)
    cookies.take_back(response)


@router.get("/me", responses=problems(NotSignedIn))
def get_me(account: SignedIn) -> Account:
    """The caller's account and preferences."""
    return account


@router.patch("/me", responses=problems(NotSignedIn))
def update_me(preferences: Preferences, account: SignedIn, database: Db) -> Account:
    """Change the study day, the limits or typed answers. Past answers keep their study days."""
    with database.write() as db:
        return registry.change(db, account.id, preferences)
