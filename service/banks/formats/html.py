"""The HTML in which other systems keep their texts, to and from our Markdown."""

import re
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape, unescape
from string import ascii_lowercase
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdownify import MarkdownConverter

from service.banks.formats.escaping import (
    FORMULA,
    JOINER,
    escape_around_formulas,
    formula,
    plain_to_markdown,
    settle,
)
from service.banks.formats.mathml import escape_latex, to_latex
from service.markup import new_parser

Pictures = Callable[[str], bytes | None]
"""Given a picture's address as the HTML has it, its bytes, if the file holds them."""

MOST_TAGS = 5_000
"""In one text. The converter's time grows with the square of a list's or a table's length."""

MOST_COPIES = 10
"""Of one picture in one text. Each is embedded, so a small file could fill the memory."""

_ONE_PARAGRAPH = re.compile(r"<p>([^<]*)</p>|([^<]*)")
_SPACES = re.compile(r"[ \t\r\n]+")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_TAG = re.compile(r"</\w|<(?:img|p|div|span|li)\b")
_LESS_THAN = re.compile(r"""<(?![!?]|[^<>]*+>|[^<>=]*+=\s*["'](?:[^<>]*+<){0,8}[^<>]*+>)""")
_BREAKS = re.compile(r"(?:  \n ?){2,}")
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg", b"GIF8": "gif", b"RIFF": "webp"}
_RAISED = dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_SHIFTED = re.compile(r"vertical-align\s*:\s*(sup|sub)")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_OPENS, _CLOSES = "\x0e", "\x0f"
_CROWDED_EMPHASIS = re.compile(rf"(?<=[\w)\]])(?={_OPENS})|(?<={_CLOSES})(?=[\w(\[{_OPENS}])")


def to_markdown(html: str, pictures: Pictures | None = None) -> tuple[str, list[str]]:
    """The text, and a warning for each thing in it that could not be kept."""
    if simple := _ONE_PARAGRAPH.fullmatch(html.strip()):
        return plain_to_markdown(_SPACES.sub(" ", unescape(simple[1] or simple[2] or ""))), []
    if html.count("<") > 2 * MOST_TAGS:
        return "", [f"A text with over {MOST_TAGS:,} HTML tags was left out. Simplify it."]
    html = _LESS_THAN.sub("&lt;", FORMULA.sub(_in_one_piece, html))
    converter = _Converter(pictures)
    try:
        markdown = converter.convert_soup(BeautifulSoup(html, "html.parser"))
    except (RecursionError, ParserRejectedMarkup):
        return "", ["A text whose HTML is broken or too deeply nested was left out. Simplify it."]
    markdown = _CROWDED_EMPHASIS.sub(JOINER, markdown).replace(_OPENS, "").replace(_CLOSES, "")
    markdown = markdown if "```" in markdown else _BREAKS.sub("\n\n", markdown)
    return settle(markdown).strip(), list(dict.fromkeys(converter.warnings))


def _in_one_piece(found: re.Match[str]) -> str:
    """Editors put line breaks inside formulas, and people leave a<b unescaped."""
    latex = _BREAK.sub(" ", found[0])
    return found[0] if not found.lastgroup or _TAG.search(latex) else latex.replace("<", "&lt;")


