"""An <item> of QTI 1.2. Its key is not stated: it is whatever its conditions give marks for."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element

from service.banks.formats.escaping import plain_to_markdown
from service.banks.formats.html import Pictures
from service.banks.formats.qti.identifiers import ID_FIELD, TAGS_FIELD, TOPIC_FIELD, lasting
from service.banks.formats.xml_file import content, text_at
from service.banks.formats.xml_question import Choice, Draft, number, unsupported
from service.errors import Invalid

_KIND_FIELDS = ("question_type", "bbmd_questiontype", "qmd_questiontype", "cc_profile")
_OTHER_KINDS = (
    *("calculated", "arithmetic", "essay", "match", "order", "dropdown", "blank", "short"),
    *("text_only", "upload", "jumbled", "opinion", "likert"),
)
_RESPONSES = {"response_lid", "response_str", "response_num", "response_xy", "response_grp"}


def metadata(element: Element) -> dict[str, str]:
    fields = {
        text_at(field, "fieldlabel"): text_at(field, "fieldentry")
        for field in [*element.iter("qtimetadatafield"), *element.iter("qti_metadatafield")]
    }
    return fields | {each.tag: text_at(each, ".") for each in element.iterfind("itemmetadata/*")}


@dataclass
class _Rule:
    """A <respcondition>."""

    test: Element
    chosen: list[str]
    score: Decimal
    feedback: list[str]


def fill(item: Element, topic: str, pictures: Pictures, draft: Draft) -> None:
    fields = metadata(item)
    kind = next(filter(None, map(fields.get, _KIND_FIELDS)), "")
    responses = [each for each in item.iter() if each.tag in _RESPONSES]
    if any(word in kind.lower() for word in _OTHER_KINDS) or len(responses) != 1:
        raise unsupported(kind or f"{len(responses)} responses")
    [response] = responses

    def text(element: Element) -> str:
        return "\n\n".join(filter(None, _materials(element, pictures, draft)))

    draft.fields["stem"] = "\n\n".join(map(text, item.iterfind("presentation")))
    draft.file_under(
        fields.get(ID_FIELD) or lasting(item.get("ident", "")),
        fields.get(TOPIC_FIELD, topic),
        fields.get(TAGS_FIELD, "").split(),
    )
    rules = [_rule(condition) for condition in item.iter("respcondition")]
    feedback = {each.get("ident", ""): text(each) for each in item.iter("itemfeedback")}
    if response.find(".//render_choice") is not None:
        labels = response.iter("response_label")
        choices = [Choice(label.get("ident", "").strip(), text(label)) for label in labels]
        for choice in choices:
            if "true" in kind.lower() and choice.text.lower() in ("true", "false"):
                choice.text = choice.text.title()
        multiple = response.get("rcardinality", "").lower() == "multiple"
        _share_feedback(feedback, rules, choices, draft)
        draft.set_choices(choices, _keys(rules, draft, multiple=multiple), multiple=multiple)
    elif _is_numeric(response, kind):
        _numeric(rules, feedback, draft)
    else:
        raise unsupported(kind or "typed text or hot spot")


def _materials(element: Element, pictures: Pictures, draft: Draft) -> Iterator[str]:
    for child in element:
        if child.tag in ("mattext", "matemtext", "mat_formattedtext"):
            text = content(child)
            kind = child.get("texttype") or child.get("type") or ("html" if "</" in text else "")
            is_html = "html" in kind.lower() or kind == "SMART_TEXT"
            yield draft.markdown(text, pictures) if is_html else plain_to_markdown(text)
        elif child.tag in ("matimage", "matapplication", "mataudio", "matvideo"):
            embedded = text_at(child, ".")
            address = child.get("uri") or (embedded and f"data:;base64,{embedded}")
            yield address and draft.markdown(f'<img src="{escape(address)}">', pictures)
        elif child.tag not in ("response_label", "altmaterial"):
            yield from _materials(child, pictures, draft)


def _rule(condition: Element) -> _Rule:
    test = next(condition.iter("conditionvar"), condition)
    links = [link.get("linkrefid", "") for link in condition.iter("displayfeedback")]
    # Blackboard names its right answer rather than scoring it.
    score = Decimal(100 if condition.get("title") == "correct" or "correct" in links else 0)
    for setvar in condition.iter("setvar"):
        value, variable = text_at(setvar, "."), setvar.get("varname", "").lower()
        if "incorrect" not in variable and setvar.get("action", "Set").lower() in ("set", "add"):
            with suppress(Invalid):  # it may name another variable
                score = Decimal(100) if value == "SCORE.max" else number(value, "score")
                break
    return _Rule(test, list(dict.fromkeys(_required(test))), score, links)


def _required(test: Element) -> Iterator[str]:
    for child in test:
        if child.tag == "varequal" and text_at(child, "."):
            yield text_at(child, ".")
        elif child.tag in ("and", "or"):
            yield from _required(child)


def _keys(rules: list[_Rule], draft: Draft, *, multiple: bool) -> list[str]:
    earning = [rule for rule in rules if rule.score > 0 and rule.chosen]
    whole = [rule for rule in earning if len(rule.chosen) > 1 or rule.test.findall(".//not")]
    if not (multiple and whole):
        scores = {ident: rule.score for rule in earning for ident in rule.chosen}
        return draft.best(scores, multiple=multiple)
    best = max(whole, key=lambda rule: rule.score)
    rivals = [rule for rule in whole if set(rule.chosen) != set(best.chosen)]
    if best.test.findall(".//or/varequal") and not best.test.findall(".//not/or"):
        raise Invalid("Any one of several choices earns the marks. Require one set of keys.")
    if any(rule.score == best.score for rule in rivals):
        raise Invalid("Several sets of choices earn full marks. Keep one.")
    if len(earning) > 1:
        draft.warnings.append("Partial credit is not kept: every key must be chosen.")
    return best.chosen


def _share_feedback(
    feedback: dict[str, str], rules: list[_Rule], choices: list[Choice], draft: Draft
) -> None:
    shown_for: dict[str, set[str]] = defaultdict(set)
    for rule in rules:
        for link in rule.feedback:
            shown_for[link].update(rule.chosen if len(rule.chosen) == 1 else [])
    for name, text in feedback.items():
        idents = shown_for[name] or {name, name.removesuffix("_fb")}
        owners = [choice for choice in choices if choice.ident in idents]
        for choice in owners:
            choice.feedback.append(text)
        if not owners:
            draft.add_feedback(name, text)


def _is_numeric(response: Element, kind: str) -> bool:
    typed_as = {blank.get("fibtype", "").lower() for blank in response.iter("render_fib")}
    numbers = {"decimal", "integer", "scientific"}
    return response.tag == "response_num" or "numeric" in kind.lower() or bool(typed_as & numbers)


def _numeric(rules: list[_Rule], feedback: dict[str, str], draft: Draft) -> None:
    top = max((rule.score for rule in rules), default=0)
    accepted = []
    for rule in rules:
        if rule.score == top > 0:
            accepted += _accepted(rule)
        elif rule.score > 0:
            draft.warnings.append("Answers that earned partial credit now count as wrong.")
    for name, text in feedback.items():
        draft.add_feedback(name, text)
    draft.set_number(accepted)


def _accepted(rule: _Rule) -> list[tuple[Decimal, Decimal]]:
    def bounds(*tags: str) -> list[Decimal]:
        found = (each for each in rule.test.iter() if each.tag in tags)
        return [number(text_at(each, "."), "bound") for each in found]

    lows, highs = bounds("vargte", "vargt"), bounds("varlte", "varlt")
    if len(lows) != len(highs) or rule.test.findall(".//not"):
        raise Invalid("It accepts an open range of numbers. Give a lower and an upper bound.")
    exact = [(number(value, "answer"), Decimal(0)) for value in rule.chosen]
    ranges = [((low + high) / 2, (high - low) / 2) for low, high in zip(lows, highs, strict=True)]
    return ranges + exact
