"""Exporting a community, or one member's part of it. No file holds a link or a live seed."""

from collections.abc import Collection, Iterable, Iterator
from typing import IO

import msgspec
from msgspec.structs import replace

from tenzone.core.value import FORMAT
from tenzone.core.view import Viewer
from tenzone.record import community_file as file
from tenzone.record import exporting
from tenzone.record.community_file import Omission, Packer
from tenzone.record.export_file import Export
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee import systems
from tenzone.store.community import keeping, players
from tenzone.store.community.communities import Connection, Member
from tenzone.store.database import Database, Unavailable
from tenzone.store.rows import Rows, must_be_readable
from tenzone.table import salvage
from tenzone.table.community.characters import PRIVATE
from tenzone.table.community.seats import masters
from tenzone.table.errors import Gone
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake


def pack_community(
    database: Database, community: str, exporter: str | None, to: IO[bytes], tell: Translator
) -> list[Omission]:
    """As it stood at one moment. Returns what the file lacks, and says so in the file.

    The `exporter` is a member of staff, or None for the host, from whom nothing is sealed.
    """
    with database.snapshot() as snapshot, Packer(to) as packer:
        own = keeping.row_of(snapshot, community)
        must_be_readable(own.format)
        sealed: set[str] = set()
        if exporter and systems.find(own.rules).blind:
            fights = keeping.lines(snapshot, file.FiledFight, community)
            sealed = {line.fight for line in fights if not line.mastered}
            sealed.update(_played_by(snapshot, community, exporter))
        left_out: dict[str, Omission] = {}
        lengths: dict[str, int] = {}
        for fight, title in keeping.titles(snapshot, community).items():
            export, why = _playable(database, snapshot, fight, fight in sealed)
            if export:
                packer.add_fight(fight, export)
                lengths[fight] = len(export.entries)
            if why:
                left_out[fight] = Omission(f"{title} ({fight})", why)
        lost, counts = {fight for fight, left in left_out.items() if left.why == "lost"}, {}
        for kind, name in file.SECTIONS.items():
            lines = keeping.lines(snapshot, kind, community)
            if kind in (file.FiledFight, file.FiledCasting, file.FiledFormerPlayer):
                lines = (line for line in lines if line.fight not in lost)
            if kind is file.FiledFormerPlayer:
                lines = _within(lines, lengths)
            if kind is file.FiledMastersPost:
                lines = (line for line in lines if line.number < lengths.get(line.fight, 0))
            counts[name] = packer.add_lines(kind, lines)
        about = own.name, own.rules, own.language, own.created, msgspec.json.decode(own.settings)
        omissions = tuple(left_out.values())
        label = file.CommunityLabel("community", FORMAT, *about, exporter, counts, omissions)
        packer.add_value(file.LABEL, label)
        return _told(packer, omissions, tell)


def _within(
    lines: Iterable[file.FiledFormerPlayer], lengths: dict[str, int]
) -> Iterator[file.FiledFormerPlayer]:
    """Posts made after the end of a fight that was cut are its present players'."""
    ended = set()
    for line in lines:
        if (part := (line.fight, line.fighter)) not in ended:
            yield replace(line, until=min(line.until, lengths[line.fight]))
        if line.until >= lengths[line.fight]:
            ended.add(part)


def _played_by(snapshot: Connection, community: str, member: str) -> dict[str, str]:
    """By fight, one of the member's fighters."""
    cast = keeping.lines(snapshot, file.FiledCasting, community, player=member)
    return {part.fight: part.fighter for part in cast}


def _playable(
    database: Database, snapshot: Connection, fight: str, sealed: bool
) -> tuple[Export | None, file.Cause | None]:
    """As much of a fight as can be played on from, and why that is not all of it."""
    why: file.Cause | None = None
    try:
        session = _sound(snapshot, fight)
    except Mistake:
        try:
            session, why = salvage.sound_part(database, fight), "damaged"
        except Mistake:
            return None, "lost"
    if sealed and session.log.sealing:
        # Whether anything is sealed just now is a secret too, so the file is the same either way.
        return exporting.without_sealed(session), why or "sealed"
    return exporting.export(session, Viewer(master=True)), why


def _sound(snapshot: Connection, fight: str) -> RecordedSession:
    """It passes by the cache, which so many fights would empty. Raises Mistake."""
    if (rows := Rows.read(snapshot, fight)) is None:
        raise Gone
    return rows.session()


def _told(packer: Packer, omissions: Collection[Omission], tell: Translator) -> list[Omission]:
    if omissions:
        packer.writestr(file.LEFT_OUT, "".join(f"{tell(left.message)}\n" for left in omissions))
    return [*omissions]


def pack_member(
    database: Database, member: Member, to: IO[bytes], tell: Translator
) -> list[Omission]:
    """Their characters and histories, and each fight that they had a part in, as they may
    see it today."""
    community, left_out = member.community, []
    with database.snapshot() as snapshot, Packer(to) as packer:
        characters = [*keeping.lines(snapshot, file.FiledCharacter, community, player=member.id)]
        own, titles = {line.id for line in characters}, keeping.titles(snapshot, community)
        played = _played_by(snapshot, community, member.id)
        for fight in players.fights_of(snapshot, member.id):
            title = f"{titles.get(fight, '')} ({fight})"
            try:
                session = _sound(snapshot, fight)
            except (Gone, Unavailable):
                left_out.append(Omission(title, "lost"))
                continue
            fighter, blind = played.get(fight), session.system.blind
            master = masters(member, session.settings.mastered, bool(fighter) and blind)
            viewer = Viewer(master=True) if master else Viewer(fighter)
            packer.add_fight(fight, exporting.export(session, viewer))
            if blind and not master and not session.log.state.over:
                left_out.append(Omission(title, "sealed"))
        history = keeping.lines(snapshot, file.FiledHappening, community)
        challenges = keeping.lines(snapshot, file.FiledChallenge, community)
        about = {
            "tenzone": "member",
            "format": FORMAT,
            "community": keeping.row_of(snapshot, community).name,
            "member": file.FiledMember(member.id, member.name, member.role, member.joined),
            "discord": member.discord,
            "characters": characters,
            "history": _own_history(line for line in history if line.character in own),
            "challenges": [c for c in challenges if own & {c.challenger, c.challenged}],
            "cast": [*keeping.lines(snapshot, file.FiledCasting, community, player=member.id)],
            "formerly": [
                *keeping.lines(snapshot, file.FiledFormerPlayer, community, player=member.id)
            ],
            "as_master": [
                *keeping.lines(snapshot, file.FiledMastersPost, community, member=member.id)
            ],
            "left_out": left_out,
        }
        packer.add_value("member.json", about)
        return _told(packer, left_out, tell)


def _own_history(lines: Iterable[file.FiledHappening]) -> list[file.FiledHappening]:
    """Without the proposals of those who played the characters before."""
    every = [*lines]
    given = {line.character: line.revision for line in every if line.kind == "given"}
    return [h for h in every if h.kind not in PRIVATE or h.revision > given.get(h.character, 0)]
