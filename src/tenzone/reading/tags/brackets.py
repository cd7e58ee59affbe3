"""Finding a post's brackets, and telling moves from mistyped moves and from speech."""

import re
from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from tenzone.core.move import Move
from tenzone.reading import markup
from tenzone.reading.tags.everyday_verbs import MOVES, EverydayVerbs
from tenzone.reading.tags.grammar import Tag, read_move
from tenzone.reading.tags.lexicon import Lexicon
from tenzone.reading.tags.near_miss import NearMiss, NearMisses
from tenzone.reading.tags.sentence_moves import SentenceMove, SentenceReader, looks_like_a_tag
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import marks_blanked, tidy

_REMEMBERED = 10_000

# Each pattern stops at the next opening bracket of its kind, so scanning is linear.
# In `<roll 4d10>=7>` and `<Kunai -> Ren>`, the first `>` closes nothing.
_INSIDE = r"(?:[^<>]++|(?<=[\d!% ])>(?=[=\d])|(?<=[-=])>(?=[\w ']{1,100}>))*"
# Nor does the sign in `<roll (d20)>dexterity>` or `<roll (d100)<=45>`, before another `>`.
_SIGN = r"(?:(?<=\))(?: ?>=?| ?<=|<| < )|(?<=[\d%!]) ?<(?:=|(?=\d)))"
_TESTED_ROLL = (
    r"(?=[^<>\n]{1,100}?(?<![^\W\d])[dD][\d%])[^<>\n]{1,200}?"
    rf"(?:{_SIGN}[\w +*/(),!%-]{{1,100}}?){{1,8}}(?<=[\w)])"
)
_BRACKETS = (
    ("<", regex(rf"<({_TESTED_ROLL}(?!{_SIGN}[\w (]{{1,100}}[>)])|{_INSIDE})>")),
    ("«", regex(r"«([^«»]*)»")),
    ("[", regex(r"\[([^\[\]]*)\]")),
)
_OPENER = regex(r"[<«\[&＜［‹]")
_UNCLOSED = regex(r"[<«\[]([^<>«»\[\]\n]{2,})")
_ARROW = regex(r"(?:-{1,2}>|=>|→)(?= *[^\W\d])")
_DECORATION = str.maketrans(dict.fromkeys('*"“”@():', " "))
_START = attrgetter("start")

Meaning = Move | NearMiss | bool
"""A bool is speech: true if it begins like a move."""


class Bracket(NamedTuple):
    start: int
    end: int
    meaning: Meaning

    @property
    def is_a_tag(self) -> bool:
        """Whether it is a move, or a try at one."""
        return not isinstance(self.meaning, bool)

    @property
    def is_meant(self) -> bool:
        """Whether it is a move, or a try at one that can't be speech."""
        return self.is_a_tag and not (isinstance(self.meaning, NearMiss) and self.meaning.doubtful)


