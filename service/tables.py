"""Every table. A change here needs a revision in `migrations/versions`."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from service.column_types import Date, Id, Instant, Json, Uuid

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
    """Null while a card is new."""
    return [
        Column("interval_days", Integer),
        Column("ease_percent", Integer),
        Column("repetitions", Integer),
        Column("lapses", Integer),
        Column("due_on", Date),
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
    required("disabled", Boolean),
    required("created_at", Instant),
    UniqueConstraint("email"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    required("account_id", Id, ForeignKey("accounts.id")),
    required("device", Text),
    required("created_at", Instant),
    required("last_used_at", Instant),  # up to a day behind
    Index(None, "account_id"),
)

reset_tokens = Table(
    "reset_tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    required("account_id", Id, ForeignKey("accounts.id")),
    required("expires_at", Instant),
    Index(None, "account_id"),
)

known_callers = Table(
    "known_callers",
    metadata,
    Column("account_id", Id, ForeignKey("accounts.id"), primary_key=True),
    Column("digest", Text, primary_key=True),  # of a device's key or a network address
    required("signed_in_at", Instant),
)

attempts = Table(
    "attempts",
    metadata,
    Column("digest", Text, primary_key=True),  # of a limit, and whom it is counted against
    required("made", Integer),
    required("expires_at", Instant),
    Index(None, "expires_at"),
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
    required("revision", Integer),  # goes up whenever the bank or its items may have changed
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
    required("serial", Integer),  # the seed
    required("fingerprint", Text),
    required("tempted", Boolean),  # made to offer a chosen mistake, and served only for that
    required("offers", JSON),  # {options: [each option's mistakes], typed: [diagnosable mistakes]}
    required("content", JSON),
    Column("bare", Json),  # the same without its texts. If null, the content serves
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
    Column("exam_on", Date),
    required("created_at", Instant),
)

# Where a learner has got to. Every change to their study locks this row first.
desks = Table(
    "desks",
    metadata,
    Column("learner_id", Id, ForeignKey("accounts.id"), primary_key=True),
    required("revision", Id),  # counts the changes to their answers and cards
    Column("agenda", Json),  # today's queue, which can be built again from the cards
    Column("waiting_serving_id", Id),  # the review question on their screen
    Column("waiting_item_id", Id),
    Column("catch_up_until", Date),
    Column("test_ends_at", Instant),  # while a timed test is running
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
    Column("practice", Json),  # what the learner chose to practise, for the next question
    Column("test_id", Id),
    required("served_at", Instant),
    Index(None, "learner_id", "item_id"),
)

cards = Table(
    "cards",
    metadata,
    Column("learner_id", Id, ForeignKey("accounts.id"), primary_key=True),
    Column("item_id", Id, ForeignKey("items.id"), primary_key=True),
    *schedule(),
    Column("tier", Integer),
    Column("started_on", Date),
    Column("reviewed_on", Date),
    Column("answered_on", Date),
    Column("repeat_on", Date),
    required("mistakes", JSON),  # those in its last answer
    Column("answered_at", Instant),  # of its latest answer
    Column("reset_at", Instant),  # answers until then are left out of its replay
    required("suspended", Boolean),
    Column("buried_on", Date),
    required("revision", Id),
    sqlite_with_rowid=False,  # so that a learner's cards lie together
)

# The log. What was answered never changes; only whether it counts can.
# A row keeps the card and the next question, so that a resend gets the same reply.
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
    required("hints_taken", Integer),
    required("correct", Boolean),
    required("mistakes", JSON),
    required("answered_at", Instant),
    required("study_day", Date),
    Column("grade", Integer),  # null if it was undone, or was not the day's first to its question
    required("undone", Boolean),
    required("revision", Id),
    *schedule(),
    Column("next_serving_id", Id),
    Column("remaining", Integer),
    UniqueConstraint("learner_id", "client_id"),
    # A learner's rows are scattered through the log, so this also holds what their totals need.
    Index(
        "ix_answers_history",
        "learner_id",
        "revision",
        "study_day",
        "grade",
        "correct",
        "serving_id",
    ),
    Index(None, "serving_id"),
)

timed_tests = Table(
    "timed_tests",
    metadata,
    Column("id", Id, primary_key=True),
    required("learner_id", Id, ForeignKey("accounts.id")),
    required("started_at", Instant),
    required("ends_at", Instant),
    Column("finished_at", Instant),
    Index(None, "learner_id", "id"),
)

# A test's questions, with the learner's answers so far. These reach the log when the test ends.
responses = Table(
    "responses",
    metadata,
    Column("test_id", Id, ForeignKey("timed_tests.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    required("learner_id", Id, ForeignKey("accounts.id")),
    required("serving_id", Id, ForeignKey("servings.id")),
    required("option_ids", JSON),
    Column("value", Text),
    required("flagged", Boolean),
    UniqueConstraint("serving_id"),
    Index(None, "learner_id"),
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
