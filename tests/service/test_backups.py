"""`neurodrill db`, and its refusals. tests/durability compares whole courses before and after."""

import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import inspect

from service import startup
from service.database import Database
from service.errors import Conflict, Invalid, NotFound, Problem
from tests.durability.course import neurodrill
from tests.postgres import free_port, new_database


@pytest.fixture
def file(prepared_sqlite, tmp_path):
    return Path(shutil.copy(prepared_sqlite, tmp_path / "course.db"))


def db(file, *arguments):
    return neurodrill(f"sqlite:///{file}", "db", *arguments)


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def title(file):
    return sql(file, "SELECT title FROM banks")[0][0]


def crash_after(file, statement):
    """Leave the change in the log alone, as a killed server does."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)
        left = contents(file.parent)
    for path, data in left.items():
        path.write_bytes(data)


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


def prepare(file, clock):
    with closing(Database(f"sqlite:///{file}")) as database:
        startup.prepare(database, clock.now)


def test_a_backup_is_one_private_file_and_overwrites_nothing(file, tmp_path):
    db(file, "backup", tmp_path / "100% #1?.db")
    assert modes(tmp_path) == {"course.db": 0o600, "100% #1?.db": 0o600}
    before = contents(tmp_path)
    with pytest.raises(Conflict, match="already exists"):
        db(file, "backup", tmp_path / "100% #1?.db")
    with pytest.raises(Invalid, match="No such file"):
        db(file, "backup", tmp_path / "missing/backup.db")
    with pytest.raises(NotFound, match="NEURODRILL_DATABASE_URL"):
        db(tmp_path / "misspelt.db", "backup", tmp_path / "backup.db")
    assert contents(tmp_path) == before


def test_a_restore_keeps_what_it_replaces_with_its_log(file, tmp_path):
    db(file, "backup", tmp_path / "backup.db")
    crash_after(file, "UPDATE banks SET title = 'Later'")
    assert "course.before-restore-1.db" in db(file, "restore", tmp_path / "backup.db")
    db(file, "restore", tmp_path / "backup.db")
    assert set(modes(tmp_path).values()) == {0o600}
    assert title(file) == "Neural networks"
    assert title(tmp_path / "course.before-restore-1.db") == "Later"


@pytest.mark.parametrize("loss", [Path.unlink, lambda file: file.write_bytes(b"ruined" * 999)])
def test_a_lost_database_is_restored_without_its_stale_log(loss, file, tmp_path):
    db(file, "backup", tmp_path / "backup.db")
    crash_after(file, "UPDATE banks SET title = 'Later'")
    loss(file)
    db(file, "restore", tmp_path / "backup.db")
    assert title(file) == "Neural networks"


SPOILERS = {
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("Not a database. " * 20),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-8192]),
    "zeroed": lambda path: path.write_bytes(path.read_bytes()[:-8192] + bytes(8192)),
    "orphans": lambda path: sql(path, "DELETE FROM banks"),
    "newer": lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_backup_is_refused_and_changes_nothing(spoiler, file, tmp_path):
    db(file, "backup", tmp_path / "backup.db")
    SPOILERS[spoiler](tmp_path / "backup.db")
    before = contents(tmp_path)
    with pytest.raises(Problem, match=r"backup\.db|newer neurodrill"):
        db(file, "restore", tmp_path / "backup.db")
    assert contents(tmp_path) == before


def test_even_an_idle_server_stops_a_restore_or_a_move(file, tmp_path):
    db(file, "backup", tmp_path / "backup.db")
    with closing(Database(f"sqlite:///{file}")):
        with pytest.raises(Conflict, match="Stop the server"):
            db(file, "restore", tmp_path / "backup.db")
        with pytest.raises(Conflict, match="Stop the server"):
            db(file, "move", f"postgresql://127.0.0.1:{free_port()}/course")


def test_a_move_that_fails_leaves_postgres_empty(file, postgres_server):
    sql(file, "UPDATE items SET topic = 'a' || char(0)")
    target = new_database(postgres_server)
    with pytest.raises(Invalid, match="a row of items"):
        db(file, "move", target)
    with closing(Database(target)) as database, database.read() as connection:
        assert inspect(connection).get_table_names() == []


def test_postgres_is_filled_if_only_seeded_and_refused_once_used(
    file, postgres_server, prepared_postgres, tmp_path
):
    sql(file, "UPDATE banks SET slug = 'mine', title = 'Mine'")
    target = new_database(postgres_server, template=prepared_postgres)
    neurodrill(target, "db", "restore", file)
    neurodrill(target, "db", "backup", tmp_path / "backup.db")
    assert modes(tmp_path) == {"course.db": 0o600, "backup.db": 0o600}
    assert title(tmp_path / "backup.db") == "Mine"
    with pytest.raises(Conflict, match="left untouched"):
        db(file, "move", target)


@pytest.mark.parametrize(
    "url",
    ["ada:secret@{host}/db", "ada@{host}/db?password=secret", "ada:a@secret@{host}/db", "a:secret"],
)
def test_a_failed_move_hides_the_password(url, file):
    with pytest.raises(Problem, match="POSTGRES_URL") as refusal:
        db(file, "move", "postgresql://" + url.format(host=f"127.0.0.1:{free_port()}"))
    assert "secret" not in str(refusal.value)


def test_an_upgrade_backs_sqlite_up_first_and_once(tmp_path, clock):
    file, backup = tmp_path / "old.db", tmp_path / "old.before-upgrade-1.db"
    with closing(Database(f"sqlite:///{file}")) as database, database.write() as connection:
        command.upgrade(startup.alembic_config(connection), "0001")
    sql(file, "INSERT INTO setup_tokens VALUES ('digest', '2030-01-01')")
    prepare(file, clock)
    prepare(file, clock)
    assert modes(tmp_path) == {file.name: 0o600, backup.name: 0o600}
    assert sql(backup, "SELECT version_num, digest FROM alembic_version, setup_tokens") == [
        ("0001", "digest")
    ]


@pytest.mark.parametrize("left_as", ["closed", "crashed", "backup"])
def test_a_newer_database_keeps_every_byte(left_as, file, clock):
    if left_as == "backup":
        sql(file, "PRAGMA journal_mode = DELETE")
    change = crash_after if left_as == "crashed" else sql
    change(file, "UPDATE alembic_version SET version_num = '9999'")
    before = contents(file.parent)
    with pytest.raises(Conflict, match="newer neurodrill"):
        prepare(file, clock)
    after, index = contents(file.parent), Path(f"{file}-shm")  # which every reader rebuilds
    assert after | {index: None} == before | {index: None}


def test_files_that_others_could_read_become_private(file, tmp_path):
    crash_after(file, "UPDATE banks SET title = 'Later'")
    for path in tmp_path.iterdir():
        path.chmod(0o666)
    with closing(Database(f"sqlite:///{file}")):
        assert modes(tmp_path) == {f"course.db{end}": 0o600 for end in ("", "-wal", "-shm")}
