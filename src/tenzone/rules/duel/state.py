"""The state of a duel."""

from tenzone.core.state import Fighter, State
from tenzone.core.sums import Sum
from tenzone.core.value import Value
from tenzone.dice import Rolled
from tenzone.rules.duel import arithmetic

ACTIONS = ("attack", "defend", "rest", "flee", "heal")
"""In the order that `arithmetic` numbers them."""
REROLLED = ("attack", "defend")

Weights = tuple[int, int, int, int]
"""For attacking, defending, resting and fleeing."""


class Duellist(Fighter):
    """Dice are given by their number of sides."""

    weapon: int
    armour: int
    shield: int | None
    skill: int
    life: int
    max_life: int
    breath: int
    max_breath: int
    fate: int
    """As the opponent knows it: this round's rerolls are taken off at the reveal."""
    ai: str | None
    brain: str

    @property
    def is_person(self) -> bool:
        return self.ai is None


class Throw(Value):
    """An action's dice, and the sheet key of each."""

    dice: tuple[Rolled, ...]
    keys: tuple[str, ...]
    total: int

    @property
    def sides(self) -> int:
        """Of all the dice together."""
        return sum(rolled.die.sides for rolled in self.dice)


class Decision(Value):
    """How the computer chose: a simple brain's sum, or a full brain's die against its weights."""

    total: Sum | None = None
    die: Rolled | None = None
    weights: Weights | None = None


class Choice(Value):
    action: str
    decision: Decision | None = None
    throws: tuple[Throw, ...] = ()
    rerolls: int = 0
    kept: bool = False

    @property
    def rolled(self) -> bool:
        return len(self.throws) > self.rerolls

    @property
    def code(self) -> int:
        """The action, as `arithmetic` numbers it."""
        return ACTIONS.index(self.action)


class DuelState(State[Duellist]):
    exploded_cost: str
    brains: dict[str, tuple[Weights, ...]]
    """Each profile's full brain, in the order of `arithmetic.situation`."""
    choices: dict[str, Choice]

    def opponent(self, name: str) -> Duellist:
        return next(fighter for fighter in self.fighters.values() if fighter.name != name)

    def fate_left(self, name: str) -> int:
        choice = self.choices.get(name)
        return max(0, self[name].fate - (choice.rerolls if choice else 0))

    def breath_cost(self, choice: Choice) -> int:
        """Of the choice's last roll."""
        by_face = self.exploded_cost == "face"
        dice = choice.throws[-1].dice
        costs = [arithmetic.die_cost(rolled.value, rolled.die.sides, by_face) for rolled in dice]
        return arithmetic.breath_cost(choice.code, max(costs), min(costs))

    def may_reroll(self, name: str) -> bool:
        choice = self.choices.get(name)
        open_roll = choice is not None and choice.action in REROLLED and not choice.kept
        return open_roll and self.fate_left(name) > 0
