"""Deleting an account, with every row that belongs to it."""

from sqlalchemy import select

from service.accounts import passwords, registry
from service.accounts.models import Account
from service.database import Database
from service.errors import Conflict, Forbidden
from service.tables import accounts, metadata


def delete_account(database: Database, account: Account, password: str) -> None:
    this = accounts.c.id == account.id
    with database.read() as db:
        password_hash = db.scalar(select(accounts.c.password_hash).where(this))
    if not passwords.matches(password, password_hash):
        raise Forbidden("The password is wrong, so nothing was deleted.")
    with database.alone() as db:  # or the last two admins could each leave it to the other
        admins = db.scalars(select(accounts.c.id).where(accounts.c.role == "admin").limit(2)).all()
        if admins == [account.id]:
            raise Conflict("You are the only admin. Make someone else one first.")
        registry.lock(db, account.id)
        for table in reversed(metadata.sorted_tables):
            for column in table.c:
                if column.references(accounts.c.id):
                    db.execute(table.delete().where(column == account.id))
        db.execute(accounts.delete().where(this))
