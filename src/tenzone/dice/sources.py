"""The three sources of faces: a seed, the players' own table, and a fast one for simulation."""

import hashlib
import hmac
import random
from collections.abc import Sequence

from tenzone.dice.die import Die, Rolled, Source
from tenzone.wording.message import Mistake, say


def seed_hash(seed: str) -> str:
    """What a fight publishes of its seed while the seed is secret."""
    return hashlib.sha256(seed.encode("utf-8", "replace")).hexdigest()


class Seeded(Source):
    """Faces that anyone who learns the seed can work out again.

    Face number `n` (from 0) is HMAC-SHA256(seed, "`stream`:`n`") as a big-endian number, modulo
    the sides, plus 1. With 256 bits the modulo's bias is far below anything measurable.
    """

    def __init__(self, seed: str, stream: str, first: int = 0) -> None:
        self._seed = seed.encode("utf-8", "replace")
        self.stream = stream
        self._stream = stream.encode("utf-8", "replace")
        self.drawn = first

    def face(self, sides: int) -> int:
        digest = hmac.digest(self._seed, b"%b:%d" % (self._stream, self.drawn), "sha256")
        self.drawn += 1
        return int.from_bytes(digest) % sides + 1


class Fast(Source):
    """Faces from Python's own generator: quick and repeatable, but not checkable by players."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed).random

    def face(self, sides: int) -> int:
        return int(self._random() * sides) + 1


class DiceOwed(Exception):
    """The reported faces ran out. `dice` are still to be rolled."""

    def __init__(self, dice: Sequence[Die] = ()) -> None:
        super().__init__()
        self.dice = tuple(dice)


class BadFace(Mistake):
    """A reported face is not on its die. `index` is its place among the faces."""

    def __init__(self, face: int, sides: int, index: int) -> None:
        cause = say("A d{sides} has no face {face}: it shows 1 to {sides}.", face=face, sides=sides)
        super().__init__(cause)
        self.face, self.sides, self.index = face, sides, index


class Reported(Source):
    """Faces that someone rolled at the table, in order; then `fallback`'s, if there is one."""

    def __init__(self, faces: Sequence[int], fallback: Source | None = None) -> None:
        self._faces = faces
        self._fallback = fallback
        self.used = 0

    def face(self, sides: int) -> int:
        if self.used == len(self._faces):
            if self._fallback is None:
                raise DiceOwed
            return self._fallback.face(sides)
        face = self._faces[self.used]
        if not 1 <= face <= sides:
            raise BadFace(face, sides, self.used)
        self.used += 1
        return face

    def roll(self, dice: Sequence[Die]) -> tuple[Rolled, ...]:
        rolled: list[Rolled] = []
        for die in dice:
            try:
                rolled.append(self.throw(die))
            except DiceOwed:
                raise DiceOwed(dice[len(rolled) :]) from None
        return tuple(rolled)
