"""The statements that find, list and write fights. Each write is one transaction."""

import time
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from tenzone.core.value import FORMAT
from tenzone.record.chain import Record
from tenzone.record.recorded_session import RecordedSession
from tenzone.store import listeners, outbox
from tenzone.store.database import Database
from tenzone.store.frequent import Frequent
from tenzone.store.rows import Seat, must_be_readable, seal_of
from tenzone.store.schema import ENTRIES, FIGHTS, SEATS
from tenzone.store.summaries import Summary, write_fighters

_THIS = FIGHTS.c.id == sa.bindparam("fight")
_REVISION = sa.select(FIGHTS.c.revision).where(_THIS)
_UPDATE = Frequent(FIGHTS.update().where(_THIS, FIGHTS.c.revision == sa.bindparam("read")))
_ADD = Frequent(ENTRIES.insert())
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class Stale(Exception):
    """Another process has changed the fight since this one read it."""


class ListedFight(NamedTuple):
    id: str
    rules: str
    title: str
    posts: int
    over: bool
    updated: int


class Founding(NamedTuple):
    """All that a new fight is stored with."""

    id: str
    session: RecordedSession
    seats: Sequence[Seat]
    summary: Summary


class Sequel(NamedTuple):
    id: str
    starter: str | None
    """The fighter whose player started it, or None for the master."""


class Change(NamedTuple):
    """All that one transaction writes to a fight."""

    columns: dict[str, object]
    """Those of the fight's own row that are set."""
    summary: Summary
    last_summary: Summary | None
    """The one that is stored, if that is known."""
    added: Sequence[Record] = ()
    request: str | None = None
    """The digests of the request that brought the added entries."""
    rewritten: Sequence[Record] = ()
    """Entries that have lost their prose."""
    unseated: Collection[str] = ()
    """The digests of the seats that go."""
    seated: Sequence[Seat] = ()
    sequel: Founding | None = None
    mail: Callable[[Sequence[listeners.Hearer]], outbox.Mail] | None = None
    """Gives the notices for those who listen. None if it is known that nobody does."""
    also: Sequence[Callable[[sa.Connection], None]] = ()
    """More to write, such as a change of who listens."""


def as_text(value: object) -> str:
    """A subclass of `str`, as a header's values may be, is written as plain text."""
    return _encode(value).decode()


def columns_of(session: RecordedSession) -> dict[str, object]:
    """Those of a fight's row that play can change."""
    columns = {
        "entries": len(session.records),
        "over": session.log.state.over,
        "settings": as_text(session.settings),
        "secrets": as_text(session.secrets),
        "pasted": " ".join(session.pasted),
        "pastes": as_text(session.pastes),
    }
    # So that an older Tenzone leaves alone a fight that it began and this one went on with.
    return {**columns, "seal": seal_of(columns), "format": FORMAT}


def _entry_rows(
    fight: str, records: Sequence[Record], request: str | None = None
) -> list[dict[str, object]]:
    return [
        {"fight": fight, "number": record.number, "record": as_text(record), "request": request}
        for record in records
    ]


def add_seats(connection: sa.Connection, fight: str, seats: Sequence[Seat]) -> None:
    connection.execute(SEATS.insert(), [{"fight": fight, **seat._asdict()} for seat in seats])


class NewRows(NamedTuple):
    """A new fight, encoded: that is most of the work, and needs no write lock."""

    fight: str
    columns: dict[str, object]
    entries: list[dict[str, object]]
    seats: Sequence[Seat]
    summary: Summary


def rows_of(new: Founding, follows: str | None = None) -> NewRows:
    now, session = int(time.time()), new.session
    row = {"id": new.id, "rules": session.log.state.setup.rules, "title": session.title}
    counts = {"created": now, "updated": now, "revision": 1, "erasures": 0}
    values = {**row, **counts, "follows": follows, **columns_of(session), **new.summary.columns(1)}
    return NewRows(new.id, values, _entry_rows(new.id, session.records), new.seats, new.summary)


def insert(database: Database, new: Founding) -> None:
    rows = rows_of(new)
    with database.writing() as connection:
        insert_rows(connection, rows)


def insert_rows(connection: sa.Connection, new: NewRows) -> None:
    connection.execute(FIGHTS.insert(), new.columns)
    _ADD.write(connection, *new.entries)
    add_seats(connection, new.fight, new.seats)
    write_fighters(connection, new.fight, new.summary)


