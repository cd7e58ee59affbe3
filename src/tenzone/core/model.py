"""Headers and sheets are models, whose keys may be typed in any of our languages.

A model is read as its annotations say. They may hold readers, models, `dict`, `list` and `None`.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Self, TypeVar, Union, cast, get_args, get_origin

from tenzone.core import parsers
from tenzone.core.move import Move, is_required
from tenzone.core.moves import SHARED
from tenzone.core.tree import Fault, Place, place_of
from tenzone.core.value import Value
from tenzone.wording.message import Message, Mistake, all_of, say
from tenzone.wording.words import Glossary, Vocabulary, Word, key, unmarked

_NO_TABLE = say("this needs names with values, written as name: value")


@dataclasses.dataclass(frozen=True)
class Key:
    """Annotates a field with its word and its reader; without one, its type says how it is read.

    With `among`, the name or names read must be of that kind, and take its spelling.
    """

    word: Word
    read: parsers.Reader[Any] | None = None
    among: str | None = None
    hint: Message | None = dataclasses.field(default=None, compare=False)
    """What the builder says beside the key's word."""
    everyday: bool = False
    """Whether the builder shows it without being asked, although it may be left out."""

    def value(self, raw: object, names: Vocabulary) -> Any:
        assert self.read is not None
        found = self.read(raw)
        if self.among is None or found is None:
            return found
        known = _glossary(tuple(names[self.among]))
        if isinstance(found, str):
            return _spelt(found, known)
        return tuple(_spelt(name, known) for name in found)


@lru_cache(maxsize=8)
def _glossary(words: tuple[Word, ...]) -> Glossary:
    return Glossary(*words)


def _spelt(name: str, known: Glossary) -> str:
    if found := known.find(name):
        return found.name
    raise Mistake(unknown_name(name, known))


def unknown_name(name: str, known: Glossary) -> Message:
    if close := known.nearest(name):
        return say(
            "nothing here is called “{name}”. Did you mean “{close}”?", name=name, close=close
        )
    return say("nothing here is called “{name}”", name=name)


class Read(Value):
    """Annotates the keys or the values of a table with their reader."""

    read: parsers.Reader[Any]


class OneOf(Value):
    """Annotates a union of models with what chooses among them, given the unread value."""

    choose: Callable[[object], "type[Model]"]


class ModelField(Value):
    annotation: Any
    mark: Key
    default: Any
    """`...` if it has none."""

    def is_required(self) -> bool:
        return self.default is ...


class _ModelType(type):
    """Gathers each model's fields, after those of its bases."""

    model_fields: Mapping[str, ModelField]

    def __init__(cls, *definition: Any) -> None:
        super().__init__(*definition)
        fields: dict[str, ModelField] = {}
        for base in reversed(cls.__bases__):
            fields |= getattr(base, "model_fields", {})
        for name, hint in get_annotations(cls, eval_str=True).items():
            if ClassVar not in (hint, get_origin(hint)):
                marks = [it for it in getattr(hint, "__metadata__", ()) if isinstance(it, Key)]
                if not marks:
                    raise TypeError(f"{cls.__name__}.{name} is not annotated with a Key")
                fields[name] = ModelField(hint.__origin__, marks[-1], vars(cls).get(name, ...))
        cls.model_fields = fields


class Model(metaclass=_ModelType):
    """Immutable. Each field is annotated with a `Key`."""

    partial: ClassVar[bool] = False
    """Whether a key that is left out may mean something other than its default."""
    adding: ClassVar[Message] = say("Add a row")
    """The builder's button for one more row of this model."""
    most_rows: ClassVar[Mapping[str, int]] = {}
    """The tables that hold fewer rows than usual."""

    def __init__(self, given: Mapping[str, Any], places: Mapping[str, Place]) -> None:
        """`given` are values that were read already, by field."""
        self._given: Mapping[str, Any]
        self._places: Mapping[str, Place]
        usual = {name: field.default for name, field in type(self).model_fields.items()}
        usual |= {name: copy(it) for name, it in usual.items() if isinstance(it, dict | list)}
        vars(self).update(usual, **given, _given=given, _places=places)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} can't be changed")

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return ((name, getattr(self, name)) for name in type(self).model_fields)

    @classmethod
    def model_construct(cls) -> Self:
        """With every key left out."""
        return cls({}, {"": Place()})

    def model_copy(self, update: Mapping[str, Any]) -> Self:
        return type(self)({**self._given, **update}, self._places)

    @property
    def model_fields_set(self) -> set[str]:
        """The fields that were written."""
        return set(self._given)

    def check_together(self) -> None:
        """Raises Mistake if its values, each of them sound, don't go together."""

    @classmethod
    @cache
    def marks(cls) -> dict[str, Key]:
        return {name: field.mark for name, field in cls.model_fields.items()}

    @classmethod
    @cache
    def glossary(cls) -> Glossary:
        return Glossary(*(mark.word for mark in cls.marks().values()))

    @classmethod
    @cache
    def _fields(cls) -> dict[str, str]:
        return {mark.word.name: field for field, mark in cls.marks().items()}

    @classmethod
    def peek(cls, raw: object) -> dict[str, Any]:
        """The unread values of the keys that this model knows, by field."""
        pairs = raw.items() if isinstance(raw, dict) else ()
        found = ((cls.glossary().find(typed), value) for typed, value in pairs)
        return {cls._fields()[word.name]: value for word, value in found if word and value != ""}

    def place(self, field: str = "") -> Place:
        """Where that key's value was written, or else the model as a whole."""
        return self._places.get(field) or self._places[""]

    @classmethod
    def by_field(cls, raw: object) -> tuple[dict[str, Any], list[Fault]]:
        """As `peek`, with a fault for each key that is unknown or repeated. Raises Mistake."""
        if raw != "" and not isinstance(raw, dict):
            raise Mistake(say("this needs keys with values, written as {{key: value, key: value}}"))
        values, strays = {}, []
        seen: dict[str, str] = {}
        for typed, value in raw.items() if isinstance(raw, dict) else ():
            word = cls.glossary().find(typed)
            if word is None:
                strays.append(Fault(place_of(typed), cls.unknown(typed)))
            elif word.name in seen:
                twice = say("this is the same key as “{other}”", other=seen[word.name])
                strays.append(Fault(place_of(typed), twice))
            else:
                seen[word.name] = typed
                if value != "":
                    values[cls._fields()[word.name]] = value
        return values, strays

    @classmethod
    def unknown(cls, typed: str) -> Message:
        if ":" in typed:
            return say("a colon needs a space after it")
        if close := cls.glossary().nearest(typed):
            return say("unknown key. Did you mean “{close}”?", close=close)
        return say("unknown key. The keys here are {keys}", keys=all_of(cls.glossary().words))

    @classmethod
    def read(cls, raw: object, names: Vocabulary) -> tuple[Self | None, list[Fault]]:
        """The model, or every mistake in it."""
        reading = _Reading(names)
        model = reading.value(cls, raw)
        return None if reading.faults else model, reading.faults


