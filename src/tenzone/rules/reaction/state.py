"""The state of a `reaction` fight."""

from collections.abc import Mapping
from typing import Self

from tenzone import sdk
from tenzone.rules.reaction import numbers
from tenzone.sdk import replace

ENGAGED = 4
"""Metres: the usual reach, the length of an advance, and how near a pursuer must come."""
_AREAS = ("enemies", "everyone", "allies")


class Weapon(sdk.Value):
    name: str | None
    damage: sdk.Expression
    load: int = 0
    kind: str = sdk.always_stored("one-handed")
    range: int | None = None

    @property
    def reach(self) -> int:
        if self.range is not None:
            return self.range
        return 5 if self.kind in ("polearm", "heavy") else ENGAGED


FISTS = Weapon(None, sdk.parse("1"))


class Stance(sdk.Value):
    """`attack` and `defence` are the least face that is a success."""

    name: str
    attack: int = 7
    defence: int = 7
    effort: int = 0
    also: tuple[str, ...] = ()


class Manoeuvre(sdk.Value):
    """A support or an action. A support's `kind` is `attack` or `defence`; an action's is
    `attack`, `parry` or `dodge`. `no_dodge`, `dodge_dice` and `next_attack` are what it costs
    its user afterwards."""

    name: str
    kind: str
    effort: int = 0
    dice: int = 0
    successes: int = 0
    damage: int = 0
    ignores_armour: int = 0
    targets: int = 1
    disarms: bool = False
    also: tuple[str, ...] = ()
    no_dodge: bool = False
    dodge_dice: int = 0
    next_attack: int = 0
    sure: int = 0
    range: int | None = None
    formulas: tuple[tuple[str, sdk.Expression], ...] = ()
    """Its `dice`, `successes` or `damage`, where that is more than a number."""
    features: sdk.Features | None = None

    @property
    def is_aid(self) -> bool:
        """Whether it is aimed at its user's own side. Such an action is no blow."""
        return self.features is not None and self.features.targets in ("self", "ally", "allies")

    @property
    def is_area(self) -> bool:
        return self.features is not None and self.features.targets in _AREAS

    @property
    def acts_at_once(self) -> bool:
        """Whether it has an effect as it is used."""
        return any(effect.when == "use" for effect in (self.features or sdk.PLAIN).effects)

    @property
    def stands_alone(self) -> bool:
        """For a support: whether it needs no attack to go with it."""
        return self.is_aid or self.acts_at_once

    @property
    def bare(self) -> "Manoeuvre":
        """With only its plain numbers, so that it can be hashed."""
        return replace(self, features=None, formulas=()) if self.features or self.formulas else self

    def reach(self, weapon: Weapon) -> int:
        return weapon.reach if self.range is None else self.range


class LoadClass(sdk.Value):
    name: str
    least: int
    dexterity: int = 0
    effort: int = 0


class Catalogue(sdk.Value):
    stances: dict[str, Stance]
    supports: dict[str, Manoeuvre]
    actions: dict[str, Manoeuvre]
    loads: tuple[LoadClass, ...]
    """Lightest first."""


