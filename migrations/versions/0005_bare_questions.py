"""Each new question is also stored without its texts, for marking many answers at once."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("questions", sa.Column("bare", sa.JSON(none_as_null=True)))
