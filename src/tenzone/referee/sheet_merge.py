"""The differences between two sheets, which can be said, reversed, and applied to a third.

Sheets are as `System.sheet_of` writes them. This is how an approval keeps the wounds that came
after the proposal, and how two fights that end for one character both count.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, Literal, NamedTuple, get_args

from tenzone.core import parsers, tables
from tenzone.core.header import Identity
from tenzone.core.lines import figure
from tenzone.core.model import Model, Read
from tenzone.core.state import AnyState, Fighter
from tenzone.core.system import AnySystem
from tenzone.core.to_header import Plain, resource
from tenzone.reading.yaml_tree import from_python
from tenzone.wording.message import Message, Mistake, joined, row, say

Path = tuple[str, ...]
_NOBODY = Identity(name="", side="", also=(), out=None, experience=0, gender=None)


class Burdened(NamedTuple):
    """A resource. The fighter has `now`, and at most the sheet's `most` less `off`."""

    now: int
    most: int
    off: int


class Difference(NamedTuple):
    path: Path
    """The sheet's key, and any keys within it."""
    kind: Literal["number", "now", "most", "item", "value"]
    """`now` and `most` are a resource's. An `item` joins a list or leaves it."""
    before: Any
    """Here and in `after`, None is a value or an item that isn't there."""
    after: Any


def differences(system: AnySystem, old: Plain, new: Plain) -> list[Difference]:
    return list(_between(system, (), _spelt_out(system, old), _spelt_out(system, new)))


def applied(system: AnySystem, sheet: Plain, changes: Iterable[Difference]) -> Plain:
    """Numbers move by as much as they did, within their range and their most. Other values are
    replaced. A change inside something that the sheet has lost is dropped.

    The result may spell out what could be left out, and is not checked as a whole: give it to
    a `book.SheetChecker`. To take it back exactly, reverse its own `differences` from `sheet`,
    since a range may have cut a change short.
    """
    whole, changes = deepcopy(_spelt_out(system, sheet)), list(changes)
    for path in dict.fromkeys(change.path for change in changes):
        table: Any = whole
        for key in path[:-1]:
            table = table.get(key) if isinstance(table, dict) else None
        if isinstance(table, dict):
            own = [change for change in changes if change.path == path]
            table[path[-1]] = _changed(_reader(system, path), table.get(path[-1]), own)
            if table[path[-1]] is None:
                del table[path[-1]]
    touched = {change.path[0] for change in changes}
    return {key: value for key, value in whole.items() if key in sheet or key in touched}


def said(system: AnySystem, change: Difference) -> Message:
    """Such as “life 45 → 31”."""
    what, before = _in_words(system, change.path, change.before)
    _, after = _in_words(system, change.path, change.after)
    if change.kind == "item":
        signed = ["−", before] if change.after is None else ["+", after]
        return row([what, joined(signed, " ")], ": ")
    if change.kind == "most":
        what = say("{resource} (most)", resource=what)
    return figure(what, joined([before, after], " → "))


def phrases(system: AnySystem, sheet: Plain) -> list[tuple[object, object]]:
    """A whole sheet in words: each key that says something, with its value."""
    whole = _spelt_out(system, sheet)
    shown = (key for key, value in whole.items() if key in sheet or value)
    return [_in_words(system, (key,), whole[key]) for key in shown]


