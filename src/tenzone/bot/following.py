"""One task for each channel that has something to be done: it reads, and then it sends."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from tenzone.bot import troubles
from tenzone.bot.reading import Reader
from tenzone.bot.sending import Sender
from tenzone.table.channels import starting
from tenzone.table.channels.access import Asker
from tenzone.table.errors import Damaged, Gone
from tenzone.wording.message import Message, Mistake, say

_LONGEST_QUEUE = 30
_LONGEST_PAUSE = 300
"""Seconds. Discord bans an address that is refused too often."""


class Follower:
    def __init__(
        self, client: discord.Client, asker: Asker, warn: Callable[[Message], None]
    ) -> None:
        assert client.user
        self._channel = client.get_partial_messageable(int(asker.channel))
        self._asker, self._warn = asker, warn
        self.reads_messages = client.intents.message_content
        self.reader = Reader(self._channel, asker, client.user.id)
        self._sender = Sender(self._channel, asker, client.user.id)
        self._task: asyncio.Task[None] | None = None
        self._woken, self._warned = asyncio.Event(), False
        self.busy = asyncio.Lock()
        """Whoever holds it is alone in changing which fight the channel has."""
        self.has_fight = True

    def fall_behind(self) -> None:
        self.reader.fall_behind()
        self.wake()

    @property
    def is_working(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self) -> None:
        self._woken.set()
        if not self.is_working:
            self._task = asyncio.create_task(self._work())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def catch_up_if_allowed(self) -> None:
        """Hold `busy`."""
        with suppress(discord.Forbidden, troubles.NoHistory):
            await self._catch_up()

    async def _catch_up(self) -> None:
        channel = await asyncio.to_thread(self._asker.find)
        self.has_fight = channel is not None
        if channel:
            await self.reader.read(channel.read, self.reads_messages)
            await self._sender.send(self.reads_messages)
        else:
            await self._sender.take_leave()

    async def let_earlier_posts_go_first(self, interaction: int) -> None:
        """If the channel can't be read, they will be asked about once it can."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_QUEUE):
                while not (self.reader.has_read(interaction) or self._warned):
                    await asyncio.sleep(0.02)

    async def _work(self) -> None:
        failures = 0
        while True:
            self._woken.clear()
            try:
                async with self.busy:
                    await self._catch_up()
                failures, self._warned = 0, False
            except Exception as error:
                failures += 1
                await self._failed(error)
            wait = min(2 ** (failures - 1), _LONGEST_PAUSE) if failures else self.reader.wait
            if not self._woken.is_set() and (wait is None or not self.has_fight):
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), wait)

    async def _failed(self, error: Exception) -> None:
        """Whoever runs the bot is told once, until it works again."""
        if isinstance(error, discord.NotFound) and error.code == troubles.UNKNOWN_CHANNEL:
            with suppress(Mistake):
                await asyncio.to_thread(starting.forget, self._asker.fights, self._asker.channel)
            return
        if self._warned or isinstance(error, Gone):
            return
        self._warned = True
        if isinstance(error, discord.Forbidden | troubles.NoHistory):
            self._warn(troubles.shut_out(self._channel.id))
        elif isinstance(error, Mistake):
            self._warn(error.report if isinstance(error, Damaged) else error.message)
        elif isinstance(error, (*troubles.UNREACHABLE, discord.HTTPException)):
            waits = say(
                "Discord is not answering for channel {id}. The bot will try again.",
                id=str(self._channel.id),
            )
            self._warn(waits)
        else:
            logging.getLogger("tenzone").error(
                "Channel %s failed", self._channel.id, exc_info=error
            )
