"""Finding the person behind a proxy's message.

PluralKit and Tupperbox post a copy of a person's message under a character's name, and delete the
original. Anyone can choose that name, so it proves nothing.
"""

import time
from dataclasses import dataclass
from typing import NamedTuple

import discord

from tenzone.bot import contents, pluralkit

_REMEMBERED = 600
"""Seconds."""
_LONGEST_DELAY = 60
"""Seconds, from an original to its copy."""


@dataclass
class _Original:
    author: int
    left: str
    """What no copy has been made of yet."""
    seen: float
    deleted: bool = False


class Behind(NamedTuple):
    user: int
    original: int
    is_whole: bool


def _squeezed(text: str) -> str:
    return "".join(text.split())


class Originals:
    """People's recent messages in one channel."""

    def __init__(self) -> None:
        self._recent: dict[int, _Original] = {}
        self._found: dict[int, Behind] = {}

    def see(self, message: discord.Message) -> None:
        now = time.monotonic()
        self._recent = {own: o for own, o in self._recent.items() if now - o.seen < _REMEMBERED}
        self._found = {own: b for own, b in self._found.items() if b.original in self._recent}
        if not message.webhook_id:
            original = _Original(message.author.id, _squeezed(message.content), now)
            self._recent.setdefault(message.id, original)

    def see_deleted(self, message: int) -> None:
        if original := self._recent.get(message):
            original.deleted = True

    async def behind(self, copy: discord.Message) -> Behind | None:
        """None unless it is certain. One original can have several copies, each of a part."""
        if copy.id in self._found:
            return self._found[copy.id]
        text = _squeezed(contents.own_words(copy, copy.content))
        fitting = {
            own: original
            for own, original in self._recent.items()
            if original.deleted and text and text in original.left and _is_just_before(own, copy)
        }
        if proxied := await pluralkit.look_up(copy):
            found = Behind(*proxied, is_whole=True)
        elif len({original.author for original in fitting.values()}) == 1:
            found = Behind(fitting[min(fitting)].author, min(fitting), is_whole=False)
        else:
            return None
        if original := fitting.get(found.original):
            original.left = original.left.replace(text, "", 1)
        self._found[copy.id] = found
        return found


def _is_just_before(original: int, copy: discord.Message) -> bool:
    delay = copy.created_at - discord.utils.snowflake_time(original)
    return original < copy.id and delay.total_seconds() < _LONGEST_DELAY
