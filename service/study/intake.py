"""Where answers are handed in. Those that arrive together share one transaction.

The group takes only what is plain sailing. Any other answer goes through the same code on its own:
its token needs a closer look, its learner is busy elsewhere or has a test to finish, or its next
question has yet to be made.
"""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Connection

from service.accounts.gate import Gate
from service.errors import Problem, Unavailable
from service.study import answering, desks
from service.study.groups import Groups
from service.study.hall import StudyHall
from service.study.ledger import Attempt
from service.study.models import MarkedAnswer, NewAnswer
from service.study.pool import Shortage

OPERATION = "submit_answer"

Outcome = MarkedAnswer | Problem
_log = logging.getLogger(__name__)


class HandedIn(NamedTuple):
    token: str
    answer: NewAnswer


class Intake:
    def __init__(self, hall: StudyHall, gate: Gate) -> None:
        self._hall, self._gate = hall, gate
        self._groups = Groups(self._together)

    async def hand_in(self, token: str, answer: NewAnswer) -> MarkedAnswer:
        """Returns once the answer is durably committed."""
        job = HandedIn(token, answer)
        outcome = await self._groups.join(job)
        if outcome is None:
            outcome = await run_in_threadpool(self._alone, job)
        if isinstance(outcome, Problem):
            raise outcome
        return outcome

    def close(self) -> None:
        self._groups.close()

    def _alone(self, job: HandedIn) -> Outcome:
        learner = self._gate.admit(job.token, OPERATION)
        [outcome] = self._hall.at_desk(
            learner, lambda db, desk: answering.submit(db, [Attempt(desk, job.answer)])
        )
        return outcome

    def _together(self, jobs: Sequence[HandedIn]) -> list[Outcome | None]:
        """None for each that must go alone."""
        left_out = set[int]()
        while True:
            try:
                with self._hall.database.write(by_key=True) as db:
                    outcomes = self._submit(db, jobs, left_out)
                return [outcomes.get(place) for place in range(len(jobs))]
            except Shortage as shortage:
                left_out |= shortage.learner_ids
            except Unavailable:
                raise
            except Exception:
                _log.exception("A group of answers failed, so each will be tried on its own.")
                return [None] * len(jobs)

    def _submit(
        self, db: Connection, jobs: Sequence[HandedIn], left_out: set[int]
    ) -> dict[int, Outcome]:
        free = self._hall.free_desks(db, [job.token for job in jobs], self._gate)
        attempts, busy = {}, set(left_out)
        for place, (token, answer) in enumerate(jobs):
            desk = free.get(token)
            if desk and desk.learner.id not in busy and not desk.test_is_overdue:
                busy.add(desk.learner.id)
                attempts[place] = Attempt(desk, answer)
        if not attempts:
            return {}
        outcomes = answering.submit(db, list(attempts.values()))
        desks.save(db, [each.desk for each in attempts.values()])
        return dict(zip(attempts, outcomes, strict=True))
