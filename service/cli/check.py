"""Commands for whoever writes or changes a family."""

import json
from dataclasses import asdict
from textwrap import fill
from typing import Annotated

import typer

from service.cli.questions import family_named


def check(
    names: Annotated[list[str] | None, typer.Argument(metavar="[FAMILY]...")] = None,
    count: Annotated[int, typer.Option("-n", min=1, help="Questions from each family.")] = 500,
    tier: Annotated[int | None, typer.Option(min=1, max=3, help="Mixed if left out.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Report how varied a family is, and how well blind rules guess its keys. Chance is 25%."""
    from question_gen import FAMILIES, generate
    from question_gen.audit import audit

    reports = []
    for family in [family_named(name) for name in names or FAMILIES]:
        asked = [generate(family, seed, tier) for seed in range(count)]
        found = audit(asked, [mistake.id for mistake in family.mistakes])
        reports.append({"family": family.id, **asdict(found)})
        if not as_json:
            typer.echo(
                f"{family.id}: {found.distinct_stems:,} distinct stems and "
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


def _shares(title: str, shares: dict[str, float]) -> str:
    ranked = sorted(shares, key=lambda name: -shares[name])
    # No-break spaces keep each name on one line with its share.
    text = "; ".join(f"{name} {shares[name]:.0%}".replace(" ", "\xa0") for name in ranked)
    lines = fill(f"  {title:13}{text}", 100, subsequent_indent=" " * 15, break_on_hyphens=False)
    return lines.replace("\xa0", " ")
