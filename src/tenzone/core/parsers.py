"""Readers for the single values of a header or a `<set>`. Each raises Mistake."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tenzone.core.tree import Accepted
from tenzone.core.value import Value
from tenzone.dice import Expression, parse, parse_input
from tenzone.wording.message import Message, Mistake, one_of, row, say
from tenzone.wording.words import Glossary, Word, key, retyped, shorten, tidy, unmarked, word

T = TypeVar("T")
Reader = Callable[[object], T]

LONGEST_NAME = 100
LARGEST = 1_000_000

NONE = word("none", "nessuno|nessuna", "aucun|aucune")
BOOLEANS = Glossary(word("true", "vero", "vrai"), word("false", "falso", "faux"))
_USUAL_DICE = tuple(Word.named(f"d{sides}") for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100))

# Spreadsheets write 5 as 5,0 or 5.00. Three zeros could be thousands, so they are refused.
_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,12})(?:[.,]00?)?")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
"""It can come from an escape in YAML or JSON, and can't be stored."""


class Gauge(Value):
    """A resource. `most` is None where only one figure was given."""

    now: int
    most: int | None = None

    @property
    def full(self) -> int:
        return self.now if self.most is None else self.most


@dataclass(frozen=True)
class Described(Generic[T]):
    """A reader that tells a form what it takes."""

    read: Reader[T]
    offers: tuple[Word, ...] = ()
    """The usual values. It may take others."""
    digits: bool = False
    pairs: bool = False
    """Whether it takes a table of single values."""
    lone: bool = False
    """Whether it also takes one value in the place of that table."""
    names: bool = False
    """Whether it takes a list of names."""
    percent: bool = False
    span: tuple[int, int] | None = None
    """For a reader of whole numbers: the least and the most."""
    explodes: bool | None = None
    """For a reader of one die: whether that die explodes."""

    def __call__(self, raw: object) -> T:
        return self.read(raw)


def offers(read: Reader[object] | None) -> tuple[Word, ...]:
    return read.offers if isinstance(read, Described) else ()


def explodes(read: Reader[object] | None) -> bool | None:
    """Whether the die that it reads explodes, or None if it reads no die."""
    return read.explodes if isinstance(read, Described) else None


def text(raw: object) -> str:
    if not isinstance(raw, str):
        raise Mistake(say("this needs a single value, not a list or a table"))
    if _HALF_CHARACTER.search(raw):
        raise Mistake(say("this holds a character that is not text"))
    return str(raw)


def _unfit(raw: object, wanted: Message) -> Mistake:
    return Mistake(say("“{value}” is not {wanted}", value=shorten(text(raw)), wanted=wanted))


def name(raw: object) -> str:
    written = retyped(text(raw))
    if len(written) > LONGEST_NAME:
        raise Mistake(say("a name has at most {most} characters", most=LONGEST_NAME))
    if all(token.isdecimal() or token in "+-,()" for token in key(unmarked(written))):
        raise _unfit(raw, say("a name: it needs a letter, or tags would take it for a number"))
    return written


def names(raw: object) -> tuple[str, ...]:
    """A list of names, or one text with commas between them."""
    items = raw if isinstance(raw, list) else text(raw).split(",")
    return tuple(name(item) for item in items if text(item).strip())


def _whole_number(written: str) -> re.Match[str] | None:
    return _WHOLE.fullmatch(tidy(written).replace("−", "-").strip())


def whole(least: int = 0, most: int = LARGEST) -> Reader[int]:
    def read(raw: object) -> int:
        found = _whole_number(text(raw))
        if not found or not least <= (number := int(found[1] + found[2])) <= most:
            raise _unfit(raw, say("a whole number from {least} to {most}", least=least, most=most))
        return number

    return Described(read, digits=least >= 0, span=(least, most))


count = whole()
signed = whole(-LARGEST)


def gauge(raw: object) -> Gauge:
    now, slash, most = text(raw).partition("/")
    if not all(map(_whole_number, (now, most) if slash else (now,))):
        raise _unfit(raw, say("a number such as 30, or current/most such as 12/30"))
    found = Gauge(signed(now), count(most) if slash else None)
    if found.now > found.full:
        raise _unfit(raw, say("current/most: the first number can't be the greater"))
    return found


def reserve(raw: object) -> Gauge:
    """A resource that never goes below 0."""
    if (found := gauge(raw)).now < 0:
        raise _unfit(raw, say("0 or more"))
    return found


def choice(*words: Word) -> Reader[str]:
    glossary = Glossary(*words)

    def read(raw: object) -> str:
        if found := glossary.find(text(raw)):
            return found.name
        raise _unfit(raw, say("one of {choices}", choices=one_of(words)))

    return Described(read, words)


def boolean(raw: object) -> bool:
    if found := BOOLEANS.find(text(raw)):
        return found.name == "true"
    raise _unfit(raw, row([one_of(BOOLEANS.words)]))


def optional(read: Reader[T]) -> Reader[T | None]:
    """Also takes the word `none`."""
    nothing = Glossary(NONE)

    def either(raw: object) -> T | None:
        return None if isinstance(raw, str) and nothing.find(raw) else read(raw)

    return Described(either, offers(read), explodes=explodes(read))


def formula(raw: object) -> Expression:
    """Dice notation, which may name sheet values."""
    found = _WHOLE.fullmatch(text(raw).strip())
    read = parse if isinstance(raw, Accepted) else parse_input
    return read(found[1] + found[2] if found else text(raw))


def dice(raw: object) -> Expression:
    """A number, or dice notation without names."""
    if (expression := formula(raw)).names:
        raise _unfit(raw, say("a number, or dice such as 2d6+1"))
    return expression


def die(*, explodes: bool) -> Reader[int]:
    """One die, as its number of sides. The rules decide whether it explodes, not the sheet."""
    shape = re.compile(r"1? ?d(?:es?)? ?(?:[0-9]+|%)" + (" ?!?" if explodes else ""))

    def read(raw: object) -> int:
        written = " ".join(key(text(raw)))
        if not shape.fullmatch(written):
            raise _unfit(raw, say("one plain die, such as d8"))
        return parse(written.replace(" ", "").rstrip("!") + "!" * explodes).dice[0].sides

    return Described(read, _USUAL_DICE, explodes=explodes)
