"""Reading a GIFT file."""

import re
from typing import Any

from service.banks.formats import filing, moodle
from service.banks.formats.gift import answers
from service.banks.formats.gift.blocks import Block, Category, blocks, brace_groups
from service.banks.formats.gift.escapes import reveal
from service.banks.formats.gift.texts import Texts, markup_of
from service.banks.formats.plain_text import lines_of, opening_lines
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank
from service.errors import Invalid

_BLANK = "_____"
_LABEL = re.compile(r"\[(id|tag):((?:\\\]|[^\]]){1,300})\]")
_ANSWERS = re.compile(r"(?<![\^_])\{\s*(?:[=~]|#\s*[-+−=.\d]|(?:T|F|(?i:true|false))\s*[#}])")
_OTHER_FORMAT = re.compile(r"<\?xml|<quiz|[{\[]\s*[\"{]|---|(title|items|format):\s")


def recognises(source: Source) -> bool:
    lines = opening_lines(source)
    if _OTHER_FORMAT.match("\n".join(lines[:20]).lstrip()):
        return False
    found = list(blocks(lines))
    signs = sum(isinstance(each, Category) or _looks_like_gift(each) for each in found)
    return signs > 0 and (4 * signs >= len(found) or source.suffix == ".gift")


def _looks_like_gift(block: Block) -> bool:
    text = "\n".join(block.lines).strip()
    return bool(_ANSWERS.search(text)) or (text.startswith("::") and "{" in text)


def read(source: Source) -> ParsedBank:
    bank = ParsedBank(source.title, None)
    topic = ""
    for block in blocks(lines_of(source.text)):
        if isinstance(block, Category):
            topic = moodle.topic_of(reveal(block.path))
        else:
            _add(bank, block, topic)
    return bank


def _add(bank: ParsedBank, block: Block, topic: str) -> None:
    title, text = _title_and_rest("\n".join(block.lines).strip())
    where = f"line {block.line}" + (f" ({reveal(title)[:60]!r})" if title else "")
    markup, text = markup_of(text)
    texts = Texts(markup, warnings=[])
    if block.start_is_unsure:
        texts.warnings.append("It was taken to start here. Put a blank line before each question.")
    try:
        before, braced, after = _around_answers(text)
        fields = answers.fields_of(braced, texts)
    except Invalid as error:
        bank.skip(where, str(error))
        return
    stem = texts.markdown(f"[{markup}]{_stem(before, after) or title}")
    fields |= _labels(block.comments, bank, texts.warnings)
    bank.add_fields(where, stem=stem, topic=filing.topic(topic, texts.warnings), **fields)
    bank.warn(where, *texts.warnings)


def _title_and_rest(text: str) -> tuple[str, str]:
    title, closed, rest = text[2:].partition("::")
    return (title.strip(), rest) if text.startswith("::") and closed else ("", text)


def _around_answers(text: str) -> tuple[str, str, str]:
    """Other braces are taken as text, since few people escape those of \\frac{1}{2}."""
    groups = brace_groups(text)
    if groups is None:
        raise Invalid(
            "Its braces do not pair up. Close the answers with }, leave no blank line among them, "
            "and write \\{ and \\} for braces that are text."
        )
    if not groups:
        raise Invalid(
            "It has no answers in braces. Add them, remove the blank line that parts it from its "
            "question, or start it with // if it is a heading."
        )
    likely = [
        (start, end) for start, end in groups if _ANSWERS.search(text, max(0, start - 1), end)
    ]
    if len(likely) > 1:
        raise Invalid("It has several sets of answers. Make each a question, after a blank line.")
    start, end = (likely or groups)[-1]
    return text[:start], text[start + 1 : end - 1], text[end:]


def _stem(before: str, after: str) -> str:
    """Answers within a sentence leave a blank. A stray full stop after a whole one does not."""
    whole = before.rstrip().endswith(("?", ".", "!"))
    if not after.strip() or (whole and not after.strip(" \t\n.;,\"'")):
        return before.strip()
    return before + _BLANK + after


def _labels(comments: list[str], bank: ParsedBank, warnings: list[str]) -> dict[str, Any]:
    """The id and tags that Moodle keeps in a comment: // [id:q1] [tag:week 1]"""
    name, tags = None, []
    for kind, typed in _LABEL.findall("\n".join(comments)):
        label = typed.replace("\\]", "]").strip()
        if kind == "tag":
            tags.append(label)
        elif label in bank.places:
            warnings.append(f"The id {label!r} is taken by {bank.places[label]}. It was left out.")
        else:
            name = filing.item_id(label, warnings)
    return {"id": name, "tags": filing.tags(tags, warnings)}
