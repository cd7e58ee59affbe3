"""`tenzone export`, `tenzone import` and `tenzone verify`."""

import sys
from io import BytesIO
from pathlib import Path
from typing import IO, TYPE_CHECKING

from tenzone.cli import db_options
from tenzone.cli.commands import Argument, Option, command
from tenzone.cli.console import STOPPED, print_json, warn
from tenzone.cli.output import new_file
from tenzone.cli.shared_options import JSON
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, say

if TYPE_CHECKING:
    from tenzone.table.new_fight import NewFight

UNCONFIRMED = 3

_ZIP = b"PK\x03\x04"


@command(
    say("tenzone export FIGHT [OPTIONS]"),
    say("Print a stored fight or community as a file, to keep, verify or import."),
    Argument(
        "fight",
        "FIGHT",
        say("A link of the fight, or an id from tenzone host list or tenzone host community list."),
        dashed=True,
    ),
    Option("--as viewer", "NAME", say("With an id: only what this fighter may see.")),
    Option(
        "--output",
        "FILE",
        say("Write it to this new file. A community needs one, since it is a zip."),
    ),
    db_options.DATABASE,
)
def export(
    tell: Translator, fight: str, viewer: str | None, output: str | None, db: str | None
) -> None:
    from tenzone.record import export_file
    from tenzone.table.actors import link_or_host
    from tenzone.table.community.hosting import HostedCommunities

    with db_options.opened(db) as fights:
        if (hosted := HostedCommunities(fights)).has(fight):
            if viewer or not output:
                raise Mistake(say("A community is exported with --output FILE, and no --as."))
            with new_file(output) as file:
                left_out = hosted.export(fight, file, tell)
            for omission in left_out:
                warn(tell(omission.message))
            return
        _, found, damage = fights.export(link_or_host(fight), viewer)
    if damage:
        warn(tell(damage.report))
        last = len(found.entries) - 1
        warn(tell(say("This export holds its sound part, up to entry {number}.", number=last)))
    if output:
        with new_file(output) as file:
            file.write(export_file.written(found))
    else:
        sys.stdout.write(export_file.written(found).decode())


@command(
    say("tenzone import FILE [OPTIONS]"),
    say("Store an exported fight or community, or a fight file. Print the new links."),
    Argument("file", "FILE", say("The file. Use - for standard input."), dashed=True),
    db_options.DATABASE,
    db_options.PUBLIC_URL,
    JSON,
)
def import_fight(
    tell: Translator, file: str, db: str | None, public_url: str | None, json: bool
) -> None:
    public = db_options.public_address(public_url)
    if _is_on_disk(file) and _read_bytes(file, len(_ZIP)) == _ZIP:
        with Path(file).open("rb") as source:
            return _import_community(source, db, public, json, tell)
    if (data := _read_bytes(file)).startswith(_ZIP):
        return _import_community(BytesIO(data), db, public, json, tell)
    new = _read(data, file, tell)
    with db_options.opened(db, create=True) as fights:
        fight, seated = fights.run(fights.create(new), lambda a: (a.fight, a.seating.all_links()))
    links = [
        {"role": s.role, "fighter": s.fighter, "token": t, "url": db_options.link(public, t)}
        for s, t in seated
    ]
    if json:
        return print_json({"id": fight, "links": links})
    roles = {"master": say("master"), "spectator": say("spectator")}
    for link in links:
        print(harmless(f"{link['fighter'] or tell(roles[str(link['role'])])}  {link['url']}"))
    return None


def _is_on_disk(name: str) -> bool:
    """A zip that is can be read a part at a time, and so be of any size."""
    return name != "-" and Path(name).is_file()


def _import_community(
    source: IO[bytes], db: str | None, public: str | None, json: bool, tell: Translator
) -> None:
    from tenzone.table.community.access import MemberAccess
    from tenzone.table.community.importing import import_community

    with db_options.opened(db, create=True) as fights:
        token, notes = import_community(fights, source, uploaded=False)
        member = MemberAccess(fights, token).member
    for note in notes:
        warn(harmless(tell(note)))
    url = db_options.link(public, token, "c")
    if json:
        print_json({"id": member.community, "member": member.name, "token": token, "url": url})
    else:
        print(harmless(f"{member.name}  {url}"))


def _read(data: bytes, file: str, tell: Translator) -> "NewFight":
    from tenzone.reading.files import decode
    from tenzone.record import export_file
    from tenzone.referee.narrator import at_line
    from tenzone.referee.opening import files_in
    from tenzone.table.new_fight import NewFight

    if export_file.looks_like_one(data):
        new = NewFight.from_export(data)
    else:
        new = NewFight.from_text(decode(data), files_in(Path(file).parent), tell.language)
    if stop := new.read.stopped_at:
        raise Mistake(at_line(stop.line, stop.refusal.message))
    for note in new.notes(tell.language):
        warn(note)
    return new


@command(
    say("tenzone verify FILE [OPTIONS]"),
    say(
        "Check the dice and the entries of an exported fight.\n\n"
        "Exit status: 0 if it is sound, 1 if it has been altered, 2 if the file can't be read, "
        "3 if it has rulings that only another version could confirm."
    ),
    Argument("file", "FILE", say("The exported fight. Use - for standard input."), dashed=True),
    JSON,
)
def verify(tell: Translator, file: str, json: bool) -> int:
    from tenzone.record import export_file, verifying

    export = export_file.from_bytes(_read_bytes(file))
    report = verifying.verify(export)
    lines = [tell(line) for line in report.lines]
    if json:
        found = {
            "sound": report.sound,
            "verdict": tell(report.verdict),
            "altered": report.fault is not None,
            "entry": report.entry,
            "ruled_otherwise": [record.number for record in report.ruled_otherwise],
            "whole": report.whole,
        }
        print_json({**found, "head": export.head, "lines": lines})
    else:
        for line in (*lines, tell(report.verdict)):
            print(harmless(line))
    return STOPPED if report.fault else 0 if report.sound else UNCONFIRMED


def _read_bytes(name: str, most: int | None = None) -> bytes:
    """An export's bytes, or its first ones. The name `-` is standard input. Raises Mistake."""
    from tenzone.reading import files
    from tenzone.reading.yaml_tree import Unreadable
    from tenzone.record.export_file import LARGEST_EXPORT

    most = most or LARGEST_EXPORT + 1
    if name == "-":
        return sys.stdin.buffer.read(most)
    try:
        with Path(name).open("rb") as file:
            return file.read(most)
    except (OSError, ValueError):
        # The reader of fight files stops at a smaller size, but has words for each cause.
        try:
            return files.read_bytes(Path(name))
        except Unreadable as error:
            raise error.of_file(name) from None
