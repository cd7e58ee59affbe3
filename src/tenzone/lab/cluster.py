"""A Dask cluster as the crew of a simulation."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from tenzone.lab.simulation import Crew
from tenzone.wording.message import Mistake, missing_extra, say

PATIENCE = 10
"""Seconds to wait for the scheduler, and then for its first worker."""


@contextmanager
def cluster_crew(address: str) -> Iterator[Crew]:
    """Raises Mistake. Workers with other rules would give other odds, so they are refused."""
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
            yield Crew(client.get_executor(pure=False), sum(client.nthreads().values()))
    except Mistake:
        raise
    except (OSError, ValueError, distributed.KilledWorker, distributed.CancelledError) as error:
        cause = str(error) or type(error).__name__
        raise Mistake(
            say("The cluster at {address} can't be used: {cause}", address=address, cause=cause)
        ) from None
