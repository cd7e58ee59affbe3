"""Giving, trying and taking back the address that one subscriber's notices go to."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from tenzone.store import listeners, outbox
from tenzone.store.community.communities import Connection
from tenzone.store.database import Database
from tenzone.store.listeners import Listener, Subscriber
from tenzone.store.listeners import Trouble as Trouble
from tenzone.store.rows import Seat
from tenzone.table.cached_fight import CachedFight
from tenzone.table.errors import Conflict, Forbidden, allowed_if
from tenzone.table.notices.addresses import AllowedHosts, origin_of
from tenzone.wording.message import say

Medium = Literal["ntfy", "discord"]
MEDIA: tuple[Medium, ...] = ("ntfy", "discord")
Write = Callable[[Callable[[Connection], None]], None]
"""Runs some work in a transaction in which the right to do it still holds."""


class Subscribed(NamedTuple):
    """All that is shown of an address. Others may hold the same link, so the rest never is."""

    host: str
    language: str
    rulings: bool
    trouble: Trouble | None


class Subscription:
    """Whoever is given one may use all of it."""

    def __init__(
        self, database: Database, subscriber: Subscriber, language: str, write: Write
    ) -> None:
        """`language` is for when none is asked for."""
        self._database, self._subscriber = database, subscriber
        self._language, self._write = language, write

    def _listener(self) -> Listener | None:
        with self._database.reading() as connection:
            return listeners.find(connection, self._subscriber)

    def current(self) -> Subscribed | None:
        found = self._listener()
        return found and Subscribed(found.origin, found.language, found.rulings, found.trouble)

    def goes_to(self, address: str) -> bool:
        return (found := self._listener()) is not None and found.address == address

    def give(
        self, hosts: AllowedHosts, typed: str, language: str | None = None, rulings: bool = False
    ) -> str:
        """Returns the address in full. With nothing typed, or the same again, only the choices
        change. Only a channel gets rulings. Raises Mistake."""
        channel, old = self._subscriber.is_channel, self._listener()
        if old and not typed.strip():
            address = old.address
        else:
            address = hosts.webhook(typed) if channel else hosts.topic(typed)
        origin, language = origin_of(address), language or self._language
        new = Listener(
            listeners.new_id(), self._subscriber, origin, address, language, rulings and channel
        )

        def store(connection: Connection) -> None:
            now = listeners.find(connection, self._subscriber)
            if now and now.address == address and now.trouble != "gone":
                listeners.change(connection, now.id, language=language, rulings=new.rulings)
            else:
                outbox.subscribe(connection, new)

        self._write(store)
        return address

    def try_out(self) -> None:
        """Send a test, even to an address that has stopped working. Raises Conflict."""

        def store(connection: Connection) -> None:
            if (now := listeners.find(connection, self._subscriber)) is None:
                raise Conflict(say("There is no address to send a test to. Save one first."))
            if now.trouble != "busy":
                listeners.change(connection, now.id, trouble=None, failures=0, held=0)
            outbox.add(connection, [outbox.Pending(now.id, "test")])
            if now.trouble == "gone":
                outbox.catch_up(connection, now)

        self._write(store)

    def stop(self) -> None:
        self._write(lambda connection: listeners.remove(connection, self._subscriber))
        self._database.scrub()


class Subscriptions(Protocol):
    """Those that one seat or member may use."""

    @property
    def media(self) -> list[Medium]: ...

    def subscription(self, medium: Medium) -> Subscription:
        """Raises Forbidden."""


class SeatNotices:
    """The part of a `SeatAccess` that deals with notices, under the same terms."""

    def __init__(self, fight: CachedFight, seat: Seat) -> None:
        self._cached, self._seat = fight, seat

    @property
    def media(self) -> list[Medium]:
        """Those that the seat may use. A member has one topic for all their community's fights."""
        seat = self._seat
        may = seat.role == "player" and not seat.is_personal, seat.role == "master" or seat.creator
        return [medium for medium, allowed in zip(MEDIA, may, strict=True) if allowed]

    def subscription(self, medium: Medium) -> Subscription:
        """Raises Forbidden."""
        cached, fighter = self._cached, self._seat.fighter if medium == "ntfy" else None
        if medium == "ntfy" and medium not in self.media:
            raise Forbidden(
                say("Only a player can give a topic. In a community, they give it there.")
            )
        allowed_if(medium in self.media)

        def write(work: Callable[[Connection], None]) -> None:
            cached.commit(cached.session.draft(), also=[work])

        language = cached.session.settings.language
        return Subscription(cached.database, Subscriber(cached.id, fighter), language, write)
