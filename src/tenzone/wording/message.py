"""Sentences as data. Any floor may build one; only `telling` translates it."""

from collections.abc import Iterable, Mapping

from msgspec import Struct


class Message(Struct, frozen=True, gc=False):
    """A gettext message id, and the values for its `{fields}`.

    A string value is a user's own text and is printed as it is. `telling.sentences` lists the
    other kinds of value.
    """

    id: str
    values: Mapping[str, object]
    plural: str | None = None
    context: str | None = None
    own: Mapping[str, str] | None = None
    """Its translations by language, if it brings its own and needs no catalogue."""


class Listed(Struct, frozen=True, gc=False):
    """Values to print in a row: "a, b and c", "a, b or c", or with a fixed separator."""

    items: tuple[object, ...]
    joint: str


class Named(Struct, frozen=True, gc=False):
    """A name from one of the fight's vocabularies, to be printed in the reader's language."""

    kind: str
    name: str


class Owned(Struct, frozen=True, gc=False):
    """A value that tells of these fighters' numbers. It shows as `?` if theirs are hidden."""

    value: object
    owners: tuple[str, ...]


class Formula(Struct, frozen=True, gc=False):
    """Dice notation, to be printed with the sheet's values under the reader's names."""

    text: str


class Percent(Struct, frozen=True, gc=False):
    """A share from 0 to 1, with this many decimals of a percent."""

    share: float
    digits: int = 1


def owned(value: object, *owners: str) -> Owned:
    return Owned(value, owners)


def say(message_id: str, /, **values: object) -> Message:
    return Message(message_id, values)


def translated(english: str, italian: str, french: str, /, **values: object) -> Message:
    """For a plug-in, whose sentences are in no catalogue of Tenzone's."""
    return Message(english, values, own={"it": italian, "fr": french})


def say_in(context: str, message_id: str, /, **values: object) -> Message:
    """English that is translated in another way here than elsewhere."""
    return Message(message_id, values, context=context)


def say_count(singular: str, plural: str, /, count: int, **values: object) -> Message:
    """A message whose form depends on `count`, which is also its `{count}` field."""
    return Message(singular, {"count": count, **values}, plural)


def all_of(items: Iterable[object]) -> Listed:
    return Listed(tuple(items), "and")


def one_of(items: Iterable[object]) -> Listed:
    return Listed(tuple(items), "or")


def joined(items: Iterable[object], separator: str = ", ") -> Listed:
    return Listed(tuple(items), separator)


def row(items: Iterable[object], separator: str = ", ") -> Message:
    """Values side by side, as a message that needs no translation of its own."""
    return Message("", {"items": Listed(tuple(items), separator)})


def about(who: str, value: object) -> Message:
    """A value that describes this fighter without naming them, so that its words can agree."""
    return Message("", {"items": Listed((value,), ""), "who": who})


class Mistake(ValueError):
    """Something that a user wrote is wrong, for a reason that can be told in their language."""

    def __init__(self, message: Message) -> None:
        super().__init__(message.id)
        self.message = message


def missing_extra(extra: str) -> Mistake:
    command = f'pip install ".[{extra}]"'
    return Mistake(say("This needs an extra. In Tenzone's folder, run: {command}", command=command))
