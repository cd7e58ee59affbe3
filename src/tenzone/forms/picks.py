"""Reading a submitted form, so that no pick is lost without a word."""

import re
from collections.abc import Container, Mapping
from typing import TypeVar

from tenzone.wording.message import Message, Mistake, say
from tenzone.wording.words import LONGEST_NUMBER, shorten

T = TypeVar("T")

_NUMBER = re.compile(f"[0-9]{{1,{LONGEST_NUMBER}}}")
_BETWEEN_FACES = re.compile(r"[\s,;+]+")


class BadPick(Mistake):
    """A mistake in a form. `field` is the name of the one to mend, if that is known."""

    def __init__(self, message: Message, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def out_of_date() -> Mistake:
    return Mistake(say("One of your picks is no longer on offer. Look over the form again."))


def missing(what: object, where: object, field: str | None = None) -> Mistake:
    return BadPick(say("{where}: “{what}” is still empty.", what=what, where=where), field)


def _whole(text: str, field: str) -> int:
    if not _NUMBER.fullmatch(text):
        message = say("“{text}” is not a whole number of 0 or more.", text=shorten(text))
        raise BadPick(message, field)
    return int(text)


class Picks:
    """The filled fields whose names have a prefix. Each is read once, and all must be read.

    Every method raises Mistake for a value that its field could not have had.
    """

    def __init__(self, values: Mapping[str, str], prefix: str) -> None:
        self._unread = {
            name: value.strip()
            for name, value in values.items()
            if name.startswith(prefix) and value.strip()
        }

    def text(self, name: str) -> str:
        return self._unread.pop(name, "")

    def ticked(self, name: str) -> bool:
        return bool(self.text(name))

    def among(self, name: str, allowed: Container[str]) -> str | None:
        if (value := self.text(name)) and value not in allowed:
            raise out_of_date()
        return value or None

    def word(self, name: str, words: Container[str]) -> str | None:
        """The value if it is one of `words`. Any other stays unread."""
        return self.text(name) if self._unread.get(name, "") in words else None

    def prefixed(self, name: str, prefix: str, allowed: Container[str]) -> str | None:
        """What follows the value's `prefix`. A value without it stays unread."""
        if not self._unread.get(name, "").startswith(prefix):
            return None
        self._unread[name] = self._unread[name].removeprefix(prefix)
        if (value := self.among(name, allowed)) is None:
            raise out_of_date()
        return value

    def meaning(self, name: str, meanings: Mapping[str, T]) -> T | None:
        value = self.among(name, meanings)
        return None if value is None else meanings[value]

    def number(self, name: str) -> int | None:
        return _whole(text, name) if (text := self.text(name)) else None

    def faces(self, name: str) -> tuple[int, ...]:
        text = self.text(name)
        faces = [*filter(None, _BETWEEN_FACES.split(text))] or text.split()
        return tuple(_whole(face, name) for face in faces)

    def under(self, prefix: str) -> list[str]:
        """What follows the prefix, in each name that has it and is still unread."""
        return [name.removeprefix(prefix) for name in self._unread if name.startswith(prefix)]

    def finish(self) -> None:
        if self._unread:
            raise out_of_date()
