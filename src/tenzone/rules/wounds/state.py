"""The state of a `wounds` fight."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Self

from tenzone import sdk
from tenzone.rules.wounds import moves, sheet
from tenzone.rules.wounds.sheet import MOST_PLUS, Trait, WeaponSheet
from tenzone.sdk import SheetNumber, Stat, effects, parsers, replace, say, word
from tenzone.sdk.techniques import Technique

MOST_WOUNDS = 3
EXHAUSTED = 2
STUNNED_PACE = 3
"""Metres a turn, with no running."""


TRAITS = ("strength", "vigor", "fighting")
LEVELS = ("wounds", "fatigue")
"""The resources of which more is worse."""

_STRENGTH, _VIGOR = sdk.headers.STRENGTH, word("vigor|vigour", "vigore", "vigueur")
_FIGHTING = word("fighting", "combattere", "combat")
_TOUGHNESS = word("toughness", "robustezza", "résistance")
_IN_FORMULAS = sdk.Glossary(_STRENGTH, _VIGOR, _FIGHTING, _TOUGHNESS)
_VITALITY = word("vitality", "forza vitale|FV|vitalità", "FV|force vitale|vitalité")
_WOUNDS = word("wounds", "ferite", "blessures")
_QUICK = say("each acceleration adds 2 damage instead of 1")
_EXTRA = say("not a ninja: no bonus die, and down when stunned")
_BARE_HANDS = WeaponSheet.model_construct()
_rare = partial(Stat, everyday=False)
_KNOWS = _rare(
    word("knows", "conosce", "connaît"),
    parsers.names,
    among="technique",
    hint=say("Techniques, with commas. Leave it empty for all of them."),
)
_flag = partial(_rare, read=parsers.boolean, default=False)


class Weapon(sdk.Value):
    name: str | None
    bonus: sdk.Expression | None = None
    fixed: sdk.Expression | None = None
    ranged: bool = False


class Ninja(sdk.Fighter):
    """Any fighter, extras included. Traits are given by their die's number of sides."""

    strength: Annotated[int, Stat(_STRENGTH, sheet.trait)]
    vigor: Annotated[int, Stat(_VIGOR, sheet.trait)]
    fighting: Annotated[int, Stat(_FIGHTING, sheet.trait, default=Trait(6))]
    armour: Annotated[int, _rare(sdk.headers.ARMOUR, parsers.count, default=0)]
    own_parry: Annotated[int | None, _rare(sdk.headers.PARRY, parsers.count, default=None)]
    vitality: Annotated[int, Stat(_VITALITY, parsers.reserve, hint=sdk.STARTS_HURT, default=20)]
    max_vitality: int
    nindo: Annotated[int, _rare(moves.NINDO, parsers.reserve, default=3)]
    chakra: Annotated[int, Stat(sdk.headers.CHAKRA, parsers.reserve, default=0)]
    quick: Annotated[bool, _flag(word("quick", "vivacità", "vivacité"), hint=_QUICK)]
    extra: Annotated[bool, _flag(word("extra", "comparsa", "secondaire|figurant"), hint=_EXTRA)]
    weapon: Annotated[Weapon, Stat(sdk.headers.WEAPON, table=WeaponSheet, default=_BARE_HANDS)]
    wounds: Annotated[int, _rare(_WOUNDS, sheet.injury, default=sheet.Injury(0))]
    stunned: Annotated[bool, _flag(sheet.STUNNED)]
    fatigue: Annotated[int, _rare(moves.FATIGUE, sheet.fatigue, default=0)]
    incapacitated: Annotated[bool, _flag(sheet.INCAPACITATED)] = False
    held_since: int | None = None
    """The round in which an action was held."""
    pushed: int = 0
    """Points of wound penalty that are cancelled for the next action."""
    dies_after: int | None = None
    """The round at whose end a doomed ninja dies."""
    drew_last: bool = False
    ai: sdk.ByComputer = False
    plus: dict[str, int] = {}  # noqa: RUF012 (msgspec copies an empty default)
    """What is added to each trait, as in d12+2, and to parry. Conditions' shares are in it."""
    knows: Annotated[tuple[str, ...] | None, _KNOWS] = None

    @property
    def fights_again(self) -> bool:
        return super().fights_again and not self.doomed

    def trait(self, name: str) -> Trait:
        return Trait(getattr(self, name), self.plus.get(name, 0))

    def size(self, trait: str) -> int:
        """14 for d12+2."""
        sides: int = getattr(self, trait)
        return max(0, sides + self.plus.get(trait, 0))

    @property
    def toughness(self) -> int:
        return 2 + (self.size("vigor") if self.plus else self.vigor) // 2 + self.armour

    @property
    def plain_parry(self) -> int:
        """Without what conditions add to defence."""
        parry = 2 + self.size("fighting") // 2 if self.own_parry is None else self.own_parry
        return parry + self.plus.get("parry", 0)

    @property
    def parry(self) -> int:
        if self.conditions or self.plus:
            return max(0, self.plain_parry + self.added("defence"))
        return 2 + self.fighting // 2 if self.own_parry is None else self.own_parry

    def added(self, to: str) -> int:
        """By conditions, to `attack`, `defence` or `damage`."""
        return sum([term.value for term in effects.added(self, to)]) if self.conditions else 0

    @property
    def doomed(self) -> bool:
        return self.dies_after is not None

    def system_numbers(self) -> Mapping[str, SheetNumber]:
        return _numbers()

    def number(self, name: str) -> int | None:
        """Of a trait, it is what is added to the die."""
        if name == "parry":
            return self.plain_parry
        return self.plus.get(name, 0) if name in TRAITS else super().number(name)

    def with_number(self, name: str, value: int) -> Self:
        if name == "parry":
            # Only the difference is kept, so a parry that is derived stays derived.
            value += self.plus.get(name, 0) - self.plain_parry
        elif name not in TRAITS:
            return super().with_number(name, value)
        return replace(self, plus={key: n for key, n in (self.plus | {name: value}).items() if n})

    def within_bounds(self, name: str, value: int) -> int:
        """Vitality that a draw has taken past its most is not lost to a change."""
        if name == "vitality":
            return max(0, min(value, max(self.vitality, self.max_vitality)))
        return super().within_bounds(name, value)

    def in_formula(self, name: str) -> int | sdk.Die | sdk.Expression | None:
        found = _IN_FORMULAS.find(name)
        if found is _TOUGHNESS:
            return self.toughness
        if found and (trait := self.trait(found.name)).plus:
            return sdk.parse(f"d{trait.sides}!{trait.plus:+}")
        return super().in_formula(name)


