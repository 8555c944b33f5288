"""A bank with every kind of fixed question, for the deck and the paper."""

from base64 import b64decode

from service.banks.models import Item
from service.banks.parsed import ParsedBank

_DOT = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC"
)
PNG = b64decode(_DOT)
PICTURE = f"![a dot](data:image/png;base64,{_DOT})"

SINGLE = Item(
    id="single",
    topic="Activation functions",
    tags=["week-1"],
    stem=f"What is $\\max(0, x)$ if $x < 0$? {PICTURE}",
    options=[
        {"text": "Zero", "correct": True, "why_not": "Well spotted."},
        {"text": "> 0", "why_not": "That is the absolute value."},
        {"text": "$x$", "why_not": "That is the identity."},
        {"text": "None of the above"},
    ],
    solution="Negative inputs are cut off: $$y = 0$$",
)
MULTIPLE = Item(
    id="multiple",
    stem="Which are bounded?",
    multiple=True,
    options=[
        {"text": "tanh", "correct": True},
        {"text": "sigmoid", "correct": True},
        {"text": "ReLU", "why_not": "It grows for ever."},
    ],
)
NUMERIC = Item(id="numeric", stem="How far does it move?", answer=-1234567.25, tolerance=0.00001)


def bank_of(*items, title="Unit 4", description=None):
    bank = ParsedBank(title, description)
    for number, item in enumerate(items, start=1):
        bank.add(item, f"item {number}")
    return bank


def everywhere(text):
    """A bank with this in each of its texts."""
    options = [{"text": text, "correct": True}, {"text": "other", "why_not": text}]
    item = Item(stem=text, topic=text, options=options, solution=text)
    return bank_of(item, title=text, description=text)
