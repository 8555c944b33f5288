"""YAML and JSON as trees in which every value is the text that was typed.

An ordinary loader would turn the options No, 0.40 and 007 into False, 0.4 and 7, and would keep
only the last of two equal keys.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import yaml

from service.banks.formats.source import MOST_BYTES
from service.errors import Invalid, TooLarge

MOST_DEPTH = 20
MOST_VALUES = 5_000_000
MOST_CHARACTERS = MOST_BYTES

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DUMPER: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_TOO_DEEP = "It is nested too deeply to be a bank file. Check its brackets and indentation."
_MEND_YAML = "Indent with spaces, and put text that has punctuation or LaTeX in 'single quotes'."


@dataclass(frozen=True)
class Fields:
    """A mapping, with any repeated keys still in it. JSON's parser gives no line."""

    pairs: list[tuple["Value", "Value"]]
    line: int | None = None


class MaybeNull(str):
    """YAML's unquoted null or ~, or no value at all. As an option's text, it is a word."""


class Commented(str):
    """Unquoted YAML text that ends at " #", as in: stem: Give the # of weights."""


Value: TypeAlias = str | Fields | list["Value"] | bool | None


def plain(value: Value, depth: int = 0) -> Any:
    """As dicts, lists and strings. A field that is null is left out."""
    if depth > MOST_DEPTH:
        raise Invalid(_TOO_DEEP)
    if isinstance(value, list):
        return [plain(each, depth + 1) for each in value]
    if not isinstance(value, Fields):
        return str(value) if isinstance(value, str) else json.dumps(value)
    fields: dict[str, Value] = {}
    for key, each in value.pairs:
        if not isinstance(key, str):
            raise Invalid("A field's name must be text. Put {{...}} in 'single quotes'.")
        if key in fields:
            raise Invalid(f"{key[:60]!r} is given twice. Remove one, or check for a missing '-'.")
        fields[str(key)] = each
    return {
        key: plain(each, depth + 1)
        for key, each in fields.items()
        if not (each is None or isinstance(each, MaybeNull))
    }


def parse_json(text: str) -> Value:
    # The parser cannot be stopped part-way. Every value but the first follows one of these.
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise TooLarge(f"It has over {MOST_VALUES:,} commas and brackets. Split it.")
    try:
        value: Value = json.loads(
            text, object_pairs_hook=Fields, parse_float=str, parse_int=str, parse_constant=str
        )
    except json.JSONDecodeError as error:
        mend = "Write each \\ as \\\\." if "escape" in error.msg else "Check commas and quotes."
        what = error.msg.removesuffix(" at")
        raise Invalid(f"{_place(text, error.pos)} is not valid JSON: {what}. {mend}") from None
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    return value


def parse_yaml(text: str) -> Value:
    try:
        documents = _YamlTree(text).documents()
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed long after the place where it was opened.
        start, end = error.context_mark, error.problem_mark
        place = _place(text, end.index) if end else "It"
        context = f" ({error.context} from line {start.line + 1})" if start else ""
        what = f"{error.problem}{context}"
        raise Invalid(f"{place} is not valid YAML: {what}. {_MEND_YAML}") from None
    except yaml.reader.ReaderError as error:
        character = chr(error.character)
        line = text.count("\n", 0, text.find(character)) + 1
        raise Invalid(f"Line {line} has the control character {character!r}. Remove it.") from None
    if len(documents) > 1:
        raise Invalid("It holds several YAML documents. Join them, or import one at a time.")
    return documents[0] if documents else None


def write_json(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def write_yaml(document: object) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)


class _Dumper(_DUMPER):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        """Text of several lines is written as a block, which is easier to edit."""
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


class _YamlTree:
    """Builds values from the parser's events, counting them as it goes.

    PyYAML's own composer has no limits: deep nesting crashes it, and a few lines of aliases can
    stand for gigabytes.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, tuple[Value, int, int]] = {}
        self._unused: dict[str, Any] = {}
        self._values = self._characters = 0

    def documents(self) -> list[Value]:
        values = [self._value(each, 0) for each in self._events if isinstance(each, yaml.NodeEvent)]
        if unused := next(iter(self._unused.values()), None):  # as in: text: &x and y
            raise _misread(unused, f"&{unused.anchor} as an anchor, but nothing refers to it")
        return [value for value in values if value != ""]  # a closing --- starts an empty one

    def _value(self, event: Any, depth: int) -> Value:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not event.tag.startswith("tag:yaml.org"):
            raise _misread(event, f"{event.tag!r} as a tag")
        values, characters = self._values, self._characters
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event)
            self._count(1, len(value))
        else:
            self._count(1, 0)
            value = list(self._children(depth + 1))
            if isinstance(event, yaml.MappingStartEvent):
                value = Fields(list(zip(value[::2], value[1::2], strict=True)), _line(event))
        if event.anchor:
            size = (self._values - values, self._characters - characters)
            self._anchors[event.anchor] = (value, *size)
            if isinstance(event, yaml.ScalarEvent):
                self._unused[event.anchor] = event
        return value

    def _children(self, depth: int) -> Iterable[Value]:
        if depth > MOST_DEPTH:
            raise Invalid(_TOO_DEEP)
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._value(event, depth)

    def _scalar(self, event: Any) -> str:
        text: str = event.value
        if event.style:
            return text
        if text in ("", "~", "null", "Null", "NULL"):
            return MaybeNull(text)
        return Commented(text) if self._text.startswith(" #", event.end_mark.index) else text

    def _alias(self, event: Any) -> Value:
        if event.anchor not in self._anchors:
            raise _misread(event, f"*{event.anchor} as an alias, but nothing above defines it")
        value, values, characters = self._anchors[event.anchor]
        self._unused.pop(event.anchor, None)
        self._count(values, characters)
        return value

    def _count(self, values: int, characters: int) -> None:
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            raise TooLarge(
                f"With its aliases written out, it is over {MOST_VALUES:,} values or "
                f"{MOST_CHARACTERS:,} characters. Split it, or use fewer aliases."
            )


def _place(text: str, index: int) -> str:
    """The line, and an excerpt in which a tab or a no-break space can be seen."""
    line = text.count("\n", 0, index) + 1
    start = max(text.rfind("\n", 0, index) + 1, index - 30)
    excerpt = text[start : index + 30].partition("\n")[0]
    return f"Line {line}, at {excerpt!r}," if excerpt else f"Line {line}"


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _misread(event: Any, how: str) -> Invalid:
    return Invalid(f"Line {_line(event)}: YAML reads {how}. Put the text in 'single quotes'.")
