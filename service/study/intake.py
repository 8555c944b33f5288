"""Answers that are handed in together share one transaction.

A group leaves out any answer that would hold it up: its token needs a closer look, or its learner
is busy, already in the group, or has a test to finish. If a group crashes, it leaves out all.
"""

import logging
from asyncio import wrap_future
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from service.accounts.gate import Gate
from service.errors import Problem, Unavailable
from service.study import answering, desks
from service.study.groups import Groups
from service.study.hall import StudyHall
from service.study.ledger import Attempt
from service.study.models import NewAnswer
from service.study.pool import Shortage

MOST_TRIES = 3
"""An answer whose next question is still lacking after so many groups is left out too."""

Outcome = bytes | Problem | None
"""The reply as JSON, or the answer's refusal, or None if it was left out and nothing changed."""

_log = logging.getLogger(__name__)


class HandedIn(NamedTuple):
    token: str
    answer: NewAnswer


class _Short(NamedTuple):
    """An answer's next question has yet to be made. It joins a later group."""

    shortage: Shortage
    learner_id: int


class Intake:
    def __init__(self, hall: StudyHall, gate: Gate) -> None:
        self._hall, self._gate = hall, gate
        self._groups = Groups(self._together)

    async def hand_in(self, handed_in: HandedIn) -> Outcome:
        """Returns once its group is durably committed."""
        for _ in range(MOST_TRIES):
            outcome = await self._groups.join(handed_in)
            if not isinstance(outcome, _Short):
                return outcome
            await wrap_future(self._hall.pool.restock(*outcome))
        return None

    def close(self) -> None:
        self._groups.close()

    def _together(self, group: Sequence[HandedIn]) -> list[Outcome | _Short]:
        try:
            outcomes = self._commit(dict(enumerate(group)))
        except Unavailable:
            raise
        except Exception:
            _log.exception("A group of answers failed, so each will be tried on its own.")
            outcomes = {}
        return [outcomes.get(place) for place in range(len(group))]

    def _commit(self, group: Mapping[int, HandedIn]) -> Mapping[int, Outcome | _Short]:
        try:
            with self._hall.database.write(by_key=True) as db:
                attempts = self._attempts(db, group)
                outcomes = _submit(db, attempts)
        except Shortage as shortage:
            short, rest = {}, {}
            for place, each in attempts.items():
                if each.desk.learner.id in shortage.lacking:
                    short[place] = _Short(shortage, each.desk.learner.id)
                else:
                    rest[place] = group[place]
            return {**short, **self._commit(rest)} if rest else short
        self._gate.count(each.desk.learner.id for each in attempts.values())
        return outcomes

    def _attempts(self, db: Connection, group: Mapping[int, HandedIn]) -> dict[int, Attempt]:
        """At most one for each learner."""
        free = self._hall.free_desks(db, [each.token for each in group.values()], self._gate)
        attempts, busy = {}, set[int]()
        for place, (token, answer) in group.items():
            desk = free.get(token)
            if desk and desk.learner.id not in busy and not desk.test_is_overdue:
                busy.add(desk.learner.id)
                attempts[place] = Attempt(desk, answer)
        return attempts


def _submit(db: Connection, attempts: dict[int, Attempt]) -> dict[int, bytes | Problem]:
    if not attempts:
        return {}
    replies = answering.submit(db, list(attempts.values()))
    desks.save(db, [each.desk for each in attempts.values()])
    return {
        place: reply if isinstance(reply, Problem) else msgspec.json.encode(reply)
        for place, reply in zip(attempts, replies, strict=True)
    }
