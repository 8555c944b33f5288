"""Access tokens. They are random and only their digests are stored, so a backup reveals none."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from service.accounts.models import Account
from service.database import Database
from service.errors import NotSignedIn, Unavailable
from service.tables import accounts, tokens

TOUCH_EVERY = timedelta(days=1)
"""Use is recorded this seldom, so that nearly every check is only a read."""

_OWNER = (
    select(accounts, tokens.c.last_used_at)
    .join(tokens)
    .where(tokens.c.digest == bindparam("digest"))
)


def new_token() -> str:
    return f"nd_{secrets.token_urlsafe(32)}"


def digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def issue(db: Connection, account_id: int, device: str, now: datetime) -> str:
    token = new_token()
    details = {"account_id": account_id, "device": device, "created_at": now, "last_used_at": now}
    db.execute(tokens.insert().values(digest=digest(token), **details))
    return token


def sign_out(db: Connection, token: str) -> None:
    db.execute(tokens.delete().where(tokens.c.digest == digest(token)))


def owner(database: Database, token: str, now: datetime, idle_days: int) -> Account:
    with database.read() as db:
        row = db.execute(_OWNER, {"digest": digest(token)}).first()
    if row is None or not is_valid(row, now, idle_days):
        raise NotSignedIn(
            "This token is unknown, expired or signed out. Sign in with POST /api/v1/tokens."
        )
    if needs_touch(row, now):
        with suppress(Unavailable), database.write() as db:  # a full disk need not stop a read
            touch(db, token, now)
    return Account.model_validate(row)


def is_valid(row: Row[*tuple[Any, ...]], now: datetime, idle_days: int) -> bool:
    """For a token's row joined to its account's."""
    return not row.disabled and row.last_used_at > idle_cutoff(now, idle_days)


def needs_touch(row: Row[*tuple[Any, ...]], now: datetime) -> bool:
    return bool(now - row.last_used_at >= TOUCH_EVERY)


def idle_cutoff(now: datetime, idle_days: int) -> datetime:
    """A token whose recorded use is this old has expired. The record lags, so allow for that."""
    return now - timedelta(days=idle_days) - TOUCH_EVERY


def touch(db: Connection, token: str, now: datetime) -> None:
    db.execute(tokens.update().where(tokens.c.digest == digest(token)).values(last_used_at=now))
