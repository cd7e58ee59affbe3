"""This process's copy of one stored fight. It holds only what has been committed."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tenzone.core.value import FORMAT
from tenzone.record.recorded_session import RecordedSession
from tenzone.store import fights as stored
from tenzone.store.community import carry, handing_over
from tenzone.store.community.communities import Connection
from tenzone.store.database import Damaged, Database
from tenzone.store.rows import Rows, Seat
from tenzone.store.summaries import Summary
from tenzone.table.errors import Gone
from tenzone.table.notices.occasions import mail_for
from tenzone.table.summary import summary_of

WARY_FOR = 8
"""How many changes in a row a process makes before it takes a fight to be its own again."""


class RequestDigests(NamedTuple):
    """Digests of the request that brought an entry, so that a repeat is recognised."""

    key: str
    content: str


class CachedFight:
    """Hold `lock` for any use. To change it, change a `session.draft()` and `commit` that."""

    session: RecordedSession

    def __init__(self, database: Database, fight: str) -> None:
        self.database, self.id = database, fight
        self.lock = threading.Lock()
        self.revision = self.entries = 0
        """Both are 0 until the fight is first read."""
        self._erasures = self._restored = self._format = 0
        self._summary: Summary | None = None
        """The one that is stored, if this copy wrote it."""
        self._may_be_heard = True
        """False once a commit has found that nobody listens, until another process writes."""
        self._wary_until = 1
        self.seats: dict[str, Seat] = {}
        self.requests: dict[str, tuple[str, int]] = {}
        """By a request's digest: the digest of its content, and the entry that it brought."""

    @property
    def is_probably_fresh(self) -> bool:
        """Whether it has been read, and no other process has written to the fight lately."""
        return self.revision >= self._wary_until

    def refresh(self) -> bool:
        """Read whatever has changed, and say whether anything had. Raises Gone or Damaged."""
        try:
            if self.revision:
                if stored.revision(self.database, self.id) == self.revision:
                    return False
                # If the new rows don't follow from this copy, only a whole reading can tell why.
                with suppress(Damaged):
                    if self._read(self.entries):
                        self._wary_until = self.revision + WARY_FOR
                        return True
            return self._read(0)
        except Damaged as damage:
            damage.fight = self.id
            raise

    def _read(self, first: int) -> bool:
        """Check and take in the entries from `first` on, unless earlier ones have changed."""
        if (rows := Rows.load(self.database, self.id, first)) is None:
            raise Gone
        row = rows.fight
        if first and (row.erasures, row.restored) != (self._erasures, self._restored):
            return False
        read = rows.session(self.session if first else None)
        with rows.making_sense():
            keyed = [(e.request.split(":"), e.number) for e in rows.entries if e.request]
            requests = {key: (content, number) for (key, content), number in keyed}
            counts = int(row.erasures), int(row.format), int(row.revision)
        if first:
            self.session.adopt(read)
            self.requests |= requests
        else:
            self.session, self.requests = read, requests
        self.seats, self.entries, self._restored = rows.seats, row.entries, row.restored
        self._erasures, self._format, self.revision = counts
        self._summary, self._may_be_heard, self._wary_until = None, True, 1
        return True

    def commit(
        self,
        draft: RecordedSession,
        request: RequestDigests | None = None,
        erased: Sequence[int] = (),
        unseated: Collection[str] = (),
        seated: Sequence[Seat] = (),
        sequel: stored.Founding | None = None,
        also: Sequence[Callable[[Connection], None]] = (),
    ) -> None:
        """Store the draft, the change of seats, any sequel, the notices and whatever `also` writes
        in one transaction, and only then adopt them.

        `erased` are the entries whose prose the draft has lost. Raises Stale or Unavailable.
        """
        columns: dict[str, object] = {"entries": len(draft.records)}
        # Encoding the paste history for every post would make long fights slower.
        if _outside_the_chain(draft) != _outside_the_chain(self.session) or self._format < FORMAT:
            columns = stored.columns_of(draft)
        if erased:
            columns["erasures"] = self._erasures + 1
        added, rewritten = draft.records[self.entries :], [draft.records[at] for at in erased]
        digests = ":".join(request) if request else None
        summary = summary_of(draft)
        heard = self._may_be_heard or also
        change = stored.Change(
            columns,
            summary,
            self._summary,
            added,
            digests,
            rewritten,
            unseated,
            seated,
            sequel,
            mail=partial(mail_for, self.id, self.session, draft) if heard else None,
            also=[*self._around_the_end(draft), *also],
        )
        self._may_be_heard = stored.update(self.database, self.id, self.revision, change)
        self.session.adopt(draft)
        self._summary = summary
        self.revision, self.entries = self.revision + 1, self.entries + len(added)
        self._erasures, self._format = self._erasures + bool(erased), FORMAT
        for digest in unseated:
            del self.seats[digest]
        self.seats |= {seat.digest: seat for seat in seated}
        if request:
            self.requests[request.key] = (request.content, self.entries - 1)

    def _around_the_end(self, draft: RecordedSession) -> Iterator[Callable[[Connection], None]]:
        """What follows for a community when its fight ends, changes after that, or reopens."""
        was, now = self.session.log.state, draft.log.state
        if (was.over or now.over) and was != now:
            yield partial(carry.recheck, fight=self.id, log=draft.log)
            if not now.over:
                yield partial(handing_over.catch_up, fight=self.id)

    def delete(self) -> None:
        """Raises Stale or Unavailable."""
        stored.delete(self.database, self.id, self.revision)
        self.revision = 0


def _outside_the_chain(session: RecordedSession) -> tuple[object, ...]:
    return session.secrets, session.settings, session.pasted, session.pastes, session.log.state.over
