"""Importing a parsed file into a bank, and exporting a bank."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from sqlalchemy import Connection

from service.banks import catalogue, lessons, matching, proofreading, store, variants
from service.banks.formats import DEFAULT_VARIANTS, ExportFormat, registry
from service.banks.models import Bank, BankChanges, Item, NewBank, StoredItem
from service.banks.parsed import Note, ParsedBank
from service.banks.planning import Entry, Kept, Plan, plan
from service.database import Database
from service.errors import Invalid, NotFound
from service.models import Slug

PREVIEWED = 3


class Report(BaseModel):
    created: int
    updated: int
    unchanged: int
    skipped: list[Note]
    warnings: list[Note]
    published: bool
    preview: list[Item] = Field(description="After a dry run, the file's first few questions.")


@dataclass(frozen=True)
class Export:
    data: bytes
    warnings: list[Note]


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
    """All or nothing. SQLite has one writer at a time, so all that can be is done beforehand."""
    with database.read() as db:
        before, stored = _as_it_stands(db, slug)
    todo, notes = _prepare(parsed, stored)
    changes = BankChanges(
        title=parsed.title if parsed.titled else None,
        description=parsed.description,
        published=publish or None,
    )
    if not dry_run:
        with database.write() as db:
            catalogue.add_if_absent(db, NewBank(slug=slug, title=parsed.title), now)
            bank_id = catalogue.id_of(db, slug, lock=True)
            if not store.is_as(db, bank_id, stored):  # someone edited it meanwhile
                todo, notes = _prepare(parsed, store.snapshot(db, bank_id))
            catalogue.change(db, slug, changes)
            lessons.save(db, slug, parsed.lessons)
            store.carry_out(db, bank_id, todo, now)
    if before and parsed.titled and before.title != parsed.title:
        reason = f"The file's title, {parsed.title!r}, replaces the bank's, {before.title!r}."
        notes.append(Note(where="the top level", reason=reason))
    return Report(
        created=len(todo.inserts),
        updated=todo.updated,
        unchanged=todo.unchanged,
        skipped=parsed.skipped,
        warnings=[*parsed.warnings, *proofreading.warnings(parsed), *notes],
        published=publish or bool(before and before.published),
        preview=parsed.items[:PREVIEWED] if dry_run else [],
    )


def export_bank(
    database: Database,
    slug: str,
    format: ExportFormat,
    variant_count: int = DEFAULT_VARIANTS,
    seed: int = 0,
) -> Export:
    """Our own formats keep everything. In the others, a generated item becomes its variants."""
    with database.read() as db:
        about, stored = catalogue.get(db, slug), store.every(db, slug)
        by_topic = lessons.every(db, catalogue.id_of(db, slug))
    bank = ParsedBank(about.title, about.description, lessons=by_topic)
    if format in ("yaml", "json"):
        bank.items = [_as_item(each) for each in stored]
        return Export(registry.write(bank, format), [])
    in_use = [_as_item(each) for each in stored if not each.retired]
    for number, what in ((len(stored) - len(in_use), "Retired items"), (len(by_topic), "Lessons")):
        if number:
            bank.warn("the bank", f"{what} ({number}) are left out. YAML and JSON keep them.")
    return export_items(bank, variants.fixed(in_use, variant_count, seed), format)


def export_items(bank: ParsedBank, items: Iterable[Item], format: ExportFormat) -> Export:
    bank.items = list(items)
    data = registry.write(bank, format)
    return Export(data, bank.warnings)


def _as_item(stored: StoredItem) -> Item:
    """Without validating it again, which for a template is slow."""
    fields = {name: value for name, value in stored if name in Item.model_fields}
    return Item.model_construct(**fields)


def _as_it_stands(db: Connection, slug: str) -> tuple[Bank | None, dict[str, Kept]]:
    try:
        return catalogue.get(db, slug), store.snapshot(db, catalogue.id_of(db, slug))
    except NotFound:
        return None, {}


def _prepare(parsed: ParsedBank, old: Mapping[str, Kept]) -> tuple[Plan, list[Note]]:
    """What to write, and warnings about how the file's items meet the stored ones."""
    stored = [kept.entry for kept in old.values()]
    given = [(item, Entry.of(item)) for item in parsed.items]
    unnamed = [entry for item, entry in given if not item.id]
    named = [entry for item, entry in given if item.id]
    matches = matching.match(unnamed, named, stored) if stored and unnamed else {}
    retired = {entry.name for entry in stored if entry.retired}
    entries, notes = [], []
    for item, entry in given:
        where, match = parsed.places[entry.name], matches.get(entry.name)
        if match:
            entry = replace(entry, name=match.name)
        elif (kept := old.get(entry.name)) and matching.unrelated(entry, kept.entry):
            reason = (
                f"It replaces a different question that has the id {entry.name!r}, "
                f"{kept.entry.content['stem'][:60]!r}. To keep both, give each its own id."
            )
            notes.append(Note(where=where, reason=reason))
        stays_retired = entry.name in retired and "retired" not in item.model_fields_set
        entries.append(replace(entry, retired=True) if stays_retired else entry)
        notes += [Note(where=where, reason=each) for each in _reasons(match, stays_retired)]
    last_position = max((kept.position for kept in old.values()), default=0)
    return plan(entries, old, last_position), notes


def _reasons(match: matching.Match | None, stays_retired: bool) -> Iterator[str]:
    if match and match.edited:
        yield (
            f"It differs from the item {match.name!r} in its {match.edited}, and is taken as that "
            "item's new version. If they are two questions, put both in the file."
        )
    if stays_retired:
        yield "It is retired in the bank, and stays so. To ask it again, set 'retired' to false."
