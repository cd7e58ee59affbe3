"""Who belongs to a community, their personal links, and the community's own name.

A link that staff make is derived from their own and from a nonce that never leaves the server. So
they can be shown it again for a while, but neither their link nor the database gives it alone.
"""

import secrets
import time
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from tenzone.core import parsers
from tenzone.store import listeners
from tenzone.store.community import communities as stored
from tenzone.store.community import seats
from tenzone.store.community.communities import Community, Connection
from tenzone.store.community.communities import Member as Member
from tenzone.store.community.communities import MemberRole as MemberRole
from tenzone.store.listeners import Subscriber
from tenzone.table import links
from tenzone.table.community.access import MemberAccess
from tenzone.table.errors import Conflict, Missing
from tenzone.table.fights import Fights
from tenzone.wording import languages
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import fold, retyped, tidy

MOST_MEMBERS = 2_000
SHOWN_FOR = 24 * 3_600
"""Seconds. Whoever steals a staff member's link must not find every link that they ever made."""
_MARK = 8


class Membership(NamedTuple):
    member: Member
    token: str | None
    """Only for whoever made the link, and for `SHOWN_FOR` seconds."""


class Belonging(NamedTuple):
    """What a personal link opens."""

    token: str
    member: Member
    community: Community


def remembered(fights: Fights, tokens: Sequence[str]) -> list[Belonging]:
    """Those of the tokens that are still personal links, in the same order."""
    if not tokens:
        return []
    with fights.database.reading() as connection:
        found = stored.with_links(connection, [*map(links.digest, tokens)])
    return [Belonging(t, *found[links.digest(t)]) for t in tokens if links.digest(t) in found]


def successor(token: str, secret: str) -> str:
    """The token that `Members.replace_own_link` gives for this secret."""
    return links.derived(secret, token)


def version(of: Member | Community) -> str:
    """A change may name the version that it was made from. A member's ends with their link's."""
    if isinstance(of, Community):
        return links.digest(of.language + of.name)[:_MARK]
    return links.digest(of.role + of.name)[:_MARK] + links.digest(of.digest)[:_MARK]


def checked_name(typed: str) -> str:
    """A community's or a member's. Raises Mistake."""
    if not (name := retyped(tidy(typed))):
        raise Mistake(say("Write a name."))
    if len(name) > parsers.LONGEST_NAME:
        raise Mistake(say("A name has at most {most} characters.", most=parsers.LONGEST_NAME))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Mistake(say("This name holds a character that is not text."))
    return name


def checked_language(typed: str) -> str:
    if (language := languages.known(typed[:20])) is None:
        raise Mistake(say("Choose English, Italian or French."))
    return language


def _checked_role(typed: str) -> MemberRole:
    roles: tuple[MemberRole, ...] = get_args(MemberRole)
    if typed not in roles:
        raise Mistake(say("A member is either a player or staff."))
    return roles[roles.index(typed)]


def _must_be_free(member: Member, everyone: Mapping[str, Member]) -> None:
    for other in everyone.values():
        if other.id != member.id and other.name.casefold() == member.name.casefold():
            raise Mistake(say("A member is called {name} already.", name=other.name))


def _changed_meanwhile() -> Conflict:
    return Conflict(say("Someone has changed this in the meantime. Look at it again."))


