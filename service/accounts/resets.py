"""One-time links that set a new password.

The token comes after #, which browsers never send, so it reaches no access log. The host comes
only from the settings: a request's own could be forged, to send a learner's token elsewhere.
"""

from datetime import datetime, timedelta

from pydantic import BaseModel, Field, HttpUrl
from sqlalchemy import Connection, select

from service.accounts import credentials, mail, passwords, registry
from service.accounts import throttle as limits
from service.accounts.models import DeviceProof, PasswordReset
from service.accounts.throttle import Throttle
from service.accounts.tokens import digest, new_token
from service.database import Database
from service.errors import Conflict, Forbidden
from service.settings import Settings
from service.tables import accounts, reset_tokens

MAILED_LIFETIME = timedelta(hours=1)
ISSUED_LIFETIME = timedelta(hours=24)

_DEAD_LINK = "This link is used, expired or incomplete. Ask for a new one."
_LETTER = """To choose a new password for neurodrill, open this link within an hour:

{link}

It works once. If you did not ask for it, do nothing: your password stays as it is.
"""


class ResetLink(BaseModel):
    link: str = Field(
        description="Relative to the web client, unless the server has a public URL.",
        examples=["https://drill.example.com/#/reset?token=nd_Xk3"],
    )
    expires_at: datetime


def issue(
    db: Connection,
    account_id: int,
    public_url: HttpUrl | None,
    now: datetime,
    lifetime: timedelta = ISSUED_LIFETIME,
) -> ResetLink:
    """Earlier links stay good, or a stranger could void a learner's by asking for another."""
    this = select(accounts.c.id).where(accounts.c.id == account_id, ~accounts.c.disabled)
    if db.scalar(this.with_for_update()) is None:
        raise Conflict("This account is disabled. Enable it first.")
    theirs = reset_tokens.c.account_id == account_id
    db.execute(reset_tokens.delete().where(theirs, reset_tokens.c.expires_at <= now))
    token, expires_at = new_token(), now + lifetime
    row = {"digest": digest(token), "account_id": account_id, "expires_at": expires_at}
    db.execute(reset_tokens.insert().values(row))
    home = f"{str(public_url).rstrip('/')}/" if public_url else ""
    return ResetLink(link=f"{home}#/reset?token={token}", expires_at=expires_at)


def admit_request(settings: Settings, throttle: Throttle, email: str) -> None:
    """All that happens before the reply. None of it depends on who has an account."""
    if not settings.smtp_url:
        raise Conflict("This server sends no mail. Ask an admin for a reset link.")
    throttle.count(
        limits.MAILS_BY_CALLER.of(email, throttle.network),
        limits.MAILS_BY_NETWORK.of(throttle.network),
        limits.MAILS_BY_ACCOUNT.of(email),
    )


def mail_link(database: Database, settings: Settings, email: str, now: datetime) -> None:
    theirs = select(accounts.c.id).where(accounts.c.email == email, ~accounts.c.disabled)
    with database.write() as db:
        if (account_id := db.scalar(theirs.with_for_update())) is None:
            return
        reset = issue(db, account_id, settings.public_url, now, MAILED_LIFETIME)
    mail.send(settings, email, "Reset your neurodrill password", _LETTER.format(link=reset.link))


def redeem(database: Database, throttle: Throttle, reset: PasswordReset) -> DeviceProof:
    live = (
        reset_tokens.c.digest == digest(reset.reset_token),
        reset_tokens.c.expires_at > throttle.now,
    )
    with database.read() as db:
        account_id = db.scalar(select(reset_tokens.c.account_id).where(*live))
    if account_id is None:
        # A token is too long to guess, so others' wrong ones need never block a right one.
        throttle.count(limits.LINKS_BY_NETWORK.of(throttle.network))
        raise Forbidden(_DEAD_LINK)
    new_hash = passwords.hashed(reset.password)
    with database.write() as db:
        account = registry.lock(db, account_id)
        if not db.execute(reset_tokens.delete().where(*live)).rowcount:
            raise Forbidden(_DEAD_LINK)
        return credentials.replace_password(db, throttle, account, new_hash)
