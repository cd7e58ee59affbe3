"""A fight's seeds: making one, writing them for a header, and telling a guessable one."""

import json
import re
import secrets
from collections.abc import Sequence

from msgspec import Struct

from tenzone.wording.patterns import regex

_ENOUGH_BITS = 52
_WORD = regex(r"[A-Z]?[^\W\d_A-Z]{3,}|[A-Z]{3,}")


class Secrets(Struct, frozen=True, forbid_unknown_fields=True):
    """The seed in use, and the earlier ones. The first `revealed` of those are public."""

    seed: str
    retired: tuple[str, ...] = ()
    revealed: int = 0


def new_seed() -> str:
    """Long enough that its published hash can't be guessed back."""
    return secrets.token_hex(12)


def as_yaml(seeds: Sequence[str]) -> str:
    """The value of a header's `seed`."""
    texts = [
        seed
        if re.fullmatch(r"(?i)(?!null$)\w[\w-]*", seed)
        else json.dumps(seed, ensure_ascii=False)
        for seed in seeds
    ]
    return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"


def is_guessable(seed: str) -> bool:
    """Whether trying words, numbers and patterns against its hash would soon find it.

    It is an estimate from the seed's shape alone, so it can't know a famous sentence.
    """
    once = seed[: (seed * 2).find(seed, 1)]
    words = {word for word in _WORD.findall(once) if word.strip("abcdefABCDEF")}
    rest = _WORD.sub(lambda found: "" if found[0] in words else found[0], once)
    # A word is one of a few thousand, and a long run of letters is several words.
    bits: float = sum(11 + 2 * max(0, len(word) - 8) for word in words)
    for at, sign in enumerate(rest):
        if sign not in " -_.," and not _runs_on(rest[max(0, at - 2) : at + 1]):
            bits += 3.3 if sign.isdecimal() else 4.5
    return bits < _ENOUGH_BITS


def _runs_on(signs: str) -> bool:
    """As in 123, cba and 777."""
    if len(signs) < 3:
        return False
    first, second, third = map(ord, signs)
    return third - second == second - first and abs(third - second) <= 1
