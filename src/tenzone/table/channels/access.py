"""Who is asking in a channel, and which seats of its fight are theirs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from tenzone.core.view import Viewer
from tenzone.referee.narrator import Narrator
from tenzone.store import channels as stored
from tenzone.store.channels import Channel, HeldSeat
from tenzone.store.community import fights as community_fights
from tenzone.store.community import hosting, servers
from tenzone.store.database import Database
from tenzone.store.rows import Seat
from tenzone.table.cached_fight import CachedFight
from tenzone.table.channels.answers import Button, Verb
from tenzone.table.community.seats import masters
from tenzone.table.errors import Forbidden, Gone
from tenzone.table.fights import Fights
from tenzone.table.seat_access import SeatAccess
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, row, say

T = TypeVar("T")


class NoFight(Gone):
    def __init__(self) -> None:
        super().__init__(say("No fight is being played here. /start begins one."))


class NoSeat(Forbidden):
    def __init__(self) -> None:
        super().__init__(say("You have no seat in this fight. Take one first."))


class Holder(NamedTuple):
    user: str
    fighter: str | None
    """None for the master."""
    member: str | None = None
    used: bool = True


@dataclass(frozen=True)
class _Sitter:
    """An actor whose seat the channel vouches for."""

    seat: Seat
    token = None

    def find_fight(self, database: Database) -> str:
        raise NoFight

    def find_seat(self, seats: Mapping[str, Seat]) -> Seat:
        return self.seat


class Asker(NamedTuple):
    """A user in a channel. With no `user`, it is the bot itself, which is a spectator."""

    fights: Fights
    channel: str
    user: str = ""
    language: str | None = None
    """Without one, it is the fight's."""
    server: str = ""
    moderates: bool = False
    fight: str | None = None
    """The one that a button was made for, which may be a private one."""

    @property
    def tell(self) -> Translator:
        return Translator(self.language or "en")

    def find(self) -> Channel | None:
        with self.fights.database.reading() as connection:
            known = {"fight": self.fight} if self.fight else {"id": self.channel}
            found = stored.find(connection, **known)
        own = self.channel, stored.PRIVATE + self.user
        return found if found and found.id in own else None

    def run(self, work: Callable[["ChannelAccess"], T]) -> T:
        """With no other thread in the fight. Raises Mistake."""
        if (channel := self.find()) is None:
            raise NoFight

        def worded(fight: CachedFight) -> T:
            access = ChannelAccess(fight, self._replace(fight=channel.fight))
            try:
                return work(access)
            except Mistake as mistake:
                # Only the fight knows the words for its moves, and which numbers are hidden.
                mistake.message = row([access.tell(mistake.message)])
                raise

        return self.fights.locked(channel.fight, worded)


class ChannelAccess:
    """Use it only inside the `Asker.run` that gave it."""

    def __init__(self, fight: CachedFight, asker: Asker) -> None:
        if (channel := asker.find()) is None:
            raise NoFight
        self.asker, self.channel = asker, channel
        self.fight, self.session, self.database = fight, fight.session, fight.database
        self.language = asker.language or self.session.settings.language

    @property
    def is_private(self) -> bool:
        return self.channel.id.startswith(stored.PRIVATE)

    @property
    def public(self) -> Narrator:
        return self.session.narrator(Viewer(), self.session.settings.language)

    @property
    def tell(self) -> Translator:
        """In the asker's language, with no number that a spectator may not know."""
        return self.session.narrator(Viewer(), self.language).tell

    def button(self, label: object, verb: Verb, *values: object, strong: bool = False) -> Button:
        return Button.of(self.tell(label), verb, self.fight.id, *values, strong=strong)

    @cached_property
    def community(self) -> str | None:
        with self.database.reading() as connection:
            return hosting.community_of(connection, self.fight.id)

    @cached_property
    def holders(self) -> list[Holder]:
        """In the header's order, and the master last."""
        if self.community:
            found = self._members(self.community)
        else:
            with self.database.reading() as connection:
                seats = stored.seats(connection, self.channel.id)
            found = [
                Holder(s.holder, s.fighter or None, None, s.used) for s in seats if not s.vacated
            ]
        order = [*self.session.people, None]
        present = [holder for holder in found if holder.fighter in order]
        return sorted(present, key=lambda holder: order.index(holder.fighter))

    def _members(self, community: str) -> list[Holder]:
        """The community says who sits where, so a change there holds here at once."""
        with self.database.snapshot() as connection:
            if (fight := community_fights.find(connection, community, self.fight.id)) is None:
                raise NoFight
            players = [part.player for part in fight.cast if part.player]
            members = servers.staff_and(connection, community, players)
        found = []
        for member in members:
            user, own = member.discord or "", [p for p in fight.cast if p.player == member.id]
            found += [Holder(user, part.fighter, member.id) for part in own]
            if masters(member, fight.mastered, bool(own) and self.session.system.blind):
                found.append(Holder(user, None, member.id))
        return found

    @property
    def own(self) -> list[Holder]:
        return [holder for holder in self.holders if holder.user == self.asker.user]

    @property
    def is_in_charge(self) -> bool:
        """Whether the asker may hand out seats, and close the fight."""
        starts = self.channel.starter == self.asker.user
        return starts or self.asker.moderates or any(h.fighter is None for h in self.own)

    def seated(self, holder: Holder | None) -> SeatAccess:
        """In one of the asker's own seats, or with None as a spectator."""
        if holder is None:
            return SeatAccess(self.fight, _Sitter(Seat("", "spectator", None, None)))
        if self.session.system.blind and not holder.used:
            with self.database.writing() as connection:
                used = HeldSeat(holder.user, holder.fighter or "", used=True)
                stored.put_seat(connection, self.channel.id, used)
            self.holders[self.holders.index(holder)] = holder._replace(used=True)
        seat = Seat("", "player" if holder.fighter else "master", holder.fighter, None)
        return SeatAccess(self.fight, _Sitter(seat._replace(member=holder.member)))

    def best_seat(self) -> SeatAccess:
        """The one that shows the asker most."""
        return self.seated(min(self.own, key=lambda holder: bool(holder.fighter), default=None))
