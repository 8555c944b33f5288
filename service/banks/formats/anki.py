"""An Anki deck (.apkg), with one card for each question."""

import json
import re
import sqlite3
import time
from base64 import b64decode
from collections.abc import Mapping
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from itertools import count
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from service.banks.formats.html import from_markdown
from service.banks.formats.lettering import Lettered, lettered
from service.banks.models import Item
from service.banks.parsed import ParsedBank
from service.errors import Invalid
from service.markup import PICTURE

# Anki updates a note only while its type keeps this id and these fields.
_NOTE_TYPE_ID = 1_739_204_561
_FIELDS = ("Question", "Options", "Answer", "Solution", "Why not")
_FRONT = "{{Question}}\n{{Options}}"
_BACK = """{{FrontSide}}<hr id="answer">
<h4>Answer</h4> {{Answer}}
{{#Solution}}<h4>Solution</h4> {{Solution}}{{/Solution}}
{{#Why not}}<h4>Why not</h4> {{Why not}}{{/Why not}}"""
_STYLE = """
.card { font: 18px/1.45 sans-serif; text-align: start; max-width: 42em; margin: 1em auto }
.row { display: flex; gap: .6em; align-items: baseline; margin: .3em 0 }
.row p { margin: 0 0 .2em }
h4 { margin: 1em 0 .3em }
img { max-width: 100%; vertical-align: top }
pre { white-space: pre-wrap }
table { border-collapse: collapse }
th, td { border: 1px solid grey; padding: .15em .6em }
"""

_COMMAND = re.compile(r"\[(?=sound:|anki:|type:|latex\]|\$)", re.IGNORECASE)
"""What Anki would obey, not show: [sound:...], [[type:...]], [latex] and the like."""
_MARKUP_IN_MATHS = re.compile(
    r"\\(?=(href|style|class|cssId|require|mmlToken|unicode)(?![a-zA-Z]))"
)
"""MathJax's commands that write HTML. A tag inside a formula makes it show as it was typed."""
_IMAGE = re.compile(r'<img src="([^"]*)" alt="([^"]*)">')
_FIELD_SEPARATOR = "\x1f"


def write(bank: ParsedBank) -> bytes:
    """A note's identity is the bank's title and the item's id, so importing again updates it."""
    try:
        import genanki
    except ImportError:
        raise Invalid(
            "Writing an Anki deck needs the 'anki' extra. Install it with: pip install '.[anki]'"
        ) from None

    note_type = genanki.Model(
        _NOTE_TYPE_ID,
        "neurodrill question",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Question", "qfmt": _FRONT, "afmt": _BACK}],
        css=_STYLE,
    )
    media = _Media(bank)
    description = media.extract(from_markdown(bank.description or ""), "the description")
    deck = genanki.Deck(int(_digest(bank.title.encode())[:10], 16), bank.title, description)
    for position, question in enumerate(lettered(bank), start=1):
        item = question.item
        fields = [_inert(media.extract(html, bank.place_of(item))) for html in _fields(question)]
        guid = genanki.guid_for(json.dumps([bank.title, item.name()]))
        deck.add_note(genanki.Note(note_type, fields, tags=_tags(item), guid=guid, due=position))
    return _zipped(genanki.Package(deck), media.files)


def _fields(question: Lettered) -> list[str]:
    texts = {
        letter: from_markdown(option.text, inline=True)
        for letter, option in question.options.items()
    }
    instruction = f"<p><em>{question.instruction}</em></p>\n" if question.instruction else ""
    why_nots = {letter: from_markdown(why) for letter, why in question.why_nots.items()}
    return [
        from_markdown(question.item.stem or ""),
        instruction + _rows(texts),
        _rows({letter: texts[letter] for letter in question.keys}) or question.number,
        "\n".join(map(from_markdown, question.working)),
        _rows(why_nots),
    ]


def _rows(by_letter: Mapping[str, str]) -> str:
    return "".join(
        f'<div class="row"><b>{letter}.</b> <div>{html}</div></div>\n'
        for letter, html in by_letter.items()
    )


def _inert(html: str) -> str:
    html = _MARKUP_IN_MATHS.sub(r"<span>\g<0></span>", html)
    return _COMMAND.sub("&#91;", html).replace(_FIELD_SEPARATOR, " ")


def _tags(item: Item) -> list[str]:
    """A space would end a tag."""
    topic = "_".join(item.topic_or_default().split())
    return [tag for tag in (topic, *item.tags_or_default()) if tag]


class _Media:
    """Pictures, named by their content so that they clash with nothing in a learner's Anki."""

    def __init__(self, bank: ParsedBank) -> None:
        self._bank = bank
        self.files: dict[str, bytes] = {}

    def extract(self, html: str, place: str) -> str:
        return _IMAGE.sub(lambda image: self._image(image[1], image[2], place), html)

    def _image(self, address: str, alt: str, place: str) -> str:
        picture = PICTURE.fullmatch(address)
        if picture is None:  # as in the service, showing a card must not call another host
            return f'<a href="{address}">{alt or "Picture"}</a>'
        try:
            data = b64decode(picture[2] + "==")  # browsers do not insist on the padding
        except ValueError:
            self._bank.warn(place, "A picture is damaged, so it was left out. Embed it again.")
            return alt
        name = f"neurodrill-{_digest(data)[:24]}.{picture[1]}"
        self.files[name] = data
        return f'<img src="{name}" alt="{alt}">'


def _zipped(package: Any, media: Mapping[str, bytes]) -> bytes:
    """genanki's own `write_to_file` leaves a copy of every deck in the temporary directory."""
    now = time.time()
    with closing(sqlite3.connect(":memory:")) as db:
        package.write_to_db(db.cursor(), now, count(int(now * 1000)))
        db.commit()
        collection = db.serialize()
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", json.dumps(dict(enumerate(media))))
        for number, data in enumerate(media.values()):
            archive.writestr(str(number), data)
    return file.getvalue()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
