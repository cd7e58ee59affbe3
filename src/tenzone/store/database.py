"""The connection to SQLite or PostgreSQL: opening it, migrating it, and saying why it failed."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from tenzone.store import schema
from tenzone.wording.message import Message, Mistake, missing_extra, say

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x74656E7A
_SQLITE_PATIENCE = 20
_POSTGRESQL_DISK_FULL = "53100"
_POSTGRESQL_CORRUPT = ("XX001", "XX002")


class Unavailable(Mistake):
    """The database can't be used just now."""


class Damaged(Unavailable):
    """What is stored is not what was written. `finding` is for the host alone, since even an
    entry's number can tell a player how many sealed choices there are."""

    def __init__(self, finding: Message, fight: str | None = None) -> None:
        self.finding, self.fight = finding, fight
        for_players = say(
            "What the server has stored of this fight is damaged, so it can't be shown or "
            "played. Tell whoever runs the server: they may have a backup."
        )
        super().__init__(for_players)

    @property
    def report(self) -> Message:
        if self.fight is None:
            return say("The database is damaged: {cause}.", cause=self.finding)
        return say("Fight {id} is damaged: {cause}.", id=self.fight, cause=self.finding)


class Database:
    def __init__(self, address: str, create: bool = True, name: str | None = None) -> None:
        """A file's path, or a `sqlite:///` or `postgresql://` URL. Raises Mistake, which calls it
        by `name` if there is one."""
        url = _url(address)
        self.is_sqlite = url.drivername == "sqlite"
        self.name = str(url.database) if self.is_sqlite else url.set(query={}).render_as_string()
        self._engine = _sqlite(url, create) if self.is_sqlite else _postgresql(url)
        self._lock = WriteLock(Path(self.name), _SQLITE_PATIENCE) if self.is_sqlite else None
        self._writer: sa.Connection | None = None
        """SQLite's writers take turns at one connection, which so keeps its cache of pages."""
        try:
            if self.is_sqlite:
                _look_without_touching(Path(self.name))
            self._migrate()
        except (DBAPIError, sqlite3.Error, Mistake) as error:
            self.close()
            raise _unopened(name or self.name, error) from None

    def close(self) -> None:
        if self._lock:
            with self._lock.threads:
                self._close_writer()
            self._lock.close()
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
                if not self.is_sqlite:
                    # After a rollback, psycopg throws away all its prepared statements.
                    connection.commit()
        except SQLAlchemyError as error:
            raise _unavailable(error) from error

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """Every query sees the database as it stood at one moment."""
        with self.reading() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, which is on disk when the block ends."""
        try:
            if self._lock is None:
                with self._engine.begin() as connection:
                    yield connection
                return
            with self._lock:
                connection = self._writer = self._writer or self._engine.connect()
                try:
                    transaction = connection.begin()
                    yield connection
                    transaction.commit()
                except BaseException:
                    self._close_writer()
                    raise
        except (SQLAlchemyError, sqlite3.Error) as error:
            raise _unavailable(error) from error

    def _close_writer(self) -> None:
        """Whatever it has not committed is rolled back."""
        writer, self._writer = self._writer, None
        if writer:
            with closing(writer):
                # After a failed commit, SQLAlchemy would take the transaction to be over.
                writer.connection.rollback()

    def scrub(self) -> None:
        """What was deleted must not linger in SQLite's write-ahead log."""
        if self.is_sqlite:
            with self.writing() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def faults(self) -> list[str]:
        """What SQLite finds wrong with its own file, in its own words."""
        if not self.is_sqlite:
            return []
        with self.reading() as connection:
            try:
                found = connection.exec_driver_sql("PRAGMA integrity_check(10)").scalars().all()
            except DBAPIError as error:
                return [str(error.orig)]
        return [" ".join(line.split()) for line in found if line != "ok"]

    def _migrate(self) -> None:
        with self._engine.connect() as connection:
            if _revision(connection) != schema.REVISION:
                with self._lock or nullcontext():
                    self._upgrade(connection)
                    connection.commit()
            if self.is_sqlite:
                _switch_to_wal(connection)

    def _upgrade(self, connection: sa.Connection) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        # Several servers may start at once.
        lock = f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
        command.upgrade(config, "head")


def _switch_to_wal(connection: sa.Connection) -> None:
    """For this statement SQLite doesn't wait for another writer, whatever the timeout."""
    end = time.monotonic() + _SQLITE_PATIENCE
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            # Straight after the switch, a checkpoint fails as "locked" until something is read.
            _revision(connection)
            return
        except DBAPIError as error:
            if _sqlite_code(error.orig) != sqlite3.SQLITE_BUSY or time.monotonic() > end:
                raise
        time.sleep(0.02)


def _look_without_touching(path: Path) -> None:
    """Closing a connection that can write would fold a newer Tenzone's log into its file."""
    if path.with_name(f"{path.name}-wal").exists():
        address = f"{path.absolute().as_uri()}?mode=ro"
        engine = sa.create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(address, _SQLITE_PATIENCE, uri=True),
            poolclass=sa.NullPool,
        )
        with engine.connect() as connection:
            _revision(connection)


