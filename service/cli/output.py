"""Writing files, reports and progress, for the commands that import and export."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from service.banks.formats import ExportFormat
from service.errors import Invalid

if TYPE_CHECKING:
    from service.banks.transfer import Export

Output = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
]


def export_format(given: ExportFormat | None, output: Path | None) -> ExportFormat:
    from service.banks.formats import registry

    format = given or (registry.format_for(output.name) if output else "yaml")
    if format is None:
        raise Invalid(f"The name {output} gives no format. Add one, as in --format yaml.")
    if format in registry.BINARY and output is None and sys.stdout.isatty():
        suffix = registry.WRITERS[format].suffix
        raise Invalid(f"The {format} format is not text. Add --output questions{suffix}.")
    return format


def deliver(export: "Export", output: Path | None) -> None:
    for note in export.warnings:
        print_safely(f"Warning: {note.where}: {note.reason}", err=True)
    write(export.data, output)


def write(data: bytes, output: Path | None) -> None:
    if output is None:
        typer.echo(data, nl=False)  # as bytes, whatever the terminal's encoding
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise Invalid(f"Cannot write {output}: {error.strerror}. Check --output.") from None


def print_safely(line: str, err: bool = False) -> None:
    """Print a user's text, escaping control characters and any that the terminal lacks."""
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
    encoding = sys.stdout.encoding
    typer.echo(line.encode(encoding, "backslashreplace").decode(encoding), err=err)


@contextmanager
def progress(stage: str) -> Iterator[Callable[[str], None]]:
    """A line on a terminal's standard error, which is wiped at the end. Call it to reword it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn("line"), TextColumn("{task.description}"), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as line:
        task = line.add_task(stage, total=None)
        yield lambda text: line.update(task, description=text)
