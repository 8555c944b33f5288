"""Answers that are handed in together share one transaction.

A group leaves out any answer that would hold it up: its token needs a closer look, its learner is
busy elsewhere or has a test to finish, or its next question has yet to be made.
"""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection

from service.accounts.gate import Gate
from service.errors import Problem, Unavailable
from service.study import answering, desks
from service.study.groups import Groups
from service.study.hall import StudyHall
from service.study.ledger import Attempt
from service.study.models import MarkedAnswer, NewAnswer
from service.study.pool import Shortage

Outcome = bytes | Problem | None
"""The reply as JSON, or the answer's refusal, or None if it was left out and nothing changed."""

_as_json = TypeAdapter(MarkedAnswer).dump_json
_log = logging.getLogger(__name__)


class HandedIn(NamedTuple):
    token: str
    answer: NewAnswer


class Intake:
    def __init__(self, hall: StudyHall, gate: Gate) -> None:
        self._hall, self._gate = hall, gate
        self._groups = Groups(self._together)

    async def hand_in(self, handed_in: HandedIn) -> Outcome:
        """Returns once its group is durably committed."""
        return await self._groups.join(handed_in)

    def close(self) -> None:
        self._groups.close()

    def _together(self, group: Sequence[HandedIn]) -> list[Outcome]:
        left_out = set[int]()
        while True:
            try:
                with self._hall.database.write(by_key=True) as db:
                    attempts = self._attempts(db, group, left_out)
                    outcomes = _submit(db, attempts)
            except Shortage as shortage:
                left_out |= shortage.learner_ids
                if all(each.desk.learner.id in left_out for each in attempts.values()):
                    return [None] * len(group)
            except Unavailable:
                raise
            except Exception:
                _log.exception("A group of answers failed, so each will be tried on its own.")
                return [None] * len(group)
            else:
                self._gate.count(each.desk.learner.id for each in attempts.values())
                return [outcomes.get(place) for place in range(len(group))]

    def _attempts(
        self, db: Connection, group: Sequence[HandedIn], left_out: set[int]
    ) -> dict[int, Attempt]:
        """By place in the group, and at most one for each learner."""
        free = self._hall.free_desks(db, [each.token for each in group], self._gate)
        attempts, busy = {}, set(left_out)
        for place, (token, answer) in enumerate(group):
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
        place: reply if isinstance(reply, Problem) else _as_json(reply)
        for place, reply in zip(attempts, replies, strict=True)
    }
