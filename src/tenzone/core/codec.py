"""Values as JSON and back. This is the stored form of events, so a class's name is part of it.

Decoding goes by the fields' annotations, and builds only the classes that they name, those that the
core lists and those that one system lists. So a class that is added anywhere changes nothing.

msgspec builds values many times faster than the builders here, but it knows no subclasses and
overlooks surplus fields. So it gets only the classes whose fields each hold one known class, and
its value counts only if that encodes to the very same bytes. The builders judge everything else.
"""

import types
import typing
from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from typing import Any, Literal, TypeVar

import msgspec

from tenzone.core import effects, events
from tenzone.core.common_rules import Later
from tenzone.core.move import Move
from tenzone.core.moves import SHARED
from tenzone.core.state import Fighter, State
from tenzone.core.step import Step
from tenzone.core.system import AnySystem
from tenzone.dice import DiceError, Expression, parse

T = TypeVar("T")
Build = Callable[[Any], Any]
_CORE = (*events.STORED, *SHARED, Later, *effects.STORED)
_OPEN = (events.Event, Move, Step, State, Fighter)
"""Each of these, and of their subclasses, has to be listed."""


class Malformed(ValueError):
    """The JSON is not the value that it stands for."""


def _plain(value: Any) -> object:
    if isinstance(value, Expression):
        return [value.text, *value.bindings]
    raise NotImplementedError(type(value))


encode = msgspec.json.Encoder(enc_hook=_plain).encode


def decode(data: bytes | msgspec.Raw, kind: type[T], system: AnySystem) -> T:
    """Raises Malformed."""
    return decoder(kind, system)(data)


def decoder(kind: type[T], system: AnySystem) -> Callable[[bytes | msgspec.Raw], T]:
    """`decode`, for many values of one kind."""
    return _decoder(typing.cast(Any, kind), system)


@cache
def _decoder(base: type, system: AnySystem) -> Build:
    build = _builder(base, system)

    def built(data: bytes | msgspec.Raw) -> object:
        try:
            return build(msgspec.json.decode(data))
        except (msgspec.DecodeError, DiceError, RecursionError) as error:
            raise Malformed(str(error)) from None

    if (native := _native(base, system)) is None:
        return built

    def read(data: bytes | msgspec.Raw) -> object:
        try:
            if encode(value := native(data)) == bytes(data):
                return value
        except (ValueError, RecursionError):
            pass
        return built(data)

    return read


def _native(base: type, system: AnySystem) -> Build | None:
    """msgspec's own decoder for those of `base`'s classes that it can build, if there are any."""
    if typing.get_origin(base) or not issubclass(base, msgspec.Struct):
        return None
    kinds = [kind for kind in kinds_of(base, system).values() if _has_fixed_fields(kind, system)]
    expression = _builder(Expression, system)
    try:
        either = reduce(or_, kinds)
        return msgspec.json.Decoder(either, dec_hook=lambda _, raw: expression(raw)).decode
    except TypeError:
        # There are none, or a field is of a union that msgspec can't tell apart.
        return None


def _has_fixed_fields(kind: type, system: AnySystem, within: tuple[type, ...] = ()) -> bool:
    """Whether no field, however deep, can hold a class that its annotation doesn't name."""

    def is_fixed(hint: Any) -> bool:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin in (tuple, dict):
            keyed_by_text = origin is tuple or arguments[0] is str
            return keyed_by_text and all(is_fixed(item) for item in arguments if item is not ...)
        if origin in (types.UnionType, typing.Union):
            # msgspec takes an Expression in no union but that with None.
            alone = Expression not in arguments or set(arguments) == {Expression, types.NoneType}
            return alone and all(map(is_fixed, arguments))
        if origin is Literal or hint in (int, str, bool, types.NoneType, Expression):
            return True
        if not (isinstance(hint, type) and issubclass(hint, msgspec.Struct)):
            return False
        only = [*kinds_of(hint, system).values()] == [hint]
        path = (*within, kind)
        return only and (hint in path or _has_fixed_fields(hint, system, path))

    return all(map(is_fixed, fields_of(kind).values()))


