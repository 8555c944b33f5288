import pytest

from service.banks.formats import aiken
from service.banks.formats.source import Source

CLEAN = "Café?\nA) yes\nB) no\nANSWER: B\n\nIt costs $5?\nA) 2*3*4\nB) a < b\nANSWER: A\n"


def read(text):
    return aiken.read(Source(text.encode(), "quiz.txt"))


def summary(bank):
    return [
        (item.stem, [option.text for option in item.options if option.correct])
        for item in bank.items
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace(") ", "."),
        CLEAN.replace("A)", "(a)").replace("B)", "(b)").replace("ANSWER: B", "Answer : b"),
        CLEAN.replace("ANSWER: B", "ANSWER: B) no"),
        CLEAN.replace("ANSWER:", "ANSWER"),
    ],
)
def test_ways_of_typing(text):
    assert aiken.recognises(Source(text.encode(), "quiz.txt"))
    bank = read(text)
    assert summary(bank) == [("Café?", ["no"]), ("It costs $5?", ["2*3*4"])]
    assert bank.skipped == bank.warnings == []


def test_a_heading_is_left_out_with_a_warning():
    bank = read("Unit 4\n\n" + CLEAN)
    assert bank.items == read(CLEAN).items
    assert "Unit 4" in bank.warnings[0].reason


@pytest.mark.parametrize(
    "stem", ["A. Turing made what?", "E. coli is what?", "Which?\nI. x\nII. y"]
)
def test_stems_that_look_like_options(stem):
    [(text, keys)] = summary(read(f"{stem}\nA. a\nB. b\nANSWER: A"))
    assert (text.replace("\\\n", "\n").split(), keys) == (stem.split(), ["a"])


def test_several_keys_a_wrapped_option_and_an_explanation():
    [item] = read("Pick\nA) a\nmore\nB) b\nC) c\nANSWER: A, C\nExplanation: So.").items
    assert [option.correct for option in item.options] == [True, False, True]
    assert (item.multiple, item.solution) == (True, "So.")
    assert item.options[0].text.endswith("more")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Pick\nA) a\nANSWER: A", "two or more"),
        ("Pick\nANSWER: A", "two or more"),
        ("Pick\nA) a\nB) b", "no answer"),
        ("Pick\nA) a\nB) b\nANSWER: C", "not one of the letters A, B"),
        ("Pick\nA) a\nB) b\nANSWER: A or B", "not one of the letters"),
        ("Pick\nA) a\nB) b\nB) c\nANSWER: B", "same letter"),
    ],
)
def test_a_faulty_question_is_reported_once_and_spares_the_next(text, reason):
    bank = read(f"\n{text}\n\n{CLEAN}")
    [note] = bank.skipped
    assert bank.items == read(CLEAN).items
    assert note.where == "line 2"
    assert reason in note.reason


@pytest.mark.parametrize("data", [b"", b"\x81\x00\xff", b"Pick{=a ~b}", b"stem: x\nanswer: 4"])
def test_other_files_are_not_recognised(data):
    assert not aiken.recognises(Source(data, "quiz.txt"))
