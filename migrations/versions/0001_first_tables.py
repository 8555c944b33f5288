"""Accounts, banks and daily review."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Instant = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", Id, nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("timezone", sa.Text(), nullable=False),
        sa.Column("day_starts_at_hour", sa.Integer(), nullable=False),
        sa.Column("new_per_day", sa.Integer(), nullable=False),
        sa.Column("reviews_per_day", sa.Integer(), nullable=False),
        sa.Column("typed_answers", sa.Boolean(), nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("email"),
    )
    op.create_table(
        "banks",
        sa.Column("id", Id, nullable=False),
        sa.Column("slug", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.Column("join_code", sa.Text(), nullable=True),
        sa.Column("created_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("join_code"),
        sa.UniqueConstraint("slug"),
    )
    op.create_table(
        "setup_tokens",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "enrolments",
        sa.Column("learner_id", Id, nullable=False),
        sa.Column("bank_id", Id, nullable=False),
        sa.Column("track", sa.Text(), nullable=True),
        sa.Column("created_at", Instant, nullable=False),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"]),
        sa.ForeignKeyConstraint(["learner_id"], ["accounts.id"]),
        sa.PrimaryKeyConstraint("learner_id", "bank_id"),
    )
    op.create_table(
        "items",
        sa.Column("id", Id, nullable=False),
        sa.Column("bank_id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("tags", sa.Text(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"]),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("bank_id", "name"),
    )
    op.create_index("ix_items_bank_id_position", "items", ["bank_id", "position"])
    op.create_table(
        "lessons",
        sa.Column("bank_id", Id, nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("markdown", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["bank_id"], ["banks.id"]),
        sa.PrimaryKeyConstraint("bank_id", "topic"),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("account_id", Id, nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"]),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_index("ix_tokens_account_id", "tokens", ["account_id"])
    op.create_table(
        "item_versions",
        sa.Column("item_id", Id, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"]),
        sa.PrimaryKeyConstraint("item_id", "version"),
    )
    op.create_table(
        "questions",
        sa.Column("id", Id, nullable=False),
        sa.Column("item_id", Id, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("edition", sa.Text(), nullable=False),
        sa.Column("tier", sa.Integer(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id", "version"], ["item_versions.item_id", "item_versions.version"]
        ),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("item_id", "version", "edition", "tier", "serial"),
    )
    op.create_table(
        "servings",
        sa.Column("id", Id, nullable=False),
        sa.Column("learner_id", Id, nullable=False),
        sa.Column("item_id", Id, nullable=False),
        sa.Column("question_id", Id, nullable=False),
        sa.Column("option_order", sa.JSON(), nullable=False),
        sa.Column("typed", sa.Boolean(), nullable=False),
        sa.Column("hints_taken", sa.Integer(), nullable=False),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.Column("served_at", Instant, nullable=False),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"]),
        sa.ForeignKeyConstraint(["learner_id"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["question_id"], ["questions.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_servings_item_id_learner_id", "servings", ["item_id", "learner_id"])
    op.create_index("ix_servings_learner_id_id", "servings", ["learner_id", "id"])
    op.create_table(
        "answers",
        sa.Column("id", Id, nullable=False),
        sa.Column("learner_id", Id, nullable=False),
        sa.Column("client_id", sa.Uuid(), nullable=False),
        sa.Column("serving_id", Id, nullable=False),
        sa.Column("option_ids", sa.JSON(), nullable=False),
        sa.Column("value", sa.Text(), nullable=True),
        sa.Column("confidence", sa.Text(), nullable=True),
        sa.Column("correct", sa.Boolean(), nullable=False),
        sa.Column("mistakes", sa.JSON(), nullable=False),
        sa.Column("grade", sa.Integer(), nullable=True),
        sa.Column("answered_at", Instant, nullable=False),
        sa.Column("study_day", sa.Date(), nullable=False),
        sa.Column("interval_days", sa.Integer(), nullable=False),
        sa.Column("ease_percent", sa.Integer(), nullable=False),
        sa.Column("repetitions", sa.Integer(), nullable=False),
        sa.Column("due_on", sa.Date(), nullable=False),
        sa.Column("next_serving_id", Id, nullable=True),
        sa.Column("remaining", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["next_serving_id"], ["servings.id"]),
        sa.ForeignKeyConstraint(["serving_id"], ["servings.id"]),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("learner_id", "client_id"),
    )
    op.create_index("ix_answers_learner_id_id", "answers", ["learner_id", "id"])
    op.create_index("ix_answers_serving_id", "answers", ["serving_id"])
    op.create_table(
        "cards",
        sa.Column("learner_id", Id, nullable=False),
        sa.Column("item_id", Id, nullable=False),
        sa.Column("interval_days", sa.Integer(), nullable=False),
        sa.Column("ease_percent", sa.Integer(), nullable=False),
        sa.Column("repetitions", sa.Integer(), nullable=False),
        sa.Column("due_on", sa.Date(), nullable=False),
        sa.Column("tier", sa.Integer(), nullable=False),
        sa.Column("started_on", sa.Date(), nullable=False),
        sa.Column("reviewed_on", sa.Date(), nullable=False),
        sa.Column("repeat_on", sa.Date(), nullable=True),
        sa.Column("serving_id", Id, nullable=False),
        sa.ForeignKeyConstraint(["item_id"], ["items.id"]),
        sa.ForeignKeyConstraint(["learner_id"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["serving_id"], ["servings.id"]),
        sa.PrimaryKeyConstraint("learner_id", "item_id"),
    )
    op.create_index("ix_cards_learner_id_due_on", "cards", ["learner_id", "due_on"])
    op.create_index("ix_cards_learner_id_repeat_on", "cards", ["learner_id", "repeat_on"])
    op.create_index("ix_cards_learner_id_reviewed_on", "cards", ["learner_id", "reviewed_on"])
    op.create_table(
        "reports",
        sa.Column("id", Id, nullable=False),
        sa.Column("learner_id", Id, nullable=False),
        sa.Column("serving_id", Id, nullable=False),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["accounts.id"]),
        sa.ForeignKeyConstraint(["serving_id"], ["servings.id"]),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("serving_id"),
    )
