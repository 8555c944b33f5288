"""The requests and replies of daily review."""

from datetime import date, datetime
from typing import Annotated, Self
from uuid import UUID

from pydantic import ConfigDict, Field, StringConstraints

from question_gen import Figure
from question_gen.typed import Numeric, Unit
from service.models import Input, Slug, Storable, Tag, Text, reply, text_of
from service.scheduling.grades import Confidence

OptionId = Annotated[str, StringConstraints(max_length=40), Field(examples=["b"])]
QuestionId = Annotated[str, Field(examples=["412"])]


@reply
class Source:
    """The item that a question or a card belongs to."""

    bank: str = Field(examples=["neural-networks"])
    item_id: str = Field(examples=["neuron-output"])
    topic: str | None = Field(examples=["Neurons and activations"])


@reply
class Option:
    id: OptionId
    text: Text


@reply
class ValueFormat:
    """The number that a question asks for."""

    unit: Unit
    decimals: int | None = Field(description="Null if only the stem says.", examples=[2])

    @classmethod
    def of(cls, key: Numeric) -> Self:
        # An author's decimals come from the key itself, so they are not shown.
        return cls(unit=key.unit, decimals=key.decimals if key.tolerance is None else None)


@reply
class Question(Source):
    """A question as it is asked. Nothing in it hints at its key."""

    id: QuestionId
    stem: Text
    figure: Figure | None
    options: list[Option] = Field(description="Empty if the answer must be typed.")
    multiple: bool = Field(description="Whether any number of options may be chosen.")
    value_format: ValueFormat | None = Field(description="Null unless a `value` is accepted.")
    hint_count: int = Field(examples=[2])


@reply
class Hints:
    hints: list[Text] = Field(description="All that have been taken, in order.")
    remaining: int = Field(examples=[1])


class JoinCode(Input):
    join_code: Annotated[str, text_of(40), Storable] = Field(examples=["K7QM2XW9HD"])


class Enrolment(Input):
    track: Tag | None = Field(None, description="Study only the items that have this tag.")
    exam_on: date | None = Field(None, description="Plan for an exam on this day.")


class Selection(Input):
    """Some of the items in the caller's banks. Whatever is left out narrows nothing."""

    bank: Slug | None = None
    topics: list[Annotated[str, text_of(200), Storable]] = Field([], max_length=100)
    track: Tag | None = Field(None, description="If left out, the one that the caller follows.")
    tier: int | None = Field(None, ge=1, le=3, description="If left out, each card's own.")


class Practice(Selection):
    mistake: Annotated[str, text_of(100, 1), Storable] | None = Field(
        None, description="Makes it a drill: every question tempts this.", examples=["drop-bias"]
    )


@reply
class NextReview:
    question: Question | None = Field(description="Null when today's review is done.")
    remaining: int | None = Field(
        description="Questions left today, this one included. Null in practice, which has no end.",
        examples=[12],
    )


OptionIds = Annotated[list[OptionId], Field(max_length=26)]
Value = Annotated[
    str,
    text_of(60),
    Storable,
    Field(description="A number as the learner typed it. An unclear one gets a 422."),
]


class NewAnswer(Input):
    """With neither `option_ids` nor `value`, it means "I don't know"."""

    model_config = ConfigDict(
        coerce_numbers_to_str=True,
        json_schema_extra={
            "examples": [
                {
                    "id": "0b9c1f0e-7c53-4c0b-8f0e-5d1f3a6f2b71",
                    "question_id": "412",
                    "option_ids": ["b"],
                    "confidence": "sure",
                }
            ]
        },
    )

    id: UUID = Field(description="Made by the client. Sending it again returns the first result.")
    question_id: Annotated[str, StringConstraints(max_length=40)]
    option_ids: OptionIds | None = None
    value: Value | None = None
    confidence: Confidence | None = None


@reply
class MarkedOption(Option):
    correct: bool
    why_not: Text | None
    mistakes: list[str] = Field(examples=[["drop-bias"]])


@reply
class Diagnosis:
    """What the learner did wrong."""

    mistakes: list[str] = Field(examples=[["drop-bias"]])
    why_not: Text


@reply
class Card(Source):
    """One learner's SM-2 state for one item."""

    interval_days: int = Field(examples=[6])
    ease: float = Field(examples=[2.5])
    repetitions: int = Field(examples=[2])
    due_on: date | None = Field(description="A study day. Null while the card is new.")
    lapses: int = Field(description="Reviews that failed.", examples=[0])
    leech: bool = Field(description="Whether it keeps being forgotten.")
    lesson: str | None = Field(description="For a leech, the address of its topic's lesson.")


@reply
class ListedCard(Card):
    suspended: bool = Field(description="Left out of review until the learner says otherwise.")
    buried: bool = Field(description="Left out of review for today.")


@reply
class TitledCard(ListedCard):
    title: str = Field(
        description="The start of a fixed question's Markdown, or else the item's id in words.",
        examples=["Neuron output"],
    )


class CardChanges(Input):
    """A field that is left out or null stays as it is."""

    suspended: bool | None = None
    buried: bool | None = None


@reply
class Undone:
    card: ListedCard
    next: NextReview = Field(description="The same question again, if it is still to be asked.")


@reply
class Explanation:
    """A question's key, and why."""

    options: list[MarkedOption] = Field(description="Also for a typed answer, to show the key.")
    right_value: float | None = Field(description="The key, if it is a number.", examples=[0.43])
    solution: Text | None


@reply
class Feedback(Explanation):
    correct: bool
    diagnosis: Diagnosis | None = Field(description="Null unless one explanation fits the answer.")


@reply
class MarkedAnswer(Feedback):
    id: UUID
    card: Card
    next: NextReview


@reply
class LoggedAnswer(Source):
    id: UUID
    question_id: QuestionId
    option_ids: list[OptionId]
    value: str | None = Field(examples=[None])
    confidence: Confidence | None
    hints_taken: int = Field(examples=[0])
    correct: bool
    mistakes: list[str] = Field(examples=[["drop-bias"]])
    grade: int | None = Field(
        description="The SM-2 grade. Null if it was undone, or repeats a question that day.",
        examples=[4],
    )
    undone: bool
    answered_at: datetime
    study_day: date
