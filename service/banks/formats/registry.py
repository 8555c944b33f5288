"""Which module reads or writes each format. A module is loaded when it is first needed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import PurePath
from types import ModuleType

from service.banks import bank_file
from service.banks.formats import ExportFormat, ImportFormat
from service.banks.formats.outlines import SheetOutline
from service.banks.formats.source import MOST_BYTES, Source
from service.banks.parsed import MOST_ITEMS, ParsedBank, check_count
from service.errors import Invalid, TooLarge

_READ = (
    "neurodrill reads its own YAML and JSON, GIFT, Aiken, Moodle XML, QTI 1.2 and 2.1 (bare or "
    "zipped), Blackboard's tab-separated text, CSV, TSV and XLSX. Save it as one of these or, "
    "if it is one, name its format, as in --format gift."
)
# A spreadsheet's cells can look like Aiken or GIFT, and the reverse, so among the loose formats
# the file's suffix decides which is asked first.
_UNMISTAKABLE: tuple[ImportFormat, ...] = ("moodle-xml", "qti", "blackboard")
_LOOSE: tuple[ImportFormat, ...] = ("aiken", "gift", "csv")
_READERS = {"moodle-xml": "moodle_xml", "csv": "sheets", "tsv": "sheets", "xlsx": "sheets"}
_HINTS: dict[str, ImportFormat] = {
    ".yaml": "yaml",
    ".yml": "yaml",
    ".json": "json",
    ".gift": "gift",
    ".aiken": "aiken",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
}
# What a question has once. Counting these refuses a long file far sooner than reading it would.
_ONCE_A_QUESTION = {
    "yaml": re.compile(r"\n[ -]{0,10}(?:stem|family):"),
    "gift": re.compile(r"\}(?<!\\\})[^\n}]*+\n[ \t\r]*+\n"),
    "aiken": re.compile(r"\n[ \t]*+answer[ \t]*+:", re.I),
    "blackboard": re.compile(r"\n[a-z_]{2,20}\t", re.I),
}


@dataclass(frozen=True)
class Writer:
    suffix: str
    media_type: str
    module: str = ""
    function: str = "write"


WRITERS: dict[ExportFormat, Writer] = {
    "yaml": Writer(".yaml", "application/yaml"),
    "json": Writer(".json", "application/json"),
    "gift": Writer(".gift", "text/plain", "gift"),
    "moodle-xml": Writer(".xml", "application/xml", "moodle_xml"),
    "qti": Writer(".zip", "application/zip", "qti"),
    "csv": Writer(".csv", "text/csv", "sheets"),
    "anki": Writer(".apkg", "application/octet-stream", "anki"),
    # Before "paper", whose ending it shares.
    "paper-key": Writer("-key.html", "text/html", "paper", "write_key"),
    "paper": Writer(".html", "text/html", "paper"),
}
BINARY: tuple[ExportFormat, ...] = ("qti", "anki")


def read(source: Source, format: ImportFormat | None = None) -> ParsedBank:
    """A fault in a question skips that question. A fault anywhere else refuses the whole file."""
    try:
        if len(source.data) > MOST_BYTES:
            raise TooLarge(f"It is over {MOST_BYTES // 10**6} MB. Split it, and import each part.")
        return _read_as(format or recognise(source), source)
    except (Invalid, TooLarge) as error:
        raise type(error)(f"Nothing was imported from {source.name}. {error}") from None


def recognise(source: Source) -> ImportFormat:
    """By content. If that says nothing, the suffix picks a reader, which can say what is wrong."""
    if not source.data:
        raise Invalid("It is empty. Check that it was saved.")
    if own := bank_file.format_of(source):
        return own
    hint = "csv" if source.columns else _HINTS.get(source.suffix)
    for format in _candidates(hint):
        if _reader(format).recognises(source):
            return format
    if hint is None:
        raise Invalid(f"Its format was not recognised. {_READ}")
    return hint


def outlines(source: Source) -> list[SheetOutline]:
    """The top of each sheet. A file that is not a spreadsheet has none."""
    is_spreadsheet = _READERS.get(recognise(source)) == "sheets"
    return _module("sheets.outline").outlines(source) if is_spreadsheet else []


def write(bank: ParsedBank, format: ExportFormat) -> bytes:
    """Any format but our own takes only fixed items, and adds to the bank's warnings."""
    if format == "yaml" or format == "json":
        return bank_file.write(bank, format)
    writer = WRITERS[format]
    data: bytes = getattr(_module(writer.module), writer.function)(bank)
    return data


def format_for(file_name: str) -> ExportFormat | None:
    """The format that a file of this name should be written in."""
    name = PurePath(file_name).name.lower().replace(".yml", ".yaml")
    return next((each for each, writer in WRITERS.items() if name.endswith(writer.suffix)), None)


def _candidates(hint: ImportFormat | None) -> Iterator[ImportFormat]:
    yield from _UNMISTAKABLE
    if hint and hint not in ("yaml", "json"):
        yield hint
    yield from (format for format in _LOOSE if format != hint)


def _read_as(format: ImportFormat, source: Source) -> ParsedBank:
    if source.columns and _READERS.get(format) != "sheets":
        raise Invalid(
            f"It is {format}, and only a spreadsheet has columns to name. Leave them out."
        )
    if mark := _ONCE_A_QUESTION.get(format):
        check_count(sum(1 for _ in islice(mark.finditer(source.text), MOST_ITEMS + 1)))
    if format == "yaml" or format == "json":
        return bank_file.read(source, format)
    bank: ParsedBank = _reader(format).read(source)
    if not (bank.items or bank.skipped):
        raise Invalid(f"Read as {format}, it holds no questions. {_READ}")
    bank.titled = False  # only our own formats hold a title
    return bank


def _reader(format: ImportFormat) -> ModuleType:
    return _module(_READERS.get(format, format))


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
