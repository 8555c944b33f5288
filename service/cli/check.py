"""Commands for whoever writes or changes a family."""

import json
from dataclasses import asdict
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Annotated

import typer

from service.cli.bank import read_source
from service.cli.questions import family_named
from service.errors import Invalid, NotFound

if TYPE_CHECKING:
    from question_gen import AnyFamily


def check(
    names: Annotated[list[str] | None, typer.Argument(metavar="[FAMILY]...")] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            metavar="BANK_FILE", help="Check its templates: all, or those with these ids."
        ),
    ] = None,
    count: Annotated[int, typer.Option("-n", min=1, help="Questions from each family.")] = 500,
    tier: Annotated[int | None, typer.Option(min=1, max=3, help="Mixed if left out.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Report how varied a family is, and how well blind rules guess its keys. Chance is 25%."""
    from question_gen import FAMILIES, generate
    from question_gen.audit import audit

    if file:
        families = _templates_in(file, names or [])
    else:
        families = {each.id: each for each in map(family_named, names or FAMILIES)}
    reports = []
    for name, family in families.items():
        asked = [generate(family, seed, tier) for seed in range(count)]
        found = audit(asked, [mistake.id for mistake in family.mistakes])
        reports.append({"family": name, **asdict(found)})
        if not as_json:
            typer.echo(
                f"{name}: {found.distinct_stems:,} distinct stems and "
                f"{found.distinct_questions:,} distinct questions in {count:,}; "
                f"redraw rate {found.redraw_rate:.0%}\n"
                f"{_shares('offered:', found.offered)}\n"
                f"{_shares('blind rules:', found.blind_rules)}\n"
            )
    if as_json:
        typer.echo(json.dumps(reports, indent=2))


def calibrate(
    names: Annotated[list[str] | None, typer.Argument(metavar="[FAMILY]...")] = None,
) -> None:
    """In a checkout, store the option picker's forests: by default, those that are outdated."""
    from question_gen import COMPUTED, TIERS, calibration

    outdated = (
        id for id, each in COMPUTED.items() if not all(calibration.stored(each, t) for t in TIERS)
    )
    for name in names or outdated:
        if family := COMPUTED.get(family_named(name).id):
            calibration.calibrate(family)
            typer.echo(f"Calibrated {family.id}.")


def _templates_in(file: Path, names: list[str]) -> "dict[str, AnyFamily]":
    from service.banks.formats import registry
    from service.banks.generating import family_of

    bank = registry.read(read_source(file))
    if bank.skipped:
        faults = "".join(f"\n{note.where}: {note.reason}" for note in bank.skipped)
        raise Invalid(f"An import of {file.name} would skip these. Mend them first.{faults}")
    found = {
        item.name(): family
        for item in bank.items
        if item.template and (family := family_of(item.content()))
    }
    if missing := [name for name in names if name not in found]:
        raise NotFound(f"{file.name} has no template with the id {missing[0]!r}.")
    if not found:
        raise NotFound(f"{file.name} has no item with a 'template', so there is nothing to check.")
    return {name: found[name] for name in names or found}


def _shares(title: str, shares: dict[str, float]) -> str:
    ranked = sorted(shares, key=lambda name: -shares[name])
    # No-break spaces keep each name on one line with its share.
    text = "; ".join(f"{name} {shares[name]:.0%}".replace(" ", "\xa0") for name in ranked)
    lines = fill(f"  {title:13}{text}", 100, subsequent_indent=" " * 15, break_on_hyphens=False)
    return lines.replace("\xa0", " ")
