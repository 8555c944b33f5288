"""What the heading of a column says that it holds."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from service.banks.formats.sheets.grid import Row

MOST_TITLE_ROWS = 50

# In English, Portuguese, Spanish, French and German, without spaces or accents.
_STEM = "question|stem|prompt|pergunta|questao|enunciado|pregunta|enonce|frage"
_ANSWER = "answers?|ans|responses?|respostas?|respuestas?|reponses?|antwort(?:en)?"
_CHOICE = "options?|opt?|choices?|alternatives?|alternativa|opcao|opcion|choix"
_OPTION = f"(?:{_ANSWER}|{_CHOICE}){{1,2}}"
_RIGHT = "correct[aeo]?|right|corret[ao]|certa|bonne|richtige?"
_WRONG = "wrong|incorrect[aeo]?|errada|incorreta|mauvaise|fausse|falsche?"
_WHY = "explanation|feedback|rationale|whynot|explicacao|explicacion|explication|erklarung"
_LABEL = r"(?P<label>\d{1,2}|[a-z])"
_NOTATION = "letter|number|no|index|idx|text|key"

_PATTERNS = {
    field: re.compile(pattern)
    for field, pattern in {
        "question": f"(?:{_STEM})s?(?:text|stem|title)?|q",
        "key": f"(?:(?:{_RIGHT})(?:{_OPTION})?|{_OPTION}(?:{_RIGHT})|{_ANSWER})(?:{_NOTATION})?"
        "|key|gabarito|losung|cop",
        "correct": rf"(?:{_RIGHT})(?:{_OPTION})?\d|{_OPTION}(?:{_RIGHT})\d",
        "wrong": f"(?:(?:{_OPTION})?(?:{_WRONG})(?:{_OPTION})?|distract[oe]rs?){_LABEL}?",
        "solution": f"(?:overall|general|answer|correct)?(?:{_WHY})s?|solution",
        "feedback": f"(?:{_WHY})(?:for)?(?:{_OPTION})?{_LABEL}"
        rf"|(?:{_OPTION})?(?P<before>\d{{1,2}}|[a-z])(?:{_WHY})",
        "topic": "topic|category|domain|knowledgearea|subject|chapter|tema|categoria|thema",
        "tags": "tags?",
        "id": "(?:question|item|q)?id",
        "type": "(?:question|item)?type",
        "tolerance": "tolerance|margin",
        "retired": "retired",
        "options": rf"(?:{_OPTION}){_LABEL}?(?:text)?|(?P<before>[a-j]|\d)",
    }.items()
}
_REMARK = re.compile(r"\((?!\w\)).*|\(s\)| [-–] (?!\w$).*", re.DOTALL)
_LONGEST_HEADING = 200


class Heading(NamedTuple):
    field: str
    label: str
    """The b of "Option B", or the 2 of "Feedback 2"."""


def heading(text: str) -> Heading | None:
    if len(text) > _LONGEST_HEADING or "#" in text:  # "Question #" numbers the rows.
        return None
    name = _bare(text)
    for field, pattern in _PATTERNS.items():
        if found := pattern.fullmatch(name):
            groups = found.groupdict()
            return Heading(field, groups.get("label") or groups.get("before") or "")
    return None


def says_correct(text: str) -> bool:
    """Of a heading such as "Correct answer", but not "Correct option" or "Correct answer index"."""
    pattern = f"(?:{_ANSWER})?(?:{_RIGHT})(?:{_ANSWER})?(?:text)?"
    return bool(re.fullmatch(pattern, _bare(text)))


def _bare(text: str) -> str:
    name = _REMARK.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(filter(str.isalnum, name))


def find_header(rows: Sequence[Row]) -> Row | None:
    """Of the rows that name a question and its answer, the first that names the most."""
    best, most = None, 0
    for row in rows[:MOST_TITLE_ROWS]:
        fields = [found.field for text in row.cells if text and (found := heading(text))]
        if "question" in fields and {"key", "correct"} & set(fields) and len(fields) > most:
            best, most = row, len(fields)
            if most > 2:
                break
    return best
