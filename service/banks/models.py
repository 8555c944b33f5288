"""Banks and their items, as they appear in requests, replies and bank files."""

import hashlib
import json
import unicodedata
from collections import Counter
from datetime import date
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from question_gen import FAMILIES
from question_gen.families import family_named
from service.banks.generating import tried
from service.banks.template import Template
from service.markup import PICTURE
from service.models import Input, Slug, Storable, Tag, text_of

MOST_OPTIONS = 26
MOST_TAGS = 20
MOST_ID_CHARACTERS = 100
MOST_TOPIC_CHARACTERS = 200
MOST_TEXT_CHARACTERS = 10_000
MOST_CHARACTERS_WITH_PICTURES = 3_000_000


def _item_id(text: str) -> str:
    # An id is a segment of the item's URL, and is printed in reports.
    if "/" in text or text in (".", "..") or not text.isprintable():
        raise ValueError("Give an id such as q1, with no slash or control character")
    return text


def _short_enough(text: str) -> str:
    if len(text) > MOST_TEXT_CHARACTERS and len(PICTURE.sub("", text)) > MOST_TEXT_CHARACTERS:
        raise ValueError(f"Shorten it to {MOST_TEXT_CHARACTERS:,} characters, pictures aside")
    return text


ItemId = Annotated[
    str,
    text_of(MOST_ID_CHARACTERS, least=1),
    AfterValidator(_item_id),
    Field(description="Unique in its bank. Learners' cards follow it.", examples=["q1"]),
]
FamilyId = Annotated[
    str,
    text_of(100),
    AfterValidator(lambda name: family_named(name).id),
    Field(examples=["gd-update"]),
]
Title = Annotated[str, text_of(200, least=1), Storable, Field(examples=["Unit 4"])]
Topic = Annotated[str, text_of(MOST_TOPIC_CHARACTERS), Storable, Field(examples=["Activations"])]
Description = Annotated[
    str, text_of(MOST_TEXT_CHARACTERS), Storable, Field(examples=["For the June exam."])
]
Markdown = Annotated[
    str, text_of(MOST_CHARACTERS_WITH_PICTURES, least=1), Storable, AfterValidator(_short_enough)
]
Explanation = Annotated[
    Annotated[str, text_of(MOST_CHARACTERS_WITH_PICTURES), Storable, AfterValidator(_short_enough)]
    | None,
    AfterValidator(lambda text: text or None),
]


class NewBank(Input):
    slug: Slug
    title: Title
    description: Description = ""


class BankChanges(Input):
    """A field that is left out or null stays as it is."""

    title: Title | None = None
    description: Description | None = None
    published: bool | None = None
    needs_code: bool | None = Field(default=None, description="True makes a new join code.")


