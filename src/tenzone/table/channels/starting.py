"""Starting a fight in a channel: from an example, from attached files, or from the community."""

import secrets
import time
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from tenzone.core import tables
from tenzone.reading import files, yaml_tree
from tenzone.reading.sheets.spreadsheet import grids
from tenzone.reading.yaml_tree import Unreadable
from tenzone.record import export_file
from tenzone.referee import opening, systems
from tenzone.referee.narrator import fault_message
from tenzone.referee.starter import example
from tenzone.store import channels as stored
from tenzone.store import fights as stored_fights
from tenzone.store.channels import Channel, HeldSeat
from tenzone.store.community.communities import Connection
from tenzone.table import following
from tenzone.table.channels import communities, panels
from tenzone.table.channels.access import Asker, ChannelAccess
from tenzone.table.channels.answers import Answer
from tenzone.table.community.starting import Starting
from tenzone.table.errors import Conflict
from tenzone.table.fights import Fights
from tenzone.table.new_fight import NewFight
from tenzone.table.uploads import Upload, main_file
from tenzone.wording.message import Message, Mistake, one_of, row, say
from tenzone.wording.words import Glossary, fold

_MOST_FAULTS = 10


class Request(NamedTuple):
    id: int
    """Discord's. Only messages that come after it are read."""
    rules: str = ""
    uploads: Sequence[Upload] = ()
    teams: Sequence[str] = ()
    language: str = "en"

    def channel(self, asker: Asker, fight: str, starter: str, told: str) -> Channel:
        return Channel(
            asker.channel, fight, starter, self.id, read=self.id, sent=self.id, told=told
        )


def refereed(fights: Fights, behind: bool = False) -> list[str]:
    """The channels that have a fight; or only those of them that may be owed something."""
    with fights.database.reading() as connection:
        return stored.public_ids(connection, behind)


def forget(fights: Fights, channel: str) -> None:
    """For one that has been deleted. Its fight stays."""
    with fights.database.writing() as connection:
        stored.remove(connection, channel)


def start(asker: Asker, request: Request) -> Answer:
    """In place of any fight there that is over. Raises Mistake."""
    last = asker.find()
    export = asker.run(_make_way) if last else None
    try:
        if request.teams:
            said = _from_community(asker, request, last)
        else:
            said = _from_header(asker, request, last)
    except Unreadable as error:
        said = [say("The fight can't start."), *map(fault_message, error.faults[:_MOST_FAULTS])]
    now = asker.find()
    replaced = now and last and now.fight != last.fight
    return Answer.saying(asker.tell, said)._replace(file=export if replaced else None)


def _make_way(access: ChannelAccess) -> Upload | None:
    """The last fight's export. For a day, its own people may still want to undo or to award."""
    is_recent = time.time() - access.session.records[-1].at < 24 * 3_600
    if not access.session.log.state.over or (is_recent and not (access.own or access.is_in_charge)):
        raise _taken()
    return panels.export(access).file


def _taken() -> Conflict:
    return Conflict(say("A fight is being played here. Use another thread, or /close it first."))


def _bind(connection: Connection, new: Channel, last: Channel | None, *seats: HeldSeat) -> None:
    now = stored.find(connection, id=new.id)
    if (now and now.fight) != (last and last.fight):
        raise _taken()
    stored.put(connection, new, seats)


def _from_community(asker: Asker, request: Request, last: Channel | None) -> list[Message]:
    if request.rules or request.uploads:
        raise Mistake(say("A community's fight has its own rules. Give only its fighters."))
    access = communities.member_access(asker)
    picks = communities.Lineup(access).picks(*request.teams)
    fight = Starting(access).start(*picks, request=str(request.id))
    with asker.fights.database.writing() as connection:
        channel = request.channel(asker, fight, access.member.id, "")
        _bind(connection, channel, last)
    return [say("The fight has begun.")]


def _from_header(asker: Asker, request: Request, last: Channel | None) -> list[Message]:
    new = _read(request)
    notes = [row([note]) for note in new.notes(asker.language or request.language)[:_MOST_FAULTS]]
    if new.read.stopped_at:
        return [say("The fight can't start."), *notes]
    founding = new.without_links(secrets.token_hex(6))
    session, rows = founding.session, stored_fights.rows_of(founding)
    # Of the posts that came with it, the channel is told only the last.
    told = following.position_before_last(session.log)
    channel = request.channel(asker, rows.fight, asker.user, told)
    is_master = not session.system.blind and session.settings.mastered
    with asker.fights.database.writing() as connection:
        stored_fights.insert_rows(connection, rows)
        _bind(connection, channel, last, *[HeldSeat(asker.user, "")] * is_master)
    begun = say("The fight has begun. Take a seat with a button under its status.")
    if is_master:
        begun = say("The fight has begun, and you are its master. You may play a fighter too.")
    return [begun, *notes]


def _read(request: Request) -> NewFight:
    language, named = request.language, _files(request.uploads)
    if chosen := main_file(request.uploads):
        if export_file.looks_like_one(chosen.data):
            new = NewFight.from_export(chosen.data)
        else:
            new = NewFight.from_text(files.decode(chosen.data), named, language)
        if request.rules and systems.find(request.rules) is not new.system:
            other = say("This file is for the rules “{rules}”.", rules=new.system.name)
            raise Mistake(other)
        return new
    if not request.rules:
        rules = one_of(systems.names())
        raise Mistake(
            say("Give the rules ({rules}), a fight file, or the community's fighters.", rules=rules)
        )
    if not request.uploads:
        return NewFight.of(example(request.rules, language), language)
    start = opening.from_tree(yaml_tree.from_python(_header(request)), files=named)
    return NewFight.of(start, language)


def _header(request: Request) -> dict[str, str]:
    """Each spreadsheet is the table that it or one of its sheets is named for, or the fighters."""
    system = systems.find(request.rules)
    words = {tables.word(system, table): table for table in tables.names(system)}
    header, known = {"rules": system.name.name}, Glossary(*words)
    for upload in request.uploads:
        try:
            sheets = [grid.sheet for grid in grids(upload.data) if grid.sheet]
        except Unreadable:
            sheets = []
        found = {words[w]: f"{upload.name}#{s}" for s in sheets if (w := known.find(s))}
        whole = known.find(PurePath(upload.name).stem)
        if not found or ("fighters" not in found and len(sheets) > len(found) and not whole):
            found[words[whole] if whole else "fighters"] = upload.name
        if twice := found.keys() & header.keys():
            table = tables.word(system, min(twice))
            raise Mistake(
                say(
                    "Two spreadsheets are taken for “{table}”. Name each for what it holds: "
                    "{tables}.",
                    table=table,
                    tables=one_of(words),
                )
            )
        header |= found
    return header


def _files(uploads: Sequence[Upload]) -> opening.Files:
    """Discord changes the spaces, accents and signs in a file's name."""

    def bare(name: str) -> str:
        return "".join(filter(str.isalnum, fold(name.replace("\\", "/").rpartition("/")[2])))

    among = opening.files_among({bare(name): data for name, data in uploads})
    return lambda name: among(bare(name))
