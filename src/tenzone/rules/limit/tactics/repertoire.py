"""What a ninja can put in one tag: a technique with its supports, and the power to expect."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar

from tenzone import sdk
from tenzone.rules.limit.state import DEFENCES, TOP_LIMIT, LimitState, Ninja, Sheet, Technique
from tenzone.rules.limit.tactics.estimates import estimate

_CHANGING = ("life", "chakra", "speed", "dexterity")
_WIDTH = 12
_LIMITS = range(TOP_LIMIT + 1)


class Combo(NamedTuple):
    """One tag's techniques. `reach` is the main one's Limit, and `lucky` a high roll's power."""

    quotes: tuple[sdk.Quote, ...] = ()
    cost: int = 0
    power: float = 0
    lucky: float = 0
    hits: int = 1
    reach: int = 0

    def joined(self, support: "Combo") -> "Combo":
        return Combo(
            self.quotes + support.quotes,
            self.cost + support.cost,
            self.power + support.power,
            self.lucky + support.lucky,
            self.hits,
            self.reach,
        )


class Repertoire:
    """The tags worth weighing, for each Limit. Get one from `repertoire`."""

    def __init__(self, known: Sequence[Technique], values: dict[str, int], stats: "Stats") -> None:
        self._values, self._stats = values, {sdk.key(name): value for name, value in stats}
        self._estimates: dict[tuple[sdk.Expression, int, int], tuple[float, float] | None] = {}
        supports = [technique for technique in known if technique.is_support]

        self.strikes = self._tags(
            [technique for technique in known if technique.kind == "attack"],
            [support for support in supports if support.fits_active],
            _best_strikes,
        )
        """By Limit, the attacks that fit in it."""

        self.guards = self._tags(
            [technique for technique in known if technique.kind in DEFENCES],
            [support for support in supports if support.fits_defence],
            _best_guards,
            alone=True,
        )
        """By Limit, the defences that fit in it. The first is free, if only as no defence."""

        self.is_rough = bool(values)
        """Whether some power names a value that changes in the course of a turn."""
        self.whole = {technique.name for technique in known if technique.limit is None}
        self.boosts = _best_boosts([s for s in supports if s.fits_active and s.limit])
        self.dearest_guard = max([guard.cost for guards in self.guards for guard in guards])
        self.widest_guards = [max([guard.reach for guard in guards]) for guards in self.guards]
        self.dearest_turn = max(
            [s.cost * -(-TOP_LIMIT // n) for n in _LIMITS for s in self.strikes[n]], default=0
        )

    def _tags(
        self,
        mains: Sequence[Technique],
        supports: Sequence[Technique],
        best: Callable[[list[Combo]], list[Combo]],
        alone: bool = False,
    ) -> list[list[Combo]]:
        """With `alone`, a tag needs no main technique."""
        leads = [best(self._singles(mains, limit, limit)) for limit in _LIMITS]
        helps = [_strongest(self._singles(supports, limit, limit)) for limit in _LIMITS]
        stacks, tags = [[Combo()]], [[Combo()] * alone]
        for limit in _LIMITS[1:]:
            parts = range(limit, 0, -1)
            grown = [h.joined(s) for n in parts for h in helps[n] for s in stacks[limit - n]]
            stacks.append(_strongest([*stacks[-1], *grown]))
            found = [m.joined(s) for n in parts for m in leads[n] for s in stacks[limit - n]]
            if alone:
                unled = [*stacks[limit], *self._singles(supports, None, limit)]
                found = [*[combo._replace(reach=0) for combo in unled], *found]
            # One of Limit `all` must not displace those that can share a phase.
            tags.append([*best(found), *best(self._singles(mains, None, limit))])
        return tags

    def _singles(self, among: Iterable[Technique], limit: int | None, reach: int) -> list[Combo]:
        return [
            Combo((sdk.Quote(t.name),), t.cost, *power, t.hits if t.kind == "attack" else 1, reach)
            for t in among
            if t.limit == limit and (power := self._power(t, reach))
        ]

    def _power(self, technique: Technique, limit: int) -> tuple[float, float] | None:
        """None if it can't be worked out."""
        paid = technique.cost if "chakra" in self._values else 0

        def find(name: str) -> int | None:
            own = _sheet_key(name)
            if own == "chakra":
                return max(0, self._values[own] - paid)
            return (
                limit if own == "limit" else self._values.get(own, self._stats.get(sdk.key(name)))
            )

        if (case := (technique.power, limit, paid)) not in self._estimates:
            try:
                self._estimates[case] = estimate(technique.power.bind(find))
            except sdk.DiceError:
                self._estimates[case] = None
        return self._estimates[case]


def _strongest(combos: Iterable[Combo]) -> list[Combo]:
    return front(combos, lambda combo: combo.power, _WIDTH)


def _best_strikes(combos: list[Combo]) -> list[Combo]:
    """The best against a strong guard, against none, and when only luck can get through."""
    fronts = [
        *_strongest(combos),
        *front(combos, lambda combo: combo.power * combo.hits, _WIDTH),
        *front(combos, lambda combo: combo.hits, 3),
        *front(combos, lambda combo: combo.lucky, 3),
    ]
    return list(dict.fromkeys(fronts))


def _best_guards(combos: list[Combo]) -> list[Combo]:
    """The strongest, then for each reach a few more that cover as many attacks."""
    kept = _strongest(combos)
    for reach in sorted({combo.reach for combo in combos}):
        kept += front([c for c in combos if c.reach >= reach], lambda combo: combo.power, 4)
    return list(dict.fromkeys(kept))


def _best_boosts(supports: Sequence[Technique]) -> list[Technique]:
    """For speed and for dexterity, the few that give most, of each duration."""
    kept: list[Technique] = []
    for lasts in ("turn", "fight", "upkeep"):
        alike = [s for s in supports if ("upkeep" if s.upkeep else s.lasts) == lasts]
        for gain in (attrgetter("speed"), attrgetter("dexterity")):
            useful = [support for support in alike if gain(support) > 0]
            kept += front(useful, gain, 3)
            kept += sorted(useful, key=lambda s: -gain(s) / (s.limit or TOP_LIMIT))[:1]
    return list({technique.name: technique for technique in kept}.values())


Stats = tuple[tuple[str, int], ...]


class _Catalogue:
    """A fight's techniques as a cache's key: they never change, and are too many to hash."""

    __slots__ = ("techniques",)

    def __init__(self, techniques: dict[str, Technique]) -> None:
        self.techniques = techniques

    def __hash__(self) -> int:
        return id(self.techniques)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Catalogue) and self.techniques is other.techniques


def repertoire(state: LimitState, ninja: Ninja, barred: frozenset[str] = frozenset()) -> Repertoire:
    """Powers that name a changing value get a rounded one, so they are only close."""
    known = _known(_Catalogue(state.techniques), ninja.knows, barred)
    values = tuple([_rounded(ninja, name) for name in known.changing])
    return _repertoire(known, values, tuple(ninja.stats.items()))


def has_effects(state: LimitState) -> bool:
    """Whether any technique has effects, or anyone has a stock or a condition."""
    for ninja in state.fighters.values():
        if ninja.stock or (ninja.conditions and state.conditions):
            return True
    return _any_has_effects(_Catalogue(state.techniques))


@lru_cache(maxsize=64)
def _any_has_effects(catalogue: _Catalogue) -> bool:
    return any(technique.has_effects for technique in catalogue.techniques.values())


def _rounded(ninja: Ninja, name: str) -> int:
    value: int = getattr(ninja, name)
    return coarse(value, 3) if name in ("life", "chakra") else value


def is_changing(technique: Technique) -> bool:
    return any(_sheet_key(name) in _CHANGING for name in technique.power.names)


class _Known:
    def __init__(self, techniques: list[Technique]) -> None:
        self.techniques = techniques
        named = {_sheet_key(name) for technique in techniques for name in technique.power.names}
        self.changing = [name for name in _CHANGING if name in named]


@lru_cache(maxsize=256)
def _known(catalogue: _Catalogue, knows: tuple[str, ...] | None, barred: frozenset[str]) -> _Known:
    names = catalogue.techniques if knows is None else knows
    return _Known([catalogue.techniques[name] for name in names if name not in barred])


@lru_cache(maxsize=512)
def _repertoire(known: _Known, values: tuple[int, ...], stats: Stats) -> Repertoire:
    return Repertoire(known.techniques, dict(zip(known.changing, values, strict=True)), stats)


@lru_cache(maxsize=1024)
def _sheet_key(name: str) -> str:
    found = Sheet.glossary().find(name)
    return found.name if found else ""


class Priced(Protocol):
    @property
    def cost(self) -> int: ...


P = TypeVar("P", bound=Priced)


def front(choices: Iterable[P], merit: Callable[[P], float], most: int) -> list[P]:
    """The choices that beat all which cost no more, cheapest first. Of equals, the earliest stays.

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
    spare = number.bit_length() - bits
    return number >> spare << spare if spare > 0 else number
