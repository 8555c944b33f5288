"""XML, read one question at a time and within limits, and written."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from html import escape
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError, iterparse

from service.banks.formats.source import Source
from service.errors import Invalid, TooLarge

MOST_DEPTH = 100
MOST_ELEMENTS = 50_000
"""In one question, which is held in memory whole."""

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_ROOT = re.compile(
    rb"[\s\xef\xbb\xbf\xff\xfe]*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<![^>\[]*+(?:\[.*?\]\s*)?>\s*)*+"
    rb"<(?:[\w.-]+:)?([\w.-]+)",
    re.DOTALL,
)
_DECLARED = re.compile(rb"\s*<\?xml[^>]{0,40}encoding=[\"'](?!(?i:utf))([\w-]+)")


def root_name(data: bytes) -> str:
    """The outermost element's name, or "" if this is not XML. Without zeros, UTF-16 is ASCII."""
    found = _ROOT.match(data[:20_000].replace(b"\0", b""))
    return found[1].decode() if found else ""


def _as_utf8(data: bytes) -> bytes:
    """Editors change a file's encoding and leave its declaration, so that is only a hint."""
    declared = _DECLARED.match(data)
    if b"\0" not in data[:100]:
        for encoding in ["utf-8-sig", *([declared[1].decode()] if declared else [])]:
            with suppress(UnicodeError, LookupError):
                return data.decode(encoding).lstrip().encode()
    return Source(data, "").text.lstrip("\ufeff").lstrip().encode()


def elements(data: bytes, names: Container[str]) -> Iterator[tuple[Element, list[Element]]]:
    """Each outermost element with one of these names, and its ancestors. Namespaces are dropped."""
    parser = DefusedXMLParser(target=TreeBuilder(), encoding="utf-8")
    path: list[Element] = []
    wanted: Element | None = None
    size = 0
    try:
        for event, element in iterparse(BytesIO(_as_utf8(data)), ("start", "end"), parser):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                path.append(element)
                size += 1
                if wanted is None:
                    wanted, size = element if element.tag in names else None, 0
                if len(path) > MOST_DEPTH:
                    raise TooLarge(f"Its XML is nested over {MOST_DEPTH} deep. Simplify it.")
                if size > MOST_ELEMENTS:
                    raise TooLarge(f"A question has over {MOST_ELEMENTS:,} elements. Simplify it.")
                continue
            path.pop()
            if wanted is not None and element is wanted:
                yield element, path
                wanted = None
            if wanted is None and path:
                path[-1].remove(element)
    except ParseError as error:
        raise Invalid(f"Its XML is broken ({error}). Mend that, or export it again.") from None
    except DefusedXmlException:
        raise Invalid("Its XML declares entities, which are unsafe. Remove the DOCTYPE.") from None


def text_at(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def inner_html(element: Element) -> str:
    inside = (tostring(child, encoding="unicode", method="html") for child in element)
    return escape(element.text or "", quote=False) + "".join(inside)


def content(element: Element) -> str:
    """HTML should be escaped or in CDATA, but people also type its tags straight into the XML."""
    return inner_html(element) if len(element) else element.text or ""


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """New elements, one inside another, as in "name/text". The last is filled and returned."""
    for name in path.split("/"):
        parent = SubElement(parent, name)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def serialise(element: Element) -> str:
    indent(element)
    return tostring(element, encoding="unicode") + "\n"
