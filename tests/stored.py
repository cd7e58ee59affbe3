"""A stored fight, reached through its links by the names of their holders."""

from pathlib import Path

import sqlalchemy as sa
from sheets import REACTION

from tenzone.record import export_file, pasting
from tenzone.record.settings import Settings
from tenzone.referee import opening
from tenzone.store import schema
from tenzone.table.actors import Link
from tenzone.table.new_fight import NewFight
from tenzone.table.seat_access import Posted


class Table:
    def __init__(self, fights, links):
        self.fights, self.links = fights, links

    @staticmethod
    def of(fights, fight=REACTION, player=None):
        """From a fight file's text, or a session."""
        if isinstance(fight, str):
            fight = pasting.from_file(fight, opening.no_files, Settings())[0]
        creator = fights.create(NewFight(fight, player))
        seated = fights.run(creator, lambda access: access.seating.all_links())
        return Table(fights, {seat.fighter or seat.role: link for seat, link in seated})

    def through(self, fights):
        return Table(fights, self.links)

    def run(self, who, act):
        return self.fights.run(Link(self.links[who]), act)

    def send(self, who, text, **more):
        """As the API does, without first asking the database whether the copy is fresh."""
        return self.fights.run(
            Link(self.links[who]), lambda v: v.post(text, **more), optimistic=True
        )

    def post(self, who, text, **more):
        verdict = self.send(who, text, **more)
        assert isinstance(verdict, Posted), verdict
        return verdict

    @property
    def session(self):
        return self.cached.session

    @property
    def cached(self):
        return self.fights.cached(self.run("spectator", lambda access: access.fight))

    @property
    def prose(self):
        return [page.entry.post.prose for page in self.session.log.pages[1:]]

    def told(self, who="master"):
        def told(access):
            narrator = access.narrator()
            return [narrator.ruling(index) for index in narrator.pages()], narrator.status()

        return self.run(who, told)

    def export(self, who="master"):
        return self.run(who, lambda access: access.export())

    def written(self, who="master"):
        return export_file.written(self.export(who)).decode()


def run(database, *statements):
    with database.writing() as connection:
        for statement in statements:
            connection.execute(sa.text(statement))


def everything_in(database):
    """Every row, and for SQLite every byte of its files too."""
    with database.reading() as connection:
        rows = [connection.execute(sa.select(t)).all() for t in schema.METADATA.sorted_tables]
    text = "\n".join(str(value) for table in rows for row in table for value in row)
    if database.is_sqlite:
        path = Path(database.name)
        for file in (path, path.with_name(f"{path.name}-wal")):
            text += file.read_bytes().decode("latin-1")
    return text
