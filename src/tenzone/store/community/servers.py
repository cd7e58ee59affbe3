"""Which community is played on a Discord server, and which of its members each user is."""

import sqlalchemy as sa

from tenzone.store.community.communities import Community, Member
from tenzone.store.schema import COMMUNITIES, MEMBERS


def community_on(connection: sa.Connection, server: str) -> Community | None:
    """A restored backup can bring back a second one. The newest counts."""
    query = COMMUNITIES.select().filter_by(server=server).order_by(sa.desc("created"), "id")
    row = connection.execute(query).first()
    return Community(*row) if row else None


def place(connection: sa.Connection, community: str, server: str) -> None:
    """In place of any other there."""
    connection.execute(COMMUNITIES.update().filter_by(server=server).values(server=None))
    connection.execute(COMMUNITIES.update().filter_by(id=community).values(server=server))


def introduce(connection: sa.Connection, member: Member, user: str) -> None:
    """A user is one member of a community, and a member is one user."""
    before = MEMBERS.update().filter_by(community=member.community, discord=user)
    connection.execute(before.values(discord=None))
    connection.execute(MEMBERS.update().filter_by(id=member.id).values(discord=user))


def _members(
    connection: sa.Connection, community: str, *where: sa.ColumnElement[bool]
) -> list[Member]:
    """Those who are known as users."""
    query = MEMBERS.select().filter_by(community=community).where(MEMBERS.c.discord.is_not(None))
    return [Member(*row) for row in connection.execute(query.where(*where).order_by("id"))]


def member_of(connection: sa.Connection, community: str, user: str) -> Member | None:
    return next(iter(_members(connection, community, MEMBERS.c.discord == user)), None)


def staff_and(connection: sa.Connection, community: str, ids: list[str]) -> list[Member]:
    return _members(connection, community, (MEMBERS.c.role == "staff") | MEMBERS.c.id.in_(ids))
