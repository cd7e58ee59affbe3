"""The phrases that one fight's tags are made of, indexed for matching."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Generic, TypeVar

from tenzone.core.move import Move, Pick, Quoted, Slot, existing, in_use
from tenzone.core.moves import SHARED
from tenzone.wording.words import TOKEN, Key, Vocabulary, Word, key, tidy, unmarked

T = TypeVar("T")

_ARTICLES = frozenset(["the", "gli", "les", "del", "della", "des", "von", "van", "una", "une"])


class Phrases(Generic[T]):
    """Finds the phrases that start at a token, longest first. The first meaning given wins."""

    def __init__(self, meanings: Iterable[tuple[Key, T]]) -> None:
        self.meanings: dict[Key, T] = {}
        lengths: dict[str, set[int]] = {}
        for phrase, meaning in meanings:
            if phrase:
                self.meanings.setdefault(phrase, meaning)
                lengths.setdefault(phrase[0], set()).add(len(phrase))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def over(self, others: "Phrases[T]") -> "Phrases[T]":
        """These and the others. Where both have a phrase, its meaning here wins."""
        both: Phrases[T] = Phrases(())
        both.meanings = others.meanings | self.meanings
        both._lengths = others._lengths | {
            first: sorted({*lengths, *others._lengths.get(first, ())}, reverse=True)
            for first, lengths in self._lengths.items()
        }
        return both

    def at(self, tokens: Key, start: int) -> Iterator[tuple[T, int]]:
        """Each meaning, with the place after its phrase."""
        for length in self._lengths.get(tokens[start], ()) if start < len(tokens) else ():
            end = start + length
            if end <= len(tokens) and tokens[start:end] in self.meanings:
                yield self.meanings[tokens[start:end]], end


def _spelt(words: Iterable[Word]) -> list[tuple[Key, str]]:
    return [(key(unmarked(spelling)), w.name) for w in words for spelling in w.spellings]


@cache
def phrases_of(*words: Word) -> Phrases[str]:
    return Phrases(_spelt(words))


def _short_names(fighters: Sequence[Word]) -> list[tuple[Key, str]]:
    """The first or last word of a name, where only one fighter has it."""
    parts = {w.name: [t for t in TOKEN.findall(tidy(w.name)) if t.isalpha()] for w in fighters}
    owners = Counter(part for tokens in parts.values() for part in set(map(key, tokens)))
    return [
        (key(token), name)
        for name, tokens in parts.items()
        for token in tokens[:1] + tokens[-1:]
        if len(token) > 2 and token[0].isupper()
        if owners[key(token)] == 1 and key(token)[0] not in _ARTICLES
    ]


def _beside_fighters(moves: Sequence[type[Move]]) -> set[str]:
    """The kinds of name that a tag may hold with a fighter, where either may be left out."""
    tags = [
        {slot.kind for slot in move.form.slots if isinstance(slot, Pick) and not slot.required}
        for move in moves
    ]
    return {kind for kinds in tags if "fighter" in kinds for kind in kinds} - {"fighter"}


class Lexicon:
    """One fight's moves, verbs and names.

    Besides the kinds of name that slots take, a vocabulary may have these, for summaries. `attack`,
    `defence` and `support` list the techniques of each role. `attack boost` and `defence boost`
    list the supports that add power. `aimed` lists the techniques, other than attacks, that work on
    someone whom the tag names, and `area` those that have several targets. `alias` has other
    words for a zone or a hand; those of the name `?` are ambiguous, and are asked about.
    """

    def __init__(self, moves: Sequence[type[Move]], vocabulary: Vocabulary) -> None:
        self.moves = moves = existing(moves, vocabulary)
        self.vocabulary = vocabulary
        self.slots = {move: in_use(move.form.parts, vocabulary) for move in moves}
        """By move, the parts that a tag can hold in this fight."""
        self.names = {kind: Phrases(_spelt(words)) for kind, words in vocabulary.items()}
        fighters = vocabulary["fighter"]
        # In `<strike head>`, the word is the zone and not short for Head of Iron.
        rivals = {
            p[:1]
            for kind in _beside_fighters([m for m in moves if m not in SHARED])
            for p in self.names[kind].meanings
        }
        short = [pair for pair in _short_names(fighters) if pair[0] not in rivals]
        self.names["fighter"] = Phrases(_spelt(fighters) + short)
        verbs: dict[Key, list[type[Move]]] = {}
        for move in self.moves:
            if isinstance(move.form.head, Word):
                for phrase in dict.fromkeys(map(key, move.form.head.spellings)):
                    verbs.setdefault(phrase, []).append(move)
        self.verbs = Phrases(verbs.items())
        self.verbless = [move for move in self.moves if not isinstance(move.form.head, Word)]
        every = (slot for move in self.moves for slot in (move.form.head, *move.form.slots))
        self.catalogues = list(dict.fromkeys(slot for slot in every if isinstance(slot, Quoted)))
        """The slots for names that have a heading, as techniques do."""
        self.marked_names = [
            spelling
            for words in vocabulary.values()
            for w in words
            for spelling in w.spellings
            if unmarked(spelling) != spelling
        ]

    def slots_after(self, move: type[Move], head: object) -> list[Slot]:
        """The parts that a tag can hold, whose head has this value."""
        if not isinstance(move.form.head, Pick):
            return self.slots[move]
        phrase = key(unmarked(str(head)))
        return [
            slot
            for slot in self.slots[move]
            if not (needs := getattr(slot, "needs", None)) or phrase in self.names[needs].meanings
        ]

    def names_in(self, tokens: Key, kinds: Iterable[str]) -> Iterator[tuple[int, int]]:
        """The start and end of each name of these kinds among the tokens."""
        for kind, start in product(kinds, range(len(tokens))):
            yield from ((start, end) for _, end in self.names[kind].at(tokens, start))

    def named(self, kind: str) -> set[str]:
        """The names of one kind. Empty if the fight has no such kind."""
        return {word.name for word in self.vocabulary.get(kind, ())}

    @cached_property
    def words(self) -> dict[str, set[str]]:
        """The words of the moves and of the names that they take, by first letter."""
        every = [slot for move in self.moves for slot in move.form.slots]
        labels = [label for slot in every if (label := getattr(slot, "label", None))]
        names = [word for slot in self.catalogues for word in self.vocabulary[slot.kind]]
        found: dict[str, set[str]] = {}
        for phrase, _ in _spelt([*labels, *names, *self.vocabulary["fighter"]]):
            for token in phrase:
                found.setdefault(token[0], set()).add(token)
        return found
