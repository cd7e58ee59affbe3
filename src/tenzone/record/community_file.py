"""An exported community, as a zip file: its label, a file of lines for each kind of thing that it
keeps, and an export of each fight. It is read and written a line or a fight at a time."""

import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any, Literal, TypeVar, dataclass_transform

import msgspec
from msgspec import Meta, Struct

from tenzone.core.value import FORMAT, newer_format
from tenzone.reading.files import LARGEST_FILE
from tenzone.record import export_file, json_faults
from tenzone.record.export_file import LARGEST_EXPORT, Export
from tenzone.record.settings import LONGEST_DEADLINE
from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.words import shorten

T = TypeVar("T")
LABEL, LEFT_OUT = "community.json", "left-out.txt"
LARGEST_UNPACKED = LARGEST_EXPORT
"""Of an upload as a whole, and of each fight in any other file."""
LONGEST_LINE = 10_000_000
MOST_VALUES = 1_000_000
"""In all of an upload but its fights. Checking one can take most of a kilobyte of memory."""

Id = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{1,64}\Z")]
Name = Annotated[str, Meta(pattern=r"\A[^\x00]{1,500}\Z")]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Moment = Annotated[int, Meta(ge=0, le=2**37)]
Values = dict[str, Any]
Cause = Literal["sealed", "damaged", "lost"]


@dataclass_transform(frozen_default=True)
class Filed(Struct, frozen=True, forbid_unknown_fields=True):
    """One line. Its fields are named as the columns that it is stored in."""


class FiledMember(Filed):
    id: Id
    name: Name
    role: Literal["staff", "player"]
    joined: Moment


class FiledRow(Filed):
    chapter: Name
    name: Name
    place: Count
    content: Values


class FiledCharacter(Filed):
    id: Id
    player: Id | None
    name: Name
    sheet: Values | None
    proposal: Values | None
    dead: bool
    won: Count
    lost: Count
    drawn: Count
    revision: Count


class FiledHappening(Filed):
    character: Id
    revision: Count
    at: Moment
    kind: Name
    member: Id | None
    fight: Id | None
    before: Values
    after: Values


class FiledChallenge(Filed):
    id: Id
    challenger: Id
    challenged: Id
    made: Moment
    deadline: Annotated[int, Meta(ge=1, le=LONGEST_DEADLINE)] | None


class FiledFight(Filed):
    fight: Id
    started: Moment
    mastered: bool
    carried: Values | None
    outdated: bool


class FiledCasting(Filed):
    fight: Id
    fighter: Name
    character: Id | None
    player: Id | None


class FiledFormerPlayer(Filed):
    fight: Id
    fighter: Name
    until: Count
    player: Id | None


class FiledMastersPost(Filed):
    fight: Id
    number: Count
    member: Id | None


SECTIONS: dict[type[Filed], str] = {
    FiledMember: "members.jsonl",
    FiledRow: "book.jsonl",
    FiledCharacter: "characters.jsonl",
    FiledHappening: "history.jsonl",
    FiledChallenge: "challenges.jsonl",
    FiledFight: "fights.jsonl",
    FiledCasting: "cast.jsonl",
    FiledFormerPlayer: "former-players.jsonl",
    FiledMastersPost: "masters-posts.jsonl",
}
"""A line refers only to those of the sections before its own, or to a fight."""


class Omission(Filed):
    title: Name
    why: Cause

    @property
    def message(self) -> Message:
        causes = {
            "sealed": say(
                "it stops where choices were last revealed, since the later ones are secret. "
                "After an import, whatever was posted since must be posted again."
            ),
            "damaged": say("it is damaged, so only its part before the damage is in the file."),
            "lost": say("this server can't read it, so it is not in the file."),
        }
        return say("{place}: {text}", place=self.title, text=causes[self.why])


class CommunityLabel(Filed):
    tenzone: Literal["community"]
    format: Annotated[int, Meta(ge=2)]
    name: Name
    rules: Name
    language: Name
    created: Moment
    settings: Values
    exporter: Id | None
    """The member who made the file, or None for the host."""
    lines: dict[str, int]
    """How many each section has."""
    left_out: tuple[Omission, ...]


class _Version(Struct):
    tenzone: Literal["community"]
    format: int


def fight_path(fight: str) -> str:
    return f"fights/{fight}.json"


