"""SQLite databases as files: keeping them private, looking into them, and copying them whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from service.errors import Conflict

_ENDINGS = ("", "-wal", "-shm", "-journal")


def parts(path: Path) -> list[Path]:
    """Those that exist of a database and the files that SQLite keeps beside it."""
    return [part for ending in _ENDINGS if (part := Path(f"{path}{ending}")).exists()]


def make_private(path: Path) -> None:
    """It holds password hashes. SQLite gives the parts that it makes later the same mode."""
    for part in parts(path):
        try:
            if (mode := part.stat().st_mode) & 0o077:
                part.chmod(mode & 0o700)
        except FileNotFoundError:  # another process has just closed the database
            continue


def look_into(path: Path) -> sqlite3.Connection:
    """A connection for reading that leaves the files as it found them."""
    # On closing, one that may write folds a log into the file. One that may not leaves a new log.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    return sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True, check_same_thread=False)


def revision(path: Path) -> str | None:
    """The last migration that it has had, if any."""
    with closing(look_into(path)) as file:
        if not file.execute("PRAGMA table_info(alembic_version)").fetchall():
            return None
        rows = file.execute("SELECT version_num FROM alembic_version").fetchall()
        return str(rows[0][0]) if rows else None


def copy(source: Path, target: Path) -> None:
    """Copy one moment of a database, even while it is written to, into a file that needs no log."""
    with closing(look_into(source)) as original, closing(sqlite3.connect(target)) as duplicate:
        original.backup(duplicate)
        duplicate.execute("PRAGMA journal_mode = DELETE")


def damage(path: Path) -> str | None:
    """The first thing that is wrong with a database, if anything is."""
    with closing(look_into(path)) as file:
        [verdict] = file.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return " ".join(verdict.split())
        orphan = file.execute("PRAGMA foreign_key_check").fetchone()
        return f"a row of {orphan[0]} refers to a missing row of {orphan[2]}" if orphan else None


def refuse_if_open(path: Path) -> None:
    """Every connection to a database with a log holds a shared lock for as long as it lives."""
    with closing(sqlite3.connect(path, timeout=0)) as file:
        try:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # a damaged database is not an open one
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise Conflict(f"{path} is in use. Stop the server, and try again.") from None


def free_name(path: Path, label: str) -> Path:
    """Such as `course.before-restore-1.db`, beside `course.db`."""
    names = (path.with_stem(f"{path.stem}.{label}-{number}") for number in count(1))
    return next(name for name in names if not parts(name))


@contextmanager
def draft(beside: Path) -> Iterator[Path]:
    """An empty, private file on the same disk, which is removed unless it is published."""
    with TemporaryDirectory(prefix=".neurodrill-draft-", dir=beside.parent) as folder:
        path = Path(folder, "draft.db")
        path.touch(mode=0o600)
        yield path


def publish(finished: Path, path: Path) -> None:
    """Give a draft its name, which must be free. SQLite has already flushed its contents."""
    path.touch(mode=0o600, exist_ok=False)  # a rename alone would overwrite
    finished.replace(path)
    if os.name == "posix":  # the name, too, must outlast a power cut
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
