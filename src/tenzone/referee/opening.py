"""From a header to the start of a fight, or to all that is wrong with it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from tenzone.core import parsers
from tenzone.core.effects.linking import Linker, unlinked
from tenzone.core.feature_keys import EffectHeader
from tenzone.core.header import FIGHTERS, LANGUAGE, RULES, Header
from tenzone.core.state import AnyState, Fighter
from tenzone.core.system import AnySystem
from tenzone.core.tree import Fault, Node, Place, Table, Text, place_of, placed, vouched
from tenzone.core.value import FORMAT, newer_format, replace
from tenzone.reading import yaml_tree
from tenzone.reading.fight_file import FightFile
from tenzone.reading.files import decode, read_bytes
from tenzone.reading.questions import questions
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee import book_file, systems
from tenzone.wording import languages
from tenzone.wording.message import Mistake, one_of, say
from tenzone.wording.patterns import regex
from tenzone.wording.words import Glossary, nearest, word

_SPREADSHEET = regex(
    r"(?P<file>.+\.(?:csv|tsv|txt|xlsx|xlsm|xls|ods))(?:#(?P<sheet>.+))?", re.IGNORECASE
)
_FORMAT = Glossary(word("format", "formato", "format"))


class Opening(NamedTuple):
    system: AnySystem
    state: AnyState
    seeds: tuple[str, ...]
    language: str | None
    header: Node
    """As it was written, with any rule book and spreadsheets read in."""
    warnings: Sequence[Fault] = ()
    """Keys that do nothing where they are."""
    linker: Linker | None = None
    """What looked up the names in its effects, under rules that have them."""


Files = Callable[[str], bytes]
"""Reads a spreadsheet or a rule book that a header names. Raises Unreadable."""


def no_files(name: str) -> bytes:
    raise yaml_tree.unreadable(say("a file can't be named here: write the sheets in the header"))


def files_among(uploads: Mapping[str, bytes]) -> Files:
    """By their names, whatever folder a header puts them in. No file on this machine is read."""
    known = {name.lower(): data for name, data in uploads.items()}

    def read(name: str) -> bytes:
        if (data := known.get(PureWindowsPath(name).name.lower())) is None:
            raise yaml_tree.unreadable(
                say("choose this file too, together with the one that names it")
            )
        return data

    return read


def files_in(folder: Path) -> Files:
    return lambda name: read_bytes(folder / name.replace("\\", "/"))


def from_file(file: FightFile, files: Files = no_files) -> Opening:
    """Raises Unreadable."""
    try:
        return from_tree(*yaml_tree.load(file.header, file.header_line), files=files)
    except Unreadable as error:
        if not file.closed:
            hint = say("a fight file is a header between two lines of “---”, and then the posts")
            error.faults += (Fault(Place(), hint),)
        error.language = _stated_language(file.header)
        raise


def _stated_language(header: str) -> str | None:
    """Found by its line alone, so that even a header that isn't YAML is refused in its language."""
    for line in header[: yaml_tree.LONGEST_HEADER].split("\n"):
        typed, _, value = line.partition(":")
        if len(typed) < 20 and Glossary(LANGUAGE).find(typed):
            return languages.known(value.split("#")[0].strip(" \t\u00a0\"'“”"))
    return None


def from_tree(tree: Node, faults: Sequence[Fault] = (), files: Files = no_files) -> Opening:
    """Raises Unreadable, with the faults in the order of their lines."""
    system, whole, bench, found = _gathered(tree, faults, files)
    start = opened(system, whole, [*found, *system.header.cross_check(whole)])
    if bench and start.linker and (start.linker.lacking or start.warnings):
        # The book's rows may name numbers that only its other characters have.
        start = opened(system, whole, (), _as_fighters(system, whole, bench))
        start = start._replace(header=vouched(whole))
    if start.linker and start.linker.lacking:
        raise Unreadable(*in_order(start.linker.lacking))
    return start


def _with_fighters(system: AnySystem, tree: Table, more: Table) -> Table:
    """A copy of a header whose `fighters` is a table or is missing, with these too."""
    own = system.header.peek(tree).get("fighters", Table())
    rest = {k: v for k, v in tree.items() if system.header.glossary().find(k) != FIGHTERS}
    everyone = placed(Table({**own, **more}), own.place)
    return placed(Table({**rest, FIGHTERS.name: everyone}), tree.place)


def _as_fighters(system: AnySystem, tree: Table, bench: Table) -> list[Fighter]:
    """A mistake in the sheet of someone who stays out of the fight only leaves them out here."""
    try:
        return [*opened(system, _with_fighters(system, tree, bench), ()).state.fighters.values()]
    except Unreadable as error:
        faulty = {name for fault in error.faults for name in fault.place.path[:2]}
        sound = Table({name: sheet for name, sheet in bench.items() if name not in faulty})
        return _as_fighters(system, tree, sound) if len(sound) < len(bench) else []


def gathered(
    tree: Node, faults: Sequence[Fault], files: Files
) -> tuple[AnySystem, Table, list[Fault]]:
    """As `_gathered`, but with all of the rule book's characters in the header."""
    system, whole, bench, found = _gathered(tree, faults, files)
    return system, _with_fighters(system, whole, bench) if bench else whole, found


