"""One member challenges another, for a fight with no master."""

import secrets
import time

from tenzone.record.settings import Settings
from tenzone.store import outbox
from tenzone.store.community import challenges as stored
from tenzone.store.community import characters
from tenzone.store.community.challenges import Challenge
from tenzone.store.community.challenges import OpenChallenge as OpenChallenge
from tenzone.store.community.communities import Connection
from tenzone.table.community import lineup
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.book import current
from tenzone.table.community.lineup import Entrant
from tenzone.table.community.seats import MemberSeats, well_formed
from tenzone.table.community.starting import Prepared, begin
from tenzone.table.errors import Conflict, Forbidden, Missing
from tenzone.wording.message import Mistake, say

MOST_SENT = 10
"""Of one member's challenges that have no answer."""


class Challenges:
    """Methods raise Mistake."""

    def __init__(self, access: MemberAccess) -> None:
        self._access = access

    def open(self) -> list[OpenChallenge]:
        """Those that the member has sent or has to answer, the oldest first."""
        with self._access.reading() as connection:
            return stored.of_member(connection, self._access.member.id)

    def make(self, own: str, other: str, deadline: int | None = None) -> OpenChallenge:
        """Between two characters, by their ids, with a `deadline` in minutes. If it is made
        again, it is the same challenge."""
        Settings().changed((), deadline)
        member = self._access.member.id
        with self._access.changing() as connection:
            first, second = self._pair(connection, own, other)
            if first.player != member:
                raise Forbidden(say("You can challenge only with a character of your own."))
            new = Challenge(secrets.token_hex(6), own, other, int(time.time()), deadline)
            known = stored.of_member(connection, member)
            for one in known:
                if (old := one.challenge) == new._replace(id=old.id, made=old.made):
                    return one
                if {old.challenger, old.challenged} == {own, other}:
                    raise Conflict(say("These two have a challenge already. It is on your page."))
            if sum(one.is_sent for one in known) >= MOST_SENT:
                full = say(
                    "{count} of your challenges have no answer. Withdraw one first.",
                    count=MOST_SENT,
                )
                raise Mistake(full)
            stored.add(connection, new)
            outbox.announce_challenge(connection, new.id)
        return OpenChallenge(new, first.name, second.name, is_sent=True)

    def _pair(self, connection: Connection, *ids: str) -> list[Entrant]:
        entrants = []
        for one in map(well_formed, ids):
            if (character := characters.find(connection, self._access.community.id, one)) is None:
                raise Missing
            entrants.append(lineup.of_character(character))
        if len({entrant.player for entrant in entrants} - {None}) < 2:
            raise Mistake(say("A challenge is between the characters of two members."))
        if automatic := [entrant.name for entrant in entrants if entrant.sheet.get("ai")]:
            raise Mistake(say("{who} is played by the referee.", who=automatic[0]))
        return entrants

    def _find(self, connection: Connection, challenge: str) -> OpenChallenge | None:
        own = stored.of_member(connection, self._access.member.id)
        return next((one for one in own if one.challenge.id == challenge), None)

    def _to_answer(self, connection: Connection, challenge: str) -> Challenge:
        if (found := self._find(connection, challenge)) is None:
            raise Missing
        if found.is_sent:
            raise Forbidden(say("Only whoever was challenged can accept."))
        return found.challenge

    def accept(self, challenge: str) -> str:
        """Start the fight, on the sheets as they stand, and give its id. It starts once."""
        access = self._access

        def prepare() -> Prepared:
            with access.reading() as connection:
                found = self._to_answer(connection, challenge)
                entrants = self._pair(connection, found.challenger, found.challenged)
                book = current(access, connection)
            new = lineup.fight_of(
                book.book, entrants, access.community.language, "", found.deadline
            )
            new.play_without_master()
            return Prepared(new.without_links(challenge), entrants, book.number)

        def use_up(connection: Connection) -> None:
            stored.delete(connection, self._to_answer(connection, challenge).id)

        begin(access, well_formed(challenge), prepare, use_up)
        return challenge

    def drop(self, challenge: str) -> None:
        """Decline or withdraw it. Raises Missing if it is not open, and Conflict if that is
        because it has been accepted."""
        with self._access.changing() as connection:
            if found := self._find(connection, challenge):
                if not found.is_sent:
                    outbox.announce_decline(connection, challenge)
                stored.delete(connection, challenge)
                return
        MemberSeats(self._access).fight(challenge)
        raise Conflict(say("This challenge has been accepted, and its fight has begun."))
