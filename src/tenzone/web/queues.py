"""Requests for one fight wait for each other here, where they hold no thread and no connection.

The server's threads are few, and every fight shares them. So only the first request in a fight's
queue is given one.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from tenzone.table.actors import Link
from tenzone.table.fights import Fights
from tenzone.table.seat_access import SeatAccess
from tenzone.web.errors import TooOften

T = TypeVar("T")
MOST_WAITING = 2_000
"""For one fight. It is more than all its streams, which a post wakes at once."""
MOST_THREADS = 40


class _Queue:
    def __init__(self) -> None:
        self.front = asyncio.Lock()
        self.length = 0


class Turn:
    """`async with` waits for the fight's earlier requests. Raises Mistake.

    Read the request before the block and send the answer after it, or a slow connection would hold
    up the fight.
    """

    def __init__(self, queues: "Queues", link: Link) -> None:
        self._queues, self._link = queues, link
        self._at_front_of: _Queue | None = None

    async def __aenter__(self) -> None:
        await self._wait()
        self._before = _turn.set(self)

    async def __aexit__(self, *error: object) -> None:
        self._leave()
        _turn.reset(self._before)

    async def spend_on(self, work: Callable[[], T], threads: Executor) -> T:
        """The turn lasts as long as the work does, even if the request is cancelled."""
        await self._wait()
        before = _turn.set(self)
        try:
            outcome = self._loop.run_in_executor(threads, copy_context().run, _ended, work)
        except BaseException:
            self._leave()
            raise
        finally:
            _turn.reset(before)
        outcome.add_done_callback(lambda _: self._leave())
        return await asyncio.shield(outcome)

    async def _wait(self) -> None:
        queue = await self._queues.queue_for(self._link)
        if queue.length >= MOST_WAITING:
            raise TooOften(30)
        queue.length += 1
        try:
            await queue.front.acquire()
        finally:
            queue.length -= 1
        self._at_front_of, self._loop = queue, asyncio.get_running_loop()

    def end_early(self) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(self._leave)

    def _leave(self) -> None:
        if queue := self._at_front_of:
            self._at_front_of = None
            queue.front.release()


def _ended(work: Callable[[], T]) -> T:
    try:
        return work()
    except StopIteration as error:
        # No future takes one, so its request and its fight would wait for ever.
        raise RuntimeError(error) from error


_turn: ContextVar[Turn | None] = ContextVar("turn", default=None)


class Queues:
    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()
        self._threads = ThreadPoolExecutor(MOST_THREADS)

    async def queue_for(self, link: Link) -> _Queue:
        fight = self._fights.found(link) or await run_in_threadpool(self._fights.find, link)
        return self._queues.setdefault(fight, _Queue())

    def turn(self, token: str) -> Turn:
        return Turn(self, Link(token))

    async def run(self, token: str, work: Callable[[SeatAccess], T], optimistic: bool = False) -> T:
        """`Fights.run`, in its turn and in a thread."""
        run = partial(self._fights.run, link := Link(token), work, optimistic)
        return await Turn(self, link).spend_on(run, self._threads)

    def close(self) -> None:
        self._threads.shutdown(wait=False)


def give_way() -> None:
    """Ends this request's turn early, if it has one, before it waits for something else."""
    if turn := _turn.get():
        turn.end_early()
