"""An entry as it is stored and exported: salted parts under a head, chained by hashes.

The chain covers each part's digest, so a part can be left out and the rest still be checked.
`docs/developers/verifying.md` gives the method.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from typing import Literal

import msgspec
from msgspec import Raw, Struct

from tenzone.core import codec
from tenzone.core import events as ev
from tenzone.core.dice_record import Cast
from tenzone.core.log import Entry, Log, Post
from tenzone.core.move import Move
from tenzone.core.notes import Note
from tenzone.core.state import AnyState
from tenzone.core.system import AnySystem
from tenzone.core.value import FORMAT
from tenzone.dice.sources import seed_hash
from tenzone.referee import systems
from tenzone.wording.message import Mistake, say

Kind = Literal["prose", "play", "event", "dice"]
_SALT_BYTES = 16
_MOST_REMEMBERED = 512


class Prose(Struct, omit_defaults=True):
    """Notes quote the prose, so they are kept in its part and go when it is erased."""

    text: str
    story: str
    speech: tuple[str, ...] = ()
    """Format 1 has these in place of notes."""
    notes: tuple[Note, ...] = ()
    sources: tuple[Note, ...] = ()


class Play(Struct):
    moves: tuple[Move, ...]
    undoable: bool
    mark: str
    """The running digest that the rulings' fingerprints are the start of."""


class Part(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """It has a salt and a value; or, once it is left out, only the digest of the two."""

    kind: Kind
    salt: str | None = None
    value: Raw = Raw()
    digest: str | None = None

    @property
    def shown(self) -> bool:
        return self.digest is None

    def hashed(self) -> str:
        if self.digest is not None:
            return self.digest
        return hashlib.sha256((self.salt or "").encode() + self.value).hexdigest()


class Record(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    format: int
    version: str
    """Of the rules that judged it, as `version_of` gives it."""
    number: int
    at: int
    """Seconds since 1970."""
    author: str | None
    proxy: bool
    """Whether the master posted it in the author's name."""
    moves: bool
    sealed: bool
    reveals: bool
    seed_hash: str
    """Of the seed that its dice come from."""
    parts: tuple[Part, ...]
    hash: str

    def link(self, previous: str) -> str:
        """What `hash` must be, after an entry with the hash `previous`."""
        head = msgspec.json.encode(msgspec.structs.astuple(self)[:-2]).decode()
        lines = [previous, head, *[f"{part.kind}:{part.hashed()}" for part in self.parts]]
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()

    def values(self, kind: Kind) -> Iterator[Raw]:
        return (part.value for part in self.parts if part.kind == kind and part.shown)

    @property
    def playable(self) -> bool:
        """Whether nothing is left out of it but prose."""
        return not [part for part in self.parts if part.digest is not None and part.kind != "prose"]

    def without(self, unwanted: Callable[[int, Part], object]) -> "Record":
        """Leaves out the parts for which `unwanted(place among its kind, part)` holds."""
        seen = dict.fromkeys([part.kind for part in self.parts], 0)
        parts = []
        for part in self.parts:
            gone = unwanted(seen[part.kind], part)
            parts.append(Part(part.kind, digest=part.hashed()) if gone else part)
            seen[part.kind] += 1
        return msgspec.structs.replace(self, parts=tuple(parts))


def digest_of(*values: object) -> str:
    """For what is stored, so not by way of `repr`, which changes with Python's Unicode tables."""
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()


@cache
def version_of(system: AnySystem) -> str:
    """Tenzone's, and for a plug-in's rules its package's after a space."""
    return " ".join(filter(None, (version("tenzone"), system.package)))


def system_of(rules: str, records: Sequence[Record]) -> AnySystem | None:
    """None if no such rules exist. Raises NotInstalled if the entries name a package for them."""
    try:
        return systems.load(rules)
    except KeyError:
        if records and (package := records[-1].version.partition(" ")[2]):
            raise systems.NotInstalled(rules, package) from None
        return None


def recorded(log: Log[AnyState], previous: str, seed: str, proxy: bool = False) -> Record:
    """Of the log's last entry."""
    entry = log.pages[-1].entry
    post = entry.post
    values: list[tuple[Kind, object]] = [
        ("prose", Prose(post.prose, post.story, notes=post.notes, sources=post.sources)),
        ("play", Play(post.moves, entry.undoable, log.mark.hex())),
        *[("event", event) for event in entry.events],
        *[("dice", cast) for cast in entry.casts],
    ]
    salts = os.urandom(_SALT_BYTES * len(values)).hex(" ", _SALT_BYTES).split()
    parts = [
        Part(kind, salt, Raw(codec.encode(value)))
        for (kind, value), salt in zip(values, salts, strict=True)
    ]
    reveals = ev.Unsealed in map(type, entry.events)
    head = FORMAT, version_of(log.system), entry.number, int(time.time()), post.author
    flags = proxy, post.has_moves, entry.sealed, reveals
    record = Record(*head, *flags, seed_hash(seed), tuple(parts), "")
    if log.system.package:
        # A class that a plug-in forgot to list must fail now, and not when the fight is next read.
        entry_of(record, log.system)
    return msgspec.structs.replace(record, hash=record.link(previous))


class _PlayOutline(Struct, forbid_unknown_fields=True):
    """A Play whose moves are still to be decoded: they recur, and its mark never does."""

    moves: Raw
    undoable: bool
    mark: str


_outline = msgspec.json.Decoder(_PlayOutline).decode


class EntryReader:
    """Gives the entries of one fight's records. Moves and events that recur are decoded once."""

    def __init__(self, system: AnySystem) -> None:
        self._prose, self._cast = codec.decoder(Prose, system), codec.decoder(Cast, system)
        self._event = lru_cache(_MOST_REMEMBERED)(codec.decoder(ev.Event, system))
        self._moves = lru_cache(_MOST_REMEMBERED)(codec.decoder(tuple[Move, ...], system))

    def read(self, record: Record) -> tuple[Entry, bytes]:
        """A playable record's entry, and its mark. Raises codec.Malformed."""
        held: dict[Kind, list[bytes]] = {"prose": [], "play": [], "event": [], "dice": []}
        for part in record.parts:
            if part.digest is None:
                held[part.kind].append(bytes(part.value))
        told = [*map(self._prose, held["prose"])]
        prose = told[0] if told else Prose("", "")
        try:
            (play,) = map(_outline, held["play"])
            mark = bytes.fromhex(play.mark)
        except (ValueError, RecursionError) as error:
            raise codec.Malformed(str(error)) from None
        moves = self._moves(bytes(play.moves))
        events, casts = tuple(map(self._event, held["event"])), tuple(map(self._cast, held["dice"]))
        notes = prose.notes
        if prose.speech:
            notes = (*[Note("speech", text) for text in prose.speech], *notes)
        post = Post(record.author, prose.text, moves, prose.story, notes, prose.sources)
        return Entry(record.number, post, events, record.sealed, play.undoable, casts), mark


def entry_of(record: Record, system: AnySystem) -> tuple[Entry, bytes]:
    """`EntryReader.read`, for a single record."""
    return EntryReader(system).read(record)


class Altered(Mistake):
    """What is wrong with one entry of an export, after a sentence that names the entry."""


def disagreeing(field: str) -> Altered:
    return Altered(say("Its “{field}” doesn't agree with what it holds.", field=field))
