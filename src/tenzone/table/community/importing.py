"""Storing an exported community as a new one.

Checking is slow, so all of it comes first, and the fights' rows wait on disk. They are then written
a batch at a time, so that other writers get their turns. The members come last: until then, no
link opens any of it.
"""

import hashlib
import pickle
import secrets
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from msgspec.structs import replace

from tenzone.core.value import FORMAT
from tenzone.record import community_file as file
from tenzone.record.community_file import Filed
from tenzone.store import fights as stored_fights
from tenzone.store.community import communities, hosting, keeping
from tenzone.store.community.communities import Community, Connection, Member
from tenzone.store.database import Database, Unavailable
from tenzone.store.fights import NewRows
from tenzone.table import links
from tenzone.table.community.members import linked, remembered
from tenzone.table.community.unpacking import Unpacked
from tenzone.table.fights import Fights
from tenzone.table.new_fight import NewFight
from tenzone.wording.message import Message, say

ENTRIES_AT_ONCE = 2_000
PAUSE = 0.11
"""Seconds between batches. Another process that waits for SQLite tries ten times a second."""
ABANDONED_AFTER = 24 * 3_600
"""Seconds. By then, an import without its members was cut short, and the next one deletes it."""
_Batch = list[tuple[file.FiledFight, NewRows]]


class Arrival(NamedTuple):
    token: str
    """Of the member who exported it, or else of the first of its staff."""
    notes: list[Message]
    """About the fights that are not whole, or whose rulings are not all confirmed."""


@dataclass
class _Attempt:
    """A request that is sent again waits for the first, and is told what that one found."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    doubts: list[Message] = field(default_factory=list)


@lru_cache(maxsize=64)
def _attempt(community: str) -> _Attempt:
    return _Attempt()


def import_community(
    fights: Fights, source: IO[bytes], *, uploaded: bool = True, secret: str = ""
) -> Arrival:
    """All of it or nothing, with new ids, links and seeds. Raises Mistake.

    The same file with the same `secret` stores nothing more, and gives the same token, for as
    long as that works. A file of the host's own is not `uploaded`, and may be larger.
    """
    contents = hashlib.sha256()
    while block := source.read(2**20):
        contents.update(block)
    token = links.derived(secret or secrets.token_urlsafe(24), contents.hexdigest())
    while _has_arrived(fights.database, links.community_id(token)) and not remembered(
        fights, [token]
    ):
        token = links.derived(token, "again")
    notes = [left.message for left in file.Unpacker(source, uploaded).label.left_out]
    with (attempt := _attempt(links.community_id(token))).lock:
        if _has_arrived(fights.database, links.community_id(token)):
            notes.insert(0, say("You had imported this file already, so this is that community."))
        else:
            new = _Newcomer(Unpacked(source, uploaded), token)
            with TemporaryFile() as waiting:
                attempt.doubts = new.prepare_fights(waiting)
                new.store(fights.database, waiting)
        return Arrival(token, notes + attempt.doubts)


def _has_arrived(database: Database, community: str) -> bool:
    with database.reading() as connection:
        return bool(communities.members(connection, community))


def _delete_unfinished(database: Database, community: str) -> None:
    with database.writing() as connection:
        communities.lock(connection, community)
        if not communities.members(connection, community):
            hosting.delete(connection, community)


class _Newcomer:
    def __init__(self, unpacked: Unpacked, token: str) -> None:
        self._unpacked, self._token, self.id = unpacked, token, links.community_id(token)
        self._fights: list[file.FiledFight] = []

    def _id(self, old: str) -> str:
        return links.digest(f"{self.id} {old}")[:12]

    def prepare_fights(self, waiting: IO[bytes]) -> list[Message]:
        doubts = []
        for line in self._unpacked.lines[file.FiledFight]:
            session, doubt = self._unpacked.fight(line.fight)
            player = None if session.settings.mastered else next(iter(session.people), None)
            new = NewFight(session, player).without_links(self._id(line.fight))
            self._fights.append(replace(line, fight=new.id, mastered=player is None))
            pickle.dump(stored_fights.rows_of(new), waiting)
            if doubt:
                doubts.append(say("{place}: {text}", place=session.title, text=doubt))
        return doubts

    def _batches(self, waiting: IO[bytes]) -> Iterator[_Batch]:
        waiting.seek(0)
        batch: _Batch = []
        entries = 0
        for line in self._fights:
            if entries >= ENTRIES_AT_ONCE:
                yield batch
                time.sleep(PAUSE)
                batch, entries = [], 0
            batch.append((line, rows := pickle.load(waiting)))
            # A fight's other rows take about as long to write as ten entries.
            entries += len(rows.entries) + 10
        yield batch

    def store(self, database: Database, waiting: IO[bytes]) -> None:
        """Another process may be storing the same, or may have stopped halfway."""
        with database.reading() as connection:
            unfinished = [found for found in hosting.listed(connection) if not found.members]
        for old in unfinished:
            if old.updated < time.time() - ABANDONED_AFTER:
                _delete_unfinished(database, old.id)
        try:
            communities.add_once(database, self.id, self._add_community)
            for batch in self._batches(waiting):
                with database.writing() as connection:
                    self._add_fights(connection, batch)
            with database.writing() as connection:
                self._add_the_rest(connection)
        except BaseException:
            with suppress(Unavailable):
                _delete_unfinished(database, self.id)
            raise

    def _add_community(self, connection: Connection) -> None:
        own, label = self._unpacked, self._unpacked.label
        about = own.name, own.rules, own.language, label.created
        settings = stored_fights.as_text(label.settings)
        communities.add(connection, Community(self.id, FORMAT, *about, settings, edition=1))

    def _add_fights(self, connection: Connection, batch: _Batch) -> None:
        communities.lock(connection, self.id)
        stored = set(hosting.fights(connection, self.id))
        new = [(line, rows) for line, rows in batch if line.fight not in stored]
        for _, rows in new:
            stored_fights.insert_rows(connection, rows)
        keeping.add_lines(connection, file.FiledFight, ((line, {}) for line, _ in new), self.id)

    def _add_the_rest(self, connection: Connection) -> None:
        communities.lock(connection, self.id)
        if communities.members(connection, self.id):
            return
        if len(hosting.fights(connection, self.id)) != len(self._fights):
            raise Unavailable(say("The database did not answer. Send this again in a moment."))
        for kind, lines in self._unpacked.lines.items():
            if kind is not file.FiledFight:
                keeping.add_lines(connection, kind, self._completed(lines), self.id)

    def _completed(self, lines: Iterable[Filed]) -> Iterable[tuple[Filed, dict[str, Any]]]:
        """Each under its new ids, with the columns that a file leaves out."""
        for old in lines:
            match line := keeping.renamed(old, self._id):
                case file.FiledMember():
                    yield line, self._member(line)._asdict()
                case file.FiledCharacter():
                    yield line, {"experience": (line.sheet or {}).get("experience", 0)}
                case _:
                    yield line, {}

    def _member(self, line: file.FiledMember) -> Member:
        """The others' links are made by the importer, who can therefore be shown them."""
        digest, importer = links.digest(self._token), self._id(self._unpacked.staff)
        member = Member(line.id, self.id, line.name, line.role, digest, line.joined)
        return member if line.id == importer else linked(member, importer, self._token)
