"""Running the few statements that every answer needs straight on the database's driver.

SQLAlchemy still writes each query and converts its values, but its bookkeeping for one execution
takes about as long as the database does.
"""

from collections import namedtuple
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, Select
from sqlalchemy.engine.interfaces import DBAPICursor

_Query = Select[*tuple[Any, ...]]


@contextmanager
def cursor(db: Connection) -> Iterator[DBAPICursor]:
    opened = db.connection.cursor()
    try:
        yield opened
    except db.dialect.loaded_dbapi.Error as error:
        # This raises SQLAlchemy's own error, and gives the connection up if it is lost.
        db._handle_dbapi_exception(error, None, None, opened, None)


def fetch(db: Connection, query: _Query, **values: Any) -> list[Any]:
    """Its rows, as named tuples. The query is compiled once, so it must be a constant."""
    compiled = _compiled(query, db.dialect)
    with cursor(db) as direct:
        direct.execute(compiled.sql, compiled.parameters(values))
        return [compiled.row(cells) for cells in direct.fetchall()]


class _Compiled:
    def __init__(self, query: _Query, dialect: Dialect) -> None:
        compiled = query.compile(dialect=dialect)
        self.sql, self._order = compiled.string, compiled.positiontup
        self._constants = {name: each.value for each, name in compiled.bind_names.items()}
        self._to_database = {
            name: convert
            for each, name in compiled.bind_names.items()
            if (convert := each.type.dialect_impl(dialect).bind_processor(dialect))
        }
        self._from_database = {
            place: convert
            for place, each in enumerate(query.selected_columns)
            if (convert := each.type.dialect_impl(dialect).result_processor(dialect, None))
        }
        names = query.selected_columns.keys()
        self._named = namedtuple("Row", names, rename=True)._make  # type: ignore[attr-defined]

    def parameters(self, values: dict[str, Any]) -> Any:
        by_name = self._constants | values
        for name, convert in self._to_database.items():
            by_name[name] = convert(by_name[name])
        return by_name if self._order is None else [by_name[name] for name in self._order]

    def row(self, stored: Sequence[Any]) -> Any:
        cells = list(stored)
        for place, convert in self._from_database.items():
            cells[place] = convert(cells[place])
        return self._named(cells)


_compiled = lru_cache(64)(_Compiled)