class Bank(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    slug: Slug
    title: Title
    description: Description
    published: bool = Field(description="Until then it is a draft, which only admins see.")
    join_code: str | None = Field(
        default=None, description="If it has one, only those who type it see the bank. Admins only."
    )
    enrolled: bool = Field(description="Whether the caller is enrolled in it.")
    track: str | None = Field(description="The tag that the caller follows.", examples=["frm"])
    exam_on: date | None = Field(description="The caller's exam date.")
    item_count: int = Field(examples=[12])


class Lesson(Input):
    topic: Annotated[Topic, Field(min_length=1)]
    markdown: Explanation = Field(examples=["ReLU keeps what is positive."])


class Retirement(Input):
    retired: bool


class ItemOption(Input):
    text: Markdown = Field(examples=["3"])
    correct: bool = False
    why_not: Explanation = Field(None, examples=["ReLU does not take the absolute value."])


def _as_shown(text: str) -> str:
    """Spacing and the encoding of accents are invisible. Case is not: w and W differ."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _no_twins(options: list[ItemOption]) -> list[ItemOption]:
    [(text, count)] = Counter(_as_shown(option.text) for option in options).most_common(1)
    if count > 1:
        raise ValueError(f"{count} options read {text[:60]!r}. Make each one different")
    return options


Options = Annotated[
    list[ItemOption],
    Field(min_length=2, max_length=MOST_OPTIONS),
    AfterValidator(_no_twins),
]

_FIXED_EXAMPLE: dict[str, Any] = {
    "id": "q1",
    "topic": "Activations",
    "tags": ["week-1"],
    "stem": "What is ReLU(-3)?",
    "options": [
        {"text": "0", "correct": True},
        {"text": "3", "why_not": "ReLU does not take the absolute value."},
    ],
    "solution": "$\\max(0, -3) = 0$",
}


class Item(Input):
    """A built-in `family`, a `template`, or a `stem` with `options` or an `answer`.

    Texts are Markdown, with maths between dollar signs.
    """

    model_config = ConfigDict(
        json_schema_extra={"examples": [_FIXED_EXAMPLE, {"family": "gd-update"}]}
    )

    id: ItemId | None = None
    topic: Topic | None = None
    tags: Annotated[list[Tag], Field(max_length=MOST_TAGS)] | None = None
    retired: bool = Field(default=False, description="Kept with its history, but not asked.")
    family: FamilyId | None = None
    template: Annotated[Template, AfterValidator(tried)] | None = None
    stem: Markdown | None = None
    options: Options | None = None
    multiple: bool = Field(default=False, description="Whether the learner must choose every key.")
    answer: float | None = Field(
        default=None, ge=-1e15, le=1e15, description="A number to be typed."
    )
    tolerance: float = Field(
        default=0.0, ge=0, le=1e15, description="How far from it is still right."
    )
    solution: Explanation = None

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        numeric = self.answer is not None
        generator = "family" if self.family else "template" if self.template else None
        if self.family and self.template:
            raise ValueError("Give a 'family' or a 'template', not both")
        if generator and (self.stem or self.options or self.solution or numeric):
            raise ValueError(
                f"A {generator} writes its own stem, options and solution. Remove them"
            )
        if not generator and not (self.stem and bool(self.options) != numeric):
            raise ValueError("Give a 'stem' with either 'options' or an 'answer', or a 'family'")
        if (self.multiple and not self.options) or (self.tolerance and not numeric):
            raise ValueError("'multiple' goes only with 'options', and 'tolerance' with 'answer'")
        keys = sum(option.correct for option in self.options or [])
        if self.options and not (keys == 1 or (keys and self.multiple)):
            several = ", or add 'multiple: true'" if keys else ""
            raise ValueError(f"Mark exactly one option with 'correct: true', not {keys}{several}")
        return self

    def name(self) -> str:
        """Its id. One that is left out comes from what is asked, so it is the same every time.

        Mending the key or an explanation, or reordering the options, leaves it alone.
        """
        if given := self.id or self.family:
            return given
        stem = self.template.stem if self.template else self.stem
        asked = [stem, *sorted(option.text for option in self.options or [])]
        return "q-" + hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:12]

    def topic_or_default(self) -> str:
        if self.topic is None and self.family:
            return str(FAMILIES[self.family].topic)
        return self.topic or ""

    def tags_or_default(self) -> list[str]:
        if self.tags is None and self.family:
            return sorted(FAMILIES[self.family].tracks)
        return sorted(set(self.tags or []))

    def is_true_false(self) -> bool:
        texts = [option.text for option in self.options or []]
        return texts == ["True", "False"] and not self.multiple

    def content(self) -> dict[str, Any]:
        """The part that has versions."""
        if self.family:
            return {"family": self.family}
        if self.template:
            return {"template": self.template.written()}
        if self.options:
            return self.model_dump(include={"stem", "options", "multiple", "solution"})
        return self.model_dump(include={"stem", "answer", "tolerance", "solution"})


class EditedItem(Item):
    """An item's new content. It may be the reply to a `GET`, edited."""

    version: int | None = Field(None, description="If given, it must still be the current one.")


class StoredItem(BaseModel):
    """An item's current version, with its key. Fields of the other kind of item are null."""

    model_config = ConfigDict(json_schema_extra={"examples": [_FIXED_EXAMPLE | {"version": 1}]})

    id: str
    version: int = Field(description="Starts at 1. A change to the question itself adds 1.")
    topic: str
    tags: list[str]
    retired: bool = False
    family: str | None = None
    template: Template | None = None
    stem: str | None = None
    options: list[ItemOption] | None = None
    multiple: bool = False
    answer: float | None = None
    tolerance: float = 0.0
    solution: str | None = None
