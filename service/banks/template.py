"""A formula template, as it appears in requests, replies and bank files."""

from typing import Annotated, Any

from pydantic import ConfigDict, Discriminator, Field, Tag, model_validator

from service.models import Input, Slug, Storable, text_of

Formula = Annotated[str, text_of(550, least=1), Storable]
Wording = Annotated[str, text_of(10_000, least=1), Storable]
Choice = Annotated[str, text_of(200, least=1), Storable]


class _Part(Input):
    # A file gives every number as text, so a request's numbers are stored in the same way.
    model_config = ConfigDict(coerce_numbers_to_str=True)


class TemplateVariable(_Part):
    """Either a range, or `choices` of numbers or of words."""

    min: float | None = None
    max: float | None = None
    step: float | None = Field(None, description="By default, the last decimal of min and max.")
    choices: Annotated[list[Choice], Field(min_length=1, max_length=100)] | None = None


class TemplateLine(_Part):
    when: Formula = Field(description="The line is shown only if this holds.")
    text: Wording

    @model_validator(mode="before")
    @classmethod
    def _not_a_text_with_a_colon(cls, line: Any) -> Any:
        if isinstance(line, dict) and not {"when", "text"} & set(line):
            raise ValueError("YAML reads a colon as a field. Put the line in 'single quotes'")
        return line


# Told apart by shape, so that a faulty line gets one message and not one for each kind.
Line = Annotated[
    Annotated[Wording, Tag("text")] | Annotated[TemplateLine, Tag("line")],
    Discriminator(lambda line: "line" if isinstance(line, dict | TemplateLine) else "text"),
]


class TemplateMistake(_Part):
    id: Slug
    instead: Formula = Field(description="The step as it is wrongly worked: z = w * x.")
    when: Formula | None = Field(None, description="It is made only if this holds.")
    why_not: Wording
    rare: bool = False


class Template(_Part):
    """A question with fresh numbers every time. In its texts, `{{name}}` stands for a value."""

    variables: dict[str, TemplateVariable] = Field(min_length=1, max_length=30)
    conditions: list[Formula] = Field([], max_length=20)
    steps: list[Formula] = Field(
        min_length=1, max_length=30, description="Each is name = formula. The last is the answer."
    )
    stem: Wording
    solution: list[Line] = Field(min_length=1, max_length=30)
    decimals: int = Field(2, ge=0, le=6)
    probability: bool = Field(False, description="Whether the answer lies between 0 and 1.")
    plausible: Formula | None = Field(None, description="What each option's `answer` must meet.")
    mistakes: list[TemplateMistake] = Field(min_length=2, max_length=20)

    def written(self) -> dict[str, Any]:
        """As plain data, less whatever has its default."""
        return self.model_dump(exclude_defaults=True)
