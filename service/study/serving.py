"""Putting fresh questions to learners, for review, practice, a pack or a timed test."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Text, cast, func, literal_column, select

from question_gen import TIERS
from service import driver
from service.banks.generating import generates
from service.banks.store import IS_CURRENT
from service.errors import Unavailable
from service.statements import alike, among, given, insert_for_ids
from service.study.desks import Desk
from service.study.making import Label, Tempt, edition, opening
from service.study.rendering import Rendered
from service.study.served import CONTENT, SOURCE, Serving, parsed, source
from service.study.shelves import Want
from service.study.shuffling import option_order
from service.tables import banks, cards, item_versions, items, questions, servings

_wanted = given("wanted", *cards.c["learner_id", "item_id"])
_SPACE: Any = literal_column("' '")
_id_and_fingerprint = cast(servings.c.id, Text) + _SPACE + questions.c.fingerprint
_met = (
    select(func.aggregate_strings(_id_and_fingerprint, _SPACE))
    .join_from(servings, questions)
    .where(alike(servings, _wanted, "learner_id", "item_id"))
    .scalar_subquery()
)
_ITEMS = (
    select(_wanted, items.c.version, item_versions.c.content, cards.c.tier, cards.c.mistakes)
    .add_columns(_met.label("met"), *SOURCE)
    .join_from(_wanted, items, items.c.id == _wanted.c.item_id)
    .join(banks)
    .join(item_versions, IS_CURRENT)
    .outerjoin(cards, alike(cards, _wanted, "learner_id", "item_id"))
)
_CONTENTS = select(questions.c.id, CONTENT).where(among(questions.c.id, "ids"))


class Order(NamedTuple):
    desk: Desk
    item_id: int
    tier: int | None = None
    """If None, the card's."""
    tempt: Tempt | None = None
    """If None, a card's first order gets the mistakes in its last answer, or its opening ones."""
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
    items_found = driver.fetch(db, _ITEMS, wanted=list({order.card for order in orders}))
    found = {(row.learner_id, row.item_id): row for row in items_found}
    met, wants = dict[tuple[int, int], dict[str, int]](), []
    for order in orders:
        item, first = found[order.card], order.card not in met
        if first:
            met[order.card] = _latest_servings(item.met or "")
        wants.append(_want(order, item, met[order.card], first))

    taken = orders[0].desk.pool.take(db, wants, orders[0].desk.rng)
    rendered = {id: parsed(content) for id, content in driver.fetch(db, _CONTENTS, ids=taken)}
    if len(rendered) < len(set(taken)):  # after a failover to a standby that lagged
        orders[0].desk.pool.forget()
        raise Unavailable("The database has changed. Try again in a moment.")
    rows = [_row(order, rendered[id]) for order, id in zip(orders, taken, strict=True)]
    stored = [row | {"question_id": id} for row, id in zip(rows, taken, strict=True)]
    ids = insert_for_ids(db, servings, stored)
    return [
        Serving(id, **row, outdated=False, source=source(found[order.card]), rendered=rendered[of])
        for id, row, order, of in zip(ids, rows, orders, taken, strict=True)
    ]


def is_typed(rendered: Rendered, preferred: bool) -> bool:
    return rendered.numeric is not None and (preferred or not rendered.options)


def _latest_servings(met: str) -> dict[str, int]:
    """By fingerprint, from `_met`, which is one text because a row for each would take longer."""
    cells = met.split()
    pairs = sorted(zip(map(int, cells[::2]), cells[1::2], strict=True))
    return {fingerprint: serving_id for serving_id, fingerprint in pairs}


def _want(order: Order, item: Row[*tuple[Any, ...]], met: dict[str, int], first: bool) -> Want:
    learner_id, tempt = order.desk.learner.id, order.tempt
    if not generates(item.content):
        return Want(learner_id, Label(order.item_id, item.version), (), met)
    if tempt is None and first:
        tempt = tuple(item.mistakes) if item.tier else opening(item.content)
    label = Label(order.item_id, item.version, edition(), order.tier or item.tier or TIERS[0])
    return Want(learner_id, label, tempt or (), met)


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
