"""Getting a database ready: create it, migrate it and seed it."""

from datetime import datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from service.banks import built_in
from service.database import Database
from service.errors import Conflict, Unavailable

_IN_WHEEL = Path(__file__).parent / "_migrations"
MIGRATIONS = _IN_WHEEL if _IN_WHEEL.exists() else Path(__file__).parents[1] / "migrations"


def prepare(database: Database, now: datetime) -> None:
    """Safe to call from several processes at once. If it fails, nothing has changed."""
    try:
        with database.alone() as db:
            _migrate(db)
            built_in.seed(db, now)
    except (Unavailable, DBAPIError) as error:
        cause = error.__cause__ or error
        raise Unavailable(
            f"Cannot open the database {database.url}: {getattr(cause, 'orig', cause)}\n"
            "Check NEURODRILL_DATABASE_URL, and that the database is running."
        ) from None


def alembic_config(db: Connection) -> Config:
    # Alembic's settings treat % specially, so it gets an open connection and no URL.
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _migrate(db: Connection) -> None:
    config = alembic_config(db)
    known = [each.revision for each in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(db).get_current_revision()
    if current not in (None, *known):
        raise Conflict(
            f"The database is at revision {current}, which this neurodrill does not know. "
            "It was left untouched. Install the newer neurodrill that wrote it."
        )
    command.upgrade(config, "head")
