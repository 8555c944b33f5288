import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.banks.formats import gift
from service.banks.formats.source import Source
from service.banks.models import Item
from service.banks.parsed import ParsedBank
from tests.shared import SHARED


def read(text):
    return gift.read(Source(text.encode(), "quiz.txt"))


def only(text):
    bank = read(text)
    assert bank.skipped == []
    [item] = bank.items
    return item


def keys(item):
    return [option.text for option in item.options if option.correct]


def exported(*items):
    bank = ParsedBank("Unit 4", None)
    for number, item in enumerate(items):
        bank.add(item, f"item {number}")
    return gift.write(bank).decode(), bank.warnings


def test_escapes_and_title():
    item = only(r"::Q\:1:: 1+1\=2 \{\#\~\} {T}")
    assert (item.stem, keys(item), item.id) == ("1+1=2 {#~}", ["True"], None)


def test_category_with_a_question_on_the_next_line():
    assert only("$CATEGORY: top/Unit 4: Nets\nIs it?{T}").topic == "Unit 4: Nets"


def test_feedback_goes_to_why_not_and_solution():
    item = only("Pick{\n=a#Yes\n// aside\n~b#No,\n   never\n####Because\n}")
    assert item.solution == "Yes\n\nBecause"
    assert [(option.why_not or "").split() for option in item.options] == [[], ["No,", "never"]]


def test_true_false_gives_the_wrong_answers_feedback_first():
    item = only("Is it?{false#It is not#Quite}")
    assert (keys(item), item.options[0].why_not, item.solution) == (["False"], "It is not", "Quite")


@pytest.mark.parametrize(
    ("text", "stem"),
    [
        ("ReLU is {=convex ~concave} everywhere.", "ReLU is _____ everywhere."),
        ("What is pi? {#3.14}.", "What is pi?"),
        ("::Is it?::{T}", "Is it?"),
        ("[html]<p>Is <b>it</b>?</p>{T}", "Is **it**?"),
        ("Is <b>it</b>?{T}", "Is **it**?"),
        ("[markdown]Is **it**?{T}", "Is **it**?"),
        ("[plain]Is <b>it</b> $5?{T}", "Is <b>it</b> $5?"),
        (r"Is $\nabla W^{T} \neq \frac{1}{2}$?{T}", r"Is $\nabla W^{T} \neq \frac{1}{2}$?"),
        (r"Is \(x\) real?{T}", "Is $x$ real?"),
    ],
)
def test_stems(text, stem):
    assert only(text).stem.replace("\\_", "_") == stem


@pytest.mark.parametrize(
    ("answers", "expected", "multiple", "warning"),
    [
        ("~%50%a ~%50%b ~%-100%c", ["a", "b"], True, None),
        ("~%33.33333%a ~%33.33333%b ~%33.33333%c ~d", ["a", "b", "c"], True, None),
        ("~%70%a ~%30%b ~c", ["a", "b"], True, "equal shares"),
        ("=a ~%50%b ~c", ["a"], False, "partial credit"),
        ("\n=a#z = 1\n~b#z = 2\n", ["a"], False, "read as text"),
        ("\n=a\n~b ~c\n", ["a"], False, "new option"),
    ],
)
def test_keys(answers, expected, multiple, warning):
    bank = read(f"Pick{{{answers}}}")
    assert (keys(bank.items[0]), bank.items[0].multiple) == (expected, multiple)
    assert [warning in note.reason for note in bank.warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("answers", "answer", "tolerance", "warnings"),
    [
        ("#-4", -4, 0, 0),
        ("#3.14:1e-2", 3.14, 0.01, 0),
        ("#3.141..3.142", 3.1415, 0.0005, 0),
        ("#3:2~#Too far", 3, 2, 0),
        ("#\n=%50%10:2\n=%100%10:0#Yes\n", 10, 0, 1),
    ],
)
def test_numbers(answers, answer, tolerance, warnings):
    bank = read(f"How many?{{{answers}}}")
    [item] = bank.items
    assert (item.answer, item.tolerance, len(bank.warnings)) == (answer, tolerance, warnings)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Discuss.{}", "Essay"),
        ("Name it.{=a =b}", "Short-answer"),
        ("Match.{=a -> 1 =b -> 2}", "Matching"),
        ("Just words.", "no answers"),
        ("Pick{~a ~b}", "No option is marked"),
        ("Pick{=a =b ~c}", "2 options"),
        ("Pick{=a ~b", "braces"),
        ("A {=a ~b} and {=c ~d}", "several sets"),
        ("How many?{#3,5}", "not a number"),
        ("How many?{#}", "not a number"),
        ("How many?{#1e999}", "answer"),
    ],
)
def test_a_faulty_question_is_reported_once_and_spares_its_neighbours(text, reason):
    bank = read(f"First{{T}}\n\n// note\n{text}\n\nLast{{F}}")
    [note] = bank.skipped
    assert [item.stem for item in bank.items] == ["First", "Last"]
    assert note.where == "line 4"
    assert reason in note.reason


