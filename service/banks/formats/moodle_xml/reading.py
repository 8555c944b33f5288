"""Reading Moodle XML."""

import re
from base64 import b64decode
from contextlib import suppress
from decimal import Decimal
from functools import partial
from html import escape
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt

from service.banks.formats import moodle
from service.banks.formats.escaping import FORMULA, plain_to_markdown
from service.banks.formats.source import Source
from service.banks.formats.xml_file import content, elements, root_name, text_at
from service.banks.formats.xml_question import Choice, Collector, Draft, number, unsupported
from service.banks.parsed import ParsedBank, check_count

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_MOODLE_MARKDOWN = MarkdownIt("js-default", {"html": True})


def recognises(source: Source) -> bool:
    return root_name(source.data) == "quiz"


def read(source: Source) -> ParsedBank:
    check_count(source.data.count(b"</questiontext>"))
    collector = Collector(ParsedBank(source.title, None))
    topic, count = "", 0
    for question, _ in elements(source.data, {"question"}):
        if path := text_at(question, "category/text") or text_at(question, "category"):
            topic = moodle.topic_of(path)
        if question.get("type", "").lower() != "category":
            count += 1
            name = " ".join(text_at(question, "name/text").split())[:60]
            where = f"question {count}" + (f" ({name})" if name else "")
            collector.add(where, partial(_fill, question, topic))
    return collector.bank


def _fill(question: Element, topic: str, draft: Draft) -> None:
    kind = question.get("type", "none").lower()
    if kind not in ("multichoice", "truefalse", "numerical"):
        raise unsupported(kind)
    stem = question.find("questiontext")
    format = "html" if stem is None else stem.get("format", "html")
    draft.fields["stem"] = _text(stem, format, draft)
    if picture := text_at(question, "image_base64"):  # before Moodle 2
        html = f'<img src="data:;base64,{escape(picture)}">'
        draft.fields["stem"] += "\n\n" + draft.markdown(html, lambda _: None)
    if text_at(question, "hidden") == "1":  # a 0 is on every question, and says nothing
        draft.fields["retired"] = True
    tags = [text_at(tag, "text") for tag in question.iterfind("tags/tag")]
    draft.file_under(text_at(question, "idnumber"), topic, tags)
    for name in ("generalfeedback", "correctfeedback"):
        draft.solution.append(_text(question.find(name), format, draft))
    draft.if_wrong.append(_text(question.find("incorrectfeedback"), format, draft))
    if any(text_at(hint, "text") for hint in question.iterfind("hint")):
        draft.warnings.append("Its hints were left out. Move them to the general feedback.")
    (_numeric if kind == "numerical" else _choices)(question, format, draft)


def _fraction(answer: Element) -> Decimal:
    if "fraction" in answer.attrib:
        return number(answer.attrib["fraction"], "fraction")
    return 100 * number(text_at(answer, "fraction") or "0", "fraction")


def _choices(question: Element, format: str, draft: Draft) -> None:
    choices, scores = [], {}
    for index, answer in enumerate(question.iterfind("answer")):
        feedback = _text(answer.find("feedback"), format, draft)
        text = _text(answer, format, draft)
        if question.get("type") == "truefalse" and text.lower() in ("true", "false"):
            text = text.title()
        choices.append(Choice(str(index), text, [feedback]))
        scores[str(index)] = _fraction(answer)
    multiple = text_at(question, "single").lower() in ("false", "0")
    if multiple:
        draft.if_wrong.append(_text(question.find("partiallycorrectfeedback"), format, draft))
    draft.set_choices(choices, draft.best(scores, multiple=multiple), multiple=multiple)


def _numeric(question: Element, format: str, draft: Draft) -> None:
    accepted = []
    for answer in question.iterfind("answer"):
        value = text_at(answer, "text") or (answer.text or "").strip()
        feedback = _text(answer.find("feedback"), format, draft)
        if _fraction(answer) >= 100:
            tolerance = number(text_at(answer, "tolerance") or "0", "tolerance")
            accepted.append((number(value, "answer"), abs(tolerance)))
            draft.solution.append(feedback)
        elif _fraction(answer) > 0:
            draft.warnings.append(f"The answer {value} earned partial credit, and is now wrong.")
        elif value == "*":
            draft.if_wrong.append(feedback)
        elif feedback:
            draft.warnings.append(f"The feedback on the wrong answer {value} was left out.")
    if unit := text_at(question, "units/unit/unit_name"):
        draft.warnings.append(f"Units are not marked. Ask for the answer in {unit} in the stem.")
    draft.set_number(accepted)


def _text(holder: Element | None, default_format: str, draft: Draft) -> str:
    """A <text>, in the format and with the files that the element around it gives."""
    if holder is None:
        return ""
    inner = holder.find("text")
    text = (holder.text or "" if inner is None else content(inner)).strip()
    format = holder.get("format", default_format)
    if format == "plain_text":
        return plain_to_markdown(text)
    if format == "markdown":
        if not re.search(r"@@PLUGINFILE@@|\\[(\[]", text) and not _TAG.search(text):
            return text
        text = _markdown_as_html(text)
    elif format == "moodle_auto_format":
        text = text.replace("\n", "<br>")
    return draft.markdown(text, partial(_file, holder))


def _markdown_as_html(text: str) -> str:
    r"""Moodle's Markdown may hold HTML, and maths in \( \). Ours would show both as typed."""
    return _MOODLE_MARKDOWN.render(FORMULA.sub(_as_entities, text))  # type: ignore[no-any-return]


def _as_entities(formula: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in formula[0])


def _file(holder: Element, address: str) -> bytes | None:
    wanted = unquote(address.partition("?")[0]).removeprefix("@@PLUGINFILE@@")
    for file in holder.iterfind("file"):
        if file.get("path", "/") + file.get("name", "") == wanted:
            with suppress(ValueError):
                return b64decode(file.text or "")
    return None
