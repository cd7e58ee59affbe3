"""A community's own row, its members' rows, and the lock that its changes take turns by."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from tenzone.store.database import Database, Unavailable
from tenzone.store.rows import must_be_readable
from tenzone.store.schema import COMMUNITIES, MEMBERS

Connection = sa.Connection
MemberRole = Literal["staff", "player"]


class Community(NamedTuple):
    id: str
    format: int
    name: str
    rules: str
    language: str
    created: int
    settings: str
    edition: int
    server: str | None = None


class Member(NamedTuple):
    id: str
    community: str
    name: str
    role: MemberRole
    digest: str
    joined: int
    nonce: str | None = None
    """If staff made their link: the maker's id, a dot and a secret."""
    linked: int | None = None
    silenced: int | None = None
    discord: str | None = None

    @property
    def link_maker(self) -> str | None:
        return self.nonce.partition(".")[0] if self.nonce else None

    @property
    def doubtful(self) -> bool:
        """Whether the link has outlasted its maker's own, or their place among the staff."""
        return (self.nonce or "").endswith(".")

    @property
    def stopped(self) -> bool:
        """Whether they have no link, since the last went with its maker."""
        return self.nonce == ""


_BY_LINK = (
    sa.select(MEMBERS, COMMUNITIES).join(COMMUNITIES).where(MEMBERS.c.digest == sa.bindparam("of"))
)


def add(connection: Connection, community: Community) -> None:
    connection.execute(COMMUNITIES.insert(), community._asdict())


def add_member(connection: Connection, member: Member) -> None:
    connection.execute(MEMBERS.insert(), member._asdict())


def update_member(connection: Connection, member: Member) -> None:
    connection.execute(MEMBERS.update().where(MEMBERS.c.id == member.id), member._asdict())


def rename(connection: Connection, community: str, name: str, language: str) -> None:
    same = COMMUNITIES.update().where(COMMUNITIES.c.id == community)
    connection.execute(same.values(name=name, language=language))


def exists(connection: Connection, community: str) -> bool:
    query = sa.select(COMMUNITIES.c.id).where(COMMUNITIES.c.id == community)
    return connection.execute(query).first() is not None


def add_once(database: Database, community: str, store: Callable[[Connection], None]) -> None:
    """Have `store` write a new community in one transaction, unless one has this id already."""
    try:
        with database.writing() as connection:
            if not exists(connection, community):
                store(connection)
    except Unavailable:
        # Another process may have been given the same form, and been quicker.
        with database.reading() as connection:
            if not exists(connection, community):
                raise


def with_link(connection: Connection, digest: str) -> tuple[Member, Community] | None:
    """Raises Unavailable if a newer Tenzone wrote the community."""
    if (row := connection.execute(_BY_LINK, {"of": digest}).first()) is None:
        return None
    must_be_readable(row.format)
    return _parted(row)


def with_links(connection: Connection, digests: list[str]) -> dict[str, tuple[Member, Community]]:
    """By digest, and only to be listed: a newer Tenzone may have written them."""
    query = sa.select(MEMBERS, COMMUNITIES).join(COMMUNITIES).where(MEMBERS.c.digest.in_(digests))
    return {row.digest: _parted(row) for row in connection.execute(query)}


def _parted(row: sa.Row[Any]) -> tuple[Member, Community]:
    return Member(*row[: len(Member._fields)]), Community(*row[len(Member._fields) :])


def doubt_links(connection: Connection, maker: Member) -> None:
    """Those that they made can no longer be worked out from their own."""
    begins = MEMBERS.c.nonce.startswith(start := f"{maker.id}.", autoescape=True)
    those = MEMBERS.update().where(MEMBERS.c.community == maker.community, begins)
    connection.execute(those.values(nonce=start))


def members(connection: Connection, community: str) -> dict[str, Member]:
    """By id, in the order that they joined."""
    query = MEMBERS.select().where(MEMBERS.c.community == community).order_by("joined", "name")
    return {row.id: Member(*row) for row in connection.execute(query)}


def lock(connection: Connection, community: str) -> None:
    """Until the transaction ends, no other can change this community."""
    same = COMMUNITIES.update().where(COMMUNITIES.c.id == community)
    connection.execute(same.values(edition=COMMUNITIES.c.edition))
