"""A ruling arranged for the table: headlines, dice and costs in view, and the sums folded away."""

from collections.abc import Iterator
from typing import NamedTuple

from tenzone.core.events import SeatEvent, Unsealed
from tenzone.core.gists import Deed, Shift
from tenzone.core.lines import Dice, Line
from tenzone.core.view import View
from tenzone.dice import Roll
from tenzone.dice.faces import Face, faces_of
from tenzone.telling.blocks import Block
from tenzone.telling.headlines import Headline
from tenzone.wording.message import Formula, Listed, Message, Owned

MOST_THROWS = 10
MOST_FACES = 30
"""Of one throw. The sums have them all."""
MOST_MOVES = 8


class Throw(NamedTuple):
    who: str | None
    what: object
    formula: Formula | None
    faces: list[Face]
    more: int
    """How many dice are not drawn."""
    total: object


class Cost(NamedTuple):
    """The net change in one of a fighter's numbers other than life."""

    who: str
    what: object
    change: int


class Staged(NamedTuple):
    title: Message
    headlines: list[Headline]
    moves: list[Message]
    """Those that are no headline."""
    throws: list[Throw]
    costs: list[Cost]
    remarks: list[Line]
    """Whatever is not known to be routine or told above, so that no warning is folded away."""
    sums: list[Line]
    """Every line, or none if that would add nothing."""


def staged(view: View, index: int, block: Block) -> Staged:
    """`block` is the ruling on the page at `index`."""
    restated = is_restated(view, index)
    lead = [] if restated else list(block.headlines)
    remarks = [line for line in block.lines if _is_remark(line, bool(lead))]
    folded = len(remarks) < len(block.lines)
    said = [headline.message for headline in lead]
    deeds = [line.gist.message for line in block.lines if isinstance(line.gist, Deed)]
    throws = [throw for line in block.lines for throw in _throws(line.message, view.hidden)]
    return Staged(
        title=block.title,
        headlines=lead,
        moves=[message for message in deeds if message not in said][-MOST_MOVES:],
        throws=[] if restated else throws[-MOST_THROWS:],
        costs=_costs(view, block),
        remarks=remarks,
        sums=block.lines if folded else [],
    )


def _is_remark(line: Line, headed: bool) -> bool:
    if isinstance(line.gist, Shift):
        # A change that is a line of its own is the master's, and may be all that happened.
        return not (line.detail or headed)
    return not (line.gist or line.routine)


def is_restated(view: View, index: int) -> bool:
    """Whether it was a sealed choice, which a later reveal shows again with its dice."""
    events = view.log.pages[index].entry.events
    chose = any(isinstance(event, SeatEvent) and event.restated for event in events)
    return chose and index < view.log.unsealed_to[0] and Unsealed not in map(type, events)


def _throws(value: object, hidden: frozenset[str]) -> Iterator[Throw]:
    """The dice in a message, except where the viewer reads a `?`."""
    match value:
        case Message():
            for part in value.values.values():
                yield from _throws(part, hidden)
        case Listed():
            for part in value.items:
                yield from _throws(part, hidden)
        case Owned() if hidden.isdisjoint(value.owners):
            yield from _throws(value.value, hidden)
        case Roll():
            yield from _throws(Dice(value, None, value, total=value.total), hidden)
        case Dice(_, who, dice, what, total) if who not in hidden:
            if faces := list(faces_of(dice) if isinstance(dice, Roll) else dice):
                formula = Formula(dice.expression.understood) if isinstance(dice, Roll) else None
                yield Throw(who, what, formula, faces[:MOST_FACES], len(faces[MOST_FACES:]), total)


def _costs(view: View, block: Block) -> list[Cost]:
    net: dict[tuple[str, str], Cost] = {}
    for shift in (line.gist for line in block.lines if isinstance(line.gist, Shift)):
        if shift.who not in view.hidden and shift.key != view.log.system.life_field:
            so_far = net.get((shift.who, shift.key), Cost(shift.who, shift.what, 0))
            change = so_far.change + shift.after - shift.before
            net[shift.who, shift.key] = so_far._replace(change=change)
    return [cost for cost in net.values() if cost.change]
