"""Connections and transactions. Features see no difference between SQLite and Postgres."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    JSON,
    URL,
    BigInteger,
    Connection,
    Engine,
    Executable,
    Subquery,
    Table,
    bindparam,
    cast,
    column,
    create_engine,
    event,
    exc,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from service import database_urls, sqlite_files
from service.database_urls import SETTING
from service.errors import Invalid, Unavailable

WAIT_SECONDS = 10
"""How long a request waits for a connection or a lock before it gets a 503."""

_TRY_AGAIN = "The database is busy, away or full. Try again in a moment."
_READ_ONLY = "25006"  # the SQLSTATE of a write to a standby
_POSTGRES_OPTIONS = {
    "connect_timeout": WAIT_SECONDS,
    # Without these, a host that vanishes holds its connections for a quarter of an hour or more.
    "keepalives_idle": WAIT_SECONDS,
    "keepalives_interval": 2,
    "tcp_user_timeout": 2 * WAIT_SECONDS * 1000,
}
_ENGINE_OPTIONS: dict[str, Any] = {
    "pool_size": 10,
    "max_overflow": 0,
    "pool_timeout": WAIT_SECONDS,
    "hide_parameters": True,  # or a failed statement would put password hashes in the log
    "json_serializer": lambda value: to_json(value).decode(),  # several times quicker than `json`
    "json_deserializer": from_json,
}


class Database:
    def __init__(self, url: str, setting: str = SETTING) -> None:
        """`setting` is where the URL came from, for error messages."""
        parsed = database_urls.parse(url, setting)
        self.url = database_urls.without_secrets(parsed)
        self.setting = setting
        self.file = database_urls.file_of(parsed)
        self._is_sqlite = self.file is not None
        self._presence = _open_file(self.file, setting) if self.file else None
        self._engine = _sqlite_engine(self.file) if self.file else _postgres_engine(parsed)
        self._writer = Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction(sqlite_begin="BEGIN") as db:
            yield db

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A read in which every statement sees the same moment."""
        with self.read() as db:
            if not self._is_sqlite:
                db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield db

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is durably committed when the block ends.

        SQLite has one writer at a time. On Postgres, lock a row before deciding from its contents.
        """
        # A plain BEGIN fails at once if it reads, and someone else writes, before it writes.
        with self._turn_to_write(), self._transaction(sqlite_begin="BEGIN IMMEDIATE") as db:
            if not self._is_sqlite:
                db.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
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
    def _turn_to_write(self) -> Iterator[None]:
        """Queue this process's SQLite writers, which would otherwise poll with growing sleeps."""
        if not self._is_sqlite:
            yield
        elif self._writer.acquire(timeout=WAIT_SECONDS):
            try:
                yield
            finally:
                self._writer.release()
        else:
            raise Unavailable(_TRY_AGAIN)

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as db:
                if self._is_sqlite:
                    db.exec_driver_sql(sqlite_begin)
                yield db
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Unavailable(_TRY_AGAIN) from error
        except exc.DBAPIError as error:
            if error.connection_invalidated:
                raise Unavailable(_TRY_AGAIN) from error
            raise


def insert_if_absent(db: Connection, table: Table, **values: Any) -> bool:
    """Insert a row unless one with the same unique key exists, and say whether it was inserted."""
    return db.execute(_insert_or_ignore(db.dialect.name, table), values).first() is not None


@cache
def _insert_or_ignore(dialect_name: str, table: Table) -> Executable:
    dialect = sqlite if dialect_name == "sqlite" else postgresql
    statement: Executable = (
        dialect.insert(table).on_conflict_do_nothing().returning(*table.primary_key)
    )
    return statement


def upsert(db: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Insert whole rows, each replacing any that has its primary key."""
    if rows:
        db.execute(_insert_or_replace(db.dialect.name, table), rows)


@cache
def _insert_or_replace(dialect_name: str, table: Table) -> Executable:
    insert = (sqlite if dialect_name == "sqlite" else postgresql).insert(table)
    rest = {each.name: insert.excluded[each.name] for each in table.c if not each.primary_key}
    statement: Executable = insert.on_conflict_do_update(
        index_elements=table.primary_key, set_=rest
    )
    return statement


def given(name: str, *columns: str) -> Subquery:
    """A parameter that is a list of tuples of integers, as a table to join.

    Unlike `IN`, it keeps the statement's text the same, and SQLite uses every column of an index.
    """
    rows = _Elements(bindparam(name, type_=JSON)).table_valued(column("value", JSON))
    cells = (cast(rows.c.value[n].as_string(), BigInteger).label(c) for n, c in enumerate(columns))
    return select(*cells).subquery(name)


class _Elements(FunctionElement[Any]):
    name = "elements"
    inherit_cache = True


@compiles(_Elements)
def _elements_sql(elements: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    function = "json_each" if compiler.dialect.name == "sqlite" else "json_array_elements"
    return f"{function}({compiler.process(elements.clauses, **options)})"


def _open_file(path: Path, setting: str) -> sqlite3.Connection:
    """Make the file if need be, and hold it open, so that a restore sees even an idle server."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        with ExitStack() as on_failure:
            presence = on_failure.enter_context(closing(sqlite_files.look_into(path)))
            presence.execute("PRAGMA schema_version").fetchall()
            sqlite_files.make_private(path)  # only now that it is known to be a database
            on_failure.pop_all()
    except (OSError, sqlite3.Error) as error:
        raise Invalid(
            f"Cannot open the database {path}: {getattr(error, 'strerror', error)}. "
            f"Check that {setting} names a file of your own, in a folder that you can write to."
        ) from None
    return presence


def _sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # Left to itself, the driver begins no transaction for a SELECT, and updates get lost.
        connect_args={"isolation_level": None, "timeout": WAIT_SECONDS},
        **_ENGINE_OPTIONS,
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose a commit in a power cut
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # The switch ignores the timeout. It is permanent, and a process that holds the lock on a
        # new file has made it or is making it.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _postgres_engine(url: URL) -> Engine:
    defaults = {name: value for name, value in _POSTGRES_OPTIONS.items() if name not in url.query}
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            # Prepared statements can break behind PgBouncer.
            connect_args={"prepare_threshold": None, **defaults},
            **_ENGINE_OPTIONS,
        )
    except ImportError:
        raise Invalid(
            "Postgres needs a driver. Install neurodrill with its extra: pip install '.[postgres]'"
        ) from None
    event.listen(engine, "checkout", _replace_if_closed)
    event.listen(engine, "handle_error", _leave_a_standby)
    return engine


def _replace_if_closed(connection: Any, _record: object, _proxy: object) -> None:
    """Notice a restart from what has already reached the socket. Nothing is sent or waited for."""
    try:
        connection.pgconn.consume_input()  # the server's farewell
        connection.pgconn.consume_input()  # the end of the stream
    except connection.OperationalError as error:
        raise exc.DisconnectionError from error


def _leave_a_standby(context: ExceptionContext) -> None:
    """After a failover, pooled connections may lead to a server that no longer takes writes."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True
