"""Long work in another process, so that a server's own threads never wait for the processor."""

import contextlib
import hashlib
import multiprocessing
import os
import signal
import threading
from collections import OrderedDict
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar, cast

from tenzone.wording.message import Message, Mistake, say

P = ParamSpec("P")
T = TypeVar("T")
MOST_WAITING, MOST_KEPT = 6, 128


class Busy(Mistake):
    def __init__(self) -> None:
        super().__init__(say("The lab is busy. Try again in a minute."))


class TooLong(Mistake):
    def __init__(self) -> None:
        super().__init__(say("This is more than the server can work out. Use the command line."))


class Worker:
    """One process, started when first needed, which does one job at a time.

    A job is a pure function of a module, so its answer is kept for whoever asks the same again.
    """

    def __init__(self, seconds: float) -> None:
        """A job that takes longer than `seconds` is stopped."""
        self._seconds = seconds
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._working = threading.Lock()
        self._answers: OrderedDict[bytes, tuple[object, Message | None]] = OrderedDict()
        self._started: set[bytes] = set()
        self._process: BaseProcess | None = None

    def run(self, job: Callable[P, T], *values: P.args, **named: P.kwargs) -> T:
        """Waits for the answer. Raises Mistake: the job's own, or one for a limit."""
        key = _key(job, values, named)
        if (answer := self._answers.get(key)) is None:
            if not self._places.acquire(blocking=False):
                raise Busy
            try:
                with self._working:
                    answer = self._answers.get(key) or self._ask((job, values, named))
                    self._keep(key, answer)
            finally:
                self._places.release()
        result, refusal = answer
        if refusal:
            raise Mistake(refusal)
        return cast(T, result)

    def start(self, job: Callable[P, object], *values: P.args, **named: P.kwargs) -> None:
        """Returns at once. For a job that makes later ones quick, so it may fail unheard."""
        key = _key(job, values, named)
        if key in self._answers or key in self._started:
            return

        def work() -> None:
            with contextlib.suppress(Mistake, OSError):
                self.run(job, *values, **named)
            self._started.discard(key)

        self._started.add(key)
        threading.Thread(target=work, daemon=True).start()

    def has_done(self, job: Callable[P, object], *values: P.args, **named: P.kwargs) -> bool:
        """Whether it has lately finished this job, without refusing it."""
        answer = self._answers.get(_key(job, values, named))
        return answer is not None and answer[1] is None

    def _keep(self, key: bytes, answer: tuple[object, Message | None]) -> None:
        self._answers[key] = answer
        if len(self._answers) > MOST_KEPT:
            self._answers.popitem(last=False)

    def _ask(self, job: object) -> tuple[object, Message | None]:
        if self._process is None or not self._process.is_alive():
            spawning = multiprocessing.get_context("spawn")
            self._line, theirs = spawning.Pipe()
            process = spawning.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            self._process = process
            theirs.close()
        with contextlib.suppress(EOFError, OSError):
            self._line.send(job)
            if self._line.poll(self._seconds):
                return cast(tuple[object, Message | None], self._line.recv())
        self.close()
        raise TooLong

    def close(self) -> None:
        if process := self._process:
            process.kill()
            process.join()


def _key(job: Callable[..., object], values: object, named: object) -> bytes:
    asked = repr((job.__module__, job.__qualname__, values, named))
    return hashlib.sha256(asked.encode("utf-8", "backslashreplace")).digest()


def _serve(line: Any) -> None:
    """It ends when the server does, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(3)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            job, values, named = line.recv()
            try:
                line.send((job(*values, **named), None))
            except Mistake as mistake:
                line.send((None, mistake.message))
