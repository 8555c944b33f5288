"""Writing a GIFT file."""

from service.banks.formats import html, moodle
from service.banks.formats.gift.escapes import escape
from service.banks.models import Item, ItemOption
from service.banks.parsed import ParsedBank


def write(bank: ParsedBank) -> bytes:
    paragraphs, topic = [f"// {' '.join(bank.title.split())}".replace("[", "(")], ""
    for item in bank.items:
        if item.topic_or_default() != topic:
            topic = item.topic_or_default()
            paragraphs.append(_category(topic))
        paragraphs.append(_question(item))
        moodle.warn_of_unlisted_grade(bank, item)
    return ("\n\n".join(paragraphs) + "\n").encode()


def _category(topic: str) -> str:
    name = " ".join(topic.splitlines()).replace("\\", "\\\\")
    return f"$CATEGORY: {moodle.category_of(name)}"


def _question(item: Item) -> str:
    name = item.name()
    labels = ["id:" + name.replace("]", "\\]"), *(f"tag:{tag}" for tag in item.tags or [])]
    markup, stem = _marked_up(item.stem or "")
    answers = _answers(item, markup)
    if item.solution:
        answers.append("####" + _text(item.solution, markup))
    return "\n".join(
        [
            "// " + " ".join(f"[{label}]" for label in labels),
            f"::{escape(name)}::[{markup}]{stem}{{{'' if item.options else '#'}",
            *(f"\t{answer}" for answer in answers),
            "}",
        ]
    )


def _answers(item: Item, markup: str) -> list[str]:
    if not item.options:
        return [f"={item.answer!r}:{item.tolerance!r}"]
    keys = [option for option in item.options if option.correct]
    if item.is_true_false():
        [wrong] = [option for option in item.options if not option.correct]
        feedback = _feedback(wrong, markup) or ("#" if keys[0].why_not else "")
        return [keys[0].text.upper() + feedback + _feedback(keys[0], markup)]
    # Without a penalty, ticking every box would earn full marks in Moodle.
    right, other = (
        (f"~%{round(100 / len(keys), 5):.7g}%", "~%-100%") if item.multiple else ("=", "~")
    )
    return [
        (right if option.correct else other)
        + _text(option.text, markup, inline=True)
        + _feedback(option, markup)
        for option in item.options
    ]


def _feedback(option: ItemOption, markup: str) -> str:
    return "#" + _text(option.why_not, markup) if option.why_not else ""


def _text(markdown: str, stem_markup: str, *, inline: bool = False) -> str:
    """Naming the markup also keeps a leading %50% or [html] from being read as syntax."""
    markup, text = _marked_up(markdown, inline=inline)
    return text if markup == stem_markup and text[:1] not in "%[" else f"[{markup}]{text}"


def _marked_up(markdown: str, *, inline: bool = False) -> tuple[str, str]:
    """Moodle's Markdown has no $maths$, so formulas go as HTML wherever that loses nothing."""
    if markdown.count("$") > 1:
        page = html.from_markdown(markdown, inline=inline)
        if html.to_markdown(page)[0] == markdown:
            return "html", escape(page)
    return "markdown", escape(markdown)
