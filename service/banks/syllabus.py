"""What a bank teaches: its topics, with their lessons, and the tracks through it."""

from collections import Counter
from functools import cache

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from question_gen import topics
from service.banks import lessons
from service.markup import render
from service.models import Text
from service.tables import items


class Topic(BaseModel):
    name: str = Field(examples=["Gradient descent"])
    item_count: int = Field(examples=[7])
    tags: list[str] = Field(description="Those of its items.", examples=[["frm", "university"]])
    syllabus_codes: list[str] = Field(examples=[["FRM1.QA.15.h"]])
    lesson: Text | None = Field(description="The bank's own, or else a built-in topic's.")


class Track(BaseModel):
    tag: str = Field(examples=["frm"])
    item_count: int = Field(examples=[30])


class Syllabus(BaseModel):
    topics: list[Topic] = Field(description="In teaching order.")
    tracks: list[Track]


def tags(db: Connection, bank_id: int) -> list[str]:
    by_topic = _tags_by_topic(db, bank_id)
    return sorted({tag for tagged in by_topic.values() for each in tagged for tag in each})


def of_bank(db: Connection, bank_id: int, only: str | None = None) -> Syllabus:
    by_topic = _tags_by_topic(db, bank_id)
    counts = Counter(tag for tagged in by_topic.values() for tags in tagged for tag in tags)
    written = lessons.every(db, bank_id)
    return Syllabus(
        topics=[
            _topic(name, tagged, written.get(name))
            for name, tagged in by_topic.items()
            if name and only in (None, name)
        ],
        tracks=[Track(tag=tag, item_count=counts[tag]) for tag in sorted(counts)],
    )


def codes(topic: str | None) -> list[str]:
    built_in = _built_in(topic)
    return list(topics.SYLLABUS_CODES.get(built_in, ())) if built_in else []


def _built_in(topic: str | None) -> topics.Topic | None:
    return next((each for each in topics.Topic if each == topic), None)


def _tags_by_topic(db: Connection, bank_id: int) -> dict[str, list[list[str]]]:
    """The tags of each item that is still asked, under its topic, in teaching order."""
    by_topic: dict[str, list[list[str]]] = {}
    query = select(items.c.topic, items.c.tags).where(items.c.bank_id == bank_id, ~items.c.retired)
    for row in db.execute(query.order_by(items.c.position)):
        by_topic.setdefault(row.topic, []).append(row.tags.split())
    return by_topic


def _topic(name: str, tagged: list[list[str]], written: str | None) -> Topic:
    built_in = _built_in(name)
    return Topic(
        name=name,
        item_count=len(tagged),
        tags=sorted({tag for tags in tagged for tag in tags}),
        syllabus_codes=codes(name),
        lesson=render(written) if written else _lesson(built_in) if built_in else None,
    )


@cache
def _lesson(topic: topics.Topic) -> Text:
    return render(topics.lesson(topic))