def _gathered(
    tree: Node, faults: Sequence[Fault], files: Files
) -> tuple[AnySystem, Table, Table, list[Fault]]:
    """A header's system; the header with its rule book and spreadsheets read in; the book's
    characters that it leaves out; and its faults so far. Raises Unreadable."""
    found = list(faults)
    _take_format(tree)
    try:
        name = book_file.take_name(tree)
        book = _book(name, files, found) if name else None
        system = _system(tree, found) if book is None else _shared_system(tree, book, found)
        assert isinstance(tree, Table)
        found += _read_spreadsheets(system, tree, files)
        if name is None or book is None:
            return system, tree, Table(), found
        folder = PureWindowsPath(name).parent
        found += _read_spreadsheets(system, book, lambda own: files(str(folder / own)))
        return system, *book_file.laid_over(system, book, tree), found
    except Unreadable as error:
        raise Unreadable(*found, *error.faults) from None


def _book(name: Text, files: Files, faults: list[Fault]) -> Table:
    try:
        data = files(name)
    except Unreadable as error:
        place = replace(name.place, cell=(name, ""), path=())
        raise Unreadable(Fault(place, error.faults[0].message)) from None
    try:
        book, twice = book_file.tree_of(decode(data), str(name))
        _take_format(book)
        if other := book_file.take_name(book):
            raise Unreadable(Fault(other.place, say("a rule book can't name another rule book")))
    except Unreadable as error:
        in_book = (Fault(replace(f.place, book=str(name)), f.message) for f in error.faults)
        raise Unreadable(*in_book) from None
    faults += twice
    return book


def _shared_system(tree: Node, book: Table, faults: list[Fault]) -> AnySystem:
    """Either the header or its book may say which."""
    if "rules" not in Header.peek(book) and "rules" in Header.peek(tree):
        return _system(tree, faults)
    system = _system(book, faults)
    if (raw := Header.peek(tree).get("rules")) and _system(tree, faults) is not system:
        cause = say("the rule book is for the rules “{rules}”", rules=system.name)
        raise Unreadable(Fault(place_of(raw), cause))
    return system


def opened(
    system: AnySystem, tree: Table, faults: Sequence[Fault], others: Sequence[Fighter] = ()
) -> Opening:
    """Raises Unreadable for the `faults` and its own, but not for the linker's `lacking` alone.
    `others` are the linker's."""
    header, mistakes = system.header.read(tree, system.header.names(tree))
    if faults or header is None:
        raise Unreadable(*in_order([*mistakes, *faults]))
    state = unlinked(system, header)
    start = Opening(system, state, header.seed, header.language, tree)
    if not isinstance(header, EffectHeader):
        return start
    linker = Linker(system, header, state, others)
    if linker.faults:
        raise Unreadable(*in_order([*linker.faults, *linker.lacking]))
    return start._replace(state=linker.state, warnings=in_order(linker.warnings), linker=linker)


def _take_format(tree: Node) -> None:
    """A header without one is in format 1. A newer one's other keys can't be judged."""
    for typed in filter(_FORMAT.find, list(tree) if isinstance(tree, Table) else ()):
        assert isinstance(tree, Table)
        try:
            if (stated := parsers.whole(1, 10**6)(tree[typed])) > FORMAT:
                raise newer_format(stated)
        except Mistake as mistake:
            raise Unreadable(Fault(place_of(tree[typed]), mistake.message)) from None
        del tree[typed]


def _read_spreadsheets(system: AnySystem, tree: Table, files: Files) -> list[Fault]:
    """Put each spreadsheet's table in the place of its name: `book.xlsx`, or `book.xlsx#Sheet`."""
    faults: list[Fault] = []
    for typed, named in list(tree.items()):
        found = _SPREADSHEET.fullmatch(named) if isinstance(named, str) else None
        subject = found and system.header.glossary().find(typed)
        table = subject and next(
            (q for q in questions(system.header) if q.mark.word == subject), None
        )
        if found and table and table.shape == "table":
            from tenzone.reading.sheets.roster import Roster

            try:
                data = files(found["file"])
            except Unreadable as error:
                place = replace(place_of(named), cell=(found["file"], ""), path=())
                raise Unreadable(Fault(place, error.faults[0].message)) from None
            roster = Roster(found["file"], table.models, table.mark.word)
            tree[typed] = roster.read(data, found["sheet"])
            faults += roster.faults
    return faults


def _system(tree: Node, faults: list[Fault]) -> AnySystem:
    raw = Header.peek(tree).get("rules")
    if raw is None:
        typed = nearest(RULES.name, tree) if isinstance(tree, Table) else None
        missing = say(
            "the header needs “{key}”, with {names}", key=RULES, names=one_of(systems.names())
        )
        raise Unreadable(Fault(replace(place_of(typed or tree), path=()), missing))
    try:
        return systems.find(raw)
    except Mistake as mistake:
        fault = Fault(place_of(raw), mistake.message)
        # A slip in the name need not hide the header's other mistakes.
        if not isinstance(raw, str) or not (meant := Glossary(*systems.names()).nearest(raw)):
            raise Unreadable(fault) from None
        faults.append(fault)
        return systems.find(meant)


def in_order(faults: Sequence[Fault]) -> list[Fault]:
    """By file and line, and each once: an alias repeats its anchor's mistakes."""
    distinct = {(fault.place, repr(fault.message)): fault for fault in faults}
    return sorted(distinct.values(), key=lambda f: (f.place.book or "", f.place.line or 0))
