"""A fight with one or two of its values changed, such as `Ogre.life=20..40`."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tenzone.core import common_rules
from tenzone.core.feature_keys import SUMS, RowKeys
from tenzone.core.header import FIGHTERS
from tenzone.core.live_context import LiveContext
from tenzone.core.model import Model, unknown_name
from tenzone.core.moves import Set
from tenzone.core.refusal import Refusal
from tenzone.core.tree import Items, Node, Place, Table, Text, placed
from tenzone.lab.position import Position
from tenzone.reading import yaml_tree
from tenzone.reading.questions import questions
from tenzone.reading.threads.names import Posters
from tenzone.referee import opening
from tenzone.wording.message import Mistake, one_of, row, say
from tenzone.wording.words import Glossary, Word, key

MOST_POINTS = 2_500
_RANGE = re.compile(
    r"(?P<die>d?)(?P<first>[-+]?[0-9]{1,9})(?P<unit>%?)\s*\.\.\s*"
    r"(?P=die)(?P<last>[-+]?[0-9]{1,9})(?P=unit)(?:\s*:\s*(?P<step>[1-9][0-9]{0,8})(?P=unit)?)?",
    re.IGNORECASE,
)
_VARIED = Place(path=("--vary",))
_EFFECTS = Glossary(RowKeys.marks()["effects"].word)
_COMMA = re.compile(r",(?![^(]*\))")


class Axis(NamedTuple):
    name: str
    values: tuple[str, ...]

    @staticmethod
    def read(text: str) -> "Axis":
        """Raises Mistake."""
        name, _, given = (part.strip() for part in text.replace("−", "-").partition("="))
        items = [item.strip() for item in _COMMA.split(given)]
        if "." not in name or not all(items) or any(map(_is_bad_range, items)):
            message = say(
                "--vary takes a value and what to try, such as Ogre.life=20..40, "
                "Ogre.life=20..40:5 or Ogre.weapon=d6,d8; not “{text}”.",
                text=text,
            )
            raise Mistake(message)
        return Axis(name, tuple(dict.fromkeys(v for item in items for v in _values(item))))


def _is_bad_range(item: str) -> bool:
    return ".." in item and not _RANGE.fullmatch(item)


def _values(item: str) -> list[str]:
    if not (found := _RANGE.fullmatch(item)):
        return [item]
    first, last = int(found["first"]), int(found["last"])
    step = int(found["step"] or 1 + len(found["die"]))
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    _must_be_few(len(numbers))
    return [f"{found['die']}{number}{found['unit']}" for number in numbers]


def _must_be_few(points: int) -> None:
    if points > MOST_POINTS:
        raise Mistake(say("A sweep has at most {most} points.", most=MOST_POINTS))


def points(
    start: Position, header: Node, axes: Sequence[Axis], label: object = None
) -> dict[tuple[str, ...], Position]:
    """A position for each choice of values. Raises Mistake, which names a value that can't be
    used by its `label`, or else as the command line gave it.

    Before the first post, a value changes in the header, with all that follows from it. After
    that, it changes as the master's `<set>` would change it.
    """
    if len(axes) > 2 or (len(axes) == 2 and _same(start, axes[0].name, axes[1].name)):
        raise Mistake(say("--vary can be given for one value, or for two different ones."))
    _must_be_few(math.prod(len(axis.values) for axis in axes))
    found = {}
    for values in product(*(axis.values for axis in axes)):
        changes = [(axis.name, value) for axis, value in zip(axes, values, strict=True)]
        try:
            found[values] = (
                _in_header(start, header, changes) if start.is_opening else _set(start, changes)
            )
        except (Mistake, Refusal, yaml_tree.Unreadable) as error:
            cause = (error.faults[0] if isinstance(error, yaml_tree.Unreadable) else error).message
            flags = " ".join(f"--vary {name}={value}" for name, value in changes)
            place = row([label, *values], " = ") if label else flags
            raise Mistake(say("{place}: {text}", place=place, text=cause)) from None
    return found


Changes = Sequence[tuple[str, str]]


def _splits(path: str) -> Iterator[tuple[str, str]]:
    """A name may hold dots, so every dot is tried, the last one first."""
    for dot in reversed([at for at, letter in enumerate(f"{path}.") if letter == "."]):
        yield path[:dot], path[dot + 1 :]


def _fighter(start: Position, path: str) -> tuple[str, str] | None:
    posters = Posters(start.state)
    found = ((posters.find(name), rest) for name, rest in _splits(path) if rest)
    return next(
        (
            (who, rest)
            for who, rest in found
            if who in start.state.fighters and isinstance(who, str)
        ),
        None,
    )


def _same(start: Position, one: str, other: str) -> bool:
    """Whether two paths lead to one value, in whatever languages."""

    def meanings(path: str) -> list[set[object]]:
        top, _, inner = path.partition(".")
        if FIGHTERS.name in {word.name for word in _words(Model, top)}:
            path = inner
        who, rest = _fighter(start, path) or ("", path)
        found: list[set[object]] = [{who}]
        found += ({key(part), *(w.name for w in _words(Model, part))} for part in rest.split("."))
        return found

    ones, others = meanings(one), meanings(other)
    return len(ones) == len(others) and all(map(set.intersection, ones, others))


def _set(start: Position, changes: Changes) -> Position:
    context = LiveContext(start.system, start.state, None)
    keys = Glossary(*(it.key.word for it in start.system.settings_by_name(start.state).values()))
    for path, value in changes:
        who, rest = _fighter(start, path) or ("", "")
        if not (word := keys.find(rest.replace(".", " "))):
            message = say(
                "in mid-fight, give a fighter and one of {keys}; or add --from-start",
                keys=one_of(keys.words),
            )
            raise Mistake(message)
        common_rules.begin(context, None, [Set(who, word.name, value)])
    return Position(context.state)


def _in_header(start: Position, header: Node, changes: Changes) -> Position:
    for path, value in changes:
        assert isinstance(header, Table)
        top, _, rest = path.partition(".")
        if found := _fighter(start, path):
            path = ".".join([FIGHTERS.name, *found])
        elif not (word := start.system.header.glossary().find(top)):
            tables = [q.key for q in questions(start.system.header) if q.models and not q.required]
            names = dict.fromkeys(
                [*start.state.fighters, *tables, *start.system.house_rules(start.state)]
            )
            raise Mistake(say("“{name}” is not one of {names}", name=top, names=one_of(names)))
        else:
            if word.name in start.system.catalogues and _key_in(header, top) is None:
                starter = yaml_tree.from_python(start.system.catalogues[word.name]())
                header = Table({**header, word.name: starter})
            if any(
                q.key == word.name and q.shape == "table" for q in questions(start.system.header)
            ):
                _must_be_a_row(start, word, header.get(_key_in(header, top) or ""), rest)
        header = _with(header, path, value)
    opened = opening.from_tree(header)
    # A varied value that does nothing would give a flat line.
    for warning in opened.warnings:
        if warning.place == _VARIED:
            raise Mistake(warning.message)
    return Position(opened.state)


def _must_be_a_row(start: Position, table: Word, listed: object, path: str) -> None:
    """Or a slip in a name would add a row that nobody uses."""
    names = [*map(Word.named, listed if isinstance(listed, Table) else ())]
    if table.name not in ("fighters", "conditions", "creatures"):
        # A header may change a row that its rules bring.
        names += (it for kind in start.system.vocabulary(start.state).values() for it in kind)
    known = Glossary(*names)
    if not any(known.find(name) for name, _ in _splits(path)):
        raise Mistake(unknown_name(path.partition(".")[0], known))


def _with(node: Node, path: str, value: str) -> Node:
    first, _, others = path.partition(".")
    if not path and isinstance(node, Table) and node:
        raise Mistake(say("this has several values: add one of {keys}", keys=one_of(node)))
    if not path:
        return placed(Text(value), _VARIED)
    if isinstance(node, Items):
        numbers = [str(number) for number in range(1, len(node) + 1)]
        if first not in numbers:
            raise Mistake(
                say(
                    "this is a list of {count}, so a number up to that comes next, not “{name}”",
                    count=len(node),
                    name=first,
                )
            )
        pairs = zip(numbers, node, strict=True)
        return placed(
            Items(_with(it, others, value) if at == first else it for at, it in pairs), node.place
        )
    if isinstance(node, Text) and node:
        raise Mistake(say("this is a single value, so leave out “{name}”", name=path))
    table = node if isinstance(node, Table) else Table()
    known = ((_key_in(table, name), rest) for name, rest in _splits(path))
    name, rest = next(((name, rest) for name, rest in known if name), (first, others))
    new = placed(Items(), Place()) if _EFFECTS.find(name) and rest[:1].isdigit() else Table()
    return Table({**table, name: _with(table.get(name, new), rest, value)})


def _key_in(table: Table, typed: str) -> str | None:
    """The table's own spelling of a key, which may be in another language."""
    spellings = {key(typed)}
    for word in filter(None, (*_words(Model, typed), Glossary(*SUMS).find(typed))):
        spellings.update(map(key, word.spellings))
    return next((name for name in table if key(name) in spellings), None)


def _words(model: type[Model], typed: str) -> Iterator[Word]:
    for subclass in model.__subclasses__():
        if word := subclass.glossary().find(typed):
            yield word
        yield from _words(subclass, typed)
