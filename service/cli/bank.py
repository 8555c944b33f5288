"""`neurodrill bank`: import, export and list banks."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from service.banks.formats import DEFAULT_VARIANTS, MOST_VARIANTS, ExportFormat, ImportFormat
from service.cli.output import Output, deliver, export_format, print_safely, progress
from service.errors import Invalid

if TYPE_CHECKING:
    from service.banks.formats.source import Source
    from service.banks.models import Item
    from service.banks.transfer import Report

_DOCUMENTED_KEYS = {"created", "updated", "unchanged", "skipped", "warnings"}

app = typer.Typer(help="Import, export and list banks.", no_args_is_help=True)


@app.command("import")
def import_bank(
    file: Annotated[Path, typer.Argument(help="A file of questions, in any of the formats.")],
    bank: Annotated[str, typer.Option(metavar="SLUG", help="Made as a draft if it is new.")],
    format: Annotated[ImportFormat | None, typer.Option(help="By default, recognised.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=COLUMN", help="What a spreadsheet's column holds. Repeatable."),
    ] = None,
    publish: Annotated[bool, typer.Option("--publish", help="Let learners see the bank.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and save nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Add a file's new items to a bank and update its changed ones. Nothing is removed."""
    from service.banks import transfer
    from service.banks.formats import registry
    from service.banks.parsed import on_progress
    from service.cli.opening import open_database

    slug = transfer.checked_slug(bank)
    with progress("Reading") as show:
        on_progress.set(lambda questions: show(f"Read {questions:,} questions"))
        parsed = registry.read(read_source(file, column or []), format)
        show(f"{'Checking' if dry_run else 'Saving'} {len(parsed.items):,} questions")
        with open_database() as database:
            report = transfer.import_bank(
                database, slug, parsed, datetime.now(UTC), publish=publish, dry_run=dry_run
            )
    if as_json:
        typer.echo(report.model_dump_json(include=_DOCUMENTED_KEYS).encode())
    else:
        _print_report(report, slug, dry_run)


@app.command("export")
def export_bank(
    slug: Annotated[str, typer.Argument(help="The bank's slug, from `neurodrill bank list`.")],
    format: Annotated[
        ExportFormat | None, typer.Option(help="By default the output file's ending, or yaml.")
    ] = None,
    output: Output = None,
    variants: Annotated[
        int,
        typer.Option(
            min=1, max=MOST_VARIANTS, help="Of each family or template, except in YAML and JSON."
        ),
    ] = DEFAULT_VARIANTS,
    seed: Annotated[int, typer.Option(help="The same seed, the same variants.")] = 0,
) -> None:
    """Write a bank to a file, keys included. YAML and JSON lose nothing."""
    from service.banks import transfer
    from service.cli.opening import open_database

    chosen = export_format(format, output)
    with progress("Exporting"), open_database() as database:
        export = transfer.export_bank(database, transfer.checked_slug(slug), chosen, variants, seed)
    deliver(export, output)


@app.command("list")
def list_banks() -> None:
    """Show every bank, drafts included."""
    from service.banks import catalogue
    from service.cli.opening import open_database

    with open_database() as database, database.read() as db:
        banks = catalogue.every(db)
    width = max(len(bank.slug) for bank in banks)
    typer.echo(f"{'SLUG':{width}}  STATE      ITEMS  TITLE")
    for bank in banks:
        state = "published" if bank.published else "draft"
        print_safely(f"{bank.slug:{width}}  {state:9}  {bank.item_count:5}  {bank.title}")


def read_source(file: Path, columns: Iterable[str] = ()) -> "Source":
    """One byte past the limit is read, which is enough for the file to be refused."""
    from service.banks.formats.source import MOST_BYTES, Source, named_columns

    try:
        with file.open("rb") as stream:
            return Source(stream.read(MOST_BYTES + 1), file.name, named_columns(columns))
    except OSError as error:
        raise Invalid(f"Cannot read {file}: {error.strerror}. Check the path.") from None


def _print_report(report: "Report", slug: str, dry_run: bool) -> None:
    for number, item in enumerate(report.preview, start=1):
        _print_item(number, item)
    for label, notes in (("Skipped", report.skipped), ("Warning", report.warnings)):
        for note in notes:
            print_safely(f"{label}: {note.where}: {note.reason}")
    typer.echo(
        f"{slug}: {report.created} created, {report.updated} updated, "
        f"{report.unchanged} unchanged, {len(report.skipped)} skipped."
    )
    if dry_run:
        typer.echo("This was a dry run: nothing was saved.")
    elif not report.published:
        typer.echo("The bank is a draft. To let learners see it, import again with --publish.")


def _print_item(number: int, item: "Item") -> None:
    print_safely(f"{number}. {_brief(item.stem or f'Generated by {item.name()}')}")
    for option in item.options or []:
        print_safely(f"   [{'x' if option.correct else ' '}] {_brief(option.text)}")
    if item.answer is not None:
        typer.echo(f"   Answer: {item.answer:.15g}, within {item.tolerance:.15g}")
    typer.echo()


def _brief(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 200 else f"{line[:197]}..."
