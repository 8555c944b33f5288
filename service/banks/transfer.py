"""Importing a parsed file into a bank, and exporting a bank."""

from dataclasses import asdict
from datetime import datetime

from pydantic import BaseModel, TypeAdapter, ValidationError

from service.banks import bank_file, catalogue, proofreading, store
from service.banks.models import BankChanges, NewBank
from service.banks.parsed import Note, ParsedBank
from service.database import Database
from service.errors import Invalid
from service.models import Slug


class Report(BaseModel):
    created: int
    updated: int
    unchanged: int
    skipped: list[Note]
    warnings: list[Note]
    published: bool


def checked_slug(text: str) -> str:
    try:
        return TypeAdapter[str](Slug).validate_python(text)
    except ValidationError:
        raise Invalid(
            f"{text!r} is not a slug. Use up to 64 lower-case letters, digits, - and _, "
            "starting with a letter or digit, such as unit-4."
        ) from None


def import_bank(
    database: Database,
    slug: str,
    parsed: ParsedBank,
    now: datetime,
    *,
    publish: bool = False,
    dry_run: bool = False,
) -> Report:
    """All or nothing. A dry run does the same work and rolls it back, so its report is exact."""
    warnings = [*parsed.warnings, *proofreading.warnings(parsed)]
    changes = BankChanges(
        title=parsed.title, description=parsed.description, published=publish or None
    )
    with database.write() as db, db.begin_nested() as attempt:
        catalogue.add_if_absent(db, NewBank(slug=slug, title=parsed.title), now)
        before = catalogue.get(db, slug)
        catalogue.change(db, slug, changes)
        saved = store.save(db, slug, parsed.items, now)
        if dry_run:
            attempt.rollback()
    if before.title != parsed.title:
        reason = f"The file's title, {parsed.title!r}, replaces the bank's, {before.title!r}."
        warnings.append(Note(where="the top level", reason=reason))
    return Report(
        **asdict(saved),
        skipped=parsed.skipped,
        warnings=warnings,
        published=publish or before.published,
    )


def export_bank(database: Database, slug: str, format: bank_file.Format) -> bytes:
    with database.read() as db:
        bank, items = catalogue.get(db, slug), store.every(db, slug)
    return bank_file.write(bank, items, format)
