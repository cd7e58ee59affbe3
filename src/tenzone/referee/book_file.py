"""A header's `rulebook`: reading that file, and laying the header over it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tenzone.core import parsers, tables
from tenzone.core.header import FIGHTERS, Header, Sheet, aliases
from tenzone.core.model import Model, unknown_name
from tenzone.core.system import AnySystem
from tenzone.core.tree import Fault, Items, Node, Table, Text, place_of, placed
from tenzone.reading import yaml_tree
from tenzone.reading.fight_file import split
from tenzone.reading.questions import KeyQuestion, questions
from tenzone.reading.yaml_tree import Unreadable, unreadable
from tenzone.referee import absent, systems
from tenzone.wording.message import Mistake, say
from tenzone.wording.patterns import regex
from tenzone.wording.words import Glossary, Word, key, unmarked, word

RULEBOOK = word("rulebook|rule_book", "regolamento|manuale", "livre_de_règles|règlement")
_KEY = Glossary(RULEBOOK)
_OF_ONE_FIGHT = ("seed", "title")
_NEXT_KEY = regex(r"(?:[^\S\n]*(?:#.*)?\n)*+([^:\n]{1,30}):")


class Laid(NamedTuple):
    header: Table
    bench: Table
    """The book's characters who are not in the fight."""


def take_name(header: Node) -> Text | None:
    """Takes `rulebook` out of a header, and gives its value. Raises Unreadable."""
    if not isinstance(header, Table):
        return None
    if not (keys := [*filter(_KEY.find, header)]):
        known = Header.glossary()
        for typed in header:
            if not known.find(typed) and _KEY.nearest(typed) and not known.nearest(typed):
                close = say("unknown key. Did you mean “{close}”?", close=RULEBOOK)
                raise Unreadable(Fault(place_of(typed), close))
        return None
    name = header.pop(keys[0])
    if len(keys) > 1 or not isinstance(name, Text):
        raise Unreadable(Fault(place_of(keys[-1]), say("give the name of one rule book's file")))
    return placed(Text(name.strip()), name.place) or None


def named_in(text: str) -> str | None:
    """The rule book that a fight file names, if its header can be read that far."""
    try:
        return take_name(yaml_tree.load(split(text).header)[0])
    except Unreadable:
        return None


def tree_of(text: str, name: str | None = None) -> tuple[Table, list[Fault]]:
    """A rule book's keys, or a fight file's without its posts. Raises Unreadable."""
    file = split(text)
    tree, faults = yaml_tree.load(file.header, file.header_line, name)
    if not isinstance(tree, Table) or not tree:
        cause = say("a rule book holds keys with values, as a fight's header does")
        raise unreadable(cause, file.header_line)
    more = _NEXT_KEY.match(file.thread)
    if more and _is_a_books_key(more[1]):
        cause = say("this line ends the rule book, but more keys follow it")
        raise unreadable(cause, file.thread_line - 1)
    return tree, faults


def _is_a_books_key(typed: str) -> bool:
    poster = Header.marks()["master"].word
    found = (system.header.glossary().find(typed) for system in systems.every())
    return any(word and word != poster for word in found)


def laid_over(system: AnySystem, book: Table, header: Table) -> Laid:
    """The header's keys and rows change the book's or add to them, and its `fighters` pick."""
    model = system.header
    own, theirs = model.peek(header), model.peek(book)
    for field in _OF_ONE_FIGHT:
        book = _without(book, model.marks()[field].word)
    for name, usual in system.catalogues.items():
        # A book without this table plays with the ready-made rows, and the header adds to those.
        if name in own and name not in theirs and not tables.adds_to_the_usual(system, name):
            book = _without(book, tables.word(system, name))
            book[name] = yaml_tree.from_python(usual())
    characters = theirs.get("fighters", Table())
    if not isinstance(characters, Table):
        cause = say("this needs keys with values, written as {{key: value, key: value}}")
        raise Unreadable(Fault(place_of(characters), cause))
    if "fighters" not in own:
        return Laid(_merged(book, _without(header, FIGHTERS), [model]), Table())
    whole = _merged(_without(book, FIGHTERS), header, [model])
    sheets = next(q.models for q in questions(model) if q.key == FIGHTERS.name)
    fighters, faults = _picked(characters, own["fighters"], sheets)
    if faults:
        raise Unreadable(*faults)
    typed = next(filter(Glossary(FIGHTERS).find, whole))
    everyone = model.names({**whole, typed: {**characters, **fighters}})
    whole[typed] = fighters
    absent.forget(model, whole, everyone)
    return Laid(whole, Table({n: s for n, s in characters.items() if n not in fighters}))


