"""Moves that are worded as a sentence: `<I strike at the head of Bruna with my sword>`."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from tenzone.core import move as slots
from tenzone.core.move import Move
from tenzone.core.moves import End, Undo, Yield
from tenzone.reading.tags.grammar import SPEECH_ENDS, Tag, read_move, words_of
from tenzone.reading.tags.lexicon import Lexicon, Phrases
from tenzone.wording import everyday
from tenzone.wording.patterns import regex
from tenzone.wording.words import Key, Word, key

_MOST_TOKENS = 60
_MOST_VERBS = 4
_MOST_PARTS = 8
_BARE_WORDS = regex(r"[^\W\d_][\w '’,+-]{2,200}\w")
_FINAL = (Yield, End, Undo)


class SentenceMove(NamedTuple):
    """The move that a sentence means. Unless it is `certain`, it is only to be suggested."""

    move: Move
    certain: bool = False


class Verb(NamedTuple):
    move: type[Move]
    spelling: str
    """As a tag has it. Empty for a move that is only a name."""
    general: bool = False
    """Whether it is an everyday word for the move, and not its own."""


class _Candidate(NamedTuple):
    """One way to read a sentence as a move."""

    move: Move
    start: int
    end: int
    """Where its verb stands."""
    parts: int
    """How many names and numbers the move takes from the sentence."""
    spare: Key
    """The words after the verb that are not the fight's, nor small ones."""


