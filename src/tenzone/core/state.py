"""The part of a fight's state that every system has. Each system extends both classes."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

from tenzone.core import parsers
from tenzone.core.features import Borne, Condition, Summoning
from tenzone.core.move import Move
from tenzone.core.parsers import Gauge
from tenzone.core.stats import Number, numbers_of, stat_words, stats_of
from tenzone.core.step import Step
from tenzone.core.value import Value, replace
from tenzone.dice import Die, Expression
from tenzone.wording.words import Glossary, Word

LATER = "later"
GOT_AWAY = ("fled", "escaped")


class Setup(Value):
    """What the header fixes for the whole fight."""

    rules: str
    title: str | None = None
    master: str | None = None
    table_dice: bool = False
    master_also: tuple[str, ...] = ()
    """Other names that the master posts under."""


class Fighter(Value, kw_only=True):
    name: str
    side: str
    also: tuple[str, ...] = ()
    out: str | None = None
    joining: bool = False
    experience: int = 0
    resources: dict[str, Gauge] = {}  # noqa: RUF012 (msgspec copies an empty default)
    """A community's own."""
    takes: dict[str, int] = {}  # noqa: RUF012
    """The percentage of the damage of each type."""
    stock: dict[str, int] = {}  # noqa: RUF012
    """By row, its uses in a fight, in place of the row's own."""
    used: dict[str, int] = {}  # noqa: RUF012
    cooling: dict[str, int] = {}  # noqa: RUF012
    """By row, how many of the fighter's turns have to end before it can be used again."""
    conditions: tuple[Borne, ...] = ()
    shifted: dict[str, int] = {}  # noqa: RUF012
    """How far conditions have moved each number. The fields hold the moved values."""
    summoned: Summoning | None = None
    gender: str | None = None
    """`female` or `male`. Only translations look at it."""

    has_effects: ClassVar[bool] = True
    """Whether its system plays conditions and techniques with effects."""

    @property
    def is_person(self) -> bool:
        """Whether someone posts this fighter's moves. A field named `ai` can say otherwise."""
        return not getattr(self, "ai", None)

    def most(self, field: str) -> int | None:
        """The most of a resource, which a field `max_<field>` holds if there is one."""
        return getattr(self, f"max_{field}", None)

    def numbers(self) -> Mapping[str, Number]:
        """Those that can be changed, by name."""
        own = {name: Number(Word.named(name), None, is_resource=True) for name in self.resources}
        return {**self.system_numbers(), **own}

    def system_numbers(self) -> Mapping[str, Number]:
        return numbers_of(type(self))

    def number(self, name: str) -> int | None:
        if name in self.resources:
            return self.resources[name].now
        found = self.system_numbers().get(name)
        return getattr(self, found.field) if found and found.field else None

    def with_number(self, name: str, value: int) -> Self:
        if name in self.resources:
            gauge = Gauge(value, max(value, self.resources[name].full))
            return replace(self, resources={**self.resources, name: gauge})
        changes: dict[str, Any] = {str(self.system_numbers()[name].field): value}
        return replace(self, **changes)

    def unshifted(self) -> Self:
        """With each number as it would be without conditions."""
        fighter = self
        for name, shift in self.shifted.items():
            fighter = fighter.with_number(name, (fighter.number(name) or 0) - shift)
        return replace(fighter, shifted={})

    def within_bounds(self, name: str, value: int) -> int:
        """The nearest that the number can come to `value`."""
        number = self.numbers()[name]
        most = self.resources[name].full if name in self.resources else self.most(name)
        return max(number.least, min(value, number.most if most is None else most))

    def in_formula(self, name: str) -> int | Die | Expression | None:
        """What a name in a dice expression stands for. A die that the fighter lacks is 0.

        A property with a stat's own name, such as `speed` beside `own_speed`, comes first.
        """
        kind: type = type(self)
        found = stat_words(kind).find(name)
        for field, stat in stats_of(kind).items() if found else ():
            if stat.word is found:
                value = getattr(self, found.name if hasattr(self, found.name) else field)
                if (explodes := parsers.explodes(stat.read)) is not None:
                    return Die(value, explodes) if value else 0
                return value if type(value) is int or isinstance(value, Expression) else None
        found = Glossary(*(number.word for number in self.numbers().values())).find(name)
        return self.number(found.name) if found else None

    def summoned_by(self, summoner: Any) -> Self:
        """A creature as it comes in, such as beside its summoner."""
        return self

    @property
    def fights_again(self) -> bool:
        """Whether this fighter goes on to the next fight."""
        return self.out not in ("dead", "removed")

    @property
    def is_fates(self) -> bool:
        """Whether the rules alone run this fighter, so that not even the computer posts."""
        return False


F = TypeVar("F", bound=Fighter)


class Debt(Value):
    """Table dice that the fight is waiting for. `faces` are reported but not yet used."""

    who: str
    dice: tuple[Die, ...]
    faces: tuple[int, ...] = ()


class Proposal(Value):
    move: Move
    backers: tuple[str, ...]


class State(Value, Generic[F], kw_only=True):
    setup: Setup
    fighters: dict[str, F]
    round: int = 0
    in_round: bool = False
    over: bool = False
    winner: str | None = None
    last_exit: str | None = None
    """How the last fighter to leave went out."""
    queue: tuple[Step, ...] = ()
    debts: tuple[Debt, ...] = ()
    faces: dict[str, tuple[int, ...]] = {}  # noqa: RUF012 (msgspec copies an empty default)
    proposal: Proposal | None = None
    conditions: dict[str, Condition] = {}  # noqa: RUF012
    creatures: dict[str, F] = {}  # noqa: RUF012
    """The sheets that can be summoned."""

    def __getitem__(self, name: str) -> F:
        return self.fighters[name]

    def put(self, fighter: F) -> Self:
        return replace(self, fighters={**self.fighters, fighter.name: fighter})

    def present(self) -> list[F]:
        """Those who are in the fight, in the header's order."""
        return [fighter for fighter in self.fighters.values() if fighter.out is None]

    def enemies(self, name: str) -> list[F]:
        side = self.fighters[name].side
        return [f for f in self.fighters.values() if f.out is None and f.side != side]

    def allies(self, name: str) -> list[F]:
        side = self.fighters[name].side
        return [
            f for f in self.fighters.values() if f.side == side and f.name != name and f.out is None
        ]

    def player(self, name: str) -> str:
        """The fighter whose player posts for this one: its first summoner, or else itself."""
        while (fighter := self.fighters.get(name)) and fighter.summoned:
            name = fighter.summoned.by
        return name

    def decided(self) -> bool:
        """Whether at most one side has anyone left."""
        side = None
        for fighter in self.fighters.values():
            if fighter.out is None and fighter.side != side:
                if side is not None:
                    return False
                side = fighter.side
        return True

    def owes(self, name: str | None) -> bool:
        return any(debt.who == name for debt in self.debts)


AnyState = State[Any]
S = TypeVar("S", bound=AnyState)
