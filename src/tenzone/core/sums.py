"""A sum with its terms, so that a ruling can show where each number came from."""

from tenzone.core.value import Value
from tenzone.dice import Roll


class Term(Value):
    """`cause` is an id that the system can put into words; `name` is a name from the header."""

    value: int
    cause: str | None = None
    name: str | None = None
    roll: Roll | None = None
    reads: tuple[str, ...] = ()
    """Other fighters whose numbers went into it, so that it is hidden if theirs are."""


class Sum(Value):
    terms: tuple[Term, ...]
    total: int


def rolled_term(
    name: str | None, roll: Roll, unnamed: str | None = None, reads: tuple[str, ...] = ()
) -> Term:
    """A weapon's or a technique's share, with its working unless it is a bare number."""
    working = None if roll.expression.text.isdigit() else roll
    return Term(roll.total, None if name else unnamed, name, working, reads)


def add_up(first: Term, *rest: Term, floor: int | None = 0) -> Sum:
    """The sum of the terms, at least `floor`. Later terms that change nothing are left out."""
    terms, total = [first], first.value
    for term in rest:
        if term.value or term.roll:
            terms.append(term)
            total += term.value
    return Sum(tuple(terms), total if floor is None or total > floor else floor)
