"""Finding the fighter, or the master, that a written name stands for."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import islice

from tenzone.core.header import MOST_FIGHTERS
from tenzone.core.parsers import LONGEST_NAME
from tenzone.core.state import AnyState
from tenzone.core.vocabulary import MASTER
from tenzone.reading.markup import without_formatting
from tenzone.wording.patterns import regex
from tenzone.wording.words import TOKEN, Key, Word, fold, key, misspelt


class Nobody(Enum):
    NOBODY = "nobody"


NOBODY = Nobody.NOBODY

Author = str | None
"""A fighter's name, or None for the master."""

_NUMBERS = frozenset(map(str, range(2, MOST_FIGHTERS + 1)))
_DISCRIMINATOR = regex(r"#\d{4}\s*$")
_SPEECH = regex(r"[«»“”\"<>()\[\]!?,]")
_APART = regex(r"[^\w\s'’.#!?,:&+\"“”«»-]+| - ")
"""What sets a name apart from a clan, a tag or a role: a bracket, a bar, a dash or an emoji."""


_folded = lru_cache(maxsize=4096)(fold)


def _letters(name: str) -> Key:
    return tuple([token for token in key(name) if token.isalnum()])


class Posters:
    """The names under which a fight's fighters and master may post. They include each name that
    a summon could get, such as `Wolf` and `Wolf 2`, since a thread is read before it is played."""

    def __init__(self, state: AnyState) -> None:
        masters = [*MASTER.spellings, *filter(None, [state.setup.master, *state.setup.master_also])]
        spellings: dict[str, Author] = dict.fromkeys(masters)
        for fighter in state.fighters.values():
            spellings |= dict.fromkeys((fighter.name, *fighter.also), fighter.name)
        # A fighter's name comes after the master's, so it takes the place of an equal one.
        ordered = sorted(spellings.items(), key=lambda pair: pair[1] is not None)
        self._creatures = {key(name): name for name in state.creatures}
        self._lasting = {name for name, fighter in state.fighters.items() if not fighter.summoned}
        ordered[:0] = [(name, name) for name in state.creatures]
        self._authors: dict[Key, Author] = {key(name): author for name, author in ordered}
        self._most_tokens = max(map(len, self._authors)) + bool(self._creatures)
        self._first_tokens = {name[0] for name in self._authors if name}
        self._undecorated: dict[Key, Author | Nobody] = {}
        for name, _ in ordered:
            bare, author = _letters(without_formatting(name)), self._authors[key(name)]
            if bare and self._undecorated.setdefault(bare, author) != author:
                self._undecorated[bare] = NOBODY
        free = [name for name in masters if self._authors[key(name)] is None]
        self.master = state.setup.master or (free[0] if free else MASTER.name)
        """What rulings call the master."""
        usual = all(self._authors[key(name)] is None for name in MASTER.spellings)
        self.master_word = MASTER if usual and not state.setup.master else Word.named(self.master)

    def find(self, name: str) -> Author | Nobody:
        return self._find(key(name))

    def _find(self, name: Key) -> Author | Nobody:
        return self._authors[name] if name in self._authors else self._numbered(name)

    def _numbered(self, name: Key) -> str | Nobody:
        creature = self._creatures.get(name[:-1]) if self._creatures else None
        return f"{creature} {name[-1]}" if creature and name[-1] in _NUMBERS else NOBODY

    def is_summon(self, author: Author) -> bool:
        """For an author that was found here. It may not be in the fight."""
        return author is not None and author not in self._lasting

    def find_decorated(self, name: str) -> Author | Nobody:
        """Also finds `**Ada**`, `[b]Ada[/b]`, `Ada 🦊` and `ada#1234`."""
        if (author := self.find(name)) is not NOBODY:
            return author
        bare = without_formatting(_DISCRIMINATOR.sub("", name))
        if _SPEECH.search(bare) and (author := self.find(bare.replace("*", " "))) is NOBODY:
            return NOBODY
        letters = _letters(bare)
        return self._undecorated.get(
            letters, self._numbered(letters) if author is NOBODY else author
        )

    def knows(self, name: str) -> bool:
        """Whether `find_decorated` finds a poster."""
        return self.find_decorated(name) is not NOBODY

    def find_in_label(self, label: str) -> Author | Nobody:
        """Also finds `Ada | Crows` and `[GDR] Ada`, if no other poster is named. `Ada Rossi` may
        be someone else, and so may `Luca [GM]`."""
        if (author := self.find_decorated(label)) is not NOBODY:
            return author
        parts = [part for part in _APART.split(label) if part.strip()]
        named = {found[0] for found in self.mentions(label)}
        if len(parts) < 2 or len(named) != 1:
            return NOBODY
        (author,) = named
        parts = parts[:1] if author is None else parts
        return author if any(self.find_decorated(part) == author for part in parts) else NOBODY

    def may_be_in(self, text: str) -> bool:
        """Whether a short text has the first word of any poster's name. Quicker than `mentions`."""
        return not self._first_tokens.isdisjoint(map(_folded, TOKEN.findall(text)))

    def mentions(self, text: str) -> Iterator[tuple[Author, int, int]]:
        """Each poster that a short text names, with where the name starts and ends."""
        end = 0
        for token in TOKEN.finditer(text):
            starts = token.start() >= end and _folded(token[0]) in self._first_tokens
            if starts and (found := self.leading(text[token.start() :])):
                end = token.start() + found[1]
                yield found[0], token.start(), end

    def leading(self, text: str) -> tuple[Author, int] | None:
        """The author whose name `text` begins with, and where the name ends. The longest wins."""
        tokens = list(islice(TOKEN.finditer(text, 0, 2 * LONGEST_NAME), self._most_tokens))
        folded = tuple([fold(token[0]) for token in tokens])
        for length in range(len(tokens), 0, -1):
            if (author := self._find(folded[:length])) is not NOBODY:
                return author, tokens[length - 1].end()
        return None

    def resembling(self, name: str) -> Author | Nobody:
        """Whose name this could be a misspelling of, a part of, or a longer form of."""
        typed = key(name)
        for known, author in self._authors.items():
            if misspelt("".join(typed), "".join(known)) or "".join(typed) == "".join(known):
                return author
        for known, author in self._authors.items():
            shared = [t for t in typed if any(t == k or misspelt(t, k) for k in known)]
            is_part = len(shared) == len(typed) and any(len(token) > 3 for token in shared)
            if is_part or (len(known) > 1 and typed[:1] == known[:1] == typed):
                return author
        return NOBODY