class Combatant(sdk.Fighter):
    """A full sheet has a `mastery`. One of Fate's has none, but thresholds and a fixed attack."""

    life: int
    max_life: int
    armour: int
    position: int
    own_dexterity: int | None
    stamina: int | None

    ai: bool = False
    strength: int = 0
    mastery: int | None = None
    effort: int = 0
    max_effort: int = 0
    main: Weapon | None = None
    off: Weapon | None = None
    gear: dict[str, int] = {}  # noqa: RUF012 (msgspec copies an empty default)
    burden: LoadClass | None = None

    to_hit: int = 0
    to_stop: int = 0
    damage: sdk.Expression | None = None
    target: str | None = None
    zone: str = sdk.always_stored("torso")

    stance: str = sdk.always_stored("neutral")
    lingering: tuple[Manoeuvre, ...] = ()
    """Used since this fighter's last attack round began."""
    hampered: tuple[Manoeuvre, ...] = ()
    """Those used before this attack round whose `next_attack` changes its main-hand attack."""
    hurt_legs: int = 0
    hurt_arm: int = 0
    hurt_off_arm: int = 0
    disarmed: bool = False
    left_handed: bool = False
    knows: tuple[str, ...] | None = None
    """None is every row."""

    def system_numbers(self) -> Mapping[str, sdk.SheetNumber]:
        return numbers.OF_FATES if self.is_fates else numbers.OF_PEOPLE

    def number(self, name: str) -> int | None:
        found = self.system_numbers().get(name)
        if found is None or not found.masters_only:
            return super().number(name)
        if name == "gear":
            return sum(self.gear.values())
        hand, _, field = name.rpartition(" ")
        holder = getattr(self, hand) if hand else self
        value: object = getattr(holder, "reach" if field == "range" else field, None)
        if isinstance(value, sdk.Expression) and not value.dice:
            return value.result(()).total
        return value if isinstance(value, int) else None

    def in_formula(self, name: str) -> int | sdk.Die | sdk.Expression | None:
        """Dexterity is what load and wounds leave. What one of Fate's lacks is 0, if it is one of
        `strength`, `dexterity` and `effort`."""
        found = numbers.ALWAYS_KNOWN.find(name)
        return getattr(self, found.name) if found else super().in_formula(name)

    def summoned_by(self, summoner: "Combatant") -> Self:
        return replace(self, position=summoner.position)

    @property
    def is_fates(self) -> bool:
        """Whether Fate runs it. All others follow the same rules, whoever posts for them."""
        return self.mastery is None

    @property
    def is_person(self) -> bool:
        return self.mastery is not None and not self.ai

    @property
    def dexterity(self) -> int:
        burden = self.burden.dexterity if self.burden else 0
        return max(0, (self.own_dexterity or 0) + burden - self.hurt_legs)

    @property
    def load(self) -> int:
        weapons = [weapon.load for weapon in (self.main, self.off) if weapon]
        return sum(weapons) + sum(self.gear.values())

    def hands(self) -> list[tuple[str, Weapon]]:
        """The armed hands, the main one first."""
        if self.main is None and self.off is None:
            return [("main", FISTS)]
        held = [("main", self.main)] if self.main and not self.disarmed else []
        return [*held, ("off", self.off)] if self.off else held

    @property
    def reach(self) -> int:
        hands = self.hands()
        return hands[0][1].reach if hands else ENGAGED


class Figure(sdk.Value):
    """One of a row's `formulas`, with the values that its names had when it was declared."""

    row: str
    key: str
    target: str
    formula: sdk.Expression


class Blow(sdk.Value):
    """A declared attack. Fate's has no action and no hand."""

    id: int
    by: str
    targets: tuple[str, ...]
    zone: str | None
    action: str | None = None
    hand: str | None = None
    support: str | None = None
    successes: int | None = None
    uses: tuple[sdk.Use, ...] = ()
    """Of its action and its support, if they have features or formulas."""
    figures: tuple[Figure, ...] = ()
    spent: tuple[sdk.Borne, ...] = ()
    """The conditions that making it ended. They still count for it."""


class Guard(sdk.Value):
    """A declared defence against the blow with that id. A dodge has no hand."""

    by: str
    blow: int
    action: str
    hand: str | None
    support: str | None = None
    successes: int | None = None
    uses: tuple[sdk.Use, ...] = ()
    figures: tuple[Figure, ...] = ()


class Pursuit(sdk.Value):
    """One runner's chase. `pursuers` and `attacked` are since the runner's last run."""

    runs: dict[str, int]
    pursuers: tuple[str, ...] = ()
    attacked: bool = False


class ReactionState(sdk.State[Combatant]):
    catalogue: Catalogue
    attacking: str | None = None
    """The side whose attack round it is."""
    to_attack: tuple[str, ...] = ()
    """Its fighters who have yet to post. Fate's never do."""
    answered: tuple[str, ...] = ()
    blows: tuple[Blow, ...] = ()
    guards: tuple[Guard, ...] = ()
    pursuits: dict[str, Pursuit] = {}  # noqa: RUF012 (msgspec copies an empty default)
    """By runner."""

    def blow(self, wanted: int) -> Blow | None:
        """The blow with that id, unless it has lapsed."""
        for blow in self.blows:
            if blow.id == wanted:
                return blow
        return None

    def guard(self, blow: int, by: str) -> Guard | None:
        for guard in self.guards:
            if guard.by == by and guard.blow == blow:
                return guard
        return None

    def blows_on(self, name: str) -> list[Blow]:
        """In the order of their numbers."""
        return [blow for blow in self.blows if name in blow.targets]

    def distance(self, one: str, other: str) -> int:
        return abs(self.fighters[one].position - self.fighters[other].position)

    def nearest_enemy(self, name: str) -> Combatant:
        """The first listed among equals."""
        here = self[name].position
        return min(self.enemies(name), key=lambda enemy: abs(enemy.position - here))
