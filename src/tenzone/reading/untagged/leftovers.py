"""Checking the text that no tag and no label covered, for moves that were not played.

No list of labels is complete. So a line beside a summary that names an unplayed move is asked
about. Farther from the summary, it only earns a note.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tenzone.core.move import Move
from tenzone.core.moves import SHARED, Yield
from tenzone.reading.tags.asides import blanked
from tenzone.reading.tags.grammar import Tag, read_parts
from tenzone.reading.untagged.clauses import Clause, MoveList, moves_of
from tenzone.reading.untagged.pieces import BREAKS, HEADS, Piece, beside
from tenzone.reading.untagged.reader import UntaggedReader
from tenzone.reading.untagged.sections import BULLET, PostSection
from tenzone.reading.untagged.turn import FITS_NO_MOVE, UNREADABLE, Doubt, is_named
from tenzone.reading.untagged.written_moves import WrittenMove, filled, is_same
from tenzone.wording.label_words import CLOSING, KINDS
from tenzone.wording.patterns import regex
from tenzone.wording.words import key

_SENTENCE = regex(r"[^.!?…\x1d-\x1f]+[.!?…]*")
_SPOKEN = regex(r"«[^«»]*»|“[^“”]*”|\"[^\"\n]*\"|<[^<>]*>")
_AFTER_A_COLON = regex(r": *([^\n:.!?…\x1d-\x1f]{3,70})(?=[\n\x1d-\x1f]|$)")
_SHORT = 8
"""The most pieces of a sentence that may be nothing but a move."""
_LINE = regex(r"[^\s][^\n\x1d-\x1f]*")
_PARAGRAPH_END = regex(r"\n[^\S\n]*\n|[\x1d\x1e]")
_ANY_LABEL = regex(r"[^:]{1,30}?(?::| [-–—~|] |[-=]>|[→⇒➜])")
_STORY = regex(r"[.!?…]\W*$|[«“]")
_AIMS = (["at", "fighter"], ["against", "fighter"])
_LONGEST_LINE = 160
_MOST_LINES = 400


class Mention(NamedTuple):
    """Moves that a post only mentions. They are not played, and a note gives their tag."""

    start: int
    end: int
    moves: tuple[Move, ...]


def mentions(untagged: UntaggedReader, text: str, author: str) -> Iterator[Mention]:
    """Techniques by name, and verbs where a sentence uses them as its poster's move."""
    unspoken = blanked(text, (found.span() for found in _SPOKEN.finditer(text)))
    for line in _AFTER_A_COLON.finditer(unspoken):
        _, listed = untagged.unlabelled(line[1], author)
        if listed.sure and listed.moves and all(head.kind == "verb" for head in listed.heads):
            yield Mention(*line.span(1), tuple([meant.move for meant in listed.moves]))
    for sentence in _SENTENCE.finditer(text):
        start, said = sentence.start(), sentence[0]
        if not untagged.cutter.may_have_a_head(said):
            continue
        pieces = untagged.cutter.cut(said)
        for at, piece in enumerate(pieces):
            if piece.kind not in HEADS or piece.move is Yield:
                continue
            spoken = unspoken[start + piece.start] == " "
            if clause := _clause(said, pieces, at, author, spoken):
                moves = moves_of(clause, "", untagged.lexicon)
                bare = Clause(clause.verb, clause.techniques)
                if moves := moves or moves_of(bare, "", untagged.lexicon):
                    yield Mention(start + piece.start, start + piece.end, (moves[0].move,))


