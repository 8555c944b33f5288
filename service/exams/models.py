"""The requests and replies of timed tests."""

from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from service.models import Input
from service.study.models import Feedback, OptionId, OptionIds, Question, Selection, Value


class NewTest(Selection):
    """Unless changed, it has the pace of FRM Part I."""

    length: int = Field(20, ge=1, le=200, description="It is shorter if fixed questions run out.")
    seconds_per_question: int = Field(144, ge=1, le=3600)


class ResponseChanges(Input):
    """A field that is left out or null stays as it is. `"option_ids": []` takes the answer back."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    option_ids: OptionIds | None = None
    value: Value | None = None
    flagged: bool | None = None


class Response(BaseModel):
    question: Question
    option_ids: list[OptionId]
    value: str | None = Field(examples=[None])
    flagged: bool
    feedback: Feedback | None = Field(description="Null until the test is over.")


class Score(BaseModel):
    name: str | None = Field(description="A topic or a syllabus code.", examples=["FRM1.QA.15.h"])
    asked: int = Field(examples=[4])
    correct: int = Field(examples=[3])


class Results(BaseModel):
    by_topic: list[Score]
    by_syllabus_code: list[Score]


class TestSummary(BaseModel):
    id: int = Field(examples=[7])
    started_at: datetime
    ends_at: datetime
    finished_at: datetime | None = Field(description="Null while it is running.")
    length: int = Field(examples=[20])
    correct: int | None = Field(description="Null while it is running.", examples=[14])


class TimedTest(TestSummary):
    seconds_left: int = Field(description="By the server's clock.", examples=[2880])
    responses: list[Response]
    results: Results | None = Field(description="Null while it is running.")
