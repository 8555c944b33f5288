import csv
from datetime import datetime
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from service.banks.formats import archive, sheets
from service.banks.formats.sheets import grid
from service.banks.formats.sheets.number_formats import shown
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank
from service.errors import Invalid, TooLarge
from tests.shared import SHARED

HEADER = "Question,A,B,C,Answer\n"
CAPITALS = HEADER + "France?,Rome,Paris,Oslo,B\nNorway?,Rome,Paris,Oslo,C\n"
CITIES = [["Question", "A", "B", "Answer"], ["France?", "Rome", "Paris", "B"]]


def read(content, *columns):
    data = content.encode() if isinstance(content, str) else content
    return sheets.read(Source(data, "quiz", dict(each.split("=") for each in columns)))


def keys(bank):
    return ["+".join(each.text for each in item.options if each.correct) for item in bank.items]


def texts(bank):
    return [option.text for option in bank.items[0].options]


def xlsx(formats=(), hidden=(), **pages):
    book = Workbook()
    for name, rows in pages.items():
        page = book.create_sheet(name)
        page.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            page.append(row)
        for cell, number_format in dict(formats).items():
            page[cell].number_format = number_format
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CAPITALS,
        CAPITALS.encode("utf-16"),
        CAPITALS.replace(",", ";"),
        CAPITALS.replace(",", "\t"),
        CAPITALS.replace(",", ", "),
        CAPITALS.replace("\n", "\r"),
        CAPITALS.replace("\n", "\r\n,,,,\r\n"),
        CAPITALS.replace("\n", ",\n").replace("Answer,", "Answer"),
        CAPITALS.replace(",", ",,"),
        CAPITALS.replace(HEADER, HEADER.upper()).replace("B\n", "b\n"),
        CAPITALS.removeprefix(HEADER),
        "Capitals\n\n" + CAPITALS.removeprefix(HEADER),
        "sep=|\n" + CAPITALS.replace(",", "|"),
        "Capitals, rivers, and more\n\n" + CAPITALS.replace(",", ";"),
        CAPITALS + HEADER,
        xlsx(One=[["Capitals"], [], *([None, *row.split(",")] for row in CAPITALS.split())]),
    ],
    ids=range(16),
)
def test_a_file_reads_the_same_however_it_is_saved(saved):
    bank = read(saved)
    assert (bank.items, bank.skipped) == (read(CAPITALS).items, [])
    assert keys(bank) == ["Paris", "Oslo"]
    assert sheets.recognises(Source(saved if isinstance(saved, bytes) else saved.encode(), "quiz"))


@pytest.mark.parametrize("data", [b"", b"\xff\x00\x81", b"<quiz/>", b"Why? {=a ~b}", b"a: 1\nb: 2"])
def test_other_files_are_not_recognised(data):
    assert not sheets.recognises(Source(data, "quiz.txt"))


@pytest.mark.parametrize(
    ("key", "named"),
    [
        *((key, "Oslo") for key in ["C", "(c)", "Option C", "C) Oslo", "3", "3.0", "OSLO"]),
        *((key, "Rome+Oslo") for key in ["A, C", "AC", "a and c", "1;3", "Rome|Oslo"]),
        ("0", "Rome"),
    ],
)
def test_the_ways_to_write_a_key(key, named):
    bank = read(f'{HEADER}Where?,Rome,Paris,Oslo,"{key}"')
    assert keys(bank) == [named]
    assert bank.items[0].multiple == ("+" in named)


def test_numeric_options_with_a_numeric_key_need_saying():
    file = HEADER + "1+1?,2,3,4,2\n1+2?,3,1,2,3\n"
    with pytest.raises(Invalid, match=r"(?s)5 \(E\): 'Answer', '2'.*key-as=text.*key-as=number"):
        read(file)
    assert keys(read(file, "key-as=text")) == ["2", "3"]
    assert keys(read(file, "key-as=number")) == ["3", "2"]
    assert keys(read(file + "Where?,Rome,Paris,Oslo,Oslo")) == ["2", "3", "Oslo"]


