"""Column types that behave alike on SQLite and Postgres.

SQLite has no types for times or UUIDs. As text they would be a third of the file, so there they are
integers and bytes.
"""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.types import UserDefinedType

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class _Microseconds(UserDefinedType[datetime]):
    """Since 1970 began in UTC."""

    cache_ok = True

    def get_col_spec(self, **_: object) -> str:
        return "DATETIME"

    def bind_processor(self, dialect: sa.Dialect) -> Callable[[datetime | None], int | None]:
        return lambda moment: None if moment is None else (moment - _EPOCH) // _MICROSECOND

    def result_processor(self, *_: object) -> Callable[[int | None], datetime | None]:
        return lambda count: None if count is None else _EPOCH + count * _MICROSECOND


class _Ordinal(UserDefinedType[date]):
    """1 is the first day of the year 1."""

    cache_ok = True

    def get_col_spec(self, **_: object) -> str:
        return "DATE"

    def bind_processor(self, dialect: sa.Dialect) -> Callable[[date | None], int | None]:
        return lambda day: None if day is None else day.toordinal()

    def result_processor(self, *_: object) -> Callable[[int | None], date | None]:
        from_ordinal = date.fromordinal
        return lambda number: None if number is None else from_ordinal(number)


class _SixteenBytes(UserDefinedType[UUID]):
    cache_ok = True

    def get_col_spec(self, **_: object) -> str:
        return "BLOB"

    def bind_processor(self, dialect: sa.Dialect) -> Callable[[UUID | None], bytes | None]:
        return lambda id: None if id is None else id.int.to_bytes(16)

    def result_processor(self, *_: object) -> Callable[[bytes | None], UUID | None]:
        return lambda stored: None if stored is None else UUID(bytes=stored)


class _InUtc(sa.TypeDecorator[datetime]):
    """Postgres alone would use the session's zone, both for a naive time and for its replies."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        if value and value.tzinfo is None:
            raise TypeError(f"{value} has no time zone.")
        return value

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)


Instant = _InUtc().with_variant(_Microseconds(), "sqlite")
"""A moment, which must have a time zone, and is returned in UTC."""
Date = sa.Date().with_variant(_Ordinal(), "sqlite")
Uuid = sa.Uuid().with_variant(_SixteenBytes(), "sqlite")
# SQLite numbers rows only for a key of type INTEGER, which there has 64 bits.
Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Json = sa.JSON(none_as_null=True)
