"""`neurodrill bank`: import, export and list banks."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from service.errors import Invalid

if TYPE_CHECKING:
    from service.banks.transfer import Report

app = typer.Typer(help="Import, export and list banks.", no_args_is_help=True)


@app.command("import")
def import_bank(
    file: Annotated[Path, typer.Argument(help="A .yaml, .yml or .json bank file.")],
    bank: Annotated[str, typer.Option(metavar="SLUG", help="Made as a draft if it is new.")],
    publish: Annotated[bool, typer.Option("--publish", help="Let learners see the bank.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and save nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Add a file's new items to a bank and update its changed ones. Nothing is removed."""
    from service.banks import bank_file, transfer
    from service.cli.opening import open_database

    slug = transfer.checked_slug(bank)
    parsed = bank_file.read(_contents(file, bank_file.MOST_BYTES + 1), file.name)
    with open_database() as database:
        report = transfer.import_bank(
            database, slug, parsed, datetime.now(UTC), publish=publish, dry_run=dry_run
        )
    if as_json:
        typer.echo(report.model_dump_json(exclude={"published"}).encode())
    else:
        _print_report(report, slug, dry_run)


@app.command("export")
def export_bank(
    slug: Annotated[str, typer.Argument(help="The bank's slug, from `neurodrill bank list`.")],
    format: Annotated[
        Literal["yaml", "json"] | None,
        typer.Option(help="By default the output file's ending, or yaml."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
) -> None:
    """Write a bank, keys included, as a UTF-8 file that `import` reads back."""
    from service.banks import bank_file, transfer
    from service.cli.opening import open_database

    chosen = format or (bank_file.format_of(output.name) if output else "yaml")
    if chosen is None:
        raise Invalid(f"The name {output} gives no format. Add --format yaml or --format json.")
    with open_database() as database:
        data = transfer.export_bank(database, transfer.checked_slug(slug), chosen)
    if output is None:
        typer.echo(data, nl=False)  # as bytes, whatever the terminal's encoding
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise Invalid(f"Cannot write {output}: {error.strerror}. Check --output.") from None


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
        _print(f"{bank.slug:{width}}  {state:9}  {bank.item_count:5}  {bank.title}")


def _contents(file: Path, most_bytes: int) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(most_bytes)
    except OSError as error:
        raise Invalid(f"Cannot read {file}: {error.strerror}. Check the path.") from None


def _print_report(report: "Report", slug: str, dry_run: bool) -> None:
    for label, notes in (("Skipped", report.skipped), ("Warning", report.warnings)):
        for note in notes:
            _print(f"{label}: {note.where}: {note.reason}")
    typer.echo(
        f"{slug}: {report.created} created, {report.updated} updated, "
        f"{report.unchanged} unchanged, {len(report.skipped)} skipped."
    )
    if dry_run:
        typer.echo("This was a dry run: nothing was saved.")
    elif not report.published:
        typer.echo("The bank is a draft. To let learners see it, import again with --publish.")


def _print(line: str) -> None:
    """Print a user's text, escaping control characters and any that the terminal lacks."""
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
    encoding = sys.stdout.encoding
    typer.echo(line.encode(encoding, "backslashreplace").decode(encoding))
