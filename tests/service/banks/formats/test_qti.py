from io import BytesIO
from zipfile import ZipFile

import pytest
from defusedxml.ElementTree import fromstring
from hypothesis import given, settings

from service.banks.formats import qti
from service.banks.formats.source import Source
from service.banks.models import Item
from service.banks.parsed import ParsedBank
from service.errors import Invalid
from tests.service.banks.formats import xml_banks
from tests.service.banks.formats.xml_banks import PICTURE, PNG, as_shown, items, keys, zipped

CHOICE = """<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="item_1">
<responseDeclaration identifier="R" cardinality="single" baseType="identifier">
  <correctResponse><value>A</value></correctResponse></responseDeclaration>
<itemBody><p>See <img src="../media/a.png" alt="dot"/></p>
  <choiceInteraction responseIdentifier="R"><prompt>Which?</prompt>
    <simpleChoice identifier="A">One</simpleChoice>
    <simpleChoice identifier="B">Two<feedbackInline identifier="B">Even.</feedbackInline>
    </simpleChoice>
  </choiceInteraction></itemBody>
<modalFeedback identifier="general">Count.</modalFeedback>
</assessmentItem>"""

NUMERIC = """<assessmentItem>
<responseDeclaration identifier="R" baseType="float">
  <correctResponse><value>200</value></correctResponse></responseDeclaration>
<itemBody><p>It is <textEntryInteraction responseIdentifier="R"/> m.</p></itemBody>
<responseProcessing><equal toleranceMode="relative" tolerance="5"/></responseProcessing>
</assessmentItem>"""


def formatted(html):
    return f"""<material><mat_extension><mat_formattedtext type="HTML"><![CDATA[{html}]]>
    </mat_formattedtext></mat_extension></material>"""


POOL = f"""<questestinterop><assessment title="Pool"><section><item>
<presentation><flow>
  {formatted('<img alt="dot" src="@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-12_1">')}
  <response_lid ident="response"><render_choice>
    <flow_label><response_label ident="a">{formatted("One")}</response_label></flow_label>
    <flow_label><response_label ident="b">{formatted("Two")}</response_label></flow_label>
  </render_choice></response_lid></flow></presentation>
<resprocessing><respcondition title="correct">
  <conditionvar><varequal respident="response">b</varequal></conditionvar>
  <setvar variablename="SCORE" action="Set">SCORE.max</setvar></respcondition></resprocessing>
<itemfeedback ident="correct">{formatted("Yes.")}</itemfeedback>
<itemfeedback ident="incorrect">{formatted("No.")}</itemfeedback>
<itemfeedback ident="a">{formatted("Odd.")}</itemfeedback>
</item></section></assessment></questestinterop>"""


def read(data):
    source = Source(data, "quiz")
    assert qti.recognises(source)
    return qti.read(source)


def test_version_2_keeps_pictures_and_keeps_feedback_out_of_the_question():
    [item] = read(zipped({"items/1.xml": CHOICE, "media/a.png": PNG})).items
    assert (item.id, item.stem, item.solution) == (None, f"See {PICTURE}\n\nWhich?", "Count.")
    assert [(each.text, each.correct, each.why_not) for each in item.options] == [
        ("One", True, None),
        ("Two", False, "Even."),
    ]


def test_version_2_numeric():
    [item] = read(NUMERIC.encode()).items
    assert (item.answer, item.tolerance) == (200, 10)


def test_a_blackboard_pool():
    files = {"imsmanifest.xml": "<manifest/>", "res1.dat": POOL, "csfiles/a__xid-12_1.png": PNG}
    [item] = read(zipped(files)).items
    assert (item.topic, item.stem, keys(item), item.solution) == ("Pool", PICTURE, ["Two"], "Yes.")
    assert item.options[0].why_not == "Odd.\n\nNo."


@pytest.mark.parametrize(
    "xml", [CHOICE.replace(">A<", ">Z<"), POOL.replace(">b<", ">Z<")], ids="21"
)
def test_a_key_that_matches_no_choice_is_reported(xml):
    [note] = read(xml.encode()).skipped
    assert "'Z', matches no choice" in note.reason


def test_a_broken_file_does_not_spoil_the_package():
    bank = read(zipped({"1.xml": CHOICE[:-9], "2.xml": NUMERIC}))
    assert (len(bank.items), [note.where for note in bank.skipped]) == (1, ["1.xml"])


def test_a_package_without_questions_is_refused():
    with pytest.raises(Invalid, match="no QTI"):
        read(zipped({"imsmanifest.xml": "<manifest/>"}))


def test_the_manifest_lists_every_file():
    data = qti.write(ParsedBank("Bank", None, [Item(stem=PICTURE, answer=1)]))
    archive = ZipFile(BytesIO(data))
    manifest = fromstring(archive.read("imsmanifest.xml"))
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert listed == set(archive.namelist()) - {"imsmanifest.xml"}
    assert PNG in map(archive.read, listed)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(items())
def test_export_then_import_keeps_the_question(item):
    [back] = read(qti.write(ParsedBank("Bank", None, [item]))).items
    assert as_shown(back) == as_shown(item)


def test_real_files():
    xml_banks.check_real_files(qti, "qti")


def test_the_real_package_whose_keys_match_no_choice():
    bank = qti.read(xml_banks.real_file("qti/blackboard_2.1_hemoglobin.zip"))
    assert ["matches no choice" in note.reason for note in bank.skipped] == [True] * 14
