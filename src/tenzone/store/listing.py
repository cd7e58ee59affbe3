"""The queries behind a browser's list of fights. None reads an entry."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import sqlalchemy as sa

from tenzone.store.database import Database
from tenzone.store.rows import Role
from tenzone.store.schema import FIGHTERS, FIGHTS, SEATS
from tenzone.store.summaries import Standing, Summary


class ListedSeat(NamedTuple):
    token: str
    fight: str
    title: str
    rules: str
    over: bool
    role: Role
    fighter: str | None


class Outline(NamedTuple):
    created: int
    summary: Summary | None
    """None if it is missing or out of date."""
    invited: list[str]
    """The fighters whose invitations are still to be used."""
    sequels: list[str]


def seats(database: Database, tokens: Mapping[str, str]) -> list[ListedSeat]:
    """For those of the `tokens`, which are by digest, that have a seat. The order is kept."""
    fight, seat = FIGHTS.c, SEATS.c
    columns = fight.id, fight.title, fight.rules, fight.over, seat.role, seat.fighter
    query = sa.select(seat.digest, *columns).join(FIGHTS).where(seat.digest.in_(tokens))
    with database.reading() as connection:
        found = {row[0]: row[1:] for row in connection.execute(query)}
    return [ListedSeat(token, *found[d]) for d, token in tokens.items() if d in found]


def outlines(database: Database, fights: Collection[str]) -> dict[str, Outline]:
    c, found = FIGHTS.c, {}
    own = sa.select(c.id, c.created, c.summarised == c.revision, c.played, c.winner)
    fighters = FIGHTERS.select().where(FIGHTERS.c.fight.in_(fights)).order_by("place")
    invited = SEATS.select().where(SEATS.c.fight.in_(fights), SEATS.c.role == "invitation")
    with database.snapshot() as snapshot:
        standing: dict[str, list[Standing]] = {fight: [] for fight in fights}
        for fight, _, *values in snapshot.execute(fighters):
            standing[fight].append(Standing(*values))
        for fight, created, fresh, played, winner in snapshot.execute(own.where(c.id.in_(fights))):
            summary = Summary(played, winner, tuple(standing[fight]))
            found[fight] = Outline(created, summary if fresh and summary.fighters else None, [], [])
        for seat in snapshot.execute(invited):
            if seat.fight in found:
                found[seat.fight].invited.append(seat.fighter)
        for row in snapshot.execute(sa.select(c.id, c.follows).where(c.follows.in_(found))):
            found[row.follows].sequels.append(row.id)
    return found