def kinds_of(base: type, system: AnySystem) -> dict[object, type[msgspec.Struct]]:
    """The classes that a field of this type can hold, by their stored names."""
    listed: list[Any] = [*_CORE, system.fighter, *system.moves, *system.stored]
    listed += [] if issubclass(base, _OPEN) else [base]
    kinds: dict[object, Any] = {}
    for kind in (kind for kind in listed if issubclass(kind, base)):
        tag = kind.__struct_config__.tag
        if kinds.setdefault(tag, kind) is not kind:
            raise TypeError(f"{kind} and {kinds[tag]} would be stored under the same name")
    return kinds


@cache
def fields_of(kind: type[msgspec.Struct]) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    return {name: hints[name] for name in kind.__struct_fields__}


def _expect(raw: object, *kinds: type) -> None:
    if type(raw) not in kinds:
        raise Malformed(f"expected {kinds[0].__name__}, found {type(raw).__name__}")


@cache
def _builder(hint: Any, system: AnySystem) -> Build:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if isinstance(hint, TypeVar):
        return _builder(hint.__bound__, system)
    if origin in (types.UnionType, typing.Union):
        return _either([_builder(option, system) for option in arguments])
    if origin is Literal:
        return _among(arguments)
    if origin is tuple:
        return _tuple(arguments, system)
    if origin is dict:
        return _table(_builder(arguments[1], system))
    if hint is Expression:
        return _expression(_builder(tuple[tuple[str, str], ...], system))
    if issubclass(origin or hint, msgspec.Struct):
        return _struct(origin or hint, system)
    return _scalar(hint)


def _scalar(kind: type) -> Build:
    def build(raw: object) -> object:
        if type(raw) is not kind:
            _expect(raw, kind)
        return raw

    return build


def _among(allowed: tuple[object, ...]) -> Build:
    def build(raw: object) -> object:
        if raw not in allowed:
            raise Malformed(f"expected one of {allowed}")
        return raw

    return build


def _either(options: list[Build]) -> Build:
    def build(raw: object) -> object:
        for option in options[:-1]:
            try:
                return option(raw)
            except Malformed:
                continue
        return options[-1](raw)

    return build


def _tuple(arguments: tuple[Any, ...], system: AnySystem) -> Build:
    items = [_builder(argument, system) for argument in arguments if argument is not ...]

    def build(raw: Any) -> object:
        _expect(raw, list)
        if arguments[-1] is ...:
            return tuple([items[0](item) for item in raw])
        if len(raw) != len(items):
            raise Malformed(f"expected {len(items)} items")
        return tuple([item(value) for item, value in zip(items, raw, strict=True)])

    return build


def _table(item: Build) -> Build:
    def build(raw: Any) -> object:
        _expect(raw, dict)
        return {name: item(value) for name, value in raw.items()}

    return build


def _expression(bindings: Build) -> Build:
    def build(raw: Any) -> Expression:
        _expect(raw, list)
        _expect(raw[0] if raw else None, str)
        return parse(raw[0], bindings(raw[1:]))

    return build


def _struct(base: type, system: AnySystem) -> Build:
    kinds = kinds_of(base, system)

    # Built on first use, since values can hold values of their own kind.
    @cache
    def fields(kind: type[msgspec.Struct]) -> dict[str, Build]:
        return {name: _builder(hint, system) for name, hint in fields_of(kind).items()}

    def build(raw: Any) -> object:
        _expect(raw, dict)
        try:
            kind = kinds[raw.get("type")]
            known = fields(kind)
            return kind(**{k: known[k](value) for k, value in raw.items() if k != "type"})
        except (KeyError, TypeError) as error:
            raise Malformed(f"not a {base.__name__}: {error}") from None

    return build
