import pytest

from service.banks.formats import blackboard
from service.banks.formats.source import Source

CLEAN = (
    'MC\t"To be" is <b>whose</b>?\tHamlet\tcorrect\t<br>\tincorrect\n'
    "MA\tPick\ta\tcorrect\tb\tincorrect\tc\tcorrect\n"
    "TF\tCafé costs $5\tfalse\n"
    "NUM\tHow many?\t-4.5\t0.1\n"
)


def read(text):
    return blackboard.read(Source(text.encode(), "quiz.txt"))


def test_each_supported_type():
    choice, several, truth, numeric = read(CLEAN).items
    assert (choice.stem, choice.multiple) == ('"To be" is **whose**?', False)
    assert [option.text for option in choice.options] == ["Hamlet", "<br>"]
    assert [option.correct for option in several.options] == [True, False, True]
    assert several.multiple
    assert (truth.stem, truth.options[1].correct) == ("Café costs $5", True)
    assert (numeric.answer, numeric.tolerance) == (-4.5, 0.1)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\t\t\r\n\r\n"),
        CLEAN.replace("correct", "CORRECT").replace("MC", "mc").replace("false", "FALSE"),
        CLEAN.replace('"To be" is <b>whose</b>?', '"""To be"" is <b>whose</b>?"'),
        "Unit 4\nType\tQuestion\n" + CLEAN.strip(),
    ],
)
def test_other_ways_of_saving(text):
    assert blackboard.recognises(Source(text.encode(), "quiz.txt"))
    assert (read(text).items, read(text).skipped) == (read(CLEAN).items, [])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("ESS\tDiscuss.", "Essay"),
        ("XX\tPick\ta\tcorrect", "not a question type"),
        ("MC\tPick", "no answer"),
        ("MC\tPick\ta\tcorrect\tb", "'b' is followed by ''"),
        ("MC\tPick\ta\tcorrect\tb\tcorrect", "2 options"),
        ("MA\tPick\ta\tincorrect\tb\tincorrect", "0 options"),
        ("TF\tIs it?\tmaybe", "true or false"),
        ("NUM\tHow many?\t1,234", "not a number"),
    ],
)
def test_a_faulty_row_is_reported_with_its_line(row, reason):
    bank = read(f'TF\t"Two\nlines"\ttrue\n{row}\n{CLEAN}')
    [note] = bank.skipped
    assert (len(bank.items), note.where) == (5, "line 3")
    assert reason in note.reason


@pytest.mark.parametrize(
    "data", [b"", b"\x81\x00\xff", b"Type\tQuestion\tA\tB\tKey\nMC\tPick\ta\tb\tA\n"]
)
def test_other_files_are_not_recognised(data):
    assert not blackboard.recognises(Source(data, "quiz.tsv"))
