"""Deleting an account, with every row that belongs to it."""

from service.accounts import registry, users
from service.accounts.models import Account
from service.database import Database
from service.tables import accounts, metadata


def delete_account(database: Database, account: Account) -> None:
    with database.alone() as db:
        users.step_down(db, account.id)
        registry.lock(db, account.id)
        for table in reversed(metadata.sorted_tables):
            for column in table.c:
                if column.references(accounts.c.id):
                    db.execute(table.delete().where(column == account.id))
        db.execute(accounts.delete().where(accounts.c.id == account.id))
