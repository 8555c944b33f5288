"""The one-time link that makes the first admin.

It is printed on the console, so using it proves access to the server. Signing up first does not.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from service.accounts import passwords, registry
from service.accounts.models import Account, FirstAdmin
from service.accounts.tokens import digest, new_token
from service.database import Database
from service.errors import Forbidden
from service.tables import accounts, setup_tokens

LIFETIME = timedelta(hours=24)


def invite(database: Database, now: datetime) -> str | None:
    """A setup token, or None if there is an admin."""
    with database.alone() as db:
        if _has_admin(db):
            db.execute(setup_tokens.delete())
            return None
        token = new_token()
        db.execute(setup_tokens.insert().values(digest=digest(token), created_at=now))
        return token


def accept(database: Database, details: FirstAdmin, now: datetime) -> Account:
    password_hash = passwords.hashed(details.password)
    with database.alone() as db:
        used = db.execute(
            setup_tokens.delete().where(
                setup_tokens.c.digest == digest(details.setup_token),
                setup_tokens.c.created_at > now - LIFETIME,
            )
        )
        if not used.rowcount or _has_admin(db):
            raise Forbidden(
                "This link is used, expired or incomplete. "
                "On the server, run: neurodrill user add EMAIL --admin"
            )
        return registry.add(db, details, password_hash, "admin", now)


def _has_admin(db: Connection) -> bool:
    return db.scalar(select(accounts.c.id).where(accounts.c.role == "admin").limit(1)) is not None
