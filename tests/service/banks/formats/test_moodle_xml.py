import pytest
from hypothesis import given, settings

from service.banks.formats import moodle_xml
from service.banks.formats.source import Source
from service.banks.parsed import MOST_ITEMS, ParsedBank
from service.errors import Invalid, TooLarge
from tests.service.banks.formats import xml_banks
from tests.service.banks.formats.xml_banks import PICTURE, PNG_BASE64, as_shown, items, keys

QUIZ = f"""<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="category"><category><text>$course$/top/Unit 4/I//O</text></category></question>
<question type="multichoice">
  <questiontext format="html">
    <text><![CDATA[<p>Café? <img src="@@PLUGINFILE@@/a%20b.png" alt="dot"></p>]]></text>
    <file name="a b.png" path="/" encoding="base64">{PNG_BASE64}</file>
  </questiontext>
  <generalfeedback><text>Because.</text></generalfeedback>
  <correctfeedback><text>Your answer is correct.</text></correctfeedback>
  <idnumber>n1</idnumber>
  <answer fraction="100"><text>Yes</text><feedback><text>Good.</text></feedback></answer>
  <answer fraction="50"><text>No</text><feedback><text>Nearly.</text></feedback></answer>
  <tags><tag><text>Théorie 1</text></tag></tags>
</question>
</quiz>"""


def read(text, encoding="utf-8"):
    source = Source(text.encode(encoding), "quiz.xml")
    assert moodle_xml.recognises(source)
    return moodle_xml.read(source)


def question(kind, *answers):
    body = "".join(f'<answer fraction="{n}"><text>{text}</text></answer>' for n, text in answers)
    stem = "<questiontext><text>Q</text></questiontext>"
    return read(f'<quiz><question type="{kind}">{stem}{body}</question></quiz>')


def test_a_question_is_read_with_all_that_goes_with_it():
    bank = read(QUIZ)
    [item] = bank.items
    assert (item.id, item.topic, item.tags) == ("n1", "Unit 4/I/O", ["theorie-1"])
    assert (item.stem, item.solution) == (f"Café? {PICTURE}", "Because.\n\nGood.")
    assert (keys(item), item.options[1].why_not) == (["Yes"], "Nearly.")
    tags, credit = bank.warnings
    assert "tags" in tags.reason
    assert "partial credit" in credit.reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_in_another_way_reads_the_same(encoding):
    assert read("\r\n" + QUIZ.replace("\n", "\r\n"), encoding) == read(QUIZ)


@pytest.mark.parametrize(
    ("kind", "answers", "reason"),
    [
        ("essay", [], "'essay', is not supported"),
        ("multichoice", [(0, "a"), (0, "b")], "No option is marked"),
        ("multichoice", [(100, "a"), (100, "b")], "several keys"),
        ("multichoice", [("NaN", "a"), (100, "b")], "not a number"),
        ("numerical", [(100, "1,500")], "not a number"),
        ("numerical", [(100, "2"), (100, "-2")], "several answers"),
    ],
)
def test_a_key_is_never_guessed(kind, answers, reason):
    [note] = question(kind, *answers).skipped
    assert note.where == "question 1"
    assert reason in note.reason


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("<quiz>\n<question></quiz>", Invalid, "line 2"),
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', Invalid, "entities"),
        ("<quiz>" + "<a>" * 200, TooLarge, "nested"),
        ("<quiz>" + "<questiontext></questiontext>" * (MOST_ITEMS + 1), TooLarge, "items"),
    ],
    ids=["broken", "entities", "deep", "long"],
)
def test_a_faulty_file_is_refused(text, error, reason):
    with pytest.raises(error, match=reason):
        read(text)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(items())
def test_export_then_import_keeps_the_question(item):
    [back] = read(moodle_xml.write(ParsedBank("Bank", None, [item])).decode()).items
    assert as_shown(back) == as_shown(item)


def test_real_files():
    xml_banks.check_real_files(moodle_xml, "moodlexml")
