"""One target for each parser: how to call it, and the inputs that fuzzing starts from.

A target returns if the parser reads its input or refuses it with an error of its own.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from openpyxl import Workbook

from question_gen import typed
from question_gen.templates.formulas import Scope, TemplateError, holds
from question_gen.templates.functions import FUNCTIONS
from service import markup
from service.banks import proofreading
from service.banks.formats import registry
from service.banks.formats.source import Source
from service.errors import Invalid, TooLarge
from tests.service.banks.formats.test_qti import CHOICE, NUMERIC, POOL

SAMPLES = Path(__file__).parent / "samples"

# A changed byte in a zip only fails its checksum. So a zip is also fuzzed laid flat, as its
# entries under these headings, and is zipped just before it is read.
_ENTRY = re.compile(rb"\n=== ([\w./\[\]-]+)\n")


@dataclass(frozen=True)
class Target:
    call: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def _import(formats, data):
    """Recognise it, as an upload is, then read it as each format whatever it looks like."""
    source = Source(_zipped(data) if _ENTRY.match(data) else data, "quiz")
    with suppress(Invalid, TooLarge):
        registry.recognise(source)
    for format in formats:
        with suppress(Invalid, TooLarge):
            bank = registry.read(source, format)
            # Whatever was read must survive being sent as JSON.
            for each in (*bank.items, *bank.skipped, *bank.warnings, *proofreading.warnings(bank)):
                each.model_dump_json()


def _formula(data):
    scope = Scope("step 1", ["w", "x"], {"f": ["relu", "tanh"]})
    with suppress(TemplateError):
        formula = scope.formula(data.decode(errors="replace"))
        for w, x in ((0.5, 3.0), (0.0, -1.0), (1e15, 1e-9)):
            holds(formula, {"w": w, "x": x, "f": "relu"})


def _typed_answer(data):
    text = data.decode(errors="replace")[:100]  # the API takes no longer one
    for unit in ("number", "count", "probability"):
        with suppress(typed.Unclear):
            typed.Numeric(0.4349, 2, unit).accepts(typed.read(text, unit))


def _markup(data):
    for read in (markup.render, markup.render_inline, markup.steps):
        read(data.decode(errors="replace"))


def _zipped(flat):
    parts, file = _ENTRY.split(flat)[1:], BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in dict(zip(parts[::2], parts[1::2], strict=True)).items():
            archive.writestr(name.decode()[:200], data)
    return file.getvalue()


def _both_ways(zipped):
    with ZipFile(BytesIO(zipped)) as archive:
        names = [name for name in archive.namelist() if not re.search("theme/|docProps/", name)]
        flat = b"".join(b"\n=== %s\n%s" % (name.encode(), archive.read(name)) for name in names)
    return [flat, zipped]


def _samples(*names):
    return [(SAMPLES / name).read_bytes() for name in names]


def _exported(format, sample="bank.yaml"):
    return registry.write(registry.read(Source(*_samples(sample), sample)), format)


def _workbook():
    book, file = Workbook(), BytesIO()
    book.active.append(["Question", "A", "B", "C", "Answer"])
    book.active.append(["Which?", 0.5, True, "=1+1", "A"])
    book.active.append(["And?", 0.25, 1200, "x", 2])
    book.active["B3"].number_format = "0.0%"
    book.active["C3"].number_format = '"$"#,##0.00;(0.0E+00)'
    book.save(file)
    return file.getvalue()


def _texts(*texts):
    return [text.encode() for text in texts]


def _importer(formats, seeds):
    return Target(partial(_import, formats.split()), seeds)


TARGETS = {
    "gift": _importer("gift", lambda: [*_samples("quiz.gift"), _exported("gift")]),
    "sheets": _importer(
        "csv",
        lambda: [*_samples("letters.csv", "keys.tsv"), _exported("csv"), *_both_ways(_workbook())],
    ),
    "qti": _importer(
        "qti", lambda: [*_texts(CHOICE, NUMERIC, POOL), *_both_ways(_exported("qti"))]
    ),
    "bank-file": _importer(
        "yaml json", lambda: [*_samples("bank.yaml", "template.yaml"), _exported("json")]
    ),
    "moodle-xml": _importer("moodle-xml", lambda: [_exported("moodle-xml")]),
    "blackboard": _importer("blackboard", lambda: _samples("blackboard.txt")),
    "markup": Target(
        _markup,
        lambda: _texts(
            "1. A 3$\\times$3 *kernel*, 2*3*4\n2. $$\\frac{a_1}{\\sqrt[3]{b^2}}$$",
            "| a | b |\n| - | -: |\n| `x` | [y](mailto:a@b) ![z](data:image/png;base64,AA) |",
            "> $\\begin{pmatrix}1&2\\\\3&4\\end{pmatrix} \\left(\\text{é}·\\color{red}x\\right)$",
        ),
    ),
    "formulas": Target(
        _formula,
        lambda: _texts(
            "−w × x ^ 2 // 3 % 1e3 if 0 < w ≤ pi and not x else +e",
            'f in ("relu", "tanh") or f != "relu"',
            *(
                f"{name}({', '.join('wx2' * 2)[: 3 * each[1] - 2]})"
                for name, each in FUNCTIONS.items()
            ),
        ),
    ),
    "aiken": _importer("aiken", lambda: _samples("quiz.aiken")),
    "typed-answers": Target(
        _typed_answer, lambda: _texts("≈ −.43", "43 %", "1,30,002.5", "13 002,5", "3/4", "1.5e-3")
    ),
}
