"""What lists need to know of a fight, kept beside it so that they never have to read it."""

from typing import NamedTuple

import sqlalchemy as sa

from tenzone.store.database import Database
from tenzone.store.frequent import Frequent
from tenzone.store.schema import FIGHTERS, FIGHTS

_OF_FIGHT = FIGHTERS.c.fight == sa.bindparam("of")
_CLEAR, _ADD = FIGHTERS.delete().where(_OF_FIGHT), FIGHTERS.insert()
_CHANGE = Frequent(FIGHTERS.update().where(_OF_FIGHT, FIGHTERS.c.place == sa.bindparam("at")))


class Standing(NamedTuple):
    """One fighter of the header. A wait for a summon counts as one for its summoner."""

    name: str
    side: str
    out: str | None
    awaited: bool
    """This and `due` can betray a sealed choice: only their player and the master may know."""
    seems_awaited: bool
    """To everyone else."""
    due: int | None
    """In seconds since 1970, if they are awaited and the fight has a time for each post."""


class Summary(NamedTuple):
    played: int
    """When the last post that a spectator can see was made, in seconds since 1970."""
    winner: str | None
    """A side."""
    fighters: tuple[Standing, ...]

    def columns(self, revision: int) -> dict[str, object]:
        """Those of the fight's own row, at this revision."""
        return {"summarised": revision, "played": self.played, "winner": self.winner}


def write_fighters(
    connection: sa.Connection, fight: str, summary: Summary, stored: Summary | None = None
) -> None:
    """If what is `stored` is known, only the rows that differ are written."""
    rows = list(enumerate(summary.fighters))
    if stored is None or len(stored.fighters) != len(rows):
        connection.execute(_CLEAR, {"of": fight})
        connection.execute(_ADD, [{"fight": fight, "place": at, **f._asdict()} for at, f in rows])
    elif changed := [(at, f) for at, f in rows if f != stored.fighters[at]]:
        _CHANGE.write(connection, *[{"of": fight, "at": at, **f._asdict()} for at, f in changed])


def fill_in(database: Database, fight: str, revision: int, summary: Summary) -> None:
    """For a fight that was written without one. If it has changed since, nothing is done."""
    same = FIGHTS.c.id == fight, FIGHTS.c.revision == revision
    with database.writing() as connection:
        if connection.execute(FIGHTS.update().where(*same), summary.columns(revision)).rowcount:
            write_fighters(connection, fight, summary)