@cache
def _numbers() -> dict[str, SheetNumber]:
    added = [SheetNumber(w, None, -MOST_PLUS, MOST_PLUS) for w in (_STRENGTH, _VIGOR, _FIGHTING)]
    own = (
        *added,
        SheetNumber(sdk.headers.PARRY, None),
        SheetNumber(_WOUNDS, "wounds", 0, MOST_WOUNDS, is_resource=True),
        SheetNumber(moves.FATIGUE, "fatigue", 0, EXHAUSTED, is_resource=True),
    )
    return sdk.numbers_of(Ninja) | {number.word.name: number for number in own}


class Options(sdk.Value):
    max_accelerations: int
    stunned_wounds: str
    stunned_may_act: bool
    soak_clears_stun: bool
    reserve_counts_armour: bool


class TableRow(sdk.Value):
    least: int
    most: int
    result: str


class DamageTable(sdk.Value):
    dice: sdk.Expression
    rows: tuple[TableRow, ...]


class Turn(sdk.Value):
    who: str
    actions: int = 0
    """How many have been used or lost."""
    lost: bool = False
    held: bool = False
    """Whether an action of this turn was held."""
    closed: bool = False
    """Whether the conditions and cooldowns of its end have been queued."""


class Blow(sdk.Value):
    """A hit that waits for its victim's answer. None of it has been applied."""

    victim: str
    over: int
    """Damage above toughness."""
    wounds: int
    stuns: bool = True
    answered: bool = False


class WoundsState(sdk.State[Ninja]):
    options: Options
    damage_table: DamageTable
    turn: Turn | None = None
    blow: Blow | None = None
    techniques: dict[str, Technique] = {}  # noqa: RUF012

    def known(self, name: str) -> list[Technique]:
        knows = self[name].knows
        return [own for own in self.techniques.values() if knows is None or own.name in knows]

    def reserve(self, name: str) -> int:
        """The vitality that one level of fatigue is worth."""
        ninja = self.fighters[name]
        return ninja.toughness - (0 if self.options.reserve_counts_armour else ninja.armour)

    def dies_this_round(self, name: str) -> bool:
        last = self[name].dies_after
        return last is not None and last <= self.round

    def holds_action(self, name: str) -> bool:
        """Whether an action held in an earlier turn is there to be used."""
        held = self.fighters[name].held_since
        return held is not None and held < self.round
