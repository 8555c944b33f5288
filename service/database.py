"""Connections and transactions. Features see no difference between SQLite and Postgres."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock

from sqlalchemy import Connection, exc

from service import database_urls, driver, engines
from service.database_urls import SETTING
from service.errors import Unavailable

_TRY_AGAIN = "The database is busy, away or full. Try again in a moment."

# Without these, Postgres plans each statement anew, or keeps a plan made for empty tables.
_BEGIN_BY_KEY = (
    "BEGIN; SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL jit = off; "
    "SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; "
    "SET LOCAL enable_mergejoin = off"
)


@contextmanager
def in_turn(lock: "Lock") -> Iterator[None]:
    """Hold a lock that stands in for one of the database's, and wait no longer for it."""
    if not lock.acquire(timeout=engines.WAIT_SECONDS):
        raise Unavailable(_TRY_AGAIN)
    try:
        yield
    finally:
        lock.release()


class Database:
    def __init__(self, url: str, setting: str = SETTING) -> None:
        """`setting` is where the URL came from, for error messages."""
        parsed = database_urls.parse(url, setting)
        self.url = database_urls.without_secrets(parsed)
        self.setting = setting
        self.file = database_urls.file_of(parsed)
        self._is_sqlite = self.file is not None
        self._presence = engines.hold_open(self.file, setting) if self.file else None
        self._engine = engines.for_sqlite(self.file) if self.file else engines.for_postgres(parsed)
        self._writer = Lock()

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction(sqlite="BEGIN", postgres="BEGIN")

    def snapshot(self) -> AbstractContextManager[Connection]:
        """A read in which every statement sees the same moment."""
        return self._transaction(sqlite="BEGIN", postgres="BEGIN ISOLATION LEVEL REPEATABLE READ")

    @contextmanager
    def write(self, by_key: bool = False) -> Iterator[Connection]:
        """A transaction that is durably committed when the block ends.

        SQLite has one writer at a time. On Postgres, lock a row before deciding from its contents.
        `by_key` says that it finds all its rows through indexes, however many the tables hold.
        """
        postgres = _BEGIN_BY_KEY if by_key else "BEGIN"
        # Left to SQLite, this process's writers would poll with growing sleeps.
        turn = in_turn(self._writer) if self._is_sqlite else nullcontext()
        # On SQLite, a plain BEGIN fails at once if it reads, someone else writes, and it writes.
        with turn, self._transaction("BEGIN IMMEDIATE", postgres) as db:
            yield db

    @contextmanager
    def alone(self) -> Iterator[Connection]:
        """A write that waits for every other `alone`, in any process."""
        with self.write() as db:
            if not self._is_sqlite:
                db.exec_driver_sql("SET LOCAL lock_timeout = 0")  # a migration may be long
                db.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('neurodrill'))")
            yield db

    def close(self) -> None:
        if self._presence:
            self._presence.close()  # first, since only a writer can fold the log into the file
        self._engine.dispose()

    @contextmanager
    def _transaction(self, sqlite: str, postgres: str) -> Iterator[Connection]:
        patience = f"SET LOCAL lock_timeout = '{engines.WAIT_SECONDS}s'"
        try:
            with self._engine.begin() as db:
                with driver.cursor(db) as cursor:
                    cursor.execute(sqlite if self._is_sqlite else f"{postgres}; {patience}")
                yield db
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Unavailable(_TRY_AGAIN) from error
        except exc.DBAPIError as error:
            if error.connection_invalidated:
                raise Unavailable(_TRY_AGAIN) from error
            raise
