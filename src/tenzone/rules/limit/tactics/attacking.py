"""The attacks that make the most of an active phase."""

from functools import lru_cache
from typing import NamedTuple

from tenzone.rules.limit.tactics.repertoire import Combo, Repertoire, front

_WIDTH = 24


class Volley(NamedTuple):
    """An active phase's attacks. `worth` is their `damage`, and a little for what might be."""

    strikes: tuple[Combo, ...] = ()
    cost: int = 0
    damage: float = 0
    worth: float = 0


def best_volley(mine: Repertoire, guard: float, limit: int, chakra: int, price: float) -> Volley:
    """The most worth against `guard` on each hit, with each point of chakra costing `price`."""
    purse = chakra if chakra < mine.dearest_turn else mine.dearest_turn
    return _best_volley(mine, guard, limit, purse, price)


@lru_cache(maxsize=16_384)
def _best_volley(mine: Repertoire, guard: float, limit: int, chakra: int, price: float) -> Volley:
    volleys = [*_volleys(mine, guard, limit), *_singles(mine, guard, limit)]
    return max([v for v in volleys if v.cost <= chakra], key=lambda v: v.worth - price * v.cost)


@lru_cache(maxsize=4096)
def _volleys(mine: Repertoire, guard: float, limit: int) -> list[Volley]:
    """A knapsack over the Limit, without the techniques that must be alone."""
    found = list(_volleys(mine, guard, limit - 1)) if limit else [Volley()]
    for taken in range(limit, 0, -1):
        rests = _volleys(mine, guard, limit - taken)
        found += [
            Volley(a.strikes + b.strikes, a.cost + b.cost, a.damage + b.damage, a.worth + b.worth)
            for a in _singles(mine, guard, taken)
            if a.strikes[0].quotes[0].name not in mine.whole
            for b in rests
        ]
    return front(found, lambda volley: volley.worth, _WIDTH)


@lru_cache(maxsize=4096)
def _singles(mine: Repertoire, guard: float, limit: int) -> list[Volley]:
    """Volleys of one attack. Those of Limit `all` are kept apart, or they would hide the rest."""
    found: tuple[list[Volley], list[Volley]] = [], []
    for strike in mine.strikes[limit]:
        power = max(0, strike.power)
        usual, lucky = max(0, power - guard), max(0, strike.lucky - guard)
        # Even a blow that is stopped may cost its target chakra, so it is better than none.
        pressure = power * power / (power + guard + 1)
        worth = strike.hits * (usual + (0 if usual else lucky / 8) + pressure / 1000)
        volley = Volley((strike,), strike.cost, strike.hits * usual, worth)
        found[strike.quotes[0].name in mine.whole].append(volley)
    return [v for volleys in found for v in front(volleys, lambda volley: volley.worth, _WIDTH)]
