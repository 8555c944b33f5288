"""Entering answers in the log: one from review, hundreds from a pack, or a timed test's."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, func, select, union_all

from service import driver
from service.errors import Conflict, Problem
from service.statements import alike, among, given, insert_all
from service.study import card_store, course, replay, served
from service.study.card_store import Key, StoredCard
from service.study.desks import Desk
from service.study.marking import Mark, mark
from service.study.models import Card, NewAnswer
from service.study.replay import Answer
from service.study.served import Serving, Servings
from service.tables import answers, cards, servings

_INSTANT = timedelta(microseconds=1)

_ids = given("ids", answers.c.learner_id, answers.c.client_id)
_EARLIER = union_all(
    select(answers).join(_ids, alike(answers, _ids, "learner_id", "client_id")),
    select(answers).where(among(answers.c.serving_id, "servings")),
)
_READ, _READ_BARE = (
    served.by_id(content)
    .outerjoin(cards, alike(cards, servings, "learner_id", "item_id"))
    .add_columns(select(func.count()).select_from(_EARLIER.subquery()).label("earlier"))
    .add_columns(*card_store.COLUMNS)
    for content in (served.CONTENT, served.BARE)
)
_CARD = slice(-len(card_store.COLUMNS), None)


class Attempt(NamedTuple):
    desk: Desk
    answer: NewAnswer
    answered_at: datetime | None = None
    """When a client says that it was given. If None, now."""
    hints_taken: int = 0
    """Those that the server does not know of."""
    test_id: int | None = None
    """A test's questions are answered only through that test."""


class Receipt(NamedTuple):
    desk: Desk
    answer: Answer
    serving: Serving
    marked: Mark
    resent: bool

    def card(self) -> Card:
        """As the answer left it, so that a resend gets the same. Known after `save_cards`."""
        return card_store.shown(vars(self.answer), self.serving.source)


class Ledger:
    """Reads all that some attempts need at once. `enter` each, then `save_cards` and `save_log`."""

    def __init__(self, db: Connection, attempts: Sequence[Attempt], *, with_texts: bool) -> None:
        """Without texts it is quicker, but its receipts cannot explain anything."""
        self._db = db
        wanted = {
            "ids": list({(each.desk.learner.id, each.answer.id) for each in attempts}),
            "servings": served.serving_ids(each.answer.question_id for each in attempts),
        }
        rows = driver.fetch(db, _READ if with_texts else _READ_BARE, **wanted)
        self._servings = Servings(rows)
        cells = {(row.learner_id, row.item_id): row[_CARD] for row in rows}
        self._cards = {key: card_store.stored(key, each) for key, each in cells.items()}
        earlier = []
        if rows and rows[0].earlier:  # seldom, so it is worth asking first
            earlier = [Answer.of(row) for row in db.execute(_EARLIER, wanted)]
        self._known = {(each.learner_id, each.client_id): each for each in earlier}
        self._answered = {each.occasion for each in earlier if not each.undone}
        self._entered = defaultdict[Key, list[Answer]](list)
        self._to_replay = defaultdict[Key, list[Answer]](list)
        self._desks = {each.desk.learner.id: each.desk for each in attempts}
        self._log: list[Answer] = []

    def enter(self, attempt: Attempt) -> Receipt | Problem:
        """Mark an attempt for the log. One that is refused changes nothing."""
        try:
            return self._enter(attempt)
        except Problem as refusal:
            return refusal

    def _enter(self, attempt: Attempt) -> Receipt:
        desk, new = attempt.desk, attempt.answer
        serving = self._servings.of(desk.learner.id, new.question_id)
        if serving.test_id != attempt.test_id:
            raise Conflict(f"This question is in timed test {serving.test_id}. Answer it there.")
        if known := self._known.get((desk.learner.id, new.id)):
            if known.serving_id != serving.id:
                raise Conflict("This id belongs to an answer to another question. Make a new UUID.")
            return Receipt(desk, known, serving, mark(serving, known.option_ids, known.value), True)

        if attempt.answered_at is None:  # offline, the device had the key already
            course.refuse_if_in_test(self._db, desk, serving.item_id)
        marked = mark(serving, new.option_ids or [], new.value)
        key = desk.learner.id, serving.item_id
        stored = self._cards[key]
        answer = _answer(attempt, serving, marked, _time(attempt, serving, stored))
        self._known[desk.learner.id, new.id] = answer
        self._entered[key].append(answer)
        self._log.append(answer)

        is_latest = stored.answered_at is None or answer.answered_at > stored.answered_at
        if key in self._to_replay or answer.occasion in self._answered or not is_latest:
            self._to_replay[key].append(answer)
        else:
            _move_on(desk, stored, answer)
            _settle(desk, stored, answer)
        self._answered.add(answer.occasion)
        return Receipt(desk, answer, serving, marked, False)

    def save_cards(self) -> None:
        """A card's history is replayed at most once, however many answers came out of turn."""
        for key, out_of_turn in self._to_replay.items():
            desk, stored = self._desks[key[0]], self._cards[key]
            replay.replay(self._db, desk, stored, self._entered[key])
            for answer in out_of_turn:
                _settle(desk, stored, answer)
        card_store.save(self._db, (self._cards[key] for key in self._entered))

    def save_log(self) -> None:
        insert_all(self._db, answers, [vars(answer) for answer in self._log])


def _time(attempt: Attempt, serving: Serving, stored: StoredCard) -> datetime:
    now = attempt.desk.now
    if attempt.answered_at:
        return min(max(attempt.answered_at, serving.served_at), now).astimezone(UTC)
    # Servers' clocks differ, but an answer given now comes after all that has happened to its card.
    return max([now, *(each + _INSTANT for each in (stored.answered_at, stored.reset_at) if each)])


def _answer(attempt: Attempt, serving: Serving, marked: Mark, answered_at: datetime) -> Answer:
    desk, new = attempt.desk, attempt.answer
    return Answer(
        learner_id=desk.learner.id,
        client_id=new.id,
        serving_id=serving.id,
        option_ids=new.option_ids or [],
        value=new.value,
        confidence=new.confidence,
        hints_taken=max(serving.hints_taken, attempt.hints_taken),
        correct=marked.correct,
        mistakes=marked.diagnosis.mistakes if marked.diagnosis else [],
        answered_at=answered_at,
        study_day=desk.day_of(answered_at),
        revision=desk.revise(),
    )


def _settle(desk: Desk, stored: StoredCard, answer: Answer) -> None:
    """Note the card in the answer's row, and take away a waiting question that it has overtaken."""
    if card := stored.card:
        vars(answer).update(vars(card.schedule), lapses=card.lapses, due_on=card.due_on)
    moved = answer.grade is not None and desk.waiting_item_id == stored.item_id
    if moved or desk.waiting_serving_id == answer.serving_id:
        desk.waiting_serving_id = desk.waiting_item_id = None


def _move_on(desk: Desk, stored: StoredCard, answer: Answer) -> None:
    """The usual case, in which the answer is the latest, and no history need be read."""
    replay.apply(stored, answer)
    stored.revision = desk.revise()
    card = stored.card
    holds = (
        desk.agenda
        and card
        and answer.study_day == desk.today
        and desk.agenda.answered(stored.item_id, repeat=card.repeat_on is not None)
    )
    if not holds:
        desk.agenda = None
