"""Who is acting. The service asks an actor for its fight and its seat, and trusts the seat."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from tenzone.store import fights as stored
from tenzone.store.database import Damaged, Database
from tenzone.store.rows import Seat
from tenzone.table import links
from tenzone.table.errors import Gone
from tenzone.wording.message import Mistake, say


class Actor(Protocol):
    """It is hashable, since the service remembers which fight it found."""

    @property
    def token(self) -> str | None:
        """The link that it came with, if any. The links that it hands out are derived from it."""

    def find_fight(self, database: Database) -> str:
        """The id of its fight, which never changes. Raises Mistake."""

    def find_seat(self, seats: Mapping[str, Seat]) -> Seat | None:
        """Given the fight's seats by digest. It is asked again for every request."""


@dataclass(frozen=True)
class Link:
    """Whoever holds a seat's link."""

    token: str = field(repr=False)

    def find_fight(self, database: Database) -> str:
        well_formed, digest = links.well_formed(self.token), links.digest(self.token)
        if not (fight := well_formed and stored.fight_with_seat(database, digest)):
            raise Gone
        return fight

    def find_seat(self, seats: Mapping[str, Seat]) -> Seat | None:
        return seats.get(links.digest(self.token))


@dataclass(frozen=True)
class Host:
    """Whoever can open the database. They are master of any fight, and need no link."""

    fight: str
    token = None

    def find_fight(self, database: Database) -> str:
        # A damaged file may be unable to list its fights, and still hold this one.
        with suppress(Damaged):
            must_be_among(stored.all_ids(database), self.fight)
        return self.fight

    def find_seat(self, seats: Mapping[str, Seat]) -> Seat:
        return Seat("", "master", None, None, creator=True)


@dataclass(frozen=True)
class Follower:
    """Someone from the fight before this one. If no seat is kept for their place, they watch."""

    fight: str
    place: str
    token = None

    def find_fight(self, database: Database) -> str:
        return self.fight

    def find_seat(self, seats: Mapping[str, Seat]) -> Seat | None:
        kept = {seat.kept_for: seat for seat in seats.values()}
        return kept.get(self.place) or kept.get(Seat("", "spectator", None, None).place)


def link_or_host(typed: str) -> Actor:
    """For a link, with or without its address, or else a fight's id."""
    token = typed.rpartition("/t/")[2][:32]
    return Link(token) if links.well_formed(token) else Host(typed)


def must_be_among(ids: Collection[str], *typed: str) -> None:
    if unknown := [fight[:40] for fight in typed if fight not in ids]:
        raise Mistake(say("No fight has the id “{name}”. See tenzone host list.", name=unknown[0]))
