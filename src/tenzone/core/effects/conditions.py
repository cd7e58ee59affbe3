"""Conditions on a fighter: giving and ending them, and what they add."""

from collections.abc import Mapping
from typing import Any

from tenzone.core.context import Context
from tenzone.core.effects.events import Given, Lifted, Updated
from tenzone.core.feature_keys import SUMS
from tenzone.core.features import LABEL, Borne, Condition
from tenzone.core.state import AnyState, F, Fighter
from tenzone.core.sums import Term
from tenzone.core.value import replace

_SUMS = [word.name for word in SUMS]
"""A system adds these itself, even if its sheet has a number of the same name."""


def definition(state: AnyState, name: str) -> Condition:
    return state.conditions.get(name, LABEL)


def borne(fighter: Fighter, name: str) -> Borne | None:
    return next((own for own in fighter.conditions if own.name == name), None)


def added(fighter: Fighter, to: str) -> list[Term]:
    """What conditions add to `attack`, `defence`, `damage`, `cost` or a number, each by name."""
    if not fighter.conditions:
        return []
    return [Term(own.adds[to], name=own.name) for own in fighter.conditions if to in own.adds]


def with_parts(fighter: Fighter, name: str, term: Term) -> list[Term]:
    """A term that is one of the fighter's numbers, or its negative, split by source."""
    if not (shift := fighter.shifted.get(name)):
        return [term]
    sign, parts = -1 if term.value < 0 else 1, added(fighter, name)
    # A number stops at its bounds, so the last condition may count for less than it adds.
    parts[-1] = replace(parts[-1], value=shift - sum(part.value for part in parts[:-1]))
    own = replace(term, value=term.value - sign * shift)
    return [own, *(replace(part, value=sign * part.value) for part in parts)]


def give(
    context: Context[Any],
    who: str,
    name: str,
    turns: int | None,
    adds: Mapping[str, int],
    keeper: tuple[str, str] | None = None,
) -> None:
    """With a `keeper`, it lasts while that fighter pays for that row."""
    fighter = context.state[who]
    old = borne(fighter, name) or Borne(name, 0, copies=0)
    turns = 0 if keeper else turns
    new = replace(
        old,
        turns=None if turns is None or old.turns is None else max(turns, old.turns),
        keepers=tuple(dict.fromkeys((*old.keepers, keeper))) if keeper else old.keepers,
    )
    if old.copies < definition(context.state, name).stacks:
        total = {key: old.adds.get(key, 0) + amount for key, amount in adds.items()}
        new = replace(new, copies=old.copies + 1, adds=old.adds | total)
    by_name = {own.name: own for own in (*fighter.conditions, new)}
    kept = bool(new.keepers) and new.turns is not None
    context.emit(
        Updated(bearing(fighter, tuple(by_name.values()))),
        Given(who, name, new.turns, kept, new.copies),
    )


def keep_only(context: Context[Any], who: str, conditions: list[Borne]) -> None:
    """Give a fighter these in place of their own, less any that have run out."""
    fighter = context.state[who]
    left = {own.name: own for own in conditions if own.turns != 0 or own.keepers}
    if tuple(left.values()) != fighter.conditions:
        ended = [Lifted(who, own.name) for own in fighter.conditions if own.name not in left]
        context.emit(Updated(bearing(fighter, tuple(left.values()))), *ended)


def clear(context: Context[Any], who: str, name: str) -> None:
    keep_only(context, who, [own for own in context.state[who].conditions if own.name != name])


def end_on(context: Context[Any], who: str, cause: str) -> None:
    """End those of a fighter's conditions that a `hit` or an `attack` ends."""
    if conditions := (state := context.state).fighters[who].conditions:
        staying = [own for own in conditions if cause not in definition(state, own.name).ends_on]
        keep_only(context, who, staying)


def release(context: Context[Any], keeper: str, row: str | None = None) -> None:
    """A fighter has stopped paying a row's upkeep, or with None every row's."""
    for fighter in [f for f in context.state.fighters.values() if f.conditions]:
        freed = [
            replace(own, keepers=tuple([k for k in own.keepers if k != (keeper, row or k[1])]))
            for own in fighter.conditions
        ]
        keep_only(context, fighter.name, freed)


def bearing(fighter: F, conditions: tuple[Borne, ...]) -> F:
    """The fighter with these conditions, and with each number moved by what they add to it."""
    fighter, shifted = replace(fighter, conditions=conditions), {}
    for name in dict.fromkeys([*fighter.shifted, *(key for own in conditions for key in own.adds)]):
        if name not in _SUMS and (now := fighter.number(name)) is not None:
            own = now - fighter.shifted.get(name, 0)
            moved = fighter.within_bounds(name, own + sum(t.value for t in added(fighter, name)))
            fighter = fighter.with_number(name, moved)
            if moved != own and added(fighter, name):
                shifted[name] = moved - own
    return replace(fighter, shifted=shifted)
