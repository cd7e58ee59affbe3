"""Every way to start a fight. `Fights.create` stores the result."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenzone.core.to_header import Plain
from tenzone.reading import yaml_tree
from tenzone.reading.sources.parts import Remark
from tenzone.record import export_file, exporting, pasting
from tenzone.record.pasting import FromFile
from tenzone.record.recorded_session import RecordedSession
from tenzone.record.settings import Settings
from tenzone.referee import opening
from tenzone.referee.narrator import as_remarks
from tenzone.referee.opening import Files, Opening
from tenzone.referee.sequel import Sequel
from tenzone.referee.starter import example
from tenzone.store.fights import Founding
from tenzone.store.rows import Role, Seat
from tenzone.table import links
from tenzone.table.summary import summary_of
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import retyped


class CarriedOver(NamedTuple):
    """What one fight hands on to the next."""

    sequel: Sequel
    hidden: tuple[str, ...]
    deadline: int | None


class LastTable(NamedTuple):
    """Who sat at the fight before, and which of them starts the next."""

    seats: Sequence[Seat]
    own: Seat
    token: str
    renamed: Mapping[str, str]
    """Old names, by the new."""


class NewFight:
    """A fight that is not stored yet. Its methods raise Mistake or Unreadable."""

    def __init__(self, session: RecordedSession, player: str | None = None) -> None:
        self._session, self.soloist, self.system = session, session.soloist, session.system
        self.player = player
        """The fighter that the creator plays, in a fight with no master."""
        self.read = FromFile([], None, [])
        """What went wrong in reading its file."""

    @staticmethod
    def of(start: Opening, language: str) -> "NewFight":
        new = NewFight(RecordedSession.start(start, Settings(language)))
        new.read.warnings.extend(as_remarks(start.warnings))
        return new

    @staticmethod
    def from_header(header: Plain, language: str) -> "NewFight":
        """The header's own language comes first. Its seeds are ignored: its author knows them."""
        start = opening.from_tree(yaml_tree.from_python(header))._replace(seeds=())
        return NewFight.of(start, start.language or language)

    @staticmethod
    def from_text(text: str, files: Files, language: str, keep_going: bool = False) -> "NewFight":
        """From a fight file, whose posts are played."""
        session, read = pasting.from_file(text, files, Settings(language), keep_going)
        (new := NewFight(session)).read = read
        return new

    @staticmethod
    def from_export(data: bytes) -> "NewFight":
        """Whoever imports a fight has all of it in hand, so is its master, unless it is solo."""
        session, doubt = exporting.imported(export_file.from_bytes(data))
        new = NewFight(session, None if session.settings.mastered else session.soloist)
        new.read.warnings.extend([Remark(None, doubt)] if doubt else [])
        return new

    @staticmethod
    def rematch(last: CarriedOver, language: str) -> "NewFight":
        start = opening.from_tree(yaml_tree.from_python(last.sequel.header))
        new = NewFight.of(start, language)
        new.configure([name for name in last.hidden if name in start.state.fighters], last.deadline)
        return new

    @staticmethod
    def challenge(rules: str, own: str, friend: str, language: str) -> "NewFight":
        """Between two friends with no master. Both get the first sheet of the system's example."""
        if not (own := retyped(own)) or not (friend := retyped(friend)):
            raise Mistake(say("Give both fighters a name."))
        if own.casefold() == friend.casefold():
            raise Mistake(say("The two fighters need different names."))
        start = example(rules, language)
        first = next(f for f in start.state.present() if f.is_person)
        header = start.system.header_of(start.state)
        sheet = start.system.sheet_of(replace(first, side=first.name, also=()))
        header |= {"fighters": {own: sheet, friend: sheet}}
        header.pop("title", None)
        new = NewFight.from_header(header, language)
        new.play_without_master()
        return new

    def configure(self, hidden: Iterable[str], deadline: int | None) -> None:
        session = self._session
        session.configure(session.settings.changed(session.named(hidden), deadline))

    def play_as(self, name: str) -> None:
        """Seat the creator as this fighter, or as the master. Call it after `configure`."""
        self.player = self._session.author(name)
        if self.player and self._session.hidden:
            raise Mistake(say("Only a fight with a master can hide a fighter's numbers."))

    def play_without_master(self, name: str = "") -> None:
        """Seat the creator as this fighter, or as the first that a person plays."""
        if name := name or next(iter(self._session.people), ""):
            self.play_as(name)
        if self.player is None:
            raise Mistake(say("Without a master, you must play one of the fighters."))

    def notes(self, language: str) -> list[str]:
        """What the creator has to be told about its file."""
        return pasting.notes(self._session, self.read, language)

    def founded(self) -> tuple[str, Founding]:
        """For `Fights.create`: the creator's token, and what to store."""
        token, seats = self._seated()
        return token, self._founding(secrets.token_hex(6), seats)

    def without_links(self, fight: str) -> Founding:
        """What to store under this id, where a community or a channel says who sits where."""
        return self._founding(fight, self._seated()[1][:1])

    def after(self, last: LastTable) -> Founding:
        """What to store, with a seat kept for each of the last table's that has one here."""
        fight, people = secrets.token_hex(6), self._session.people
        known = {seat.fighter for seat in last.seats}
        was = {new: old for new, old in last.renamed.items() if new in people and old not in people}
        was |= {name: name for name in people if name in known}
        self.player = next((new for new, old in was.items() if old == last.own.fighter), None)
        if last.own.fighter and self.player is None:
            raise Mistake(
                say("Your own fighter must be in the next fight, and not played by the computer.")
            )
        if self.player:
            self.play_as(self.player)
        seats = []
        for seat in self._seated(links.followed(last.token, fight, last.own.role))[1]:
            place = seat._replace(fighter=seat.fighter and was.get(seat.fighter)).place
            roles = {old.role for old in last.seats if old.place == place}
            # An invitation would let its sender take a seat that is somebody's already.
            held = seat.fighter and seat.role == "invitation" and "player" in roles
            kept = links.held_open(seat.fighter or "") if held else seat
            seats.append(kept._replace(kept_for=place if roles else None))
        return self._founding(fight, seats)

    def _founding(self, fight: str, seats: Sequence[Seat]) -> Founding:
        return Founding(fight, self._session, seats, summary_of(self._session))

    def _seated(self, token: str | None = None) -> tuple[str, list[Seat]]:
        session, player = self._session, self.player
        session.configure(replace(session.settings, mastered=player is None))
        if player is not None:
            if player not in session.people:
                raise Mistake(say("{who} is played by the referee.", who=player))
            # Without a master, nobody could play or drop them.
            session.pastes = session.pastes.without_waiting()
        token, own = links.for_creator(player, token)
        role: Role = "player" if player is None else "invitation"
        others = [links.handed_out(token, role, n)[1] for n in session.people if n != player]
        return token, [own, *others, links.handed_out(token, "spectator")[1]]
