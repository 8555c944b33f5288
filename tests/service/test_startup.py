import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from sqlalchemy import func, inspect, select

from question_gen import FAMILIES
from service import startup
from service.database import Database
from service.errors import Conflict, Problem
from service.tables import items, metadata
from tests.postgres import free_port


def prepare(url, clock):
    with closing(Database(url)) as database:
        startup.prepare(database, clock.now)


def test_the_migrations_build_exactly_the_tables_in_the_code(database):
    with database.write() as db:
        command.check(startup.alembic_config(db))
        for table in metadata.tables.values():
            assert inspect(db).get_pk_constraint(table.name)["name"] == f"pk_{table.name}"


def test_servers_that_start_together_migrate_and_seed_once(empty_database_url, clock):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(prepare, [empty_database_url] * 4, [clock] * 4))
    with closing(Database(empty_database_url)) as database, database.read() as db:
        assert db.scalar(select(func.count()).select_from(items)) == len(FAMILIES)


def test_a_database_from_a_newer_release_is_refused(database, clock):
    with database.write() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Conflict, match="newer neurodrill"):
        startup.prepare(database, clock.now)


def test_a_new_sqlite_file_is_private_wherever_it_is(tmp_path, clock):
    path = tmp_path / "100% new folder" / "my.db"
    prepare(f"sqlite:///{path}", clock)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "url",
    [
        "neurodrill.db",
        "mysql://host/db",
        "sqlite://",
        "sqlite:///{folder}",
        "sqlite:///{folder}/notes.txt",
        "sqlite:///{folder}/notes.txt/x.db",
        "postgres://ada:secret@127.0.0.1:{port}/db",
    ],
)
def test_a_bad_url_names_the_setting_and_hides_the_password(url, tmp_path, clock):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with pytest.raises(Problem, match="NEURODRILL_DATABASE_URL") as refusal:
        prepare(url.format(folder=tmp_path, port=free_port()), clock)
    assert "secret" not in str(refusal.value)
    assert (tmp_path / "notes.txt").read_text() == "Not a database. " * 20
