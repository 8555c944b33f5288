"""Putting fresh questions to learners, for review, practice, a pack or a timed test."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, select

from question_gen import TIERS
from question_gen.catalogue import opening_mistakes
from service.banks.generating import generates
from service.banks.store import IS_CURRENT
from service.statements import given
from service.study.desks import Desk
from service.study.pool import Label, Tempt, Want, edition
from service.study.rendering import Rendered
from service.study.served import SOURCE, Serving, source
from service.study.shuffling import option_order
from service.tables import banks, cards, item_versions, items, questions, servings

_wanted = given("wanted", "learner_id", "item_id")
_ITEMS = (
    select(_wanted, items.c.version, item_versions.c.content, cards.c.tier, cards.c.mistakes)
    .add_columns(*SOURCE)
    .join_from(_wanted, items, items.c.id == _wanted.c.item_id)
    .join(banks)
    .join(item_versions, IS_CURRENT)
    .outerjoin(
        cards, (cards.c.learner_id == _wanted.c.learner_id) & (cards.c.item_id == items.c.id)
    )
)
_MET = (
    select(*servings.c["learner_id", "item_id", "id"], questions.c.fingerprint)
    .join_from(
        _wanted,
        servings,
        (servings.c.learner_id == _wanted.c.learner_id) & (servings.c.item_id == _wanted.c.item_id),
    )
    .join(questions)
    .order_by(servings.c.id)
)
_CONTENTS = select(questions.c.id, questions.c.content).where(
    questions.c.id.in_(bindparam("ids", expanding=True))
)
_INSERT = servings.insert().returning(servings.c.id, sort_by_parameter_order=True)


class Order(NamedTuple):
    desk: Desk
    item_id: int
    tier: int | None = None
    """If None, the card's."""
    tempt: Tempt | None = None
    """If None, the mistakes in the card's last answer, or a new card's opening ones."""
    practice: dict[str, Any] | None = None
    test_id: int | None = None
    offline: bool = False
    """A device cannot mark a typed answer, so it gets the options wherever there are any."""

    @property
    def card(self) -> tuple[int, int]:
        return self.desk.learner.id, self.item_id


def serve(db: Connection, orders: Sequence[Order]) -> list[Serving]:
    """A question for each order, with numbers that its learner has not met."""
    if not orders:
        return []
    wanted = {"wanted": list({order.card for order in orders})}
    found = {(row.learner_id, row.item_id): row for row in db.execute(_ITEMS, wanted)}
    met = defaultdict[tuple[int, int], dict[str, int]](dict)
    for row in db.execute(_MET, wanted):
        met[row.learner_id, row.item_id][row.fingerprint] = row.id

    pool, rng = orders[0].desk.pool, orders[0].desk.rng
    taken = pool.take(db, [_want(each, found[each.card], met[each.card]) for each in orders], rng)
    rendered = {
        id: Rendered.model_validate(content)
        for id, content in db.execute(_CONTENTS, {"ids": taken})
    }
    rows = [_row(order, rendered[id]) for order, id in zip(orders, taken, strict=True)]
    ids = db.scalars(_INSERT, [r | {"question_id": id} for r, id in zip(rows, taken, strict=True)])
    return [
        Serving(id, **row, outdated=False, source=source(found[order.card]), rendered=rendered[of])
        for id, row, order, of in zip(ids, rows, orders, taken, strict=True)
    ]


def is_typed(rendered: Rendered, preferred: bool) -> bool:
    return rendered.numeric is not None and (preferred or not rendered.options)


def _want(order: Order, item: Row[*tuple[Any, ...]], met: dict[str, int]) -> Want:
    if not generates(item.content):
        return Want(Label(order.item_id, item.version), (), met)
    label = Label(order.item_id, item.version, edition(), order.tier or item.tier or TIERS[0])
    own = tuple(item.mistakes or ()) if item.tier else opening_mistakes(item.content.get("family"))
    return Want(label, own if order.tempt is None else order.tempt, met)


def _row(order: Order, rendered: Rendered) -> dict[str, Any]:
    desk = order.desk
    return {
        "learner_id": desk.learner.id,
        "item_id": order.item_id,
        "option_order": option_order([each.text.markdown for each in rendered.options], desk.rng),
        "typed": is_typed(rendered, desk.learner.typed_answers and not order.offline),
        "hints_taken": 0,
        "practice": order.practice,
        "test_id": order.test_id,
        "served_at": desk.now,
    }
