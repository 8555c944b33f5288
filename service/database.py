"""Connections and transactions. Every difference between SQLite and Postgres is in this file."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from service.errors import Invalid, Unavailable

WAIT_SECONDS = 10
"""How long a request waits for a connection or a lock before it gets a 503."""

_EXAMPLES = "Use sqlite:///path/to/file.db or postgresql://user:password@host/database."
_ENGINE_OPTIONS: dict[str, Any] = {
    "pool_size": 10,
    "max_overflow": 0,
    "pool_timeout": WAIT_SECONDS,
    "hide_parameters": True,  # or a failed statement would put password hashes in the log
    "json_serializer": lambda value: to_json(value).decode(),  # several times quicker than `json`
    "json_deserializer": from_json,
}


class Database:
    def __init__(self, url: str) -> None:
        try:
            self.url = make_url(url)
        except (exc.ArgumentError, ValueError):
            raise Invalid(f"NEURODRILL_DATABASE_URL is not a URL. {_EXAMPLES}") from None
        match self.url.get_backend_name():
            case "sqlite":
                self._engine = _sqlite_engine(self.url)
            case "postgresql" | "postgres":
                self._engine = _postgres_engine(self.url)
            case other:
                raise Invalid(f"NEURODRILL_DATABASE_URL names {other!r}. {_EXAMPLES}")
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        self._writer = Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with self._transaction(sqlite_begin="BEGIN") as db:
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
            raise Unavailable("The database is busy. Try again in a moment.")

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as db:
                if self._is_sqlite:
                    db.exec_driver_sql(sqlite_begin)
                yield db
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Unavailable("The database is busy or away. Try again in a moment.") from error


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


def _sqlite_engine(url: URL) -> Engine:
    if not url.database or url.database == ":memory:":
        raise Invalid(f"NEURODRILL_DATABASE_URL names no file. {_EXAMPLES}")
    path = Path(url.database).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds password hashes
    except OSError as error:
        raise Invalid(
            f"Cannot create the database {path}: {error.strerror}. "
            "Set NEURODRILL_DATABASE_URL to a place that you can write to."
        ) from None
    engine = create_engine(
        url.set(database=str(path)),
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
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            # Prepared statements can break behind PgBouncer.
            connect_args={"prepare_threshold": None, "connect_timeout": WAIT_SECONDS},
            **_ENGINE_OPTIONS,
        )
    except ImportError:
        raise Invalid(
            "Postgres needs a driver. Install neurodrill with its extra: pip install '.[postgres]'"
        ) from None