class Members:
    """Only staff may use it, but for `replace_own_link` and `among_seats`."""

    def __init__(self, access: MemberAccess) -> None:
        self._access = access

    def every(self) -> list[Membership]:
        """Staff first, and by name. None has its token."""
        ordered = sorted(self._read().values(), key=lambda m: (m.role != "staff", fold(m.name)))
        return [Membership(member, None) for member in ordered]

    def one(self, member: str) -> Membership:
        found = _among(self._read(), member)
        return Membership(found, self._token_of(found))

    def links_made_by(self, member: str) -> int:
        """How many would stop if this member left the staff."""
        everyone = self._read()
        return len(links_made_by(_among(everyone, member), everyone))

    def add(self, name: str, role: str = "player", request: str = "") -> Membership:
        """The same `request` adds the same name only once."""
        access = self._access
        with access.changing(staff_only=True) as connection:
            name, everyone = checked_name(name), stored.members(connection, access.community.id)
            own = links.digest(links.derived(access.token, f"member {request} {name}"))[:12]
            if request and own in everyone:
                return Membership(everyone[own], self._token_of(everyone[own]))
            if len(everyone) >= MOST_MEMBERS:
                raise Mistake(say("A community has at most {most} members.", most=MOST_MEMBERS))
            own, now = own if request else secrets.token_hex(6), int(time.time())
            new = self._linked(Member(own, access.community.id, name, _checked_role(role), "", now))
            _must_be_free(new, everyone)
            stored.add_member(connection, new)
        return Membership(new, self._token_of(new))

    def change(
        self,
        member: str,
        name: str | None,
        role: str | None,
        was: str | None = None,
        keep_links: bool = False,
    ) -> Membership:
        """What is None stays. Raises Conflict if the name or role is not that of version `was`.
        `keep_links` is as for `leave_staff`."""
        with self._access.changing(staff_only=True) as connection:
            everyone = stored.members(connection, self._access.community.id)
            old = _among(everyone, member)
            new = old._replace(
                name=old.name if name is None else checked_name(name),
                role=old.role if role is None else _checked_role(role),
            )
            if new != old and was is not None and was[:_MARK] != version(old)[:_MARK]:
                raise _changed_meanwhile()
            if new.name != old.name:
                _must_be_free(new, everyone)
            if (old.role, new.role) == ("staff", "player"):
                leave_staff(connection, old, self._access.member, everyone, keep_links)
            stored.update_member(connection, new)
        return Membership(new, None)

    def replace_link(self, member: str, was: str | None = None) -> Membership:
        """If the caller has replaced it since version `was`, that link is given again. If someone
        else has, it raises Conflict."""
        if member == self._access.member.id:
            own = self.replace_own_link(secrets.token_urlsafe(24))
            return Membership(self._access.member, own)
        with self._access.changing(staff_only=True) as connection:
            found = _among(stored.members(connection, self._access.community.id), member)
            if was is None or was[_MARK:] == version(found)[_MARK:]:
                found = _relink(connection, self._linked(found))
            if (token := self._token_of(found)) is None:
                raise _changed_meanwhile()
        return Membership(found, token)

    def replace_own_link(self, secret: str) -> str:
        """The new token, which only the holder of `secret` can work out from the old one."""
        access, token = self._access, successor(self._access.token, secret)
        with access.changing() as connection:
            new = give_token(connection, access.member, token)
        access.token, access.member = token, new
        return token

    def among_seats(self, tokens: Sequence[str]) -> list[str]:
        """Those of these fights' tokens that the caller's personal link has opened."""
        with self._access.reading() as connection:
            own = seats.digests(connection, self._access.member.id)
        return [token for token in tokens if links.digest(token) in own]

    def rename_community(
        self, name: str | None, language: str | None, was: str | None = None
    ) -> None:
        """What is None stays. Raises Conflict unless the community is at version `was`."""
        with self._access.changing(staff_only=True) as connection:
            old = self._access.community
            new = old._replace(
                name=old.name if name is None else checked_name(name),
                language=old.language if language is None else checked_language(language),
            )
            if new != old and was not in (None, version(old)):
                raise _changed_meanwhile()
            stored.rename(connection, new.id, new.name, new.language)
        self._access.community = new

    def _read(self) -> dict[str, Member]:
        self._access.must_be_staff()
        with self._access.reading() as connection:
            return stored.members(connection, self._access.community.id)

    def _linked(self, member: Member) -> Member:
        return linked(member, self._access.member.id, self._access.token)

    def _token_of(self, member: Member) -> str | None:
        token = links.derived(self._access.token, member.nonce or "")
        recent = time.time() < (member.linked or 0) + SHOWN_FOR
        return token if recent and links.digest(token) == member.digest else None


def linked(member: Member, maker: str, token: str) -> Member:
    """With a new link, made by the member who has this id and this token."""
    nonce = f"{maker}.{secrets.token_urlsafe(24)}"
    digest = links.digest(links.derived(token, nonce))
    return member._replace(digest=digest, nonce=nonce, linked=int(time.time()))


def _among(everyone: Mapping[str, Member], member: str) -> Member:
    if member not in everyone:
        raise Missing
    return everyone[member]


def give_token(connection: Connection, member: Member, token: str) -> Member:
    """Replace their link with one that no other member made."""
    return _relink(connection, member._replace(digest=links.digest(token), nonce=None, linked=None))


def _relink(connection: Connection, new: Member) -> Member:
    """Store a member's new link. Whoever held the old one may have chosen their topic, or
    shown it to the Discord bot."""
    new = new._replace(discord=None)
    _shut_out(connection, new)
    if listeners.find(connection, own := Subscriber(member=new.id)):
        listeners.remove(connection, own)
        new = new._replace(silenced=int(time.time()))
    stored.update_member(connection, new)
    return new


def _shut_out(connection: Connection, member: Member) -> None:
    seats.unseat(connection, member.id)
    stored.doubt_links(connection, member)


def links_made_by(maker: Member, everyone: Mapping[str, Member]) -> list[Member]:
    """The members whose links would stop if the maker left the staff."""
    return [m for m in everyone.values() if m.link_maker == maker.id and maker.role == "staff"]


def leave_staff(
    connection: Connection,
    leaver: Member,
    by: Member,
    everyone: Mapping[str, Member],
    keep_links: bool,
) -> None:
    """Shut the leaver's seats, and stop the links that they made, since they have copies. Only
    another staff member may `keep_links`. Raises Mistake if no staff could then come in."""
    stopping = [] if keep_links and by.id != leaver.id else links_made_by(leaver, everyone)
    others = {m for m in everyone.values() if m.role == "staff" and m.id != leaver.id}
    if not others:
        raise Mistake(say("A community needs staff. Make someone else staff first."))
    if by in stopping:
        own = say(
            "{who} made your own link, so it would stop too. First make a new one, under Settings.",
            who=leaver.name,
        )
        raise Mistake(own)
    if all(other.stopped for other in others.difference(stopping)):
        nobody = say(
            "No staff would be left with a link that works. Another staff member must first "
            "make themselves a new one, under Settings."
        )
        raise Mistake(nobody)
    for member in stopping:
        _relink(connection, member._replace(digest=secrets.token_hex(32), nonce="", linked=None))
    _shut_out(connection, leaver)
