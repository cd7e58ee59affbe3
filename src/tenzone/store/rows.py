"""A fight's rows as they were read, and the checks that they pass before anything trusts them."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import msgspec
import sqlalchemy as sa

from tenzone.core.value import FORMAT, newer_format
from tenzone.core.view import Viewer
from tenzone.dice.sources import seed_hash
from tenzone.record.chain import Record
from tenzone.record.paste_history import PasteHistory
from tenzone.record.recorded_session import RecordedSession
from tenzone.record.settings import Settings
from tenzone.referee.seeds import Secrets
from tenzone.referee.systems import NotInstalled
from tenzone.store.database import Damaged, Database, Unavailable
from tenzone.store.schema import ENTRIES, FIGHTS, SEATS
from tenzone.wording.message import say

T = TypeVar("T")
Role = Literal["master", "player", "spectator", "invitation"]
_SEALED = ("settings", "secrets", "pasted", "pastes")
_decode_record = msgspec.json.Decoder(Record).decode


def must_be_readable(stored_format: int) -> None:
    if stored_format > FORMAT:
        raise Unavailable(newer_format(stored_format).message)


def seal_of(columns: Mapping[Any, object]) -> str:
    """A digest of each column that the chain doesn't cover. It shows accidents, not forgery."""
    return " ".join(_digest(columns[name]) for name in _SEALED)


def _digest(text: object) -> str:
    return hashlib.sha256(str(text).encode()).hexdigest()[:16]


class EntryRow(NamedTuple):
    number: int
    record: bytes
    """A decoded record's parts point into it. Into text, they would keep it in memory twice."""
    request: str | None


def _entries(connection: sa.Connection, fight: str, first: int) -> list[EntryRow]:
    found = connection.execute(_ENTRIES_FROM, {"fight": fight, "first": first})
    return [
        EntryRow(number, record.encode() if isinstance(record, str) else record, request)
        for some in found.partitions(100)
        for number, record, request in some
    ]


def decoded(entry: EntryRow) -> Record | None:
    try:
        return _decode_record(entry.record)
    except (msgspec.DecodeError, TypeError, UnicodeError):
        return None


class Seat(NamedTuple):
    digest: str
    """Of its link, which is never stored."""
    role: Role
    fighter: str | None
    nonce: str | None
    """What the link was derived with. None if it was not derived from the creator's."""
    creator: bool = False
    invitation: str | None = None
    """The digest of the invitation that it was taken with."""
    kept_for: str | None = None
    """The `place` in the fight before this one whose links lead here."""
    member: str | None = None
    """The id of the member of a community who opened it, or handed it out."""

    @property
    def is_personal(self) -> bool:
        """Whether a member's personal link opens it."""
        return self.member is not None and self.nonce is None

    @property
    def place(self) -> str:
        """Several links can open one place: the one handed out, and those that followed."""
        return f"{'player' if self.role == 'invitation' else self.role}:{self.fighter or ''}"

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.fighter if self.role == "player" else None, self.role == "master")


_WANTED = sa.bindparam("fight", type_=sa.Text)
_FIGHT = FIGHTS.select().where(FIGHTS.c.id == _WANTED)
_SEATS = sa.select(*[SEATS.c[name] for name in Seat._fields]).where(SEATS.c.fight == _WANTED)
_ENTRIES_FROM = (
    sa.select(*[ENTRIES.c[name] for name in EntryRow._fields])
    .where(ENTRIES.c.fight == _WANTED, ENTRIES.c.number >= sa.bindparam("first"))
    .order_by(ENTRIES.c.number)
)


def seats_of(database: Database, fight: str) -> dict[str, Seat]:
    with database.reading() as connection:
        return _seats(connection, fight)


def _seats(connection: sa.Connection, fight: str) -> dict[str, Seat]:
    return {row.digest: Seat(*row) for row in connection.execute(_SEATS, {"fight": fight})}


