"""A rule book: a header that need not make a fight, with any number of characters."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from tenzone.core.effects.linking import unlinked
from tenzone.core.header import FIGHTERS
from tenzone.core.model import too_many
from tenzone.core.state import AnyState, Fighter
from tenzone.core.system import AnySystem
from tenzone.core.to_header import Plain, given
from tenzone.core.tree import Accepted, Fault, Node, Place, Table, Text, place_of, placed, vouched
from tenzone.core.value import replace
from tenzone.reading import yaml_tree
from tenzone.reading.fight_file import split
from tenzone.reading.questions import questions
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee import absent, book_file, opening, systems
from tenzone.referee.opening import Files, Opening, no_files
from tenzone.wording.message import say
from tenzone.wording.patterns import regex

MOST_CHARACTERS = 2_000
OF_ONE_FIGHT = ("side", "target", "later")
"""The keys of a sheet that a community's book doesn't keep."""
_CONTROL = regex(r"(?!\s)[\x00-\x1f\x7f-\x9f]")


class Book(NamedTuple):
    """But for `warnings`, it has English keys and only what JSON can hold."""

    rules: str
    settings: Plain
    """The header's keys that are not tables, such as `options`. It has no seed and no title."""
    tables: dict[str, dict[str, Plain]]
    """Catalogues, conditions and creatures, as a header gives them. An empty one is left out."""
    sheets: dict[str, Plain]
    """The characters."""
    warnings: Sequence[Fault] = ()
    """Keys that do nothing where they are, and names of numbers that no character has yet."""

    def plain(self) -> Plain:
        """The whole book as one header, which `from_plain` reads."""
        return {"rules": self.rules, **self.settings, **self.tables, "fighters": self.sheets}


def from_text(text: str, files: Files = no_files) -> Book:
    """From a rule book's file, or a fight's, whose posts are ignored. Raises Unreadable."""
    return _from_tree(*book_file.tree_of(text), files)


def from_plain(header: Mapping[str, object]) -> Book:
    """Raises Unreadable."""
    return _from_tree(yaml_tree.from_python(header), (), no_files)


def from_state(system: AnySystem, state: AnyState) -> Book:
    """With the fighters as they stand, and nothing that refers to one of them elsewhere."""
    header: dict[str, Any] = system.header_of(state)
    absent.forget(system.header, header)
    rest: dict[str, Any] = header | {"fighters": {}}
    absent.forget(system.header, rest)
    return _parted(system, rest | {"fighters": header["fighters"]})


class SheetChecker:
    """Reads single sheets by a book that has been read already. Threads may share it."""

    def __init__(self, book: Book, start: Opening) -> None:
        """`start` is the book's."""
        self._system, self._linker = start.system, start.linker
        self._names = start.system.header.names(start.header)
        self._rest = header(book._replace(tables={}) if start.linker else book, {})

    def __call__(self, name: str, sheet: Mapping[str, object]) -> Plain:
        """A sheet as it was typed, in the form that a book keeps. Its names are not compared with
        other sheets'. Raises Unreadable, with paths that begin with `fighters` and the name."""
        system = self._system
        tree: Any = yaml_tree.from_python(self._rest | {"fighters": {name: sheet}})
        absent.forget(system.header, tree)
        faults = _cross_check(system, tree)
        read, mistakes = system.header.read(tree, self._names)
        if read is None or faults:
            raise Unreadable(*opening.in_order([*mistakes, *faults]))
        if self._linker:
            (fighter,), faults = self._linker.with_sheets(read.fighters)
        else:
            (fighter,) = unlinked(system, read).fighters.values()
        if faults:
            raise Unreadable(*opening.in_order(faults))
        return _as_json(lasting(system.sheet_of(fighter)))


def lasting(sheet: Plain) -> Plain:
    return {key: value for key, value in sheet.items() if key not in OF_ONE_FIGHT}


def header(book: Book, sheets: Mapping[str, Mapping[str, object]]) -> Plain:
    """A fight's header, for sheets in the form of `book.sheets`. It asks nothing about a
    character who is not among them, as long as it is not turned into JSON or text on the way."""
    whole: Plain = vouched(book.plain() | {"fighters": {n: dict(s) for n, s in sheets.items()}})
    absent.forget(systems.load(book.rules).header, whole)
    return whole


def _from_tree(tree: Node, faults: Sequence[Fault], files: Files) -> Book:
    system, whole, found = opening.gathered(tree, faults, files)
    start = read(system, whole, found)
    lacking = start.linker.lacking if start.linker else ()
    book = _parted(system, system.header_of(start.state) | given(language=start.language))
    return book._replace(warnings=opening.in_order([*start.warnings, *lacking]))


def read(system: AnySystem, tree: Table, faults: Sequence[Fault] = ()) -> Opening:
    """A state with all of a book's characters, which is not fit to be played. Raises Unreadable."""
    if not system.header.peek(tree).get("fighters"):
        for typed in [*tree]:
            if system.header.glossary().find(typed) == FIGHTERS:
                del tree[typed]
        tree[Text(FIGHTERS.name)] = placed(Table(), Place(path=(FIGHTERS.name,)))
        absent.forget(system.header, tree)
    found = [*faults, *_cross_check(system, tree)]
    return opening.opened(system, tree, found, _usual_fighters(system.name.name))


def _cross_check(system: AnySystem, tree: Table) -> list[Fault]:
    """A fault of the fighters as a whole, such as their number or their sides, is a fight's."""
    roster = system.header.peek(tree)["fighters"]
    own = [fault for fault in system.header.cross_check(tree) if fault.place != place_of(roster)]
    return [*own, *too_many(roster, MOST_CHARACTERS), *not_text(tree)]


def not_text(node: object) -> Iterator[Fault]:
    """A fault for each name or value that holds a control character, unless it is `Accepted`.
    Nobody could type such a name, and PostgreSQL can't store NUL."""
    if isinstance(node, str):
        if not isinstance(node, Accepted) and _CONTROL.search(node):
            yield Fault(place_of(node), say("this holds a character that is not text"))
    elif isinstance(node, dict):
        for name, value in node.items():
            yield from not_text(name)
            yield from not_text(value)
    elif isinstance(node, list):
        for item in node:
            yield from not_text(item)


@cache
def _usual_fighters(rules: str) -> list[Fighter]:
    """They show which numbers a sheet can have, in a book that has no character yet."""
    with suppress(OSError, Unreadable):
        start = opening.from_file(split(systems.load(rules).starter("en")))
        return [replace(fighter, resources={}) for fighter in start.state.fighters.values()]
    return []


def _parted(system: AnySystem, header: Plain) -> Book:
    rest = _as_json(header)
    rest.pop("title", None)
    rules, sheets = rest.pop("rules"), rest.pop("fighters")
    keys = [question.key for question in questions(system.header) if question.shape == "table"]
    tables = {key: rest.pop(key) for key in keys if key in rest}
    return Book(rules, rest, tables, sheets)


def _as_json(value: Plain) -> dict[str, Any]:
    copy: dict[str, Any] = json.loads(json.dumps(value))
    return copy
