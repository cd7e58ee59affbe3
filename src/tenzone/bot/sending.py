"""Sending one channel what it is owed, once."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from tenzone.bot.troubles import ARCHIVED, UNKNOWN_MESSAGE
from tenzone.table.channels import telling
from tenzone.table.channels.access import Asker
from tenzone.table.channels.answers import Button
from tenzone.table.channels.telling import Parcel


def view_of(buttons: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in {button.action: button for button in buttons}.values():
        style = discord.ButtonStyle.primary if button.strong else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.action, style=style))
    # A press is acted on by its id alone, so the library need keep nothing.
    view.stop()
    return view


class Sender:
    def __init__(self, channel: discord.PartialMessageable, asker: Asker, bot: int) -> None:
        self._channel, self._asker, self._bot = channel, asker, bot
        self._in_doubt = True
        """Whether the first message that is owed may have arrived already."""
        self._parting: tuple[int | None, str] | None = None
        """The status message, and what to say if the fight goes."""

    async def send(self, reads_messages: bool) -> None:
        while True:
            next_parcel = partial(telling.next_parcel, reads_messages=reads_messages)
            if parcel := await asyncio.to_thread(self._asker.run, next_parcel):
                await self._deliver(parcel)
            elif not await self._edit_status(reads_messages):
                self._in_doubt = False
                self._parting = await asyncio.to_thread(
                    self._asker.run,
                    lambda access: (access.channel.status, telling.farewell(access)),
                )
                return

    async def take_leave(self) -> None:
        """Of a fight that has been closed or deleted. It is tried once."""
        if self._parting:
            (status, text), self._parting = self._parting, None
            with suppress(discord.HTTPException):
                await self._channel.send(text)
                nobody = discord.AllowedMentions.none()
                message = self._channel.get_partial_message(status or 0)
                await message.edit(view=None, allowed_mentions=nobody)

    async def _deliver(self, parcel: Parcel) -> None:
        found = await self._look_for(parcel) if self._in_doubt else None
        self._in_doubt = True
        message = found or await self._post(parcel)
        fights, channel = self._asker.fights, self._asker.channel
        await asyncio.to_thread(telling.arrived, fights, channel, parcel, message.id)
        self._in_doubt = False

    async def _look_for(self, parcel: Parcel) -> discord.Message | None:
        """Discord knows a message's nonce for only a few minutes."""
        async for message in self._channel.history(limit=None, after=discord.Object(parcel.after)):
            is_own = message.author.id == self._bot and not message.interaction_metadata
            if is_own and message.content.startswith(parcel.owed.text.strip()):
                return message
        return None

    async def _post(self, parcel: Parcel) -> discord.Message:
        answered = parcel.owed.answers
        send = partial(
            self._channel.send,
            nonce=parcel.owed.nonce,
            view=view_of(parcel.buttons),
            allowed_mentions=discord.AllowedMentions(
                everyone=False,
                users=[discord.Object(user) for user in parcel.pings],
                roles=False,
                replied_user=False,
            ),
        )
        if answered:
            message = self._channel.get_partial_message(answered)
            send = partial(send, reference=message.to_reference(fail_if_not_exists=False))
        try:
            return await send(parcel.text)
        except discord.HTTPException as error:
            if error.status != 400:
                raise
        # A server's filter of words can refuse it for good, and it must not hold up the rest.
        return await send(await asyncio.to_thread(self._asker.run, telling.in_its_place))

    async def _edit_status(self, reads_messages: bool) -> bool:
        """Whether there was anything to do."""
        changed = partial(telling.changed_status, reads_messages=reads_messages)
        if (status := await asyncio.to_thread(self._asker.run, changed)) is None:
            return False
        done = telling.status_shown
        try:
            message = self._channel.get_partial_message(status.message)
            await message.edit(content=status.text, view=view_of(status.buttons))
        except discord.HTTPException as error:
            if error.code == ARCHIVED:
                # The thread's next message wakes it, which is soon enough.
                await asyncio.to_thread(self._asker.run, telling.leave_as_it_is)
                return False
            if error.code != UNKNOWN_MESSAGE:
                raise
            done = telling.status_lost
        await asyncio.to_thread(self._asker.run, partial(done, status=status))
        return True
