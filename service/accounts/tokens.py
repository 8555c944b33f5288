"""Access tokens. They are random and only their digests are stored, so a backup reveals none."""

import secrets
from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection, bindparam, select

from service.accounts import passwords
from service.accounts.models import Account, SignIn
from service.database import Database
from service.errors import NotSignedIn
from service.tables import accounts, tokens

_OWNER = select(accounts).join(tokens).where(tokens.c.digest == bindparam("digest"))


def new_token() -> str:
    return f"nd_{secrets.token_urlsafe(32)}"


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def sign_in(database: Database, details: SignIn, now: datetime) -> str:
    with database.read() as db:
        account = db.execute(select(accounts).where(accounts.c.email == details.email)).first()
    right = passwords.matches(details.password, account.password_hash if account else None)
    if account is None or not right:
        raise NotSignedIn("The email address or the password is wrong.")
    token = new_token()
    with database.write() as db:
        db.execute(
            tokens.insert().values(
                digest=digest(token),
                account_id=account.id,
                device="Unknown device",
                created_at=now,
                last_used_at=now,
            )
        )
    return token


def sign_out(db: Connection, token: str) -> None:
    db.execute(tokens.delete().where(tokens.c.digest == digest(token)))


def owner(db: Connection, token: str) -> Account:
    if row := db.execute(_OWNER, {"digest": digest(token)}).first():
        return Account.model_validate(row)
    raise NotSignedIn("This token is unknown or signed out. Sign in with POST /api/v1/tokens.")
