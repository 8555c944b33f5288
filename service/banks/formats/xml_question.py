"""What Moodle XML and QTI share: questions with scored answers, and texts in HTML."""

import math
import re
from base64 import b64decode
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import sha256
from typing import Any
from xml.etree.ElementTree import Element

from service.banks.formats import filing
from service.banks.formats.html import Pictures, from_markdown, to_markdown
from service.banks.formats.xml_file import FORBIDDEN, serialise
from service.banks.parsed import ParsedBank
from service.errors import Invalid
from service.markup import PICTURE

_BLOCK = re.compile(r"^(\| ---|```)", re.MULTILINE)
_STOCK_FEEDBACK = re.compile(r"Your answer is (partially |in)?correct\.")


def unsupported(kind: str) -> Invalid:
    return Invalid(
        f"Its type, {kind[:60]!r}, is not supported. "
        "Rewrite it as a single-choice, multiple-response, true/false or numeric question."
    )


def number(text: str, what: str) -> Decimal:
    """Decimal, so that the middle of 0.1 and 0.2 is 0.15."""
    with suppress(ArithmeticError, ValueError):
        if math.isfinite(value := Decimal(text)):
            return value
    raise Invalid(f"Its {what}, {text[:40]!r}, is not a number. Write one such as 1234.5.")


@dataclass
class Choice:
    ident: str
    text: str
    feedback: list[str] = field(default_factory=list)


@dataclass
class Draft:
    """A question as it is being read."""

    fields: dict[str, Any] = field(default_factory=dict)
    solution: list[str] = field(default_factory=list)
    if_wrong: list[str] = field(default_factory=list)
    """Feedback for any wrong answer."""
    warnings: list[str] = field(default_factory=list)

    def markdown(self, html: str, pictures: Pictures) -> str:
        text, warnings = to_markdown(html, pictures)
        self.warnings += warnings
        return text

    def add_feedback(self, name: str, text: str) -> None:
        """Feedback that belongs to no one choice. Only its name says when it is shown."""
        wrong = "incorrect" in name.lower() or "wrong" in name.lower()
        (self.if_wrong if wrong else self.solution).append(text)

    def file_under(self, id: str, topic: str = "", tags: Sequence[str] = ()) -> None:
        self.fields |= {
            "id": filing.item_id(id, self.warnings),
            "topic": filing.topic(topic, self.warnings),
            "tags": filing.tags(tags, self.warnings),
        }

    def best(self, scores: dict[str, Decimal], *, multiple: bool) -> list[str]:
        """The keys, given what each choice scores."""
        earning = {ident: score for ident, score in scores.items() if score > 0}
        top = max(earning.values(), default=0)
        keys = [ident for ident, score in earning.items() if multiple or score == top]
        if len(keys) < len(earning):
            self.warnings.append("Options that earned partial credit now count as wrong.")
        elif multiple and len(keys) > 1:
            self.warnings.append("Partial credit is not kept: every key must be chosen.")
        return keys

    def set_choices(self, choices: list[Choice], keys: list[str], *, multiple: bool) -> None:
        idents = [choice.ident for choice in choices]
        if not keys:
            raise Invalid("No option is marked as correct. Mark one.")
        if strays := [key for key in keys if key not in idents]:
            raise Invalid(
                f"Its key, {strays[0][:60]!r}, matches no choice ({', '.join(idents)[:200]}). "
                "Set the key to the identifier of the right choice."
            )
        if len(set(idents)) < len(idents):
            raise Invalid("Two of its choices share an identifier. Give each its own.")
        if len(set(keys)) > 1 and not multiple:
            raise Invalid("It takes one answer but has several keys. Keep one, or allow several.")
        options = []
        for choice in choices:
            if choice.ident in keys:
                options.append({"text": choice.text, "correct": True})
                self.solution += choice.feedback
            elif choice.text:
                why_not = _paragraphs([*choice.feedback, *self.if_wrong])
                options.append({"text": choice.text, "why_not": why_not})
            else:
                self.warnings.append("Its empty options were left out.")
        if any(_BLOCK.search(choice.text) for choice in choices):
            self.warnings.append("An option's table or code block will show on one line. Check it.")
        if len(options) == len(keys):
            self.solution += self.if_wrong
        self.fields |= {"options": options, "multiple": multiple}

    def set_number(self, accepted: list[tuple[Decimal, Decimal]]) -> None:
        """Given each answer that earns full marks, with its tolerance."""
        if not accepted:
            raise Invalid("It has no answer that earns full marks. Give one.")
        answer, tolerance = max(accepted, key=lambda each: each[1])
        if any(abs(other - answer) + margin > tolerance for other, margin in accepted):
            listed = ", ".join(str(other) for other, _ in accepted[:5])
            raise Invalid(f"It accepts several answers ({listed}). Keep one, with a tolerance.")
        self.fields |= {"answer": float(answer), "tolerance": float(tolerance)}
        self.solution += self.if_wrong


def _paragraphs(texts: list[str]) -> str:
    kept = (text for text in texts if text and not _STOCK_FEEDBACK.fullmatch(text))
    return "\n\n".join(dict.fromkeys(kept))


@dataclass
class Collector:
    """Puts each question in the bank, or among those skipped."""

    bank: ParsedBank
    _stems: dict[str, str | None] = field(default_factory=dict)

    def add(self, where: str, fill: Callable[[Draft], None]) -> None:
        draft = Draft()
        try:
            fill(draft)
        except Invalid as fault:
            self.bank.skip(where, str(fault))
        else:
            name, stem = draft.fields.get("id"), draft.fields.get("stem")
            if name and self._stems.setdefault(name, stem) != stem:
                draft.warnings.append(f"Another question has its id, {name!r}, so it gets its own.")
                del draft.fields["id"]
            self.bank.add_fields(where, **draft.fields, solution=_paragraphs(draft.solution))
            self.bank.warn(where, *draft.warnings)


def html_with_files(
    markdown: str, folder: str, files: dict[str, bytes], *, inline: bool = False
) -> str:
    """HTML whose pictures are moved to `files`, since Moodle and Canvas strip embedded ones."""

    def move(picture: re.Match[str]) -> str:
        name = f"{sha256(picture[2].encode()).hexdigest()[:16]}.{picture[1]}"
        try:
            files[name] = b64decode(picture[2] + "==")
        except ValueError:
            return picture[0]
        return f'<img src="{folder}/{name}"'

    inline = inline and not _BLOCK.search(markdown) and "\n\n" not in markdown
    return re.sub(f'<img src="{PICTURE.pattern}"', move, from_markdown(markdown, inline=inline))


def written(element: Element, bank: ParsedBank, where: str) -> str:
    xml, removed = FORBIDDEN.subn("", serialise(element))
    if removed:
        bank.warn(where, "XML cannot hold its control characters, so they were left out.")
    return xml
