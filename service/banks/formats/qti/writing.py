"""Writing a QTI 1.2 package, laid out as Canvas lays out its own."""

from decimal import Decimal
from hashlib import sha256
from io import BytesIO
from xml.etree.ElementTree import Element
from xml.sax.saxutils import quoteattr
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from service.banks.formats.qti.identifiers import ID_FIELD, TAGS_FIELD, TOPIC_FIELD
from service.banks.formats.xml_file import DECLARATION, FORBIDDEN, add, serialise
from service.banks.formats.xml_question import html_with_files, written
from service.banks.models import Item, ItemOption
from service.banks.parsed import ParsedBank

_RESPONSE = "response1"
_PICTURES = "images"


def write(bank: ParsedBank) -> bytes:
    quiz, pictures = _ident(bank.title), dict[str, bytes]()
    path = f"{quiz}/{quiz}.xml"
    title = quoteattr(FORBIDDEN.sub("", bank.title))
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        with archive.open(_entry(path), "w") as file:
            file.write(
                f'{DECLARATION}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
                f'\n<assessment ident="{quiz}" title={title}>\n'
                '<section ident="root_section">\n'.encode()
            )
            for item in bank.items:
                file.write(written(_item(item, quiz, pictures), bank, bank.place_of(item)).encode())
            file.write(b"</section>\n</assessment>\n</questestinterop>\n")
        for name, data in pictures.items():
            archive.writestr(_entry(f"{_PICTURES}/{name}"), data)
        archive.writestr(_entry("imsmanifest.xml"), _manifest(quiz, path, list(pictures)))
    return buffer.getvalue()


def _entry(name: str) -> ZipInfo:
    """Undated, so that the same bank gives the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_DEFLATED
    return entry


def _ident(text: str) -> str:
    return "i" + sha256(text.encode()).hexdigest()[:32]


def _manifest(quiz: str, path: str, pictures: list[str]) -> str:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{quiz}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    add(add(resources, "resource", identifier=quiz, type="imsqti_xmlv1p2"), "file", href=path)
    for name in pictures:
        href = f"{_PICTURES}/{name}"
        resource = add(resources, "resource", identifier=_ident(name), type="webcontent", href=href)
        add(resource, "file", href=href)
    return DECLARATION + serialise(manifest)


def _kind(item: Item) -> str:
    if not item.options:
        return "numerical_question"
    if item.multiple:
        return "multiple_answers_question"
    return "true_false_question" if item.is_true_false() else "multiple_choice_question"


def _item(item: Item, quiz: str, pictures: dict[str, bytes]) -> Element:
    def add_text(parent: Element, markdown: str, *, inline: bool = False) -> None:
        folder = f"%24IMS-CC-FILEBASE%24/{_PICTURES}"
        html = html_with_files(markdown, folder, pictures, inline=inline)
        add(parent, "material/mattext", html, texttype="text/html")

    def add_feedback(name: str, markdown: str, chosen: str | None = None) -> None:
        condition = add(processing, "respcondition", **{"continue": "Yes"})
        if chosen:
            add(condition, "conditionvar/varequal", chosen, respident=_RESPONSE)
        else:
            add(condition, "conditionvar/other")
        add(condition, "displayfeedback", feedbacktype="Response", linkrefid=name)
        add_text(add(add(element, "itemfeedback", ident=name), "flow_mat"), markdown)

    element = Element("item", ident=_ident(quiz + item.name()), title=item.name())
    _add_metadata(element, item)
    presentation = add(element, "presentation")
    add_text(presentation, item.stem or "")
    processing = add(element, "resprocessing")
    limits = {"maxvalue": "100", "minvalue": "0"}
    add(processing, "outcomes/decvar", varname="SCORE", vartype="Decimal", **limits)
    if item.solution:
        add_feedback("general_fb", item.solution)
    if item.options:
        cardinality = "Multiple" if item.multiple else "Single"
        response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
        labels = add(response, "render_choice")
        for ident, option in _numbered(item):
            add_text(add(labels, "response_label", ident=ident), option.text, inline=True)
            if option.why_not:
                add_feedback(f"{ident}_fb", option.why_not, ident)
    else:
        response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    scoring = add(processing, "respcondition", **{"continue": "No"})
    _add_key(add(scoring, "conditionvar"), item)
    add(scoring, "setvar", "100", action="Set", varname="SCORE")
    return element


def _numbered(item: Item) -> list[tuple[str, ItemOption]]:
    return [(str(ident), option) for ident, option in enumerate(item.options or [], start=1001)]


def _add_metadata(element: Element, item: Item) -> None:
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, entry in {
        "question_type": _kind(item),
        "points_possible": "1",
        ID_FIELD: item.name(),
        TOPIC_FIELD: item.topic_or_default(),
        TAGS_FIELD: " ".join(item.tags or []),
    }.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _add_key(test: Element, item: Item) -> None:
    if item.answer is not None:
        answer, tolerance = Decimal(repr(item.answer)), Decimal(repr(item.tolerance))
        either = add(test, "or")
        add(either, "varequal", f"{answer:f}", respident=_RESPONSE)
        both = add(either, "and")
        add(both, "vargte", f"{answer - tolerance:f}", respident=_RESPONSE)
        add(both, "varlte", f"{answer + tolerance:f}", respident=_RESPONSE)
    elif item.multiple:
        test = add(test, "and")
    for ident, option in _numbered(item):
        if option.correct or item.multiple:
            add(test, "varequal" if option.correct else "not/varequal", ident, respident=_RESPONSE)
