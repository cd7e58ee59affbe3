"""Who a move may be aimed at, and who may move."""

from collections.abc import Sequence

from tenzone.core import refusals
from tenzone.core.state import AnyState
from tenzone.core.system import AnySystem


def only_one(named: str | None, possible: Sequence[str]) -> str:
    """`named`, which may be left out when only one is possible."""
    if named is None and len(possible) != 1:
        raise refusals.name_one(possible)
    return possible[0] if named is None else named


def present(state: AnyState, name: str) -> str:
    if state.fighters[name].out is not None:
        raise refusals.is_out(name)
    return name


def other(state: AnyState, who: str, name: str) -> str:
    if name == who:
        raise refusals.is_oneself(who)
    return present(state, name)


def enemy(state: AnyState, who: str, named: str | None) -> str:
    name = named or only_one(None, [fighter.name for fighter in state.enemies(who)])
    if state.fighters[other(state, who, name)].side == state.fighters[who].side:
        raise refusals.is_ally(who, name)
    return name


def is_paused(system: AnySystem, state: AnyState) -> bool:
    """Whether it is the computer's move. Between posts, that means that it was stopped."""
    if state.debts or all(fighter.is_person for fighter in state.fighters.values()):
        return False
    return any(not state[name].is_person for name in waiting_for(system, state))


def waiting_for(system: AnySystem, state: AnyState) -> list[str]:
    """Everyone who may make the next move, in the header's order."""
    if state.over:
        return []
    names = [*system.waiting_for(state)] if system.blind or not state.debts else []
    for debt in state.debts:
        names.append(debt.who)
    if len(names) == 1:
        return names
    return [name for name in state.fighters if name in names]


def ally(state: AnyState, who: str, named: str | None) -> str:
    """Someone on the same side, and `who` if nobody is named."""
    if state[present(state, name := named or who)].side != state[who].side:
        raise refusals.is_enemy(who, name)
    return name


def mover(system: AnySystem, state: AnyState, who: str) -> str:
    """Whom a fighter's moves are for: their summon, if the fight waits for it and not for them."""
    if not any(fighter.summoned for fighter in state.fighters.values()):
        return who
    waiting = waiting_for(system, state)
    own = (name for name in waiting if state[name].is_person and state.player(name) == who)
    return who if who in waiting else next(own, who)
