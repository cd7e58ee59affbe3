"""Cutting a long list of choices down to those that are worth their chakra."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar


class Priced(Protocol):
    @property
    def cost(self) -> int: ...


P = TypeVar("P", bound=Priced)


def front(choices: Iterable[P], merit: Callable[[P], float], most: int) -> list[P]:
    """Those better than all that cost no more, cheapest first. Of equals, the earliest stays.

    Past `most`, it keeps the cheapest, the best, and those that gain most for their chakra.
    """
    kept: list[P] = []
    merits: list[float] = []
    for choice in sorted(choices, key=lambda choice: choice.cost):
        value = merit(choice)
        if not kept or value > merits[-1] + 1e-9:
            if kept and kept[-1].cost == choice.cost:
                del kept[-1], merits[-1]
            kept.append(choice)
            merits.append(value)

    def bulge(n: int) -> float:
        before, after = kept[n].cost - kept[n - 1].cost, kept[n + 1].cost - kept[n].cost
        rise, next_rise = merits[n] - merits[n - 1], merits[n + 1] - merits[n]
        return max(0, rise * after - next_rise * before) + rise * after / 100

    while len(kept) > most:
        least = min(range(1, len(kept) - 1), key=bulge)
        del kept[least], merits[least]
    return kept


def coarse(number: int, bits: int) -> int:
    """Rounded down to its leading bits, so that like positions share their sums."""
    spare = max(0, number.bit_length() - bits)
    return number >> spare << spare
