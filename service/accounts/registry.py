"""Making accounts and changing them."""

from datetime import datetime

from sqlalchemy import Connection, select

from service.accounts import passwords
from service.accounts.models import Account, Preferences, Role, SignUp
from service.accounts.tokens import digest
from service.database import Database
from service.errors import Conflict, NotSignedIn
from service.statements import insert_if_absent
from service.study import desks, enrolments
from service.tables import accounts, reset_tokens, tokens

STARTING_PREFERENCES = {
    "day_starts_at_hour": 4,
    "new_per_day": 20,
    "reviews_per_day": 200,
    "typed_answers": False,
}


def sign_up(database: Database, details: SignUp, role: Role, now: datetime) -> Account:
    password_hash = passwords.hashed(details.password)
    with database.write() as db:
        return add(db, details, password_hash, role, now)


def add(db: Connection, details: SignUp, password_hash: str, role: Role, now: datetime) -> Account:
    if not insert_if_absent(
        db,
        accounts,
        email=details.email,
        password_hash=password_hash,
        role=role,
        timezone=details.timezone,
        disabled=False,
        created_at=now,
        **STARTING_PREFERENCES,
    ):
        raise Conflict(f"{details.email} already has an account. Sign in, or use another address.")
    row = db.execute(select(accounts).where(accounts.c.email == details.email)).one()
    desks.add(db, row.id)
    enrolments.join_built_in(db, row.id, now)
    return Account.model_validate(row)


def lock(db: Connection, account_id: int) -> Account:
    """Make this account's other writes wait until the transaction ends."""
    row = db.execute(select(accounts).where(accounts.c.id == account_id).with_for_update()).first()
    if row is None:
        raise NotSignedIn("This account has been deleted.")
    return Account.model_validate(row)


def change(db: Connection, account_id: int, preferences: Preferences) -> Account:
    if changes := preferences.model_dump(exclude_none=True):
        db.execute(accounts.update().where(accounts.c.id == account_id).values(changes))
    return lock(db, account_id)


def end_access(db: Connection, account_id: int, keeping: str | None = None) -> None:
    """End the account's reset links, and every token but `keeping`. Lock the account first."""
    db.execute(reset_tokens.delete().where(reset_tokens.c.account_id == account_id))
    theirs = tokens.delete().where(tokens.c.account_id == account_id)
    db.execute(theirs.where(tokens.c.digest != digest(keeping)) if keeping else theirs)
