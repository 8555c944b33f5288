from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from service import startup
from service.database import Database
from service.settings import from_environment


@contextmanager
def open_database() -> Iterator[Database]:
    """The database that the settings name, created, migrated and seeded."""
    with closing(Database(from_environment().database_url)) as database:
        startup.prepare(database, datetime.now(UTC))
        yield database
