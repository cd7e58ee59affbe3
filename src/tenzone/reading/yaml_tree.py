"""A header's YAML as a tree that knows its lines.

Every value stays text until its key's reader takes it, so `No` is a name and `007` a seed.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from tenzone.core.tree import Accepted, Fault, Items, Node, Place, Table, Text, placed
from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.patterns import regex

DEEPEST = 12
MOST_VALUES = 500_000
LONGEST_HEADER = 2_000_000

_SPACES = regex("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = regex("[\u200b\u200e\u200f\u2060\ufeff]")
_INDENT = regex(r"^[ \t]++(?=[^\n#])", re.MULTILINE)
# Curly quotes that wrap a whole key or value.
_CURLY = regex(
    r"(?P<lead>(?:^|[:,\[{-]) {0,40})(?:[“”„](?P<double>[^“”\n]*)[“”]|‘(?P<single>[^‘\n]*?)’)"
    r"(?= {0,40}(?:$|[:,\]}#]))",
    re.MULTILINE,
)


class Unreadable(Exception):
    """A file or a header can't be used at all."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__()
        self.faults = faults
        self.language: str | None = None
        """The header's, if it got as far as saying."""

    def of_file(self, name: str) -> Mistake:
        """For a file that failed as a whole, and so has one fault and no line."""
        return Mistake(say("{place}: {text}", place=name, text=self.faults[0].message))


def unreadable(message: Message, line: int | None = None) -> Unreadable:
    return Unreadable(Fault(Place(line), message))


def load(text: str, first_line: int = 1, book: str | None = None) -> tuple[Node, list[Fault]]:
    """The tree, and any keys that stand twice. `book` is for their places. Raises Unreadable."""
    if len(text) > LONGEST_HEADER:
        raise unreadable(say("a header holds at most {most} characters", most=LONGEST_HEADER))
    stream = YAML(typ="base", pure=True).parse(text := _as_meant(text))
    builder = _Builder(stream, first_line, book)
    try:
        return builder.document(), builder.faults
    except ReaderError as error:
        line = first_line + text.count("\n", 0, error.position)
        raise unreadable(say("this line holds a control character"), line) from None
    except (YAMLError, ValueError, AssertionError, OverflowError) as error:
        raise _malformed(error, first_line) from None


def _as_meant(text: str) -> str:
    """Undo what phones and word processors do to YAML, without moving any line."""
    text = _INVISIBLE.sub("", _SPACES.sub(" ", text))
    step = min([len(found) for found in _INDENT.findall(text) if "\t" not in found], default=2)
    text = _INDENT.sub(lambda indent: indent[0].expandtabs(step), text).replace("\t", " ")
    return _CURLY.sub(_straightened, text)


def _straightened(found: re.Match[str]) -> str:
    inside = found["double"] if found["single"] is None else found["single"]
    return found["lead"] + "'" + inside.replace("'", "''") + "'"


def _malformed(error: Exception, first_line: int) -> Unreadable:
    marked = error if isinstance(error, MarkedYAMLError) else MarkedYAMLError()
    if marked.context_mark and "flow" in (marked.context or ""):
        cause = say(
            "a {{ or [ that opens here is not closed, or a comma between its values is missing"
        )
        return unreadable(cause, first_line + marked.context_mark.line)
    quoted = "quoted" in (marked.context or "") or "simple key" in (marked.context or "")
    mark = marked.context_mark if quoted else marked.problem_mark
    cause = say(
        "this line can't be read. Write “key: value”, line up the keys that belong together, "
        "and put text that holds signs such as : # * @ in double quotes"
    )
    return unreadable(cause, first_line + (mark.line if mark else 0))


class _Builder:
    def __init__(self, stream: Iterator[Any], first_line: int, book: str | None) -> None:
        self._stream, self._first_line, self._book = stream, first_line, book
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._values = 0
        self.faults: list[Fault] = []

    def document(self) -> Node:
        root: Node | None = None
        for event in self._stream:
            if isinstance(event, events.NodeEvent):
                if root is not None:
                    raise unreadable(say("the header has already ended"), self._line(event))
                root = self._node(event, (), None)
        return placed(Table(), Place(self._first_line)) if root is None else root

    def _line(self, event: Any) -> int:
        return self._first_line + int(event.start_mark.line)

    def _node(self, event: Any, path: tuple[str, ...], key_line: int | None) -> Node:
        place, counted = Place(key_line or self._line(event), path, book=self._book), self._values
        if len(path) > DEEPEST:
            raise unreadable(say("keys nest at most {most} deep", most=DEEPEST), place.line)
        node: Node
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                cause = say("text that starts with * needs double quotes around it")
                raise Unreadable(Fault(place, cause))
            node, size = self._anchors[event.anchor]
            self._count(size, place)
            return node
        if isinstance(event, events.ScalarEvent):
            empty = event.style is None and event.value in ("~", "null") and key_line
            node = placed(Text("" if empty else event.value), place)
            self._count(1 + len(node) // 20, place)
        elif isinstance(event, events.SequenceStartEvent):
            node = placed(Items(), place)
            while not isinstance(item := next(self._stream), events.SequenceEndEvent):
                node.append(self._node(item, (*path, str(len(node) + 1)), None))
            self._count(1, place)
        else:
            node = self._table(place)
            self._count(1, place)
        if event.anchor:
            self._anchors[event.anchor] = (node, self._values - counted)
        return node

    def _table(self, place: Place) -> Table:
        table, inherited = placed(Table(), place), Table()
        while not isinstance(event := next(self._stream), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                cause = say("a name that starts with a sign such as [ or * needs double quotes")
                raise unreadable(cause, self._line(event))
            here = Place(self._line(event), (*place.path, event.value), book=self._book)
            value = self._node(next(self._stream), here.path, here.line)
            merged: list[Any] = value if isinstance(value, Items) else [value]
            if event.value == "<<" and all(isinstance(item, Table) for item in merged):
                for item in reversed(merged):
                    inherited.update(item)
            elif event.value in table:
                self.faults.append(Fault(here, say("this key stands twice")))
            else:
                table[placed(Text(event.value), here)] = value
        table.update({name: value for name, value in inherited.items() if name not in table})
        return table

    def _count(self, values: int, place: Place) -> None:
        self._values += values
        if self._values > MOST_VALUES:
            cause = say("a header holds at most {most} values, aliases included", most=MOST_VALUES)
            raise unreadable(cause, place.line)


def from_python(value: object, path: tuple[str, ...] = ()) -> Node:
    """The same tree from dicts, lists, numbers and text. Raises Unreadable."""
    place = Place(None, path)
    if len(path) > DEEPEST:
        raise Unreadable(Fault(place, say("keys nest at most {most} deep", most=DEEPEST)))
    if isinstance(value, Mapping):
        table = placed(Table(), place)
        for name, item in value.items():
            here = (*path, str(name))
            typed = Accepted(name) if isinstance(name, Accepted) else Text(name)
            table[placed(typed, Place(None, here))] = from_python(item, here)
        return table
    if isinstance(value, list | tuple):
        items = (from_python(item, (*path, str(at + 1))) for at, item in enumerate(value))
        return placed(Items(items), place)
    if isinstance(value, Accepted):
        return placed(Accepted(value), place)
    text = str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)
    return placed(Text(text), place)
