"""Checks an exported fight, from the file alone. `docs/developers/verifying.md` has the method."""

import re
from collections import Counter
from typing import NamedTuple

from tenzone.core import codec
from tenzone.core import events as ev
from tenzone.core.dice_record import Cast
from tenzone.core.log import Post
from tenzone.core.state import AnyState
from tenzone.dice.sources import seed_hash
from tenzone.record import dice_audit
from tenzone.record.chain import Altered, Play, Record, disagreeing, entry_of, version_of
from tenzone.record.export_file import Export
from tenzone.record.replaying import Replay
from tenzone.record.settings import LONGEST_DEADLINE
from tenzone.referee import systems
from tenzone.wording.languages import LANGUAGES
from tenzone.wording.message import Message, row, say

_LAST_SECOND = 2**37
"""In the 64th century, which every calendar library can still name."""
_HASH = re.compile("[0-9a-f]{64}")
_SALT = re.compile("[0-9a-f]{32}")
_VERSION = re.compile("[0-9A-Za-z.+!-]{1,64}( [0-9A-Za-z.+!=_-]{1,200})?")
_KINDS = re.compile("prose play( event)*( dice)*")


class Run(NamedTuple):
    """The entries from `first` to `last`, which name one seed."""

    seed_hash: str
    first: int
    last: int
    dice: int = 0
    """How many faces of that seed they show."""
    left_out: int = 0
    """How many of their dice parts are left out."""


class Verification(NamedTuple):
    fault: Message | None
    """The first sign that the export has been altered."""
    entry: int | None
    """The place, from 0, of the entry at fault. None if the fault is not in one entry."""
    whole: bool
    """Whether nothing but prose is left out, so that a sound export can be played on."""
    lines: list[Message]
    """What was checked and what could not be. Empty if there is a fault."""
    ruled_otherwise: tuple[Record, ...] = ()
    """The entries that name another version, and that this one's rules don't give."""
    version: str = ""
    """This one."""
    runs: tuple[Run, ...] = ()
    """As far as any entry at fault."""
    table_dice: int = 0
    replayed: int = 0
    """How many of the first entries were judged again."""
    state: AnyState | None = None
    """As the last entry leaves it, if the export is whole and not altered."""

    @property
    def sound(self) -> bool:
        return not (self.fault or self.ruled_otherwise)

    @property
    def verdict(self) -> Message:
        if not self.ruled_otherwise:
            return self.fault or say("No sign of alteration was found.")
        return say(
            "Not confirmed: entry {number} doesn't follow the rules of this Tenzone ({ours}). It "
            "names version {version}. Either that version ruled differently, or the entry is "
            "forged: check the file with that version.",
            number=self.ruled_otherwise[0].number,
            version=self.ruled_otherwise[0].version,
            ours=self.version,
        )


def verify(export: Export) -> Verification:
    """Never raises, whatever the export holds."""
    whole = bool(export.entries) and all(record.playable for record in export.entries)
    if field := _bad_field(export):
        return Verification(file_fault(field), None, whole, [])
    check = _Check(export)
    for place, record in enumerate(export.entries):
        try:
            check.entry(place, record)
        except Exception as error:
            # A forged state can trip any line of the rules, and here it costs nothing.
            return check.failed(place, error, whole)
    if export.head != export.entries[-1].hash:
        cut = say(
            "The last entry is not the one that the file names: entries may have been cut off."
        )
        return Verification(cut, None, whole, [])
    if check.replay and whole:
        if not check.replay.session.log.state.fighters.keys() >= set(export.table.hidden):
            return Verification(file_fault("table.hidden"), None, whole, [])
        try:
            check.replay.try_playing_on()
        except Exception as error:
            return check.failed(place, error, whole)
    ours = version_of(systems.load(export.rules))
    return check.passed(whole, ours)


def _bad_field(export: Export) -> str | None:
    table = export.table
    sound = {
        "format": export.format >= 1,
        "rules": export.rules in [word.name for word in systems.names()],
        "table.language": table.language in [word.name for word in LANGUAGES],
        "table.deadline": table.deadline is None or 0 < table.deadline <= LONGEST_DEADLINE,
        "table.deadline_set": 0 <= table.deadline_set <= _LAST_SECOND,
        "seeds": all(seed and "\x00" not in seed for seed in export.seeds),
        "pasted": all(re.fullmatch("[!-~]{1,64}", digest) for digest in export.pasted),
        "entries": bool(export.entries),
    }
    return next((field for field, holds in sound.items() if not holds), None)


def file_fault(field: str) -> Message:
    return say("The file's “{field}” can't be used.", field=field)


def _entry_fault(place: int, record: Record, error: Exception) -> Message:
    if not isinstance(error, Altered):
        error = Altered(say("It is damaged ({cause}).", cause=say("a value has the wrong form")))
    author = say("the master") if record.author is None else record.author[:100]
    title = say("Entry {number} ({author}) has been altered.", number=place, author=author)
    return row([title, error.message], " ")


