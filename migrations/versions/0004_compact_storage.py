"""Times and UUIDs as integers and bytes on SQLite, and indexes for a large log."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# From `2030-03-01 12:00:10.500000` and `2030-03-01`. Both declared types take integers as they are.
AS_INTEGER = {
    "DATETIME": "strftime('%s', substr({0}, 1, 19)) * 1000000 + substr({0}, 21, 6)",
    "DATE": "CAST(julianday({0}) - julianday('0001-01-01') + 1 AS INTEGER)",
}


def upgrade() -> None:
    op.drop_index("ix_answers_learner_id_revision", "answers")
    if op.get_bind().dialect.name == "sqlite":
        _convert_times()
        _convert_uuids()
        without_rowid = {"sqlite_with_rowid": False}
        with op.batch_alter_table("cards", recreate="always", table_kwargs=without_rowid):
            pass
    op.create_index(
        "ix_answers_history",
        "answers",
        ["learner_id", "revision", "study_day", "grade", "correct", "serving_id"],
    )
    op.create_index("ix_responses_learner_id", "responses", ["learner_id"])


def _convert_times() -> None:
    schema = sa.inspect(op.get_bind())
    for table in schema.get_table_names():
        changes = [
            f"{column['name']} = {formula.format(column['name'])}"
            for column in schema.get_columns(table)
            if (formula := AS_INTEGER.get(str(column["type"])))
        ]
        if changes:
            op.execute(f"UPDATE {table} SET {', '.join(changes)}")


def _convert_uuids() -> None:
    # SQLite's own `unhex` came only in 3.41.
    op.get_bind().connection.create_function("from_hex", 1, bytes.fromhex)
    op.execute("UPDATE answers SET client_id = from_hex(client_id)")
    with op.batch_alter_table("answers") as table:
        table.alter_column("client_id", type_=sa.LargeBinary())
