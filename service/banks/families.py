"""The built-in families, as an admin sees them when choosing what to put in a bank."""

from typing import Literal

from pydantic import BaseModel, Field

from question_gen import FAMILIES
from service.models import Page, Paging


class Family(BaseModel):
    id: str = Field(examples=["gd-update"])
    topic: str = Field(examples=[str(FAMILIES["gd-update"].topic)])
    kind: Literal["computed", "worded"]
    tracks: list[str] = Field(examples=[["frm", "university"]])
    mistakes: list[str] = Field(
        description="The ids of the mistakes that its wrong options come from.",
        examples=[[FAMILIES["gd-update"].mistakes[0].id]],
    )


def describe() -> list[Family]:
    """Every family, in teaching order."""
    return [
        Family(
            id=family.id,
            topic=str(family.topic),
            kind=family.kind,
            tracks=sorted(family.tracks),
            mistakes=list(dict.fromkeys(mistake.id for mistake in family.mistakes)),
        )
        for family in FAMILIES.values()
    ]


def page(paging: Paging) -> Page[Family]:
    return paging.cut(describe())
