"""One row, as a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from service.banks.formats import filing
from service.banks.formats.escaping import plain_to_markdown
from service.banks.formats.html import to_markdown
from service.banks.formats.sheets.grid import Row
from service.banks.formats.sheets.keys import Notation
from service.banks.formats.sheets.labels import unlabelled
from service.banks.formats.sheets.layout import Layout
from service.banks.formats.sheets.mapping import column_name
from service.banks.parsed import ParsedBank
from service.errors import Invalid

_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|jän|mrz|mär|mai|okt|dez|janv|févr|mars|avr"
    r"|juin|juil|août|sept|déc|ene|abr|ago|dic|fev|set|out|gen|mag|giu|lug|ott|mrt|mei)\.?"
)
_DATE = re.compile(rf"\d\d?[-./] ?{_MONTH}(?:[-./ ]\d\d)?|{_MONTH}[-./ ]\d\d", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_POINTED_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}\.\d{3}")
_DECIMAL_POINT = re.compile(r"0?\.\d+")
_WITHOUT_UNIT = re.compile(r"[-+\d.,/() E]+")
_SEVERAL = re.compile(r"multi(?:ple)?.?(?:select|response|answer)|checkbox|^(?:ma|mr|msq)$")
_UNSUPPORTED = re.compile(r"essay|match|order|fill|short|open|poll|cloze")
_WORDS = {
    ("True", "False"): ("true t wahr vrai verdadero verdadeiro", "false f falsch faux falso"),
    ("Yes", "No"): ("yes ja oui sí sim", "no nein non não"),
}
_TWO_WAY = {
    word: (options, place)
    for options, sides in _WORDS.items()
    for place, words in enumerate(sides)
    for word in words.split()
}


@dataclass
class RowReader:
    bank: ParsedBank
    layout: Layout
    notation: Notation
    markup: str
    has_ids: bool
    relabelled: list[str] = field(default_factory=list)
    """The places of the rows whose options lost their labels."""

    def add(self, row: Row) -> None:
        where = self.layout.sheet.place_of(row)
        warnings: list[str] = []
        try:
            self._check_cells(row, warnings)
            self.bank.add_fields(where, **self._fields(row, warnings))
        except Invalid as reason:
            self.bank.skip(where, str(reason))
        self.bank.warn(where, *warnings)

    def _check_cells(self, row: Row, warnings: list[str]) -> None:
        layout = self.layout
        for column, error in row.errors.items():
            if column in layout.used:
                raise Invalid(f"Column {column_name(column, layout.header)} {error}.")
        dates = [
            row.cell(column)
            for column in layout.answers or layout.of("key")
            if column in row.dates or _DATE.fullmatch(row.cell(column))
        ]
        if dates:
            others = f", like {', '.join(map(repr, dates[1:]))}," if dates[1:] else ""
            warnings.append(
                f"{dates[0]!r}{others} is a date or a time, which a spreadsheet may have made of "
                "something such as 1/2. If so, format the cell as text and type it again."
            )

    def _fields(self, row: Row, warnings: list[str]) -> dict[str, Any]:
        def cell(part: str) -> str:
            return self.layout.cell(row, part)

        def markdown(text: str) -> str:
            if self.markup == "html":
                text, lost = to_markdown(text)
                warnings.extend(lost)
            return plain_to_markdown(text) if text and self.markup == "plain" else text

        kind = cell("type").lower()
        if _UNSUPPORTED.search(kind):
            raise Invalid(f"Its type, {cell('type')!r}, is not supported. Make it a choice.")
        if not cell("question"):
            raise Invalid("Its question is empty. Type one, or delete the row.")
        fields: dict[str, Any] = {
            "id": cell("id") if self.has_ids and cell("id") else None,
            "topic": cell("topic") or None,
            "tags": filing.tags([tag.strip() for tag in re.split("[,;|]", cell("tags"))], warnings),
            "stem": markdown(cell("question")),
        }
        if cell("retired"):  # an empty cell must not bring a retired item back
            fields["retired"] = cell("retired")
        key, texts = self.layout.keyed(row)
        feedback = [row.cell(column) for column in self.layout.feedback]
        if any(texts):
            keys = self._keys(row)
            texts = self._unlabelled(row, texts)
        elif key.lower() in _TWO_WAY:
            texts, right = _TWO_WAY[key.lower()]
            keys = frozenset([right])
        else:
            texts, keys = [], frozenset()
            fields |= self._numeric(row, kind, warnings)
        why = {place: markdown(text) for place, text in enumerate(feedback) if text}
        if any(place >= len(texts) or not texts[place] for place in why):
            warnings.append("Feedback for an option that is empty is left out.")
        if texts:
            fields["multiple"] = len(keys) > 1 or bool(_SEVERAL.search(kind))
            fields["options"] = [
                {
                    "text": markdown(text),
                    "correct": place in keys,
                    "why_not": None if place in keys else why.get(place),
                }
                for place, text in enumerate(texts)
                if text
            ]
        solution = [*(why.get(place) for place in sorted(keys)), markdown(cell("solution"))]
        return fields | {"solution": "\n\n".join(dict.fromkeys(filter(None, solution)))}

    def _keys(self, row: Row) -> frozenset[int]:
        keyed = self.layout.keyed(row)
        if correct := self.layout.of("correct"):
            answers = enumerate(self.layout.answers)
            keys = frozenset(p for p, column in answers if column in correct and row.cell(column))
        else:
            keys = keyed.places(self.notation)
        if keys:
            return keys
        if not keyed.key:
            raise Invalid("Its correct answer is empty. Fill it in.")
        raise Invalid(
            f"Its key, {keyed.key[:60]!r}, names none of its options. "
            f"Write it as {in_words(self.notation)}."
        )

    def _unlabelled(self, row: Row, texts: Sequence[str]) -> Sequence[str]:
        bare = unlabelled(texts)
        if bare == texts or self.layout.is_export or any(map(_DATE.fullmatch, texts)):
            return texts
        self.relabelled.append(self.layout.sheet.place_of(row))
        return bare

    def _figure(self, row: Row, part: str, warnings: list[str]) -> str:
        """A number cell's true value, or else the text, if that can be read only one way."""
        text = self.layout.cell(row, part)
        exact = row.numbers.get(self.layout.of(part)[0]) if text else None
        if exact and _WITHOUT_UNIT.fullmatch(text):
            if _NUMBER.fullmatch(text) and float(text.replace(",", "")) != float(exact):
                warnings.append(f"Its cell shows {text} but holds {exact}, which is used.")
            return exact
        if (
            _POINTED_THOUSANDS.fullmatch(text)
            and (text.endswith("00") or self.layout.may_group_with_points)
            and not _DECIMAL_POINT.fullmatch(self.layout.cell(row, "tolerance"))
        ):
            raise Invalid(
                f"The point in {text} can be read two ways. Write {text.replace('.', '')} if it "
                f"marks thousands, or {text}0 if it is a decimal point."
            )
        return text

    def _numeric(self, row: Row, kind: str, warnings: list[str]) -> dict[str, float]:
        key, tolerance = (self._figure(row, part, warnings) for part in ("key", "tolerance"))
        # Among keys that count options, a 2 is more likely to have lost its options.
        counts = self.notation in (Notation.NUMBER, Notation.FROM_ZERO) and key.isdigit()
        declared = tolerance or kind.startswith("num")
        if not declared and (counts or not _NUMBER.fullmatch(key.replace("−", "-"))):
            raise Invalid(
                "It has no options. Add some; or give True, False, Yes or No as its answer; "
                "or a number, with the type numeric."
            )
        return {"answer": _number(key), "tolerance": _number(tolerance or "0")}


def in_words(notation: Notation) -> str:
    return {
        Notation.TEXT: "the option's text",
        Notation.LETTER: "the option's letter",
        Notation.NUMBER: "the option's number, counting from 1",
        Notation.FROM_ZERO: "the option's number, counting from 0",
    }[notation]


def _number(text: str) -> float:
    text = text.replace("−", "-")
    if not _NUMBER.fullmatch(text):
        raise Invalid(f"{text[:60]!r} is not a number. Write one such as 2.5, with no unit.")
    if _THOUSANDS.fullmatch(text):
        raise Invalid(f"The comma in {text} can be read two ways. Remove it, or use a point.")
    return float(text.replace(",", "."))
