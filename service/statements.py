"""Statements that SQLite and Postgres spell differently."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Connection,
    Executable,
    Subquery,
    Table,
    bindparam,
    cast,
    column,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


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
