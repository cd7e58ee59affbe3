"""The state of a `wounds` fight."""

from tenzone.core.state import Fighter, State
from tenzone.core.value import Value
from tenzone.dice import Expression

MOST_WOUNDS = 3
EXHAUSTED = 2
STUNNED_PACE = 3
"""Metres a turn, with no running."""


class Weapon(Value):
    name: str | None
    bonus: Expression | None = None
    fixed: Expression | None = None
    ranged: bool = False


class Ninja(Fighter):
    """Any fighter, extras included. Traits are given by their die's number of sides."""

    strength: int
    vigor: int
    fighting: int
    armour: int
    own_parry: int | None
    vitality: int
    max_vitality: int
    nindo: int
    chakra: int
    quick: bool
    extra: bool
    weapon: Weapon
    wounds: int
    stunned: bool
    fatigue: int
    incapacitated: bool = False
    held_since: int | None = None
    """The round in which an action was held."""
    pushed: int = 0
    """Points of wound penalty that are cancelled for the next action."""
    dies_after: int | None = None
    """The round at whose end a doomed ninja dies."""
    drew_last: bool = False
    ai: bool = False

    @property
    def is_person(self) -> bool:
        return not self.ai

    @property
    def fights_again(self) -> bool:
        return super().fights_again and not self.doomed

    @property
    def toughness(self) -> int:
        return 2 + self.vigor // 2 + self.armour

    @property
    def parry(self) -> int:
        return 2 + self.fighting // 2 if self.own_parry is None else self.own_parry

    @property
    def doomed(self) -> bool:
        return self.dies_after is not None


class Options(Value):
    max_accelerations: int
    stunned_wounds: str
    stunned_may_act: bool
    soak_clears_stun: bool
    reserve_counts_armour: bool


class TableRow(Value):
    least: int
    most: int
    result: str


class DamageTable(Value):
    dice: Expression
    rows: tuple[TableRow, ...]


class Turn(Value):
    who: str
    actions: int = 0
    """How many have been used or lost."""
    lost: bool = False
    held: bool = False
    """Whether an action of this turn was held."""


class Blow(Value):
    """A hit that waits for its victim's answer. None of it has been applied."""

    victim: str
    over: int
    """Damage above toughness."""
    wounds: int
    stuns: bool = True
    answered: bool = False


class WoundsState(State[Ninja]):
    options: Options
    damage_table: DamageTable
    turn: Turn | None = None
    blow: Blow | None = None

    def reserve(self, name: str) -> int:
        """The vitality that one level of fatigue is worth."""
        ninja = self[name]
        return ninja.toughness - (0 if self.options.reserve_counts_armour else ninja.armour)

    def dies_this_round(self, name: str) -> bool:
        last = self[name].dies_after
        return last is not None and last <= self.round

    def holds_action(self, name: str) -> bool:
        """Whether an action held in an earlier turn is there to be used."""
        held = self[name].held_since
        return held is not None and held < self.round