def _clause(text: str, pieces: list[Piece], at: int, author: str, spoken: bool) -> Clause | None:
    piece, after = pieces[at], beside(pieces, at, 1)
    rest = []
    for later in pieces[at + 1 : at + 12]:
        if later.kind in (*BREAKS, *HEADS):
            break
        rest.append(later)
    parts = [p for p in rest if p.kind == "detail" or (p.kind == "fighter" and p.value != author)]
    if piece.kind == "technique":
        named = is_named(text, pieces, piece, tagged=after.kind != "stop" and not parts)
        everyday = text[piece.start].islower() and len(piece.tokens) == 1
        used = not everyday or beside(pieces, at, -1).kind == "doing" or bool(parts)
        return Clause(techniques=[piece]) if named and used else None
    if spoken:
        return None
    if is_named(text, pieces, piece, tagged=True) and text[piece.start].isupper():
        return Clause(piece, parts=parts)
    before = pieces[max(0, at - 12) : at]
    if any(p.kind in ("no", "without", "doubt", "later") for p in (*before, *rest[:2])):
        return None
    subject = next((p for p in reversed(before) if p.kind == "fighter"), None)
    if (subject and subject.value != author) or beside(pieces, at, -1, ()).kind in ("the", "of"):
        return None
    aimed = bool(parts) and after.kind in ("fighter", "detail", "at", "against", "with")
    if piece.role in ("attack", "defence") and piece.value != "take":
        plain = after.kind in (*BREAKS, "with", "colour") or after.role == "attack"
        return Clause(piece, parts=parts) if aimed or (plain and not piece.general) else None
    alone = len(pieces) <= _SHORT and all(
        p is piece or p.kind in ("small", "the", "stop", "reflexive", "fighter", "number", "amount")
        for p in pieces
    )
    numbers = [p.turned("number", p.value) for p in rest if p.kind in ("number", "amount")]
    return Clause(piece, parts=parts + numbers) if alone and not piece.general else None


