"""Whoever holds a personal link, and the transactions in which they read and change a community."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from tenzone.store.community import communities as stored
from tenzone.store.community.communities import Connection
from tenzone.table import links
from tenzone.table.errors import Forbidden, Gone
from tenzone.table.fights import Fights
from tenzone.wording.message import say


class MemberAccess:
    """It lasts for one request."""

    def __init__(self, fights: Fights, token: str) -> None:
        """Raises Gone."""
        self.fights, self.token = fights, token
        with fights.database.reading() as connection:
            self._identify(connection)

    @property
    def _digest(self) -> str:
        return links.digest(self.token)

    def _identify(self, connection: Connection) -> None:
        if (found := stored.with_link(connection, self._digest)) is None:
            raise Gone(
                say(
                    "This link leads nowhere. It may be mistyped or replaced. "
                    "Your community's staff can give you a new one."
                )
            )
        self.member, self.community = found

    @property
    def is_staff(self) -> bool:
        return self.member.role == "staff"

    def must_be_staff(self) -> None:
        if not self.is_staff:
            raise Forbidden(say("Only the community's staff may do this."))

    def reading(self) -> AbstractContextManager[Connection]:
        """Every query in the block sees the database as it stood at one moment."""
        return self.fights.database.snapshot()

    @contextmanager
    def changing(self, staff_only: bool = False) -> Iterator[Connection]:
        """One transaction, which any exception takes back. A community's changes take turns, in
        every process, so what is read in the block stays true until it ends. `member` and
        `community` are read again.

        SQLite has one writer at a time: do slow work first, and start no other write inside.
        """
        with self.fights.database.writing() as connection:
            stored.lock(connection, self.community.id)
            self._identify(connection)
            if staff_only:
                self.must_be_staff()
            yield connection
