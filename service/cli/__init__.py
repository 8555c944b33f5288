"""The `neurodrill` command. Each command imports what it needs, so that `--help` is quick."""

import sys

import typer

from service.cli import bank, check, db, questions, serve, user
from service.errors import Problem

app = typer.Typer(
    help="Spaced-repetition exam practice for neural networks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(questions.families)
app.command()(questions.generate)
app.command()(check.check)
app.command()(check.calibrate)
app.add_typer(user.app, name="user")
app.add_typer(bank.app, name="bank")
app.add_typer(db.app, name="db")


def main() -> None:
    try:
        app()
    except Problem as problem:
        sys.exit(f"Error: {problem}")