def _without(table: Table, unwanted: Word) -> Table:
    find = Glossary(unwanted).find
    return placed(Table({k: v for k, v in table.items() if not find(k)}), table.place)


def _merged(under: Any, over: Any, models: Sequence[type[Model]]) -> Any:
    """Key by key, in whatever languages."""
    if not (isinstance(under, Table) and isinstance(over, Table)):
        return under if over == "" else over
    asked = {q.key: q for model in models for q in questions(model)}

    def meaning(typed: str) -> Any:
        words = filter(None, (model.glossary().find(typed) for model in models))
        return next((word.name for word in words), key(unmarked(typed)))

    whole = placed(Table(under), over.place if issubclass(models[0], Header) else under.place)
    spelt = {meaning(typed): typed for typed in under}
    for typed, value in over.items():
        if (known := spelt.pop(meaning(typed), None)) is None:
            whole[typed] = value
        else:
            whole[known] = _value(under[known], value, asked.get(meaning(typed)), models)
    return whole


def _value(under: Any, over: Any, asked: KeyQuestion | None, models: Sequence[type[Model]]) -> Any:
    """A row's weapon or list of effects is replaced whole, so that nothing of the old one stays."""
    if asked and asked.shape == "table":
        return _by_name(under, over, asked.models)
    if asked and asked.shape == "group" and issubclass(models[0], Header):
        return _merged(under, over, asked.models)
    if asked and asked.shape == "pairs" and asked.mark.read is None:
        return _by_name(under, over, ())
    return over


def _by_name(under: Any, over: Any, rows: Sequence[type[Model]]) -> Any:
    if not (isinstance(under, Table) and isinstance(over, Table)):
        return under if over == "" else over
    whole, spelt = placed(Table(under), under.place), {key(unmarked(n)): n for n in under}
    for name, row in over.items():
        if (known := spelt.pop(key(unmarked(name)), None)) is None:
            whole[name] = row
        else:
            whole[known] = _merged(under[known], row, rows) if rows else row
    return whole


def _picked(
    characters: Table, raw: Node, sheets: Sequence[type[Model]]
) -> tuple[Table, list[Fault]]:
    names = Glossary(*map(Word.named, characters))
    others = Glossary(
        *(Word.named(n, *aliases(n, Sheet.peek(s).get("also", ""))) for n, s in characters.items())
    )
    written = {name: name for name in characters}
    fighters, faults = placed(Table(), place_of(raw)), list[Fault]()
    for typed, keys in _picks(raw):
        found = names.find(typed) or others.find(typed)
        name = written[found.name] if found else typed
        of_one_fight = isinstance(keys, dict) and len(Sheet.peek(keys)) == len(keys)
        if name in fighters:
            twice = say("this is the same name as “{other}”", other=name)
            faults.append(Fault(place_of(typed), twice))
        elif found:
            fighters[name] = _merged(characters[name] or Table(), keys, sheets)
        elif not keys or (of_one_fight and names.nearest(typed)):
            faults.append(Fault(place_of(typed), unknown_name(typed, names)))
        else:
            fighters[name] = keys
    return fighters, faults


def _picks(raw: Node) -> Iterator[tuple[str, Any]]:
    """Each name with its own keys, from a table, a list, or one text with commas."""
    if isinstance(raw, Table):
        yield from raw.items()
    elif isinstance(raw, Items):
        for item in raw:
            yield from _picks(item)
    else:
        try:
            yield from ((placed(Text(name), raw.place), "") for name in parsers.names(raw))
        except Mistake as mistake:
            raise Unreadable(Fault(raw.place, mistake.message)) from None
