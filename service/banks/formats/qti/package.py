"""Finding the questions, and their pictures, in a QTI file or a zip of them."""

import posixpath
import re
from collections import defaultdict
from functools import partial
from urllib.parse import unquote
from zipfile import ZipFile

from service.banks.formats.archive import MOST_UNPACKED_BYTES, is_zip, open_zip, unpack
from service.banks.formats.html import Pictures
from service.banks.formats.qti import version1, version2
from service.banks.formats.source import Source
from service.banks.formats.xml_file import elements, root_name
from service.banks.formats.xml_question import Collector
from service.banks.parsed import ParsedBank, check_count
from service.errors import Invalid, TooLarge

_ROOTS = {"questestinterop", "assessmentItem", "assessmentTest", "qti-assessment-item"}
_SUFFIXES = (".xml", ".qti", ".dat")  # Canvas and Blackboard use the last two
_BLACKBOARD_FILE = re.compile(r"xid-\d+_\d+")


def recognises(source: Source) -> bool:
    if not is_zip(source.data):
        return root_name(source.data) in _ROOTS
    # A zip keeps its names uncompressed. A spreadsheet is a zip of XML too.
    is_office = b"[Content_Types].xml" in source.data or b"META-INF/manifest.xml" in source.data
    return b"imsmanifest.xml" in source.data or (not is_office and b".xml" in source.data)


def read(source: Source) -> ParsedBank:
    collector = Collector(ParsedBank(source.title, None))
    bank = collector.bank
    if is_zip(source.data):
        _read_zip(open_zip(source.data), collector)
    else:
        _read_file(source.data, "", lambda _: None, collector)
    if not bank.items and not bank.skipped:
        raise Invalid("It holds no QTI 1.2 or 2.1 questions. Import the whole exported zip file.")
    return bank


def _read_zip(archive: ZipFile, collector: Collector) -> None:
    files = _Files(archive)
    if "imsmanifest.xml" in files.names:
        check_count(unpack(archive, "imsmanifest.xml").count(b'type="imsqti_item_'))
    for name in sorted(files.names, key=_in_number_order):
        if not name.lower().endswith(_SUFFIXES):
            continue
        data = unpack(archive, name)
        if root_name(data) in _ROOTS:
            try:
                _read_file(data, f"{name}, ", partial(files.picture, name), collector)
            except Invalid as fault:
                collector.bank.skip(name, str(fault))


def _in_number_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), name)


def _read_file(data: bytes, place: str, pictures: Pictures, collector: Collector) -> None:
    if root_name(data) == "qti-assessment-item":
        raise Invalid("It is QTI 3. Export it as QTI 2.1 or 1.2.")
    check_count(data.count(b"</item>"))
    count, bank_title = 0, ""
    for element, ancestors in elements(data, {"item", "assessmentItem", "qtimetadata"}):
        if element.tag == "qtimetadata":
            bank_title = version1.metadata(element).get("bank_title", bank_title)
            continue
        count += 1
        title = " ".join(element.get("title", "").split())[:60]
        where = f"{place}question {count}" + (f" ({title})" if title else "")
        if element.tag == "item":
            titles = [bank_title, *(each.get("title", "") for each in ancestors)]
            topic = next(filter(None, reversed(titles)), "")
            collector.add(where, partial(version1.fill, element, topic, pictures))
        else:
            collector.add(where, partial(version2.fill, element, pictures))


class _Files:
    """Each system has its own way to point at a file of the package."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._embedded = 0
        self.names = {name for name in archive.namelist() if not name.startswith("__MACOSX/")}
        self._by_last_part = defaultdict(list)
        for name in self.names:
            if not name.lower().endswith(_SUFFIXES):
                self._by_last_part[_last_part(name)].append(name)

    def picture(self, beside: str, address: str) -> bytes | None:
        name = self._find(beside, unquote(address.partition("?")[0]).replace("\\", "/"))
        if name is None:
            return None
        # One picture, shown in every question, is embedded in every question.
        self._embedded += self._archive.getinfo(name).file_size
        if self._embedded > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES // 10**6
            raise TooLarge(f"Its questions' pictures come to over {limit} MB. Split it.")
        return unpack(self._archive, name)

    def _find(self, beside: str, path: str) -> str | None:
        if "://" in path and not _BLACKBOARD_FILE.search(path):
            return None
        tail = path.rpartition("$/")[2]  # after Canvas's $IMS-CC-FILEBASE$
        relative = posixpath.normpath(posixpath.join(posixpath.dirname(beside), tail))
        for name in (relative, tail, f"web_resources/{tail}"):
            if name in self.names:
                return name
        alike = self._by_last_part.get(_last_part(path), [])
        return alike[0] if len(alike) == 1 else None


def _last_part(path: str) -> str:
    name = posixpath.basename(path).lower()
    return found[0] if (found := _BLACKBOARD_FILE.search(name)) else name
