"""Moodle's Aiken format: a question, its lettered options, then "ANSWER: B"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from service.banks.formats.escaping import plain_to_markdown
from service.banks.formats.plain_text import lines_of, opening_lines
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank
from service.errors import Invalid

_OPTION = re.compile(r"\(?([A-Za-z]) ?[.)](?![a-z]\.)\s*(.*)")
_ANSWER = re.compile(r"(?:correct )?ans(?:wers?)?(?:\s*[:=]\s*|\s+(?=[a-z]$))(.*)", re.IGNORECASE)
_EXPLANATION = re.compile(r"(?:explanation|feedback)\s*:\s*(.*)", re.IGNORECASE)
_BETWEEN_LETTERS = re.compile(r"[\s,;&.()]+|\bAND\b")


@dataclass
class _Question:
    line: int = 0
    stem: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)
    answer: str | None = None
    explanation: str = ""


def recognises(source: Source) -> bool:
    lines = opening_lines(source)
    if any(line.startswith(("items:", "<?xml")) for line in lines):
        return False
    return any(each.answer is not None and len(each.options) > 1 for each in _questions(lines))


def read(source: Source) -> ParsedBank:
    bank = ParsedBank(source.title, None)
    for question in _questions(lines_of(source.text)):
        where = f"line {question.line}"
        if not question.stem and len(question.options) < 2:
            bank.warn(where, "This option or answer belongs to no question, so it was left out.")
            continue
        try:
            keys = _keys(question)
        except Invalid as error:
            bank.skip(where, str(error))
            continue
        stem = _stem(question, bank)
        options = [
            {"text": plain_to_markdown(text), "correct": letter in keys}
            for letter, text in question.options
        ]
        solution = plain_to_markdown(question.explanation)
        bank.add_fields(
            where, stem=stem, options=options, multiple=len(keys) > 1, solution=solution
        )
    return bank


def _questions(lines: Iterable[str]) -> Iterator[_Question]:
    """Loose lines wait for the next option or answer, which shows whether they are a new stem."""
    question, loose, loose_from = _Question(), list[str](), 0
    for number, typed in enumerate(lines, start=1):
        line = typed.strip()
        option, answer = _OPTION.fullmatch(line), _ANSWER.fullmatch(line)
        letter = option[1].upper() if option else ""
        is_open = bool(question.options) and question.answer is None
        if option and letter == "A":
            if is_open and len(question.options) == 1 and not (question.stem or loose):
                # The last "option" was a stem, such as "A. Turing proposed which test?"
                loose, loose_from = [f"A. {question.options[0][1]}"], question.line
            elif question.line:
                yield question
            question = _Question(loose_from if loose else number, loose, [(letter, option[2])])
            loose = []
        elif is_open and (option or answer):
            last_letter, last_text = question.options[-1]
            question.options[-1] = (last_letter, "\n".join([last_text, *loose]).strip())
            loose = []
            if option:
                question.options.append((letter, option[2]))
            elif answer:
                question.answer = answer[1]
        elif answer:
            if question.line:
                yield question
            question, loose = _Question(loose_from if loose else number, loose, [], answer[1]), []
        elif question.options and not loose and (explained := _EXPLANATION.fullmatch(line)):
            question.explanation = f"{question.explanation}\n\n{explained[1]}".strip()
        elif line or loose:
            loose_from = loose_from if loose else number
            loose.append(typed.rstrip())
    if question.line:
        yield question
    if loose:
        yield _Question(loose_from, loose)


def _keys(question: _Question) -> set[str]:
    options = dict(question.options)
    if len(options) < 2:
        raise Invalid("It needs two or more options, on lines that start with A), B) and so on.")
    if len(options) < len(question.options):
        raise Invalid("Two options have the same letter. Give each its own.")
    if question.answer is None:
        raise Invalid("It has no answer. After the options, add a line such as ANSWER: B.")
    repeated = _OPTION.fullmatch(question.answer)
    if repeated and options.get(repeated[1].upper()) == repeated[2]:
        return {repeated[1].upper()}
    keys = set(filter(None, _BETWEEN_LETTERS.split(question.answer.upper())))
    if not keys or not keys <= options.keys():
        raise Invalid(
            f"The answer {question.answer[:40]!r} is not one of the letters {', '.join(options)}. "
            "Give the right one, as in ANSWER: B."
        )
    return keys


def _stem(question: _Question, bank: ParsedBank) -> str:
    """Aiken has no headings and no paragraphs, but people type both."""
    stem, where = "\n".join(question.stem).strip(), f"line {question.line}"
    first, _, rest = stem.partition("\n\n")
    if rest and len(first) < 100 and not re.search(r"[.?:]$|[?=(]", first, re.MULTILINE):
        bank.warn(where, f"{first!r} was taken for a heading, and left out of the question.")
        return plain_to_markdown(rest.strip())
    if rest:
        bank.warn(where, f"{first[:60]!r} and the text after its blank line became one question.")
    return plain_to_markdown(stem)
