"""The threads that work on fights. Handing a post to Starlette's own, and back, is much slower."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from queue import SimpleQueue
from typing import TypeVar

T = TypeVar("T")
MOST_THREADS = 40


class Threads:
    """They are started as they are needed. Use it only from the event loop."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._started = self._unfinished = 0

    def start(self, work: Callable[[], T], then: Callable[[], None]) -> asyncio.Future[T]:
        """Cancelling the future doesn't stop `work`. Either way, `then` is called on the loop
        once it has ended."""
        loop, context = asyncio.get_running_loop(), copy_context()
        future: asyncio.Future[T] = loop.create_future()

        def finish(settle: Callable[..., None], outcome: object) -> None:
            self._unfinished -= 1
            then()
            if not future.cancelled():
                settle(outcome)

        def job() -> None:
            # It is raised if the loop has closed meanwhile.
            with suppress(RuntimeError):
                try:
                    result = context.run(work)
                except StopIteration as error:
                    # No future takes one, and its request would wait for ever.
                    loop.call_soon_threadsafe(finish, future.set_exception, RuntimeError(error))
                except BaseException as error:
                    loop.call_soon_threadsafe(finish, future.set_exception, error)
                else:
                    loop.call_soon_threadsafe(finish, future.set_result, result)

        if self._started <= self._unfinished and self._started < MOST_THREADS:
            threading.Thread(target=self._serve, daemon=True).start()
            self._started += 1
        self._unfinished += 1
        self._jobs.put(job)
        return future

    def close(self) -> None:
        """Each thread ends once no job is left."""
        for _ in range(self._started):
            self._jobs.put(None)
        self._started = 0

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()
            # An idle thread must not keep a request's text alive.
            del job
