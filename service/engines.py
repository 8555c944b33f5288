"""Connecting to SQLite and to Postgres, each with the options that make it safe."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Engine, create_engine, event, exc
from sqlalchemy.engine import ExceptionContext

from service import sqlite_files
from service.errors import Invalid

WAIT_SECONDS = 10
"""How long a request waits for a connection or a lock before it gets a 503."""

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
    "pool_use_lifo": True,  # the last one used has its pages and statements at hand
    "pool_timeout": WAIT_SECONDS,
    "hide_parameters": True,  # or a failed statement would put password hashes in the log
    "json_serializer": lambda value: to_json(value).decode(),  # several times quicker than `json`
    "json_deserializer": from_json,
}


def hold_open(path: Path, setting: str) -> sqlite3.Connection:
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


def for_sqlite(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        # Left to itself, the driver begins no transaction for a SELECT, and updates get lost.
        connect_args={"isolation_level": None, "timeout": WAIT_SECONDS},
        **_ENGINE_OPTIONS,
    )
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.create_function("uuid_bytes", 1, _uuid_bytes, deterministic=True)
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA cache_size = -1000")  # KiB each. Any other's write empties it.
    connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose a commit in a power cut
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        # The switch ignores the timeout. It is permanent, and a process that holds the lock on a
        # new file has made it or is making it.
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise


def _uuid_bytes(text: str) -> bytes:
    return bytes.fromhex(text.replace("-", ""))


def for_postgres(url: URL) -> Engine:
    defaults = {name: value for name, value in _POSTGRES_OPTIONS.items() if name not in url.query}
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            # `Database` begins each transaction itself, with its settings in the same message.
            connect_args={"autocommit": True, "prepare_threshold": None, **defaults},
            **_ENGINE_OPTIONS,
        )
    except ImportError:
        raise Invalid(
            "Postgres needs a driver. Install neurodrill with its extra: pip install '.[postgres]'"
        ) from None
    event.listen(engine, "connect", _prepare_if_direct)
    event.listen(engine, "checkout", _replace_if_closed)
    event.listen(engine, "handle_error", _leave_a_standby)
    return engine


def _prepare_if_direct(connection: Any, _record: object) -> None:
    """Prepared statements break behind a pooler, which reports a made-up process id."""
    [(process_id,)] = connection.execute("SELECT pg_backend_pid()")
    if process_id == connection.info.backend_pid:
        connection.prepare_threshold = 3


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
