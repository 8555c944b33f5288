"""What an admin is shown of a spreadsheet. It is apart from `sheets`, which is slow to load."""

from pydantic import BaseModel, Field


class TopRow(BaseModel):
    number: int = Field(examples=[1])
    cells: list[str] = Field(examples=[["Vraag", "Een", "Twee", "Juist"]])


class SheetOutline(BaseModel):
    name: str | None = Field(description="Null for a text file.", examples=["Week 1"])
    rows: list[TopRow] = Field(description="The first that are not empty, with long cells cut.")
    header: int | None = Field(description="The likeliest header row's number.", examples=[1])
    columns: dict[str, list[int]] | None = Field(
        description="By field, counting from 1. Null if they are not recognised.",
        examples=[{"question": [1], "options": [2, 3], "key": [4]}],
    )
