"""From moves back to a turn's form: the picks that make them, and the fields behind one of them.

A system says only how its picks read as moves, so both are found by trying picks.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec.structs import asdict

from tenzone.core.judge import judge
from tenzone.core.log import Log, Post
from tenzone.core.move import Move, Quote
from tenzone.core.state import AnyState
from tenzone.forms.fields import Field
from tenzone.referee.turn_form import turn_form, turn_moves
from tenzone.wording.message import Mistake

Values = Mapping[str, str]
_MOST_READINGS = 4_000
_MOST_REHEARSALS = 12


class Picker:
    def __init__(self, log: Log[AnyState], who: str, sent: Values) -> None:
        self._log, self._who = log, who
        self._picks = {name: v for name, v in sent.items() if name.startswith("m.") and v}
        self._fields = self._offered(self._picks)
        self._seen: set[frozenset[tuple[str, str]]] = set()

    def picks_for(self, wanted: Sequence[Move]) -> dict[str, str] | None:
        """Picks near the sent ones that would play just as `wanted` would, if any are found."""
        if (outcome := self._outcome(wanted)) is None:
            return None
        for picks in islice(self._nearer(self._picks, _traits(wanted)), _MOST_REHEARSALS):
            if self._outcome(self._moves(picks)) == outcome and self._on_offer(picks):
                return picks
        return None

    def fields_of(self, index: int) -> set[str]:
        """The names of the fields that the picks' move at this place depends on."""
        moves = self._moves(self._picks) or []
        move, found = moves[index], list[str]()
        for field in self._fields:
            if field.name in self._picks and not any(_is_under(field.name, n) for n in found):
                others = (self._moves(picks) for picks in self._changes(self._picks, field, ()))
                other = next((read for read in others if read is not None), moves)
                found += [field.name] * (other.count(move) < moves.count(move))
        if len(found) == moves.count(move):
            return {found[moves[:index].count(move)]}
        return set(found)

    def _nearer(self, picks: dict[str, str], aim: Counter[object]) -> Iterator[dict[str, str]]:
        """Changes a field at a time, the best first, until no change comes nearer to the aim."""

        def distance(values: Values) -> float:
            if (moves := self._moves(values)) is None:
                return float("inf")
            traits = _traits(moves)
            return (traits - aim).total() + (aim - traits).total()

        numbers = sorted({t[2] for t in aim if isinstance(t, tuple) and type(t[2]) is int})
        now, better = distance(picks), []
        for changed in (c for field in self._fields for c in self._changes(picks, field, numbers)):
            if len(self._seen) >= _MOST_READINGS:
                return
            if now and (key := frozenset(changed.items())) not in self._seen:
                self._seen.add(key)
                better += [(far, changed)] if (far := distance(changed)) < now else []
        if not better:
            yield picks
        for _, changed in sorted(better, key=lambda pair: pair[0]):
            yield from self._nearer(changed, aim)

    @staticmethod
    def _changes(picks: Values, field: Field, numbers: Sequence[int]) -> Iterator[dict[str, str]]:
        """With the field's whole row empty, then with each other value in the field."""
        bare = {n: v for n, v in picks.items() if n != field.name and not _is_under(n, field.name)}
        typed = ["yes"] if field.kind == "tick" else map(str, numbers)
        if field.name in picks:
            yield bare
        for value in [option.value for option in field.options] or typed:
            if value and value != picks.get(field.name):
                yield {**picks, field.name: value}

    def _offered(self, picks: Values) -> list[Field]:
        form = turn_form(self._log.state, self._log.system, self._who, picks, ())
        return [field for field in form.fields() if field.kind != "buttons"]

    def _on_offer(self, picks: Values) -> bool:
        held = {
            field.name
            for field in self._offered(picks)
            if not field.options or picks.get(field.name) in [o.value for o in field.options]
        }
        return held >= picks.keys()

    def _moves(self, picks: Values) -> list[Move] | None:
        try:
            return turn_moves(self._log.state, self._log.system, self._who, picks)
        except Mistake:
            return None

    def _outcome(self, moves: Sequence[Move] | None) -> object:
        """With dice that nobody will see. None unless the moves are a legal post."""
        try:
            post = Post(self._who, "", tuple(moves or ()))
            return judge(self._log, post, 0, seed="", replies=False).events if moves else None
        except Mistake:
            return None


def _is_under(name: str, row: str) -> bool:
    return name.startswith((f"{row}.", f"{row}:"))


def _traits(moves: Sequence[Move]) -> Counter[object]:
    """Each move's kind and values, in no order. `<take x2>` has those of `<take> <take>`."""
    traits: Counter[object] = Counter()
    for move in moves:
        values = asdict(move)
        times = values.pop("times", 1)
        traits[type(move)] += 2 * times
        for field, value in values.items():
            for item in filter(None, value if isinstance(value, tuple) else [value]):
                traits[type(move), field, item.name if isinstance(item, Quote) else item] += times
    return traits