def _between(system: AnySystem, path: Path, old: Any, new: Any) -> Iterator[Difference]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _between(system, (*path, key), old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from (Difference(path, "item", item, None) for item in old if item not in new)
        yield from (Difference(path, "item", None, item) for item in new if item not in old)
    elif type(old) is type(new) is int:
        yield Difference(path, "number", old, new)
    elif None not in (old, new) and _reader(system, path) in (parsers.gauge, parsers.reserve):
        was, now = parsers.gauge(str(old)), parsers.gauge(str(new))
        both = (
            Difference(path, "now", was.now, now.now),
            Difference(path, "most", was.full, now.full),
        )
        yield from (change for change in both if change.before != change.after)
    else:
        yield Difference(path, "value", old, new)


def _changed(read: parsers.Reader[Any] | None, value: Any, changes: Sequence[Difference]) -> Any:
    """`changes` are those of this one value."""
    match changes[0].kind:
        case "value":
            return deepcopy(changes[-1].after)
        case _ if value is None:
            return None
        case "item":
            for change in changes:
                if change.after is None:
                    value = [item for item in value if item != change.before]
                elif change.after not in value:
                    value = [*value, change.after]
            return value
        case "number" if type(value) is int:
            return _towards(read, value, value + sum(c.after - c.before for c in changes))
        case "number":
            return value
    was = parsers.gauge(str(value))
    now, most = (
        start + sum(c.after - c.before for c in changes if c.kind == kind)
        for kind, start in (("now", was.now), ("most", was.full))
    )
    return resource(_towards(read, was.now, now), _towards(parsers.count, was.full, most))


def _towards(read: parsers.Reader[Any] | None, start: int, goal: int) -> int:
    """The number nearest to `goal` that the reader takes, given that it takes `start`."""

    def takes(number: int) -> bool:
        try:
            (read or int)(str(number))
        except Mistake:
            return False
        return True

    if takes(goal):
        return goal
    while abs(goal - start) > 1:
        middle = (start + goal) // 2
        start, goal = (middle, goal) if takes(middle) else (start, middle)
    return start


def _read(system: AnySystem, sheet: Plain) -> Model | None:
    for model in tables.models_of(system.header, "fighters"):
        # Names can only be looked up in a rule book, and no number depends on them.
        named = {mark.word.name for mark in model.marks().values() if mark.among}
        read, _ = model.read(from_python({k: v for k, v in sheet.items() if k not in named}), {})
        if read is not None:
            return read
    return None


def bare_fighter(system: AnySystem, sheet: Plain, start: AnyState) -> Fighter | None:
    """With no name, and the numbers that the sheet gives under the rules of `start`. None if it
    is unreadable."""
    read = _read(system, sheet)
    return None if read is None else system.new_creature(_NOBODY, read, start)


def burdened(system: AnySystem, sheet: Plain, start: AnyState) -> dict[str, Burdened]:
    """By key, the resources whose most is not the sheet's own under the rules of `start`."""
    if (read := _read(system, sheet)) is None:
        return {}
    free, real = system.new_fighter(_NOBODY, read), system.new_creature(_NOBODY, read, start)
    return {
        mark.word.name: Burdened(getattr(real, field), most, most - (real.most(field) or 0))
        for field, mark in read.marks().items()
        if (most := free.most(field)) is not None and most != real.most(field)
    }


def _spelt_out(system: AnySystem, sheet: Plain) -> Plain:
    """With what the sheet leaves out for being usual: a 0, an empty table, a resource that
    follows from another value."""
    if (read := _read(system, sheet)) is None:
        return sheet
    model, fighter, usual = type(read), system.new_fighter(_NOBODY, read), Plain()
    for field, mark in model.marks().items():
        default = model.model_fields[field].default
        if mark.read in (parsers.gauge, parsers.reserve) and hasattr(fighter, field):
            now, most = getattr(fighter, field), fighter.most(field)
            usual[mark.word.name] = now if most is None else resource(now, most)
        elif type(default) is int and parsers.explodes(mark.read) is not None:
            usual[mark.word.name] = f"d{default}"
        elif isinstance(default, int | dict):
            usual[mark.word.name] = default
        elif default == ():
            usual[mark.word.name] = []
    return sheet | {key: value for key, value in usual.items() if key not in sheet}


def _keys(system: AnySystem, path: Path) -> Iterator[tuple[list[type[Model]], Any]]:
    """For each key of the path: the models that may know it, and the reader of its value."""
    models, read = tables.models_of(system.header, "fighters"), None
    for key in path:
        known = [(m, f) for m in models for f, mark in m.marks().items() if mark.word.name == key]
        inner = []
        if known:
            model, field = known[0]
            read = model.marks()[field].read or _last_reader(model.model_fields[field].annotation)
            inner = tables.models_of(model, field)
        yield models, read
        models = inner


def _last_reader(hint: Any) -> parsers.Reader[Any] | None:
    """In the annotation of a table, it reads the values."""
    if isinstance(hint, Read):
        return hint.read
    return next(filter(None, map(_last_reader, reversed(get_args(hint)))), None)


def _reader(system: AnySystem, path: Path) -> Any:
    return [*_keys(system, path)][-1][1]


def _in_words(system: AnySystem, path: Path, value: object) -> tuple[object, object]:
    keys = [*_keys(system, path)]
    labels = [
        next(tables.labelled(models, {key: 0}, within))[0]
        for within, key, (models, _) in zip(("", *path), path, keys, strict=False)
    ]
    models, read = keys[-1]
    if value is None:
        words: object = "—"
    elif value is True:
        words = parsers.BOOLEANS["true"]
    elif type(value) is int and (offers := parsers.offers(read)):
        words = next((word for word in offers if read(word.name) == read(str(value))), value)
    else:
        words = next(tables.labelled(models, {path[-1]: value}))[1]
    return joined(labels, ": "), words