def test_ids_and_tags():
    bank = read("// [id:q\\]1] [tag:Week 1] [tag:frm]\nA{T}\n\n// [id:q\\]1]\nB{T}")
    assert [(item.id, item.tags) for item in bank.items] == [
        ("q]1", ["week-1", "frm"]),
        (None, None),
    ]
    assert [note.where for note in bank.warnings] == ["line 2", "line 5"]


CLEAN = "::A::Café?{\n=a\n~b\n}\n\n::B::Is it?{T}\n\nHow many?{#4}\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", " \n", "\n\n")),
        CLEAN.replace("\n\n", "\n").encode(),
    ],
)
def test_other_ways_of_saving(data):
    source = Source(data, "quiz.txt")
    assert gift.recognises(source)
    assert gift.read(source).items == read(CLEAN).items
    assert len(read(CLEAN).items) == 3


@pytest.mark.parametrize(
    "data",
    [b"", b"\x81\x00\xff", b"title: x\nitems:\n- stem: a {T}", b"Is $W^{T}$ it?\nA) a\nB) b"],
)
def test_other_files_are_not_recognised(data):
    assert not gift.recognises(Source(data, "quiz.txt"))


def test_export_escapes_feedback_and_writes_maths_that_moodle_shows():
    options = [{"text": "0", "correct": True}, {"text": "1", "why_not": "z = -0.4"}]
    item = Item(id="q1", stem="What is $x^2$?", options=options)
    text, warnings = exported(item)
    assert r"~[markdown]1#[markdown]z \= -0.4" in text
    assert r"[html]<p>What is \\(x^2\\)?</p>{" in text
    assert (only(text), warnings) == (item, [])


PIECES = [*"ab nu\\~=#{}:$%*<é\n/", "::", "####", "%50%", "[html]", "->", "$x_{1}$", r"\nabla"]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join).map(str.strip).filter(bool)


@st.composite
def items(draw):
    fields = {"stem": draw(texts), "solution": draw(st.none() | texts), "id": "q:]1"}
    fields["topic"] = draw(st.sampled_from([None, "top", "a/b", "Unit 4: Nets", r"\nabla"]))
    fields["tags"] = draw(st.sampled_from([None, ["frm", "week-1"]]))
    if draw(st.booleans()):
        answer, tolerance = draw(st.floats(-1e15, 1e15)), draw(st.floats(0, 1e15))
        return Item(**fields, answer=answer, tolerance=tolerance)
    different = st.lists(texts, min_size=2, max_size=5, unique_by=lambda text: tuple(text.split()))
    choices, multiple = draw(different | st.just(["True", "False"])), draw(st.booleans())
    right = draw(st.sets(st.sampled_from(choices), min_size=1, max_size=5 if multiple else 1))
    options = [
        {"text": text, "correct": True}
        if text in right
        else {"text": text, "why_not": draw(st.none() | texts)}
        for text in choices
    ]
    return Item(**fields, options=options, multiple=multiple)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(items())
def test_export_then_import_keeps_everything(item):
    assert only(exported(item)[0]) == item


@pytest.mark.parametrize(
    ("name", "total", "imported"),
    [
        ("moodle_questions.gift.txt", 9, 6),
        ("moodle_examples.txt", 43, 31),
        ("moodle_windows-1252.gift.txt", 3, 0),
        ("moodle_in_category.gift.txt", 4, 2),
        ("peg_multiline_feedback.gift", 2, 2),
    ],
)
def test_public_files(name, total, imported):
    path = SHARED / "banks" / "gift" / name
    if not path.exists():
        pytest.skip(f"{name} is not beside this checkout")
    source = Source(path.read_bytes(), name)
    bank = gift.read(source)
    assert gift.recognises(source)
    assert (len(bank.items), len(bank.skipped)) == (imported, total - imported)


def test_questions_with_no_blank_line_between_them_stay_apart():
    bank = read("First{T}\nSecond\n{\n=a\n~b\n}\nDiscuss.{}\n::C::Open{=a ~b\n::D::Last{F}")
    assert [item.stem for item in bank.items] == ["First", "Second", "Last"]
    assert [note.where for note in bank.skipped] == ["line 7", "line 8 ('C')"]
    assert [note.where for note in bank.warnings] == ["line 2"]


def test_code_keeps_its_indentation():
    code = "Is it valid?\n```\nif x:\n    y()\n```"
    assert only(f"[markdown]{code}\n{{T}}").stem == code


def test_a_hash_that_may_be_text_is_warned_of():
    [note] = read("Which?{=C# ~F# ~Java}").warnings
    assert "after 'C', 'F' was read" in note.reason
    assert read(r"Which?{=C\# ~F#No ~Java #}").warnings == []


def test_a_picture_that_is_not_in_the_file_is_warned_of():
    [note] = read('[html]Is it <img src="a.png">?{T}').warnings
    assert "'a.png' is not in the file" in note.reason
