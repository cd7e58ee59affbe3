"""Comparing successes, and what a hit does. All the blows of a round land together."""

from operator import neg

from tenzone import sdk
from tenzone.rules.reaction import events as ev
from tenzone.rules.reaction.pools import as_declared, by_source, manoeuvres, term_of
from tenzone.rules.reaction.state import FISTS, Blow, Combatant, ReactionState
from tenzone.sdk import Context, effects, replace

ZONE_DAMAGE = {"head": 5, "torso": 0, "legs": -5, "arm": -5, "off-arm": -5}


def compare(state: ReactionState, blow: Blow, target: str) -> ev.Compared:
    attacker, victim = as_declared(state, blow), state.fighters[target]
    guard = state.guard(blow.id, target)
    against = guard.successes if guard else None
    if blow.successes is None:
        stopped = against is not None and against >= attacker.to_stop
        return ev.Compared(blow, target, against, attacker.to_stop, not stopped)
    if victim.is_fates:
        return ev.Compared(blow, target, None, victim.to_hit, blow.successes >= victim.to_hit)
    return ev.Compared(blow, target, against, None, blow.successes > (against or 0))


class Land(sdk.Step):
    """Says whom a blow hits before any damage dice are asked for."""

    blow: int

    def resolve(self, context: Context[ReactionState]) -> None:
        if blow := context.state.blow(self.blow):
            outcomes = [compare(context.state, blow, target) for target in blow.targets]
            context.emit(*outcomes)
            context.then(Harm(blow.id, tuple([o.target for o in outcomes if o.hit])))
            for outcome in outcomes:
                if not outcome.hit and (guard := context.state.guard(blow.id, outcome.target)):
                    effects.stopped(context, guard.uses, blow.by)


class Harm(sdk.Step):
    """One damage roll for all whom a blow hit, and who are still in the fight."""

    blow: int
    hit: tuple[str, ...]

    def resolve(self, context: Context[ReactionState]) -> None:
        state = context.state
        if (blow := state.blow(self.blow)) is None:
            return
        hit = [name for name in blow.targets if name in self.hit]
        if blow.zone is None:
            for target in hit:
                _disarm(context, state[target])
                effects.hit(context, blow.uses, target, 0)
        elif hit:
            for target, rolled in _rolled(context, blow, hit).items():
                _wound(context, blow, blow.zone, rolled, target)


def _rolled(
    context: Context[ReactionState], blow: Blow, hit: list[str]
) -> dict[str, list[sdk.Term]]:
    """For each target, the weapon's share of the damage, then that of each formula."""
    attacker = context.state[blow.by]
    weapon = getattr(attacker, blow.hand) if blow.hand else None
    unnamed = "weapon" if weapon else "blow" if attacker.is_fates else "fists"
    name, own = weapon.name if weapon else None, _damage_dice(attacker, blow)
    if not blow.figures:
        term = sdk.rolled_term(name, context.evaluate(blow.by, own), unnamed)
        return {target: [term] for target in hit}
    dice, found = effects.formulas.SharedDice(context, blow.by), {}
    for target in hit:
        figures = [f for f in blow.figures if (f.key, f.target) == ("damage", target)]
        roll, *rolls = dice.roll([own, *[figure.formula for figure in figures]])
        found[target] = [sdk.rolled_term(name, roll, unnamed), *map(term_of, figures, rolls)]
    return found


def _damage_dice(attacker: Combatant, blow: Blow) -> sdk.Expression:
    return attacker.damage or (getattr(attacker, str(blow.hand)) or FISTS).damage


def _disarm(context: Context[ReactionState], victim: Combatant) -> None:
    if victim.disarmed or (not victim.is_fates and not victim.main):
        context.emit(ev.NothingToDrop(victim.name))
    else:
        context.change(victim.name, "disarmed", True)


def _wound(
    context: Context[ReactionState], blow: Blow, zone: str, rolled: list[sdk.Term], target: str
) -> None:
    state = context.state
    attacker, victim = as_declared(state, blow), state.fighters[target]
    used = manoeuvres(state, blow)
    ignored = min(victim.armour, sum([manoeuvre.ignores_armour for manoeuvre in used]))
    armour, *changes = by_source(victim, "armour", victim.armour, neg)
    damage = sdk.add_up(
        rolled[0],
        *by_source(attacker, "strength", attacker.strength, lambda strength: strength // 2),
        *[sdk.Term(manoeuvre.damage, name=manoeuvre.name) for manoeuvre in used],
        *rolled[1:],
        *effects.added(attacker, "damage"),
        sdk.Term(ZONE_DAMAGE[zone], zone),
        armour,
        *[replace(term, reads=(target,)) for term in changes],
        sdk.Term(ignored, "pierced"),
    )
    context.emit(ev.Damaged(target, blow.by, damage))
    dealt = effects.scaled(context, blow.uses, target, damage.total) if blow.uses else damage.total
    context.change(target, "life", victim.life - dealt)
    if zone == "legs" and victim.own_dexterity is not None:
        context.change(target, "hurt_legs", victim.hurt_legs + 1)
    elif zone.endswith("arm") and victim.is_fates:
        context.change(target, "to_stop", max(1, victim.to_stop - 1))
    elif zone.endswith("arm"):
        key = "hurt_arm" if zone == "arm" else "hurt_off_arm"
        context.change(target, key, getattr(victim, key) + 1)
    if blow.uses or victim.conditions:
        effects.hit(context, blow.uses, target, dealt)
