from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from service.accounts import admission, cookies, credentials, devices, first_admin, registry, tokens
from service.accounts.credentials import Visitor
from service.accounts.devices import Device
from service.accounts.models import (
    AccessToken,
    Account,
    AccountOptions,
    FirstAdmin,
    NewLearner,
    Preferences,
    SignIn,
)
from service.accounts.throttle import SIGN_UPS_BY_NETWORK
from service.dependencies import (
    Configured,
    Db,
    Now,
    Paged,
    SignedIn,
    Throttled,
    Token,
    taking_turns,
)
from service.errors import Conflict, Forbidden, NotFound, NotSignedIn
from service.models import Page
from service.problems import problems

router = APIRouter(tags=["Accounts"])

HASHES = taking_turns(at_once=2)
"""For every route that hashes a password."""

DeviceId = Annotated[str, Path(pattern=r"^[0-9a-f]+$", max_length=devices.ID_LENGTH)]


def _visitor(request: Request) -> Visitor:
    return Visitor(request.headers.get("user-agent", ""), cookies.device_key_in(request))


@router.get("/account-options")
async def get_account_options(settings: Configured) -> AccountOptions:
    """Who may sign up here, and how a forgotten password is reset."""
    return AccountOptions(sign_up=settings.sign_up, reset_by_mail=bool(settings.smtp_url))


@router.post(
    "/accounts",
    status_code=201,
    dependencies=HASHES,
    responses=problems(Forbidden, NotFound, Conflict),
)
def sign_up(
    details: NewLearner,
    request: Request,
    response: Response,
    settings: Configured,
    database: Db,
    throttle: Throttled,
) -> Account:
    """Make a learner's account, enrolled in the built-in bank and in that of any join code."""
    key = cookies.device_key_in(request) or tokens.new_token()
    cookies.give(request, response, key, cookies.DEVICE)  # or its first sign-in could be locked out
    return admission.sign_up(database, throttle, settings.sign_up, details, key)


@router.post(
    "/setup", status_code=201, dependencies=HASHES, responses=problems(Forbidden, Conflict)
)
def create_first_admin(details: FirstAdmin, database: Db, throttle: Throttled, now: Now) -> Account:
    """Use the one-time link that a server with no admin prints when it starts."""
    throttle.count(SIGN_UPS_BY_NETWORK.of(throttle.network))
    return first_admin.accept(database, details, now)


@router.post("/tokens", dependencies=HASHES, responses=problems(NotSignedIn, Forbidden))
def sign_in(
    details: SignIn, request: Request, settings: Configured, database: Db, throttle: Throttled
) -> AccessToken:
    """Get a token to send as `Authorization: Bearer`. Each device gets its own."""
    idle_days = settings.token_idle_days
    return credentials.sign_in(database, throttle, details, _visitor(request), idle_days)


@router.post("/tokens/cookie", dependencies=HASHES, responses=problems(NotSignedIn, Forbidden))
def sign_in_browser(
    details: SignIn,
    request: Request,
    response: Response,
    settings: Configured,
    database: Db,
    throttle: Throttled,
) -> Account:
    """Sign in a page of this server. The token goes in a cookie that scripts cannot read."""
    cookies.refuse_cross_site(request)
    given = sign_in(details, request, settings, database, throttle)
    cookies.give(request, response, given.access_token)
    cookies.give(request, response, given.device_key, cookies.DEVICE)
    return tokens.owner(database, given.access_token, throttle.now, settings.token_idle_days)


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


@router.get("/me/devices", responses=problems(NotSignedIn))
def list_devices(
    account: SignedIn, token: Token, paging: Paged, settings: Configured, database: Db, now: Now
) -> Page[Device]:
    """Where the caller is signed in: this device, then the most recently used."""
    cutoff = tokens.idle_cutoff(now, settings.token_idle_days)
    with database.read() as db:
        return paging.cut(devices.signed_in(db, account.id, token, cutoff))


@router.delete("/me/devices/{id}", status_code=204, responses=problems(NotSignedIn, NotFound))
def revoke_device(id: DeviceId, account: SignedIn, database: Db) -> None:
    """Sign one of the caller's devices out."""
    with database.write() as db:
        devices.revoke(db, account.id, id)
