"""Draft a revision from what has changed in `service/tables.py`: make revision MESSAGE="..."."""

import sys
from contextlib import closing
from tempfile import TemporaryDirectory

from alembic import command

from service.database import Database
from service.startup import MIGRATIONS, alembic_config

with (
    TemporaryDirectory() as folder,
    closing(Database(f"sqlite:///{folder}/scratch.db")) as database,
    database.write() as db,
):
    number = len(list(MIGRATIONS.glob("versions/*.py"))) + 1
    command.upgrade(alembic_config(db), "head")
    command.revision(alembic_config(db), sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