class SentenceReader:
    """Reads brackets that are worded as sentences. Speech starts with a capital and ends with a
    mark, so the less a bracket looks like that, the more readily it is taken for a move."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._named = [m for m in lexicon.verbless if isinstance(m.form.head, slots.Quoted)]
        self._named += [move for move in lexicon.moves if move.needs]
        """The moves whose tag needs no verb, and starts with a name such as a technique's."""
        self._parts: dict[type[Move], Phrases[str]] = {}

    def plain(self, tag: Tag) -> Tag | None:
        """The tag without its subject and articles, if it has any and reads as no exclamation."""
        tokens = tag.tokens
        if len(tokens) > _MOST_TOKENS or tokens[-1] in SPEECH_ENDS:
            return None
        start = at = self._after_own_subject(tokens)
        swaps: list[tuple[int, str]] = []
        while at < len(tokens) - 1:
            if name := next(self._names.at(tokens, at), None):
                at = name[1]
                continue
            # In `<tirato uno 5 6>`, the first word is a face.
            counts = tokens[at] in everyday.NUMBERS and tokens[at + 1].isdecimal()
            article = tokens[at] in everyday.DETERMINERS or tokens[at] in everyday.CONTRACTED
            if at > start and article and not counts:
                swaps.append((at, everyday.CONTRACTED.get(tokens[at], "")))
            at += 1
        if start == len(tokens) or not (start or swaps):
            return None
        for at, text in reversed(swaps):
            first, end = tag.spans[at]
            tag = tag._replace(text=f"{tag.text[:first]}{text} {tag.text[end:]}")
        return Tag.of(tag.text[tag.spans[start][0] :].replace(" '", " ").replace(" ’", " "))

    def understood(self, tag: Tag, plain: Tag) -> SentenceMove | None:
        """The move, if all of `plain` reads as one. It is not certain for `<Attack the Demon>`,
        which could be an order, or for `<I yield>`, which could be a cry."""
        if (move := read_move(plain, self._lexicon)) is None:
            return None
        own = tag.tokens[0] in everyday.FIRST_PERSON and len(plain.tokens) > 1
        return SentenceMove(move, (own or tag.is_lower) and not isinstance(move, _FINAL))

    def guessed(self, tag: Tag) -> SentenceMove | bool:
        """The move in a sentence that has other words too. A bool is speech: true if it earns a
        note."""
        tokens, lower = tag.tokens[:_MOST_TOKENS], tag.is_lower
        exclaimed = tag.tokens[-1] in SPEECH_ENDS
        spoken = not everyday.OF_SPEECH.isdisjoint(tokens) or self._calls_someone(tokens)
        if exclaimed and spoken and not lower:
            return False
        candidate = max(self._candidates(tokens), key=_rank, default=None)
        if candidate is None:
            named = (any(self._names.at(tokens, at)) for at in range(len(tokens)))
            return lower and not exclaimed and len(tokens) > 1 and any(named)
        leads = everyday.LEADING.issuperset(tokens[: candidate.start])
        if lower:
            armed = not everyday.WITH.isdisjoint(tokens[candidate.end :])
            meant = bool(candidate.parts) or (leads and (armed or not candidate.spare))
        else:
            own = tokens[0] in everyday.FIRST_PERSON and candidate.end > candidate.start
            doubts = bool(candidate.spare) or candidate.end == candidate.start
            meant = leads and candidate.parts + (own and not doubts) > doubts
        if meant and not spoken and not (exclaimed and (not lower or tag.tokens[-1] != ".")):
            return SentenceMove(candidate.move)
        if exclaimed:
            return lower or (leads and bool(candidate.parts))
        return lower or bool(candidate.parts) or (leads and candidate.end > candidate.start)

    def _after_own_subject(self, tokens: Key) -> int:
        """`mi difendo` is the poster's move, and `mi attacca` somebody else's."""
        if tokens[0] in everyday.FIRST_PERSON:
            return 1 + (len(tokens) > 1 and tokens[1] in everyday.REFLEXIVE)
        return int(tokens[0] == "mi" and len(tokens) > 1 and tokens[1].endswith("o"))

    def _calls_someone(self, tokens: Key) -> bool:
        """As in “take that, Bruna” or “Bruna, run”."""
        fighters = self._lexicon.names["fighter"]
        if any(tokens[end : end + 1] == (",",) for _, end in fighters.at(tokens, 0)):
            return True
        return any(
            SPEECH_ENDS.issuperset(tokens[end:])
            for at, token in enumerate(tokens)
            if token == ","
            for _, end in fighters.at(tokens, at + 1)
        )

    def _candidates(self, tokens: Key) -> Iterator[_Candidate]:
        found = [
            (verbs, at, end)
            for at in range(len(tokens))
            for verbs, end in self.verbs.at(tokens, at)
        ]
        bare = [Verb(move, "") for move in self._named]
        for verbs, start, end in [*found[:_MOST_VERBS], (bare, 0, 0)]:
            for verb in verbs:
                if candidate := self._candidate(verb, tokens, start, end):
                    yield candidate

    def _candidate(self, verb: Verb, tokens: Key, start: int, end: int) -> _Candidate | None:
        """The verb with as many of the names and numbers after it as still make a move."""
        parts, spare = self._separated(verb.move, tokens, end)
        for count in range(min(len(parts), _MOST_PARTS), -1, -1):
            # Several techniques in one move need a sign between them.
            for joint in (" ", " + ")[: 1 + (count > 1)]:
                text = self._joined(verb.move, parts[:count], joint)
                tag = Tag.of(f"{verb.spelling} {text}")
                if tag.tokens and type(move := read_move(tag, self._lexicon)) is verb.move:
                    assert move is not None
                    return _Candidate(move, start, end, count, spare)
        return None

    def _joined(self, move: type[Move], parts: list[Key], joint: str) -> str:
        kinds = [s.kind for s in (move.form.head, *move.form.slots) if isinstance(s, slots.Quoted)]
        quoted = [p for p in parts if any(p in self._lexicon.names[k].meanings for k in kinds)]
        others = [part for part in parts if part not in quoted]
        return " ".join([joint.join(map(" ".join, quoted)), *map(" ".join, others)])

    def _separated(self, move: type[Move], tokens: Key, at: int) -> tuple[list[Key], Key]:
        """What the move's slots could take, and the words that nothing in the fight could."""
        phrases = self._parts_of(move)
        counts = any(
            isinstance(s, slots.Number | slots.Faces | slots.Duration)
            for s in self._lexicon.slots[move]
        )
        parts: list[Key] = []
        spare: list[str] = []
        while at < len(tokens):
            token, end = tokens[at], at + 1
            if found := next(phrases.at(tokens, at), None):
                end = found[1]
                parts.append(tokens[at:end])
            elif token.isdecimal() and (counts or parts[-1:] == [("x",)]):
                parts.append((token,))
            elif counts and token in everyday.NUMBERS and self._is_a_count(move, tokens, at):
                parts.append((everyday.NUMBERS[token],))
            elif name := next(self._names.at(tokens, at), None):
                end = name[1]
            elif (
                token.isalpha() and token not in self._small and (token,) not in self.verbs.meanings
            ):
                spare.append(token)
            at = end
        return parts, tuple(spare)

    def _is_a_count(self, move: type[Move], tokens: Key, at: int) -> bool:
        """`une` is a number only before what a move counts."""
        labelled = (kind for kind, _ in self._parts_of(move).at(tokens, at + 1))
        return (
            everyday.NUMBERS[tokens[at]] != "1"
            or tokens[at] in ("one", "uno")
            or "label" in labelled
        )

    def _parts_of(self, move: type[Move]) -> Phrases[str]:
        if move not in self._parts:
            head = (move.form.head,) if move in self._named else ()
            found: list[tuple[Key, str]] = []
            for slot in (*head, *move.form.slots):
                if isinstance(slot, slots.Pick | slots.Quoted):
                    found += [(name, "name") for name in self._lexicon.names[slot.kind].meanings]
                else:
                    found += [(phrase, "label") for phrase in words_of(slot, self._lexicon)]
            self._parts[move] = Phrases(found)
        return self._parts[move]

    @cached_property
    def _names(self) -> Phrases[bool]:
        kinds = self._lexicon.names.items()
        named = (names for kind, names in kinds if kind not in ("setting", "alias"))
        return Phrases((phrase, True) for names in named for phrase in names.meanings)

    @cached_property
    def _small(self) -> frozenset[str]:
        links = {token for spelling in slots.AT.spellings for token in key(spelling)}
        small = everyday.DETERMINERS | everyday.OF_FIGHTING | {"s", "of", "di", "de"}
        return small.union(links, everyday.CONTRACTED)

    @cached_property
    def verbs(self) -> Phrases[list[Verb]]:
        """Each form of each verb, with the moves that it may mean."""
        own: list[tuple[Word, Verb]] = []
        for move in self._lexicon.moves:
            head = move.form.head
            words = self._lexicon.vocabulary[head.kind] if isinstance(head, slots.Pick) else [head]
            own += [(word, Verb(move, word.name)) for word in words if isinstance(word, Word)]
        return _conjugated(*own)


