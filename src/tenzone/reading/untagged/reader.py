"""The parts that read moves written without tags, set up for one fight."""

from collections.abc import Iterator
from functools import cached_property

from tenzone.core.move import Move
from tenzone.reading.tags.asides import blanked
from tenzone.reading.tags.brackets import BracketReader
from tenzone.reading.untagged.clauses import ListReader, MoveList
from tenzone.reading.untagged.headed_techniques import HeadedTechnique, headed, heading_pattern
from tenzone.reading.untagged.pieces import HEADS, Piece, PieceCutter, beside
from tenzone.reading.untagged.sections import (
    BULLET,
    PLAYED,
    Label,
    PostSection,
    SectionFinder,
    may_have_a_label,
)
from tenzone.wording.patterns import regex

_SPEECH = regex(
    r"«[^«»]*[!?.…]\s*»|“[^“”]*[!?.…]\s*”|\"[^\"\n]*[!?.…]\s*\"|<[^<>]*[^\W\d] ?[!?.…]\s*>"
)
_ADDRESS = regex(r"\]\([^()\s]*\)")


class UntaggedReader:
    """Reads labels, lists of moves, and techniques with a heading."""

    def __init__(self, brackets: BracketReader) -> None:
        self.brackets, self.lexicon = brackets, brackets.lexicon
        self.sections = SectionFinder(self.lexicon)
        self.heading = heading_pattern(self.lexicon)

    @cached_property
    def cutter(self) -> PieceCutter:
        return PieceCutter(self.lexicon, self.brackets.sentences)

    def may_hold_a_move(self, text: str) -> bool:
        """A quick test, which most prose fails."""
        return may_have_a_label(text) or bool(self.heading and self.heading.search(text))

    def names_a_move(self, text: str) -> bool:
        """Whether it reads whole as moves, from its start or after a label in it."""
        sections = [
            s for s in self.sections.find(text, None, lambda at: False) if s.label.kind in PLAYED
        ]
        bare = PostSection(Label("action", (), 0, 0), 0, len(text))
        listings = (self.listing(text, section, None) for section in sections or [bare])
        return any(found.sure and found.moves for found in listings)

    def headed(self, text: str, author: str | None) -> list[HeadedTechnique]:
        if self.heading is None or not self.heading.search(text):
            return []
        return list(headed(text, self.heading, self.cutter, author))

    def listing(self, text: str, section: PostSection, author: str | None) -> MoveList:
        """The moves under a label. The offsets of its pieces count from the section's start."""
        body = body_of(text, section)
        bullet = BULLET.match(body)
        noise = [bullet.span() if bullet else (0, 0), *self.speech(body)]
        body = blanked(body, sorted([*noise, *(a.span() for a in _ADDRESS.finditer(body))]))
        label, pieces = section.label, self.cutter.cut(body)
        aims = any(
            p.kind == "detail" or (p.kind == "fighter" and p.value != author) for p in pieces
        )
        if aims and label.kind == "active" and not any(p.kind in HEADS for p in pieces):
            # In `Attacco: Bruna, testa`, the label is the verb.
            verbs = [p for p in self.cutter.cut(" ".join(label.words)) if p.role == "attack"]
            pieces = [verb._replace(start=0, end=0) for verb in verbs[:1]] + pieces
        if any(p.kind in HEADS for p in pieces):
            pieces += self._glossed(text[label.start : label.end], label.kind, author)
        return ListReader(body, pieces, label.kind, author, self.lexicon).listing()

    def unlabelled(self, text: str, author: str) -> tuple[list[Piece], MoveList]:
        """The pieces of a line that has no label, and the moves that they list."""
        pieces = self.cutter.cut(text)
        return pieces, ListReader(text, pieces, "", author, self.lexicon).listing()

    def _glossed(self, label: str, kind: str, author: str | None) -> Iterator[Piece]:
        """What `Attack (x2):` or `Attack (at Bo):` says of the moves under it."""
        gloss = self.cutter.cut(label[label.index("(") :]) if "(" in label else []
        for at, piece in enumerate(gloss):
            placeless = piece._replace(start=0, end=0)
            if piece.kind in ("times", "detail", "flag"):
                yield placeless
            elif piece.kind == "fighter" and piece.value != author and kind != "defence":
                # A name alone may say whose move it is.
                aimed = beside(gloss, at, -1).kind in ("at", "against", "arrow")
                yield placeless if aimed else placeless.turned("doubt")

    def speech(self, text: str) -> Iterator[tuple[int, int]]:
        for found in _SPEECH.finditer(text):
            if not isinstance(self.brackets.meaning_in(found[0][1:-1], found[0][0]), Move):
                yield found.span()


def body_of(text: str, section: PostSection) -> str:
    """A section's text, with its label if that is a detail's, as in `Off hand: thrust`."""
    body = text[section.start : section.end]
    return f"{' '.join(section.label.words)} : {body}" if section.label.kind == "detail" else body
