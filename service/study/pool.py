"""The pool of rendered questions.

A question is a few kilobytes and takes milliseconds to make, so learners share them. Each family
has an endless numbered run of questions for each tier, made on first use. A learner walks along it
from their own starting point, so they meet no question twice.
"""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

import ann_core
import question_gen
from service.banks.generating import generates
from service.database import insert_if_absent
from service.scheduling.queue import Entry
from service.study.rendering import render_item
from service.tables import item_versions, questions, servings

STARTING_POINTS = 16
"""Enough that neighbours seldom have the same numbers, and few enough that a class shares most."""
MOST_SKIPS = 20
"""After this many that the learner has met, the family has run out and a question comes again."""

_KEY = ("item_id", "version", "edition", "tier", "serial")
_FIND = select(questions).where(*(questions.c[name] == bindparam(name) for name in _KEY))
_CONTENT = select(item_versions.c.content).where(
    item_versions.c.item_id == bindparam("item_id"), item_versions.c.version == bindparam("version")
)
_MET = (
    select(questions.c.serial, questions.c.fingerprint)
    .join(servings)
    .where(servings.c.learner_id == bindparam("learner"), servings.c.item_id == bindparam("item"))
)


def fresh_question(db: Connection, learner_id: int, entry: Entry) -> Row[*tuple[Any, ...]]:
    """A row of `questions` for this entry, with numbers that the learner has not met."""
    version = {"item_id": entry.item_id, "version": entry.version}
    content = db.execute(_CONTENT, version).scalar_one()
    if not generates(content):
        return _stored(db, content, **version, edition="", tier=0, serial=0)

    met = db.execute(_MET, {"learner": learner_id, "item": entry.item_id}).all()
    start = 1 + max((row.serial for row in met), default=learner_id % STARTING_POINTS)
    fingerprints = {row.fingerprint for row in met}
    for serial in range(start, start + MOST_SKIPS):
        question = _stored(
            db, content, **version, edition=edition(), tier=entry.tier, serial=serial
        )
        if question.fingerprint not in fingerprints:
            break
    return question


@cache
def edition() -> str:
    """A digest of the generator's code, so that a corrected family serves no stale question."""
    digest = sha256()
    for package in (ann_core, question_gen):
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in (".py", ".toml", ".yaml"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _stored(db: Connection, content: dict[str, Any], **key: Any) -> Row[*tuple[Any, ...]]:
    if row := db.execute(_FIND, key).first():
        return row
    rendered = render_item(content, key["tier"], seed=key["serial"])
    # Another learner may be making the same one at this moment.
    insert_if_absent(
        db, questions, **key, fingerprint=rendered.fingerprint(), content=rendered.model_dump()
    )
    return db.execute(_FIND, key).one()
