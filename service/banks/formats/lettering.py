"""Questions as they are put to a reader, with the same letters on paper and in a deck."""

from dataclasses import dataclass
from decimal import Decimal
from random import Random
from string import ascii_uppercase

from service.banks.models import Item, ItemOption
from service.banks.parsed import ParsedBank
from service.study.shuffling import option_order

_TRUE_FALSE = ["true", "false"]


@dataclass(frozen=True)
class Lettered:
    item: Item
    options: dict[str, ItemOption]
    """By letter. Empty if the answer is a number."""

    @property
    def instruction(self) -> str:
        """Empty for the usual kind, in which one option is right."""
        if self.item.multiple:
            return "Choose all that apply."
        return "" if self.options else "Answer with a number."

    @property
    def keys(self) -> dict[str, ItemOption]:
        return {letter: option for letter, option in self.options.items() if option.correct}

    @property
    def why_nots(self) -> dict[str, str]:
        return {
            letter: option.why_not
            for letter, option in self.options.items()
            if option.why_not and not option.correct
        }

    @property
    def working(self) -> list[str]:
        """The solution, after any feedback that was written on a key."""
        texts = [*(key.why_not for key in self.keys.values()), self.item.solution]
        return [text for text in texts if text]

    @property
    def number(self) -> str:
        """The key of a numeric question, such as 0.25 ± 0.01."""
        answer, tolerance = _in_full(self.item.answer or 0), _in_full(self.item.tolerance)
        return f"{answer} ± {tolerance}" if self.item.tolerance else answer


def lettered(bank: ParsedBank) -> list[Lettered]:
    return [
        Lettered(item, dict(zip(ascii_uppercase, _shuffled(item), strict=False)))
        for item in bank.items
    ]


def _shuffled(item: Item) -> list[ItemOption]:
    """Admins often list the key first. The seed is the item's, so every export agrees."""
    options = item.options or []
    texts = [option.text for option in options]
    if sorted(map(str.lower, texts), reverse=True) == _TRUE_FALSE:
        return sorted(options, key=lambda option: _TRUE_FALSE.index(option.text.lower()))
    # Ids alone would give every bank of q1, q2, q3 the same run of keys.
    return [options[index] for index in option_order(texts, Random(f"{item.name()} {item.stem}"))]


def _in_full(number: float) -> str:
    """Every digit, with no exponent and no trailing zero."""
    return f"{Decimal(repr(number)).normalize():f}".replace("-", "−")
