"""Getting a database ready: create it, migrate it and seed it."""

import logging
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from service import sqlite_files
from service.banks import built_in
from service.database import Database
from service.errors import Conflict, Unavailable

if TYPE_CHECKING:
    from alembic.config import Config

_IN_WHEEL = Path(__file__).parent / "_migrations"
MIGRATIONS = _IN_WHEEL if _IN_WHEEL.exists() else Path(__file__).parents[1] / "migrations"

_log = logging.getLogger(__name__)


def prepare(database: Database, now: datetime) -> None:
    """Safe to call from several processes at once. If it fails, nothing has changed."""
    with explaining_failure(database):
        if database.file:  # before a transaction, since even an empty one can alter the file
            refuse_if_newer(sqlite_files.revision(database.file))
        with database.alone() as db, _backed_up_if_old(database.file, revision_of(db)):
            migrate(db)
            built_in.seed(db, now)


def migrate(db: Connection) -> None:
    refuse_if_newer(revision := revision_of(db))
    if revision != revisions()[0]:
        from alembic import command  # seldom needed, and it would add 8 MB to a server

        command.upgrade(alembic_config(db), "head")


def revision_of(db: Connection) -> str | None:
    if not inspect(db).has_table("alembic_version"):
        return None
    revision: str | None = db.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


@cache
def revisions() -> list[str]:
    """Those that this release knows, newest first. A file's name starts with its revision."""
    return sorted((file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py")), reverse=True)


def refuse_if_newer(revision: str | None) -> None:
    if revision not in (None, *revisions()):
        raise Conflict(
            f"The database is at revision {revision}, which this neurodrill does not know. "
            "It was left untouched. Install the newer neurodrill that wrote it."
        )


@contextmanager
def explaining_failure(database: Database) -> Iterator[None]:
    """Give an operator the driver's own reason, which the API keeps from its callers."""
    try:
        yield
    except (Unavailable, DBAPIError, sqlite3.Error) as error:
        raise Unavailable(
            f"Cannot use the database {database.url}: {reason_for(error)}\n"
            f"Check {database.setting}, and that the database is running and has room."
        ) from None


def reason_for(error: BaseException) -> str:
    """Only the first line, since Postgres goes on to quote the row."""
    cause = error.__cause__ or error
    return str(getattr(cause, "orig", cause)).partition("\n")[0]


def alembic_config(db: Connection) -> "Config":
    from alembic.config import Config

    # Alembic's settings treat % specially, so it gets an open connection and no URL.
    config = Config(attributes={"connection": db}, stdout=sys.stdout)
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@contextmanager
def _backed_up_if_old(file: Path | None, revision: str | None) -> Iterator[None]:
    if file is None or revision in (None, revisions()[0]):
        yield
        return
    backup = sqlite_files.free_name(file, "before-upgrade")
    try:
        with sqlite_files.draft(beside=backup) as draft:
            sqlite_files.copy(file, draft)
            sqlite_files.publish(draft, backup)
    except (OSError, sqlite3.Error) as error:
        raise Conflict(
            f"The database was not upgraded, since it could not first be backed up to {backup}: "
            f"{getattr(error, 'strerror', error)}. Make room there, and try again."
        ) from None
    try:
        yield
    except Exception:
        backup.unlink()  # nothing has changed, and a server that kept retrying would fill the disk
        raise
    _log.warning("Upgrading the database. A copy from before is in %s.", backup)
