"""Searching a bank's items."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection

from service.banks import catalogue, store
from service.banks.models import StoredItem
from service.markup import PICTURE
from service.models import Page, Paging
from service.tables import items


def search(
    db: Connection, slug: str, paging: Paging, words: str, topic: str | None, retired: bool | None
) -> Page[StoredItem]:
    """The items that contain every word. Case is folded here: the databases disagree on it."""
    query = store.current(catalogue.id_of(db, slug))
    if topic is not None:
        query = query.where(items.c.topic == topic)
    if retired is not None:
        query = query.where(items.c.retired == retired)
    wanted = words.casefold().split()

    def matches(row: Any) -> bool:
        text = PICTURE.sub("", " ".join([row.name, row.topic, row.tags, *_texts(row.content)]))
        folded = text.casefold()
        return all(word in folded for word in wanted)

    return paging.fetch(db, query, items.c.position, store.stored, matches if wanted else None)


def _texts(content: object) -> Iterator[str]:
    if isinstance(content, str):
        yield content
    elif isinstance(content, dict | list):
        for each in content.values() if isinstance(content, dict) else content:
            yield from _texts(each)
