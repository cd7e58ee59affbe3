"""Solved tables on disk. The folder is only a cache: whatever goes wrong, the table is solved anew.

A file is a checksum, then a table of one lane as raw numbers. Its name is a digest of both seats
and of the duel's source code, so that no change to a sheet, a brain or a rule finds an old table.
"""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from tenzone.rules.duel.solver.chances import Floats, Seat

MOST_BYTES = 200_000_000
"""In the folder. The tables that were used longest ago go first."""

_NUMBER = np.dtype("<f8")
_CHECKSUM_BYTES = 32


def read(folder: Path, us: Seat, them: Seat) -> Floats | None:
    with suppress(OSError):
        path = folder / _name(us, them)
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            return None
        data = memoryview(path.read_bytes())
        checksum, numbers = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum == _checksum(path, numbers):
            with suppress(OSError):
                os.utime(path)
            shape = (-1, us.life + 1, them.life + 1, them.top + 1, us.top + 1, 1)
            return np.frombuffer(numbers, _NUMBER).reshape(shape)
    return None


def write(folder: Path, us: Seat, them: Seat, table: Floats) -> None:
    """Whole or not at all. A table that would fill most of the folder is not kept."""
    numbers = np.ascontiguousarray(table[..., 0], _NUMBER).data.cast("B")
    if 2 * len(numbers) > MOST_BYTES:
        return
    with suppress(OSError):
        path = folder / _name(us, them)
        folder.mkdir(parents=True, exist_ok=True)
        _make_room(folder, _CHECKSUM_BYTES + len(numbers))
        handle, draft = tempfile.mkstemp(".table", "part-", folder)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(_checksum(path, numbers))
                file.write(numbers)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


def _make_room(folder: Path, needed: int) -> None:
    """A draft that a crash left behind counts, and goes, like any table."""
    files = [(path.stat(), path) for path in folder.glob("*.table") if path.is_file()]
    for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        if (needed := needed + stat.st_size) > MOST_BYTES:
            path.unlink(missing_ok=True)


def _checksum(path: Path, numbers: memoryview) -> bytes:
    digest = hashlib.sha256(path.name.encode())
    digest.update(numbers)
    return digest.digest()


def _name(us: Seat, them: Seat) -> str:
    return hashlib.sha256(_sources() + ascii((us, them)).encode()).hexdigest() + ".table"


@cache
def _sources() -> bytes:
    """Raises OSError if the package was installed without them."""
    here = Path(__file__)
    files = sorted({here.with_suffix(".py"), *here.parents[1].rglob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()
