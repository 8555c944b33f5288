"""A learner's say over their cards: undo, suspend, bury and reset."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from sqlalchemy import Connection, exists, select

from service.banks import catalogue
from service.errors import Conflict, NotFound
from service.study import card_store, replay, review, served
from service.study.card_store import StoredCard
from service.study.desks import Desk
from service.study.models import CardChanges, ListedCard, Undone
from service.study.review import Next
from service.tables import answers, banks, items


def undo(db: Connection, desk: Desk, answer_id: UUID) -> Undone:
    """Undoing twice is harmless, so a client can send this again if the reply is lost."""
    theirs = answers.c.learner_id == desk.learner.id
    answer = db.execute(select(answers).where(theirs, answers.c.client_id == answer_id)).first()
    if answer is None:
        raise NotFound("You have no answer with this id. GET /api/v1/answers lists them.")
    serving = served.find(db, desk.learner.id, answer.serving_id)
    stored = card_store.load(db, (desk.learner.id, serving.item_id))
    if not answer.undone:
        if serving.test_id:
            raise Conflict("An answer in a timed test cannot be undone.")
        later = (answers.c.revision > answer.revision) & (answers.c.id > answer.id)
        if db.scalar(select(exists().where(theirs, later, ~answers.c.undone))):
            raise Conflict("Only the last answer can be undone. Undo the later ones first.")
        this = answers.update().where(answers.c.id == answer.id)
        db.execute(this.values(undone=True, grade=None, revision=desk.revise()))
        replay.replay(db, desk, stored)
        if serving.practice is None and answer.grade is not None:
            desk.waiting_serving_id, desk.waiting_item_id = serving.id, serving.item_id
    card = _save(db, desk, stored, serving.source)
    in_review = serving.practice is None
    next_ = review.next_review(db, desk) if in_review else Next(serving, None).shown()
    return Undone(card=card, next=next_)


def change(db: Connection, desk: Desk, slug: str, name: str, changes: CardChanges) -> ListedCard:
    stored, source = _find(db, desk, slug, name)
    if changes.suspended is not None:
        stored.suspended = changes.suspended
    if changes.buried is not None:
        stored.buried_on = desk.today if changes.buried else None
    return _save(db, desk, stored, source)


def reset(db: Connection, desk: Desk, slug: str, name: str) -> ListedCard:
    """Make a card new again. Its answers stay in the log."""
    stored, source = _find(db, desk, slug, name)
    stored.reset_at = max(desk.now, stored.answered_at or desk.now)
    replay.replay(db, desk, stored)
    if desk.waiting_item_id == stored.item_id:  # it may be of a higher tier
        desk.waiting_serving_id = desk.waiting_item_id = None
    return _save(db, desk, stored, source)


def _find(db: Connection, desk: Desk, slug: str, name: str) -> tuple[StoredCard, dict[str, Any]]:
    query = select(items.c.id, *served.SOURCE).join(banks).where(catalogue.open_to(desk.learner.id))
    item = db.execute(query.where(banks.c.slug == slug, items.c.name == name)).first()
    if item is None:
        raise NotFound(f"No open bank {slug!r} has an item {name!r}. See GET /api/v1/cards.")
    return card_store.load(db, (desk.learner.id, item.id)), served.source(item)


def _save(db: Connection, desk: Desk, stored: StoredCard, source: Mapping[str, Any]) -> ListedCard:
    stored.revision, desk.agenda = desk.revise(), None
    card_store.save(db, [stored])
    return card_store.listed(stored.row(), source, desk.today)