def update(database: Database, fight: str, revision: int, change: Change) -> bool:
    """Write the revision after this one, and say whether anyone may be listening to the next.
    Raises Stale if this is not the latest."""
    # Encoded before the write lock is taken: for a long paste, that is most of the work.
    entries = _entry_rows(fight, change.added, change.request)
    row = {"revision": revision + 1, "updated": int(time.time()), **change.columns}
    row |= change.summary.columns(revision + 1)
    with database.writing() as connection:
        if not _UPDATE.write(connection, {"fight": fight, "read": revision, **row}):
            raise Stale
        if entries:
            _ADD.write(connection, *entries)
        for record in change.rewritten:
            this = ENTRIES.c.fight == fight, ENTRIES.c.number == record.number
            connection.execute(ENTRIES.update().where(*this).values(record=as_text(record)))
        if change.unseated:
            listeners.remove_for_seats(connection, fight, change.unseated)
            connection.execute(SEATS.delete().where(SEATS.c.digest.in_(change.unseated)))
        if change.seated:
            add_seats(connection, fight, change.seated)
        write_fighters(connection, fight, change.summary, change.last_summary)
        if new := change.sequel:
            insert_rows(connection, rows_of(new, follows=fight))
            listeners.carry_over(connection, fight, new.id, new.seats)
            outbox.announce_start(connection, new.id)
        # After the summary, which tells a new listener whether a post is due.
        for write in change.also:
            write(connection)
        hearers = listeners.hearers(connection, fight) if change.mail else None
        if hearers and change.mail:
            outbox.add(connection, *change.mail(hearers))
    return hearers is not None


def delete(database: Database, fight: str, revision: int) -> None:
    """Raises Stale if this revision is not the latest."""
    with database.writing() as connection:
        same = FIGHTS.c.id == fight, FIGHTS.c.revision == revision
        if not connection.execute(FIGHTS.delete().where(*same)).rowcount:
            raise Stale


def purge(database: Database, fights: Sequence[ListedFight]) -> int:
    """Delete those that have not changed since they were listed; none, if one is too new."""
    with database.writing() as connection:
        newer = sa.select(FIGHTS.c.id, FIGHTS.c.format).where(FIGHTS.c.format > FORMAT)
        formats = {row.id: row.format for row in connection.execute(newer)}
        for fight in fights:
            must_be_readable(formats.get(fight.id, FORMAT))
        same = ((FIGHTS.c.id == f.id, FIGHTS.c.updated == f.updated) for f in fights)
        return sum(connection.execute(FIGHTS.delete().where(*s)).rowcount for s in same)


def revision(database: Database, fight: str) -> int | None:
    with database.reading() as connection:
        return connection.execute(_REVISION, {"fight": fight}).scalar()


def revisions(database: Database, fights: Collection[str]) -> dict[str, int]:
    query = sa.select(FIGHTS.c.id, FIGHTS.c.revision).where(FIGHTS.c.id.in_(fights))
    with database.reading() as connection:
        return {row.id: row.revision for row in connection.execute(query)}


def fight_with_seat(database: Database, digest: str) -> str | None:
    with database.reading() as connection:
        query = sa.select(SEATS.c.fight).where(SEATS.c.digest == digest)
        return connection.execute(query).scalar()


def seat_taken_with(database: Database, invitation: str) -> tuple[str, str] | None:
    """The fight and the fighter of the used invitation that had this digest."""
    query = sa.select(SEATS.c.fight, SEATS.c.fighter).where(SEATS.c.invitation == invitation)
    with database.reading() as connection:
        row = connection.execute(query).first()
    return (row.fight, row.fighter) if row else None


def sequel_of(database: Database, fight: str) -> Sequel | None:
    """A restored backup can bring back a second one. The newest counts."""
    query = sa.select(FIGHTS.c.id, SEATS.c.fighter).join(SEATS)
    query = query.where(FIGHTS.c.follows == fight, SEATS.c.creator)
    with database.reading() as connection:
        row = connection.execute(query.order_by(FIGHTS.c.created.desc(), FIGHTS.c.id)).first()
    return Sequel(*row) if row else None


def listed(database: Database) -> list[ListedFight]:
    c = FIGHTS.c
    query = sa.select(c.id, c.rules, c.title, c.entries - 1, c.over, c.updated)
    with database.reading() as connection:
        return [ListedFight(*row) for row in connection.execute(query.order_by(c.updated.desc()))]


def all_ids(database: Database) -> list[str]:
    columns = FIGHTS.c.id, ENTRIES.c.fight, SEATS.c.fight
    with database.reading() as connection:
        return sorted(connection.scalars(sa.union(*[sa.select(column) for column in columns])))
