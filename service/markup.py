"""Markdown with LaTeX maths, turned into HTML that is safe to put in a page."""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from service.models import Text

MOST_FORMULA_PARTS = 500
"""Groups and commands in one formula. Thousands, nested, overflow the converter's stack."""
MOST_SQUARE_BRACKETS = 12
"""In a formula with an optional argument, where each nested one multiplies the converter's work."""

PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp);base64,([A-Za-z0-9+/]+={0,2})")
"""The address of an embedded picture, as in ![a neuron](data:image/png;base64,iVBOR...)."""

_HTML_TAGS = {
    "img",
    *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "span", "div"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}
_MATH_TAGS = {
    *("math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts"),
    *("mtable", "mtr", "mtd", "mpadded", "mphantom", "menclose"),
}
_MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "linethickness", "notation"),
    *("accent", "accentunder", "form", "stretchy", "symmetric", "largeop", "movablelimits"),
    *("lspace", "rspace", "minsize", "maxsize", "width", "height", "depth", "voffset", "style"),
}
_STYLES = {
    *("color", "text-align", "justify-items", "width", "padding-left", "padding-right"),
    *("border-top", "border-right", "border-bottom", "border-left"),
}
_cleaner = nh3.Cleaner(
    tags=_HTML_TAGS | _MATH_TAGS,
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt"},
        "ol": {"start"},
        "th": {"style"},
        "td": {"style"},
        **dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
    },
    allowed_classes={"span": {"math", "inline"}, "div": {"math", "block"}},
    filter_style_properties=_STYLES,
    url_schemes={"http", "https", "mailto", "data"},
    attribute_filter=lambda tag, name, value: (
        None if name == "href" and value.lower().startswith("data:") else value
    ),
)

_latex = LatexToMathML(fancy_error=False)

# A macro would let a short formula nest without limit.
_MACRO = re.compile(r"\\(\w+command|[egx]?def|let|DeclareMathOperator)(?![a-zA-Z])")
_OPTIONAL_ARGUMENT = re.compile(r"\\(?!left|right|[bB]ig)[a-zA-Z]+\s*\[")
_OPERATOR = re.compile(r"(?<=[\w)\]])(\*(?=[\w(\[])|\*\*(?=\d)|(?<=\b\w)\*\*(?=\w\b))")
# Text in which Markdown finds nothing to mark up, and HTML nothing to escape.
_PLAIN = re.compile(r"[A-Za-z0-9 .,;:?'()/=+%−×≈½-]+(?<! )")
_COMMAND_FORMULA = re.compile(r"\$(\\[a-zA-Z][^$\n]*)\$")


def _formula(latex: str, options: dict[str, Any]) -> str:
    """MathML, or the formula as it was typed if it cannot be converted."""
    display = options["display_mode"]
    fence = "$$" if display else "$"
    as_typed = escape(fence + latex + fence)
    if latex.count("{") + latex.count("\\") > MOST_FORMULA_PARTS or _MACRO.search(latex):
        return as_typed
    if latex.count("[") > MOST_SQUARE_BRACKETS and _OPTIONAL_ARGUMENT.search(latex):
        return as_typed
    try:
        # The converter spaces the character · like a comma.
        return _latex.convert_with_local_state(latex.replace("·", r"\cdot "), displaystyle=display)
    except LatexError:
        return as_typed


def _formula_in_paragraph(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """The plugin would put $$...$$ in a <div>, which ends the paragraph around it."""
    return _formula(tokens[index].content.strip(), {"display_mode": True})


def _picture(_renderer: object, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """One from another host would tell that host who is studying what, so it becomes a link."""
    address, alt = str(tokens[index].attrs["src"]), escape(tokens[index].content)
    if PICTURE.fullmatch(address):
        return f'<img src="{address}" alt="{alt}">'
    return f'<a href="{escape(address)}">{alt or "Picture"}</a>'


def _arithmetic(state: StateInline, silent: bool) -> bool:
    """Keep the stars of 2*3*4 and x**2 + y**2, which CommonMark reads as emphasis."""
    operator = _OPERATOR.match(state.src, state.pos, state.posMax)
    if operator is None:
        return False
    if not silent:
        state.pending += operator[0]
    state.pos = operator.end()
    return True


def _command_formula(state: StateInline, silent: bool) -> bool:
    """Dollars beside digits are prices, except around a command: a 3$\\times$3 kernel."""
    formula = _COMMAND_FORMULA.match(state.src, state.pos, state.posMax)
    if formula is None:
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = formula[1]
    state.pos = formula.end()
    return True


def new_parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": False})
    parser.add_render_rule("image", _picture)
    parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_labels=False,
        double_inline=True,
        renderer=_formula,
    )
    parser.add_render_rule("math_inline_double", _formula_in_paragraph)
    parser.inline.ruler.before("math_inline", "command_formula", _command_formula)
    parser.inline.ruler.before("emphasis", "arithmetic", _arithmetic)
    parser.render("*Rules* are compiled on first use, which is not safe between threads.")
    return parser


_markdown = new_parser()


def render(markdown: str) -> Text:
    """Paragraphs, lists, tables and displayed formulas: for stems and solutions."""
    if markdown[:1].isalpha() and _PLAIN.fullmatch(markdown):  # a digit or sign may start a list
        return Text(markdown=markdown, html=f"<p>{markdown}</p>")
    return Text(markdown=markdown, html=_cleaner.clean(_markdown.render(markdown)).strip())


def render_inline(markdown: str) -> Text:
    """One run of text, in which "1. Add" or "> 0" starts no list or quotation: for options."""
    if _PLAIN.fullmatch(markdown):
        return Text(markdown=markdown, html=markdown)
    return Text(markdown=markdown, html=_cleaner.clean(_markdown.renderInline(markdown)))


def steps(markdown: str) -> list[str]:
    """The entries of a text that is a numbered list. Any other text has none."""
    tokens = _markdown.parse(markdown)
    if not tokens or tokens[0].type != "ordered_list_open":
        return []
    starts = [t.map[0] for t in tokens if t.map and (t.type, t.level) == ("list_item_open", 1)]
    lines = re.split(r"\r\n?|\n", markdown)
    return ["\n".join(lines[start:end]).strip() for start, end in pairwise([*starts, len(lines)])]
