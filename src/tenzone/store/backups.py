"""A backup is one SQLite file with the same tables, whichever database it was made from."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from tenzone.store import channels, outbox
from tenzone.store.community import carry, communities, hosting, restoring
from tenzone.store.database import Database
from tenzone.store.fights import Founding, add_seats, as_text, columns_of
from tenzone.store.owning import copy_rows, owners
from tenzone.store.rows import Rows
from tenzone.store.schema import (
    ENTRIES,
    FIGHTS,
    METADATA,
    SEATS,
)
from tenzone.store.summaries import write_fighters
from tenzone.wording.message import Mistake, say


def back_up(database: Database, path: Path) -> int:
    """The file appears whole or not at all, and never in place of another."""
    if os.path.lexists(path):
        raise FileExistsError
    with tempfile.TemporaryDirectory(prefix=".tenzone-", dir=path.parent) as folder:
        with closing(Database(str(draft := Path(folder, "backup")))) as copy:
            with database.snapshot() as source, copy.writing() as target:
                copy_all(source, target)
                count: int = target.execute(sa.func.count(FIGHTS.c.id).select()).scalar_one()
                outbox.clear(target)
            # Fails rather than leave anything in a log that is about to be deleted.
            with copy.writing() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
        path.touch(exist_ok=False)
        draft.replace(path)
    return count


def copy_all(source: sa.Connection, target: sa.Connection) -> None:
    """Without the rows of a fight whose own row is lost."""
    for table in METADATA.sorted_tables:
        copy_rows(table, source, target, *_attached(table))


def _attached(table: sa.Table) -> list[sa.ColumnElement[bool]]:
    """Conditions for a row whose owners are there, which damage can make false."""
    return [
        key.parent.is_(None) | key.parent.in_(sa.select(key.column).where(*_attached(owner)))
        for key, owner in owners(table)
    ]


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """A private copy, since opening a database may upgrade it. Raises Mistake or OSError."""
    with tempfile.TemporaryDirectory(prefix="tenzone-") as folder:
        copy = Path(shutil.copyfile(path, Path(folder, "backup")))
        if (log := Path(f"{path}-wal")).exists():
            shutil.copyfile(log, f"{copy}-wal")
        with closing(Database(str(copy), name=str(path))) as backup:
            yield backup


def restore(
    backup: Database,
    database: Database,
    fight: str,
    merge: Callable[[Rows | None], Founding],
) -> None:
    """Put one fight back. `merge` is given the rows that it replaces, and says what to store."""
    rows = Rows.load(backup, fight)
    assert rows is not None
    with backup.reading() as saved, database.writing() as connection:
        if community := hosting.community_of(saved, fight):
            communities.lock(connection, community)
            if not communities.exists(connection, community):
                raise Mistake(say("Restore its community, {id}, first.", id=community))
        # Waits for a post that is being written, and makes any later one read the fight again.
        connection.execute(FIGHTS.update().where(FIGHTS.c.id == fight).values(revision=0))
        _, session, seats, summary = merge(present := Rows.read(connection, fight))
        entries = [
            {"fight": fight, **entry._asdict(), "record": entry.record.decode()}
            for entry in rows.entries
        ]
        for number in session.erased:
            entries[number]["record"] = as_text(session.records[number])
        for column in (ENTRIES.c.fight, SEATS.c.fight):
            connection.execute(column.table.delete().where(column == fight))
        # Far above any count of changes, so no server's copy can pass for the restored fight.
        stamp = time.time_ns() // 1_000
        row = {**rows.fight._asdict(), **columns_of(session), "revision": stamp, "restored": stamp}
        row |= summary.columns(stamp)
        # Updated where it is: to a server that waits on the row, a new one would be a missing one.
        if not connection.execute(FIGHTS.update().where(FIGHTS.c.id == fight), row).rowcount:
            connection.execute(FIGHTS.insert(), row)
        connection.execute(ENTRIES.insert(), entries)
        add_seats(connection, fight, seats)
        write_fighters(connection, fight, summary)
        if community:
            restoring.put_back(saved, connection, community, fight)
            carry.recheck(connection, fight, session.log)
        channels.restore(saved, connection, fight, len(entries))
        outbox.restore(connection, fight, None if present else backup)
