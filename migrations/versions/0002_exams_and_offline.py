"""Desks, exam dates, timed tests, and what undo, reset and offline answers need."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Instant = sa.DateTime(timezone=True)
SCHEDULE = ("interval_days", "ease_percent", "repetitions", "due_on")


def upgrade() -> None:
    _add_tables()
    _add("banks", "revision", sa.Integer(), "0")
    op.add_column("enrolments", sa.Column("exam_on", sa.Date()))
    _change_questions()
    _change_answers()
    _change_cards()
    _add_desks()
    _change_servings()


def _add(table: str, name: str, type_: sa.types.TypeEngine[Any], default: str) -> None:
    op.add_column(table, sa.Column(name, type_, nullable=False, server_default=default))


def _add_tables() -> None:
    op.create_table(
        "timed_tests",
        sa.Column("id", Id, primary_key=True),
        sa.Column("learner_id", Id, sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("started_at", Instant, nullable=False),
        sa.Column("ends_at", Instant, nullable=False),
        sa.Column("finished_at", Instant),
    )
    op.create_index("ix_timed_tests_learner_id_id", "timed_tests", ["learner_id", "id"])
    op.create_table(
        "responses",
        sa.Column("test_id", Id, sa.ForeignKey("timed_tests.id"), primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("learner_id", Id, sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("serving_id", Id, sa.ForeignKey("servings.id"), nullable=False, unique=True),
        sa.Column("option_ids", sa.JSON(), nullable=False),
        sa.Column("value", sa.Text()),
        sa.Column("flagged", sa.Boolean(), nullable=False),
    )


def _change_questions() -> None:
    _add("questions", "tempted", sa.Boolean(), "0")
    _add("questions", "offers", sa.JSON(), "{}")
    columns = sa.column("id", Id), sa.column("content", sa.JSON), sa.column("offers", sa.JSON)
    db, questions = op.get_bind(), sa.table("questions", *columns)
    for id in db.scalars(sa.select(questions.c.id)).all():
        this = questions.c.id == id
        content = db.execute(sa.select(questions.c.content).where(this)).scalar_one()
        offers = {
            "options": [option["mistakes"] for option in content["options"]],
            "typed": sorted({name for each in content["mistaken"] for name in each["mistakes"]}),
        }
        db.execute(questions.update().where(this).values(offers=offers))


def _change_answers() -> None:
    _add("answers", "hints_taken", sa.Integer(), "0")
    _add("answers", "undone", sa.Boolean(), "0")
    _add("answers", "revision", Id, "0")
    op.add_column("answers", sa.Column("lapses", sa.Integer()))
    # Answers take the even revisions, which leaves an odd one for the card that each last moved.
    op.execute(
        """UPDATE answers SET revision = 2 * id, lapses = 0,
        hints_taken = (SELECT hints_taken FROM servings WHERE servings.id = answers.serving_id)"""
    )
    op.drop_index("ix_answers_learner_id_id")
    with op.batch_alter_table("answers") as answers:
        answers.drop_constraint("fk_answers_next_serving_id")
        for name in (*SCHEDULE, "remaining"):
            answers.alter_column(name, nullable=True)
    op.create_index("ix_answers_learner_id_revision", "answers", ["learner_id", "revision"])


def _change_cards() -> None:
    op.add_column("cards", sa.Column("lapses", sa.Integer()))
    for name in ("answered_on", "buried_on"):
        op.add_column("cards", sa.Column(name, sa.Date()))
    for name in ("answered_at", "reset_at"):
        op.add_column("cards", sa.Column(name, Instant))
    _add("cards", "mistakes", sa.JSON(), "[]")
    _add("cards", "suspended", sa.Boolean(), "0")
    _add("cards", "revision", Id, "0")
    # A later day that left a card with no repetitions is a day on which its review failed.
    op.execute(
        """UPDATE cards SET
        (answered_on, answered_at, mistakes, revision) = (
            SELECT study_day, answered_at, mistakes, revision + 1 FROM answers
            WHERE answers.serving_id = cards.serving_id AND grade IS NOT NULL),
        lapses = (
            SELECT count(DISTINCT study_day)
            FROM answers JOIN servings ON servings.id = answers.serving_id
            WHERE servings.learner_id = cards.learner_id AND servings.item_id = cards.item_id
            AND grade IS NOT NULL AND answers.repetitions = 0 AND study_day > cards.started_on)"""
    )
    for name in ("due_on", "repeat_on", "reviewed_on"):
        op.drop_index(f"ix_cards_learner_id_{name}")
    with op.batch_alter_table("cards") as cards:
        cards.drop_column("serving_id")
        for name in (*SCHEDULE, "tier", "started_on", "reviewed_on"):
            cards.alter_column(name, nullable=True)


def _add_desks() -> None:
    op.create_table(
        "desks",
        sa.Column("learner_id", Id, sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("revision", Id, nullable=False),
        sa.Column("agenda", sa.JSON()),
        sa.Column("waiting_serving_id", Id),
        sa.Column("waiting_item_id", Id),
        sa.Column("catch_up_until", sa.Date()),
        sa.Column("test_ends_at", Instant),
    )
    op.execute(
        """INSERT INTO desks (learner_id, revision, waiting_serving_id, waiting_item_id)
        SELECT accounts.id,
            coalesce((SELECT max(revision) + 1 FROM answers WHERE learner_id = accounts.id), 0),
            servings.id, servings.item_id
        FROM accounts LEFT JOIN servings ON NOT servings.answered AND servings.id =
            (SELECT max(id) FROM servings AS theirs WHERE theirs.learner_id = accounts.id)"""
    )


def _change_servings() -> None:
    op.drop_column("servings", "answered")
    op.add_column("servings", sa.Column("practice", sa.JSON()))
    op.add_column("servings", sa.Column("test_id", Id))
    op.drop_index("ix_servings_learner_id_id")
    op.drop_index("ix_servings_item_id_learner_id")
    op.create_index("ix_servings_learner_id_item_id", "servings", ["learner_id", "item_id"])
