"""The lessons that admins write for a bank's topics. One replaces a built-in lesson."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from service.banks import catalogue
from service.tables import lessons


def every(db: Connection, bank_id: int) -> dict[str, str]:
    """Markdown, by topic."""
    query = select(lessons.c.topic, lessons.c.markdown).where(lessons.c.bank_id == bank_id)
    return dict(sorted((row.topic, row.markdown) for row in db.execute(query)))


def save(db: Connection, slug: str, by_topic: Mapping[str, str]) -> None:
    """An empty text removes a lesson. Other topics keep theirs."""
    bank_id = catalogue.id_of(db, slug, lock=True)
    for topic, markdown in by_topic.items():
        db.execute(lessons.delete().where(lessons.c.bank_id == bank_id, lessons.c.topic == topic))
        if markdown:
            db.execute(lessons.insert().values(bank_id=bank_id, topic=topic, markdown=markdown))
