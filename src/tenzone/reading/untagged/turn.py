"""One post's moves, from its tags, its headed techniques and its summary together."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from tenzone.core import move as slots
from tenzone.core.move import Move
from tenzone.core.moves import SHARED
from tenzone.reading.tags.asides import Span, blanked
from tenzone.reading.tags.grammar import Tag, read_parts
from tenzone.reading.untagged import written_moves as merging
from tenzone.reading.untagged.clauses import MoveList, moves_of
from tenzone.reading.untagged.headed_techniques import HeadedTechnique
from tenzone.reading.untagged.pieces import BREAKS, Piece, beside
from tenzone.reading.untagged.reader import UntaggedReader, body_of
from tenzone.reading.untagged.sections import BULLET, PLAYED, PostSection
from tenzone.reading.untagged.written_moves import ConflictingMoves, WrittenMove, techniques_of
from tenzone.wording.label_words import KINDS
from tenzone.wording.message import Message, say
from tenzone.wording.patterns import regex

MOST_MOVES = 200
UNREADABLE = say("it can't be read as moves")
_UNCLEAR = say(
    "it isn't clear that it is used in this turn. "
    "If it is, write it as a tag; if not, leave out its heading"
)
FITS_NO_MOVE = say("it fits no move of the post")
_ADDS_TO_WHICH = say("it isn't clear which move it adds to. Join the two with +")
_PROSE = regex(r"(?:[^\W\d_]+,? ){3}[^\W\d_]+ ?[.!?…]")
_LONGEST_GAP = 120
_SHORT_LINE = 8
"""In pieces."""


class Doubt(NamedTuple):
    """Text to ask about. `guess` are the moves that it probably means."""

    start: int
    end: int
    cause: Message
    guess: tuple[Move, ...] = ()


class Turn:
    """Gathers a post's moves in `plays`, which starts with its tags. `text` has its asides
    blanked."""

    def __init__(
        self, untagged: UntaggedReader, text: str, author: str | None, tags: list[WrittenMove]
    ) -> None:
        self._untagged, self._lexicon = untagged, untagged.lexicon
        self._text, self._author = text, author
        self.plays = tags
        self.skipped: list[Span] = []
        self.summaries: set[PostSection] = set()
        """The sections that were read in full as moves."""
        self.doubts: list[Doubt] = []

    def read(self, sections: Sequence[PostSection], headings: Sequence[HeadedTechnique]) -> None:
        # `<rolled 5 6>` may stand in a summary's line, and is no part of its list.
        shared = [(p.start, p.end) for p in self.plays if isinstance(p.move, SHARED)]
        text = blanked(self._text, shared)
        untagged = blanked(text, [(play.start, play.end) for play in self.plays])
        read = [
            (section, self._untagged.listing(text, section, self._author))
            for section in sections
            if section.label.kind in (*PLAYED, "detail")
            if any(map(str.isalnum, untagged[section.start : section.end]))
        ]
        whole = [(section, found) for section, found in read if self._is_whole(section, found)]
        self.summaries = {section for section, _ in whole}
        if sum(len(found.moves) for _, found in read) + len(headings) > MOST_MOVES:
            cause = say("a post holds at most {most} moves", most=MOST_MOVES)
            self.doubts.append(Doubt(0, len(text), cause))
            return
        tellings = _tellings(text, whole)
        told = {name for telling in tellings for p in telling for name in techniques_of(p.move)}
        try:
            for telling in (self._headed(headings, sections, told), *tellings):
                self._add(telling)
        except ConflictingMoves as clash:
            cause = say("the post also has {move}", move=clash.other.move)
            self.doubts.append(Doubt(clash.play.start, clash.play.end, cause))
        for play in merging.join_boosts(self.plays, self._lexicon):
            self._ask(Doubt(play.start, play.end, _ADDS_TO_WHICH))
        labels = {section.label for section in self.summaries}
        for section, found in read:
            if len(self.doubts) + len(self.skipped) > MOST_MOVES:
                self.doubts.append(Doubt(section.start, section.end, UNREADABLE))
                return
            if section in self.summaries:
                continue
            if section.label.kind == "detail" and not found.heads:
                self._add_detail(section, found)
            elif section.label in labels and self._is_a_condition(section, found):
                self._ask(Doubt(section.label.start, section.end, UNREADABLE))
            elif section.label.kind != "turn" and not section.loose:
                self._unread(section, found)

    def has_read(self, span: Span) -> bool:
        """Whether a bracket that looks like speech, such as `[Rank B]`, is part of a summary."""
        inside = (section.start <= span.start < section.end for section in self.summaries)
        return span.reason == "speech" and not self.doubts and any(inside)

    def _is_a_condition(self, section: PostSection, found: MoveList) -> bool:
        """A line such as `se si avvicina` belongs to the move above it."""
        body = self._text[section.start : section.end].strip(" (")
        first = self._untagged.cutter.cut(body[:40])[:1] if body[:1].islower() else []
        return found.doubtful and any(piece.kind in ("doubt", "later") for piece in first)

    def _is_whole(self, section: PostSection, found: MoveList) -> bool:
        """Whether a section is played as read. Several names under `Techniques:` may be a
        repertoire."""
        kind = section.label.kind
        listed = kind == "list" and (len(found.moves) > 1 or section.start != section.label.end)
        return found.sure and bool(found.moves) and not listed

    def _add(self, telling: list[WrittenMove]) -> None:
        if self._author is None:
            self.skipped += dict.fromkeys(Span(p.start, p.end, "master") for p in telling)
        else:
            merging.add(self.plays, telling)

    def _headed(
        self, headings: Sequence[HeadedTechnique], sections: Sequence[PostSection], told: set[str]
    ) -> list[WrittenMove]:
        """The moves of the techniques with a heading. `told` are those that the summary has."""
        counted = told | {name for play in self.plays for name in techniques_of(play.move)}
        found: list[WrittenMove] = []
        seen: dict[str, HeadedTechnique] = {}
        for item in headings:
            start, end = item.start, item.end
            section = next((s for s in sections if s.start <= start < s.end), None)
            kind = section.label.kind if section and not section.loose else ""
            if section in self.summaries or any(p.start <= start < p.end for p in self.plays):
                continue
            if item.verdict == "unknown":
                name = self._text[start:end]
                cause = say("nothing in this fight is called “{name}”", name=name)
                self._ask(Doubt(start, end, cause))
                continue
            name = item.clause.techniques[0].value
            incoming = kind == "defence" and "attack" in item.clause.roles
            if item.verdict == "retold" or item.verdict == "untimely":
                self.skipped.append(Span(start, end, item.verdict))
            elif kind in ("figure", "detail") and section and section.label.start < start:
                self.skipped += [Span(start, end, "kit")] * (name not in counted)
            elif name in counted and (name in seen or item.verdict == "doubtful"):
                continue
            elif item.verdict == "doubtful" or incoming or kind == "list":
                self._ask(Doubt(start, end, _UNCLEAR))
            elif name in seen and item.card and not seen[name].card:
                continue
            elif name in seen and not (item.again or _aims_apart(item, seen[name])):
                self._ask(Doubt(start, end, say("it isn't clear how many times it is used")))
            else:
                seen[name] = item
                found += self._plays_of(item, kind, found)
        return found

    def _plays_of(
        self, item: HeadedTechnique, phase: str, earlier: list[WrittenMove]
    ) -> list[WrittenMove]:
        meant = moves_of(item.clause, phase, self._lexicon)
        if not meant:
            self._ask(Doubt(item.start, item.end, UNREADABLE))
        above = (play.move for play in (*self.plays, *earlier) if play.start < item.start)
        defended = any(self._uses("defence", move) for move in above)
        lead = self._untagged.cutter.cut(self._text[max(0, item.start - 12) : item.start])[-1:]
        new = defended and all(piece.kind != "the" for piece in lead)
        unsure = item.verdict == "unsure" and phase != "active" and not new
        return [WrittenMove(m.move, item.start, item.end, "heading", unsure=unsure) for m in meant]

    def _ask(self, doubt: Doubt) -> None:
        if self._author is None:
            self.skipped.append(Span(doubt.start, doubt.end, "master"))
        else:
            self.doubts.append(doubt)

    def _add_detail(self, section: PostSection, found: MoveList) -> None:
        """`Target: Bo` is for the nearest move above that has a place for it, or else below."""
        own = [play for play in self.plays if not isinstance(play.move, SHARED)]
        above = [play for play in own if play.start < section.start]
        tag = Tag.of(" ".join(found.spare))
        fitting = [
            (play, values)
            for play in [*reversed(above), *own[len(above) :]]
            if not self._is_no_attack(play.move) or self._uses("aimed", play.move)
            if (values := read_parts(play.move, tag, self._lexicon))
        ]
        if not (fitting or (own and any(map(str.isdecimal, tag.tokens)))):
            return
        if found.sure and fitting and (move := merging.filled(fitting[0][0].move, fitting[0][1])):
            if move != (play := fitting[0][0]).move:
                play.move, play.source = move, play.source or "summary"
        else:
            self._ask(Doubt(section.label.start, section.end, FITS_NO_MOVE))

    def _is_no_attack(self, move: Move) -> bool:
        has_roles = self._lexicon.catalogues and techniques_of(move)
        return bool(has_roles) and not self._uses("attack", move)

    def _uses(self, role: str, move: Move) -> bool:
        """Whether the move has a technique of this role."""
        return not self._lexicon.named(role).isdisjoint(techniques_of(move))

    def _unread(self, section: PostSection, found: MoveList) -> None:
        """Note or ask about a line that can't be read, if it names an unplayed move. Else it is
        story."""
        body = body_of(self._text, section)
        start = section.label.start if section.start == section.label.end else section.start
        if any(section.start <= span[0] < section.end for span in self.doubts):
            return
        tagged = any(section.start <= play.start < section.end for play in self.plays)
        pieces = self._untagged.cutter.cut(body)
        told = [(s.start - section.start, s.end - section.start) for s in self.skipped]
        lost = [
            head
            for head in found.heads[:MOST_MOVES]
            if not self._is_played(head) and not any(a <= head.start < b for a, b in told)
            if not (section.label.kind == "defence" and head.role == "attack" and self._defends)
        ]
        guess = (
            () if found.doubtful else tuple([m.move for m in found.moves if self._is_new(m.move)])
        )
        doubt = Doubt(start, section.end, UNREADABLE, guess)
        if any(is_named(body, pieces, head, tagged) for head in lost):
            self._ask(doubt)
        elif tagged:
            return
        elif slip := self._slip(body, start, section):
            self._ask(slip)
        elif any(_is_plain_verb(pieces, head) for head in lost):
            if any(not isinstance(play.move, SHARED) for play in self.plays):
                self._ask(doubt)
            else:
                self.skipped.append(Span(start, section.end, "unread"))
        else:
            fights = not self.plays and any(head.kind == "verb" and head.role for head in lost)
            acts = not found.heads and section.label.kind in ("active", "action")
            if fights or (acts and self._aims(pieces)):
                self.skipped.append(Span(start, section.end, "unread"))

    def _aims(self, pieces: list[Piece]) -> bool:
        """`uppercut sur Genzo` is put like a move, though the fight has none of that name."""
        ends = pieces[-2:] if len(pieces) <= _SHORT_LINE else []
        aimed = [piece.kind for piece in ends] in (["at", "fighter"], ["against", "fighter"])
        return aimed and ends[1].value != self._author

    @property
    def _defends(self) -> bool:
        return not self._lexicon.catalogues or any(
            self._uses("defence", play.move) or hasattr(play.move, "times") for play in self.plays
        )

    def _slip(self, body: str, start: int, section: PostSection) -> Doubt | None:
        """A misspelt move, or a technique that the catalogue lacks."""
        bullet = BULLET.match(body)
        tag = Tag.of(re.sub(r"\([^()]*\)", " ", body[bullet.end() if bullet else 0 :]).rstrip(" ."))
        miss = self._untagged.brackets.near_misses.find(tag) if tag.tokens else None
        pieces = self._untagged.cutter.cut(tag.text)
        if not miss or miss.partial or all(piece.kind != "unknown" for piece in pieces):
            return None
        if miss.guess and (isinstance(miss.guess, SHARED) or not self._is_new(miss.guess)):
            return None
        if miss.doubtful and not miss.guess:
            self.skipped.append(Span(start, section.end, "unread"))
            return None
        return Doubt(start, section.end, miss.cause, (miss.guess,) if miss.guess else ())

    def _is_new(self, move: Move) -> bool:
        told = WrittenMove(move, 0, 0)
        return not any(merging.is_same(play, told) for play in self.plays)

    def _is_played(self, head: Piece) -> bool:
        if head.kind == "technique":
            return any(head.value in techniques_of(play.move) for play in self.plays)
        assert head.move
        slot = head.move.form.head
        exact = isinstance(slot, slots.Pick) and not head.general
        return any(
            (
                (head.role and techniques_of(play.move))
                and head.role == ("defence" if self._is_no_attack(play.move) else "attack")
            )
            or (
                type(play.move) is head.move
                and (not exact or getattr(play.move, getattr(slot, "field", "")) == head.value)
            )
            for play in self.plays
        )


def _tellings(text: str, whole: Sequence[tuple[PostSection, MoveList]]) -> list[list[WrittenMove]]:
    """The summary's moves, grouped into accounts of the turn. Lines under like labels add up.
    `Techniques used:`, or a label that comes back after others, starts another account."""
    tellings: list[list[WrittenMove]] = []
    current: dict[str, list[WrittenMove]] = {}
    last: tuple[str, PostSection] | None = None
    for section, found in whole:
        label = section.label
        word = next((w for w in label.words if w in KINDS or w in ("slot", "fase")), label.kind)
        name = "defence" if label.kind == "defence" else KINDS.get(word, word) + word[:4]
        name += "+" * section.loose
        gap = text[last[1].end : section.start] if last and last[0] == name else None
        follows = gap is not None and len(gap) < _LONGEST_GAP and not _PROSE.search(gap)
        numbered = any(w.isdecimal() or w in ("ii", "iii") for w in label.words)
        if name not in current or not (follows or numbered):
            tellings.append([])
            current[name] = tellings[-1]
        helps = {"active": "attack", "defence": "defence"}.get(label.kind, "")
        current[name] += [
            WrittenMove(
                m.move, section.start, section.end, "summary", m.general, m.answers, helps=helps
            )
            for m in found.moves
        ]
        last = name, section
    return tellings


def _aims_apart(item: HeadedTechnique, other: HeadedTechnique) -> bool:
    first, second = (
        {p.value for p in h.clause.parts if p.kind == "fighter"} for h in (item, other)
    )
    return bool(first and second) and first != second


def is_named(text: str, pieces: list[Piece], head: Piece, tagged: bool) -> bool:
    """Whether a word is used as a move's name, unlike the wall of `si appoggia al muro`."""
    move = head.move
    if head.general or (move and not isinstance(move.form.head, slots.Pick)):
        return False
    at = bisect_left(pieces, head.start, key=lambda piece: piece.start)
    before = beside(pieces, at, -1, ())
    if len(head.tokens) > 1:
        return True
    if text[head.start].isupper():
        return not tagged or not (before.kind == "stop" and before.tokens in ((), (".",), ("!",)))
    lead = beside(pieces, at, -1)
    thrown = lead.kind in ("doing", "with", "doubt", *BREAKS) or lead.role == "attack"
    return head.kind == "technique" and head.role == "attack" and thrown and not tagged


def _is_plain_verb(pieces: list[Piece], head: Piece) -> bool:
    """Whether it is used as a move's verb, and not as in `passe la main` or `son attaque`."""
    at = bisect_left(pieces, head.start, key=lambda piece: piece.start)
    noun = beside(pieces, at, -1, ()).kind == "the"
    after = beside(pieces, at, 1)
    return not noun and (
        head.role in ("attack", "defence") or after.kind not in ("unknown", "colour", "doing")
    )
