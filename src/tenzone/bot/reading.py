"""Reading one channel, in order.

Posts are always taken from the channel's history, after the last one that was dealt with, and the
gateway's events only say when to look. So a night offline is nothing special.
"""

import asyncio
import logging
import time
from functools import partial

import discord

from tenzone.bot import contents
from tenzone.bot.proxies import Originals
from tenzone.bot.troubles import NoHistory
from tenzone.table.channels import hearing
from tenzone.table.channels.access import Asker
from tenzone.wording.message import Mistake

HOLD = 2.5
"""The seconds for which a message waits, in case a proxy replaces it."""
_PATIENCE = 3
"""So many times as long for somebody who is known to use one, or who holds several seats: only the
copy says which of them a post is for."""
_LOOK_BACK = 100


class Reader:
    def __init__(self, channel: discord.PartialMessageable, asker: Asker, bot: int) -> None:
        self._channel, self._asker, self._bot = channel, asker, bot
        self._originals = Originals()
        self._waiting: dict[int, tuple[float, int]] = {}
        """When each message that has not been dealt with was seen, and whose it is."""
        self._with_several_seats: set[int] = set()
        self._changes: dict[int, tuple[float, discord.Message | None]] = {}
        """When each edited message may be dealt with, and with None each deleted one."""
        self._behind = self._in_backlog = False

    def fall_behind(self) -> None:
        """Events may have been missed."""
        self._behind = True
        self._waiting.clear()

    def see(self, message: discord.Message) -> None:
        self._waiting[message.id] = time.monotonic(), message.author.id
        self._originals.see(message)

    def _due(self, message: int) -> float:
        seen, author = self._waiting[message]
        is_slow = author in self._originals.proxying or author in self._with_several_seats
        return seen + HOLD * (_PATIENCE if is_slow else 1)

    def see_edited(self, message: discord.Message) -> None:
        self._changes[message.id] = time.monotonic() + HOLD, message

    def see_deleted(self, message: int) -> None:
        self._originals.see_deleted(message)
        self._waiting.pop(message, None)
        self._changes[message] = time.monotonic() + HOLD, None

    def has_read(self, before: int) -> bool:
        return not (self._behind or self._in_backlog or min(self._waiting, default=before) < before)

    @property
    def wait(self) -> float | None:
        """The seconds until there is something to read, if there will be."""
        times = [due for due, _ in self._changes.values()] + [0.0] * self._behind
        times += [self._due(min(self._waiting))] if self._waiting else []
        return max(0, min(times) - time.monotonic()) if times else None

    async def read(self, after: int, reads_messages: bool) -> None:
        """Deal with whatever has waited long enough."""
        if self.wait != 0:
            return
        self._in_backlog, self._behind = self._behind, False
        try:
            if self._in_backlog:
                if reads_messages:
                    await self._look_back(after)
                # Then all that was written before now has had its wait.
                await asyncio.sleep(HOLD)
            several = await asyncio.to_thread(self._asker.run, hearing.with_several_seats)
            self._with_several_seats = {int(user) for user in several}
            now = time.monotonic()
            changes = {own: change for own, change in self._changes.items() if change[0] <= now}
            await self._read_history(after, now)
        except BaseException:
            self._behind = True
            raise
        finally:
            self._in_backlog = False
        # These come last, since a late copy may have taken the place of a deleted original.
        for own, change in changes.items():
            await self._tell_change(own, change[1])
            if self._changes.get(own) is change:
                del self._changes[own]

    async def _read_history(self, after: int, now: float) -> None:
        last, is_empty = after, True
        due = [own for own in self._waiting if self._due(own) <= now]
        async for message in self._channel.history(limit=None, after=discord.Object(after)):
            is_empty = False
            if contents.is_post(message):
                if message.id not in self._waiting and not self._in_backlog:
                    self._behind = True
                if self._behind or (message.id in self._waiting and message.id not in due):
                    due = [own for own in due if own < message.id]
                    break
                await self._hear(message)
            last = message.id
        else:
            # Without the permission, Discord gives an empty history and no error.
            if is_empty and any(own > after and own in self._waiting for own in due):
                raise NoHistory
        if last != after:
            fights, channel = self._asker.fights, self._asker.channel
            await asyncio.to_thread(hearing.read_up_to, fights, channel, last)
        self._waiting = {
            own: seen for own, seen in self._waiting.items() if own > last and own not in due
        }

    async def _hear(self, message: discord.Message) -> None:
        try:
            written = await contents.written(message, self._bot)
        except discord.NotFound:
            return
        except Mistake as mistake:
            refuse = partial(hearing.refuse_unread, message=message.id, why=mistake.message)
            await asyncio.to_thread(self._asker.run, refuse)
            return
        if not written.text:
            return
        user = "" if message.webhook_id else str(message.author.id)
        if message.webhook_id and (behind := await self._originals.behind(message)):
            user = str(behind.user)
            written = written._replace(original=behind.original)
        if self._in_backlog:
            written = written._replace(unread_since=int(message.created_at.timestamp()))
        await asyncio.to_thread(self._play, self._asker._replace(user=user), written)

    def _play(self, asker: Asker, written: hearing.Written) -> None:
        try:
            asker.run(partial(hearing.hear, written=written))
        except Mistake:
            raise
        except Exception:
            logging.getLogger("tenzone").exception("Message %s failed", written.message)
            asker.run(partial(hearing.give_up, message=written.message))

    async def _tell_change(self, own: int, message: discord.Message | None) -> None:
        try:
            text = (await contents.written(message, self._bot)).text if message else None
        except (discord.NotFound, Mistake):
            # An edit can't add a file, so one that can't be read has been refused already.
            return
        await asyncio.to_thread(self._asker.run, partial(hearing.changed, message=own, text=text))

    async def _look_back(self, read: int) -> None:
        """At the last messages that were read, for edits and deletions whose events were missed."""
        history = self._channel.history(limit=_LOOK_BACK, before=discord.Object(read + 1))
        if page := {message.id: message async for message in history}:
            fights, channel = self._asker.fights, self._asker.channel
            first = min(page) if len(page) == _LOOK_BACK else 0
            for own in await asyncio.to_thread(hearing.known_between, fights, channel, first, read):
                if own not in page or page[own].edited_at:
                    self._changes.setdefault(own, (time.monotonic(), page.get(own)))
