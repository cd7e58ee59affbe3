"""Who is in a community's new fight: their names, sides and sheets, and the fight they make."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from tenzone.core import parsers
from tenzone.core.header import aliases
from tenzone.core.to_header import Plain, given
from tenzone.reading import yaml_tree
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee import book, opening
from tenzone.referee.amending import unfit
from tenzone.referee.book import Book
from tenzone.referee.narrator import fault_message
from tenzone.store.community.characters import Character
from tenzone.store.community.fights import Part
from tenzone.table.new_fight import NewFight
from tenzone.telling.harmless import harmless
from tenzone.wording.message import Mistake, row, say
from tenzone.wording.words import key, retyped

_SET_BY_THE_FIGHT = "side", "later"
_ROOM_FOR_A_NUMBER = parsers.LONGEST_NAME - 6


class Entrant(NamedTuple):
    name: str
    sheet: Plain
    side: str = ""
    """As it was typed, if it was."""
    character: Character | None = None
    """None for a creature."""
    kind: str = ""
    """For one of several creatures, their name in the bestiary."""

    @property
    def player(self) -> str | None:
        return self.character.player if self.character else None


def of_character(character: Character, side: str = "") -> Entrant:
    """Raises Mistake if it can't fight."""
    if character.dead:
        raise Mistake(say("{who} is dead, and can't fight.", who=character.name))
    if character.sheet is None:
        raise Mistake(say("{who} can't fight until staff approve the sheet.", who=character.name))
    return Entrant(character.name, character.sheet, retyped(side), character)


def several(one: Entrant, how_many: int, others: Collection[Entrant]) -> list[Entrant]:
    """“Goblin 1”, “Goblin 2” and so on, but for names that the `others` have."""
    if how_many == 1:
        return [one]
    taken = {key(n) for e in others for n in (e.name, *aliases(e.name, e.sheet.get("also", "")))}
    numbered = (f"{one.name[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(1))
    free = (name for name in numbered if key(name) not in taken)
    sheet = {field: value for field, value in one.sheet.items() if field != "also"}
    return [one._replace(name=name, sheet=sheet, kind=one.name) for name in islice(free, how_many)]


def cast(entrants: Sequence[Entrant]) -> list[Part]:
    return [Part(e.name, e.character.id, e.player) for e in entrants if e.character]


def _teams(entrants: Sequence[Entrant]) -> Iterator[list[Entrant]]:
    """Those with no typed side: players against the rest, or else characters against creatures."""
    for first in ([e for e in entrants if e.player], [e for e in entrants if e.character]):
        if 0 < len(first) < len(entrants):
            yield [e for e in first if not e.side]
            yield [e for e in entrants if e not in first and not e.side]
            return


def side_name(members: Sequence[str]) -> str:
    name = " & ".join(members)
    too_long = len(members) > 2 or len(name) > parsers.LONGEST_NAME
    return f"{members[0][:_ROOM_FOR_A_NUMBER]} & co." if too_long else name


def _sides(entrants: Sequence[Entrant]) -> dict[str, str]:
    """By fighter. Whoever has none is on their own."""
    sides = {e.name: harmless(e.side) for e in entrants if e.side}
    for team in (team for team in _teams(entrants) if len(team) > 1):
        name = side_name([*dict.fromkeys(e.kind or e.name for e in team)])
        sides |= {e.name: name for e in team}
    return sides


def fight_of(
    rules: Book, entrants: Sequence[Entrant], language: str, title: str, deadline: int | None
) -> NewFight:
    """With its own copy of the rule book. Those that no member plays are hidden. Raises Mistake."""
    sides = _sides(entrants)
    sheets = {
        e.name: {field: value for field, value in e.sheet.items() if field not in _SET_BY_THE_FIGHT}
        | given(side=sides.get(e.name))
        for e in entrants
    }
    header = book.header(rules, sheets) | given(title=title or None)
    try:
        start = opening.from_tree(yaml_tree.from_python(header))
        faults = [fault for e in entrants if (fault := unfit(start.system, start.state, e.name))]
    except Unreadable as error:
        faults = list(error.faults)
    if faults:
        causes = row(map(fault_message, faults[:5]), "; ")
        raise Mistake(say("The fight can't start: {cause}.", cause=causes))
    new = NewFight.of(start, start.language or language)
    new.configure([e.name for e in entrants if not e.player], deadline)
    return new
