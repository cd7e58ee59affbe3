"""The connection to Discord, which passes each event to the channel that it is about."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from tenzone.bot import contents
from tenzone.bot.following import Follower
from tenzone.table.channels import starting
from tenzone.table.channels.access import Asker
from tenzone.table.errors import Unavailable
from tenzone.table.fights import Fights
from tenzone.wording.message import Message

POLL = 2.0
"""The seconds between looks for what has been played at the web table."""


class Setting(NamedTuple):
    fights: Fights
    token: str
    site: str
    """The web table's address."""
    warn: Callable[[Message], None]
    """Tells whoever runs the bot."""


class Bot(discord.Client):
    def __init__(self, setting: Setting, reads_messages: bool) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=reads_messages)
        nobody = discord.AllowedMentions.none()
        super().__init__(intents=intents, allowed_mentions=nobody, max_messages=None)
        self.setting = setting
        self._followers: dict[int, Follower] = {}

    def follower(self, channel: int) -> Follower:
        if channel not in self._followers:
            asker = Asker(self.setting.fights, str(channel))
            self._followers[channel] = Follower(self, asker, self.setting.warn)
        return self._followers[channel]

    def following(self, channel: int | None) -> Follower | None:
        """None for a channel that has no fight."""
        found = self._followers.get(channel or 0)
        return found if found and found.has_fight else None

    async def follow_all(self) -> None:
        """Before connecting, so that no event finds its channel unknown."""
        for channel in await asyncio.to_thread(starting.refereed, self.setting.fights):
            self.follower(int(channel))

    async def watch_the_table(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            with suppress(Unavailable):
                fights = self.setting.fights
                for channel in map(int, await asyncio.to_thread(starting.refereed, fights, True)):
                    if (follower := self.following(channel)) is None:
                        self.follower(channel).fall_behind()
                    elif not follower.is_working:
                        follower.wake()

    async def close(self) -> None:
        for follower in self._followers.values():
            follower.stop()
        await super().close()

    async def on_error(self, event: str, /, *values: object, **named: object) -> None:
        logging.getLogger("tenzone").exception("%s failed", event)

    async def on_connect(self) -> None:
        for follower in self._followers.values():
            follower.fall_behind()

    async def on_resumed(self) -> None:
        for follower in self._followers.values():
            follower.wake()

    async def on_message(self, message: discord.Message) -> None:
        if (follower := self.following(message.channel.id)) and contents.is_post(message):
            follower.reader.see(message)
            follower.wake()

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message, follower = event.message, self.following(event.channel_id)
        # Without the intent, every message seems to have been emptied.
        if follower and contents.is_post(message) and (message.content or message.attachments):
            follower.reader.see_edited(message)
            follower.wake()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    def _deleted(self, channel: int, messages: set[int]) -> None:
        if follower := self.following(channel):
            for message in sorted(messages):
                follower.reader.see_deleted(message)
            follower.wake()

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._may_be_let_in(channel, *getattr(channel, "threads", ()))

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._may_be_let_in(*role.guild.channels, *role.guild.threads)

    def _may_be_let_in(self, *channels: discord.abc.Snowflake) -> None:
        """No events come from a channel that the bot may not view."""
        for follower in filter(None, (self.following(channel.id) for channel in channels)):
            follower.fall_behind()

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if follower := self.following(event.thread_id):
            follower.wake()
