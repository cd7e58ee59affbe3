"""The names in a row's formulas: the user's values, `target.life`, `amount` and `damage`."""

from collections.abc import Sequence
from typing import Any

from tenzone.core.context import Context
from tenzone.core.feature_keys import AMOUNT, TARGET
from tenzone.core.features import Use
from tenzone.core.header import DAMAGE
from tenzone.core.state import AnyState
from tenzone.core.stats import stat_words
from tenzone.dice import Die, Expression, Roll, Rolled, Values
from tenzone.wording.words import Glossary

_TARGET, SPECIAL = Glossary(TARGET), Glossary(AMOUNT, DAMAGE)


def of_target(name: str) -> str | None:
    """`life` for `target.life`, and None for a name of the user's."""
    first, _, rest = name.partition(".")
    return rest if rest and _TARGET.find(first) else None


def values(
    state: AnyState,
    use: Use,
    target: str | None = None,
    damage: int | None = None,
) -> Values:
    """`target` is the use's first unless it is given."""
    target = target or next(iter(use.targets), use.who)
    special = {"amount": use.amount, "damage": damage}
    kind: type = type(state[use.who])

    def find(name: str) -> int | Die | Expression | None:
        found: int | Die | Expression | None
        if theirs := of_target(name):
            found = state[target].in_formula(theirs)
        elif (word := SPECIAL.find(name)) and special[word.name] is not None:
            found = special[word.name]
        elif use.own and (stat := stat_words(kind).find(name)) and stat.name in use.own:
            found = use.own[stat.name]
        else:
            found = state[use.who].in_formula(name)
        return found

    return find


def readers(formula: Expression, target: str) -> tuple[str, ...]:
    """The target, if the formula tells of their numbers. It may be bound or not."""
    names = [*formula.names, *(name for name, _ in formula.bindings)]
    telling = (of_target(name) or SPECIAL.find(name) is DAMAGE for name in names)
    return (target,) if any(telling) else ()


class SharedDice:
    """Rolls for several targets. The same formulas get the same faces, so one use rolls once."""

    def __init__(self, context: Context[Any], who: str) -> None:
        self._context, self._who = context, who
        self.told: set[Roll] = set()
        """Those that the ruling shows already."""
        self._rolled: dict[tuple[Die, ...], tuple[Rolled, ...]] = {}

    def roll(self, formulas: Sequence[Expression]) -> list[Roll]:
        dice: tuple[Die, ...] = ()
        for formula in formulas:
            dice += formula.dice
        if (rolled := self._rolled.get(dice)) is None:
            rolled = self._rolled[dice] = self._context.roll(self._who, dice)
        rolls, end = [], 0
        for formula in formulas:
            start, end = end, end + len(formula.dice)
            rolls.append(formula.result(rolled[start:end]))
        return rolls
