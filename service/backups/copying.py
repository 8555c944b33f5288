"""Copying every table from one database to another, of either kind."""

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.exc import DataError, IntegrityError

from question_gen import FAMILIES
from service import startup
from service.banks import built_in
from service.database import Database
from service.errors import Conflict, Invalid
from service.tables import accounts, banks, items, lessons, metadata

_ROWS_AT_ONCE = 1000
_SIGNS_OF_USE = (
    select(accounts),
    select(lessons),
    select(banks).where(banks.c.slug != built_in.SLUG),
    select(items).where(items.c.name.not_in(FAMILIES) | (items.c.version > 1)),
)


def copy_tables(source: Connection, target: Database) -> dict[str, int]:
    """Fill a database that nobody has used, in one transaction. Returns each table's row count."""
    with target.alone() as db:
        startup.migrate(db)
        if not target.file:  # or someone could sign up between the check and the emptying
            names = map(db.dialect.identifier_preparer.format_table, metadata.sorted_tables)
            db.exec_driver_sql(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
        if any(db.scalar(select(sign.exists())) for sign in _SIGNS_OF_USE):
            raise Conflict(
                f"{target.url} already has accounts or banks of its own, so it was left untouched. "
                "Create an empty database, and name that."
            )
        for table in reversed(metadata.sorted_tables):
            db.execute(table.delete())
        counts = {table.name: _copy(table, source, db) for table in metadata.sorted_tables}
        if not target.file:
            for table in metadata.sorted_tables:
                _restart_sequence(db, table)
    return counts


def _copy(table: Table, source: Connection, target: Connection) -> int:
    in_order = select(table).order_by(*table.primary_key)
    try:
        with source.execute(in_order.execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
            for some in rows.partitions():
                target.execute(table.insert(), [row._asdict() for row in some])
    except (DataError, IntegrityError) as error:
        raise Invalid(
            f"Nothing was copied, since a row of {table.name} was refused: "
            f"{startup.reason_for(error)}. Mend that row, and try again."
        ) from None
    count = select(func.count()).select_from(table)
    expected, copied = (db.execute(count).scalar_one() for db in (source, target))
    if copied != expected:
        raise Conflict(
            f"Nothing was copied, since {table.name} has {expected} rows and {copied} arrived."
        )
    return copied


def _restart_sequence(db: Connection, table: Table) -> None:
    """Postgres does not notice the ids that it is given, and would hand them out again."""
    if (id := table.autoincrement_column) is not None:
        sequence = db.scalar(select(func.pg_get_serial_sequence(table.name, id.name)))
        highest = db.scalar(select(func.max(id))) or 0
        # Unlike setval, this is undone with the transaction.
        db.exec_driver_sql(f"ALTER SEQUENCE {sequence} RESTART WITH {highest + 1}")
