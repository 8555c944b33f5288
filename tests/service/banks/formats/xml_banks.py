"""What the tests of HTML, Moodle XML and QTI share."""

import csv
from base64 import b64decode
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import strategies as st

from service.banks.formats.source import Source
from service.banks.models import Item
from service.markup import render, render_inline
from tests.shared import SHARED

PNG_BASE64 = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)
PNG = b64decode(PNG_BASE64)
PICTURE = f"![dot](data:image/png;base64,{PNG_BASE64})"

_PIECES = [
    *("word", "é∂ŷ", "a < b", "R&D", "]]>", "<b>", "2*3*4", "x_1", "costs $5", r"\$x\$", r"\*a\*"),
    *("**bold**", "*it*", "`a<b`", "$x_1^2$", r"$\frac{a}{b} < 1$", "$$y=x$$", r"\\(", "&amp;lt;"),
    *("[site](https://example.org/a_b)", "1.", "-", "#", "a|b", "~~old~~", PICTURE),
]
lines = st.lists(st.sampled_from(_PIECES), max_size=5).map(lambda each: " ".join(["So", *each]))
_BLOCKS = ["- a\n- b", "3. a\n4. b", "```\nx = 1\n  y\n```", "| a | b |\n| - | - |\n| 1 | $x$ |"]
texts = st.tuples(lines, st.sampled_from(["", "$$\nz^2\n$$", "> said", "a  \nb", *_BLOCKS])).map(
    "\n\n".join
)


@st.composite
def items(draw):
    fields = {
        "id": "q1",
        "stem": draw(texts),
        "solution": draw(st.none() | texts),
        "topic": draw(st.sampled_from([None, "Unit 4: Nets", "I/O", "/etc", "top"])),
        "tags": draw(st.sampled_from([None, ["a", "week-1"]])),
    }
    if draw(st.booleans()):
        answer, tolerance = draw(st.sampled_from([(0, 0), (0.1, 0.2), (-1e-7, 1e-9), (1e15, 1)]))
        return Item(**fields, answer=answer, tolerance=tolerance)
    multiple = draw(st.booleans())
    names = draw(st.just(["True", "False"]) | st.just([f"{n}. {draw(lines)}" for n in range(4)]))
    keys = draw(st.sets(st.sampled_from(names), min_size=1, max_size=4 if multiple else 1))
    options = [
        {"text": name, "correct": True}
        if name in keys
        else {"text": name, "why_not": draw(st.none() | lines)}
        for name in names
    ]
    return Item(**fields, options=options, multiple=multiple)


def as_shown(item):
    options = [
        (render_inline(each.text).html, each.correct, render(each.why_not or "").html)
        for each in item.options or []
    ]
    texts = render(item.stem).html, render(item.solution or "").html
    return texts, options, item.model_dump(exclude={"stem", "solution", "options"})


def keys(item):
    return [option.text for option in item.options if option.correct]


def zipped(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def real_file(name):
    path = SHARED / "banks" / name
    if not path.exists():
        pytest.skip(f"../shared/data/banks/{name} is not beside this checkout")
    return Source(path.read_bytes(), name)


def check_real_files(format, folder):
    for row in csv.DictReader(real_file("EXPECTED.tsv").text.splitlines(), delimiter="\t"):
        source = real_file(row["file"])
        assert format.recognises(source) == row["file"].startswith(folder), row["file"]
        if format.recognises(source):
            bank = format.read(source)
            single = [item for item in bank.items if item.options and not item.multiple]
            single = [item for item in single if keys(item)[0] not in ("True", "False")]
            assert len(bank.items) + len(bank.skipped) == int(row["total"])
            assert len(single) == int(row["single_answer_mc"])
            if single:
                first = keys(single[0])[0].replace("*", "").replace("₂", "2")
                assert first.endswith(row["first_mc_correct_answer"])
