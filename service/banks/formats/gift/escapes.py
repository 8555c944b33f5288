"""GIFT's backslash escapes.

While a question is parsed, each escaped character is hidden as a lone surrogate, which decoded text
never holds. So every brace, = or ~ that is still in sight is syntax.
"""

import re

_SPECIAL = "\\~=#{}:\n"
_ESCAPES = {each: "\\n" if each == "\n" else "\\" + each for each in _SPECIAL}
_STAND_INS = {each: chr(0xD800 + ord(each)) for each in _SPECIAL}
_HIDDEN = {_ESCAPES[each]: _STAND_INS[each] for each in _SPECIAL}
_REVEALED = str.maketrans({stand_in: each for each, stand_in in _STAND_INS.items()})
_ESCAPED = str.maketrans(_ESCAPES)

# People type \nabla and \nu in formulas, and do not mean a line break and "abla".
_REST_OF_COMMAND = r"(?:abla|eq|eg|e|otin|ot|u)(?![^\W\d_])"
_ESCAPE = re.compile(r"\\[\\~=#{}:n]")
_ESCAPE_BESIDE_MATHS = re.compile(rf"\\(?:[\\~=#{{}}:]|n(?!{_REST_OF_COMMAND}))")
_MATHS = re.compile(r"\$|\\[(\[]")
_AMBIGUOUS_BREAK = re.compile(rf"\n(?={_REST_OF_COMMAND})")


def hide(line: str) -> str:
    escape = _ESCAPE_BESIDE_MATHS if _MATHS.search(line) else _ESCAPE
    return escape.sub(lambda found: _HIDDEN[found[0]], line)


def reveal(text: str) -> str:
    return text if text.isascii() else text.translate(_REVEALED)


def escape(text: str) -> str:
    """A line break that would read as the start of a LaTeX command is left as a real one."""
    parts = _AMBIGUOUS_BREAK.split(re.sub(r"\r\n?", "\n", text))
    return "\n".join(part.translate(_ESCAPED) for part in parts)
