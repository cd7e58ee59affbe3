"""The battle scene: how each fighter looks and stands, as one seat is shown it."""

import time
import zlib
from collections.abc import Iterable
from typing import Literal, NamedTuple

from tenzone.core import messages
from tenzone.core.effects import describing
from tenzone.core.effects.conditions import definition
from tenzone.core.lines import Meter
from tenzone.core.moves import Skip
from tenzone.core.state import LATER, AnyState
from tenzone.core.view import View
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee.narrator import Narrator
from tenzone.table import deadlines
from tenzone.telling import blocks
from tenzone.wording.message import Message, about, say, say_count

EMBLEMS = 12
COLOURS = 6

Standing = Literal["fighting", "won", "out", "later", "vanished"]


class Bar(NamedTuple):
    meter: Meter
    before: int
    """Its value before the latest post that the seat has seen."""

    def share(self, value: int) -> int:
        """How much of the bar a value fills, in percent. It is empty only if nothing is left."""
        most = self.meter.most or max(self.meter.now, self.before, 4)
        return -(-100 * min(max(value, 0), most) // most)

    def level(self, value: int) -> str:
        share = self.share(value)
        return "high" if share > 50 else "half" if share > 25 else "low"


class Card(NamedTuple):
    name: str
    side: str | None
    colour: int
    """Its side's, below `COLOURS`."""
    emblem: int
    """Below `EMBLEMS`."""
    out: Message | None
    standing: Standing
    computer: bool
    fates: bool
    hidden: bool
    bars: list[Bar]
    """Life comes first. There are none if the numbers are hidden from the seat."""
    rest: list[object]
    conditions: list[tuple[object, list[object]]]
    """Each with its turns left, and what it does."""
    awaited: bool
    due: int | None
    """Seconds from now."""
    time_left: Message | None
    skip: Skip | None


def cards(session: RecordedSession, narrator: Narrator) -> list[Card]:
    """Side by side, in the header's order."""
    view, state = narrator.view, session.log.state
    waiting, due, now = view.waiting_for(state), deadlines.due(session, view), int(time.time())
    sides = list(dict.fromkeys(fighter.side for fighter in state.fighters.values()))
    emblems, earlier = _emblems(state.fighters), _before_the_latest(view)
    found = []
    for fighter in sorted(state.fighters.values(), key=lambda fighter: sides.index(fighter.side)):
        name = fighter.name
        bars = [] if name in view.hidden else _bars(view, earlier, name)
        borne = [describing.of_borne(own) for own in fighter.conditions]
        does = [describing.of_condition(definition(state, own.name)) for own in fighter.conditions]
        out = about(name, messages.OUT[fighter.out]) if fighter.out else None
        shown = [out, *(about(name, own) for own in borne), *(bar.meter for bar in bars)]
        left = due[name] - now if name in due else None
        found.append(
            Card(
                name=name,
                side=None if fighter.side == name else fighter.side,
                colour=sides.index(fighter.side) % COLOURS,
                emblem=emblems[name],
                out=out,
                standing=_standing(state, name),
                computer=not (fighter.is_person or fighter.is_fates),
                fates=fighter.is_fates,
                hidden=name in narrator.public.view.hidden,
                bars=bars,
                rest=[part for part in blocks.standing(view, name) if part not in shown],
                conditions=list(zip(borne, does, strict=True)),
                awaited=name in waiting,
                due=left,
                time_left=None if left is None else time_left(left),
                skip=Skip(name) if view.viewer.master and left is not None and left <= 0 else None,
            )
        )
    return found


def _standing(state: AnyState, name: str) -> Standing:
    fighter = state[name]
    if fighter.out is None:
        return "won" if state.over and fighter.side == state.winner else "fighting"
    return "later" if fighter.out == LATER else "vanished" if fighter.out == "vanished" else "out"


def _emblems(names: Iterable[str]) -> dict[str, int]:
    """A name keeps its emblem from fight to fight, unless an earlier fighter has taken it."""
    found: dict[str, int] = {}
    for name in names:
        emblem = zlib.crc32(name.encode(errors="replace")) % EMBLEMS
        while len(found) < EMBLEMS and emblem in found.values():
            emblem = (emblem + 1) % EMBLEMS
        found[name] = emblem
    return found


def _before_the_latest(view: View) -> AnyState:
    """Someone else's sealed post must not stop the bars from moving, or that would give it away."""
    pages = view.log.pages
    latest = next((at for at in range(len(pages) - 1, 0, -1) if view.sees_page(at)), 1)
    return pages[latest - 1].state


def _bars(view: View, earlier: AnyState, name: str) -> list[Bar]:
    meters = _meters(view, view.log.state, name)
    old = _meters(view, earlier, name) if name in earlier.fighters else []
    return [Bar(new, next((m.now for m in old if m.what == new.what), new.now)) for new in meters]


def _meters(view: View, state: AnyState, name: str) -> list[Meter]:
    system, fighter = view.log.system, state[name]
    life = Meter(system.terms["life"], name, system.life(fighter), system.full_life(fighter))
    parts = [*system.describe(state, name, view.knows(state, name)), *describing.standing(fighter)]
    return [life, *(part for part in parts if isinstance(part, Meter) and part != life)]


def time_left(seconds: int) -> Message:
    minutes = -(-seconds // 60)
    if seconds <= 0:
        return say("late")
    if minutes < 120:
        return say_count("{count} minute left", "{count} minutes left", minutes)
    if minutes < 48 * 60:
        return say_count("{count} hour left", "{count} hours left", minutes // 60)
    return say_count("{count} day left", "{count} days left", minutes // (24 * 60))