def test_counting_from_0_or_1_is_decided_by_the_whole_column():
    file = HEADER + "One?,x,y,z,1\nTwo?,x,y,z,2\n"
    with pytest.raises(Invalid, match="key-as=number-from-0"):
        read(file)
    assert keys(read(file + "Three?,x,y,z,3")) == ["x", "y", "z"]
    assert keys(read(file + "Three?,x,y,z,0\nFour?,x,y,z,0")) == ["y", "z", "x", "x"]
    assert keys(read(file.replace("A,B,C", "Option 1,Option 2,Option 3"))) == ["x", "y"]
    with pytest.raises(Invalid, match="more than one way"):
        read(file + "Three?,x,y,z,0\nFour?,x,y,z,3")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Spain?,Rome,Paris,,C", "names none of its options"),
        ("Spain?,Rome,Paris,Oslo,", "answer is empty"),
        (",Rome,Paris,Oslo,A", "question is empty"),
        ("Spain?,,,,Madrid", "no options"),
        ('"Spain?,Rome,Paris,Oslo,A', "quotation mark"),
        ("Spain, then?,Rome,Paris,Oslo,A", "6 cells, more than the 5"),
        ("Spain, then?,Rome,Paris,A,", "6 cells, more than the 5"),
    ],
)
def test_a_bad_row_is_skipped_with_its_line_and_spoils_no_other(row, reason):
    bank = read(f"{CAPITALS}{row}\nItaly?,Rome,Paris,Oslo,A\n")
    [note] = bank.skipped
    assert note.where == "line 4"
    assert reason in note.reason
    assert keys(bank) == ["Paris", "Oslo", "Rome"]


def test_a_long_row_is_not_shifted_when_there_is_no_header():
    rows = [line.split(",") for line in [*CAPITALS.split()[1:], "So,Italy?,Rome,Oslo,Oslo,A"]]
    [note] = read(xlsx(One=rows)).skipped
    assert (note.where, "more than the 5" in note.reason) == ("sheet 'One', row 3", True)


def test_udemy_keys_count_from_1_and_feedback_is_kept():
    bank = read(
        "Question,Question Type,Answer Option 1,Explanation 1,Answer Option 2,Explanation 2,"
        "Correct Answers,Overall Explanation,Domain\n"
        "1+1?,multi-select,2,Yes.,1,Too few.,1,Count.,Sums\n"
    )
    [item] = bank.items
    assert (keys(bank), item.multiple, item.topic) == (["2"], True, "Sums")
    assert (item.options[1].why_not, item.solution) == ("Too few.", "Yes.\n\nCount.")


def test_kahoot_keys_count_from_1_and_its_spare_rows_are_no_questions():
    answers = [f"Answer {number} - max 75 characters" for number in (1, 2)]
    last = ["Time limit (sec)", "Correct answer(s) - choose at least one"]
    header = [None, "Question - max 120 characters", *answers, *last]
    bank = read(xlsx(One=[[None, "Quiz template"], header, [1, "1+1?", 2, 1, 20, 1], [2]]))
    assert (keys(bank), bank.skipped) == (["2"], [])
    assert "Time limit" in bank.warnings[0].reason


def test_a_correct_column_beside_wrong_ones():
    bank = read("Question,Correct,Wrong 1,Wrong 2,Feedback 1,Feedback 2\n1+1?,2,1,3,Low.,High.")
    assert keys(bank) == ["2"]
    assert [option.why_not for option in bank.items[0].options] == [None, "Low.", "High."]


@pytest.mark.parametrize("marks", ["Correct,Correct", "Correct 1,Correct 2"])
def test_columns_that_mark_each_option_are_not_taken_for_a_key(marks):
    with pytest.raises(Invalid, match="not recognised"):
        read(f"Question,Option 1,Option 2,{marks}\nWhere?,Rome,Oslo,0,1")


