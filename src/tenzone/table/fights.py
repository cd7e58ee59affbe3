"""The service's entry point: all the fights of one database, for any threads and processes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple, TypeVar

from tenzone.record.export_file import Export
from tenzone.store import fights as stored
from tenzone.store import listing
from tenzone.store.database import Database
from tenzone.store.fights import ListedFight
from tenzone.store.listing import ListedSeat as ListedSeat
from tenzone.table import links, salvage
from tenzone.table.actors import Actor, Follower, Host, Link
from tenzone.table.cached_fight import CachedFight
from tenzone.table.data_folder import data_folder
from tenzone.table.errors import Damaged, Forbidden, Gone, Unavailable
from tenzone.table.new_fight import NewFight
from tenzone.table.overview import Listed, listed
from tenzone.table.seat_access import SeatAccess
from tenzone.wording.message import Mistake, say

T = TypeVar("T")
MOST_CACHED_FIGHTS, MOST_CACHED_ENTRIES = 1_000, 50_000
"""What stays in memory. The fights used longest ago are dropped, and read again when needed."""


class Exported(NamedTuple):
    fight: str
    file: Export
    damage: Damaged | None = None
    """If there is any, the file holds only the part before it."""


class UsedInvitation(NamedTuple):
    fighter: str
    own: ListedSeat | None
    """A player's seat in that fight that whoever asks holds: this fighter's, if they have it."""


class Fights:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.on_change: Callable[[str], None] = lambda fight: None
        """Told the id of a fight that has changed. It is called from any thread."""
        self._lock = threading.Lock()
        self._cache: OrderedDict[str, CachedFight] = OrderedDict()
        self._fight_of: dict[Actor, str] = {}

    @staticmethod
    @contextmanager
    def opened(address: str | None, create: bool = False) -> Iterator["Fights"]:
        """Those of a SQLite file or a PostgreSQL URL, or of the data folder. Raises Mistake."""
        address = address or str(data_folder() / "fights.sqlite3")
        with closing(Database(address, create)) as database:
            yield Fights(database)

    def create(self, new: NewFight) -> Link:
        """Store it, and return its creator's link. Raises Mistake."""
        token, founding = new.founded()
        stored.insert(self.database, founding)
        return Link(token)

    def run(self, actor: Actor, work: Callable[[SeatAccess], T], optimistic: bool = False) -> T:
        """Run `work` in the actor's seat, as `locked` does. Raises Mistake."""
        return self.locked(
            self.find(actor), lambda fight: work(SeatAccess(fight, actor)), optimistic
        )

    def locked(self, own: str, work: Callable[[CachedFight], T], optimistic: bool = False) -> T:
        """Not for front ends: run `work` on the fight with this id, with no other thread in it.

        It is run again if another process writes first. For work that will probably write,
        `optimistic` saves asking the database whether the cache is fresh: the write finds out.
        Where processes take turns at a fight, asking is cheaper than doing the work twice.
        """
        with (fight := self.cached(own)).lock:
            fresh = not (optimistic and fight.is_probably_fresh)
            while True:
                if fresh:
                    self._refresh(fight)
                read = fight.revision
                try:
                    result = work(fight)
                except stored.Stale:
                    pass
                except Unavailable:
                    # A commit whose answer was lost may have happened, so it is not tried again.
                    raise
                except Mistake:
                    if fresh or fight.revision != read or not self._refresh(fight):
                        raise
                else:
                    if fresh or fight.revision != read or not self._refresh(fight):
                        return result
                finally:
                    if fight.revision != read:
                        self.on_change(fight.id)
                fresh = True

    def _refresh(self, fight: CachedFight) -> bool:
        if changed := fight.refresh():
            self.on_change(fight.id)
            self._make_room()
        return changed

    def found(self, actor: Actor) -> str | None:
        """What `find` returned, if that is still in memory."""
        return self._fight_of.get(actor)

    def find(self, actor: Actor) -> str:
        """The id of the actor's fight, though they may have lost their seat. Raises Mistake."""
        if (fight := self.found(actor)) is None:
            if len(self._fight_of) > 20 * MOST_CACHED_FIGHTS:
                self._fight_of.clear()
            fight = self._fight_of[actor] = actor.find_fight(self.database)
        return fight

    def cached(self, fight: str) -> CachedFight:
        """Not for front ends: it is unlocked, unguarded, and may be stale or not yet read."""
        with self._lock:
            if fight not in self._cache:
                self._cache[fight] = CachedFight(self.database, fight)
            self._cache.move_to_end(fight)
            return self._cache[fight]

    def let_go(self, fights: Collection[str]) -> None:
        """Of fights that were deleted or erased from without `run`: keep no copy, here or in the
        database's log, and wake whoever follows them."""
        with self._lock:
            for fight in fights:
                self._cache.pop(fight, None)
        for fight in fights:
            self.on_change(fight)
        self.database.scrub()

    def _make_room(self) -> None:
        """The longest fight isn't counted, or it and all the others would push each other out."""
        with self._lock:
            sizes = [fight.entries for fight in self._cache.values()]
            while len(sizes) > MOST_CACHED_FIGHTS or sum(sizes) - max(sizes) > MOST_CACHED_ENTRIES:
                self._cache.popitem(last=False)
                del sizes[0]

    def changed_elsewhere(self, fights: Collection[str]) -> list[str]:
        """Those that are not as this process last read them."""
        latest = stored.revisions(self.database, fights)
        read = {fight: cached.revision for fight in fights if (cached := self._cache.get(fight))}
        return [fight for fight in fights if latest.get(fight, -1) != read.get(fight)]

    def export(self, actor: Actor, name: str | None = None) -> Exported:
        """What the actor may see; or, for a master, what `name` may. Raises Mistake."""
        try:
            return self.run(actor, lambda access: Exported(access.fight, access.export(name)))
        except Damaged as damage:
            file = salvage.export(self.database, damage, actor, name)
            return Exported(damage.fight or "", file, damage)

    def may_salvage(self, actor: Actor, damage: Damaged) -> bool:
        """Whether `export` would let the actor have the sound part of their damaged fight."""
        with suppress(Unavailable):
            return salvage.seat_for(self.database, damage, actor) is not None
        return False

    def claim(self, invitation: Link, secret: str) -> Link:
        """Use up an invitation, for a link that the creator never sees. Raises Gone.

        The link is derived from the guest's `secret`, so that `used` can find it again.
        """
        own = links.derived(secret, invitation.token)
        self.run(invitation, lambda access: access.seating.claim(own))
        return Link(own)

    def used(self, invitation: Link, secret: str, held: Sequence[str]) -> UsedInvitation | None:
        """What became of a link that leads nowhere, if it was an invitation that has been used.

        `secret` is as for `claim`, and `held` are the other tokens of whoever asks.
        """
        claimed = links.derived(secret, invitation.token)
        seats = self.remembered([claimed, *held])
        if seats and seats[0].token == claimed:
            return UsedInvitation(seats[0].fighter or "", seats[0])
        if not (taken := stored.seat_taken_with(self.database, links.digest(invitation.token))):
            return None
        fight, fighter = taken
        own = [seat for seat in seats if seat.fight == fight and seat.role == "player"]
        return UsedInvitation(fighter, max(own, key=lambda s: s.fighter == fighter, default=None))

    def follow(self, link: Link) -> Link | None:
        """The holder's own link in the fight after theirs, if there is one. Raises Mistake."""
        sequel, seat = self.run(link, lambda access: (access.sequels.started, access.seat))
        if sequel is None or seat.role == "invitation":
            return None
        try:
            follower = Follower(sequel.id, seat.place)
            return Link(self.run(follower, lambda access: access.seating.follow(link.token)))
        except Gone:
            replaced = say(
                "The next fight's links have been replaced. Ask whoever started it for yours."
            )
            raise Forbidden(replaced) from None

    def reset_link(self, host: Host) -> str:
        """A new token for the fight's creator, who is its master if it has one."""
        return self.run(host, lambda access: access.seating.replace_creators_link())

    def remembered(self, tokens: Sequence[str]) -> list[ListedSeat]:
        """Those of the tokens that still lead somewhere, in the same order."""
        return listing.seats(self.database, {links.digest(token): token for token in tokens})

    def overview(self, tokens: Sequence[str]) -> list[Listed]:
        """How the `remembered` fights stand, those that wait for their holder first."""
        return listed(self.database, self.remembered(tokens))

    def summaries(self) -> list[ListedFight]:
        """For the host, the most recently changed first."""
        return stored.listed(self.database)

    def ids(self) -> list[str]:
        """For the host. They include those of fights whose own row is lost."""
        return stored.all_ids(self.database)

    def check(self) -> list[salvage.Finding]:
        """For the host: look for damage in the file, and in every fight."""
        return list(salvage.check(self.database))

    def purge(self, fights: Sequence[ListedFight]) -> int:
        """For the host: delete those that have not changed since they were listed."""
        count = stored.purge(self.database, fights)
        self.database.scrub()
        return count
