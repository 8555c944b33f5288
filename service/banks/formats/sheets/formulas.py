"""An apostrophe that stops a cell from running as a formula, and that can be taken off again."""

import re

# A spreadsheet that expects another separator starts cells after these characters too.
_START = r"(^|[;\t\r\n])"
_FORMULA = r"""(?=['" ]*[=+\-@＝＋－＠])"""
_LIVE = re.compile(_START + _FORMULA)
_DEFUSED = re.compile(f"{_START}'{_FORMULA}")


def defuse(text: str) -> str:
    return _LIVE.sub(r"\1'", text)


def restore(text: str) -> str:
    return _DEFUSED.sub(r"\1", text) if "'" in text else text
