"""What a blow and a point of effort are worth."""

from collections import Counter
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate
from math import comb
from operator import add
from typing import NamedTuple

from tenzone import sdk

CACHE_SIZE = 1 << 14

# These two were tuned by playing the computer against itself.
WOUNDING = 0.6
"""Damage that leaves a fighter standing counts for this much of its share of their life."""
THRIFT = 0.2
"""The higher, the dearer effort is."""

_SAMPLES, _STEPS = 240, 12

Pool = tuple[int, int, int]
"""Dice, the least face that succeeds, and successes added. A threshold is one with no dice."""
UNDEFENDED: Pool = (0, 7, 0)

Spread = tuple[tuple[int, float], ...]
"""A weapon's damage: totals with their chances."""


class Threat(NamedTuple):
    """An attack on one fighter. `bonus` has strength, rows, zone and armour in it, and `boon` is
    what its effects are worth if it hits."""

    pool: Pool
    damage: Spread
    bonus: int
    zone: str | None
    main: bool
    boon: float = 0.0

    def shifted(self, successes: int) -> "Threat":
        dice, least, added = self.pool
        return self._replace(pool=(dice, least, added + successes))

    def harm(self, guard: Pool, life: int, lasting: float = 0.0) -> float:
        """Its expected worth. `lasting` is that of a hit's effect, to someone who survives it."""
        pool, damage, bonus, zone, _, boon = self
        taken, effect = share(damage, bonus, life) if zone else 0.0, lasting + boon
        return beats(pool, guard) * (taken + (1 - taken) * (1 if effect > 1 else effect))


def _total(terms: Iterable[float]) -> float:
    return reduce(add, terms, 0.0)


def _power(base: float, exponent: int) -> float:
    return float(Fraction(base) ** exponent)


@lru_cache(maxsize=1024)
def spread(damage: sdk.Expression) -> Spread:
    """Evenly spaced quantiles of a fixed sample, which owes nothing to the fight's dice."""
    source = sdk.Fast(0)
    totals = sorted(damage.roll(source).total for _ in range(_SAMPLES))
    stride = _SAMPLES // _STEPS
    return tuple((total, n / _STEPS) for total, n in Counter(totals[stride // 2 :: stride]).items())


@lru_cache(maxsize=CACHE_SIZE)
def share(damage: Spread, bonus: int, life: int) -> float:
    """What a hit is worth. It takes more than `life` to fell a fighter."""
    return _total(
        chance * (1.0 if total + bonus > life else WOUNDING * (total + bonus) / (life + 1))
        for total, chance in damage
        if total + bonus > 0
    )


@lru_cache(maxsize=1024)
def _rolled(dice: int, least: int) -> list[float]:
    """The chance of each number of successes."""
    dice, p = max(0, dice), (11 - least) / 10
    return [comb(dice, n) * _power(p, n) * _power(1 - p, dice - n) for n in range(dice + 1)]


@lru_cache(maxsize=CACHE_SIZE)
def beats(attack: Pool, guard: Pool) -> float:
    """The exact chance of a hit."""
    at_most = list(accumulate(_rolled(*guard[:2])))
    return _total(
        chance * at_most[min(most, len(at_most) - 1)]
        for successes, chance in enumerate(_rolled(*attack[:2]), attack[2])
        if successes > 0 and (most := successes - 1 - guard[2]) >= 0
    )


def mean(pool: Pool) -> float:
    return max(0, pool[0]) * (11 - pool[1]) / 10 + pool[2]


@lru_cache(maxsize=CACHE_SIZE)
def price(cost: int, effort: int) -> float:
    """Effort is dearer as it runs out. `cost` must leave some."""
    return THRIFT * float(Context(prec=25).ln(Decimal(effort / (effort - cost))))
