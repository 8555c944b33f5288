"""Every table. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    Uuid,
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

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)


def required(name: str, *definition: Any) -> Column[Any]:
    return Column(name, *definition, nullable=False)


def schedule() -> list[Column[Any]]:
    return [
        required("interval_days", Integer),
        required("ease_percent", Integer),
        required("repetitions", Integer),
        required("due_on", Date),
    ]


accounts = Table(
    "accounts",
    metadata,
    Column("id", Id, primary_key=True),
    required("email", Text),  # in lower case
    required("password_hash", Text),
    required("role", Text),
    required("timezone", Text),
    required("day_starts_at_hour", Integer),
    required("new_per_day", Integer),
    required("reviews_per_day", Integer),
    required("typed_answers", Boolean),
    required("created_at", Instant),
    UniqueConstraint("email"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    required("account_id", Id, ForeignKey("accounts.id")),
    required("created_at", Instant),
    Index(None, "account_id"),
)

setup_tokens = Table(
    "setup_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    required("created_at", Instant),
)

banks = Table(
    "banks",
    metadata,
    Column("id", Id, primary_key=True),
    required("slug", Text),
    required("title", Text),
    required("description", Text),
    required("published", Boolean),
    Column("join_code", Text),
    required("created_at", Instant),
    UniqueConstraint("slug"),
    UniqueConstraint("join_code"),
)

lessons = Table(
    "lessons",
    metadata,
    Column("bank_id", Id, ForeignKey("banks.id"), primary_key=True),
    Column("topic", Text, primary_key=True),
    required("markdown", Text),
)

items = Table(
    "items",
    metadata,
    Column("id", Id, primary_key=True),
    required("bank_id", Id, ForeignKey("banks.id")),
    required("name", Text),  # the item's id in bank files and in the API
    required("position", Integer),
    required("topic", Text),  # empty if it has none
    required("tags", Text),  # separated by spaces, so that both databases can search them alike
    required("retired", Boolean),
    required("version", Integer),  # the current one
    UniqueConstraint("bank_id", "name"),
    Index(None, "bank_id", "position"),
)

item_versions = Table(
    "item_versions",
    metadata,
    Column("item_id", Id, ForeignKey("items.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    required("content", JSON),  # {family} or {stem, options, solution}, as in a bank file
    required("created_at", Instant),
)

# Rendered once, never changed, and shared by every learner who is served it.
questions = Table(
    "questions",
    metadata,
    Column("id", Id, primary_key=True),
    required("item_id", Id),
    required("version", Integer),
    required("edition", Text),
    required("tier", Integer),
    required("serial", Integer),
    required("fingerprint", Text),
    required("content", JSON),
    ForeignKeyConstraint(
        ["item_id", "version"], ["item_versions.item_id", "item_versions.version"]
    ),
    UniqueConstraint("item_id", "version", "edition", "tier", "serial"),
)

enrolments = Table(
    "enrolments",
    metadata,
    Column("learner_id", Id, ForeignKey("accounts.id"), primary_key=True),
    Column("bank_id", Id, ForeignKey("banks.id"), primary_key=True),
    Column("track", Text),  # only items with this tag are studied
    required("created_at", Instant),
)

# One question put to one learner. The API's question id is this row's.
servings = Table(
    "servings",
    metadata,
    Column("id", Id, primary_key=True),
    required("learner_id", Id, ForeignKey("accounts.id")),
    required("item_id", Id, ForeignKey("items.id")),
    required("question_id", Id, ForeignKey("questions.id")),
    required("option_order", JSON),  # indexes into the question's options, as they were shown
    required("typed", Boolean),  # whether the options were hidden
    required("hints_taken", Integer),
    required("answered", Boolean),
    required("served_at", Instant),
    Index(None, "learner_id", "id"),
    Index(None, "item_id", "learner_id"),
)

cards = Table(
    "cards",
    metadata,
    Column("learner_id", Id, ForeignKey("accounts.id"), primary_key=True),
    Column("item_id", Id, ForeignKey("items.id"), primary_key=True),
    *schedule(),
    required("tier", Integer),
    required("started_on", Date),
    required("reviewed_on", Date),
    Column("repeat_on", Date),
    required("serving_id", Id, ForeignKey("servings.id")),  # the last one answered
    Index(None, "learner_id", "due_on"),
    Index(None, "learner_id", "reviewed_on"),
    Index(None, "learner_id", "repeat_on"),
)

# The append-only log. A row keeps the card and the next question, so a resend gets the same reply.
answers = Table(
    "answers",
    metadata,
    Column("id", Id, primary_key=True),
    required("learner_id", Id, ForeignKey("accounts.id")),
    required("client_id", Uuid),
    required("serving_id", Id, ForeignKey("servings.id")),
    required("option_ids", JSON),
    Column("value", Text),  # as it was typed
    Column("confidence", Text),
    required("correct", Boolean),
    required("mistakes", JSON),
    Column("grade", Integer),  # null if the question had been answered before
    required("answered_at", Instant),
    required("study_day", Date),
    *schedule(),
    Column("next_serving_id", Id, ForeignKey("servings.id")),
    required("remaining", Integer),
    UniqueConstraint("learner_id", "client_id"),
    Index(None, "learner_id", "id"),
    Index(None, "serving_id"),
)

# A learner's complaint about a question that they were served.
reports = Table(
    "reports",
    metadata,
    Column("id", Id, primary_key=True),
    required("learner_id", Id, ForeignKey("accounts.id")),
    required("serving_id", Id, ForeignKey("servings.id")),
    required("comment", Text),
    required("closed", Boolean),
    required("created_at", Instant),
    UniqueConstraint("serving_id"),
)
