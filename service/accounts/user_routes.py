from typing import Annotated

from fastapi import APIRouter, Query

from service.accounts import users
from service.accounts.models import Role
from service.accounts.routes import HASHES
from service.accounts.users import NewUser, User, UserChanges
from service.dependencies import Admin, Db, Now, Paged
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
    """Change a user's role, unless that would leave no admin. Admins only."""
    return users.change(database, id, changes)
