"""The bank file, in YAML or JSON: reading one and writing one."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from service.banks import documents
from service.banks.documents import Commented, Fields, MaybeNull, Value
from service.banks.formats import OwnFormat
from service.banks.formats.source import Source
from service.banks.models import Description, Item, ItemOption, Lesson, Title
from service.banks.parsed import ParsedBank, check_count, explain_item
from service.errors import Invalid, TooLarge
from service.models import Input

FORMAT_VERSION = 1
MOST_TEMPLATES = 500
"""Each is tried over many draws before it is accepted."""
MOST_LESSONS = 1000

_JSON_START = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
_YAML_START = re.compile(r"\s*(?:[#{\[%-]|[\w'\" ]{1,40}:\s)")
_YAML_ITEMS = re.compile(r"^ {0,8}['\"]?items['\"]?: *(?:[\[#\r\n])", re.I | re.M)
_YAML_TITLE = re.compile(r"^ {0,8}['\"]?title['\"]?:", re.I | re.M)
_BANK_FIELDS = ("format", "title", "description", "lessons", "items")
_LESSON_FIELDS = tuple(Lesson.model_fields)
_ITEM_FIELDS = tuple(Item.model_fields)
_OPTION_FIELDS = tuple(ItemOption.model_fields)
_NEVER_EMPTY = ("id", "family", "correct", "retired", "multiple", "answer", "tolerance")
_REQUIRED_TEXTS = ("title", "stem", "text")
_FREE_TEXTS = (*_REQUIRED_TEXTS, "description", "why_not", "solution", "markdown")


class _Heading(Input):
    title: Title
    description: Description | None = None


def format_of(source: Source) -> OwnFormat | None:
    """Which kind of bank file this is, if it is one. With the right suffix, less will do."""
    text = source.text_if_any or ""
    if source.suffix in (".yaml", ".yml") and _YAML_START.match(text):
        return "yaml"
    if _JSON_START.match(text) or (source.suffix == ".json" and text.lstrip()[:1] in ("{", "[")):
        return "json"
    is_yaml = _YAML_START.match(text) and _YAML_ITEMS.search(text) and _YAML_TITLE.search(text)
    return "yaml" if is_yaml else None


def read(source: Source, format: OwnFormat) -> ParsedBank:
    parse = documents.parse_json if format == "json" else documents.parse_yaml
    return _bank(parse(source.text))


def write(bank: ParsedBank, format: OwnFormat) -> bytes:
    lessons = [{"topic": topic, "markdown": text} for topic, text in bank.lessons.items()]
    document = {
        "format": FORMAT_VERSION,
        "title": bank.title,
        "description": bank.description,
        **({"lessons": lessons} if lessons else {}),
        "items": [_as_written(item) for item in bank.items],
    }
    writer = documents.write_json if format == "json" else documents.write_yaml
    return writer(document).encode()


def _as_written(item: Item) -> dict[str, Any]:
    # A family would come back with its usual topic and tags, so its empty ones are written.
    empty = {name for name in ("topic", "tags") if not (getattr(item, name) or item.family)}
    fields = item.model_dump(exclude=empty, exclude_defaults=True)
    return fields | item.content() if item.template else fields


def _bank(document: Value) -> ParsedBank:
    if not isinstance(document, Fields):
        raise Invalid("A bank file needs a 'title' and a list of 'items' at its top level.")
    warnings: list[str] = []
    fields = _fields(document, _BANK_FIELDS, warnings)
    _check_format(fields.pop("format", str(FORMAT_VERSION)))
    entries = fields.pop("items", None)
    if not isinstance(entries, list):
        raise Invalid("It has no list of 'items'. Put the questions in one, beside the 'title'.")
    check_count(len(entries))
    lessons = _lessons(fields.pop("lessons", []), warnings)
    for key in [key for key in fields if key not in _BANK_FIELDS]:
        warnings.append(f"{_unknown(key, _BANK_FIELDS)} It was ignored.")
        del fields[key]
    try:
        heading = _Heading.model_validate(fields)
    except ValidationError as error:
        raise Invalid(explain_item(error)) from None

    keys = (_key(key) for each in entries if isinstance(each, Fields) for key, _ in each.pairs)
    if sum(key == "template" for key in keys) > MOST_TEMPLATES:
        raise TooLarge(f"It has over {MOST_TEMPLATES} templates. Split it, and import each part.")

    bank = ParsedBank(heading.title, heading.description, lessons=lessons)
    bank.warn("the top level", *warnings)
    for number, entry in enumerate(entries, start=1):
        _add_item(bank, entry, _where(entry, number))
    return bank


def _lessons(entries: Value, warnings: list[str]) -> dict[str, str]:
    if not isinstance(entries, list) or len(entries) > MOST_LESSONS:
        raise Invalid(
            f"Give 'lessons' as a list of up to {MOST_LESSONS:,}: a 'topic' and its 'markdown'."
        )
    lessons: dict[str, str] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            lesson = Lesson.model_validate(_known_fields(entry, _LESSON_FIELDS, "It", warnings))
            if lesson.topic in lessons:
                raise Invalid(f"{lesson.topic!r} already has a lesson. Join the two.")
            lessons[lesson.topic] = lesson.markdown or ""
        except (Invalid, ValidationError) as error:
            why = explain_item(error) if isinstance(error, ValidationError) else error
            warnings.append(f"Lesson {number} was left out. {why}")
    return lessons


def _check_format(version: object) -> None:
    if version not in (f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
        raise Invalid(
            f"Its 'format' is not {FORMAT_VERSION}, the only one that this neurodrill reads. "
            "If a newer neurodrill wrote it, upgrade."
        )


def _add_item(bank: ParsedBank, entry: Value, where: str) -> None:
    warnings: list[str] = []
    try:
        fields = _known_fields(entry, _ITEM_FIELDS, "An item", warnings)
        if isinstance(options := fields.get("options"), list):
            fields["options"] = [
                _known_fields(option, _OPTION_FIELDS, f"Option {number}", warnings)
                for number, option in enumerate(options, start=1)
            ]
        if "template" in fields:
            fields["template"] = documents.plain(fields["template"])
        bank.add(Item.model_validate(fields), where)
    except Invalid as error:
        bank.skip(where, str(error))
    except ValidationError as error:
        bank.skip(where, explain_item(error))
    bank.warn(where, *warnings)


def _where(entry: Value, number: int) -> str:
    """line 12, item 3 ('q3')"""
    if not isinstance(entry, Fields):
        return f"item {number}"
    line = f"line {entry.line}, " if entry.line else ""
    ids = (text for key, text in entry.pairs if _key(key) == "id" and isinstance(text, str))
    name = next(ids, "")
    return f"{line}item {number}" + (f" ({name[:100]!r})" if name else "")


def _known_fields(
    value: Value, known: Sequence[str], subject: str, warnings: list[str]
) -> dict[str, Any]:
    if not isinstance(value, Fields):
        raise Invalid(f"{subject} must be a set of named fields, from: {', '.join(known)}.")
    fields = _fields(value, known, warnings)
    for key, given in fields.items():
        if key not in known:
            # In YAML's {text: one, two}, the comma starts a field named "two" with no value.
            mend = " If it follows a comma in a text, quote that text." if given == "" else ""
            raise Invalid(_unknown(key, known) + mend)
    return fields


def _fields(mapping: Fields, known: Sequence[str], warnings: list[str]) -> dict[str, Any]:
    """The fields by their folded names, less the known ones that are null."""
    fields: dict[str, Value] = {}
    for typed, value in mapping.pairs:
        key = _key(typed)
        if key in fields:
            raise Invalid(f"{key[:60]!r} is given twice. Remove one, or check for a missing '-'.")
        if isinstance(value, Commented) and key in _FREE_TEXTS:
            warnings.append(
                f"The {key} ends at {value[-30:]!r}, since # starts a comment in YAML. "
                "If the rest of the line belongs to it, put it in 'single quotes'."
            )
        fields[key] = str(value).lower() if isinstance(value, bool) else value
    return {
        key: value for key, value in fields.items() if key not in known or not _null(key, value)
    }


def _key(typed: Value) -> str:
    """'Why not' and why-not both mean why_not."""
    if not isinstance(typed, str):
        return "[...]"
    return typed.strip().casefold().replace(" ", "_").replace("-", "_")


def _null(key: str, value: Value) -> bool:
    if value == "" and key in _NEVER_EMPTY:
        return True
    return value is None or (isinstance(value, MaybeNull) and key not in _REQUIRED_TEXTS)


def _unknown(key: str, known: Sequence[str]) -> str:
    return f"{key[:60]!r} is not one of the fields {', '.join(known)}."
