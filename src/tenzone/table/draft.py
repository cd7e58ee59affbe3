"""A draft is a text and a form's picks. This makes one post of them, and mends them on advice."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from tenzone.core.move import Move, Pick, Quoted
from tenzone.core.moves import FreeRoll, Report
from tenzone.reading.files import plain_lines
from tenzone.reading.post import Reading
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee.picking import Picker
from tenzone.referee.retagging import retagged
from tenzone.referee.session import ALWAYS_LEGAL, Refused
from tenzone.wording.message import Message, Mistake, say

Fields = Mapping[str, str]
"""A form as it was sent: `text`, `question`, and the turn's picks or a `control` with its own."""


class Fix(NamedTuple):
    """A button. Give its `tags` to `Draft.mended`, and the draft then has just those moves."""

    label: Message
    tags: str


class Undecided(Mistake):
    """The text and the picks both hold moves, and only their author can say which are meant."""

    def __init__(self, message: Message, fixes: Sequence[Fix]) -> None:
        super().__init__(message)
        self.fixes = fixes


class Draft:
    def __init__(
        self,
        session: RecordedSession,
        tell: Callable[[object], str],
        who: str | None,
        mover: str | None,
        sent: Fields,
        picks: Sequence[Move],
    ) -> None:
        """`picks` are the moves that the sent picks stand for, which are the `mover`'s."""
        self._session, self._tell, self._who, self._mover = session, tell, who, mover
        self._sent, self._picks = sent, picks
        self._typed = plain_lines(sent.get("text", "")).strip()
        self._mendings: dict[str, dict[str, str]] = {}
        """The mended form for each of the `fixes`, by its tags. Finding one is a long search."""

    @cached_property
    def post(self) -> tuple[str, Reading]:
        """The text to play. No move is dropped or doubled unasked: raises Undecided, or Mistake."""
        tags = self._tags(self._picks)
        if not (text := "\n\n".join(filter(None, [self._typed, tags]))):
            raise Mistake(say("Write something, or pick a move."))
        both = self._read(text)
        if both.refusal or not self._picks:
            return text, both
        typed = self._read(self._typed)
        if typed.post.has_moves and self._says_it_all(typed, both):
            return self._typed, typed
        read = both.post.moves[len(both.post.moves) - len(self._picks) :]
        if list(map(type, read)) != list(map(type, self._picks)):
            raise Mistake(say("The moves that you picked can't be read back. Type them as tags."))
        return text, both

    def _says_it_all(self, typed: Reading, both: Reading) -> bool:
        """Whether the picks only repeat the text, rather than add to it. Raises Undecided."""
        moves, picks = typed.post.moves, self._picks
        objection = self._session.objection(both)
        alike = any(_alike(move, pick) for move in moves for pick in picks)
        if not (objection or alike):
            return False
        if objection and Counter(map(self._tell, picks)) <= Counter(map(self._tell, moves)):
            return True
        own, picked = self._tags(moves), self._tags([*_free(moves), *picks])
        together = self._tags(both.post.moves)
        ways = {
            together: say("Both: {moves}", moves=together),
            picked: say("Only what I picked: {moves}", moves=picked),
            own: say("Only what I typed: {moves}", moves=own),
        }
        refusals = {picked: self._session.objection(self._read(picked))}
        refusals |= {together: objection, own: self._session.objection(typed)}
        legal = [tags for tags in ways if refusals[tags] is None]
        if legal == [together] or not (legal or alike):
            return False
        question = say(
            "You typed {typed} and picked {picked}. Which is your turn?",
            typed=own,
            picked=self._tags(picks),
        )
        if objection and not alike:
            cause = objection.message
            question = say(
                "{question} They don't go together. {cause}", question=question, cause=cause
            )
        raise Undecided(question, [Fix(ways[tags], tags) for tags in reversed(legal or ways)])

    def fixes(self, refused: Refused) -> list[Fix]:
        """A refusal's advice, if it can be written into the draft. Its other rolls stay."""
        reading, advised = self.post[1], refused.way_out
        moves, refusal = reading.post.moves, refused.refusal
        if not advised and refusal.code == "unreadable-move" and refusal.instead:
            advised = tuple(move for move in moves if not isinstance(move, Report | FreeRoll))
        # These are examples of how to write a roll, and nobody's move.
        if not advised or advised is ALWAYS_LEGAL or isinstance(advised[0], Report):
            return []
        rolls = [m for m in moves if isinstance(m, Report | FreeRoll) and m != refusal.move]
        before = [move for move in rolls if move is moves[0]]
        tags = self._tags([*before, *advised, *rolls[len(before) :]])
        with suppress(Mistake):
            self._mendings[tags] = self.mended(tags)
            return [Fix(say("Change it to {moves}", moves=tags), tags)]
        return []

    def faults(self, fixes: Sequence[Fix]) -> set[str]:
        """The names of the fields that a refused draft is wrong in. The text's is `text`.

        `fixes` are those that this draft gave.
        """
        text, reading = self.post
        refusal, moves = self._session.objection(reading), reading.post.moves
        picked = len(self._picks) * (text != self._typed)
        at = next((n for n, move in enumerate(moves) if refusal and move is refusal.move), None)
        if not picked or (reading.refusal if at is None else at < len(moves) - picked):
            return {"text"}
        if at is not None:
            faces = {name for name in self._sent if name.startswith("m.faces.")}
            is_roll = isinstance(moves[at], Report)
            return faces if is_roll else self._picker().fields_of(at - len(moves) + picked)
        mended = self._mendings[fixes[0].tags] if fixes else {}
        return {n for n, v in mended.items() if n.startswith("m.") and v != self._sent.get(n, "")}

    def mended(self, tags: str) -> dict[str, str]:
        """The sent form with just these moves: as picks if they were picked and the form can make
        them, and otherwise as tags in the text. The prose stays. Raises Mistake."""
        wanted, typed = self._read(tags), self._read(self._typed)
        moves: Sequence[Move] = wanted.post.moves
        own = [move for move in moves if not isinstance(move, FreeRoll)]
        as_picked = self._tags(own) == self._tags(self._picks)
        picks = None
        if (
            self._picks
            and (as_picked or not typed.post.has_moves)
            and not self._session.system.blind
        ):
            picks = self._picker().picks_for(own)
        moves = _free(moves) if picks else moves
        text = retagged(self._typed, typed, moves, self._tell)
        read = None if text is None else self._read(text)
        if (
            wanted.refusal
            or not read
            or read.refusal
            or self._tags(read.post.moves) != self._tags(moves)
        ):
            raise Mistake(say("That can't be written into your text. Change the text yourself."))
        rest = {name: value for name, value in self._sent.items() if not name.startswith("m.")}
        return {**rest, **(picks or {}), "text": text or ""}

    def _picker(self) -> Picker:
        assert self._mover is not None
        return Picker(self._session.log, self._mover, self._sent)

    def _read(self, text: str) -> Reading:
        return self._session.read(self._who, text)

    def _tags(self, moves: Sequence[Move]) -> str:
        return " ".join(map(self._tell, moves))


def _free(moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if isinstance(move, FreeRoll)]


def _alike(one: Move, other: Move) -> bool:
    """Whether they could be one move written twice, as `<Kunai>` and `<attack Kunai>` are."""
    return type(one) is type(other) or not _names(one).isdisjoint(_names(other))


def _names(move: Move) -> set[object]:
    """Those of the techniques and other rows that it uses."""
    names: set[object] = set()
    for slot in (move.form.head, *move.form.slots):
        if isinstance(slot, Quoted):
            names |= {quote.name for quote in getattr(move, slot.field)}
        elif isinstance(slot, Pick) and slot.kind != "fighter":
            names.add(getattr(move, slot.field))
    return names - {None, ()}
