"""A paper to print, and its separate key. Each is one HTML file that fetches and runs nothing."""

from collections.abc import Iterable, Mapping
from html import escape

from service.banks.formats.lettering import Lettered, lettered
from service.banks.parsed import ParsedBank
from service.markup import render, render_inline

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
@page { margin: 18mm; @bottom-center { content: counter(page); font: 9pt serif } }
body { font: 11pt/1.45 Georgia, serif; color: #000; background: #fff; overflow-wrap: anywhere }
@media screen { body { max-width: 46em; margin: 2em auto; padding: 0 1em } }
header { border-bottom: 1pt solid; margin-bottom: 1.4em }
h1 { font-size: 1.6em; margin: 0 0 .4em }
section :is(h1, h2, h3, h4, h5, h6) { font-size: 1em; margin: 0 0 .4em }
p, ol, ul, pre, table { margin: 0 0 .5em }
section { margin-bottom: 1.2em }
.paper section, .row .row, .answers li, table { break-inside: avoid }
.row { display: flex; gap: .5em; align-items: baseline }
.row > b { min-width: 1.6em; white-space: nowrap }
.row > div { flex: 1; min-width: 0 }
.row .row { margin-bottom: .25em }
.row .row p { margin-bottom: 0 }
.label { font-style: italic; margin: .5em 0 .2em; break-after: avoid }
.blank { display: inline-block; width: 14em; margin: 1em 1.5em 0 .3em; border-bottom: .5pt solid }
.answers { columns: 9em; list-style: none; padding: 0 }
img { max-width: 100%; max-height: 110mm; vertical-align: top }
pre { white-space: pre-wrap }
table { border-collapse: collapse }
th, td { border: .5pt solid; padding: .15em .6em; overflow-wrap: break-word }
math { font-family: 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', math }
math[display=block] { margin: .5em 0 }
"""
_BLANK = '<span class="blank"></span>'


def write(bank: ParsedBank) -> bytes:
    """The questions alone. Ids, topics and tags are left out, since they can hint at a key."""
    questions = lettered(bank)
    heading = (
        f"{render(bank.description or '').html}<p>Name:{_BLANK} Date:{_BLANK}</p>"
        f"<p>{len(questions):,} question{'s' * (len(questions) != 1)}. "
        "Choose one option unless the question says otherwise.</p>"
    )
    return _page("paper", bank.title, heading, map(_question, questions))


def write_key(bank: ParsedBank) -> bytes:
    """A list to mark from, then each question's key, solution and why-nots."""
    questions = lettered(bank)
    answers = "".join(
        f"<li><b>{number}.</b> {', '.join(question.keys) or question.number}</li>"
        for number, question in enumerate(questions, start=1)
    )
    heading = f'<ol class="answers">{answers}</ol>'
    return _page("key", f"{bank.title}: key", heading, map(_explanation, questions))


def _question(question: Lettered) -> str:
    options = {letter: render_inline(each.text).html for letter, each in question.options.items()}
    return (
        render(question.item.stem or "").html
        + _label(question.instruction)
        + (_rows(options) or f"<p>Answer:{_BLANK}</p>")
    )


def _explanation(question: Lettered) -> str:
    keys = {letter: render_inline(key.text).html for letter, key in question.keys.items()}
    working = "".join(render(text).html for text in question.working)
    why_nots = {
        letter: f"<p>{render_inline(question.options[letter].text).html}</p>{render(why).html}"
        for letter, why in question.why_nots.items()
    }
    parts = {
        "Answer": _rows(keys) or f"<p><b>{question.number}</b></p>",
        "Solution": working,
        "Why not": _rows(why_nots),
    }
    explained = "".join(_label(label) + html for label, html in parts.items() if html)
    return render(question.item.stem or "").html + explained


def _label(text: str) -> str:
    return f'<p class="label">{text}</p>' if text else ""


def _rows(by_letter: Mapping[str, str]) -> str:
    return "".join(_row(letter, html) for letter, html in by_letter.items())


def _row(mark: str | int, html: str) -> str:
    return f'<div class="row"><b>{mark}.</b><div dir="auto">{html}</div></div>'


def _page(kind: str, title: str, heading: str, questions: Iterable[str]) -> bytes:
    sections = "\n".join(
        f"<section>{_row(number, html)}</section>" for number, html in enumerate(questions, start=1)
    )
    return f"""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{_STYLE}</style>
</head>
<body class="{kind}">
<header><h1>{escape(title)}</h1>{heading}</header>
{sections}
</body>
</html>
""".encode()
