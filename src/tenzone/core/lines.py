"""The lines of a ruling, before they are translated and marked up."""

from collections.abc import Container, Mapping

from tenzone.core.gists import Deed, Gist
from tenzone.core.sums import Sum, Term
from tenzone.core.value import Value
from tenzone.dice import Roll
from tenzone.dice.faces import Face
from tenzone.wording.message import Listed, Message, Named, Owned, joined, row, say


class Line(Value):
    message: Message
    detail: bool = False
    """A detail explains the line above it."""
    strong: bool = False
    gist: Gist | None = None
    routine: bool = False
    """Whether it is arithmetic or bookkeeping. The table folds it away, as it does a line with a
    gist, for which a headline stands."""


def detail(message: Message, gist: Gist | None = None) -> Line:
    return Line(message, detail=True, gist=gist)


def routine(message: Message, detail: bool = True) -> Line:
    return Line(message, detail, routine=True)


def deed(who: str | None, message: Message, in_short: Message | None = None) -> Line:
    """The line of a fighter's main move."""
    return Line(message, gist=Deed(who, in_short or message))


class Dice(Value):
    """A value that reads as `said`, and whose dice the table draws unless `who` is hidden."""

    said: object
    who: str | None
    dice: Roll | tuple[Face, ...]
    what: object = None
    """What they were rolled for."""
    total: object = None


def thrown(roll: Roll, who: str | None, what: object = None) -> Dice:
    """A roll with its whole sum."""
    plain = roll.working() == str(roll.total)
    return Dice(
        roll if plain else joined([roll, str(roll.total)], " = "), who, roll, what, roll.total
    )


class Meter(Value):
    """One of a fighter's resources, which a front end may draw as a bar."""

    what: Message
    who: str
    now: int
    most: int | None = None


def worked(
    total: Sum,
    terms: Mapping[str, Message],
    owner: str,
    kind: str = "",
    against: str | None = None,
    theirs: Container[str | None] = (),
) -> object:
    """A sum in full, such as `sword 6 + strength 2 − armour 1 = 7`. Its names are of `kind`.

    Its terms are the `owner`'s, except those whose cause is in `theirs`. Damage `against` someone
    is theirs to know, whoever dealt it.
    """
    owners, raw = [], 0
    read: tuple[str, ...] = ()
    for term in total.terms:
        owners.append(against if against and term.cause in theirs else owner)
        read += term.reads
        raw += term.value
    result = ((owner,) if against is None else (against,) * (against in owners)) + read
    first, *rest = total.terms
    shown = (owners[0],) if rest or against is None else result
    working = _term(first, first.value, terms, kind, shown, owners[0])
    if rest:
        parts: list[object] = [working]
        for at, term in enumerate(rest, 1):
            sign, who = "−" if term.value < 0 else "+", owners[at]
            parts += (sign, _term(term, abs(term.value), terms, kind, (who,), who))
        parts += ("=", Owned(raw, result if raw == total.total else (*owners, *read)))
        working = Listed(tuple(parts), " ")
    if raw == total.total:
        return working
    return say("{sum}, so {total}", sum=working, total=Owned(total.total, result))


def _term(
    term: Term,
    value: int,
    terms: Mapping[str, Message],
    kind: str,
    owners: tuple[str, ...],
    roller: str,
) -> Listed:
    amount = Owned(value, owners + term.reads)
    label = terms[term.cause] if term.cause else term.name and Named(kind, term.name)
    parts: tuple[object, ...] = (amount,) if label is None else (label, amount)
    if term.roll:
        dice = Dice(term.roll, roller, term.roll, label, term.roll.total)
        parts += (Listed(("(", Owned(dice, (roller, *term.reads)), ")"), ""),)
    return Listed(parts, " ")


def aside(main: object, remark: object) -> Message:
    return row((main, " (", remark, ")"), "")


def figure(what: object, value: object) -> Message:
    return row((what, value), " ")
