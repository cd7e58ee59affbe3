"""Who acts when, and what follows when a fighter goes or is changed."""

from itertools import groupby
from math import lcm

from tenzone import sdk
from tenzone.rules.limit import events as ev
from tenzone.rules.limit.state import LimitState, Ninja
from tenzone.sdk import Context, replace


def open_round(context: Context[LimitState]) -> None:
    state = context.state
    sides: dict[str, list[Ninja]] = {}
    for ninja in state.present():
        sides.setdefault(ninja.side, []).append(ninja)
    earlier = {name: place for place, name in enumerate(state.played)}
    # Over a common denominator, the means are exact whole numbers.
    common = lcm(*map(len, sides.values()))

    def rank(side: ev.Standing) -> tuple[int, int, int]:
        scale = common // len(side.members)
        place = min([earlier.get(name, len(earlier)) for name in side.members])
        return -side.speed * scale, -side.dexterity * scale, place

    standings = [_standing(side, members) for side, members in sides.items()]
    ranked = sorted([(rank(side), side) for side in standings], key=lambda pair: pair[0])
    places = [tuple([side for _, side in tied]) for _, tied in groupby(ranked, lambda p: p[0])]
    context.emit(sdk.events.RoundBegan(state.round + 1), ev.Ordered(tuple(places)))


def _standing(side: str, members: list[Ninja]) -> ev.Standing:
    names, speed, dexterity = [], 0, 0
    for ninja in members:
        names.append(ninja.name)
        speed, dexterity = speed + ninja.speed, dexterity + ninja.dexterity
    return ev.Standing(side, tuple(names), speed, dexterity)


def waiting_for(state: LimitState) -> list[str]:
    """Once one of a block has posted, the rest of it goes before any block that it tied with."""
    played, fighters = set(state.played), state.fighters
    for place in state.order:
        unstarted: list[str] = []
        for block in place:
            left = [name for name in block if name not in played and fighters[name].out is None]
            if left and not played.isdisjoint(block):
                return left
            unstarted += left
        if unstarted:
            return unstarted
    return []


def on_leave(context: Context[LimitState], who: str) -> None:
    """Attacks on someone who leaves lapse, except that an intercepted one goes back."""
    state, threats = context.state, []
    for threat in state.threats:
        if threat.target != who:
            threats.append(threat)
        elif earlier := [name for name in threat.taken_from if state[name].out is None]:
            threats.append(replace(threat, target=earlier[-1], taken_from=tuple(earlier[:-1])))
            context.emit(ev.Intercepted(threats[-1], back=True))
    context.emit(ev.ThreatsChanged(tuple(threats)))
    sdk.effects.release(context, who)


def keeps_up(state: LimitState, who: str, row: str) -> bool:
    return state[who].out is None and state[who].effect(row) is not None


def on_end(context: Context[LimitState]) -> None:
    if context.state.threats:
        context.emit(ev.ThreatsChanged(()))


def incoming(state: LimitState, who: str) -> list[str]:
    return [threat.technique for threat in state.waiting_on(who)]
