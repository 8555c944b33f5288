"""Commands that need no database."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import randrange
from string import ascii_uppercase
from textwrap import indent
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from service.banks.formats import ExportFormat
from service.cli.output import Output, deliver, export_format, write
from service.errors import Invalid, NotFound

if TYPE_CHECKING:
    from question_gen import AnyFamily, Question

_PLAIN_SUFFIXES: dict[str, Literal["text", "jsonl"]] = {
    "": "text",
    ".txt": "text",
    ".jsonl": "jsonl",
}


def families(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the built-in question families."""
    from service.banks.families import describe

    if as_json:
        typer.echo(json.dumps([each.model_dump() for each in describe()], indent=2))
        return
    for each in describe():
        typer.echo(f"{each.id:<30}{each.topic:<30}{each.kind:<10}{len(each.mistakes):>2} mistakes")


def generate(
    family: Annotated[str, typer.Argument(help="An id from `neurodrill families`.")],
    count: Annotated[int, typer.Option("-n", min=1, help="How many questions.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same seed, the same questions.")] = None,
    tier: Annotated[int | None, typer.Option(min=1, max=3, help="Mixed if left out.")] = None,
    given: Annotated[str | None, typer.Option(help="Your own numbers, as JSON.")] = None,
    tempt: Annotated[
        list[str] | None, typer.Option(help="A mistake's id, to offer in every question.")
    ] = None,
    format: Annotated[
        Literal["text", "jsonl", ExportFormat] | None,
        typer.Option(help="By default the output file's ending, or text."),
    ] = None,
    output: Output = None,
    typed: Annotated[bool, typer.Option("--typed", help="In text, leave out the options.")] = False,
) -> None:
    """Print questions with their keys and explanations."""
    if tempt and given is not None:
        raise Invalid("--tempt draws numbers that show the mistake. Leave out --given.")
    seed = randrange(10**9) if seed is None else seed
    chosen = family_named(family)
    made = (
        _drawn(chosen, seed, tier, tempt or [])
        if given is None
        else _about(chosen, given, seed, tier)
    )
    made = islice(made, count)
    format = format or _PLAIN_SUFFIXES.get(output.suffix.lower() if output else "")
    if format != "text" and format != "jsonl":
        # Other choices ask other questions, which must not take over these ids in a bank or deck.
        choices = sha256(json.dumps([tier, given, tempt]).encode()).hexdigest()[:6]
        _export(chosen, f"{chosen.id}-{choices}", made, seed, export_format(format, output), output)
        return
    texts = (
        json.dumps(question.as_data()) if format == "jsonl" else _as_text(number, question, typed)
        for number, question in enumerate(made, start=1)
    )
    if output:
        write("".join(f"{text}\n" for text in texts).encode(), output)
    else:
        for text in texts:
            print(text)


def _export(
    family: "AnyFamily",
    name: str,
    made: "Iterable[Question]",
    seed: int,
    format: ExportFormat,
    output: Path | None,
) -> None:
    from service.banks import transfer, variants
    from service.banks.models import Item
    from service.banks.parsed import ParsedBank

    items = variants.numbered(Item(id=name, family=family.id), seed, made)
    deliver(transfer.export_items(ParsedBank(str(family.topic), ""), items, format), output)


def family_named(name: str) -> "AnyFamily":
    from question_gen import families

    try:
        return families.family_named(name)
    except ValueError as error:
        raise NotFound(str(error)) from None


def _drawn(
    family: "AnyFamily", seed: int, tier: int | None, tempt: list[str]
) -> "Iterator[Question]":
    from question_gen import NoQuestion, questions

    try:
        yield from questions(family, seed, tier, tempt)
    except NoQuestion as error:
        raise Invalid(str(error)) from None


def _about(family: "AnyFamily", given: str, seed: int, tier: int | None) -> "Iterator[Question]":
    from pydantic import TypeAdapter, ValidationError

    from question_gen import COMPUTED, generate, questions_about
    from service.models import explain

    if family.id not in COMPUTED:
        raise Invalid(f"{family.id} is a worded family, with no numbers. Leave out --given.")
    try:
        givens = TypeAdapter(COMPUTED[family.id]).validate_json(given)
        return questions_about(givens, seed, tier or 1)
    except ValueError as error:
        reason = explain(error.errors()) if isinstance(error, ValidationError) else error
        example = json.dumps(generate(family, seed=0, tier=1).givens)
        raise Invalid(f"--given: {reason}\nFor example: --given '{example}'") from None


def _as_text(number: int, question: "Question", typed: bool) -> str:
    lettered = dict(zip(ascii_uppercase, question.options, strict=False))
    listed = "".join(f"   {letter}. {option.text}\n" for letter, option in lettered.items()) + "\n"
    if typed and question.numeric:
        lettered, listed = {option.text: option for option in question.options}, ""
    [key] = [name for name, option in lettered.items() if option.correct]
    lines = [
        f"{number}. {question.stem}\n",
        f"{listed}   Answer: {key}\n",
        indent(question.solution, "   ") + "\n",
        *(f"   Why not {name}? {each.why_not}" for name, each in lettered.items() if each.why_not),
    ]
    return "\n".join(lines).replace("$", "") + "\n"
