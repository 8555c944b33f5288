"""Sheets that could silently give another question than their author meant."""

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from service.banks.formats import sheets
from service.errors import Invalid
from tests.service.banks.formats.test_sheets import HEADER, keys, read, texts, xlsx

NUMBERED = "Question,Correct Answer,Option 1,Option 2,Option 3\n"


def test_row_numbers_are_not_ids_unless_mapped_or_exported():
    first = "Id,Question,A,B,Answer\n1,Week one?,x,y,A"
    second = "Id,Question,A,B,Answer\n1,Other thing?,p,q,B"
    assert read(first).places.keys().isdisjoint(read(second).places)
    assert "id=1" in read(first).warnings[0].reason
    assert read(sheets.write(read(first, "id=1"))).items[0].id == "1"


def test_options_that_are_only_the_wrong_answers():
    file = NUMBERED + "1+1?,2,3,4,5\nCap?,Paris,Rome,Oslo,Bern"
    assert keys(read(file)) == ["2", "Paris"]
    assert "wrong ones" in read(file).warnings[0].reason
    assert keys(read(NUMBERED + "1+1?,2,3,4,5\n3*4?,12,10,11,13")) == ["2", "12"]
    for unclear in (file.replace("Correct Answer", "Answer"), file.replace("Rome", "Pariss")):
        with pytest.raises(Invalid, match="correct=2 --column wrong=3,4,5"):
            read(unclear)
        assert keys(read(unclear, "correct=2", "wrong=3,4,5")) == ["2", "Paris"]


def test_one_slip_among_positions_spoils_only_its_row():
    bank = read(NUMBERED + "One?,1,x,y,z\nTwo?,3,x,y,z\nThree?,todo,x,y,z")
    assert (keys(bank), len(bank.skipped)) == (["x", "z"], 1)


@pytest.mark.parametrize(
    ("header", "column"), [(NUMBERED, "120"), (NUMBERED, "1200"), ("Question,Key,A,B,C\n", "120")]
)
def test_a_0_does_not_shift_every_key(header, column):
    file = header + "".join(f"Is it {n}?,{key},x,y,z\n" for n, key in enumerate(column))
    with pytest.raises(Invalid, match="key-as=number-from-0"):
        read(file)
    assert keys(read(file, "key-as=number")) == ["x", "y"]


def test_a_numeric_answer_is_the_cells_true_value():
    rows = [["Question", "Answer", "Tolerance"], ["Eighth?", 0.125, 0.001], ["Km?", 1000]]
    bank = read(xlsx({"B2": "0.00", "C2": "0.00", "B3": "#,##0"}, One=rows))
    assert [(item.answer, item.tolerance or 0) for item in bank.items] == [
        (0.125, 0.001),
        (1000, 0),
    ]
    assert "shows 0.13 but holds 0.125" in bank.warnings[0].reason


def test_a_point_that_may_mark_thousands_is_not_guessed():
    for row in ("Metres in a km?;1.000;numeric", "Metres in a mile?;1.609;numeric"):
        assert "two ways" in read(f"Question;Answer;Type\n{row}").skipped[0].reason
    assert read("Question,Answer\nPi?,3.142").items[0].answer == 3.142


def test_superscripts_and_subscripts_are_kept():
    def cell(base, position, text):
        return CellRichText(base, TextBlock(InlineFont(vertAlign=position, b=True), text))

    options = [("10", "superscript", "3"), ("O", "subscript", "2"), ("e", "superscript", "kt")]
    rows = [HEADER.strip().split(","), ["Which?", *(cell(*each) for each in options), "A"]]
    assert texts(read(xlsx(One=rows))) == ["10³", "O₂", "e^(kt)"]


@pytest.mark.parametrize("date", ["01. Feb", "02.Jan", "03. Mrz", "Okt 50", "01-févr", "2/dez"])
def test_dates_in_other_languages_are_warned_of(date):
    assert "is a date" in read(f"{HEADER}Half?,{date},2,3,A").warnings[0].reason


@pytest.mark.parametrize("key", ["B", "Rome", "B. Rome"])
def test_labels_in_order_are_dropped_with_one_warning(key):
    bank = read(HEADER + "".join(f"{q}?,A. Paris,B. Rome,C. Oslo,{key}\n" for q in ("One", "Two")))
    assert (texts(bank), keys(bank)) == (["Paris", "Rome", "Oslo"], ["Rome", "Rome"])
    assert len(bank.warnings) == 1


@pytest.mark.parametrize("options", ["A. Smith,C. Darwin,B. Pascal", "1.5,2.5,3.5"])
def test_other_openings_are_no_labels(options):
    assert texts(read(f"{HEADER}Who?,{options},A")) == options.split(",")


def test_true_false_and_yes_no_in_other_words():
    words = ["WAHR", "FALSCH", "VRAI", "FAUX", "Yes", "No"]
    bank = read("Question,Answer\n" + "".join(f"Is it {word}?,{word}\n" for word in words))
    assert keys(bank) == ["True", "False", "True", "False", "Yes", "No"]