class Packer(zipfile.ZipFile):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, "w", zipfile.ZIP_DEFLATED)

    def add_lines(self, kind: type[Filed], lines: Iterable[Filed]) -> int:
        count = 0
        with self.open(SECTIONS[kind], "w", force_zip64=True) as section:
            for line in lines:
                section.write(msgspec.json.encode(line) + b"\n")
                count += 1
        return count

    def add_fight(self, fight: str, export: Export) -> None:
        self.writestr(fight_path(fight), export_file.written(export))

    def add_value(self, name: str, value: object) -> None:
        self.writestr(name, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


class Unusable(Mistake):
    def __init__(self, place: Message | str, cause: Message) -> None:
        fault = say("{place}: {text}", place=place, text=cause)
        super().__init__(say("Nothing has been imported. {cause}", cause=fault))


def line_of(kind: type[Filed], number: int) -> Message:
    return say("{name}, line {line}", name=SECTIONS[kind], line=number)


_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError)


class Unpacker:
    """Its methods raise Mistake. It checks the file's shape, and not what the file says."""

    def __init__(self, file: IO[bytes], uploaded: bool) -> None:
        try:
            self._zip = zipfile.ZipFile(file)
        except (*_BROKEN_ZIP, NotImplementedError):
            raise Mistake(
                say("This is not the zip file of a community, or it is cut off before its end.")
            ) from None
        self._uploaded, self._values = uploaded, 0
        sizes = [part.file_size for part in self._zip.infolist()]
        if uploaded and (sum(sizes) > LARGEST_UNPACKED or max(sizes, default=0) > LARGEST_FILE):
            large = say(
                "Unpacked, this file holds more than {most} MB, or more than {part} MB in one "
                "part. Whoever runs the server may be able to import it, with tenzone import.",
                most=LARGEST_UNPACKED // 10**6,
                part=LARGEST_FILE // 10**6,
            )
            raise Mistake(large)
        # Some browsers unpack what they download, and zipping the folder again keeps its name.
        labels = [name for name in self._zip.namelist() if name.rpartition("/")[2] == LABEL]
        self._folder = min(labels, key=len, default="").removesuffix(LABEL)
        if not labels:
            other = say(
                "This zip file has no {name}, so it is not the export of a whole community.",
                name=LABEL,
            )
            raise Mistake(other)
        self._count(data := self._whole(LABEL, LONGEST_LINE))
        if (found := _decoded(data, _Version, LABEL).format) > FORMAT:
            raise newer_format(found)
        self.label = _decoded(data, CommunityLabel, LABEL)

    def _count(self, data: bytes) -> None:
        """Before they are read. A blank line counts too, since it takes time."""
        self._values += sum(map(data.count, b",[{\n"))
        if self._uploaded and self._values > MOST_VALUES:
            many = say(
                "Apart from its fights, this file holds more than {most} values. Whoever runs "
                "the server may be able to import it, with tenzone import.",
                most=MOST_VALUES,
            )
            raise Mistake(many)

    @contextmanager
    def _part(self, name: str) -> Iterator[IO[bytes]]:
        try:
            info = self._zip.getinfo(self._folder + name)
        except KeyError:
            raise Unusable(name, say("there is no such file")) from None
        # Python unpacks the other methods with no bound, whatever size the zip states.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unusable(name, say("it has a password, or is packed in an unusual way"))
        try:
            with self._zip.open(info) as part:
                yield part
        except Mistake:
            raise
        except _BROKEN_ZIP:
            raise Unusable(name, say("it is damaged")) from None
        except RuntimeError:
            raise Unusable(name, say("it has a password, or is packed in an unusual way")) from None

    def _whole(self, name: str, most: int) -> bytes:
        with self._part(name) as part:
            if len(data := part.read(most + 1)) > most:
                raise Unusable(name, say("a part holds too much"))
        return data

    def lines(self, kind: type[Filed]) -> Iterator[tuple[int, Filed]]:
        """Each with its number, from 1."""
        name, count = SECTIONS[kind], 0
        with self._part(name) as part:
            for number, line in enumerate(iter(lambda: part.readline(LONGEST_LINE), b""), 1):
                self._count(line)
                if line.removeprefix(BOM_UTF8).strip():
                    count += 1
                    yield number, _decoded(line, kind, line_of(kind, number))
        if count != self.label.lines.get(name):
            raise Unusable(name, say("lines have been added or cut off"))

    def fight(self, fight: str) -> Export:
        data = self._whole(name := fight_path(fight), LARGEST_UNPACKED)
        try:
            return export_file.from_bytes(data)
        except Mistake as mistake:
            raise Unusable(shorten(name, 100), mistake.message) from None


def _decoded(data: bytes, kind: type[T], place: Message | str) -> T:
    text = ""
    try:
        return msgspec.json.decode(text := data.decode("utf-8-sig"), type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unusable(place, json_faults.cause_of(error, text)) from None