def test_true_false_and_numeric_questions_need_no_options():
    bank = read("Question;Answer;Tolerance\nIs it?;false;\nHow far?;2,5;0,1\nHow many?;1,000;\n")
    assert [option.correct for option in bank.items[0].options] == [False, True]
    assert (bank.items[1].answer, bank.items[1].tolerance) == (2.5, 0.1)
    assert "two ways" in bank.skipped[0].reason


@pytest.mark.parametrize(
    "columns",
    [
        "question=vraag options=een,twee key=goed",
        "question=B options=C-D key=A",
        "question=2 options=3:4 key=1 header=1",
    ],
)
def test_unknown_columns_are_shown_and_can_be_mapped(columns):
    file = "Goed,Vraag,Een,Twee\nB,France?,Rome,Paris\n"
    with pytest.raises(Invalid, match=r"(?s)2 \(B\): 'Vraag', 'France\?'.*--column FIELD=COLUMN"):
        read(file)
    bank = read(file, *columns.split())
    assert (keys(bank), bank.skipped) == (["Paris"], [])


def test_a_first_row_that_could_be_a_header_needs_saying():
    file, columns = "France?,Paris,Rome\n", ["question=1", "correct=2", "wrong=3"]
    with pytest.raises(Invalid, match="header=none"):
        read(file, *columns)
    assert keys(read(file, *columns, "header=none")) == ["Paris"]


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ("colour=1", "not a field"),
        ("key-as=roman", "number-from-0"),
        ("key=Z", "no column 'z'"),
        ("key=1-2", "one column"),
        ("question=A options=2-4", "mapped twice"),
        ("header=9", "no header"),
    ],
)
def test_a_bad_mapping_says_why(columns, reason):
    with pytest.raises(Invalid, match=reason):
        read(CAPITALS, *columns.split())


def test_options_are_kept_as_typed():
    typed = ["None", "No", "NaN", "0.40", "007"]
    header = ["Question", *"ABCDE", "Answer"]
    assert texts(read(f"{','.join(header)}\nWhich?,{','.join(typed)},None")) == typed
    rows = [header, ["Which?", *typed[:3], 0.4, 7, "D"]]
    assert texts(read(xlsx({"E2": "0.00", "F2": "000"}, One=rows))) == typed


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0.00", "0.13"),
        (-0.25, "0.0%", "-25.0%"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (-3, "0_);\\(0\\)", "(3)"),
        (2.5, "0.0#\\ [$€-407]", "2.5 €"),
        (1.5, "# ?/?", "1 1/2"),
        (0.00012, "0.0E+00", "1.2E-04"),
        (12, "@", "12"),
    ],
)
def test_a_number_is_read_as_its_cell_shows_it(value, number_format, text):
    assert shown(value, number_format) == text


def test_options_that_became_dates_are_warned_of_and_not_guessed():
    rows = [CITIES[0], ["Half?", datetime.fromisoformat("2024-01-02"), "2", "A"]]
    for bank, where in [
        (read("Question,A,B,Answer\nHalf?,2-Jan,2,A"), "line 2"),
        (read(xlsx({"B2": "d-mmm"}, One=rows)), "sheet 'One', row 2"),
    ]:
        [note] = bank.warnings
        assert (keys(bank), note.where, "is a date" in note.reason) == (["2-Jan"], where, True)


@pytest.mark.parametrize(("cell", "reason"), [("=1+1", "no result"), ("#DIV/0!", "the error")])
def test_a_cell_with_no_value_is_not_dropped(cell, reason):
    rows = [["Question", "A", "B", "C", "Answer"], ["Which?", 1, 3, cell, "A"]]
    assert reason in read(xlsx(One=rows)).skipped[0].reason


def test_every_sheet_is_read_or_reported():
    other = [["Answer", "Question", "A", "B"], ["A", "Italy?", "Rome", "Paris"]]
    file = xlsx(hidden=["Old"], Notes=[["Read me"]], One=CITIES, Two=other, Old=other)
    bank = read(file)
    assert keys(bank) == ["Paris", "Rome"]
    assert {note.where for note in bank.warnings} == {"sheet 'Notes'", "sheet 'Old'"}
    assert keys(read(file, "sheet=old")) == ["Rome"]


