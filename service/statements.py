"""Statements that SQLite and Postgres spell differently, or run quickly in different ways."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any
from uuid import UUID

from pydantic_core import to_json
from sqlalchemy import (
    ARRAY,
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Dialect,
    Executable,
    FromClause,
    Subquery,
    Table,
    and_,
    any_,
    bindparam,
    cast,
    column,
    func,
    literal_column,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from service import driver
from service.column_types import Uuid

Rows = Sequence[Mapping[str, Any]]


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


def insert_all(db: Connection, table: Table, rows: Rows) -> None:
    """Insert rows that have every column but `id`."""
    if rows:
        _write(db, table, rows, "")


def insert_new(db: Connection, table: Table, rows: Rows) -> None:
    """The same, less any whose unique key is taken."""
    if rows:
        _write(db, table, rows, "ON CONFLICT DO NOTHING")


def insert_for_ids(db: Connection, table: Table, rows: Rows) -> Sequence[int]:
    """Like `insert_all`, giving their ids in the same order."""
    if db.dialect.name != "sqlite":
        return sorted(id for (id,) in _write(db, table, rows, "RETURNING id").fetchall())
    # With one writer at a time, the ids follow one another.
    [(last,)] = _write(db, table, rows, "").execute("SELECT last_insert_rowid()")
    return range(last - len(rows) + 1, last + 1)


def upsert(db: Connection, table: Table, rows: Rows) -> None:
    """Insert whole rows, each replacing any that has its primary key."""
    if rows:
        _write(db, table, rows, _or_replace(table))


@cache
def _or_replace(table: Table) -> str:
    key = ", ".join(each.name for each in table.primary_key)
    rest = ", ".join(f"{c.name} = excluded.{c.name}" for c in table.c if not c.primary_key)
    return f"ON CONFLICT ({key}) DO UPDATE SET {rest}"


def _write(db: Connection, table: Table, rows: Rows, ending: str) -> Any:
    """Gives the cursor. SQLAlchemy's own executemany takes longer over a row than the database."""
    sql, parameters = _insertion(table, db.dialect)
    with driver.cursor(db) as cursor:
        execute = cursor.executemany if db.dialect.name == "sqlite" else cursor.execute
        execute(f"{sql} {ending}", parameters(rows))
    return cursor


@lru_cache(32)
def _insertion(table: Table, dialect: Dialect) -> tuple[str, Callable[[Rows], Any]]:
    columns = [each for each in table.c if each is not table.autoincrement_column]
    names = ", ".join(each.name for each in columns)
    insert = f"INSERT INTO {table.name} ({names})"
    if dialect.name != "sqlite":  # all the rows go as one JSON text
        source = f"json_populate_recordset(NULL::{table.name}, %s::json)"
        return f"{insert} SELECT {names} FROM {source}", lambda rows: (to_json(rows).decode(),)

    cells_of = itemgetter(*(each.name for each in columns))
    converters = [each.type.dialect_impl(dialect).bind_processor(dialect) for each in columns]

    def tuples(rows: Rows) -> list[tuple[Any, ...]]:
        by_column = zip(converters, zip(*map(cells_of, rows), strict=True), strict=True)
        return list(zip(*(map(f, cells) if f else cells for f, cells in by_column), strict=True))

    return f"{insert} VALUES ({', '.join('?' * len(columns))})", tuples


def among(of: Column[Any], name: str) -> ColumnElement[bool]:
    """The column's value is in the list that is the parameter `name`.

    Unlike `IN`, it keeps the statement's text the same, so that it is compiled and planned once.
    """
    return _Among(of, literal_column(name)).as_comparison(1, 2)


class _Among(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


@compiles(_Among)
def _among_sql(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    of, name = element.clauses
    if compiler.dialect.name != "sqlite":
        return compiler.process(of == any_(bindparam(str(name), type_=ARRAY(of.type))), **options)
    values = func.json_each(bindparam(str(name), type_=JSON)).table_valued("value")
    return compiler.process(of.in_(select(values.c.value)), **options)


def given(name: str, *like: Column[Any]) -> Subquery:
    """A parameter that is a list of tuples, as a table with columns like these, to join."""
    rows = _Elements(bindparam(name, type_=JSON)).table_valued(column("value", JSON))
    texts = (rows.c.value[place].as_string() for place in range(len(like)))
    cells = (
        (_AsUuid(text) if of.type is Uuid else cast(text, of.type)).label(of.name)
        for text, of in zip(texts, like, strict=True)
    )
    return select(*cells).subquery(name)


def alike(one: FromClause, other: FromClause, *names: str) -> ColumnElement[bool]:
    """Two tables have the same values in the columns of these names."""
    return and_(*(one.c[name] == other.c[name] for name in names))


class _AsUuid(FunctionElement[UUID]):
    type = Uuid
    inherit_cache = True


@compiles(_AsUuid)
def _as_uuid_sql(element: _AsUuid, compiler: SQLCompiler, **options: Any) -> str:
    [text] = element.clauses
    uuid = func.uuid_bytes(text) if compiler.dialect.name == "sqlite" else cast(text, Uuid)
    return compiler.process(uuid, **options)


class _Elements(FunctionElement[Any]):
    name = "elements"
    inherit_cache = True


@compiles(_Elements)
def _elements_sql(elements: _Elements, compiler: SQLCompiler, **options: Any) -> str:
    function = "json_each" if compiler.dialect.name == "sqlite" else "json_array_elements"
    return f"{function}({compiler.process(elements.clauses, **options)})"
