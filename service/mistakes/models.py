from pydantic import BaseModel, Field

from service.mistakes.profile import Trend
from service.models import Text


class LastMade(BaseModel):
    """The latest answer that made a mistake."""

    question_id: str = Field(examples=["412"])
    why_not: Text = Field(description="As the learner saw it, with that question's numbers.")


class Mistake(BaseModel):
    id: str = Field(examples=["drop-bias"])
    name: str = Field(description="Plain text.", examples=["Dropping the bias"])
    offered: int = Field(description="Answers to questions in which it could be made.")
    chosen: int = Field(description="Answers that made it, alone or with another.")
    trend: Trend
    habit: bool = Field(description="Whether it is chosen too often for guessing to explain.")
    topics: list[str] = Field(description="Where the learner has met it.", examples=[["Losses"]])
    last_made: LastMade | None
