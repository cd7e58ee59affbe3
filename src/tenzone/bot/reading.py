"""Reading one channel, in order.

Posts are always taken from the channel's history, after the last one that was dealt with, and the
gateway's events only say when to look. So a night offline is nothing special.
"""

import asyncio
import logging
import time
from contextlib import suppress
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
_PAGE = 100


class Reader:
    def __init__(self, channel: discord.PartialMessageable, asker: Asker, bot: int) -> None:
        self._channel, self._asker, self._bot = channel, asker, bot
        self.originals = Originals()
        self._waiting: dict[int, float] = {}
        """When each message that has not been dealt with was first seen."""
        self._changes: dict[int, tuple[float, discord.Message | None]] = {}
        """Edited messages, and with None deleted ones."""
        self._behind = self._unchecked = False

    def fall_behind(self, reads_messages: bool) -> None:
        """Events may have been missed."""
        self._behind, self._unchecked = True, reads_messages
        self._waiting.clear()

    def see(self, message: discord.Message) -> None:
        self._waiting.setdefault(message.id, time.monotonic())
        self.originals.see(message)

    def see_edited(self, message: discord.Message) -> None:
        self._changes[message.id] = time.monotonic(), message

    def see_deleted(self, message: int) -> None:
        self.originals.see_deleted(message)
        self._waiting.pop(message, None)
        self._changes[message] = time.monotonic(), None

    @property
    def wait(self) -> float | None:
        """The seconds until there is something to read, if there will be."""
        times = [seen for seen, _ in self._changes.values()]
        times += [self._waiting[min(self._waiting)]] if self._waiting else []
        return max(0, min(times) + HOLD - time.monotonic()) if times else None

    async def read(self, after: int) -> None:
        """Deal with whatever has waited long enough."""
        if self._unchecked:
            await self._look_back(after)
        was_behind, after = self._behind, await self._read_ripe(after)
        # So that all of a backlog is played before anybody is pinged.
        if was_behind and self._waiting:
            await asyncio.sleep(HOLD)
            await self._read_ripe(after)

    async def _read_ripe(self, after: int) -> int:
        while self._behind or self.wait == 0:
            began, self._behind = time.monotonic() - HOLD, False
            changes = {own: change for own, change in self._changes.items() if change[0] <= began}
            try:
                after = await self._read_page(after, began)
            except BaseException:
                self._behind = True
                raise
            # After the page, where a late copy may take the place of a deleted original.
            for own, change in changes.items() if not self._behind else ():
                await self._tell_change(own, change[1])
                if self._changes.get(own) is change:
                    del self._changes[own]
        return after

    async def _read_page(self, after: int, ripe: float) -> int:
        expected = [own for own, seen in self._waiting.items() if seen <= ripe]
        history = self._channel.history(limit=_PAGE, after=discord.Object(after), oldest_first=True)
        page = [message async for message in history]
        # Without the permission, Discord gives an empty history and no error.
        if not page and any(own > after and own in self._waiting for own in expected):
            raise NoHistory
        for message in filter(contents.is_post, page):
            self.see(message)
        last, more = after, len(page) == _PAGE
        for message in page:
            is_old = (page[-1].created_at - message.created_at).total_seconds() > HOLD
            if contents.is_post(message):
                if not (is_old or self._waiting.get(message.id, ripe) <= ripe):
                    more = more and last != after
                    break
                await self._hear(message)
            last = message.id
        if last != after:
            await asyncio.to_thread(
                hearing.read_up_to, self._asker.fights, self._asker.channel, last
            )
        gone = set() if len(page) == _PAGE else set(expected) - {message.id for message in page}
        self._waiting = {m: at for m, at in self._waiting.items() if m > last and m not in gone}
        self._behind = self._behind or more
        return last

    async def _hear(self, message: discord.Message) -> None:
        try:
            written = await contents.written(message, self._bot)
        except discord.NotFound:
            return
        if not written.text:
            return
        user = "" if message.webhook_id else str(message.author.id)
        if message.webhook_id and (behind := await self.originals.behind(message)):
            user = str(behind.user)
            written = written._replace(original=behind.original, is_whole=behind.is_whole)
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
        with suppress(discord.NotFound):
            text = (await contents.written(message, self._bot)).text if message else None
            await asyncio.to_thread(
                self._asker.run, partial(hearing.changed, message=own, text=text)
            )

    async def _look_back(self, read: int) -> None:
        """At the last page that was read, for edits and deletions whose events were missed."""
        history = self._channel.history(limit=_PAGE, before=discord.Object(read + 1))
        if page := {message.id: message async for message in history}:
            fights, channel = self._asker.fights, self._asker.channel
            first = min(page) if len(page) == _PAGE else 0
            for own in await asyncio.to_thread(hearing.known_between, fights, channel, first, read):
                if own not in page or page[own].edited_at:
                    self._changes.setdefault(own, (time.monotonic(), page.get(own)))
        self._unchecked = False
