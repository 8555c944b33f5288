"""Disabled accounts, named and expiring tokens, password resets, and throttling."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Instant = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column(
        "accounts", sa.Column("disabled", sa.Boolean(), nullable=False, server_default="0")
    )
    _change_tokens()
    op.create_table(
        "reset_tokens",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("account_id", Id, sa.ForeignKey("accounts.id"), nullable=False),
        sa.Column("expires_at", Instant, nullable=False),
    )
    op.create_index("ix_reset_tokens_account_id", "reset_tokens", ["account_id"])
    op.create_table(
        "known_callers",
        sa.Column("account_id", Id, sa.ForeignKey("accounts.id"), primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("signed_in_at", Instant, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("made", sa.Integer(), nullable=False),
        sa.Column("expires_at", Instant, nullable=False),
    )
    op.create_index("ix_attempts_expires_at", "attempts", ["expires_at"])


def _change_tokens() -> None:
    op.add_column(
        "tokens", sa.Column("device", sa.Text(), nullable=False, server_default="Unknown device")
    )
    op.add_column("tokens", sa.Column("last_used_at", Instant))
    # Use was not recorded, so idle time counts from the upgrade and nobody is signed out by it.
    tokens = sa.table(
        "tokens", sa.column("created_at", Instant), sa.column("last_used_at", Instant)
    )
    now, created_at = sa.literal(datetime.now(UTC), Instant), tokens.c.created_at
    later = sa.case((created_at > now, created_at), else_=now)
    op.execute(tokens.update().values(last_used_at=later))
    with op.batch_alter_table("tokens") as table:
        table.alter_column("last_used_at", nullable=False)
