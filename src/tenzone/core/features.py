"""What a community's techniques can do beyond their system's own numbers, as stored values.

A row is a technique, an action or a support. `core.effects` has the rules that play these.
"""

from typing import NamedTuple

from tenzone.core.value import Value, core_tag
from tenzone.dice import Expression
from tenzone.wording.words import Word

Amounts = dict[str, Expression]
"""By the English name of a sheet's number, or the name of a community's resource."""


class _Stored(Value, tag=core_tag):
    pass


class RowEffect(_Stored):
    """`when` is `use`, `hit` or `stopped`, and `on` is `target`, `self` or `attacker`."""

    when: str
    on: str
    test: Expression | None = None
    change: Amounts = {}  # noqa: RUF012 (msgspec copies an empty default)
    give: str | None = None
    clear: str | None = None
    summon: str | None = None
    turns: int | None = None
    """Of what is given or summoned. None is the whole fight."""
    kept: bool = False
    """Whether the condition lasts while the row's upkeep is paid."""


class Features(_Stored):
    """The keys that a row has in every system."""

    description: str | None = None
    targets: int | str | None = None
    """A number of enemies, `enemies`, `self`, `ally`, `allies` or `everyone`. None is the usual."""
    costs: Amounts = {}  # noqa: RUF012
    uses: int | None = None
    cooldown: int | None = None
    types: tuple[str, ...] = ()
    fails_against: tuple[str, ...] = ()
    amount: tuple[int, int] | None = None
    effects: tuple[RowEffect, ...] = ()


PLAIN = Features()
"""Those of a row that gives none."""


class Row(NamedTuple):
    """A row as the core sees it. `figures` are its system's own numbers, in words."""

    word: Word
    features: Features | None
    figures: tuple[object, ...] = ()
    attacks: bool = False


class Use(_Stored):
    """One use of a row. A condition can also forbid it by its `tags`: its kind and its verb."""

    who: str
    row: str
    features: Features
    tags: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    amount: int | None = None
    own: dict[str, int] = {}  # noqa: RUF012
    """The row's values that its formulas read in place of the user's stats of those names."""


class Condition(_Stored):
    description: str | None = None
    adds: Amounts = {}  # noqa: RUF012
    turn_start: Amounts = {}  # noqa: RUF012
    turn_end: Amounts = {}  # noqa: RUF012
    forbids: tuple[str, ...] = ()
    ends_on: tuple[str, ...] = ()
    stacks: int = 1


LABEL = Condition()
"""A condition that the header lacks: it counts down, and does nothing."""


class Borne(_Stored):
    """A condition on a fighter. It lasts while it has turns left or somebody keeps it up."""

    name: str
    turns: int | None
    """None is the whole fight."""
    adds: dict[str, int] = {}  # noqa: RUF012
    """Of all its copies together, worked out as each was given."""
    copies: int = 1
    keepers: tuple[tuple[str, str], ...] = ()
    """Each fighter who keeps it up, with the row that they pay for."""

    @property
    def turns_left(self) -> int | None:
        return None if self.keepers else self.turns


class Summoning(_Stored):
    by: str
    turns: int | None
