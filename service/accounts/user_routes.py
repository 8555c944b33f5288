from typing import Annotated

from fastapi import APIRouter, Query

from service.accounts import resets, users
from service.accounts.models import Role
from service.accounts.resets import ResetLink
from service.accounts.routes import HASHES
from service.accounts.users import NewUser, User, UserChanges
from service.dependencies import Admin, Configured, Db, Now, Paged
from service.errors import Conflict, Forbidden, NotFound, NotSignedIn
from service.models import Page, RowId, Storable
from service.problems import problems

router = APIRouter(tags=["Users"], responses=problems(NotSignedIn, Forbidden))


@router.get("/users")
def list_users(
    _: Admin,
    paging: Paged,
    database: Db,
    search: Annotated[
        str, Storable, Query(max_length=254, description="Part of an email address.")
    ] = "",
    role: Role | None = None,
) -> Page[User]:
    """Everyone who has an account, oldest first. Admins only."""
    with database.read() as db:
        return users.page(db, paging, search, role)


@router.post("/users", status_code=201, dependencies=HASHES, responses=problems(Conflict))
def add_user(user: NewUser, _: Admin, database: Db, now: Now) -> User:
    """Make an account for someone else. Admins only."""
    return users.add(database, user, now)


@router.patch("/users/{id}", responses=problems(NotFound, Conflict))
def update_user(id: RowId, changes: UserChanges, _: Admin, database: Db) -> User:
    """Set a user's role, or disable or enable them, unless no admin would be left. Admins only."""
    return users.change(database, id, changes)


@router.post("/users/{id}/password-reset", status_code=201, responses=problems(NotFound, Conflict))
def issue_reset(id: RowId, _: Admin, settings: Configured, database: Db, now: Now) -> ResetLink:
    """Make a link that sets the user's password once, within 24 hours. Admins only."""
    with database.write() as db:
        return resets.issue(db, users.get(db, id).id, settings.public_url, now)
