import sys
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import typer

from service.errors import Invalid

app = typer.Typer(help="Manage accounts.", no_args_is_help=True)


@app.command()
def add(
    email: str,
    admin: Annotated[bool, typer.Option("--admin", help="Let it manage banks and users.")] = False,
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Read the password from a pipe.")
    ] = False,
    timezone: Annotated[str, typer.Option(help="Such as Europe/London.")] = "UTC",
) -> None:
    """Make an account."""
    from pydantic import ValidationError

    from service.accounts import registry
    from service.accounts.models import SignUp
    from service.cli.opening import open_database
    from service.models import explain

    if password_stdin:
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    try:
        details = SignUp(email=email, password=password, timezone=timezone)
    except ValidationError as error:
        raise Invalid(explain(error.errors())) from None
    with open_database() as database:
        now = datetime.now(UTC)
        account = registry.sign_up(database, details, "admin" if admin else "learner", now)
    typer.echo(f"Added the {account.role} {account.email}.")


@app.command("role")
def set_role(email: str, role: Literal["learner", "admin"]) -> None:
    """Make an existing account an admin or a learner."""
    _change(email, role=role)
    typer.echo(f"The role of {email} is now {role}.")


@app.command()
def disable(email: str) -> None:
    """Sign an account out everywhere, and stop it signing in. Its study is kept."""
    _change(email, disabled=True)
    typer.echo(f"{email} is disabled.")


@app.command()
def enable(email: str) -> None:
    """Let a disabled account sign in again."""
    _change(email, disabled=False)
    typer.echo(f"{email} is enabled.")


@app.command()
def reset(email: str) -> None:
    """Print a link that sets an account's password once, within 24 hours."""
    from service.accounts import resets, users
    from service.cli.opening import open_database
    from service.settings import from_environment

    public_url = from_environment().public_url
    with open_database() as database:
        user_id = users.id_of(database, email)
        with database.write() as db:
            link = resets.issue(db, user_id, public_url, datetime.now(UTC)).link
    typer.echo(link)
    if not public_url:
        typer.echo("Put the server's address before it, or set NEURODRILL_PUBLIC_URL.", err=True)


def _change(email: str, **changes: Any) -> None:
    from service.accounts import users
    from service.cli.opening import open_database

    with open_database() as database:
        users.change(database, users.id_of(database, email), users.UserChanges(**changes))
