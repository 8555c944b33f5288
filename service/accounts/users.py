"""Everyone's accounts, as an admin sees and changes them."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection, select

from service.accounts import registry
from service.accounts.models import Role, SignUp
from service.database import Database
from service.errors import Conflict, NotFound
from service.models import Input, Page, Paging
from service.tables import accounts


class User(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int = Field(examples=[1])
    email: str = Field(examples=["ada@example.com"])
    role: Role
    created_at: datetime


class NewUser(SignUp):
    role: Role = "learner"


class UserChanges(Input):
    """A field that is left out or null stays as it is."""

    role: Role | None = None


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


def add(database: Database, user: NewUser, now: datetime) -> User:
    account = registry.sign_up(database, user, user.role, now)
    return User(id=account.id, email=account.email, role=account.role, created_at=now)


def change(database: Database, user_id: int, changes: UserChanges) -> User:
    with database.alone() as db:  # or the last two admins could each demote the other
        user = get(db, user_id)
        if changes.role:
            registry.set_role(db, user.email, changes.role)
        if not db.scalar(select(accounts.c.id).where(accounts.c.role == "admin").limit(1)):
            raise Conflict(f"{user.email} is the only admin. Make someone else one first.")
        return get(db, user_id)
