"""What chakra is worth. None comes back, so it should run out just as the fight ends."""

from functools import lru_cache
from math import ldexp
from typing import NamedTuple

from tenzone.rules.limit.state import TOP_LIMIT
from tenzone.rules.limit.tactics.attacking import best_volley
from tenzone.rules.limit.tactics.defending import best_answer, steady_guard
from tenzone.rules.limit.tactics.repertoire import Repertoire

_HORIZON = 20
# The powers of 2 by sixths, written out since `**` may round differently on another machine.
_SIXTHS = (
    1.0,
    1.122462048309373,
    1.2599210498948732,
    1.4142135623730951,
    1.5874010519681994,
    1.7817974362806785,
)
# In life for a point of chakra. The steps are fine near 1, where most catalogues are.
_PRICES = (
    0.0,
    *[ldexp(1, n) for n in range(-24, -4)],
    *[ldexp(root, n) for n in range(-4, 4) for root in _SIXTHS],
    *[ldexp(1, n) for n in range(4, 24)],
)


class Contender(NamedTuple):
    """One of the two fighters in a forecast. `limit` is that of their next active phase."""

    repertoire: Repertoire
    limit: int
    life: int
    chakra: int


class Outlook(NamedTuple):
    price: float
    """What a point of chakra is worth, in points of life."""
    turns: int
    """How many more active phases there are likely to be."""


@lru_cache(maxsize=16_384)
def outlook(me: Contender, foe: Contender) -> Outlook:
    """The highest price at which the chakra runs out, or 0 if it lasts anyway."""
    spent, turns = _fought(me, foe, 0.0)
    low, high = 0, len(_PRICES) if spent > me.chakra else 1
    while high - low > 1:
        middle = (low + high) // 2
        spent, length = _fought(me, foe, _PRICES[middle])
        if spent > me.chakra:
            low = middle
        else:
            high, turns = middle, length
    return Outlook(_PRICES[low], turns)


def _fought(me: Contender, foe: Contender, price: float) -> tuple[int, int]:
    """The chakra that would be spent, and the turns taken, if both went by this price."""
    mine, theirs = me.repertoire, foe.repertoire
    life, foe_life, foe_chakra, spent = float(me.life), float(foe.life), foe.chakra, 0
    limit, foe_limit, chakra = min(TOP_LIMIT, me.limit), min(TOP_LIMIT, foe.limit), me.chakra
    for turn in range(_HORIZON):  # noqa: B007
        cost, reply, damage = _blows(mine, limit, chakra, theirs, foe_limit, foe_chakra, price)
        spent, foe_life = spent + cost, foe_life - damage
        if foe_life <= 0 or spent > chakra:
            break
        foe_chakra = foe_chakra - reply if foe_chakra > reply else 0
        limit += limit < TOP_LIMIT
        cost, reply, damage = _blows(theirs, foe_limit, foe_chakra, mine, limit, chakra, price)
        spent, foe_chakra, life = spent + reply, foe_chakra - cost, life - damage
        if life <= 0:
            break
        foe_limit += foe_limit < TOP_LIMIT
    return spent, turn + 1


@lru_cache(maxsize=32_768)
def _blows(
    attacker: Repertoire,
    limit: int,
    chakra: int,
    target: Repertoire,
    target_limit: int,
    target_chakra: int,
    price: float,
) -> tuple[int, int, float]:
    """One active phase: the attacker's chakra, the target's, and the damage."""
    guard = steady_guard(target, target_limit, target_chakra)
    volley = best_volley(attacker, guard, limit, chakra, price)
    reply, damage = 0, 0.0
    for strike in volley.strikes:
        purse = min(max(0, target_chakra - reply), target.dearest_guard)
        answer = best_answer(target, target_limit, purse, price, (strike.power,))
        reply += strike.hits * answer.guard.cost
        damage += strike.hits * answer.damage
    return volley.cost, reply, damage
