"""The defences that make the most of a ninja's chakra."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum, inf
from typing import NamedTuple

from tenzone.rules.limit.state import Threat
from tenzone.rules.limit.tactics.repertoire import Combo, Repertoire

# A guard is one that its user can keep up if they can pay for it this many times.
_KEPT_UP = 12
_SHORT_RUN = 4
_NO_GUARD = Combo()


class Answer(NamedTuple):
    """One defence phase. `loss` is the `damage`, and the chakra at its price."""

    guard: Combo
    times: int
    damage: float
    loss: float


@lru_cache(maxsize=4096)
def strongest_guard(theirs: Repertoire, limit: int, chakra: int) -> float:
    return max([guard.power for guard in theirs.guards[limit] if guard.cost <= chakra])


def steady_guard(theirs: Repertoire, limit: int, chakra: int) -> float:
    """The power that every attack on them can expect to meet."""
    return strongest_guard(theirs, limit, min(chakra // _KEPT_UP, theirs.dearest_guard))


def answers(
    mine: Repertoire, threats: Sequence[Threat], limit: int, chakra: int, price: float, each: bool
) -> list[Answer]:
    """Phases for all these attacks, in order. `each` is the option of that name."""
    powers = tuple([threat.power for threat in threats])
    found: list[Answer] = []
    done, count, dearest = 0, len(threats), mine.dearest_guard
    widest = mine.widest_guards[limit]
    while done < count:
        purse = chakra if chakra < dearest else dearest
        best = best_answer(mine, limit, purse, price, powers[done : done + 1])
        saved = 0.0
        for end, reach in runs(threats, done, widest) if best.loss and done + 1 < count else ():
            run = powers[done:end]
            joint = best_answer(mine, limit, purse, price, run, reach, each)
            if joint.loss == inf:
                break
            if (saving := _apart(mine, limit, chakra, price, run) - joint.loss) > saved + 1e-9:
                best, saved = joint, saving
        found.append(best)
        done += best.times
        chakra -= best.guard.cost
    return found


def runs(threats: Sequence[Threat], first: int, limit: int) -> Iterator[tuple[int, int]]:
    """Where a defence against several attacks might stop, and the Limit that it would need."""
    uses, reach, count = set(), 0, len(threats)
    for end in range(first + 1, count + 1):
        threat = threats[end - 1]
        if threat.use not in uses:
            uses.add(threat.use)
            if (reach := reach + threat.limit) > limit:
                return
        last_hit = end == count or threats[end].use != threat.use
        if end > first + 1 and (last_hit or end <= first + _SHORT_RUN):
            yield end, reach


def _apart(mine: Repertoire, limit: int, chakra: int, price: float, run: tuple[int, ...]) -> float:
    loss, dearest = 0.0, mine.dearest_guard
    for power in run:
        answer = best_answer(mine, limit, chakra if chakra < dearest else dearest, price, (power,))
        loss, chakra = loss + answer.loss, chakra - answer.guard.cost
    return loss


@lru_cache(maxsize=32_768)
def best_answer(
    mine: Repertoire,
    limit: int,
    chakra: int,
    price: float,
    powers: tuple[float, ...],
    reach: int = 0,
    each: bool = False,
) -> Answer:
    """The best single phase against these powers. Its loss is infinite if none has the reach."""
    total = fsum(powers)
    best, through, least = _NO_GUARD, total, inf
    for guard in mine.guards[limit]:
        if (cost := guard.cost) <= chakra and guard.reach >= reach:
            stops = guard.power
            if each:
                damage = fsum([power - stops for power in powers if power > stops])
            else:
                damage = total - stops if total > stops else 0.0
            loss = damage + price * cost
            if loss < least or (loss == least and cost < best.cost):
                best, through, least = guard, damage, loss
    return Answer(best, len(powers), through, least)
