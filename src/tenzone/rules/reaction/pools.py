"""Pools of d10: how many dice an attack or a defence rolls, and how many successes it keeps."""

from collections.abc import Callable, Sequence

from tenzone import sdk
from tenzone.rules.reaction.events import Pool, PoolRolled
from tenzone.rules.reaction.state import (
    Blow,
    Combatant,
    Figure,
    Guard,
    Manoeuvre,
    ReactionState,
    Weapon,
)
from tenzone.sdk import Context, effects, replace

D10 = sdk.Die(10)
_OFF_HAND = {"light": -1, "shield": 0}


class RollPool(sdk.Own):
    """Each fighter has a lane, so that all who owe table dice are asked at once."""

    declared: Blow | Guard

    @property
    def lane(self) -> str:
        return self.who

    def resolve(self, context: Context[ReactionState]) -> None:
        state = context.state
        declared = _standing(state, self.declared)
        if declared is None:
            return
        fighter, used = as_declared(state, declared), manoeuvres(state, declared)
        stance = state.catalogue.stances[fighter.stance]
        terms, changes = _dice(fighter, declared.hand, used), _successes(fighter, declared, used)
        if declared.figures:
            terms += _worked(declared, "dice")
            changes += _worked(declared, "successes")
        if fighter.conditions:
            terms += effects.added(fighter, "attack" if isinstance(declared, Blow) else "defence")
        size = sdk.add_up(*terms)
        if used[0].sure or used[-1].sure:
            sure = min(size.total, sum([manoeuvre.sure for manoeuvre in used]))
            changes.insert(0, sdk.Term(sure, "sure"))
            size = sdk.add_up(*terms, sdk.Term(-sure, "sure"))
        least = stance.attack if isinstance(declared, Blow) else stance.defence
        dice = context.roll(self.who, [D10] * min(size.total, sdk.MOST_DICE))
        faces = tuple([die.faces[0] for die in dice])
        rolled = sdk.Term(sum([face >= least for face in faces]))
        successes = sdk.add_up(rolled, *changes)
        result = replace(declared, successes=successes.total)
        context.emit(PoolRolled(result, Pool(size, least, faces, successes)))


def _standing(state: ReactionState, declared: Blow | Guard) -> Blow | Guard | None:
    """As it is now: someone may have left while dice were owed."""
    if isinstance(declared, Guard):
        return declared if declared in state.guards else None
    return state.blow(declared.id)


def manoeuvres(state: ReactionState, declared: Blow | Guard) -> list[Manoeuvre]:
    """Its action, and its support if it has one."""
    tables = state.catalogue
    used = [tables.actions[declared.action]] if declared.action else []
    if declared.support:
        used.append(tables.supports[declared.support])
    return used


def as_declared(state: ReactionState, declared: Blow | Guard) -> Combatant:
    """Its fighter, with the conditions that ended as a blow was made."""
    fighter = state.fighters[declared.by]
    if type(declared) is not Blow or not declared.spent:
        return fighter
    borne = {own.name: own for own in (*fighter.conditions, *declared.spent)}
    return effects.conditions.bearing(fighter, tuple(borne.values()))


def by_source(
    fighter: Combatant, name: str, now: int, share: Callable[[int], int] = int
) -> list[sdk.Term]:
    """The `share` of a sum that comes from a number which is `now`, with each condition's apart."""
    if name not in fighter.shifted:
        return [sdk.Term(share(now), name)]
    running = now - fighter.shifted[name]
    terms, parts = [sdk.Term(share(running), name)], effects.added(fighter, name)
    for part in parts:
        before, running = running, now if part is parts[-1] else running + part.value
        terms.append(replace(part, value=share(running) - share(before)))
    return terms


def dexterity_terms(fighter: Combatant) -> list[sdk.Term]:
    if not fighter.shifted:
        return [sdk.Term(fighter.dexterity, "dexterity")]
    own = fighter.own_dexterity or 0
    return by_source(
        fighter, "dexterity", own, lambda n: replace(fighter, own_dexterity=n).dexterity
    )


def _worked(declared: Blow | Guard, key: str) -> list[sdk.Term]:
    return [
        term_of(figure, figure.formula.result(()))
        for figure in declared.figures
        if figure.key == key
    ]


def term_of(figure: Figure, roll: sdk.Roll) -> sdk.Term:
    reads = effects.formulas.readers(figure.formula, figure.target)
    return sdk.rolled_term(figure.row, roll, reads=reads)


def defence_dice(fighter: Combatant, action: Manoeuvre, hand: str | None) -> int:
    """The size of the pool that this defence would roll, with no support and no formula."""
    after = replace(fighter, lingering=tuple(dict.fromkeys((*fighter.lingering, action.bare))))
    return sdk.add_up(*_dice(after, hand, [action]), *effects.added(fighter, "defence")).total


def _dice(fighter: Combatant, hand: str | None, used: Sequence[Manoeuvre]) -> list[sdk.Term]:
    changes = [sdk.Term(m.dice, name=m.name) for m in used if m.dice]
    if hand is None:
        earlier = [sdk.Term(m.dodge_dice, name=m.name) for m in fighter.lingering]
        return [*dexterity_terms(fighter), *changes, *earlier]
    if hand == "off" and fighter.off:
        changes.append(sdk.Term(off_hand_dice(fighter.off), "off-hand"))
    return [*by_source(fighter, "mastery", fighter.mastery or 0), *changes]


def _successes(
    fighter: Combatant, declared: Blow | Guard, used: Sequence[Manoeuvre]
) -> list[sdk.Term]:
    terms = [sdk.Term(m.successes, name=m.name) for m in used if m.successes]
    hurt = fighter.hurt_arm if declared.hand == "main" else fighter.hurt_off_arm
    if hurt and declared.hand:
        terms.append(sdk.Term(-hurt, "hurt-arm"))
    if isinstance(declared, Blow):
        if declared.zone == "head":
            terms.append(sdk.Term(-1, "head"))
        if fighter.hampered and declared.hand == "main":
            terms += [sdk.Term(m.next_attack, name=m.name) for m in fighter.hampered]
    return terms


def off_hand_dice(weapon: Weapon) -> int:
    return _OFF_HAND.get(weapon.kind, -2)
