"""Cutting a line into pieces: the fight's names and verbs, counts, and the words between them."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import product, takewhile
from typing import Literal, NamedTuple

from tenzone.core import move as slots
from tenzone.core.move import Move
from tenzone.core.moves import SHARED, Yield
from tenzone.reading.tags.grammar import Tag
from tenzone.reading.tags.lexicon import Lexicon, Phrases
from tenzone.reading.tags.sentence_moves import SentenceReader, Verb
from tenzone.wording import everyday, summary_words
from tenzone.wording.label_words import KINDS
from tenzone.wording.words import LONGEST_NUMBER, TOKEN, Key, Word, fold, key

Role = Literal["attack", "defence", "support", ""]
_Name = Literal["technique", "verb", "fighter", "detail", "flag", "counted", "heading"]
_Numeral = Literal["digits", "sign", "number", "amount", "times", "count", "ordinal", "quoted"]
Kind = summary_words.Part | _Name | _Numeral
"""What a piece is, beyond `Part`. A zone or a hand is a `detail`; `accelerations` is `counted`;
`Limit` is a `heading`, and the figure after it is `quoted`; an `amount` has a unit; a `count`
stands before what it counts, and `times` after it."""

BREAKS = ("stop", "and")
HEADS = ("technique", "verb")
_ROLES: dict[str, Role] = {"attack": "attack", "defend": "defence", "take": "defence"}
FAINT: tuple[Kind, ...] = ("the", "small")


class Meaning(NamedTuple):
    """What a word or phrase stands for. `value` is spelt as in a tag, and a `general` verb fits any
    move of its role."""

    kind: Kind
    value: str = ""
    role: Role = ""
    move: type[Move] | None = None
    general: bool = False


class Piece(NamedTuple):
    """The fields of a Meaning, then its place, its tokens, and whether it is in round brackets."""

    kind: Kind
    value: str
    role: Role
    move: type[Move] | None
    general: bool
    start: int
    end: int
    tokens: Key
    enclosed: bool = False

    def turned(self, kind: Kind, value: str = "") -> "Piece":
        return Piece(*Meaning(kind, value), self.start, self.end, self.tokens, self.enclosed)


NOTHING = Piece(*Meaning("stop"), 0, 0, ())
"""What lies beyond either end of a line."""


def beside(pieces: list[Piece], at: int, step: int, passing: tuple[Kind, ...] = FAINT) -> Piece:
    """The next piece (`step` 1) or the one before (-1), skipping a few of the `passing` kinds."""
    for place in range(at + step, at + 6 * step, step):
        if not 0 <= place < len(pieces):
            break
        if pieces[place].kind not in passing:
            return pieces[place]
    return NOTHING


class PieceCutter:
    def __init__(self, lexicon: Lexicon, sentences: SentenceReader) -> None:
        self.lexicon = lexicon
        self._roles: dict[str, Role] = {
            name: role for role in ("attack", "defence", "support") for name in lexicon.named(role)
        }
        self._moves = [
            move
            for move in lexicon.moves
            if move is Yield or not (move.master_only or move in SHARED)
        ]
        roles, has_zones = frozenset(self._roles.items()), "zone" in lexicon.names
        language = _language(sentences.verbs, tuple(self._moves), roles, has_zones)
        self._phrases = Phrases(self._of_the_fight()).over(language)

    @cached_property
    def _head_words(self) -> set[str]:
        """The longest word of each technique and verb."""
        meanings = self._phrases.meanings.items()
        return {max(phrase, key=len) for phrase, meaning in meanings if meaning.kind in HEADS}

    def may_have_a_head(self, text: str) -> bool:
        """Whether a piece of it could be a technique or a verb: a quick test, for story."""
        return not self._head_words.isdisjoint(map(fold, TOKEN.findall(text)))

    def cut(self, text: str) -> list[Piece]:
        pieces = list(self._plain(Tag.of(text)))
        return _with_numbers(pieces) if any(p.kind in _NUMERIC for p in pieces) else pieces

    def _plain(self, tag: Tag) -> Iterator[Piece]:
        tokens, at, depth = tag.tokens, 0, 0
        while at < len(tokens):
            token = tokens[at]
            meaning, end = next(self._phrases.at(tokens, at), None) or (_lone(token), at + 1)
            if tokens[at : at + 2] in (("-", ">"), ("=", ">")):
                meaning, end = Meaning("arrow"), at + 2
            elif token == ")" and not depth:
                # As in `1) Wall 2) Kunai`.
                meaning = Meaning("stop")
            depth = max(0, depth + (token == "(") - (token == ")"))
            yield Piece(
                *meaning, tag.spans[at][0], tag.spans[end - 1][1], tokens[at:end], depth > 0
            )
            at = end

    def _of_the_fight(self) -> Iterator[tuple[Key, Meaning]]:
        names = self.lexicon.names
        for slot in self.lexicon.catalogues:
            for phrase, name in names[slot.kind].meanings.items():
                yield phrase, Meaning("technique", name, self._roles.get(name, ""))
            yield from _spelt(slot.label, Meaning("heading"))
            for figure, label in product(slot.figures, slot.label.spellings):
                for spelling, colon in product(figure.spellings, ": "):
                    yield key(f"{label}{colon}{spelling}"), Meaning("quoted", figure.name)
        for phrase, name in names["fighter"].meanings.items():
            yield phrase, Meaning("fighter", name)
        for move in self._moves:
            head = move.form.head
            if isinstance(head, slots.Pick):
                for phrase, name in names[head.kind].meanings.items():
                    general = len(phrase) == 1 and phrase[0] in summary_words.GENERAL
                    yield phrase, _verb(self._roles, move, name, general)
            elif isinstance(head, Word) and head.name != "use":
                yield from _spelt(head, _verb(self._roles, move, head.name))
            yield from self._of_slots(move)
        for kind in filter(None, (move.needs for move in self._moves)):
            # It may be aimed at anyone, as an attack is.
            for phrase, name in names[kind].meanings.items():
                yield phrase, Meaning("technique", name, "attack")
        for phrase, name in names["alias"].meanings.items() if "alias" in names else ():
            yield phrase, Meaning("doubt" if name == "?" else "detail", name)

    def _of_slots(self, move: type[Move]) -> Iterator[tuple[Key, Meaning]]:
        for slot in move.form.slots:
            match slot:
                case slots.Pick() if slot.kind not in ("fighter", move.needs):
                    for phrase in self.lexicon.names[slot.kind].meanings:
                        yield phrase, Meaning("detail", " ".join(phrase))
                case slots.Flag():
                    yield from _spelt(slot.label, Meaning("flag", slot.label.name))
                case slots.Number(label=Word() as label):
                    for phrase, meaning in _spelt(label, Meaning("counted", label.name)):
                        # Players cut a long word short: `2 accél.`
                        short = [(phrase[0][:5],), (f"{phrase[0][:5]}s",)] * (len(phrase[0]) > 9)
                        yield from ((spelling, meaning) for spelling in (phrase, *short))


@lru_cache(maxsize=16)
def _language(
    verbs: Phrases[list[Verb]],
    moves: tuple[type[Move], ...],
    roles: frozenset[tuple[str, Role]],
    has_zones: bool,
) -> Phrases[Meaning]:
    """Most fights of a system share these, which are thousands."""
    return Phrases(_of_the_language(verbs, moves, dict(roles), has_zones))


def _of_the_language(
    verbs: Phrases[list[Verb]],
    moves: tuple[type[Move], ...],
    roles: dict[str, Role],
    has_zones: bool,
) -> Iterator[tuple[Key, Meaning]]:
    yield from ((phrase, Meaning(part)) for phrase, part in summary_words.PARTS.items())
    for phrase, number in summary_words.ALL_OF.items():
        yield phrase, Meaning("times", str(number))
    for word, number in summary_words.TIMES.items():
        yield (word,), Meaning("times", str(number))
    for word, number in summary_words.ORDINALS.items():
        yield (word,), Meaning("ordinal", str(number))
    for phrase, meant in verbs.meanings.items():
        if verb := next((verb for verb in meant if verb.move in moves), None):
            meaning = _verb(roles, verb.move, verb.spelling, verb.general)
            yield phrase, Meaning("doing") if verb.spelling == "use" else meaning
    for verb in verbs.meanings.get(("attack",), [])[:1]:
        blow = _verb(roles, verb.move, verb.spelling, general=True)
        yield from ((key(word), blow) for word in summary_words.BLOWS)
    yield from (((word,), Meaning("against")) for word in summary_words.DODGES)
    if not has_zones:
        yield from (((word,), Meaning("colour")) for word in summary_words.BODY)


def _verb(
    roles: dict[str, Role], move: type[Move], spelling: str, general: bool = False
) -> Meaning:
    named = isinstance(move.form.head, slots.Pick)
    role = (roles if named else _ROLES).get(spelling, "")
    return Meaning("verb", spelling, role, move, general)


def _spelt(word: Word, meaning: Meaning) -> Iterator[tuple[Key, Meaning]]:
    return ((key(spelling), meaning) for spelling in word.spellings)


def _lone(token: str) -> Meaning:
    if token.isdecimal():
        return Meaning("digits", token) if len(token) <= LONGEST_NUMBER else Meaning("unknown")
    if token in everyday.NUMBERS:
        return Meaning("digits", everyday.NUMBERS[token])
    if token in ("-", "—", "="):
        return Meaning("sign")
    return Meaning("unknown" if token.isalnum() else "small")


_NUMERIC = ("digits", "sign", "counted", "heading", "flag")
_BOOKKEEPING = ("figure", "heading", "quoted", "amount")
_NOT_YES = (*_BOOKKEEPING, "number", "no")
_TO_A_FIGURE: tuple[Kind, ...] = (*FAINT, "arrow", "sign", "plus", "at", "of")


def _with_numbers(pieces: list[Piece]) -> list[Piece]:
    """Give each number a kind by its neighbours. Those of `Chakra: 100 - 8 = 92` are `figure`s."""
    for at, piece in enumerate(pieces):
        if piece.kind == "digits":
            pieces[at] = _number(pieces, at)
    for at, piece in enumerate(pieces):
        after = beside(pieces, at, 1, (*FAINT, "arrow"))
        if piece.kind == "sign":
            pieces[at] = piece.turned("small" if after.kind in _BOOKKEEPING else "stop")
        elif piece.kind == "flag" and piece.value in KINDS and after.kind in _NOT_YES:
            # `nindo: 2` may be the points that are left.
            pieces[at] = piece.turned("doubt")
        elif piece.kind == "counted" and at and pieces[at - 1].tokens in _ONE:
            pieces[at] = piece.turned("detail", f"1 {piece.value}")
    return pieces


_ONE = (("un",), ("una",), ("une",), ("an",))


def _is_a_sum(pieces: list[Piece], at: int) -> bool:
    """Whether `16 - 15 = 1` starts here."""
    terms = takewhile(lambda p: p.kind in ("digits", "sign", "plus"), pieces[at + 1 : at + 12])
    return [piece.tokens for piece in terms][2:].count(("=",)) > 0


def _number(pieces: list[Piece], at: int) -> Piece:
    piece = pieces[at]
    last, following = beside(pieces, at, -1, ()), beside(pieces, at, 1, ())
    before, after = beside(pieces, at, -1, _TO_A_FIGURE), beside(pieces, at, 1, (*FAINT, "of"))
    if last.tokens == ("/",) and at > 1 and pieces[at - 2].kind in _BOOKKEEPING:
        return piece.turned("figure")
    for label in (following, beside(pieces, at, -1, ("arrow", "x"))):
        if label.kind == "counted":
            pieces[pieces.index(label, max(0, at - 6))] = label.turned("small")
            return piece.turned("detail", f"{piece.value} {label.value}")
    if following.tokens[:1] == ("d",) or last.tokens == ("d",):
        return piece.turned("figure")
    if last.kind == "x" and (last.end == piece.start or following.kind != "figure"):
        return piece.turned("times", piece.value)
    if following.kind == "x":
        counts = beside(pieces, at + 1, 1).kind in ("technique", "verb")
        return piece.turned("count" if counts else "times", piece.value)
    if following.start == piece.end and set(following.tokens) <= summary_words.ORDINAL_ENDINGS:
        pieces[at + 1] = following.turned("small")
        return piece.turned("ordinal", piece.value)
    if following.tokens == (")",) and following.kind == "stop":
        return piece.turned("stop")
    if before.kind == "heading":
        return piece.turned("quoted", piece.value)
    if following.kind in ("technique", "blows"):
        return piece.turned("count" if following.kind == "technique" else "times", piece.value)
    if after.kind in ("figure", "heading"):
        return piece.turned("amount", piece.value)
    signed = last.kind in ("sign", "plus") and last.end == piece.start
    if before.kind in _BOOKKEEPING or signed:
        return piece.turned("figure")
    if following.kind in ("sign", "plus") and _is_a_sum(pieces, at):
        return piece.turned("figure")
    if last.tokens == ("|",) and following.tokens in (("|",), ()):
        # A table's cells. The rules check the first, so a count there is not lost.
        cell = beside(pieces, at - 1, -1, ())
        if cell.kind in ("technique", "quoted", "figure"):
            return piece.turned("quoted" if cell.kind == "technique" else "figure", piece.value)
    if piece.enclosed:
        return piece.turned("quoted" if before.kind == "technique" else "figure", piece.value)
    return piece.turned("number", piece.value)
