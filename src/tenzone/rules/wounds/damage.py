"""From a hit to its wounds: damage against toughness, the stun, and the table."""

from tenzone.core.scene import Scene
from tenzone.core.step import Own, Pause, Step
from tenzone.core.sums import Term, add_up, rolled_term
from tenzone.rules.wounds import events as ev
from tenzone.rules.wounds.state import MOST_WOUNDS, Blow, Options, WoundsState
from tenzone.rules.wounds.traits import DEGREE, trait_dice, trait_roll


class RollDamage(Own):
    target: str
    degrees: int
    accelerations: int
    nindo: bool
    pushed: int = 0

    def resolve(self, scene: Scene[WoundsState]) -> None:
        if scene.state[self.target].out is None:
            damage = self._fixed(scene) or self._by_strength(scene)
            scene.emit(damage)
            land(scene, self.target, damage.damage.total)

    def _fixed(self, scene: Scene[WoundsState]) -> ev.DamageRolled | None:
        weapon = scene.state[self.who].weapon
        if weapon.fixed is None:
            return None
        term = rolled_term(weapon.name, scene.evaluate(self.who, weapon.fixed), "weapon")
        return ev.DamageRolled(self.who, (), add_up(term))

    def _by_strength(self, scene: Scene[WoundsState]) -> ev.DamageRolled:
        ninja = scene.state[self.who]
        twice, bonus = self.nindo and ninja.nindo > 0, ninja.weapon.bonus
        dice = trait_dice(ninja, "strength")
        each, last = len(dice), len(dice) * (1 + twice)
        rolled = scene.roll(self.who, [*dice * (1 + twice), *(bonus.dice if bonus else ())])
        rolls = tuple(
            trait_roll(ninja, "strength", rolled[at : at + each], self.pushed)
            for at in range(0, last, each)
        )
        scene.change(self.who, "nindo", ninja.nindo - twice, "twice")
        weapon = (
            [rolled_term(ninja.weapon.name, bonus.result(rolled[last:]), "weapon")] if bonus else []
        )
        for_degrees, for_speed = added_damage(ninja.quick, self.degrees, self.accelerations)
        damage = add_up(
            Term(max(roll.total for roll in rolls), "strength"),
            *weapon,
            Term(for_degrees, "degrees"),
            Term(for_speed, "accelerations"),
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


def land(scene: Scene[WoundsState], victim: str, damage: int) -> None:
    ninja = scene.state[victim]
    over = damage - ninja.toughness
    degrees = max(0, over) // DEGREE
    wounds = wounds_dealt(scene.state.options, over, ninja.stunned)
    scene.emit(ev.Landed(victim, damage, ninja.toughness, degrees, ninja.stunned, wounds))
    if wounds and not ninja.extra:
        scene.emit(ev.BlowChanged(Blow(victim, over, wounds)))
        scene.then(AwaitAnswer())
    elif over >= 0:
        scene.change(victim, "wounds", min(MOST_WOUNDS, ninja.wounds + wounds))
        stun(scene, victim)


def stun(scene: Scene[WoundsState], who: str) -> None:
    scene.change(who, "stunned", True)
    scene.change(who, "chakra", 0, "stun")
    scene.change(who, "held_since", None, "stun")
    if scene.state[who].extra:
        scene.emit(ev.Felled(who, "extra"))
        scene.leave(who, "down")


class AwaitAnswer(Step):
    """Holds up the rest of the post, and applies the blow once its victim has answered."""

    def resolve(self, scene: Scene[WoundsState]) -> None:
        if (blow := scene.state.blow) is None:
            return
        if not blow.answered:
            raise Pause
        scene.emit(ev.BlowChanged(None))
        apply_blow(scene, blow)


def apply_blow(scene: Scene[WoundsState], blow: Blow) -> None:
    who, ninja = blow.victim, scene.state[blow.victim]
    scene.change(who, "wounds", min(MOST_WOUNDS, ninja.wounds + blow.wounds))
    if blow.stuns:
        stun(scene, who)
    if scene.state[who].out is not None:
        return
    if blow.wounds and ninja.incapacitated:
        scene.emit(ev.Felled(who, "helpless"))
        scene.leave(who, "down")
    elif ninja.wounds + blow.wounds > MOST_WOUNDS:
        scene.then(RollTable(who))


class RollTable(Own):
    def resolve(self, scene: Scene[WoundsState]) -> None:
        table = scene.state.damage_table
        roll = scene.evaluate(self.who, table.dice)
        result = next(row.result for row in table.rows if row.least <= roll.total <= row.most)
        scene.emit(ev.TableRolled(self.who, roll, result))
        if result == "incapacitated":
            incapacitate(scene, self.who)
        elif result != "standing":
            scene.leave(self.who, result)


def incapacitate(scene: Scene[WoundsState], who: str) -> None:
    scene.change(who, "incapacitated", True)
    stun(scene, who)
