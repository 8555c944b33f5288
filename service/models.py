"""The base of everything that crosses the edge of the service, in a request or in a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar, dataclass_transform

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import ErrorDetails
from sqlalchemy import BigInteger, ColumnElement, Connection, Row, Select, literal

T = TypeVar("T")


class Input(BaseModel):
    # A misspelt field would otherwise be ignored in silence.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


@dataclass_transform(kw_only_default=True, field_specifiers=(Field,))
def reply(cls: type[T]) -> type[T]:
    """For a model that only goes out. It checks nothing, and so is much quicker to build."""
    return dataclass(kw_only=True)(cls)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("Remove the NUL character, which cannot be stored")
    return text


def text_of(most: int, least: int = 0) -> Any:
    """Constraints for `Annotated[str, ...]`. Pydantic then also refuses lone surrogates."""
    return StringConstraints(strip_whitespace=True, min_length=least, max_length=most)


Storable = AfterValidator(_without_nul)

Slug = Annotated[
    str,
    StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=64),
    Field(description="Lower-case letters, digits, - and _.", examples=["neural-networks"]),
]

Tag = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^[a-zA-Z0-9-]{1,40}$"),
    Field(description="Letters, digits and -.", examples=["frm"]),
]

RowId = Annotated[int, Field(ge=1, le=10**15, examples=[1])]

Cursor = Annotated[str, StringConstraints(pattern=r"^[0-9]{0,18}$")]


def reason(error: ErrorDetails) -> str:
    """Pydantic's message, without the input, which may be a password."""
    return error["msg"].removeprefix("Value error, ")


def explain(errors: Sequence[ErrorDetails]) -> str:
    """body.email: Field required."""
    return " ".join(
        f"{'.'.join(map(str, error['loc']))}: {reason(error).rstrip('.')}.".removeprefix(": ")
        for error in errors
    )


@reply
class Text:
    """A text as it was written, and as safe HTML with its maths in MathML."""

    markdown: str = Field(examples=["The bias is left out."])
    html: str = Field(examples=["<p>The bias is left out.</p>"])


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: str | None = Field(
        description="Send it as `?cursor=` for the next page. Null on the last page.",
        examples=[None],
    )


@dataclass(frozen=True)
class Paging:
    cursor: str | None
    limit: int

    def cut(self, whole: Sequence[T]) -> Page[T]:
        """One page of a list that is already in memory."""
        start = int(self.cursor or 0)
        end = start + self.limit
        return Page(
            items=list(whole[start:end]), next_cursor=str(end) if end < len(whole) else None
        )

    def fetch(
        self,
        db: Connection,
        query: Select[*tuple[Any, ...]],
        order: ColumnElement[int],
        convert: Callable[[Row[*tuple[Any, ...]]], T],
        keep: Callable[[Row[*tuple[Any, ...]]], bool] | None = None,
    ) -> Page[T]:
        """One page of the query's rows, by a column that is unique among them."""
        if self.cursor:
            query = query.where(order > literal(int(self.cursor), BigInteger))
        query = query.add_columns(order.label("cursor")).order_by(order)
        with db.execute(query if keep else query.limit(self.limit + 1)) as found:
            rows = list(islice(filter(keep, found), self.limit + 1))
        shown = rows[: self.limit]
        return Page(
            items=[convert(row) for row in shown],
            next_cursor=str(shown[-1].cursor) if len(rows) > self.limit else None,
        )
