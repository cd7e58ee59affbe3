"""The state of a `limit` fight."""

from collections.abc import Mapping
from typing import Annotated, Self

from tenzone import sdk
from tenzone.rules.limit.moves import LIMIT
from tenzone.sdk import Stat, parsers, replace, say, word

TOP_LIMIT = 10
OVERWHELMING = 13
DEFENCES = ("parry", "dodge", "barrier")
SPEED = word("speed", "VEL|velocità", "vitesse")
_KNOWS = Stat(
    word("knows", "conosce", "connaît"),
    parsers.names,
    among="technique",
    hint=say("Techniques, with commas. Leave it empty for all of them."),
    default=None,
    everyday=False,
)
_STATS = Stat(
    word("stats", "parametri|statistiche", "caractéristiques"),
    table=dict[sdk.headers.Name, Annotated[int, sdk.Read(parsers.signed)]],
    hint=say("One on each line, such as “strength: 7”. A power can name them."),
    default={},
    everyday=False,
)


class Technique(sdk.Value):
    name: str
    kind: str
    limit: int | None
    """None is `all`: the whole Limit of its phase."""
    power: sdk.Expression
    cost: int = 0
    upkeep: int = 0
    in_defence: bool = False
    speed: int = 0
    dexterity: int = 0
    lasts: str = sdk.always_stored("turn")
    hits: int = 1
    also: tuple[str, ...] = ()
    features: sdk.Features | None = None
    """A fixed cost in chakra is in `cost`, and not among these."""

    def use(
        self, who: str, verb: str, limit: int, targets: tuple[str, ...], amount: int | None
    ) -> sdk.Use:
        """In a phase of this `limit`. It keeps the `amount` only if it takes one."""
        features, own = self.features or sdk.PLAIN, {"limit": self.limit_in(limit)}
        # A use goes into events, and rewording a row must not change a fight's fingerprints.
        if features.description:
            features = replace(features, description=None)
        amount = amount if features.amount else None
        return sdk.Use(who, self.name, features, (self.kind, verb), targets, amount, own)

    @property
    def reach(self) -> int | str:
        """Its `targets`, given or not."""
        return (self.features and self.features.targets) or (1 if self.kind == "attack" else "self")

    @property
    def has_effects(self) -> bool:
        """Whether there is more to it than a power, a cost in chakra and a change of pace."""
        if self.features and replace(self.features, description=None) != sdk.PLAIN:
            return True
        return any(map(sdk.effects.formulas.of_target, self.power.names))

    def limit_in(self, phase_limit: int) -> int:
        return phase_limit if self.limit is None else self.limit

    @property
    def is_support(self) -> bool:
        return self.kind.endswith("support")

    @property
    def fits_defence(self) -> bool:
        if self.kind == "support":
            return self.in_defence
        return self.kind != "attack"

    @property
    def fits_active(self) -> bool:
        return self.kind in ("attack", "support")


class Effect(sdk.Value):
    """A technique at work on its user. `lasts` is `turn`, `fight` or `upkeep`."""

    technique: str
    lasts: str
    speed: int = 0
    dexterity: int = 0
    upkeep: int = 0