M = TypeVar("M", bound=Model)


def extended(base: type[M], name: str, fields: Mapping[str, tuple[Any, Any]]) -> type[M]:
    """A model with more fields, each given as its annotation and its default, or `...`."""
    body = {field: default for field, (_, default) in fields.items()}
    body["__annotations__"] = {field: hint for field, (hint, _) in fields.items()}
    return cast("type[M]", _ModelType(name, (base,), body))


class _Reading:
    """One pass over a header, which goes on after a mistake so as to find them all."""

    def __init__(self, names: Vocabulary) -> None:
        self._names = names
        self.faults: list[Fault] = []

    def value(self, hint: Any, raw: object, mark: object = None) -> Any:
        """None if it is faulty."""
        try:
            return self._marked(hint, raw, mark)
        except ValueError as error:
            cause = error.message if isinstance(error, Mistake) else _NO_TABLE
            self.faults.append(Fault(place_of(raw), cause))
            return None

    def _marked(self, hint: Any, raw: object, mark: object) -> Any:
        if isinstance(mark, Key) and mark.read:
            return mark.value(raw, self._names)
        if isinstance(mark, Read):
            return mark.read(raw)
        return self._typed(mark.choose(raw) if isinstance(mark, OneOf) else hint, raw)

    def _typed(self, hint: Any, raw: object) -> Any:
        kind, parts = get_origin(hint), get_args(hint)
        if hint is Any:
            return raw
        if kind is Annotated:
            return self._marked(parts[0], raw, parts[-1])
        if kind in (Union, UnionType) and parts[1:] == (NoneType,):
            return None if raw is None else self._typed(parts[0], raw)
        if kind is dict:
            if not isinstance(raw, dict):
                raise Mistake(_NO_TABLE)
            return {self.value(parts[0], k): self.value(parts[1], v) for k, v in raw.items()}
        if kind is list:
            if not isinstance(raw, list | tuple):
                raise Mistake(say("this needs a list, written as [{{key: value}}, {{key: value}}]"))
            return [self.value(parts[0], item) for item in raw]
        if isinstance(hint, type) and issubclass(hint, Model):
            return self._model(hint, raw)
        raise TypeError(f"{hint} needs a reader")

    def _model(self, kind: type[M], raw: object) -> M | None:
        written, strays = kind.by_field(raw)
        given, before = {}, len(self.faults)
        for name, field in kind.model_fields.items():
            if name in written:
                given[name] = self.value(field.annotation, written[name], field.mark)
            elif field.is_required():
                missing = say("“{key}” is missing", key=field.mark.word)
                self.faults.append(Fault(place_of(raw), missing))
        self.faults += strays
        if len(self.faults) > before:
            return None
        model = kind(given, {"": place_of(raw)} | {k: place_of(v) for k, v in written.items()})
        model.check_together()
        return model


def repeated(names: Sequence[str]) -> Iterator[Fault]:
    """A fault for each name that players could not tell from an earlier one."""
    seen: dict[tuple[str, ...], str] = {}
    for name in names:
        phrase = key(unmarked(name))
        if phrase in seen:
            yield Fault(
                place_of(name), say("this is the same name as “{other}”", other=seen[phrase])
            )
        seen.setdefault(phrase, name)


def clashes_with_moves(names: Iterable[str], moves: Sequence[type[Move]]) -> Iterator[Fault]:
    """A fault for each name that is a tag by itself, where a move has that tag already."""
    whole_tags = Glossary(
        *(
            move.form.head
            for move in (*SHARED, *moves)
            if isinstance(move.form.head, Word) and not any(map(is_required, move.form.slots))
        )
    )
    for name in (name for name in names if whole_tags.find(unmarked(name))):
        yield Fault(place_of(name), say("this is the word for a move, so it can't be a name here"))


def too_many(table: object, most: int) -> Iterator[Fault]:
    if isinstance(table, dict) and len(table) > most:
        yield Fault(place_of(table), say("there can be at most {most} of these", most=most))
