from functools import partial

from fastapi import APIRouter, BackgroundTasks, Request, Response

from service.accounts import cookies, credentials, mail, resets
from service.accounts.models import DeviceProof, PasswordChange, PasswordReset, ResetRequest
from service.accounts.routes import HASHES
from service.dependencies import Configured, Db, SignedIn, Throttled, Token
from service.errors import Conflict, Forbidden, NotSignedIn
from service.problems import problems

router = APIRouter(tags=["Accounts"])


@router.put("/me/password", dependencies=HASHES, responses=problems(NotSignedIn, Forbidden))
def change_password(
    change: PasswordChange,
    account: SignedIn,
    token: Token,
    request: Request,
    response: Response,
    database: Db,
    throttle: Throttled,
) -> DeviceProof:
    """Replace the password. Every other device is signed out, and every reset link ends."""
    proof = credentials.change_password(database, throttle, account, token, change)
    cookies.give(request, response, proof.device_key, cookies.DEVICE)
    return proof


@router.post(
    "/password-resets", status_code=202, response_class=Response, responses=problems(Conflict)
)
def request_reset(
    asked: ResetRequest,
    after_reply: BackgroundTasks,
    settings: Configured,
    database: Db,
    throttle: Throttled,
) -> None:
    """Mail a reset link, if the address has an account. The reply is the same either way."""
    resets.admit_request(settings, throttle, asked.email)
    job = partial(resets.mail_link, database, settings, asked.email, throttle.now)
    after_reply.add_task(mail.in_background, job)


@router.post("/password-resets/redeem", dependencies=HASHES, responses=problems(Forbidden))
def reset_password(
    reset: PasswordReset, request: Request, response: Response, database: Db, throttle: Throttled
) -> DeviceProof:
    """Set a password with the token of a reset link. Every device is signed out."""
    proof = resets.redeem(database, throttle, reset)
    cookies.give(request, response, proof.device_key, cookies.DEVICE)
    return proof
