from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from service import startup
from service.database import Database
from service.settings import Settings


@contextmanager
def open_database() -> Iterator[Database]:
    """The database that the settings name, created, migrated and seeded."""
    with closing(Database(Settings().database_url)) as database:
        startup.prepare(database, datetime.now(UTC))
        yield database