class Rows(NamedTuple):
    """Each method raises Damaged if what it gives is not sound."""

    id: str
    row: sa.Row[Any] | None
    entries: Sequence[EntryRow]
    seats: dict[str, Seat]

    @staticmethod
    def load(database: Database, fight: str, first: int = 0) -> "Rows | None":
        with database.snapshot() as snapshot:
            return Rows.read(snapshot, fight, first)

    @staticmethod
    def read(snapshot: sa.Connection, fight: str, first: int = 0) -> "Rows | None":
        """With the entries from `first` on. None if there is no such fight."""
        row = snapshot.execute(_FIGHT, {"fight": fight}).first()
        entries = _entries(snapshot, fight, first)
        rows = Rows(fight, row, entries, _seats(snapshot, fight))
        if row is None and not (entries or rows.seats):
            return None
        if row is not None and isinstance(row.format, int):
            must_be_readable(row.format)
        return rows

    @property
    def fight(self) -> sa.Row[Any]:
        if self.row is None:
            raise Damaged(say("its row in {table} is missing", table=FIGHTS.name), self.id)
        return self.row

    def altered(self, column: str) -> Damaged:
        return Damaged(say("its “{field}” has been altered", field=column), self.id)

    @contextmanager
    def making_sense(self) -> Iterator[None]:
        """Turns any error into Damaged, since a damaged value can break any code that reads it."""
        try:
            yield
        except (Unavailable, MemoryError):
            raise
        except NotInstalled as missing:
            raise Unavailable(missing.message) from None
        except Exception as error:
            cause = say("it can't be read ({cause})", cause=repr(error)[:200])
            raise Damaged(cause, self.id) from error

    def chain(self, before: Sequence[Record] = ()) -> Iterator[Record]:
        """The records that follow those `before`, for as long as each is linked to the last."""
        previous, number = before[-1].hash if before else "", len(before)
        for entry in self.entries:
            if entry.number != number:
                break
            record = decoded(entry)
            if not (record and record.playable and record.link(previous) == record.hash):
                raise Damaged(say("entry {number} has been altered", number=number), self.id)
            must_be_readable(record.format)
            yield record
            previous, number = record.hash, number + 1
        if number < max(self.fight.entries, len(before) + len(self.entries), 1):
            raise Damaged(say("entry {number} is missing", number=number), self.id)
        if number != self.fight.entries:
            raise self.altered("entries")

    def text(self, column: str) -> str:
        text: str = getattr(self.fight, column)
        # A 1.0.0 server that was left running through an update makes fights with no seal.
        unsealed = self.fight.format == 1 and not self.fight.seal
        place = _SEALED.index(column)
        if not unsealed and str(self.fight.seal).split()[place : place + 1] != [_digest(text)]:
            raise self.altered(column)
        return text

    def value(self, column: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.text(column), type=kind)
        except msgspec.DecodeError:
            raise self.altered(column) from None

    def session(self, known: RecordedSession | None = None) -> RecordedSession:
        """The fight, checked. If its earlier entries are `known`, it is a draft of that."""
        with self.making_sense():
            records = list(self.chain(known.records if known else ()))
            secrets, settings = self.value("secrets", Secrets), self.value("settings", Settings)
            if known:
                (read := known.draft()).catch_up(records, secrets)
                read.configure(settings)
            else:
                read = RecordedSession.resume(self.fight.rules, records, secrets, settings)
            read.pasted = tuple(self.text("pasted").split())
            read.pastes = self.value("pastes", PasteHistory)
            self.must_fit(read)
        return read

    def must_fit(self, session: RecordedSession) -> None:
        """The rest of the rows must agree with the fight that the entries give."""
        state, seats = session.log.state, self.seats.values()
        sound = {
            "rules": self.fight.rules == state.setup.rules,
            "secrets": self._has_seed_of_last_entry(session.records[-1], session.secrets),
            "seats": any(seat.creator for seat in seats)
            and all(seat.role in get_args(Role) for seat in seats)
            and all(seat.fighter is None or seat.fighter in state.fighters for seat in seats),
        }
        if column := next((column for column, holds in sound.items() if not holds), None):
            raise self.altered(column)

    def _has_seed_of_last_entry(self, last: Record, secrets: Secrets) -> bool:
        """Format 1 had no seal, so only this shows a seed that was replaced before the update.
        An entry that was imported may have a seed that was never here."""
        requested = self.entries and self.entries[-1].request
        played_here = requested or self.fight.created < last.at <= self.fight.updated
        if last.format > 1 or not played_here:
            return True
        return last.seed_hash in map(seed_hash, (secrets.seed, *secrets.retired))
