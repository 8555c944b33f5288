"""Cutting a GIFT file into its questions and categories."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from service.banks.formats.gift.escapes import hide

_CATEGORY = re.compile(r"\$CATEGORY\s*:", re.IGNORECASE)
_BRACE = re.compile(r"[{}]")
_ANSWERS_OPEN = re.compile(r"(?<![\^_])\{\s*+(?:[=~#]|(?:T|F|(?i:true|false))\s*[#}]|\}?\s*+\Z)")
_TITLE = re.compile(r"::(?:(?!::).)*::")


@dataclass
class Category:
    path: str


@dataclass
class Block:
    """One question, with its escapes hidden."""

    line: int = 0
    lines: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    depth: int = 0
    has_answers: bool = False
    start_is_unsure: bool = False

    def add(self, number: int, line: str, comments: list[str]) -> None:
        self.line = self.line or number
        self.lines.append(line)
        self.comments += comments
        self.depth = max(0, self.depth + line.count("{") - line.count("}"))
        self.has_answers = self.has_answers or opens_answers(line)

    def ends_before(self, line: str, after_blank: bool) -> bool:
        """Moodle wants one blank line between questions and none inside. People slip on both."""
        if not self.lines:
            return False
        if self.has_answers and _TITLE.match(line):
            return True
        if not after_blank:
            return self.has_answers and not self.depth and opens_answers(line)
        if self.depth:
            return not line.startswith(("=", "~", "#", "}"))
        only_title = len(self.lines) == 1 and _TITLE.fullmatch(self.lines[0].strip())
        if only_title:
            return line.startswith("::")
        return self.has_answers or not line.startswith("{")

    def cut_after_answers(self, next_line: int) -> "Block":
        """With no blank line to go by, lines after the answers begin the next question."""
        kept = 1 + max(index for index, line in enumerate(self.lines) if "}" in line)
        self.lines, rest = self.lines[:kept], self.lines[kept:]
        return Block(next_line - len(rest), rest, start_is_unsure=bool(rest))


def opens_answers(text: str) -> bool:
    return bool(_ANSWERS_OPEN.search(text))


def blocks(lines: Iterable[str]) -> Iterator[Block | Category]:
    block, after_blank = Block(), False
    comments: list[str] = []
    for number, typed in enumerate(lines, start=1):
        bare = typed.strip()
        if not bare:
            comments, after_blank = [], True
        elif bare.startswith("//"):
            (block.comments if block.depth else comments).append(bare)
        elif category := _CATEGORY.match(bare):
            if block.lines:
                yield block
            yield Category(hide(bare[category.end() :].strip()))
            block = Block()
        else:
            line = hide(typed)
            if block.ends_before(line.strip(), after_blank):
                is_parted = after_blank or comments or bare.startswith("::")
                following = Block() if is_parted else block.cut_after_answers(number)
                yield block
                block = following
            block.add(number, line, comments)
            comments, after_blank = [], False
    if block.lines:
        yield block


def brace_groups(text: str) -> list[tuple[int, int]] | None:
    """Where each outermost {...} starts and ends, or None if the braces do not pair up."""
    groups, depth, start = [], 0, 0
    for brace in _BRACE.finditer(text):
        if depth == 0:
            start = brace.start()
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return None
        if depth == 0:
            groups.append((start, brace.end()))
    return None if depth else groups