def test_ids_are_used_only_if_they_are_unique():
    file = "ID,Question,A,B,Answer\nq1,One?,x,y,A\n{},Two?,x,y,B"
    assert [item.id for item in read(file.format("q2")).items] == ["q1", "q2"]
    assert [item.id for item in read(file.format("q1")).items] == [None, None]


def test_cells_are_plain_text_unless_said_otherwise():
    file = HEADER + "<b>Where</b>?,*x*,y,z,A"
    assert texts(read(file))[0] == r"\*x\*"
    assert texts(read(file, "markup=markdown"))[0] == "*x*"
    assert read(file, "markup=html").items[0].stem == "**Where**?"


def test_damaged_and_old_workbooks_are_refused():
    with ZipFile(hollow := BytesIO(), "w") as package:
        package.writestr("xl/workbook.xml", "<")
    for data in (hollow.getvalue(), xlsx(One=CITIES)[:-30]):
        with pytest.raises(Invalid, match="damaged"):
            read(data)
    with pytest.raises(Invalid, match="Save it as XLSX"):
        read(b"\xd0\xcf\x11\xe0" + bytes(100))


def test_limits(monkeypatch):
    with pytest.raises(TooLarge, match="200 columns"):
        read(CAPITALS + "x," * 201)
    monkeypatch.setattr(grid, "MOST_ROWS", 1)
    for file in (CAPITALS, xlsx(One=CITIES)):
        with pytest.raises(TooLarge, match="rows"):
            read(file)
    monkeypatch.setattr(archive, "MOST_UNPACKED_BYTES", 100)
    with pytest.raises(TooLarge, match="unpacks"):
        read(xlsx(One=CITIES))


TEXT = st.text("aAB12é=+-@'\",;\t\n *$\\", min_size=1, max_size=8).map(str.strip).filter(bool)


@st.composite
def questions(draw):
    fields = {"stem": draw(TEXT), "solution": draw(st.none() | TEXT), "tags": ["a", "b-1"]}
    fields |= {"topic": draw(st.none() | TEXT), "retired": draw(st.booleans())}
    if draw(st.booleans()):
        return fields | {"answer": draw(st.floats(-1e9, 1e9)), "tolerance": draw(st.floats(0, 9))}
    options = draw(st.lists(TEXT, min_size=2, max_size=6, unique_by=lambda t: tuple(t.split())))
    right = draw(st.sets(st.sampled_from(options), min_size=1))
    return fields | {
        "multiple": len(right) > 1 or draw(st.booleans()),
        "options": [
            {"text": text, "correct": True} if text in right else {"text": text, "why_not": text}
            for text in options
        ],
    }


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(questions(), min_size=1, max_size=4))
def test_an_export_runs_no_formula_and_reads_back_the_same(drawn):
    bank = ParsedBank("Quiz", None)
    for number, fields in enumerate(drawn):
        bank.add_fields(f"item {number}", id=f"q{number}", **fields)
    data = sheets.write(bank)
    for separator in ",;\t":
        rows = csv.reader(StringIO(data.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    back = read(data)
    assert (back.items, back.skipped, back.warnings) == (bank.items, [], [])


@pytest.mark.parametrize(
    ("name", "total", "first"),
    [
        ("csv/mmlu_machine_learning_test.csv", 105, "False, True"),
        ("csv/male_voices_quiz.csv", 16, "Up to an inch and a half"),
        ("xlsx/kahoot_voices.xlsx", 16, "Keep singing gently and with good technique"),
        ("xlsx/teacher_sheet_pt.xlsx", 1, "80"),
    ],
)
def test_public_banks(name, total, first):
    if not (path := SHARED / "banks" / name).exists():
        pytest.skip(f"{name} is not beside this checkout")
    bank = read(path.read_bytes())
    assert (len(bank.items) + len(bank.skipped), keys(bank)[0]) == (total, first)
    assert all("repeats" in note.reason for note in bank.skipped)