class BracketReader:
    def __init__(self, lexicon: Lexicon, everyday: EverydayVerbs) -> None:
        self.lexicon, self.everyday = lexicon, everyday
        self.near_misses = NearMisses(lexicon)
        self.sentences = SentenceReader(lexicon)
        self._meanings: dict[str, Meaning | SentenceMove] = {}
        self._odd_names: re.Pattern[str] | None = None
        if names := [*filter(self._hides_no_tag, map(tidy, self.lexicon.marked_names))]:
            either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
            self._odd_names = re.compile(rf"(?:{either})(?!(?<=\w)\w)", re.IGNORECASE)

    def _hides_no_tag(self, name: str) -> bool:
        """Whether a name's brackets can safely be blanked everywhere. Those of `Ada>` can't."""
        closes_more = any(name.count(end) > name.count(start) for start, end in ("<>", "[]", "«»"))
        return not closes_more and not self.tags(name)

    def tags(self, text: str) -> list[str]:
        """The insides of the brackets that are moves, or clearly tries at one."""
        if not _OPENER.search(text):
            return []
        text = self.masked(tidy(markup.unescaped(text)))
        return [text[b.start + 1 : b.end - 1] for b in self.find(text) if b.is_meant]

    def masked(self, text: str) -> str:
        """`text` with spaces for formatting, and for the brackets of a name like `Lia <Rossa>`."""
        if self._odd_names:
            text = self._odd_names.sub(lambda name: marks_blanked(name[0]), text)
        text = markup.outlined(text)
        return markup.without_formatting(text, lambda tag: isinstance(self._meaning(tag), Move))

    def find(self, text: str) -> list[Bracket]:
        """The brackets, in order, without plain speech. A move inside speech is still a move."""
        closed: dict[int, Bracket] = {}
        for opener, pattern in _BRACKETS:
            for match in pattern.finditer(text) if opener in text else ():
                start, end = match.span()
                closed[start] = Bracket(start, end, self.meaning_in(match[1], opener))
        every = sorted([*closed.values(), *self._unclosed(text, closed)], key=_START)
        found: list[Bracket] = []
        covered = 0
        for bracket in every:
            if bracket.meaning is not False and bracket.start >= covered:
                found.append(bracket)
                covered = covered if bracket.meaning is True else bracket.end
        return found

    def _unclosed(self, text: str, closed: Mapping[int, Bracket]) -> Iterator[Bracket]:
        """`<strike head <rolled 7>` and `<attack]` hold a move that must not be lost."""
        for match in _UNCLOSED.finditer(text):
            start, end = match.span()
            own = closed.get(start)
            # French speech often runs over several lines, and may begin with any word.
            if own and (own.end == end + 1 or own.is_a_tag or text[start] == "«"):
                continue
            move = self.meaning_in(match[1], text[start])
            if isinstance(move, Move) and not self.everyday.is_only_the_masters(move):
                yield Bracket(start, end, NearMiss(say("its bracket is not closed"), move))

    def _meaning(self, inside: str) -> Meaning | SentenceMove:
        meaning = self._meanings.get(inside)
        if meaning is None:
            meaning = self._read_bracket(inside)
            if len(self._meanings) >= _REMEMBERED:
                self._meanings.clear()
            if len(inside) < 200:
                self._meanings[inside] = meaning
        return meaning

    def _read_bracket(self, inside: str) -> Meaning | SentenceMove:
        # These marks only decorate, as in `<attack: @Bo>`, unless the tag reads well with them.
        quoted = inside.lstrip().startswith(('"', "“"))
        bare = inside if quoted else _ARROW.sub(" ", inside).translate(_DECORATION)
        tags = [Tag.of(text) for text in dict.fromkeys([inside, bare])]
        if not tags[-1].tokens:
            return False
        if move := next(filter(None, (read_move(tag, self.lexicon) for tag in tags)), None):
            return move
        everyday = [self.everyday.read(tag) for tag in tags]
        meant = next((found for found in everyday if not isinstance(found, bool)), None)
        return meant or self._read_loosely(tags) or any(everyday)

    def _read_loosely(self, tags: list[Tag]) -> Meaning | SentenceMove:
        near_misses, sentences, tag = self.near_misses, self.sentences, tags[-1]
        plain = sentences.plain(tag)
        if plain and (understood := sentences.understood(tag, plain)):
            return understood
        miss = next(filter(None, map(near_misses.find, tags)), None)
        if miss and (miss.ambiguous or (miss.guess and not miss.partial)):
            return miss
        guess = sentences.guessed(tag)
        slip = near_misses.find(plain) if guess and plain else None
        if slip and slip.guess and not slip.partial:
            return slip._replace(doubtful=True)
        if miss:
            return miss._replace(guess=guess.move) if isinstance(guess, SentenceMove) else miss
        return guess or near_misses.begins_like_a_move(tag)

    def meaning_in(self, inside: str, opener: str) -> Meaning:
        """A bracket's meaning, given its opening mark. A doubtful near miss is refused only in `<
        >`, and a sentence is never a move in `« »`: there they are speech, with a note."""
        meaning = self._meaning(inside)
        if meaning is False:
            return opener == "<" and looks_like_a_tag(inside)
        if isinstance(meaning, SentenceMove):
            if opener == "«":
                return True
            move = meaning.move
            return move if meaning.certain else NearMiss(self.near_misses.usage(type(move)), move)
        if opener == "«" and self._is_a_cry(inside, meaning):
            return True
        if opener == "«" and isinstance(meaning, MOVES) and not self._is_plain(inside, meaning):
            return True
        doubted = opener != "<" and isinstance(meaning, NearMiss) and meaning.doubtful
        return True if doubted else meaning

    def _is_plain(self, inside: str, move: Move) -> bool:
        return inside.lstrip()[:1].islower() and self.everyday.is_plain(move)

    def _is_a_cry(self, inside: str, meaning: Meaning) -> bool:
        """«Carica!» may be a war cry, since the move is also written without its mark."""
        plain = inside.rstrip().removesuffix("!")
        return plain != inside.rstrip() and self._meaning(plain) == meaning
