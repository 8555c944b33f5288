"""Everyone's accounts, as an admin sees and changes them."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection, select

from service.accounts import registry
from service.accounts.models import Role, SignUp
from service.database import Database
from service.errors import Conflict, NotFound
from service.models import Input, Page, Paging
from service.tables import accounts, reset_tokens


class User(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int = Field(examples=[1])
    email: str = Field(examples=["ada@example.com"])
    role: Role
    disabled: bool
    created_at: datetime


class NewUser(SignUp):
    role: Role = "learner"


class UserChanges(Input):
    """A field that is left out or null stays as it is."""

    role: Role | None = None
    disabled: bool | None = Field(default=None, description="True also signs out every device.")


def page(db: Connection, paging: Paging, search: str, role: Role | None) -> Page[User]:
    found = accounts.c.email.contains(search.strip().lower(), autoescape=True)
    query = select(accounts).where(found)
    if role:
        query = query.where(accounts.c.role == role)
    return paging.fetch(db, query, accounts.c.id, User.model_validate)


def get(db: Connection, user_id: int) -> User:
    row = db.execute(select(accounts).where(accounts.c.id == user_id)).first()
    if row is None:
        raise NotFound(f"There is no user {user_id}. Check the id against the list of users.")
    return User.model_validate(row)


def id_of(database: Database, email: str) -> int:
    theirs = select(accounts.c.id).where(accounts.c.email == email.strip().lower())
    with database.read() as db:
        user_id: int | None = db.scalar(theirs)
    if user_id is None:
        raise NotFound(f"{email!r} has no account. Make one with `neurodrill user add`.")
    return user_id


def add(database: Database, user: NewUser, now: datetime) -> User:
    account = registry.sign_up(database, user, user.role, now)
    return User(
        id=account.id, email=account.email, role=account.role, disabled=False, created_at=now
    )


def change(database: Database, user_id: int, changes: UserChanges) -> User:
    with database.alone() as db:
        if changes.disabled or changes.role == "learner":
            step_down(db, user_id)
        if values := changes.model_dump(exclude_none=True):
            db.execute(accounts.update().where(accounts.c.id == user_id).values(values))
        if changes.disabled:
            registry.end_access(db, user_id)
        return get(db, user_id)


def step_down(db: Connection, user_id: int) -> None:
    """Before a user is demoted, disabled or deleted: refuse if they are the last admin.

    Call it within `Database.alone`, or the last two admins could each leave it to the other.
    """
    working = select(accounts).where(accounts.c.role == "admin", ~accounts.c.disabled)
    admins = db.execute(working.limit(2)).all()
    if [each.id for each in admins] == [user_id]:
        raise Conflict(f"{admins[0].email} is the only admin. Make someone else one first.")
    if get(db, user_id).role == "admin":  # they may hold a link to anyone's account
        db.execute(reset_tokens.delete())
