"""The replies about a learner's progress."""

from datetime import date

from pydantic import BaseModel, Field

from service.models import Input
from service.scheduling.catch_up import Offer


class Left(BaseModel):
    reviews: int = Field(examples=[14])
    new: int = Field(examples=[5])
    repeats: int = Field(examples=[2])


class Streak(BaseModel):
    """Study days in a row with an answer. It is not broken until today ends without one."""

    days: int = Field(examples=[12])
    longest_days: int = Field(examples=[30])


class Day(BaseModel):
    study_day: date
    answers: int = Field(examples=[24])
    correct: int = Field(examples=[19])


class Today(Day):
    left: Left
    streak: Streak
    leeches: int = Field(description="Cards that keep being forgotten.", examples=[1])
    running_test_id: int | None = Field(examples=[None])
    catch_up_offer: Offer | None = Field(description="After a break that has left a backlog.")
    catch_up_until: date | None = Field(description="The last day of a catch-up in progress.")


class CatchUp(Input):
    days: int = Field(ge=1, le=365, description="Counting today.", examples=[5])


class DueDay(BaseModel):
    due_on: date
    cards: int = Field(examples=[11])


class Retention(BaseModel):
    """In the last 30 days: each day's first answer to a card that was met on an earlier day."""

    reviews: int = Field(examples=[210])
    recalled: int = Field(examples=[189])


class TopicProgress(BaseModel):
    bank: str = Field(examples=["neural-networks"])
    topic: str | None = Field(examples=["Gradient descent"])
    items: int = Field(examples=[7])
    started: int = Field(examples=[6])
    mature: int = Field(description="Cards with an interval of 21 days or more.", examples=[2])
    answers: int = Field(examples=[31])
    correct: int = Field(examples=[25])


class Progress(BaseModel):
    study_day: date
    calendar: list[Day] = Field(description="The days with answers in the last year.")
    forecast: list[DueDay] = Field(description="30 days from today, which includes the overdue.")
    retention: Retention
    topics: list[TopicProgress] = Field(description="In teaching order.")
