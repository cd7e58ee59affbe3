"""A real `tenzone serve`, in a process of its own, on a free port of this machine."""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from tenzone.cli.app import run

UNLIMITED = ("--requests-per-minute", "0", "--fights-per-hour", "0")


class Server:
    def __init__(self, database, *flags, port=0, **options):
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        command = [sys.executable, "-m", "tenzone", "serve", "--lang", "en", "--port", str(port)]
        self.process = subprocess.Popen(
            [*command, "--db", str(database), *(flags or UNLIMITED)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
            **options,
        )
        found = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], int(found[1])

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self._log.close()


def _serve(database, output):
    os.dup2(output.fileno(), 1)
    run(["serve", "--lang", "en", "--port", "0", "--db", database, *UNLIMITED])


@contextmanager
def forked(database):
    """The process and its port. It starts quickly, from a process that has done the imports."""
    context = multiprocessing.get_context("forkserver")
    heavy = ["pytest", "uvicorn", "uvloop", "psycopg", "sqlalchemy.dialects.postgresql"]
    context.set_forkserver_preload([*heavy, "tenzone.cli.app", "tenzone.web.app"])
    reader, writer = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(database, writer), daemon=True)
    process.start()
    try:
        writer.close()
        with reader, os.fdopen(reader.fileno(), closefd=False) as output:
            yield process, int(re.search(r"http://\S+:(\d+)", output.readline())[1])
    finally:
        process.kill()
        process.join()


@contextmanager
def serving(database, *flags, **options):
    server = Server(database, *flags, **options)
    try:
        yield server
    finally:
        server.kill()