@lru_cache(maxsize=16)
def _conjugated(*own: tuple[Word, Verb]) -> Phrases[list[Verb]]:
    """Most fights of a system have the same verbs, which have thousands of forms."""
    by_name = {verb.spelling: verb for _, verb in own if not verb.move.master_only}
    borrowed = [
        (word, by_name[name]._replace(general=True))
        for word, names in everyday.SYNONYMS
        for name in names
        if name in by_name
    ]
    forms: dict[Key, list[Verb]] = {}
    for word, verb in (*own, *borrowed):
        for form in dict.fromkeys(everyday.conjugated(word)):
            verbs = forms.setdefault(form, [])
            if len(verbs) < _MOST_VERBS and all(verb[:2] != old[:2] for old in verbs):
                verbs.append(verb)
    return Phrases(forms.items())


def _rank(candidate: _Candidate) -> tuple[bool, bool, int]:
    """Higher is better. Among equals the first wins: the first verb, in its own meaning."""
    return (
        not candidate.move.master_only,
        candidate.parts > 0 and candidate.end > candidate.start,
        candidate.parts,
    )


def looks_like_a_tag(inside: str) -> bool:
    """Whether it is words in lower case with no mark after them, perhaps after a number."""
    words = re.sub(r"^[0-9]+ +", "", inside)
    return _BARE_WORDS.fullmatch(words) is not None and words[0].islower()
