"""From a hit to its wounds: damage against toughness, the stun, and the table."""

from tenzone import sdk
from tenzone.rules.wounds import events as ev
from tenzone.rules.wounds.state import MOST_WOUNDS, Blow, Ninja, Options, WoundsState
from tenzone.rules.wounds.traits import DEGREE, toughness_sum, trait_dice, trait_roll
from tenzone.sdk import Context, effects


class RollDamage(sdk.Own):
    target: str
    degrees: int
    accelerations: int
    nindo: bool
    pushed: int = 0

    def resolve(self, context: Context[WoundsState]) -> None:
        if context.state.fighters[self.target].out is None:
            damage = self._fixed(context) or self._by_strength(context)
            context.emit(damage)
            effects.end_on(context, self.who, "attack")
            land(context, self.target, damage.damage.total)

    def _fixed(self, context: Context[WoundsState]) -> ev.DamageRolled | None:
        weapon = context.state.fighters[self.who].weapon
        if weapon.fixed is None:
            return None
        term = sdk.rolled_term(weapon.name, context.evaluate(self.who, weapon.fixed), "weapon")
        added = effects.added(context.state[self.who], "damage")
        return ev.DamageRolled(self.who, (), sdk.add_up(term, *added))

    def _by_strength(self, context: Context[WoundsState]) -> ev.DamageRolled:
        ninja = context.state.fighters[self.who]
        twice, bonus = self.nindo and ninja.nindo > 0, ninja.weapon.bonus
        dice = trait_dice(ninja, "strength")
        each, last = len(dice), len(dice) * (1 + twice)
        rolled = context.roll(self.who, [*dice * (1 + twice), *(bonus.dice if bonus else ())])
        best = trait_roll(ninja, "strength", rolled[:each], self.pushed)
        rolls: tuple[ev.TraitRoll, ...] = (best,)
        if twice:
            rolls += (trait_roll(ninja, "strength", rolled[each:last], self.pushed),)
            best = max(rolls, key=lambda roll: roll.total)
            context.change(self.who, "nindo", ninja.nindo - 1, "twice")
        weapon = bonus and sdk.rolled_term(ninja.weapon.name, bonus.result(rolled[last:]), "weapon")
        for_degrees, for_speed = added_damage(ninja.quick, self.degrees, self.accelerations)
        damage = sdk.add_up(
            sdk.Term(best.total, "strength"),
            *[weapon] if weapon else [],
            sdk.Term(for_degrees, "degrees"),
            sdk.Term(for_speed, "accelerations"),
            *effects.added(ninja, "damage"),
        )
        return ev.DamageRolled(self.who, rolls, damage)


def added_damage(quick: bool, degrees: int, accelerations: int) -> tuple[int, int]:
    """What an attack's degrees, and its accelerations, add to the strength roll."""
    return 2 * degrees, (2 if quick else 1) * accelerations


def wounds_dealt(options: Options, over: int, stunned: bool) -> int:
    """By damage that is `over` toughness, before any answer, to a victim who may be stunned."""
    degrees = max(0, over) // DEGREE
    if not stunned or over < 0:
        return degrees
    return degrees + 1 if options.stunned_wounds == "add" else max(degrees, 1)


def land(
    context: Context[WoundsState],
    victim: str,
    damage: int,
    use: sdk.Use | None = None,
    reads: tuple[str, ...] = (),
) -> None:
    """`use` is that of the technique that deals it. `reads` are those whom its formula tells of."""
    ninja, scaled = context.state.fighters[victim], None
    left = before = max(0, damage - ninja.armour)
    if use and (left := effects.scaled(context, [use], victim, before)) != before:
        scaled = sdk.add_up(sdk.Term(left), sdk.Term(ninja.armour, "armour"))
        damage, reads = scaled.total, (*reads, victim)
    over = damage - (toughness := ninja.toughness)
    degrees = max(0, over) // DEGREE
    wounds = wounds_dealt(context.state.options, over, ninja.stunned)
    working = toughness_sum(ninja), scaled, use.row if use else None, reads
    context.emit(ev.Landed(victim, damage, toughness, degrees, ninja.stunned, wounds, *working))
    if wounds and not ninja.extra:
        context.emit(ev.BlowChanged(Blow(victim, over, wounds)))
        context.then(AwaitAnswer())
    elif over >= 0:
        context.change(victim, "wounds", min(MOST_WOUNDS, ninja.wounds + wounds))
        stun(context, victim)
    if over >= 0 and (use or ninja.conditions):
        context.then(GotThrough(victim, left, (use,) if use else ()))


class GotThrough(sdk.Step):
    """A blow reached toughness, and has been answered and applied. `damage` is past armour."""

    victim: str
    damage: int
    uses: tuple[sdk.Use, ...]

    def resolve(self, context: Context[WoundsState]) -> None:
        effects.hit(context, self.uses, self.victim, self.damage)


def stun(context: Context[WoundsState], who: str) -> None:
    context.change(who, "stunned", True)
    context.change(who, "chakra", 0, "stun")
    context.change(who, "held_since", None, "stun")
    if context.state[who].extra:
        context.emit(ev.Felled(who, "extra"))
        context.leave(who, "down")


class AwaitAnswer(sdk.Step):
    """Holds up the rest of the post, and applies the blow once its victim has answered."""

    def resolve(self, context: Context[WoundsState]) -> None:
        if (blow := context.state.blow) is None:
            return
        if not blow.answered:
            raise sdk.Pause
        context.emit(ev.BlowChanged(None))
        apply_blow(context, blow)


def apply_blow(context: Context[WoundsState], blow: Blow) -> None:
    who, ninja = blow.victim, context.state[blow.victim]
    context.change(who, "wounds", min(MOST_WOUNDS, ninja.wounds + blow.wounds))
    if blow.stuns:
        stun(context, who)
    if context.state[who].out is None:
        _after_wounds(context, ninja, blow.wounds)


def wound(context: Context[WoundsState], who: str, count: int, cause: str | None) -> None:
    """Wounds that come from no blow. They don't stun, and can't be answered."""
    ninja = context.state[who]
    context.change(who, "wounds", min(MOST_WOUNDS, ninja.wounds + count), name=cause)
    if ninja.extra:
        context.emit(ev.Felled(who, "wounded extra"))
        context.leave(who, "down")
    else:
        _after_wounds(context, ninja, count)


def _after_wounds(context: Context[WoundsState], before: Ninja, count: int) -> None:
    if count and before.incapacitated:
        context.emit(ev.Felled(before.name, "helpless"))
        context.leave(before.name, "down")
    elif before.wounds + count > MOST_WOUNDS:
        context.then(RollTable(before.name))


class RollTable(sdk.Own):
    def resolve(self, context: Context[WoundsState]) -> None:
        table = context.state.damage_table
        roll = context.evaluate(self.who, table.dice)
        result = next(row.result for row in table.rows if row.least <= roll.total <= row.most)
        context.emit(ev.TableRolled(self.who, roll, result))
        if result == "incapacitated":
            incapacitate(context, self.who)
        elif result != "standing":
            context.leave(self.who, result)


def incapacitate(context: Context[WoundsState], who: str) -> None:
    context.change(who, "incapacitated", True)
    stun(context, who)
