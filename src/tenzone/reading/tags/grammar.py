"""Reading the inside of one bracket as a move, by the moves' own forms."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from tenzone.core import move as slots
from tenzone.core.move import Move, Slot
from tenzone.dice import DiceError, parse
from tenzone.reading.tags.lexicon import Lexicon, phrases_of
from tenzone.wording.patterns import regex
from tenzone.wording.words import LONGEST_NUMBER, TOKEN, Key, Word, fold, key, word, word_set

_AND = word("and|,|&", "e", "et")
# A comma can't follow the verb itself, since «Attack, Bo» is speech.
_WITH = word("with", "con", "avec")
_WITH_OR_AND = Word(_WITH.spellings + _AND.spellings)
_UNITS = {
    word("m|min|minute|minutes", "minuti|minuto", "mn"): 1,
    word("h|hour|hours", "ore|ora", "heure|heures"): 60,
    word("d|day|days", "g|giorno|giorni", "j|jour|jours"): 24 * 60,
    word("w|week|weeks", "settimana|settimane|sett", "semaine|semaines|sem"): 7 * 24 * 60,
}
_MINUTES = {unit.name: minutes for unit, minutes in _UNITS.items()}
_DICE_LIKE = regex(r"\d ?d(?:es?)?\b|\d ?d(?:es?)?[\d%]|\bd(?:es?)? ?[\d%]")
_CLOSING: dict[Key, Key] = {("(",): (")",), ("[",): ("]",)}
_LONGEST_ROLL = 40
"""In tokens, where a caption follows."""
_CAPTION = regex(r"[#,:(]? ?(?P<words>[^\W\d_]{2}(?:[^\W\d_]|[ '’-]){1,58})\)? *")
_OF_DICE = word_set(
    "plus minus times keep drop reroll explode exploding highest lowest adv dis advantage "
    "disadvantage piu meno tieni scarta vantaggio svantaggio moins fois garde avantage desavantage"
)
"""A player who writes these means them to change the roll."""

SPEECH_ENDS = frozenset('!?.…"')

Found = Iterator[tuple[Any, int]]
"""Each way to read a slot: its value, and the place of the next token."""


class Tag(NamedTuple):
    """A bracket's inside, as folded tokens with their spans in `text`."""

    text: str
    tokens: Key
    spans: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, text: str) -> Self:
        found = list(TOKEN.finditer(text))
        return cls(text, tuple([fold(m[0]) for m in found]), tuple([m.span() for m in found]))

    @property
    def is_lower(self) -> bool:
        return self.text.lstrip()[0].islower()

    def written(self, first: int, end: int) -> str:
        return self.text[self.spans[first][0] : self.spans[end - 1][1]]

    def after(self, first: int) -> "Tag":
        """A few tokens from `first` on: enough to tell whether a verb starts there."""
        return Tag(self.text, self.tokens[first : first + 12], self.spans[first : first + 12])

    def with_text(self, first: int, end: int, text: str) -> "Tag":
        before, after = self.text[: self.spans[first][0]], self.text[self.spans[end - 1][1] :]
        return Tag.of(f"{before} {text} {after}")


def read_move(tag: Tag, lexicon: Lexicon) -> Move | None:
    """The move that all of the tag reads as. Longer names and verbs are tried first."""
    for move, found, start in heads(tag, lexicon):
        parts = lexicon.slots_after(move, next(iter(found.values()), None))
        fields = _fill(tag, start, parts, found, lexicon)
        if fields is not None:
            return move(**fields)
    return None


def read_parts(move: Move, tag: Tag, lexicon: Lexicon) -> dict[str, Any] | None:
    """The fields that all of the tag gives to this move's optional slots."""
    head = getattr(move, move.form.head.field) if isinstance(move.form.head, Slot) else None
    parts = lexicon.slots_after(type(move), head)
    optional = [s for s in parts if s in move.form.slots and not slots.is_required(s)]
    return _fill(tag, 0, optional, {}, lexicon)


def heads(tag: Tag, lexicon: Lexicon) -> list[tuple[type[Move], dict[str, Any], int]]:
    """The moves that the tag begins like, each with its head's field and the place after it.

    The longest comes first, so a technique called `Attack of Doom` is not taken for `attack`.
    """
    found: list[tuple[type[Move], dict[str, Any], int]] = []
    for move in lexicon.verbless:
        head = move.form.head
        assert isinstance(head, Slot)
        found += [(move, {head.field: value}, end) for value, end in _read(head, tag, 0, lexicon)]
    for move in lexicon.moves:
        # Its name says which move it is, so the verb may be left out.
        if move.needs and any(lexicon.names[move.needs].at(tag.tokens, 0)):
            found.append((move, {}, 0))
    for moves, end in lexicon.verbs.at(tag.tokens, 0):
        found += [(move, {}, end) for move in moves]
    return sorted(found, key=lambda head: -head[2])


