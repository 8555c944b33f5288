from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Back up, restore or move the database.", no_args_is_help=True)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the whole database into one file. The server may be running."""
    from service.backups import operations
    from service.settings import from_environment

    operations.back_up(from_environment().database_url, file)
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in place of the SQLite database, or into an empty Postgres one."""
    from service.backups import operations
    from service.settings import from_environment

    kept = operations.restore(from_environment().database_url, file, datetime.now(UTC))
    typer.echo(f"Restored {file}.")
    if kept:
        typer.echo(f"The database that it replaced is now {kept}.")


@app.command()
def move(postgres_url: Annotated[str, typer.Argument(help="An empty database.")]) -> None:
    """Copy everything from SQLite to Postgres. Stop the server first."""
    from service.backups import operations
    from service.settings import from_environment

    counts = operations.move(from_environment().database_url, postgres_url, datetime.now(UTC))
    for table, count in counts.items():
        typer.echo(f"{count:>12,} {table}")
    typer.echo("Moved. Set NEURODRILL_DATABASE_URL to the Postgres URL, and start the server.")
    typer.echo("The SQLite file has been kept.")
