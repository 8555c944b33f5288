import sys
import tempfile
import time
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from bs4 import BeautifulSoup

from service.banks import variants
from service.banks.formats import anki
from service.banks.formats.lettering import lettered
from service.banks.models import Item
from service.errors import Invalid
from tests.service.banks.formats.printable import (
    MULTIPLE,
    NUMERIC,
    PNG,
    SINGLE,
    bank_of,
    everywhere,
)


@pytest.fixture
def collection(tmp_path):
    opened = Collection(str(tmp_path / "collection.anki2"))
    yield opened
    opened.close()


@pytest.fixture
def load(collection, tmp_path):
    """Imports a bank's deck into Anki, and gives all the cards that Anki then has."""

    def load(bank):
        path = tmp_path / "deck.apkg"
        path.write_bytes(anki.write(bank))
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
        return [collection.get_card(id) for id in collection.find_cards("", order="c.due")]

    return load


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def text(html):
    return " ".join(parsed(html).get_text().split())


def test_the_front_asks_and_the_back_explains(load):
    [card] = load(bank_of(SINGLE))
    [question] = lettered(bank_of(SINGLE))
    letter = {option.text: letter for letter, option in question.options.items()}
    front, back = text(card.question()), text(card.answer())
    assert r"What is \(\max(0, x)\) if \(x < 0\)?" in front
    assert f"{letter['> 0']}. > 0" in front
    assert front.endswith("D. None of the above")
    assert f"Answer {letter['Zero']}. Zero Solution Well spotted." in back
    assert r"cut off: \[y = 0\]" in back
    assert f"{letter['> 0']}. That is the absolute value." in back
    assert set(card.note().tags) == {"Activation_functions", "week-1"}


def test_multiple_response_and_numeric_questions(load):
    multiple, numeric = load(bank_of(MULTIPLE, NUMERIC))
    assert "Choose all that apply" in multiple.question()
    assert set(text(multiple.note()["Answer"]).split()[1::2]) == {"tanh", "sigmoid"}
    assert text(numeric.question()) == "How far does it move? Answer with a number."
    assert text(numeric.answer()).endswith("Answer −1234567.25 ± 0.00001")


def test_variants_become_cards_in_order(load):
    items = variants.fixed([Item(family="gd-update")], 3, 0)
    for card, item in zip(load(bank_of(*items)), items, strict=True):
        [key] = (option.text for option in item.options if option.correct)
        assert text(card.note()["Answer"]).endswith(key)
        assert "$" not in card.answer()


def test_pictures_are_media(load, collection):
    [card] = load(bank_of(SINGLE))
    assert Path(collection.media.dir(), parsed(card.question()).img["src"]).read_bytes() == PNG


def test_a_damaged_picture_is_reported():
    bank = bank_of(Item(stem="![x](data:image/png;base64,AAAAA)", answer=1))
    anki.write(bank)
    assert [(note.where, "damaged" in note.reason) for note in bank.warnings] == [("item 1", True)]


def test_importing_again_updates_the_note_and_keeps_its_card(load, monkeypatch):
    [before] = load(bank_of(NUMERIC))
    later = time.time() + 5  # Anki takes a note only if it is newer, to the second
    monkeypatch.setattr(time, "time", lambda: later)
    [after] = load(bank_of(NUMERIC.model_copy(update={"stem": "Mended?", "answer": 7.0})))
    assert after.id == before.id
    assert text(after.answer()) == "Mended? Answer with a number. Answer 7 ± 0.00001"


def test_two_banks_may_use_the_same_id(load):
    load(bank_of(NUMERIC))
    assert len(load(bank_of(NUMERIC, title="Unit 5"))) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "{{Answer}} and {{c1::x}}",
        "[sound:a.mp3] [anki:tts lang=en_US]a[/anki:tts]",
        "[latex]x[/latex] and [[type:Answer]]",
        "It costs $5 & 2*3*4 < 25",
    ],
)
def test_text_stays_text(load, typed):
    [card] = load(everywhere(typed))
    assert text(card.answer()).count(typed) == 5
    assert not parsed(card.answer()).select("script, img")
    assert "[[type:" not in card.answer()


def test_a_formula_cannot_write_html(load):
    [card] = load(everywhere(r"$\href{javascript:alert(1)}{x}$"))
    assert r"\href" not in card.answer()
    assert r"\href" in text(card.answer())


def test_a_picture_from_elsewhere_becomes_a_link(load):
    [card] = load(everywhere("![plot](https://example.org/a.png)"))
    assert not parsed(card.answer()).img
    assert parsed(card.answer()).a["href"] == "https://example.org/a.png"


def test_the_field_separator_does_not_split_a_note(load):
    [card] = load(everywhere("one\x1ftwo"))
    assert text(card.note()["Solution"]) == "one two"


def test_an_empty_bank_opens(load):
    assert load(bank_of()) == []


def test_no_copy_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    anki.write(bank_of(SINGLE))
    assert not list(tmp_path.iterdir())


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "genanki", None)
    with pytest.raises(Invalid, match=r"\.\[anki\]"):
        anki.write(bank_of(SINGLE))