def _fill(
    tag: Tag,
    at: int,
    empty: Sequence[Slot],
    found: dict[str, Any],
    lexicon: Lexicon,
    links: Word = _WITH,
) -> dict[str, Any] | None:
    """Read the `empty` slots from `at` on, in any order. One of `links` may come first."""
    if at == len(tag.tokens):
        return None if any(map(slots.is_required, empty)) else found
    linked = (end for _, end in phrases_of(links).at(tag.tokens, at) if end < len(tag.tokens))
    for start in (at, *linked):
        for slot in empty:
            others = [other for other in empty if other is not slot]
            for value, end in _read(slot, tag, start, lexicon):
                fields = _fill(
                    tag, end, others, {**found, slot.field: value}, lexicon, _WITH_OR_AND
                )
                if fields is not None:
                    return fields
    return None


def _read(slot: Slot, tag: Tag, at: int, lexicon: Lexicon) -> Found:
    tokens = tag.tokens
    match slot:
        case slots.Pick():
            yield from _pick(slot, tokens, at, lexicon)
        case slots.Number(unit=Word() as unit):
            for number, end in _number(tokens, at):
                yield from ((number, last) for _, last in phrases_of(unit).at(tokens, end))
                yield number, end
        case slots.Number():
            yield from _labelled(slot.label, tokens, at) if slot.label else _number(tokens, at)
        case slots.Times() if tokens[at : at + 1] in (("x",), ("*",)):
            yield from _number(tokens, at + 1)
        case slots.Flag():
            yield from ((True, end) for _, end in phrases_of(slot.label).at(tokens, at))
        case slots.Faces():
            yield from _faces(tokens, at)
        case slots.Duration():
            yield from _duration(tokens, at)
        case slots.Quoted():
            yield from _quoted(slot, tokens, at, lexicon)
        case slots.Rest():
            start = at + (tokens[at] in ("=", "to", ":") and at + 1 < len(tokens))
            text = " ".join(tag.text[tag.spans[start][0] :].split())
            if slot.dice:
                yield from _before_a_caption(tag, start)
            if not slot.dice or _reads_as_dice(text, lexicon):
                yield text, len(tokens)
        case slots.Caption() if found := _CAPTION.fullmatch(tag.text, tag.spans[at][0]):
            if not _OF_DICE.intersection(tokens[at:]):
                yield " ".join(found["words"].split()), len(tokens)


def _before_a_caption(tag: Tag, start: int) -> Found:
    """Each way to read dice that are followed by a caption, as in `1d20+5 perception`."""
    for end in range(min(len(tag.tokens) - 1, start + _LONGEST_ROLL), start, -1):
        apart = tag.spans[end - 1][1] < tag.spans[end][0] or tag.tokens[end] in (",", ":")
        if apart and _CAPTION.fullmatch(tag.text, tag.spans[end][0]):
            text = " ".join(tag.written(start, end).split())
            with suppress(DiceError):
                if _DICE_LIKE.search(fold(text)) and parse(text):
                    yield text, end


def _number(tokens: Key, at: int) -> Found:
    if at < len(tokens) and tokens[at].isdecimal() and len(tokens[at]) <= LONGEST_NUMBER:
        yield int(tokens[at]), at + 1


def _labelled(label: Word, tokens: Key, at: int) -> Found:
    for _, end in phrases_of(label).at(tokens, at):
        yield from _number(tokens, end)
    for number, end in _number(tokens, at):
        yield from ((number, last) for _, last in phrases_of(label).at(tokens, end))


def _pick(slot: slots.Pick, tokens: Key, at: int, lexicon: Lexicon) -> Found:
    names = lexicon.names[slot.kind]
    leads = phrases_of(slot.lead).at(tokens, at) if slot.lead else ()
    for start in (at, *(end for _, end in leads)):
        for name, end in names.at(tokens, start):
            if slot.many is None:
                yield name, end
                continue
            picked, after = [name], end
            while more := next(names.at(tokens, after), None) or next(
                (m for _, on in phrases_of(_AND).at(tokens, after) for m in names.at(tokens, on)),
                None,
            ):
                picked.append(more[0])
                after = more[1]
            yield tuple(picked), after
            if after != end:
                yield (name,), end


