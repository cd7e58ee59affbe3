"""Answering a command, a button or a form, in private."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

import discord

from tenzone.bot import troubles
from tenzone.bot.client import Bot
from tenzone.bot.sending import view_of
from tenzone.table.channels.access import Asker, ChannelAccess
from tenzone.table.channels.answers import Answer
from tenzone.table.uploads import Upload
from tenzone.wording import languages
from tenzone.wording.message import Message, Mistake, say

Interaction = discord.Interaction[Bot]
_MOST_MESSAGES = 4


def asker_of(interaction: Interaction, fight: str | None = None) -> Asker:
    rights = interaction.permissions
    return Asker(
        interaction.client.setting.fights,
        str(interaction.channel_id),
        str(interaction.user.id),
        languages.known(interaction.locale.value),
        str(interaction.guild_id or ""),
        rights.manage_channels or rights.manage_messages,
        fight or None,
    )


class Reply:
    """It takes the place of the private message whose button was pressed, if there is one."""

    def __init__(self, interaction: Interaction, fight: str | None, draft: str) -> None:
        self.interaction, self.asker, self._draft = interaction, asker_of(interaction, fight), draft
        self._in_place = bool(interaction.message and interaction.message.flags.ephemeral)

    async def defer(self) -> None:
        """Discord waits three seconds for a first answer, which settles whether it is private."""
        await self.interaction.response.defer(ephemeral=True, thinking=not self._in_place)

    async def of(self, work: Callable[..., Answer], *values: object) -> None:
        """Answer with what `work` gives for a `ChannelAccess` and these values."""

        def bound(access: ChannelAccess) -> Answer:
            return work(access, *values)

        await self.show(await asyncio.to_thread(self.asker.run, bound))

    async def show(self, answer: Answer) -> None:
        interaction, (first, *rest) = self.interaction, answer.texts
        file, most = answer.file, interaction.filesize_limit
        if file and len(file.data) > most:
            raise Mistake(
                say("The file is too large for Discord. Get it at the web table: /table.")
            )
        if len(rest) >= _MOST_MESSAGES and not file:
            file, rest = Upload("tenzone.md", "\n".join(answer.texts).encode()[:most]), []
        await interaction.edit_original_response(
            content=first,
            embeds=[discord.Embed(description=answer.draft)] if answer.draft.strip() else [],
            attachments=[discord.File(io.BytesIO(file.data), file.name)] if file else [],
            view=view_of(answer.buttons),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        await self._add(rest)

    async def _add(self, texts: Sequence[str], draft: str = "") -> None:
        embeds = [discord.Embed(description=draft)] if draft.strip() else []
        for text in texts:
            await self.interaction.followup.send(text, embeds=embeds, ephemeral=True)

    async def say(self, said: Message, beside: bool = False) -> None:
        """A message that has buttons or a draft stays as it is."""
        answer = Answer.saying(self.asker.tell, [said])._replace(draft=self._draft)
        if beside or self._in_place:
            await self._add(answer.texts[:1], "" if beside else answer.draft)
        else:
            await self.show(answer)


@asynccontextmanager
async def replying(
    interaction: Interaction, fight: str | None = None, draft: str = ""
) -> AsyncIterator[Reply]:
    """Whatever goes wrong inside is told to the user, with their `draft`, so that it isn't lost."""
    reply = Reply(interaction, fight, draft)
    # The block runs even if Discord has stopped waiting, so that a move which was sent is played.
    with suppress(discord.HTTPException, *troubles.UNREACHABLE):
        await reply.defer()
    if follower := interaction.client.following(interaction.channel_id):
        await follower.let_earlier_posts_go_first(interaction.id)
    say_it = partial(_try_to_say, reply)
    try:
        yield reply
    except Mistake as mistake:
        await say_it(mistake.message)
    except (discord.HTTPException, *troubles.UNREACHABLE):
        await say_it(say("Discord did not answer. See how things stand with /turn."))
    except Exception:
        logging.getLogger("tenzone").exception("An interaction failed")
        await say_it(say("The bot has failed. Tell whoever runs it."))
    else:
        missing = troubles.lacking(interaction)
        if missing and interaction.client.following(interaction.channel_id):
            await say_it(missing, beside=True)
    finally:
        if follower := interaction.client.following(interaction.channel_id):
            follower.wake()


async def _try_to_say(reply: Reply, said: Message, beside: bool = False) -> None:
    with suppress(discord.HTTPException, *troubles.UNREACHABLE):
        await reply.say(said, beside)


async def answer(interaction: Interaction, work: Callable[..., Answer], *values: object) -> None:
    async with replying(interaction) as reply:
        await reply.of(work, *values)
