"""Writing Moodle XML."""

from base64 import b64encode
from xml.etree.ElementTree import Element

from service.banks.formats import moodle
from service.banks.formats.xml_file import DECLARATION, add
from service.banks.formats.xml_question import html_with_files, written
from service.banks.models import Item
from service.banks.parsed import ParsedBank


def write(bank: ParsedBank) -> bytes:
    parts, topic = [DECLARATION, "<quiz>\n"], ""
    for item in bank.items:
        where = bank.place_of(item)
        if item.topic_or_default() != topic:
            topic = item.topic_or_default()
            parts.append(written(_category(topic), bank, where))
        moodle.warn_of_unlisted_grade(bank, item)
        parts.append(written(_question(item), bank, where))
    return "".join([*parts, "</quiz>\n"]).encode()


def _category(topic: str) -> Element:
    category = Element("question", type="category")
    add(category, "category/text", moodle.category_of(topic))
    return category


def _question(item: Item) -> Element:
    true_false = item.is_true_false()
    kind = "truefalse" if true_false else "multichoice" if item.options else "numerical"
    question = Element("question", type=kind)
    add(question, "name/text", item.name())
    _add_text(question, "questiontext", item.stem)
    _add_text(question, "generalfeedback", item.solution)
    add(question, "defaultgrade", "1")
    add(question, "hidden", str(int(item.retired)))
    add(question, "idnumber", item.name())
    if kind == "multichoice":
        add(question, "single", "false" if item.multiple else "true")
        add(question, "shuffleanswers", "true")
        add(question, "answernumbering", "ABCD")
    if kind == "numerical":
        answer = add(question, "answer", fraction="100")
        add(answer, "text", repr(item.answer))
        add(answer, "tolerance", repr(item.tolerance))
    keys = sum(option.correct for option in item.options or [])
    for option in item.options or []:
        # Without a penalty, ticking every box would earn full marks.
        fraction = 100 / keys if option.correct else -100 if item.multiple else 0
        text = option.text.lower() if true_false else option.text
        answer = _add_text(question, "answer", text, inline=True)
        answer.set("fraction", f"{fraction:.7g}")
        _add_text(answer, "feedback", option.why_not)
    if item.tags:
        tags = add(question, "tags")
        for tag in item.tags:
            add(tags, "tag/text", tag)
    return question


def _add_text(parent: Element, name: str, markdown: str | None, *, inline: bool = False) -> Element:
    files: dict[str, bytes] = {}
    holder = add(parent, name, format="html")
    add(holder, "text", html_with_files(markdown or "", "@@PLUGINFILE@@", files, inline=inline))
    for file, data in files.items():
        add(holder, "file", b64encode(data).decode(), name=file, path="/", encoding="base64")
    return holder
