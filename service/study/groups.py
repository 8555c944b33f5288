"""Requests that arrive while others are being committed share the next commit.

Nothing waits for a group to fill: a request that finds the server idle is a group of one.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from service.errors import Unavailable

LARGEST_GROUP = 100
MOST_WAITING = 5000
TURNS_BETWEEN_GROUPS = 4
"""Of the event loop: enough to send the replies and read the requests that have arrived.

Groups are then larger, and seldom fight the loop for the interpreter.
"""

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


class Groups(Generic[Job, Outcome]):
    def __init__(self, work: Callable[[Sequence[Job]], Sequence[Outcome]]) -> None:
        """`work` gives an outcome for each job, and runs on one group at a time."""
        self._work = work
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[tuple[Job, asyncio.Future[Outcome]]] = []
        self._running: asyncio.Task[None] | None = None

    async def join(self, job: Job) -> Outcome:
        if len(self._waiting) >= MOST_WAITING:
            raise Unavailable("The server is too busy. Try again in a moment.")
        outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, outcome))
        if self._running is None:
            self._running = asyncio.create_task(self._run())
        return await outcome

    def close(self) -> None:
        self._thread.shutdown()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while group := self._waiting[:LARGEST_GROUP]:
            del self._waiting[: len(group)]
            try:
                outcomes = await loop.run_in_executor(
                    self._thread, self._work, [j for j, _ in group]
                )
            except Exception as error:
                # The database is away, so those who came meanwhile need not wait for it in turn.
                for _, future in group + self._waiting:
                    if not future.cancelled():
                        future.set_exception(error)
                self._waiting.clear()
            else:
                for (_, future), outcome in zip(group, outcomes, strict=True):
                    if not future.cancelled():
                        future.set_result(outcome)
            for _ in range(TURNS_BETWEEN_GROUPS):
                await asyncio.sleep(0)
        self._running = None