class _Check:
    """Takes the entries in order, and keeps count of what it could and could not check."""

    def __init__(self, export: Export) -> None:
        self._export, self._system = export, systems.load(export.rules)
        self._seeds = {seed_hash(seed): seed for seed in export.seeds}
        self._streams = dice_audit.Streams()
        self._previous = ""
        self._counts: Counter[str] = Counter()
        self._runs: list[Run] = []
        self.otherwise: list[Record] = []
        self.replay: Replay | None = None

    def entry(self, place: int, record: Record) -> None:
        """Raises Altered or Malformed, or any other error if the entry breaks the rules' code."""
        if record.number != place:
            raise Altered(say("An entry is missing or out of place here."))
        casts = [
            codec.decode(part.value, Cast, self._system) if part.shown else None
            for part in record.parts
            if part.kind == "dice"
        ]
        # The dice come first: an altered die breaks the hash too, and says more.
        dice_audit.check_faces(casts, self._seeds.get(record.seed_hash))
        if record.link(self._previous) != record.hash:
            raise Altered(say("Its hash doesn't match its content and the entry before it."))
        self._previous = record.hash
        self._check_head(record)
        self._streams.check(record, casts)
        if record.playable and self._counts["replayed"] == place:
            self._play_again(record)
        self._count(record, casts)

    def _check_head(self, record: Record) -> None:
        parts = record.parts
        plays = [codec.decode(value, Play, self._system) for value in record.values("play")]
        kinds = {type(codec.decode(raw, ev.Event, self._system)) for raw in record.values("event")}
        all_shown = all(part.shown for part in parts if part.kind == "event")
        sound = {
            "format": 1 <= record.format <= self._export.format,
            "version": _VERSION.fullmatch(record.version),
            "at": 0 <= record.at <= _LAST_SECOND,
            "seed_hash": _HASH.fullmatch(record.seed_hash),
            "parts": _KINDS.fullmatch(" ".join([part.kind for part in parts])),
            "salt": all(_SALT.fullmatch(part.salt or "") for part in parts if part.shown),
            "digest": all(_HASH.fullmatch(part.digest or "") for part in parts if not part.shown),
            "mark": all(_HASH.fullmatch(play.mark) for play in plays),
            "number": not (record.author is not None or record.moves or record.sealed)
            if record.number == 0
            else ev.Opened not in kinds,
            "proxy": record.author is not None or not record.proxy,
            "moves": all(Post(None, moves=play.moves).has_moves == record.moves for play in plays),
            "sealed": self._system.blind or not record.sealed,
            "reveals": record.reveals
            if ev.Unsealed in kinds
            else not (record.reveals and all_shown),
        }
        if field := next((field for field, holds in sound.items() if not holds), None):
            raise disagreeing(field)
        if ev.Ended in kinds and record.seed_hash not in self._seeds:
            raise Altered(say("It ends the fight, but no seed in the file matches its seed hash."))

    def _play_again(self, record: Record) -> None:
        entry, _ = entry_of(record, self._system)
        self.replay = self.replay or Replay(self._system, entry)
        if not self.replay.follows(entry):
            if record.version == version_of(self._system):
                raise Altered(say("Playing it again gives another result."))
            self.otherwise.append(record)
        self._counts["replayed"] += 1

    def _count(self, record: Record, casts: dice_audit.Casts) -> None:
        if not self._runs or self._runs[-1].seed_hash != record.seed_hash:
            self._runs.append(Run(record.seed_hash, record.number, record.number))
        run = self._runs[-1]
        self._runs[-1] = run._replace(
            last=record.number,
            dice=run.dice + sum(len(c.faces) for c in casts if c and c.stream is not None),
            left_out=run.left_out + casts.count(None),
        )
        seeded = "checked" if record.seed_hash in self._seeds else "secret"
        for cast in filter(None, casts):
            self._counts["table" if cast.stream is None else seeded] += len(cast.faces)
        self._counts["left out"] += sum(not part.shown for part in record.parts)

    def failed(self, place: int, error: Exception, whole: bool) -> Verification:
        fault = _entry_fault(place, self._export.entries[place], error)
        return Verification(fault, place, whole, [], runs=tuple(self._runs))

    def passed(self, whole: bool, version: str) -> Verification:
        return Verification(
            fault=None,
            entry=None,
            whole=whole,
            lines=self._lines(),
            ruled_otherwise=tuple(self.otherwise),
            version=version,
            runs=tuple(self._runs),
            table_dice=self._counts["table"],
            replayed=self._counts["replayed"],
            state=self.replay.session.log.state if self.replay and whole else None,
        )

    def _lines(self) -> list[Message]:
        counts, entries = self._counts, len(self._export.entries)
        lines = [
            say("Entries in an unbroken chain · {count}", count=entries),
            say("Last hash · {hash}", hash=self._export.head),
        ]
        for digest, first, last, *_ in self._runs:
            known = say("revealed") if digest in self._seeds else say("not revealed")
            span = say("entries {first} to {last}", first=first, last=last)
            lines.append(row([say("Seed hash · {hash}", hash=digest), span, known], " · "))
        lines.append(say("Dice that match their seed · {count}", count=counts["checked"]))
        if count := counts["secret"]:
            lines.append(
                say("Dice that can't be checked without their seed · {count}", count=count)
            )
        if count := counts["table"]:
            lines.append(say("Table dice, taken on trust · {count}", count=count))
        if count := counts["left out"]:
            lines.append(say("Parts left out, as hidden or erased · {count}", count=count))
        same = counts["replayed"] - len(self.otherwise)
        lines.append(say("Entries played again with the same result · {count}", count=same))
        if count := len(self.otherwise):
            lines.append(say("Entries played again with another result · {count}", count=count))
        if count := entries - counts["replayed"]:
            lines.append(say("Entries that can't be played again · {count}", count=count))
        return lines
