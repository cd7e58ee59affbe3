"""Trait rolls, what conditions add to parry and toughness, and the spending of vitality."""

from collections import Counter

from tenzone import sdk
from tenzone.rules.wounds import refusals
from tenzone.rules.wounds.events import TraitRoll, Trial, Tried
from tenzone.rules.wounds.state import Ninja, WoundsState
from tenzone.sdk import Context, Move, Term, effects, replace

TARGET = 4
DEGREE = 4
BONUS_DIE = sdk.Die(6, explodes=True)


def trait_dice(ninja: Ninja, trait: str) -> list[sdk.Die]:
    own = sdk.Die(getattr(ninja, trait), explodes=True)
    return [own] if ninja.extra or ninja.stunned else [own, BONUS_DIE]


def trait_roll(ninja: Ninja, trait: str, dice: tuple[sdk.Rolled, ...], pushed: int) -> TraitRoll:
    """Fighting is only ever rolled to hit."""
    penalty, best = ninja.wounds - pushed if ninja.wounds > pushed else 0, 0
    for die in dice:
        if (value := sum(die.faces)) > best:
            best = value
    if not (ninja.plus or ninja.conditions):
        return TraitRoll(trait, dice, penalty, best - penalty)
    added = [Term(ninja.plus.get(trait, 0) - ninja.shifted.get(trait, 0))]
    added += _shares(ninja, trait) + effects.added(ninja, "attack") * (trait == "fighting")
    total = best + sum([term.value for term in added]) - penalty
    return TraitRoll(trait, dice, penalty, total, tuple([term for term in added if term.value]))


def parry_sum(ninja: Ninja) -> sdk.Sum | None:
    """None if no condition has a share in it."""
    if not ninja.conditions:
        return None
    halves = _halves(ninja, "fighting") if ninja.own_parry is None else []
    own = ninja.plain_parry - ninja.shifted.get("parry", 0) - sum(term.value for term in halves)
    return _with_shares(
        Term(own, "parry"), [*halves, *_shares(ninja, "parry"), *effects.added(ninja, "defence")]
    )


def toughness_sum(ninja: Ninja) -> sdk.Sum | None:
    """None if no condition has a share in it."""
    if not ninja.conditions:
        return None
    shares = [*_halves(ninja, "vigor"), *_shares(ninja, "armour")]
    own = ninja.toughness - sum(term.value for term in shares)
    return _with_shares(Term(own, "toughness"), shares)


def _with_shares(own: Term, shares: list[Term]) -> sdk.Sum | None:
    by_name: Counter[str | None] = Counter()
    for term in shares:
        by_name[term.name] += term.value
    merged = [Term(value, name=name) for name, value in by_name.items() if value]
    return sdk.add_up(own, *merged) if merged else None


def _shares(ninja: Ninja, number: str) -> list[Term]:
    """What each condition has added to one of the sheet's numbers."""
    return effects.with_parts(ninja, number, Term(0))[1:]


def _halves(ninja: Ninja, trait: str) -> list[Term]:
    """What each condition has added to half of a trait."""
    size = getattr(ninja, trait) + ninja.plus.get(trait, 0) - ninja.shifted.get(trait, 0)
    halves = []
    for term in _shares(ninja, trait):
        before, size = size, size + term.value
        halves.append(replace(term, value=max(0, size) // 2 - max(0, before) // 2))
    return halves


def attempt(
    context: Context[WoundsState],
    who: str,
    purpose: str,
    pushed: int,
    parried_by: str | None = None,
) -> int | None:
    """Roll fighting for an attack, else vigor. Returns the degrees, or None for a failure."""
    fighters = context.state.fighters
    ninja, trait = fighters[who], "fighting" if purpose == "attack" else "vigor"
    roll = trait_roll(ninja, trait, context.roll(who, trait_dice(ninja, trait)), pushed)
    target = TARGET if parried_by is None else fighters[parried_by].parry
    degrees = (roll.total - target) // DEGREE if roll.total >= target else None
    parry = parry_sum(fighters[parried_by]) if parried_by else None
    context.emit(Tried(who, purpose, Trial(roll, target, degrees, parried_by, parry)))
    return degrees


def spend(
    context: Context[WoundsState], who: str, cost: int, move: Move, cause: str | None
) -> None:
    ninja = context.state[who]
    if cost > ninja.vitality:
        raise refusals.no_vitality(ninja, move, cost, context.state.reserve(who))
    context.change(who, "vitality", ninja.vitality - cost, cause)
