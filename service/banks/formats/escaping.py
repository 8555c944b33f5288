"""Text that is not Markdown, written so that Markdown shows it as it was typed."""

import re

from service.markup import new_parser

FORMULA = re.compile(
    r"\\\((?P<inline>(?:(?!\\[()]).)+)\\\)"
    r"|\\\[(?P<display>(?:\\\\|(?!\\[\[\]]).)++)\\\]"
    r"|\$\$(?P<dollars>[^$]+)\$\$"
    r"|(?<!\\)\$\\[a-zA-Z][^$\n]*\$"
    r"|(?<![\d\\])\$(?!\s)(?:\\.|[^$\\])++(?<!\s)\$(?!\d)",
    re.DOTALL,
)
JOINER = "&NoBreak;"
"""Invisible. It parts a delimiter from a neighbour that would stop Markdown from seeing it."""

_START, _END = "\x02", "\x03"
_CROWDED = re.compile(rf"(?<=[\d{_END}])(?={_START}(?!\$\$|\$\\[a-zA-Z]))|(?<={_END})(?=\d)")
_COMMAND_BEFORE_DIGIT = re.compile(rf"({_START}\$\\[a-zA-Z][^${_START}{_END}]*\$){_END}(?=\d)")
_SPECIAL = re.compile(
    r"[`*$\[\]|~]|\\(?![^\W_])|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w{1,32};)|<(?=[^\s<>]+>)"
    r"|^(?:>|[-+](?=\s|$)|#(?=#{0,5}(?:\s|$))|[-=](?=[-= ]*$))",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"^(\d{1,9})(?=[.)](?:\s|$))", re.MULTILINE)
_LINE_END = re.compile(r"(?<=[^\n])\n(?=[^\n])")
_parser = new_parser()


def formula(latex: str, *, display: bool = False) -> str:
    """Marked, until `settle` can see its neighbours."""
    fence = "$$" if display else "$"
    latex = " ".join(latex.split()) if "%" not in latex else latex.strip()
    return latex and _START + fence + latex + fence + _END


def settle(markdown: str) -> str:
    """Unmark the formulas. Beside a digit, a dollar sign would be read as a price."""
    if _START not in markdown:
        return markdown
    markdown = _CROWDED.sub(JOINER, _COMMAND_BEFORE_DIGIT.sub(r"\1", markdown))
    return markdown.replace(_START, "").replace(_END, "")


def escape_around_formulas(text: str) -> str:
    """Safe whatever comes before or after it, so more is escaped than a whole text needs."""
    parts, done = [], 0
    for found in FORMULA.finditer(text):
        parts.append(_escape(text[done : found.start()]))
        if found.lastgroup in ("inline", "display"):
            parts.append(formula(found[found.lastgroup], display=found.lastgroup == "display"))
        else:
            parts.append(found[0])
        done = found.end()
    return "".join([*parts, _escape(text[done:])])


def _escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\", _SPECIAL.sub(r"\\\g<0>", text))


def _shows_as_typed(text: str) -> bool:
    tokens = _parser.parse(text)
    if any(token.type not in ("paragraph_open", "inline", "paragraph_close") for token in tokens):
        return False
    shown = []
    for token in tokens:
        for part in token.children or []:
            fence = {"math_inline": "$", "math_inline_double": "$$"}.get(part.type, "")
            if not fence and part.type not in ("text", "softbreak"):
                return False
            shown.append(fence + part.content + fence)
    return "".join("".join(shown).split()) == "".join(text.split())


def plain_to_markdown(text: str) -> str:
    r"""Escape only what would not show as typed. $Maths$ stays, and \(maths\) joins it."""
    text = "\n".join(map(_keep_indent, text.strip().splitlines()))
    escaped = settle(escape_around_formulas(text))
    if escaped != text and not _shows_as_typed(text):
        text = escaped
    return _LINE_END.sub("  \n", text)


def _keep_indent(line: str) -> str:
    line = line.rstrip().expandtabs(4)
    words = line.lstrip(" ")
    return "\N{NO-BREAK SPACE}" * (len(line) - len(words)) + words
