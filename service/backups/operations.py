"""What `neurodrill db` does. A backup is one SQLite file, whichever database it was taken from."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir

from service import database_urls, sqlite_files, startup
from service.backups.copying import copy_tables
from service.database import Database
from service.database_urls import SETTING
from service.errors import Conflict, Invalid, NotFound, Unavailable

_TARGET = "POSTGRES_URL"


def back_up(url: str, backup: Path) -> None:
    """Servers may be running. The database is neither created nor upgraded."""
    backup = backup.absolute()
    with _failing_as(f"Cannot back up to {backup}"):
        if taken := sqlite_files.parts(backup):
            raise Conflict(f"{taken[0]} already exists. Choose another name, or remove it first.")
        with sqlite_files.draft(beside=backup) as draft:
            if file := _file_of(url):
                sqlite_files.copy(_existing(file), draft)
            else:
                _copy_from_postgres(url, draft)
            if damage := sqlite_files.damage(draft):
                raise Conflict(f"No backup was made, since the database is damaged: {damage}.")
            sqlite_files.publish(draft, backup)


def restore(url: str, backup: Path, now: datetime) -> Path | None:
    """Returns where the SQLite database that was replaced is kept, if there was one."""
    backup, file = backup.resolve(), _file_of(url)
    with _failing_as(f"Cannot restore {backup}"):
        _check(backup)
        if file:
            return _replace(file, backup)
        # A copy is upgraded, so that the backup stays as it is.
        with sqlite_files.draft(beside=Path(gettempdir(), backup.name)) as draft:
            sqlite_files.copy(backup, draft)
            _copy_to_postgres(draft, url, SETTING, now)
        return None


def move(url: str, postgres_url: str, now: datetime) -> dict[str, int]:
    """Returns each table's row count. The SQLite database stays where it is."""
    file = _file_of(url)
    if file is None:
        raise Invalid(f"{SETTING} names Postgres. Set it to the SQLite database to move from.")
    if _file_of(postgres_url, _TARGET):
        raise Invalid(f"{_TARGET} names SQLite. Use postgresql://user:password@host/database.")
    with _failing_as(f"Cannot move {file}"):
        sqlite_files.refuse_if_open(_existing(file))  # later answers would be left behind
        return _copy_to_postgres(file, postgres_url, _TARGET, now)


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise NotFound(f"There is no file {backup}. Name one that `neurodrill db backup` wrote.")
    revision = sqlite_files.revision(backup)
    if revision is None:
        raise Invalid(f"{backup} is not a neurodrill database, so nothing was restored.")
    startup.refuse_if_newer(revision)
    if damage := sqlite_files.damage(backup):
        raise Invalid(f"{backup} is damaged, so nothing was restored: {damage}.")


def _replace(file: Path, backup: Path) -> Path | None:
    if file == backup or file.is_dir():
        raise Invalid(f"{SETTING} names {file}, which cannot be replaced by {backup}.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with sqlite_files.draft(beside=file) as draft:
        sqlite_files.copy(backup, draft)
        if file.exists():
            sqlite_files.refuse_if_open(file)
        kept = sqlite_files.free_name(file, "before-restore")
        sqlite_files.make_private(file)
        # A log that stayed behind would be played into the restored database, and ruin it.
        for part in sqlite_files.parts(file):
            part.rename(f"{kept}{part.name.removeprefix(file.name)}")
        sqlite_files.publish(draft, file)
    return kept if kept.exists() else None


def _copy_from_postgres(url: str, file: Path) -> None:
    with (
        closing(Database(url)) as source,
        startup.explaining_failure(source),
        source.snapshot() as db,
    ):
        if startup.revision_of(db) != startup.revisions()[0]:
            raise Conflict(
                f"{source.url} is empty, or belongs to another release. "
                "Back it up with the neurodrill that serves it, or with pg_dump."
            )
        with closing(_database_in(file)) as target:
            try:
                copy_tables(db, target)
            except Unavailable as error:  # the file's fault, as likely as Postgres's
                raise Conflict(f"No backup was made: {startup.reason_for(error)}.") from None
    with closing(sqlite3.connect(file)) as finished:
        finished.execute("PRAGMA journal_mode = DELETE")  # fails unless the log is folded in


def _copy_to_postgres(file: Path, url: str, setting: str, now: datetime) -> dict[str, int]:
    with closing(_database_in(file)) as source, closing(Database(url, setting)) as target:
        startup.prepare(source, now)
        with source.write() as db, startup.explaining_failure(target):  # nobody else may write
            return copy_tables(db, target)


def _database_in(file: Path) -> Database:
    return Database(database_urls.of_file(file))


def _file_of(url: str, setting: str = SETTING) -> Path | None:
    return database_urls.file_of(database_urls.parse(url, setting))


def _existing(file: Path) -> Path:
    if not file.is_file() or sqlite_files.revision(file) is None:
        raise NotFound(f"There is no neurodrill database at {file}. Check {SETTING}.")
    return file


@contextmanager
def _failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Invalid(f"{what}: {getattr(error, 'strerror', error)}.") from None
