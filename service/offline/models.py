"""The requests and replies of offline study."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AwareDatetime,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from service.models import Input, Text, explain, reply
from service.study.models import Card, Explanation, ListedCard, LoggedAnswer, NewAnswer, Question

MOST_IN_PACK = 500
MOST_IN_BATCH = 1000


class NewPack(Input):
    size: int = Field(50, ge=1, le=MOST_IN_PACK)
    days: int = Field(7, ge=1, le=30, description="How many study days to cover, from today.")
    keep: list[Annotated[str, StringConstraints(max_length=40)]] = Field(
        [],
        max_length=MOST_IN_PACK,
        description="Ids of unanswered questions in this device's last pack, to use again.",
    )


@reply
class PackedQuestion(Explanation, Question):  # type: ignore[misc]  # its options are marked
    """A question with its key."""

    hints: list[Text]
    study_day: date | None = Field(
        description="The day that it is for. Null for a spare, to ask again after a miss."
    )


@reply
class Pack:
    questions: list[PackedQuestion]


class OfflineAnswer(NewAnswer):
    model_config = ConfigDict(json_schema_extra=None)

    answered_at: AwareDatetime = Field(
        description="A time before the question was issued, or after now, is moved to that bound."
    )
    hints_taken: int = Field(0, ge=0, le=1000)


@dataclass(frozen=True)
class Malformed:
    id: str | None
    detail: str


def _or_malformed(data: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """One bad answer must not keep a device's others out for ever."""
    try:
        return validate(data)
    except ValidationError as error:
        id = data.get("id") if isinstance(data, dict) else None
        usable = isinstance(id, str) and id.isascii() and len(id) <= 40
        return Malformed(id if usable else None, explain(error.errors()[:3]))


class Batch(Input):
    answers: list[Annotated[OfflineAnswer, WrapValidator(_or_malformed)]] = Field(
        max_length=MOST_IN_BATCH
    )


@reply
class Result:
    id: str | None = Field(examples=["0b9c1f0e-7c53-4c0b-8f0e-5d1f3a6f2b71"])
    status: Literal["accepted", "duplicate", "refused"] = Field(
        description="Whichever it is, sending this answer again will change nothing."
    )
    detail: Annotated[str | None, Field(description="Why it was refused.", examples=[None])] = None
    correct: bool | None = None
    answered_at: Annotated[datetime | None, Field(description="As it was logged.")] = None
    card: Annotated[Card | None, Field(description="As it stood after the answer arrived.")] = None


@reply
class BatchResults:
    results: list[Result] = Field(description="One for each answer, in the same order.")


@reply
class Changes:
    cards: list[ListedCard] = Field(description="One with no `due_on` is new again.")
    answers: list[LoggedAnswer] = Field(description="Undone and regraded ones come again.")
    revision: int = Field(description="Send it as `?since=` next time.", examples=[1042])
    more: bool = Field(description="Whether to ask again at once.")