class Ninja(sdk.Fighter):
    own_speed: Annotated[int, Stat(SPEED, parsers.count)]
    own_dexterity: Annotated[int, Stat(sdk.headers.DEXTERITY, parsers.count)]
    life: Annotated[
        int, Stat(sdk.headers.LIFE, parsers.gauge, hint=sdk.STARTS_HURT, default=100, vital=True)
    ]
    max_life: int
    chakra: Annotated[int, Stat(sdk.headers.CHAKRA, parsers.reserve, default=100)]
    max_chakra: int
    limit: Annotated[int, Stat(LIMIT, parsers.whole(0, TOP_LIMIT), default=0, everyday=False)]
    knows: Annotated[tuple[str, ...] | None, _KNOWS]
    """None is every technique."""
    stats: Annotated[dict[str, int], _STATS]
    effects: tuple[Effect, ...] = ()
    """Oldest first."""
    overwhelmed: int = 0
    offers: tuple[str, ...] = ()
    """Those to whom an alliance has been offered."""
    ai: sdk.ByComputer = False

    @property
    def next_limit(self) -> int:
        """The Limit after the next upkeep."""
        return self.risen().limit if self.conditions else min(TOP_LIMIT, self.limit + 1)

    def risen(self) -> Self:
        """After the next upkeep. It is the ninja's own Limit that rises, under any conditions."""
        own = min(TOP_LIMIT, self.limit - self.shifted.get("limit", 0) + 1)
        limit = self.within_bounds("limit", own + self._added("limit"))
        shifted = {name: by for name, by in (self.shifted | {"limit": limit - own}).items() if by}
        return replace(self, limit=limit, shifted=shifted)

    @property
    def speed(self) -> int:
        change = sum([e.speed for e in self.effects]) if self.effects else 0
        return self._pace("speed", self.own_speed, change)

    @property
    def dexterity(self) -> int:
        change = sum([e.dexterity for e in self.effects]) if self.effects else 0
        return self._pace("dexterity", self.own_dexterity, change)

    def _pace(self, name: str, own: int, change: int) -> int:
        """Techniques and conditions add up, and can't take it below 1."""
        if self.conditions:
            own, change = own - self.shifted.get(name, 0), change + self._added(name)
        return max(1, own + change) if change else max(0, own)

    def _added(self, name: str) -> int:
        return sum([term.value for term in sdk.effects.added(self, name)])

    def _stat(self, name: str) -> str | None:
        """This sheet's spelling of one of its `stats`."""
        return next((own for own in self.stats if sdk.key(own) == sdk.key(name)), None)

    def system_numbers(self) -> Mapping[str, sdk.SheetNumber]:
        stats = {n: sdk.SheetNumber(sdk.Word.named(n), None, -parsers.LARGEST) for n in self.stats}
        return {**super().system_numbers(), **stats}

    def number(self, name: str) -> int | None:
        return self.stats[own] if (own := self._stat(name)) else super().number(name)

    def with_number(self, name: str, value: int) -> Self:
        if own := self._stat(name):
            return replace(self, stats={**self.stats, own: value})
        return super().with_number(name, value)

    def within_bounds(self, name: str, value: int) -> int:
        return super().within_bounds(self._stat(name) or name, value)

    def in_formula(self, name: str) -> int | sdk.Die | sdk.Expression | None:
        return self.stats[own] if (own := self._stat(name)) else super().in_formula(name)

    def effect(self, technique: str) -> Effect | None:
        for effect in self.effects:
            if effect.technique == technique:
                return effect
        return None


class Threat(sdk.Value):
    """An attack that waits for its answer. Those made by one use of a technique share a `use`."""

    use: int
    by: str
    target: str
    technique: str
    limit: int
    power: int
    round: int
    taken_from: tuple[str, ...] = ()
    """Whom it waited on before each interception."""
    uses: tuple[sdk.Use, ...] = ()
    """Of the attack and its supports, those that have features."""
    extra: tuple[sdk.Term, ...] = ()
    """What its author's conditions add to the damage, as they were when it was made."""
    reads: tuple[str, ...] = ()
    """Its first target, if their numbers went into its power."""

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys(name for use in self.uses for name in use.features.types))


Sheet = sdk.sheet_model(Ninja)

Block = tuple[str, ...]
"""A side's members, as they were when the round started."""


class Options(sdk.Value):
    defence_power: str
    intercept: bool


class LimitState(sdk.State[Ninja]):
    options: Options
    techniques: dict[str, Technique]
    played: tuple[str, ...]
    """Who has posted this round, in order. Before round 1, the header's `order`."""
    order: tuple[tuple[Block, ...], ...] = ()
    """This round's places. Blocks that share one go by whoever posts first."""
    threats: tuple[Threat, ...] = ()
    """Oldest first."""
    uses: int = 0
    """The `use` of the latest attack."""

    def waiting_on(self, name: str, most: int | None = None) -> list[Threat]:
        """The attacks on someone, oldest first. With `most`, the rest are not looked at."""
        found: list[Threat] = []
        for threat in self.threats:
            if len(found) == most:
                break
            if threat.target == name:
                found.append(threat)
        return found

    @property
    def has_effects(self) -> bool:
        return bool(self.conditions) or any(t.has_effects for t in self.techniques.values())

    def is_residual(self, threat: Threat) -> bool:
        return threat.round < self.round

    def known_by(self, ninja: Ninja) -> list[Technique]:
        names = self.techniques if ninja.knows is None else dict.fromkeys(ninja.knows)
        return [self.techniques[name] for name in names]
