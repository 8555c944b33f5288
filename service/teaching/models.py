from datetime import date, datetime
from typing import Annotated

from pydantic import BaseModel, Field, computed_field

from question_gen.catalogue import name_of
from service.models import Input, Page, Storable, Text, text_of
from service.study.models import MarkedOption


class Chosen(BaseModel):
    text: str = Field(examples=["22"])
    correct: bool
    count: int = Field(examples=[7])


class MistakeCount(BaseModel):
    id: str = Field(examples=["drop-bias"])
    count: int = Field(examples=[7])

    @computed_field(examples=[name_of("drop-bias")])  # type: ignore[prop-decorator]
    @property
    def name(self) -> str:
        return name_of(self.id)


class ItemStatistics(BaseModel):
    """From each learner's first answer to the item's current version."""

    item_id: str = Field(examples=["q1"])
    excerpt: str | None = Field(
        description="The start of its stem. Null for a family.", examples=["What is ReLU(-3)?"]
    )
    learners: int = Field(examples=[40])
    facility: float | None = Field(description="The share who were right.", examples=[0.65])
    discrimination: float | None = Field(
        description="The correlation of being right with doing well on the bank's other items.",
        examples=[0.31],
    )
    options: list[Chosen] = Field(description="For a fixed question.")
    mistakes: list[MistakeCount] = Field(description="For a generated one, commonest first.")
    suspected_key: str | None = Field(
        description="If the key looks wrong, the option that stronger learners prefer.",
        examples=[None],
    )


class Sample(BaseModel):
    """Learners chosen at random, when reading everyone's answers would take too long."""

    learners: int = Field(examples=[150])
    out_of: int = Field(description="Those with answers to read.", examples=[10_000])


class Statistics(Page[ItemStatistics]):
    sample: Sample | None = Field(description="Null if the figures are from every learner.")


class Activity(BaseModel):
    answers: int = Field(examples=[120])
    correct: int = Field(examples=[84])


class DayActivity(Activity):
    study_day: date
    learners: int = Field(examples=[9])


class LearnerActivity(Activity):
    email: str = Field(examples=["ada@example.com"])
    last_study_day: date | None


class ClassView(BaseModel):
    sample: Sample | None = Field(
        description="Whom `days` and `mistakes` count. Null if they count every learner."
    )
    days: list[DayActivity] = Field(description="Those with any answers, oldest first.")
    mistakes: list[MistakeCount] = Field(description="The 20 commonest.")
    learners: Page[LearnerActivity] = Field(description="Everyone who is enrolled.")


class NewReport(Input):
    comment: Annotated[str, text_of(2000, least=1), Storable] = Field(
        examples=["Both b and c are right."]
    )


class ReportChange(Input):
    closed: bool


class QuestionReport(BaseModel):
    """A learner's comment, with the question exactly as they saw it."""

    id: int = Field(examples=[3])
    item_id: str = Field(examples=["q1"])
    email: str = Field(examples=["ada@example.com"])
    comment: str = Field(description="Plain text.", examples=["Both b and c are right."])
    closed: bool
    created_at: datetime
    stem: Text
    options: list[MarkedOption]