class Leftovers:
    """`text` is the post, and `rest` the same with spaces for what has been dealt with."""

    def __init__(
        self,
        untagged: UntaggedReader,
        text: str,
        rest: str,
        author: str,
        plays: Sequence[WrittenMove],
    ) -> None:
        self._untagged, self._text, self._rest, self._author = untagged, text, rest, author
        self._plays = [play for play in plays if not isinstance(play.move, SHARED)]
        self._told = [play for play in self._plays if play.source]
        self._summed_up = [play.start for play in self._told if play.source == "summary"]

    def find(self, sections: Sequence[PostSection]) -> Iterator[Doubt | Mention]:
        figures = [s for s in sections if s.label.kind == "figure"][:_MOST_LINES]
        for section in figures if self._told else ():
            yield from self._in_a_figure(section)
        books = [s for s in figures if CLOSING.isdisjoint(s.label.words)]
        for line in islice(_LINE.finditer(self._rest), _MOST_LINES if self._plays else 0):
            start, end = line.start(), line.start() + len(line[0].rstrip())
            if not any(s.label.start < end and start < s.end for s in books):
                found = [*self._in_a_line(start, end)] if end - start <= _LONGEST_LINE else []
                yield from found or self._in_the_story(start, end)

    def _in_the_story(self, start: int, end: int) -> Iterator[Mention]:
        """Attacks in the prose that the summary left out. One with only a defence ends the turn."""
        if not (self._summed_up and self._untagged.lexicon.catalogues):
            return
        line = self._rest[start:end]
        pieces = self._untagged.cutter.cut(line)
        for at, piece in enumerate(pieces):
            if piece.kind == "technique" and line[piece.start].isupper():
                aim = [p for p in pieces[at + 1 : at + 6] if p.kind != "colour"][:2]
                if [p.kind for p in aim] in _AIMS and aim[1].value != self._author:
                    stop = start + aim[1].end
                    if moves := self._new(self._read(start + piece.start, stop)[1]):
                        yield Mention(start + piece.start, stop, moves)

    def _adjoins(self, one: int, other: int) -> bool:
        start, end = sorted((one, other))
        near = end - start < 4 * _LONGEST_LINE
        return near and not _PARAGRAPH_END.search(self._text, start, end)

    def _read(self, start: int, end: int) -> tuple[list[Piece], MoveList]:
        return self._untagged.unlabelled(self._rest[start:end], self._author)

    def _new(self, found: MoveList) -> tuple[Move, ...]:
        told = [WrittenMove(meant.move, 0, 0, general=meant.general) for meant in found.moves]
        return tuple([new.move for new in told if not any(is_same(p, new) for p in self._plays)])

    def _in_a_line(self, start: int, end: int) -> Iterator[Doubt | Mention]:
        line = self._rest[start:end]
        near = any(self._adjoins(start, at) for at in self._summed_up)
        lead = _ANY_LABEL.match(line) or BULLET.match(line)
        listed = not _STORY.search(line) or bool(lead and (near or lead[0].endswith(":")))
        if not (near or listed):
            return
        pieces, found = self._read(start, end)
        if near and (doubt := self._for_a_move_above(start, end, pieces, found)):
            yield doubt
        if lead and not found.sure and (after := self._read(start + lead.end(), end))[1].sure:
            line, lead, (pieces, found) = line[lead.end() :], None, after
        if not (moves := self._new(found)):
            return
        plain = near or (
            not line.islower() and any(p.kind in ("technique", "fighter", "detail") for p in pieces)
        )
        named = any(
            is_named(line, pieces, head, tagged=not listed) or _is_introduced(pieces, head)
            for head in found.heads
            if near or (lead and line[: head.start].rstrip() == lead[0] and ":" in lead[0])
        )
        if (found.sure and plain) or named:
            aimed = found.sure and self._summed_up and any(p.kind == "fighter" for p in pieces)
            asks = (near or aimed) and listed and not found.doubtful
            yield Doubt(start, end, UNREADABLE, moves) if asks else Mention(start, end, moves)

    def _for_a_move_above(
        self, start: int, end: int, pieces: list[Piece], found: MoveList
    ) -> Doubt | None:
        """Add a line like `Bonus : 1 accélération` to the one move that it fits, or else ask."""
        if not (fitting := self._changed_by(pieces, flags=True)):
            return None
        if not found.sure or found.heads or len(fitting) > 1 or fitting[0][1] is None:
            return Doubt(start, end, FITS_NO_MOVE)
        fitting[0][0].move = fitting[0][1]
        return None

    def _changed_by(
        self, pieces: list[Piece], flags: bool
    ) -> list[tuple[WrittenMove, Move | None]]:
        """The moves that lack what these pieces count or flag, each with what it would become."""
        parts = [p.value for p in pieces if p.kind == "detail" and p.value[0].isdecimal()]
        parts += [p.value for p in pieces if flags and p.kind == "flag"]
        hands, last = self._untagged.lexicon.names.get("hand"), beside(pieces, len(pieces), -1)
        if hands and last.kind == "detail" and key(last.value) in hands.meanings:
            parts.append(last.value)
        unnumbered = [f"1 {p.value}" for p in pieces if p.kind == "counted"]
        if not (parts or unnumbered) or any(p.kind in ("no", "without") for p in pieces):
            return []
        tag, lexicon = Tag.of(" ".join(parts or unnumbered)), self._untagged.lexicon
        changed = [
            (play, filled(play.move, values))
            for play in self._told
            if (values := read_parts(play.move, tag, lexicon))
        ]
        if any(move == play.move or not (move or parts) for play, move in changed):
            return []
        return [(play, move if parts else None) for play, move in changed]

    def _in_a_figure(self, section: PostSection) -> Iterator[Doubt | Mention]:
        """Check a line of bookkeeping. `Chakra : 4 - 2 (2 accélérations)` may pay for something
        that a move left out, and `Tiro: tengo` is a move. A technique's bare name only explains a
        sum."""
        label = section.label
        if section.loose or section.start != label.end or not CLOSING.isdisjoint(label.words):
            return
        pieces, found = self._read(section.start, section.end)
        marks = {token for piece in pieces for token in piece.tokens}
        spent = any(p.kind == "doing" or KINDS.get(p.tokens[0]) == "recap" for p in pieces)
        spent |= not marks.isdisjoint(("oui", "yes", "si"))
        # Beside another move, such as a soak, a sum may be what that one costs.
        spent |= len(self._plays) == 1 and not marks.isdisjoint(("-", "−", "→"))
        named = self._untagged.cutter.cut(" ".join(label.words))
        spent |= any(KINDS.get(word) == "recap" for word in label.words) and "0" not in marks
        flags = [piece for piece in named if piece.kind == "flag" and spent]
        acts = any(p.kind in ("verb", "doing", "fighter") for p in pieces)
        if self._changed_by([*flags, *pieces], flags=spent):
            yield Doubt(label.start, section.end, FITS_NO_MOVE)
        elif found.sure and acts and (moves := self._new(found)):
            yield Mention(label.start, section.end, moves)


def _is_introduced(pieces: list[Piece], head: Piece) -> bool:
    """As in `cambio posta in aggressiva`, where a word of the game says what kind of name it is."""
    before = [piece for piece in pieces if piece.end <= head.start][-3:]
    return not head.general and any(KINDS.get(p.tokens[0]) == "action" for p in before)
