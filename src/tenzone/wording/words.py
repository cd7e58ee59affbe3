"""The words that players type, and what makes two spellings the same word."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from tenzone.wording.long_text import by_stretches

LONGEST_NUMBER = 9
"""In digits."""
_CLOSE = 68
"""The percentage of their letters that two spellings must share, in order, to be close."""
_FEW = 8

Key = tuple[str, ...]
"""A phrase as its folded tokens: equal keys are the same phrase."""

_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,30}m")
_QUOTES = str.maketrans(dict.fromkeys("’‘‛ʼ", "'") | dict.fromkeys("“”„", '"'))
_LOOKALIKES = _QUOTES | str.maketrans(
    {"œ": "oe", "æ": "ae", "−": "-", "–": "-", "‐": "-", "×": "x"} | dict.fromkeys("`´′", "'")
)
# Finding the few that a post holds is much quicker than translating all of it.
_LOOKALIKE = re.compile(f"[{''.join(map(chr, _LOOKALIKES))}]")

_MARKS = re.compile(r"[<>\[\]«»‹›＜＞［］≮≯﹤﹥\\\x00-\x1f\x7f-\x9f]|[*|~]{2,}|&(?=#?\w+;)")

# Apostrophes, underscores and a hyphen inside a word only separate tokens.
TOKEN = re.compile(r"[^\W\d_ʼ]+|\d+|(?<![^\W\d_])[-‐]|[-‐](?![^\W\d_])|[^\s\w'’‘‛`´′\-‐]")


def fold(text: str) -> str:
    """`text` without case, accents, invisible characters or typographic variants."""
    if text.isascii():
        return text.lower().replace("`", "'")
    plain = _LOOKALIKE.sub(lambda found: found[0].translate(_LOOKALIKES), text.casefold())
    return _IGNORED.sub("", unicodedata.normalize("NFKD", plain))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def squeezed(text: str) -> str:
    """`text` folded and without spaces, to compare it with a copy of itself."""
    return _squeeze(text) if len(text) < 5_000 else by_stretches(_squeeze.__wrapped__, text)


# The search for quotes and signatures asks for each post several times.
@lru_cache(maxsize=64)
def _squeeze(text: str) -> str:
    return "".join(fold(text).split())


def tidy(text: str) -> str:
    """`text` as it looks, with accents joined to their letters and nothing invisible."""
    return by_stretches(_tidy, text)


def _tidy(text: str) -> str:
    text = _COLOUR_CODE.sub("", text) if "\x1b" in text else text
    return text if text.isascii() else _IGNORED.sub("", unicodedata.normalize("NFC", text))


def retyped(text: str) -> str:
    """`text` with plain spaces and quotes, so that it is the same whatever saved it."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_QUOTES).split())


@lru_cache(maxsize=4096)
def key(text: str) -> Key:
    return tuple(fold(token) for token in TOKEN.findall(tidy(text)))


@lru_cache(maxsize=4096)
def unmarked(name: str) -> str:
    """`name` as a tag holds it: without brackets, or signs that a post reads as formatting."""
    return " ".join(marks_blanked(tidy(name)).split())


def marks_blanked(name: str) -> str:
    return _MARKS.sub(lambda marks: " " * len(marks[0]), name)


class Word(Struct, frozen=True):
    """One meaning and its spellings. The first spelling of a language is the one we print."""

    en: tuple[str, ...]
    it: tuple[str, ...] = ()
    fr: tuple[str, ...] = ()

    @classmethod
    def named(cls, name: str, *aliases: str) -> Self:
        """A user's own name for something, the same in every language."""
        return cls((name, *aliases))

    @property
    def name(self) -> str:
        """What the code and JSON call it."""
        return self.en[0]

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.en + self.it + self.fr

    def spelt(self, language: str) -> str:
        own = self.it if language == "it" else self.fr if language == "fr" else ()
        return (own or self.en)[0]


Vocabulary = Mapping[str, Sequence[Word]]
"""For each kind of name that a tag can hold, the names."""


def word(english: str, italian: str, french: str) -> Word:
    """A word in our three languages, with `|` between synonyms."""
    return Word(tuple(english.split("|")), tuple(italian.split("|")), tuple(french.split("|")))


class Glossary:
    """A set of words, found by any of their spellings."""

    def __init__(self, *words: Word) -> None:
        self.words = words
        self._by_key = {key(spelling): w for w in reversed(words) for spelling in w.spellings}
        self._by_name = {w.name: w for w in words}

    def find(self, text: str) -> Word | None:
        return self._by_key.get(key(text))

    def __getitem__(self, name: str) -> Word:
        return self._by_name[name]

    def nearest(self, text: str) -> str | None:
        return nearest(text, (spelling for w in self.words for spelling in w.spellings))


def nearest(text: str, spellings: Iterable[str]) -> str | None:
    """The spelling that `text` was most likely meant to be, if any is close."""
    typed, spellings = fold(text), list(spellings)
    # Every header asks this of its keys, and the library is slow to load.
    if len(spellings) <= _FEW and not any(_may_be_close(typed, fold(it)) for it in spellings):
        return None
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        text, spellings, scorer=fuzz.ratio, processor=fold, score_cutoff=_CLOSE
    )
    return found[0] if found else None


def _may_be_close(typed: str, meant: str) -> bool:
    """Whether they have enough letters in common, in any order."""
    shared = sum(min(typed.count(letter), meant.count(letter)) for letter in set(meant))
    return 200 * shared >= _CLOSE * (len(typed) + len(meant))


def misspelt(typed: str, meant: str) -> bool:
    """Whether one folded word is a slip of the finger away from another.

    Short words get less room, or ordinary speech would look like mistyped moves.
    """
    if typed == meant or abs(len(typed) - len(meant)) > 2 or min(len(typed), len(meant)) < 2:
        return False
    from rapidfuzz.distance import OSA

    slips = OSA.distance(typed, meant, score_cutoff=2)
    if slips != 1:
        return slips == 2 and len(meant) >= 8
    if len(meant) >= 5 or sorted(typed) == sorted(meant):
        return len(meant) >= 3
    return len(meant) >= 3 and (typed[0] == meant[0] or typed == meant[1:])


def shorten(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