def _faces(tokens: Key, at: int) -> Found:
    """Bare faces, or as a dice bot prints them: `2d6 (3, 4) + 1d4 (1) + 2 = 10`."""
    yield from _bare_faces(tokens, at)
    faces: tuple[int, ...] = ()
    while rolled := _faces_of_dice(tokens, at + (bool(faces) and tokens[at : at + 1] == ("+",))):
        faces, at = faces + rolled[0], rolled[1]
    if faces:
        while tokens[at : at + 1] in (("+",), ("-",), ("=",)) and any(_number(tokens, at + 1)):
            at += 2
        yield faces, at


def _faces_of_dice(tokens: Key, at: int) -> tuple[tuple[int, ...], int] | None:
    """The faces of one `2d6 (3, 4)`, and its end. Their number must fit: fewer may be a total."""
    count, at = next(_number(tokens, at), (1, at))
    if tokens[at : at + 1] != ("d",) or not any(_number(tokens, at + 1)):
        return None
    explodes = tokens[at + 2 : at + 3] == ("!",)
    at += 2 + explodes
    at += 3 * (tokens[at : at + 2] == (">", "="))
    at += tokens[at : at + 1] in ((":",), ("=",))
    closing = _CLOSING.get(tokens[at : at + 1])
    for faces, end in _bare_faces(tokens, at + bool(closing)):
        fits = len(faces) == count or (explodes and len(faces) > count)
        if fits and closing in (None, tokens[end : end + 1]):
            return faces, end + bool(closing)
    return None


def _bare_faces(tokens: Key, at: int) -> Found:
    faces: list[int] = []
    while found := next(_number(tokens, at), None):
        faces.append(found[0])
        at = found[1] + (tokens[found[1] : found[1] + 1] in ((",",), (";",)))
    if faces:
        yield tuple(faces), at


def _duration(tokens: Key, at: int) -> Found:
    minutes, start = 0, at
    while (count := next(_number(tokens, at), None)) and (
        unit := next(phrases_of(*_UNITS).at(tokens, count[1]), None)
    ):
        minutes, at = minutes + count[0] * _MINUTES[unit[0]], unit[1]
    if at > start:
        yield minutes, at
        if tokens[at - 1] == "h":
            yield from ((minutes + more, end) for more, end in _number(tokens, at) if more < 60)


def _quoted(slot: slots.Quoted, tokens: Key, at: int, lexicon: Lexicon) -> Found:
    names = lexicon.names[slot.kind]
    for first, end in names.at(tokens, at):
        quote, after = _quote(slot, first, tokens, end)
        quotes = [quote]
        while tokens[after : after + 1] == ("+",) and (
            more := next(names.at(tokens, after + 1), None)
        ):
            quote, after = _quote(slot, more[0], tokens, more[1])
            quotes.append(quote)
        yield tuple(quotes), after


def _quote(slot: slots.Quoted, name: str, tokens: Key, at: int) -> tuple[slots.Quote, int]:
    """A name, with the `(Limit: 4)` after it if there is one."""
    if tokens[at : at + 1] == ("(",):
        for _, end in phrases_of(slot.label).at(tokens, at + 1):
            end += tokens[end : end + 1] == (":",)
            for figure, last in (*_number(tokens, end), *phrases_of(*slot.figures).at(tokens, end)):
                if tokens[last : last + 1] == (")",):
                    return slots.Quote(name, figure), last + 1
    return slots.Quote(name), at


def _reads_as_dice(text: str, lexicon: Lexicon) -> bool:
    """Bad dice are still a roll, to be refused with the cause. “Roll over” is speech."""
    try:
        expression = parse(text)
    except DiceError:
        words = sum(token.isalpha() and len(token) > 3 for token in key(text))
        return words < 2 and (bool(_DICE_LIKE.search(fold(text))) or text[0] in "0123456789(")
    known = lexicon.names["setting"].meanings
    return any(map(str.isdecimal, key(text))) or all(key(n) in known for n in expression.names)


def words_of(slot: Slot | Word, lexicon: Lexicon) -> Iterator[Key]:
    """Every phrase that a slot can take."""
    words: Sequence[Word | None] = ()
    if isinstance(slot, Slot) and not slots.in_use([slot], lexicon.vocabulary):
        return
    match slot:
        case Word():
            words = (slot,)
        case slots.Pick():
            yield from lexicon.names[slot.kind].meanings
            words = (slot.lead, _AND if slot.many else None)
        case slots.Quoted():
            yield from (*lexicon.names[slot.kind].meanings, ("+", "(", ":", ")"))
            words = (slot.label, *slot.figures)
        case slots.Number():
            words = (slot.label, slot.unit)
        case slots.Flag():
            words = (slot.label,)
        case slots.Duration():
            words = tuple(_UNITS)
        case slots.Times():
            yield ("x",)
    yield from (key(spelling) for w in words if w for spelling in w.spellings)
