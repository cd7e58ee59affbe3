"""The one filter that decides who sees what. Every ruling and status is built from its answers."""

import json
from collections.abc import Iterable

from tenzone.core import events as ev
from tenzone.core import targets
from tenzone.core.log import Log
from tenzone.core.moves import Report
from tenzone.core.notes import Note
from tenzone.core.state import AnyState, Debt
from tenzone.core.to_header import Plain
from tenzone.core.value import Value

StatusValue = ev.Scalar | dict[str, int | None]


class Viewer(Value):
    """The master, a fighter, or with neither a spectator."""

    fighter: str | None = None
    master: bool = False

    @classmethod
    def author(cls, name: str | None) -> "Viewer":
        return cls(name, master=name is None)


class View:
    """A log as one viewer may see it. While a choice is sealed, nobody else's view changes."""

    def __init__(self, log: Log[AnyState], viewer: Viewer, hidden: Iterable[str] = ()) -> None:
        self.log, self.viewer = log, viewer
        self.hidden = frozenset(() if viewer.master else _kept_from(log, viewer.fighter, hidden))
        """Those whose numbers the master keeps from this viewer."""
        self._sees_all = viewer.master or not log.system.blind

    def plays(self, name: str | None) -> bool:
        """Whether the viewer is this author, or its summoner. None is the master."""
        if name is None:
            return self.viewer.master
        me = self.viewer.fighter
        return me is not None and me in (name, self.log.state.player(name))

    def knows(self, state: AnyState, name: str) -> bool:
        """Whether the viewer may know this fighter's sealed choice."""
        return self._sees_all or state.over or self.plays(name)

    def known(self, state: AnyState, names: list[str]) -> list[str]:
        """Those of the fighters whose sealed choice the viewer may know."""
        return names if self._sees_all else [name for name in names if self.knows(state, name)]

    def still_sealed(self, index: int) -> bool:
        """Whether no reveal has come since the page at `index` was posted."""
        return index > self.log.unsealed_to[0]

    @property
    def settled(self) -> int:
        """How many of the first pages hold no secret: all, or those up to the last reveal."""
        if self._sees_all or self.log.state.over:
            return len(self.log.pages)
        return self.log.unsealed_to[0] + 1

    def saw_while_sealed(self, index: int) -> bool:
        """What `sees_page` said of a page before any reveal came after it."""
        entry, me = self.log.pages[index].entry, self.viewer.fighter
        if not entry.sealed or self.plays(entry.post.author):
            return True
        return any(
            event.audience == "all"
            or (isinstance(event, ev.SeatEvent) and event.audience == "seat" and event.who == me)
            for event in entry.events
        )

    def reads_post(self, index: int) -> bool:
        if self._sees_all:
            return True
        entry = self.log.pages[index].entry
        return not (entry.sealed and self.still_sealed(index)) or self.plays(entry.post.author)

    def events(self, index: int) -> list[ev.Event]:
        entry = self.log.pages[index].entry
        open_to = ("all", "post") if self.reads_post(index) else ("all",)
        return [
            event
            for place, event in enumerate(entry.events)
            if (audience := event.audience) in open_to
            or (audience == "seat" and self._sees_seat(event, entry.post.author, (index, place)))
        ]

    def sees_page(self, index: int) -> bool:
        return self.reads_post(index) or bool(self.events(index))

    def waiting_for(self, state: AnyState) -> list[str]:
        """Someone whose choice is hidden from the viewer always seems to be still choosing."""
        awaited = targets.waiting_for(self.log.system, state)
        waiting = [name for name in awaited if state.debts or state[name].is_person]
        if self._sees_all:
            return waiting
        hidden = [f.name for f in state.present() if f.is_person and not self.knows(state, f.name)]
        if not hidden:
            return waiting
        shown = {*hidden, *self.known(state, waiting)}
        return [name for name in state.fighters if name in shown]

    def status(self, state: AnyState, name: str) -> dict[str, StatusValue]:
        system, fighter = self.log.system, state[name]
        own = {resource: gauge.now for resource, gauge in fighter.resources.items()}
        values: dict[str, StatusValue] = {
            **own,
            **system.status(state, name, self.knows(state, name)),
        }
        if name in self.hidden:
            values |= {
                k: None for k, v in values.items() if type(v) is int and k not in system.evident
            }
        if fighter.has_effects:
            values["conditions"] = {borne.name: borne.turns_left for borne in fighter.conditions}
        return values

    def sheet(self, state: AnyState, name: str) -> Plain | None:
        """As a header would give it, in the types of JSON. None if its numbers are hidden. Any
        other sheet is public, since the export that anyone may check has it."""
        if name in self.hidden:
            return None
        system = self.log.system
        shown = state if self.knows(state, name) else system.without_secrets(state)
        sheet: Plain = json.loads(json.dumps(system.sheet_of(shown[name])))
        return sheet

    def reads_tags(self, index: int) -> bool:
        """Tags can hold hidden numbers: a master's `<set>`, or the faces of table dice."""
        post = self.log.pages[index].entry.post
        reports = any(isinstance(move, Report) for move in post.moves)
        doubtful = reports or (post.moves and (post.author is None or post.author in self.hidden))
        return not (self.hidden and doubtful)

    def notes(self, index: int, notes: Iterable[Note]) -> list[Note]:
        """Those of a page's notes that the viewer may read. They quote what its author wrote."""
        if self.viewer.master or self.plays(self.log.pages[index].entry.post.author):
            return list(notes)
        if self.hidden or not self.reads_post(index):
            return []
        return [note for note in notes if self._sees_all or not note.is_outside_the_prose]

    def debts(self, state: AnyState) -> list[Debt]:
        """The computer rolls once every person's choice is final, so its dice tell that much."""
        if not state.debts:
            return []
        knows_people = all(self.knows(state, f.name) for f in state.present() if f.is_person)
        return [debt for debt in state.debts if knows_people or self.knows(state, debt.who)]

    def _sees_seat(self, event: ev.Event, author: str | None, at: tuple[int, int]) -> bool:
        assert isinstance(event, ev.SeatEvent)
        if at < self.log.unsealed_to or self.knows(self.log.state, event.who):
            return True
        by_viewer = author is not None and author == self.viewer.fighter
        return by_viewer and isinstance(event, ev.FacesReported)


def _kept_from(log: Log[AnyState], viewer: str | None, hidden: Iterable[str]) -> set[str]:
    """A summon's numbers are hidden with its summoner's, even once it has been undone."""
    names = set(hidden) - {viewer or ""}
    for summon, by in log.summoners if names else ():
        if by in names and viewer not in (summon, log.state.player(summon)):
            names.add(summon)
    return names
