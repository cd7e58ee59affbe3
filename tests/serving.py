"""A real `tenzone serve`, in a process of its own, on a free port of this machine."""

import multiprocessing
import os
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from tenzone.cli.app import run

UNLIMITED = ("--requests-per-minute", "0", "--fights-per-hour", "0")

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["preloaded"])


def fork(target, *arguments):
    """A process that has started."""
    process = FORKS.Process(target=target, args=arguments)
    # The first one starts the process that they are all forked from, which ignores `sys.path`.
    path = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(path)):
        process.start()
    return process


class Server:
    """Takes the arguments that follow `tenzone serve`, and returns once it listens."""

    def __init__(self, *arguments):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        reader, writer = FORKS.Pipe(duplex=False)
        given = ([*map(str, arguments)], dict(os.environ), writer, self._log.name)
        self.process = fork(_serve, *given)
        writer.close()
        with reader, os.fdopen(reader.fileno(), closefd=False) as output:
            found = re.search(r"https?://[^\s:]+(?::(\d+))?", output.readline())
        assert found, self.log
        self.url, self.port = found[0], found[1] and int(found[1])

    @property
    def log(self):
        return Path(self._log.name).read_text("utf-8")

    def kill(self):
        self.process.kill()
        self.process.join()
        self._log.close()


def _serve(arguments, environment, output, log):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY), 2)
    run(["serve", *arguments])


@contextmanager
def serving(database, port=0):
    server = Server("--lang", "en", "--port", port, "--db", database, *UNLIMITED)
    try:
        yield server
    finally:
        server.kill()


@contextmanager
def forked(database):
    """The process and its port."""
    with serving(database) as server:
        yield server.process, server.port
