"""However the database fails, a caller gets `Unavailable`, and the next transaction works."""

from contextlib import closing

import psycopg
import pytest
from sqlalchemy import select

from service import driver, engines
from service.database import Database
from service.errors import Unavailable
from service.tables import banks

on_postgres = pytest.mark.parametrize("backend", ["postgres"])


def rename(db, title):
    db.execute(banks.update().values(title=title))


def title(database):
    with database.read() as db:
        return db.scalar(select(banks.c.title))


def rename_on_the_driver(db, title):
    with driver.cursor(db) as cursor:
        cursor.execute(f"UPDATE banks SET title = '{title}'")


def drop_connections(url):
    with psycopg.connect(url) as admin:
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )


def test_a_writer_that_waits_too_long_is_told_to_try_again(database, database_url, monkeypatch):
    with database.write() as first:
        rename(first, "First")
        monkeypatch.setattr(engines, "WAIT_SECONDS", 0.05)
        with closing(Database(database_url)) as other:  # noqa: SIM117
            with pytest.raises(Unavailable), other.write() as second:
                rename(second, "Second")
    assert title(database) == "First"


@on_postgres
def test_connections_dropped_while_idle_cost_no_request(database, database_url):
    with database.read(), database.read():
        pass
    drop_connections(database_url)
    with database.read() as one, database.read() as two:
        assert one.scalar(select(1)) == two.scalar(select(1)) == 1


@on_postgres
def test_a_connection_dropped_at_commit_changes_nothing(database, database_url):
    with pytest.raises(Unavailable), database.write() as db:  # noqa: PT012
        rename(db, "Lost")
        drop_connections(database_url)
    assert title(database) == "Neural networks"


@on_postgres
def test_a_connection_dropped_under_the_driver_is_replaced(database, database_url):
    with pytest.raises(Unavailable), database.write() as db:  # noqa: PT012
        drop_connections(database_url)
        rename_on_the_driver(db, "Lost")
    assert title(database) == "Neural networks"


@on_postgres
@pytest.mark.parametrize("rename", [rename, rename_on_the_driver])
def test_a_connection_that_has_become_read_only_is_given_up(database, rename):
    with database.read() as db:
        db.exec_driver_sql("SET default_transaction_read_only = on")
    with pytest.raises(Unavailable), database.write() as db:
        rename(db, "Refused")
    with database.write() as db:
        rename(db, "Taken")
    assert title(database) == "Taken"
