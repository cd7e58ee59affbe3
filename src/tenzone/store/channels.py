"""A fight's channel in Discord: who sits there, what has been read, and what is still to be sent.

Messages go by Discord's ids, which rise with time. No user's text is kept but in the outbox.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import sqlalchemy as sa

from tenzone.store.owning import copy_rows
from tenzone.store.schema import CHANNEL_OUTBOX, CHANNEL_POSTS, CHANNEL_SEATS, CHANNELS, FIGHTS

_C, _P, _O = CHANNELS.c, CHANNEL_POSTS.c, CHANNEL_OUTBOX.c
PRIVATE = "private:"
"""With a user's id after it, this stands for a channel where a fight is theirs alone."""


class Channel(NamedTuple):
    id: str
    fight: str
    starter: str
    """A user's id; or in a community's fight, a member's."""
    begun: int
    """No message before this one is a post of the fight."""
    read: int
    """The last message that has been dealt with."""
    sent: int
    """The bot's last message that is known to have arrived."""
    told: str
    """The spectator's position up to which rulings have gone to the outbox."""
    revision: int = 0
    """The fight's, when the channel was last wholly up to date."""
    status: int | None = None
    """The message that shows how the fight stands."""
    shown: str = ""
    """A digest of what that says."""


class HeldSeat(NamedTuple):
    holder: str
    """A user's id."""
    fighter: str
    """Empty for the master's seat."""
    used: bool = False
    """Whether its holder may have seen or made a sealed choice from it."""
    vacated: bool = False


class ReadPost(NamedTuple):
    """A message that has been played or answered."""

    message: int
    reader: str | None
    """The author as whose it was read."""
    moves: str
    """A digest of its moves. Empty if it has none, or if nothing need be said of their loss."""
    number: int | None = None
    """The entry that it became."""
    ruled: bool = False
    """Whether that entry has moves or free rolls."""


class Outgoing(NamedTuple):
    kind: Literal["note", "turn", "status"]
    """A `turn` is the end of a ruling after which somebody new may be awaited."""
    text: str
    buttons: str
    """In JSON."""
    answers: int | None
    mention: str | None
    """The user who is to notice it."""
    nonce: str


def find(connection: sa.Connection, **known: str) -> Channel | None:
    """By its `id` or its `fight`."""
    row = connection.execute(CHANNELS.select().filter_by(**known)).first()
    return Channel(*row) if row else None


def public_ids(connection: sa.Connection, behind: bool = False) -> list[str]:
    """If `behind`, only those whose fight has changed since they were last up to date."""
    query = sa.select(_C.id).where(~_C.id.startswith(PRIVATE))
    if behind:
        query = query.join(FIGHTS).where(FIGHTS.c.revision != _C.revision)
    return [*connection.scalars(query)]


def put(connection: sa.Connection, channel: Channel, seats: Sequence[HeldSeat]) -> None:
    """Give the channel this fight. What was owed for the last one is still sent."""
    columns = channel._asdict()
    del columns["sent"]
    if not connection.execute(CHANNELS.update().filter_by(id=channel.id), columns).rowcount:
        connection.execute(CHANNELS.insert(), channel._asdict())
    connection.execute(CHANNEL_OUTBOX.delete().filter_by(channel=channel.id, kind="status"))
    for table in (CHANNEL_SEATS, CHANNEL_POSTS):
        connection.execute(table.delete().filter_by(channel=channel.id))
    for seat in seats:
        put_seat(connection, channel.id, seat)


def change(connection: sa.Connection, channel: Channel, **columns: object) -> bool:
    """False, with nothing changed, if it has another fight by now or has been told more."""
    same = CHANNELS.update().filter_by(id=channel.id, fight=channel.fight, told=channel.told)
    return bool(connection.execute(same, columns).rowcount)


def advance(connection: sa.Connection, channel: str, read: int) -> None:
    connection.execute(CHANNELS.update().where(_C.id == channel, _C.read < read), {"read": read})


def remove(connection: sa.Connection, channel: str) -> None:
    connection.execute(CHANNELS.delete().filter_by(id=channel))


def seats(connection: sa.Connection, channel: str) -> list[HeldSeat]:
    rows = connection.execute(CHANNEL_SEATS.select().filter_by(channel=channel))
    return [HeldSeat(*row[1:]) for row in rows]


def put_seat(connection: sa.Connection, channel: str, seat: HeldSeat) -> None:
    """One that is vacated is remembered only if it was used."""
    same = {"channel": channel, "holder": seat.holder, "fighter": seat.fighter}
    connection.execute(CHANNEL_SEATS.delete().filter_by(**same))
    if seat.used or not seat.vacated:
        connection.execute(CHANNEL_SEATS.insert(), {"channel": channel, **seat._asdict()})


def posts(connection: sa.Connection, channel: str, **known: int) -> list[ReadPost]:
    """By `message` or `number`."""
    rows = connection.execute(CHANNEL_POSTS.select().filter_by(channel=channel, **known))
    return [ReadPost(*row[1:]) for row in rows]


def posts_between(connection: sa.Connection, channel: str, first: int, last: int) -> list[int]:
    query = sa.select(_P.message).where(_P.channel == channel, _P.message.between(first, last))
    return [*connection.scalars(query.order_by(_P.message))]


def put_post(connection: sa.Connection, channel: str, post: ReadPost) -> None:
    connection.execute(CHANNEL_POSTS.delete().filter_by(channel=channel, message=post.message))
    connection.execute(CHANNEL_POSTS.insert(), {"channel": channel, **post._asdict()})


def owe(connection: sa.Connection, channel: str, messages: Sequence[Outgoing]) -> None:
    if messages:
        rows = [{"channel": channel, **message._asdict()} for message in messages]
        connection.execute(CHANNEL_OUTBOX.insert(), rows)


def owed(connection: sa.Connection, channel: str, *kinds: str, most: int = 1) -> list[Outgoing]:
    """The first ones, or the first of these kinds."""
    query = CHANNEL_OUTBOX.select().filter_by(channel=channel).order_by(_O.id).limit(most)
    rows = connection.execute(query.where(_O.kind.in_(kinds)) if kinds else query)
    return [Outgoing(*row[2:]) for row in rows]


def settle(connection: sa.Connection, channel: str, owed: Outgoing, message: int) -> None:
    """It has arrived, as this message."""
    same = CHANNEL_OUTBOX.delete().filter_by(channel=channel, nonce=owed.nonce)
    is_status = connection.execute(same).rowcount and owed.kind == "status"
    columns = {"sent": message, "status": message} if is_status else {"sent": message}
    connection.execute(CHANNELS.update().filter_by(id=channel), columns)


def restore(saved: sa.Connection, connection: sa.Connection, fight: str, entries: int) -> None:
    """For a fight that is put back with so many entries. A message whose entry is lost counts as
    unplayed. A fight that was missing gets its channel again, unless that has another by now."""
    if channel := find(connection, fight=fight):
        lost = CHANNEL_POSTS.update().where(_P.channel == channel.id, _P.number >= entries)
        connection.execute(lost.values(number=None, ruled=False))
    elif (channel := find(saved, fight=fight)) and not find(connection, id=channel.id):
        connection.execute(CHANNELS.insert(), channel._asdict())
        for table in (CHANNEL_SEATS, CHANNEL_POSTS):
            copy_rows(table, saved, connection, table.c.channel == channel.id)
        owe(connection, channel.id, owed(saved, channel.id, most=2**31 - 1))
