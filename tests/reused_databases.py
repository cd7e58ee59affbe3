"""Databases that one test after another finds empty.

Making the tables, connecting and compiling each statement again would take longer than most tests.
"""

import copy
import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from stored import run

from tenzone.store.database import Database
from tenzone.store.schema import METADATA, REVISION, VERSION_TABLE


class Reused:
    """`address` is what `--db` takes, and `database` is that database, already open."""

    def __init__(self, address):
        self.address, self._opened = address, Database(address)

    def close(self):
        self._opened.close()

    @contextmanager
    def lent(self):
        # A copy has the same compiled statements, but nothing is cached under it yet.
        self.database = copy.copy(self._opened)
        try:
            yield self
        finally:
            self._empty()


class ReusedSqlite(Reused):
    """In memory where there is a folder for that, since each commit waits for the disk."""

    def __init__(self):
        memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
        self._folder = Path(tempfile.mkdtemp(prefix="tenzone-", dir=memory))
        super().__init__(str(self._folder / "fights.sqlite3"))
        self._opened.close()
        self._blank = Path(self.address).read_bytes()

    def close(self):
        super().close()
        shutil.rmtree(self._folder)

    def _empty(self):
        self.database.close()
        for file in self._folder.iterdir():
            file.unlink()
        Path(self.address).write_bytes(self._blank)


class ReusedPostgresql(Reused):
    """Its rows are deleted. A test that changes anything else must change it back."""

    def _empty(self):
        deleting = (f"DELETE FROM {table.name}" for table in reversed(METADATA.sorted_tables))
        run(self.database, *deleting, f"UPDATE {VERSION_TABLE} SET version_num = '{REVISION}'")
