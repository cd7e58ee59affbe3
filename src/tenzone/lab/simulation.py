"""Plays positions out many times, on every core or on a cluster."""

import hashlib
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from typing import Any, NamedTuple

from tenzone.core.outcome import Tally
from tenzone.core.state import AnyState
from tenzone.lab.position import Position
from tenzone.odds import playing
from tenzone.wording.message import Mistake, missing_extra, say

MOST_FIGHTS = 10**10
PATIENCE = 10
"""Seconds to wait for the scheduler, and then for its first worker."""

_BATCH, _COMPILED_BATCH = 50, 500_000


class Workers(NamedTuple):
    """Whatever plays the batches, and how many it can play at once."""

    executor: futures.Executor
    size: int


def seed_number(seed: str) -> int:
    return int.from_bytes(hashlib.sha256(seed.encode("utf-8", "replace")).digest()[:8])


def _compiled(position: Position) -> Callable[[AnyState, int, int, int], Tally] | None:
    return None if position.state.decided() else position.system.compiled(position.state)


def is_compiled(position: Position) -> bool:
    return _compiled(position) is not None


def usual_count(position: Position) -> int:
    """As many fights as take a few seconds."""
    return 1_000_000 if is_compiled(position) else 2_000


def play(position: Position, seed: int, first: int, count: int) -> Tally:
    """A fight's dice depend on the seed and its number alone, so any split gives the same sum."""
    if compiled := _compiled(position):
        return compiled(position.state, seed, first, count)
    return playing.tally(position.system, position.state, seed, first, count)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def local_workers(position: Position, size: int) -> Iterator[Workers]:
    """Threads for compiled code, or else processes. Each has loaded all that it needs."""
    executor: futures.Executor
    play(position, 0, 0, 1)
    others = set(multiprocessing.active_children())
    if size == 1 or is_compiled(position):
        executor = futures.ThreadPoolExecutor(size)
    else:
        # Ctrl+C reaches every process of the terminal, and only this one should answer it.
        ignoring = (signal.SIGINT, signal.SIG_IGN)
        spawning = multiprocessing.get_context("spawn")
        executor = futures.ProcessPoolExecutor(size, spawning, signal.signal, ignoring)
    try:
        with _ignoring_ctrl_c():
            first = [executor.submit(play, position, 0, 0, 1) for _ in range(size)]
        futures.wait(first)
        yield Workers(executor, size)
    except KeyboardInterrupt:
        # A batch of a crowded fight can take minutes.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignores Ctrl+C. A process that starts meanwhile inherits that, so it is safe as it loads."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def simulate(
    positions: Sequence[Position],
    fights: int,
    seed: int,
    workers: Workers,
    progress: Callable[[int], object] = lambda played: None,
) -> list[Tally]:
    """Every position gets the same dice, so that their differences are not the dice's."""
    tallies = [Tally() for _ in positions]
    running: dict[futures.Future[Tally], Tally] = {}

    def collect(down_to: int) -> None:
        while len(running) > down_to:
            for done in futures.wait(running, return_when=futures.FIRST_COMPLETED).done:
                running.pop(done).update(batch := done.result())
                progress(batch.total())

    for position, tally in zip(positions, tallies, strict=True):
        size = min(_batch(position), -(-fights // workers.size))
        for first in range(0, fights, size):
            count = min(size, fights - first)
            running[workers.executor.submit(play, position, seed, first, count)] = tally
            collect(down_to=3 * workers.size)
    collect(down_to=0)
    return tallies


def _batch(position: Position) -> int:
    return _COMPILED_BATCH if is_compiled(position) else _BATCH


def within(positions: Sequence[Position], seconds: float) -> list[Tally]:
    """On one core, the usual number of fights or as many as there is time for. The positions
    share that number, down to a quarter each, and all get as many fights with the same dice."""
    tallies = [play(position, 0, 0, 1) for position in positions]
    began, most = time.monotonic(), min(map(usual_count, positions)) // min(len(positions), 4)
    batch = min(map(_batch, positions))
    while (played := tallies[0].total()) < most and (spent := time.monotonic() - began) < seconds:
        in_time = int((played - 1) * (seconds - spent) / spent) if played > 1 and spent else 1
        count = max(1, min(played, batch, most - played, in_time))
        for position, tally in zip(positions, tallies, strict=True):
            tally.update(play(position, 0, played, count))
    return tallies


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """A Dask cluster. Raises Mistake, also for another version, which could give other odds."""
    from importlib.metadata import version

    try:
        import distributed
    except ImportError:
        raise missing_extra("dask") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        connect: Callable[..., Any] = distributed.Client
        with connect(address, timeout=PATIENCE, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=PATIENCE)
            ours = version("tenzone")
            if set(client.run(version, "tenzone", on_error="return").values()) != {ours}:
                raise Mistake(say("Every worker needs Tenzone {version}.", version=ours))
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
    except Mistake:
        raise
    except (OSError, ValueError, distributed.KilledWorker, distributed.CancelledError) as error:
        cause = say("a worker stopped before it had finished.")
        if isinstance(error, ValueError):
            cause = say("an address looks like tcp://10.0.0.5:8786.")
        elif isinstance(error, OSError):
            cause = say("no scheduler with a worker answers there.")
        raise Mistake(
            say("The cluster at {address} can't be used: {cause}", address=address, cause=cause)
        ) from None
