"""Staff start a fight by picking characters and creatures."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tenzone.core.header import MOST_FIGHTERS
from tenzone.record.chain import digest_of
from tenzone.store.community import characters, communities
from tenzone.store.community import fights as stored
from tenzone.store.community.communities import Connection
from tenzone.store.fights import Founding
from tenzone.table.community import lineup
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.book import current, latest
from tenzone.table.community.lineup import Entrant
from tenzone.table.community.seats import MemberSeats
from tenzone.table.errors import Conflict, Missing
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import key, retyped

LONGEST_TITLE = 200
_TRIES = 3


class Picked(NamedTuple):
    who: str
    """A character's id, or a creature's name."""
    side: str = ""
    number: int = 1
    """Of a creature."""


class Candidate(NamedTuple):
    """A character who can fight."""

    id: str
    name: str
    player: str | None
    """A member's name. With none, it is the staff's."""
    is_own: bool


class Prepared(NamedTuple):
    founding: Founding
    entrants: Sequence[Entrant]
    edition: int
    """Of the rule book that it has copied."""


def candidates(access: MemberAccess) -> list[Candidate]:
    """By name."""
    with access.reading() as connection:
        lines = characters.lines(connection, access.community.id)
    able = [line for line in lines if line.approved and not line.dead]
    found = [Candidate(c.id, c.name, c.player_name, c.player == access.member.id) for c in able]
    return sorted(found, key=lambda candidate: key(candidate.name))


def begin(
    access: MemberAccess,
    fight: str,
    prepare: Callable[[], Prepared],
    allow: Callable[[Connection], None],
) -> None:
    """Store a fight with its cast, unless the community has one with that id already.

    `prepare` is slow, so it runs before the community is locked, and again if what it read has
    changed by then. `allow` runs under the lock, and may raise.
    """
    community = access.community.id
    for _ in range(_TRIES):
        try:
            new = prepare()
        except Mistake:
            # The same request, sent twice, may have used up what this one needed.
            with access.reading() as connection:
                if stored.find(connection, community, fight):
                    return
            raise
        with access.changing() as connection:
            if stored.find(connection, community, fight):
                return
            read = [entrant.character for entrant in new.entrants if entrant.character]
            same = all(characters.find(connection, community, c.id) == c for c in read)
            if same and new.edition == access.community.edition:
                allow(connection)
                stored.add(connection, community, new.founding, lineup.cast(new.entrants))
                return
    raise Conflict(say("The sheets kept changing while the fight was starting. Try again."))


class Starting:
    def __init__(self, access: MemberAccess) -> None:
        """Raises Forbidden."""
        access.must_be_staff()
        self._access = access

    def creatures(self) -> list[str]:
        return sorted(latest(self._access).bestiary, key=key)

    def start(
        self,
        characters: Sequence[Picked],
        creatures: Sequence[Picked] = (),
        title: str = "",
        deadline: int | None = None,
        request: str | None = None,
    ) -> str:
        """The id of a fight with a master. With the same `request` and picks again, it is the
        same fight. Raises Mistake.

        Of those with no side, players' characters go against the rest; failing that, characters
        against creatures; and failing that, each is on their own. `deadline` is in minutes.
        """
        access, counts = self._access, [pick.number for pick in creatures]
        if min(counts, default=1) < 1 or not 2 <= len(characters) + sum(counts) <= MOST_FIGHTERS:
            raise Mistake(say("Pick from 2 to {most} fighters.", most=MOST_FIGHTERS))
        if any(len({pick.who for pick in own}) < len(own) for own in (characters, creatures)):
            raise Mistake(say("Pick each character and each creature only once."))
        if len(title := retyped(title)) > LONGEST_TITLE:
            raise Mistake(say("A title has at most {most} characters.", most=LONGEST_TITLE))
        asked = ascii((request or secrets.token_hex(), characters, creatures, title, deadline))
        fight = digest_of(access.member.id, asked)[:12]

        def prepare() -> Prepared:
            with access.reading() as connection:
                book, entrants = (
                    current(access, connection),
                    self._characters(connection, characters),
                )
            if any(pick.who not in book.bestiary for pick in creatures):
                raise Missing
            kinds = [Entrant(p.who, book.bestiary[p.who], retyped(p.side)) for p in creatures]
            for kind, pick in zip(kinds, creatures, strict=True):
                entrants += lineup.several(kind, pick.number, [*entrants, *kinds])
            new = lineup.fight_of(book.book, entrants, access.community.language, title, deadline)
            self._must_have_master(entrants)
            return Prepared(new.without_links(fight), entrants, book.number)

        begin(access, fight, prepare, lambda _: access.must_be_staff())
        return fight

    def _characters(self, connection: Connection, picks: Sequence[Picked]) -> list[Entrant]:
        known = {c.id: c for c in characters.of_community(connection, self._access.community.id)}
        if any(pick.who not in known for pick in picks):
            raise Missing
        return [lineup.of_character(known[pick.who], pick.side) for pick in picks]

    def _must_have_master(self, entrants: Sequence[Entrant]) -> None:
        """Somebody has to post for those that no member plays, unless the computer does."""
        unplayed = [e.name for e in entrants if not e.player and not e.sheet.get("ai")]
        if not (unplayed and MemberSeats(self._access).sealed):
            return
        with self._access.reading() as connection:
            members = communities.members(connection, self._access.community.id).values()
        if {m.id for m in members if m.role == "staff"} <= {e.player for e in entrants}:
            raise Mistake(
                say(
                    "Nobody could play {who}: choices are sealed, so staff who play in the fight "
                    "are not its master.",
                    who=unplayed[0],
                )
            )
