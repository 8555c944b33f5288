"""An <assessmentItem> of QTI 2.0, 2.1 or 2.2."""

from collections import defaultdict
from decimal import Decimal
from xml.etree.ElementTree import Element

from service.banks.formats.html import Pictures
from service.banks.formats.qti.identifiers import lasting
from service.banks.formats.xml_file import inner_html, text_at
from service.banks.formats.xml_question import Choice, Draft, number, unsupported
from service.errors import Invalid

_CHOICES = {"simpleChoice", "inlineChoice"}
_FEEDBACK = {"feedbackInline", "feedbackBlock", "modalFeedback"}
_BLANK = "_____"


def fill(item: Element, pictures: Pictures, draft: Draft) -> None:
    interaction, declaration = _response(item)
    draft.file_under(lasting(item.get("identifier", "")))

    def take(element: Element) -> str:
        """Its text, which is then removed so that it does not also show in what surrounds it."""
        text = draft.markdown(inner_html(element), pictures)
        element.text, element[:] = None, []
        return text

    def take_feedback(element: Element) -> list[tuple[Element, str]]:
        return [(each, take(each)) for each in list(element.iter()) if each.tag in _FEEDBACK]

    choices = []
    for element in [each for each in interaction.iter() if each.tag in _CHOICES]:
        own = [text for _, text in take_feedback(element)]
        choices.append(Choice(element.get("identifier", "").strip(), take(element), own))
    _share_feedback(take_feedback(item), item, choices, draft)
    for rubric in list(item.iter("rubricBlock")):
        if "candidate" not in rubric.get("view", "") and take(rubric):
            draft.warnings.append("Its notes for markers were left out.")
    if interaction.tag == "choiceInteraction":
        interaction.tag = "div"
    else:
        interaction.text = _BLANK
    draft.fields["stem"] = "\n\n".join(map(take, item.findall("itemBody")))
    if choices:
        multiple = declaration.get("cardinality") == "multiple"
        keys = _keys(item, declaration, draft, multiple=multiple)
        draft.set_choices(choices, keys, multiple=multiple)
    else:
        values = [number(key, "answer") for key in _keys(item, declaration, draft, multiple=False)]
        draft.set_number([_with_tolerance(value, item, draft) for value in values])


def _response(item: Element) -> tuple[Element, Element]:
    """The one thing that the learner does, and the declaration of its answer."""
    interactions = [
        each
        for each in item.iter()
        if each.tag.endswith("Interaction") and each.tag != "endAttemptInteraction"
    ]
    if item.find("templateProcessing/*") is not None:
        raise unsupported("template")
    if len(interactions) != 1:
        raise unsupported(f"{len(interactions)} interactions")
    [interaction] = interactions
    for declaration in item.iter("responseDeclaration"):
        if declaration.get("identifier") == interaction.get("responseIdentifier"):
            numeric = declaration.get("baseType") in ("float", "integer")
            typed = ("textEntryInteraction", "sliderInteraction") if numeric else ()
            if interaction.tag not in ("choiceInteraction", "inlineChoiceInteraction", *typed):
                raise unsupported(interaction.tag)
            return interaction, declaration
    raise Invalid("It has no responseDeclaration for its interaction, so no key. Add one.")


def _keys(item: Element, declaration: Element, draft: Draft, *, multiple: bool) -> list[str]:
    stated = [text_at(value, ".") for value in declaration.iterfind("correctResponse/value")]
    scores = {
        entry.get("mapKey", ""): number(entry.get("mappedValue", "0"), "score")
        for entry in declaration.iter("mapEntry")
    }
    if not stated and not scores:
        for tested, outcomes in _branches(item):
            if score := outcomes.get("SCORE"):
                scores |= dict.fromkeys(tested, number(score, "score"))
    earning = draft.best(scores, multiple=multiple)
    if stated and set(earning) - set(stated):
        draft.warnings.append("Other answers than its stated key earned marks, and are now wrong.")
    return stated or earning


def _branches(item: Element) -> list[tuple[list[str], dict[str, str]]]:
    """For each test of the response against given values: those, and the outcomes that it sets."""
    return [
        (
            [text_at(value, ".") for value in branch[0].iter("baseValue")],
            {
                outcome.get("identifier", ""): text_at(outcome, ".//baseValue")
                for outcome in branch.iterfind("setOutcomeValue")
            },
        )
        for branch in item.iter()
        if branch.tag in ("responseIf", "responseElseIf")
        and len(branch)
        and branch[0].tag in ("match", "member", "equal")
    ]


def _share_feedback(
    feedback: list[tuple[Element, str]], item: Element, choices: list[Choice], draft: Draft
) -> None:
    shown_for: dict[str, set[str]] = defaultdict(set)
    for tested, outcomes in _branches(item):
        for name in outcomes.values():
            shown_for[name].update(tested)
    for element, text in feedback:
        name = element.get("identifier", "")
        owners = [each for each in choices if each.ident == name or each.ident in shown_for[name]]
        if element.get("showHide") == "hide":  # shown in every other case
            owners = [each for each in choices if owners and each not in owners]
        for choice in owners:
            choice.feedback.append(text)
        if not owners:
            draft.add_feedback(name, text)


def _with_tolerance(value: Decimal, item: Element, draft: Draft) -> tuple[Decimal, Decimal]:
    if any(
        item.find(f".//{tag}") is not None for tag in ("equalRounded", "gte", "gt", "lte", "lt")
    ):
        draft.warnings.append("Its rule for near answers was not kept. Give it a tolerance.")
    for test in item.iter("equal"):
        margins = [number(each, "tolerance") for each in test.get("tolerance", "").split()]
        if margins and test.get("toleranceMode") in ("absolute", "relative"):
            unit = abs(value) / 100 if test.get("toleranceMode") == "relative" else 1
            below, above = margins[0] * unit, margins[-1] * unit
            return value + (above - below) / 2, (above + below) / 2
    return value, Decimal(0)
