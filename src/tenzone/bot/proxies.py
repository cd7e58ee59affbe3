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
    """The message that the copy replaces."""


def _squeezed(text: str) -> str:
    return "".join(text.split())


class Originals:
    """People's recent messages in one channel, and the copies that were made of them."""

    def __init__(self) -> None:
        self._recent: dict[int, _Original] = {}
        self._copies: dict[int, _Original] = {}
        self._found: dict[int, Behind] = {}
        self.proxying: set[int] = set()
        """The people who have been seen to use a proxy."""

    def see(self, message: discord.Message) -> None:
        now = time.monotonic()
        for known in (self._recent, self._copies):
            for own in [own for own, one in known.items() if now - one.seen > _REMEMBERED]:
                del known[own]
                self._found.pop(own, None)
        if not message.webhook_id:
            original = _Original(message.author.id, _squeezed(message.content), now)
            self._recent.setdefault(message.id, original)

    def see_deleted(self, message: int) -> None:
        if original := self._recent.get(message) or self._copies.get(message):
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
            found = Behind(proxied.sender, self._reposted(proxied, text) or proxied.original)
        elif len({original.author for original in fitting.values()}) == 1:
            found = Behind(fitting[max(fitting)].author, max(fitting))
        else:
            return None
        if original := fitting.get(found.original):
            original.left = original.left.replace(text, "", 1)
        self._found[copy.id] = found
        self._copies[copy.id] = _Original(found.user, text, time.monotonic())
        self.proxying.add(found.user)
        return found

    def _reposted(self, proxied: pluralkit.Proxied, text: str) -> int | None:
        """The copy that `pk;reproxy` has replaced. PluralKit gives that order as the original."""
        same = (
            own
            for own, copy in self._copies.items()
            if copy.deleted and (copy.author, copy.left) == (proxied.sender, text)
        )
        return None if proxied.original in self._recent else max(same, default=None)


def _is_just_before(original: int, copy: discord.Message) -> bool:
    delay = copy.created_at - discord.utils.snowflake_time(original)
    return original < copy.id and delay.total_seconds() < _LONGEST_DELAY
