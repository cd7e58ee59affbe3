"""What an attack is likely to do, for the computer to weigh its moves by.

These are estimates: a weapon's dice are summed up in a few typical totals, and very high rolls to
hit are cut short. Every machine must get the same floats, hence `fsum` and no float powers.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from tenzone import sdk
from tenzone.rules.wounds.damage import added_damage, wounds_dealt
from tenzone.rules.wounds.state import MOST_WOUNDS, Ninja, Options, WoundsState
from tenzone.rules.wounds.traits import BONUS_DIE, DEGREE, TARGET

VITALITY = 0.04
"""What a point is worth, in wounds, if it is kept."""
STUN = 0.3
"""What a stun is worth, in wounds."""

_MOST_DEGREES = 4
_MOST_EXPLOSIONS = 1100
"""Past this, the chance is below the smallest float even for a d2."""
_TYPICAL_TOTALS = 12
_SAMPLES_EACH = 25


class Outlook(NamedTuple):
    lands: float
    """The chance of reaching the victim's toughness."""
    harm: float
    """In wounds, on average, with stuns counted in. To fell an extra counts as one."""


def outlook(
    options: Options,
    attacker: Ninja,
    victim: Ninja,
    pushed: int = 0,
    accelerations: int = 0,
    *,
    reeling: bool = False,
) -> Outlook:
    """Of one attack. `reeling` takes the victim to be stunned by then."""
    weapon = attacker.weapon
    penalty = attacker.wounds - pushed if attacker.wounds > pushed else 0
    aim, force = -penalty, 0 if weapon.fixed else -penalty
    if attacker.conditions or attacker.plus:
        aim += _aim(attacker)
        force += attacker.added("damage") + attacker.plus.get("strength", 0) * (not weapon.fixed)
    return _outlook(
        options,
        attacker.fighting,
        None if weapon.fixed else attacker.strength,
        _has_bonus_die(options, attacker),
        attacker.quick,
        _typical(weapon.fixed or weapon.bonus),
        accelerations,
        (TARGET if weapon.ranged else victim.parry) - aim,
        victim.toughness - force,
        victim.extra,
        reeling or victim.stunned,
    )


def of_technique(state: WoundsState, use: sdk.Use, name: str, pushed: int) -> tuple[Outlook, int]:
    """Of a technique's damage to one target, with a usual `damage` for its effects."""
    attacker, victim, options = state[use.who], state[name], state.options
    more = attacker.added("damage") - victim.armour
    rolled = _typical(sdk.techniques.damage_of(state, state.techniques[use.row], use, name))
    left = [sdk.effects.after_takes(state, [use], name, max(0, n + more))[0] for n in rolled]
    needed = victim.toughness - victim.armour
    found = _outlook(
        options,
        attacker.fighting,
        None,
        _has_bonus_die(options, attacker),
        False,
        tuple(left),
        0,
        TARGET + max(0, attacker.wounds - pushed) - _aim(attacker),
        needed,
        victim.extra,
        victim.stunned,
    )
    return found, max(needed, left[len(left) // 2])


def _has_bonus_die(options: Options, attacker: Ninja) -> bool:
    return not (attacker.extra or (attacker.stunned and options.stunned_may_act))


def _aim(attacker: Ninja) -> int:
    return attacker.plus.get("fighting", 0) + attacker.added("attack")


@lru_cache(maxsize=1 << 14)
def _outlook(
    options: Options,
    fighting: int,
    strength: int | None,
    bonus_die: bool,
    quick: bool,
    totals: tuple[int, ...],
    accelerations: int,
    target: int,
    toughness: int,
    extra: bool,
    stunned: bool,
) -> Outlook:
    """Takes only what matters of the two fighters, so that a fight seldom works one out anew.

    `totals` are the weapon's, and the whole damage if there is no `strength`. What is added to a
    roll has been taken from `target` or from `toughness`.
    """

    def deals(damage: int, degrees: int) -> float:
        if strength is None:
            return sum(total >= damage for total in totals) / len(totals)
        needed = damage - sum(added_damage(quick, degrees, accelerations))
        return fsum(_reaches(strength, bonus_die, needed - total) for total in totals) / len(totals)

    hits = [
        _reaches(fighting, bonus_die, target + DEGREE * degrees)
        for degrees in range(_MOST_DEGREES + 1)
    ]
    exactly = [this - more for this, more in zip(hits, [*hits[1:], 0.0], strict=True)]

    def exceeds(over: int) -> float:
        return fsum(p * deals(toughness + over, degrees) for degrees, p in enumerate(exactly))

    lands = exceeds(0)
    if extra:
        return Outlook(lands, lands)
    harm, counted = 0.0 if stunned else STUN * lands, 0
    for over in range(0, DEGREE * (MOST_WOUNDS + 2), DEGREE):
        wounds = wounds_dealt(options, over, stunned)
        harm += (wounds - counted) * exceeds(over)
        counted = wounds
    return Outlook(lands, harm)


@lru_cache(maxsize=1 << 12)
def _reaches(sides: int, bonus_die: bool, total: int) -> float:
    """The chance that a trait's dice show `total` or more."""
    if total <= 1:
        return 1.0
    explosions, short = divmod(total - 1, sides)
    chance = (sides - short) / int(sides ** (min(explosions, _MOST_EXPLOSIONS) + 1))
    if not bonus_die:
        return chance
    other = _reaches(BONUS_DIE.sides, False, total)
    return chance + other - chance * other


@lru_cache(maxsize=256)
def _typical(dice: sdk.Expression | None) -> tuple[int, ...]:
    """Totals that are about equally likely. They come from a fixed sample, not a fight's dice."""
    if dice is None:
        return (0,)
    source = sdk.Fast(0)
    if not dice.dice:
        return (dice.roll(source).total,)
    totals = sorted(dice.roll(source).total for _ in range(_TYPICAL_TOTALS * _SAMPLES_EACH))
    return tuple(totals[_SAMPLES_EACH // 2 :: _SAMPLES_EACH])
