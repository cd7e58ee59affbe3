"""Fuzzes `verify` and `import` with damaged and forged exports.

An input's first byte picks a real export, and its second says how to forge it. The rest are edits,
of six bytes each, to the export's bytes or to its JSON values. The hashes are then redone.
"""

import copy
import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from driver import EXAMPLES, fuzz
from msgspec.structs import replace

from tenzone.core import events as ev
from tenzone.core.choices import choices
from tenzone.core.codec import encode
from tenzone.core.targets import waiting_for
from tenzone.core.view import Viewer
from tenzone.reading import fight_file, yaml_tree
from tenzone.record import export_file, exporting, verifying
from tenzone.record.chain import entry_of
from tenzone.record.dice_stats import spread
from tenzone.record.export_file import Export
from tenzone.record.recorded_session import RecordedSession
from tenzone.referee import opening, systems
from tenzone.referee.seeds import Secrets
from tenzone.referee.turn_form import turn_form
from tenzone.table import deadlines, following, scene, story
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake

MASTER = Viewer(master=True)
FIGHTS = [
    (rules, way)
    for rules in ("duel", "limit", "reaction", "wounds")
    for way in ("people", "computer", "table")
]
RAW, OTHER_VERSION, UNCHAINED = 1, 2, 4
NUMBERS = [0, 1, -1, 2, 7, 100, 10**6, -(10**6), 2**31, 2**63, 10**30]
JUNK = [None, True, False, "", "Zed", "\x00", "d0", "9999d9999", "1/0", 1.5, [], {}, [[]], [0]]


def play_on(session: RecordedSession, posts: int) -> None:
    """Whoever is waited for makes some move, and is skipped if that is refused."""
    tell = Translator("en", lambda: session.vocabulary)
    for turn in range(posts):
        state = session.log.state
        for who in [] if state.over else waiting_for(session.system, state)[:1]:
            offered = choices(session.system, state, who, [])
            text = tell(offered[turn % len(offered)]) if offered else ""
            session.play(who, "<rolled 2 3>" if state.owes(who) else f"Ha! <roll d6> {text}")
        if session.log.state == state:
            session.play(None, "<skip>")


@cache
def original(rules: str, way: str) -> bytes:
    """A short fight that is live again after its end, so that its seed is revealed."""
    start = opening.from_file(fight_file.split((EXAMPLES / f"{rules}.fight").read_text("utf-8")))
    header: dict[str, Any] = {**start.system.header_of(start.state), "seed": "fuzz"}
    header["dice"] = "table" if way == "table" else "seed"
    if way == "computer":
        second = list(header["fighters"].values())[1]
        second["ai"] = "tactician" if rules == "duel" else True
    session = RecordedSession.start(opening.from_tree(yaml_tree.from_python(header)))
    play_on(session, 5)
    session.play(None, "<end>")
    session.play(None, "<undo>")
    return export_file.written(exporting.export(session, MASTER))


def _places(node: Any) -> Iterator[tuple[Any, Any]]:
    for key in node if isinstance(node, dict) else range(len(node)):
        if key not in ("salt", "hash", "mark"):
            yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def _edit(tree: Any, where: int, how: int, what: int) -> None:
    places = list(_places(tree))
    node, key = places[where % len(places)]
    old = node[key]
    alike = [n[k] for n, k in places if type(n[k]) is type(old)]
    namesakes = [n[k] for n, k in places if k == key]
    donor, name = places[what % len(places)]
    match how % 8:
        case 0:
            del node[key]
        case 1:
            node[key] = copy.deepcopy(JUNK[what % len(JUNK)])
        case 2 if isinstance(node, list):
            node.insert(key, copy.deepcopy(namesakes[what % len(namesakes)]))
        case 2:
            node[str(name)] = copy.deepcopy(donor[name])
        case 3 | 4 if type(old) is int:
            node[key] = NUMBERS[what % len(NUMBERS)] + old * (how % 8 == 3)
        case 3 | 4 | 5:
            node[key] = copy.deepcopy(alike[what % len(alike)])
        case _:
            node[key] = copy.deepcopy(namesakes[what % len(namesakes)])


def forged(real: bytes, flags: int, edits: bytes) -> Export:
    """Raises Mistake."""
    tree = json.loads(real)
    for entry in tree["entries"] if flags & OTHER_VERSION else ():
        entry["version"] = "0.0.1"
    steps = [edits[at : at + 6] for at in range(0, min(len(edits) - 5, 24), 6)]
    numbers = [(int.from_bytes(s[:3]), s[3], int.from_bytes(s[4:])) for s in steps]
    for step in () if flags & RAW else numbers:
        _edit(tree, *step)
    data = bytearray(json.dumps(tree, separators=(",", ":")).encode())
    for where, byte, cut in numbers if flags & RAW else ():
        at = where % len(data)
        data[at : at + cut % 3] = [byte]
    file = export_file.from_bytes(bytes(data))
    if flags & UNCHAINED:
        return file
    previous, records = "", []
    for record in file.entries:
        records.append(replace(record, hash=(previous := record.link(previous))))
    return replace(file, entries=tuple(records), head=previous)


def _must_have_the_real_outcomes(file: Export, real: Export) -> None:
    """Up to the first change to what people decide, which makes it another fight."""
    for records in zip(file.entries, real.entries, strict=False):
        decided, outcomes = [], []
        for record in records:
            entry, _ = entry_of(record, systems.load(real.rules))
            events = entry.events
            sheets = [e for e in events if isinstance(e, ev.Opened | ev.Amendment)]
            decided.append(encode((record.author, entry.post.moves, sheets)))
            outcomes.append(encode((events, entry.casts)))
        if decided[0] != decided[1]:
            return
        assert outcomes[0] == outcomes[1], f"entry {records[0].number} is changed, yet sound"


def _show(session: RecordedSession) -> None:
    assert len(session.title) <= 200
    spread(page.entry for page in session.log.pages)
    state = session.log.state
    for who in waiting_for(session.system, state):
        turn_form(state, session.system, who, {}, state.debts)
    for viewer in (MASTER, Viewer(), Viewer(next(iter(session.log.state.fighters)))):
        narrator = session.narrator(viewer, session.settings.language)
        narrator.status()
        for index in following.since(narrator.view, None):
            narrator.ruling(index)
        story.story(session, narrator, None)
        scene.cards(session, narrator)
        deadlines.due(session, narrator.view)
        session.question(viewer.fighter)
        export_file.written(exporting.export(session, viewer))


def check(data: bytes) -> None:
    if len(data) < 2:
        return
    real = original(*FIGHTS[data[0] % len(FIGHTS)])
    try:
        file = forged(real, data[1], data[2:])
    except Mistake:
        return
    report = verifying.verify(file)
    Translator()(report.verdict)
    assert report.sound or len(data) >= 8 or data[1] & UNCHAINED, "a real export is not sound"
    if report.sound and report.whole:
        _must_have_the_real_outcomes(file, export_file.from_bytes(real))
    if report.whole and not report.fault:
        session = exporting.imported(file).session
        session.secrets = Secrets("fuzz on")
        play_on(session, 4)
        for _ in range(6):
            session.play(None, "<undo>")
        play_on(session, 2)
        _show(session)


def seeds() -> Iterator[bytes]:
    for fight in range(len(FIGHTS)):
        yield bytes([fight, 0])
        flags = (0, RAW, OTHER_VERSION, OTHER_VERSION)[fight % 4]
        yield bytes([fight, flags, 0, 1, 17 * fight, 3, 0, 1])


if __name__ == "__main__":
    fuzz(check, seeds())
