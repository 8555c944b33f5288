"""Column types that behave alike on SQLite and Postgres."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Integer,
    TypeDecorator,
)


class Instant(TypeDecorator[datetime]):
    """A moment, stored and returned in UTC. SQLite alone would drop the offset unconverted."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value and value.tzinfo is None:
            raise ValueError(f"{value} has no time zone.")
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


# SQLite numbers rows only for a key of type INTEGER, which there has 64 bits.
Id = BigInteger().with_variant(Integer, "sqlite")
Json = JSON(none_as_null=True)