def _emphasis(mark: str) -> Callable[..., str]:
    def convert(_self: object, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = text.strip()
        if not words or "\n\n" in words or parent_tags & {"_noformat", el.name}:
            return text
        before, _, after = text.partition(words)
        words = words.removeprefix(_OPENS).removesuffix(_CLOSES)
        return before + _OPENS + mark + words + mark + _CLOSES + after

    return convert


class _Converter(MarkdownConverter):
    """markdownify calls `convert_<tag>` for each element, with its children already converted."""

    def __init__(self, pictures: Pictures | None) -> None:
        super().__init__(heading_style="atx", table_infer_header=True, wrap=True, wrap_width=None)
        self.pictures = pictures
        self.warnings: list[str] = []
        self.copies = Counter[bytes]()

    convert_b = convert_strong = _emphasis("**")
    convert_i = convert_em = convert_u = _emphasis("*")
    convert_s = convert_del = convert_strike = _emphasis("~~")

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escape_around_formulas(text)

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        signs, operator = (_RAISED, "^") if el.name == "sup" else (_LOWERED, "_")
        words = el.get_text().strip()
        if all(sign in signs for sign in words):
            return "".join(signs[sign] for sign in words)
        if "_noformat" in parent_tags:
            return f"{operator}({words})"
        return formula(rf"{{}}{operator}{{{_script(el)}}}")

    convert_sub = convert_sup

    def convert_math(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return formula(to_latex(el, self.warnings), display=el.get("display") == "block")

    convert_m_math = convert_mml_math = convert_math

    def convert_script(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        kind = str(el.get("type"))
        if kind.startswith("math/tex"):  # MathJax 2
            return formula(el.string or "", display="display" in kind)
        self.warnings.append("A script was left out. Check that the question works without it.")
        return ""

    def convert_head(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return ""

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        style = str(el.get("style", "")).lower()
        if shifted := _SHIFTED.search(style):
            el.name = shifted[1]
            return self.convert_sup(el, text, parent_tags)
        if "overline" in style:
            return formula(rf"\overline{{{_script(el)}}}")
        # Canvas follows an equation's picture with a hidden copy for screen readers.
        return "" if "hidden-readable" in el.get_attribute_list("class") else text

    def convert_ol(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Markdown can only number a list, and an option such as "a only" needs its letters."""
        if labels := _labels(el):

            def lettered(number: re.Match[str]) -> str:
                return f"\n({labels[(int(number[1]) - 1) % len(labels)]}) "

            text = re.sub(r"(?m)^(\d{1,9})\. ", lettered, text)
        return str(self.convert_ul(el, text, parent_tags))  # type: ignore[attr-defined]

    def convert_video(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.name == "object" and str(el.get("type")).startswith("image/"):
            return self._picture(str(el.get("data", "")), el.get_text())
        self.warnings.append(f"Embedded media (<{el.name}>) was left out. Link to it instead.")
        return ""

    convert_audio = convert_iframe = convert_embed = convert_object = convert_video
    convert_svg = convert_canvas = convert_video

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("href", "")).strip()
        if "_noformat" in parent_tags or not address or address.startswith("#"):
            return text
        if not address.lower().startswith(("http://", "https://", "mailto:")):
            self.warnings.append(f"The link to {address[:80]!r} was left out. Use a web address.")
            return text
        title = escape(str(el.get("title", "")))
        return f"[{text}]({_quoted(address)}" + (f' "{title}")' if title else ")")

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("src", "")).strip()
        if "/equation_images/" in address or el.has_attr("data-equation-content"):
            in_address = unquote(unquote(address.partition("/equation_images/")[2].split("?")[0]))
            return formula(str(el.get("data-equation-content") or in_address))
        return self._picture(address, str(el.get("alt", "")))

    def _picture(self, address: str, alt: str) -> str:
        alt = " ".join(re.sub(r"[\[\]\\`$|]", " ", alt).split())
        data = _decoded(address) or (self.pictures(address) if self.pictures else None)
        name = f"The picture {address[:80]!r}"
        if data:
            self.copies[data] += 1
            if self.copies[data] > MOST_COPIES:
                self.warnings.append(f"{name} was kept only the first {MOST_COPIES} times.")
                return ""
        for signature, kind in _SIGNATURES.items():
            if data and data.startswith(signature):
                return f"![{alt}](data:image/{kind};base64,{b64encode(data).decode()})"
        if address.lower().startswith(("http://", "https://")):
            self.warnings.append(f"{name} is on another site, so it shows as a link. Embed it.")
            return f"![{alt}]({_quoted(address)})"
        fault = "is not a PNG, JPEG, GIF or WebP" if data else "is not in the file"
        self.warnings.append(f"{name} {fault}, so it was left out. Add it to the question.")
        return rf"\[{alt or 'Picture'}\]"


def _labels(element: Tag) -> list[str]:
    """Those of a list that is counted in letters or Roman numerals."""
    kind, style = str(element.get("type")), str(element.get("style", ""))
    if kind in ("a", "A") or "-alpha" in style or "-latin" in style:
        labels = list(ascii_lowercase)
    elif kind in ("i", "I") or "-roman" in style:
        labels = [tens + units for tens in ("", "x", "xx") for units in _ROMAN_UNITS][1:]
    else:
        return []
    return [each.upper() for each in labels] if kind in ("A", "I") or "upper-" in style else labels


def _script(element: Tag) -> str:
    """The LaTeX of a superscript or subscript, which may have its own: e to the x squared."""
    parts = []
    for child in element.children:
        if isinstance(child, Tag):
            operator = {"sup": "^", "sub": "_"}.get(child.name, "")
            parts.append(f"{operator}{{{_script(child)}}}")
        elif words := escape_latex(child.get_text()):
            parts.append(rf"\text{{{words}}}" if words[1:] and words.isalpha() else words)
    return "".join(parts)


def _quoted(address: str) -> str:
    return quote(address, safe="%/:?#@!$&'*+,;=~")


def _decoded(address: str) -> bytes | None:
    if not address.startswith("data:"):
        return None
    try:
        return b64decode(unquote(address.partition(",")[2]))
    except ValueError:
        return None


def _rule(write: Callable[[Token], str]) -> Callable[..., str]:
    def render(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return write(tokens[index])

    return render


def _text(token: Token) -> str:
    """A tag stops a literal dollar or backslash from being taken for the start of a formula."""
    text = escape(token.content, quote=False)
    return re.sub(r"\$(?!\d+[.,]?(?:\s|$))|\\(?=[(\[])", r"<span>\g<0></span>", text)


def _image(token: Token) -> str:
    return f'<img src="{escape(str(token.attrs["src"]))}" alt="{escape(token.content)}">'


def _exporter() -> MarkdownIt:
    def maths(template: str) -> Callable[..., str]:
        return _rule(lambda token: template.format(escape(token.content.strip(), quote=False)))

    parser = new_parser()
    parser.add_render_rule("math_inline", maths(r"\({}\)"))
    parser.add_render_rule("math_inline_double", maths(r"\[{}\]"))
    parser.add_render_rule("math_block", maths("<p>\\[{}\\]</p>\n"))
    parser.add_render_rule("text", _rule(_text))
    parser.add_render_rule("image", _rule(_image))
    parser.add_render_rule("hardbreak", _rule(lambda _: "<br>"))
    return parser


_markdown = _exporter()


def from_markdown(markdown: str, *, inline: bool = False) -> str:
    r"""HTML with maths in \( \) and \[ \]. An option is `inline`: "1. Add" starts no list."""
    html: str = _markdown.renderInline(markdown) if inline else _markdown.render(markdown)
    return html.strip()
