"""A server's community: who its members are in Discord, and picking a fight's fighters by name."""

import re
import secrets
from collections import Counter

from tenzone.store.community import servers
from tenzone.store.community.communities import Member
from tenzone.table import links
from tenzone.table.channels import suggestions
from tenzone.table.channels.access import Asker
from tenzone.table.channels.answers import Answer
from tenzone.table.community import starting
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.lineup import side_name
from tenzone.table.community.starting import Picked, Starting
from tenzone.table.errors import Forbidden
from tenzone.table.fights import Fights
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import key, nearest, shorten

_SEVERAL = re.compile(
    r"(?P<name>.+?) *[x×] *(?P<after>\d{1,3})|(?P<before>\d{1,3}) *[x×]? +(?P<named>.+)"
)


class KnownMember(MemberAccess):
    """One who has shown the bot their link. Only its digest is kept, so it can open no seat."""

    def __init__(self, fights: Fights, member: Member) -> None:
        self._known = member.digest
        super().__init__(fights, secrets.token_urlsafe(24))

    @property
    def _digest(self) -> str:
        return self._known


def introduce(asker: Asker, typed: str, manages_server: bool) -> Answer:
    """Take the asker for the member with this personal link. If they are staff and manage the
    server, the community becomes the server's."""
    token = typed.strip().strip("<>").rpartition("/c/")[2][:32]
    access = MemberAccess(asker.fights, token if links.well_formed(token) else "")
    with access.changing() as connection:
        member, community = access.member, access.community
        said = [say("You are {who}, of {community}.", who=member.name, community=community.name)]
        if community.server != asker.server:
            if not (access.is_staff and manages_server):
                elsewhere = say(
                    "{community} is not this server's community. One of its staff who manages the "
                    "server has to give their link first.",
                    community=community.name,
                )
                raise Forbidden(elsewhere)
            servers.place(connection, community.id, asker.server)
            said.append(say("It is now this server's community. /start takes its fighters."))
        servers.introduce(connection, member, asker.user)
    return Answer.saying(asker.tell, said)


def member_access(asker: Asker) -> MemberAccess:
    with asker.fights.database.reading() as connection:
        community = servers.community_on(connection, asker.server)
        member = community and servers.member_of(connection, community.id, asker.user)
    if community is None:
        raise Forbidden(
            say("This server has no community. Its staff can bring one with /community.")
        )
    if member is None:
        raise Forbidden(say("First show the bot your personal link, with /community."))
    return KnownMember(asker.fights, member)


class Lineup:
    """For staff: the characters and creatures that they can name."""

    def __init__(self, access: MemberAccess) -> None:
        self._creatures = Starting(access).creatures()
        self._characters = {one.name: one.id for one in starting.candidates(access)}
        self._names = {key(name): name for name in (*self._creatures, *self._characters)}

    def suggestions(self, typed: str) -> list[str]:
        """The list so far, with each name that its last part could be."""
        *done, last = (part.strip() for part in typed.split(","))
        taken = set(map(key, done))
        free = [name for name in self._characters if key(name) not in taken]
        return [
            ", ".join([*done, name]) for name in suggestions.fitting(last, free + self._creatures)
        ]

    def picks(self, *teams: str) -> tuple[list[Picked], list[Picked]]:
        """The characters and the creatures. Several teams are sides. Raises Mistake."""
        characters, creatures = [], []
        for team in teams:
            counts = self._counted(team)
            side = side_name([*counts]) if len(teams) > 1 and counts.total() > 1 else ""
            for name, number in counts.items():
                if name in self._characters:
                    characters += [Picked(self._characters[name], side)] * number
                else:
                    creatures.append(Picked(name, side, number))
        return characters, creatures

    def _counted(self, team: str) -> Counter[str]:
        """A name may itself hold commas, so the longest that fits is taken."""
        parts, counts = [part for part in team.split(",") if part.strip()], Counter[str]()
        while parts:
            tries = ((n, self._one(",".join(parts[:n]))) for n in range(min(len(parts), 5), 0, -1))
            length, found = next((one for one in tries if one[1]), (0, None))
            if found is None:
                raise self._unknown(parts[0].strip())
            counts[found[0]] += found[1]
            del parts[:length]
        return counts

    def _one(self, typed: str) -> tuple[str, int] | None:
        if name := self._names.get(key(typed)):
            return name, 1
        several = _SEVERAL.fullmatch(typed.strip()[:200])
        if several and (name := self._names.get(key(several["name"] or several["named"]))):
            return name, int(several["after"] or several["before"])
        return None

    def _unknown(self, typed: str) -> Mistake:
        name = shorten(typed)
        if close := nearest(typed, self._names.values()):
            return Mistake(
                say("Nobody is called “{name}”. Did you mean {close}?", name=name, close=close)
            )
        return Mistake(
            say("No character or creature that can fight is called “{name}”.", name=name)
        )