def _revision(connection: sa.Connection) -> str | None:
    """None for a database without our tables. Raises Mistake for a newer one."""
    if not sa.inspect(connection).has_table(schema.VERSION_TABLE):
        return None
    found = connection.scalar(
        sa.select(sa.column("version_num")).select_from(sa.table(schema.VERSION_TABLE))
    )
    if found not in (None, *map(str, range(1, int(schema.REVISION) + 1))):
        raise Mistake(say("it was made by a newer Tenzone, and has been left as it is"))
    return None if found is None else str(found)


def _url(address: str) -> sa.URL:
    if "://" not in address:
        return sa.URL.create("sqlite", database=str(Path(address).expanduser()))
    try:
        url = sa.make_url(address)
    except (ArgumentError, ValueError):
        url = sa.URL.create("")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql")
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Mistake(say("--db takes a file's path, or an address that starts with postgresql://."))


def _sqlite(url: sa.URL, create: bool) -> sa.Engine:
    path = Path(str(url.database))
    try:
        if not path.exists():
            if not create:
                raise _unopened(str(path), Mistake(say("there is no such file")))
            path.parent.mkdir(parents=True, exist_ok=True)
            # It holds the seeds.
            path.touch(mode=0o600)
    except OSError as error:
        raise _unopened(str(path), error) from None
    patient = {"timeout": _SQLITE_PATIENCE}
    engine = sa.create_engine(
        url, hide_parameters=True, pool_size=8, max_overflow=-1, connect_args=patient
    )

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, record: Any) -> None:
        # A damaged byte then fails its own fight's check, and not every query that meets it.
        connection.text_factory = lambda data: data.decode(errors="replace")
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: sa.URL) -> sa.Engine:
    try:
        return sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=10,
            max_overflow=0,
            connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
        )
    except ImportError:
        raise missing_extra("postgresql") from None


def _unopened(name: str, error: Exception) -> Mistake:
    original = getattr(error, "orig", error)
    if isinstance(error, Mistake):
        cause = error.message
    elif _sqlite_code(original) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        cause = say("it is damaged, or is not a database")
    elif _sqlite_code(original) == sqlite3.SQLITE_CANTOPEN:
        cause = say("it is no file that you may read and write")
    else:
        # Only the host reads this, and needs the database's own account of a login or a lock.
        cause = say("it answers “{text}”", text=" ".join(str(original).split()))
    return Mistake(say("The database {name} can't be opened: {cause}.", name=name, cause=cause))


def _sqlite_code(cause: object) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF


def _unavailable(error: Exception) -> Unavailable:
    cause = getattr(error, "orig", error)
    state, code = getattr(cause, "sqlstate", None), _sqlite_code(cause)
    if state in _POSTGRESQL_CORRUPT or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return Damaged(say("it can't be read ({cause})", cause=str(cause)[:200]))
    if state == _POSTGRESQL_DISK_FULL or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        unsaved = say(
            "The server's disk is full or can't be written to, so this was not saved. "
            "Tell whoever runs the server, then send it again."
        )
        return Unavailable(unsaved)
    return Unavailable(say("The database did not answer. Send this again in a moment."))


class WriteLock:
    """One writer at a time for a SQLite file, among all of Tenzone's threads and processes.

    SQLite lets one connection commit while another starts a checkpoint. Up to 3.51.2 that can lose
    committed pages (the "WAL-reset bug"). A checkpoint runs only inside a commit, when it is asked
    for, or in the last connection to close, so holding this lock for the first two rules the race
    out. It is SQLite's lock on an empty file, which works everywhere and dies with its process.
    """

    def __init__(self, database: Path, patience: float) -> None:
        self._database, self._patience = database.resolve(), patience
        # SQLite makes a second writer sleep and try again, which is far slower than queueing here.
        self.threads = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def __enter__(self) -> None:
        """Raises sqlite3.Error, as when another process keeps it for longer than `patience`."""
        self.threads.acquire()
        try:
            self._connection = self._connection or self._connect()
            self._connection.execute("BEGIN IMMEDIATE")
        except BaseException:
            self.threads.release()
            raise

    def __exit__(self, *error: object) -> None:
        try:
            if self._connection:
                self._connection.rollback()
        finally:
            self.threads.release()

    def close(self) -> None:
        with self.threads:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _connect(self) -> sqlite3.Connection:
        path = f"{self._database}-lock"
        connection = sqlite3.connect(
            path, self._patience, isolation_level=None, check_same_thread=False
        )
        # Whoever may write the database must be able to lock it, even if root made this file.
        with suppress(OSError):
            original = self._database.stat()
            Path(path).chmod(original.st_mode)
            if hasattr(os, "chown"):
                os.chown(path, original.st_uid, original.st_gid)
        connection.execute("PRAGMA journal_mode=OFF")
        return connection
