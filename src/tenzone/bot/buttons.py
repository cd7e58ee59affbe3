"""Acting on a button or a form. Its id says all that is needed, as `Button` writes it."""

import asyncio
from typing import Any

import discord

from tenzone.bot import contents, pluralkit
from tenzone.bot.answering import Interaction, Reply, asker_of, replying
from tenzone.table.channels import communities, drafts, panels, seats, solo
from tenzone.table.channels.answers import LONGEST_DRAFT
from tenzone.table.channels.hearing import Written
from tenzone.table.errors import Forbidden
from tenzone.wording.message import Message, Mistake, say


async def on_interaction(interaction: Interaction) -> None:
    data: Any = interaction.data
    if interaction.type == discord.InteractionType.component:
        verb, fight, *values = data["custom_id"].split(":")
        if verb == "write":
            await ask_for_post(interaction, fight, _draft_of(interaction), *values)
        elif verb == "introduce":
            await ask_for_link(interaction)
        else:
            await _pressed(interaction, verb, fight, values)
    elif interaction.type == discord.InteractionType.modal_submit:
        (field,) = data["components"]
        verb, fight, source = data["custom_id"].split(":")
        await _submitted(interaction, verb, fight, source, field["component"]["value"])


def _draft_of(interaction: Interaction) -> str:
    message = interaction.message
    embeds = message.embeds if message and message.flags.ephemeral else []
    return (embeds[0].description or "") if embeds else ""


async def _pressed(interaction: Interaction, verb: str, fight: str, values: list[str]) -> None:
    draft = _draft_of(interaction)
    async with replying(interaction, fight) as reply:
        assert interaction.message
        match verb, values:
            case "seat", [wanted]:
                await reply.of(seats.take, wanted)
            case "pick", [request]:
                await reply.of(panels.pick, request)
            case "sheet", []:
                await reply.of(panels.sheet)
            case "send", [source, question]:
                pressed = interaction.message.id
                await reply.of(drafts.send, draft, int(source or 0) or None, question, pressed)
            case "fix", [source, wanted]:
                await reply.of(drafts.fix, draft, int(source or 0) or None, wanted)
            case "why" | "mend", [message, author]:
                written = await _own_post(reply, await _fetch(interaction, int(message)), author)
                await reply.of(drafts.explain, written, verb == "mend")
            case "play", [message, author]:
                await referee(reply, await _fetch(interaction, int(message)), author)
            case "close", []:
                await close(reply, confirmed=True)
            case "solo", [enemy, hero]:
                # After a second tap, the duel that the button belongs to has been replaced.
                is_current = await asyncio.to_thread(reply.asker.find)
                enemy, hero = (enemy, hero) if is_current else ("", "")
                await duel_alone(reply, enemy, hero, confirmed=True)
            case _:
                await reply.of(panels.turn)


async def _fetch(interaction: Interaction, message: int) -> discord.Message:
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    try:
        return await channel.fetch_message(message)
    except discord.NotFound:
        raise Mistake(say("That message has been deleted.")) from None


async def _own_post(reply: Reply, message: discord.Message, author: str = "") -> Written:
    """A proxy's message whose `author` is not known is the asker's if they say so. It can then
    play only for their own seats, as anything that they wrote themselves could."""
    bot = reply.interaction.client
    assert bot.user
    written = await contents.written(message, bot.user.id)
    if not contents.is_post(message) or not written.text:
        raise Mistake(say("There is no post here that the bot can read."))
    if not message.webhook_id:
        author = str(message.author.id)
    elif not author and (proxied := await pluralkit.look_up(message)):
        author = str(proxied.sender)
    if author not in ("", reply.asker.user):
        raise Forbidden(say("Only whoever wrote that post may do this."))
    return written


async def referee(reply: Reply, message: discord.Message, author: str = "") -> None:
    await reply.of(drafts.referee, await _own_post(reply, message, author))


async def close(reply: Reply, confirmed: bool) -> None:
    follower = reply.interaction.client.follower(reply.interaction.channel_id or 0)
    async with follower.busy:
        await follower.catch_up_if_allowed()
        await reply.of(seats.close, confirmed)


async def duel_alone(reply: Reply, enemy: str, hero: str, confirmed: bool = False) -> None:
    if question := await asyncio.to_thread(solo.begin, reply.asker, enemy, hero, confirmed):
        await reply.show(question)
    else:
        reply.asker = solo.in_private(reply.asker)
        await reply.of(panels.turn)


async def ask_for_post(
    interaction: Interaction, fight: str = "", draft: str = "", source: str = ""
) -> None:
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(
        style=discord.TextStyle.paragraph, default=draft or None, max_length=LONGEST_DRAFT
    )
    await _ask(
        interaction, f"check:{fight}:{source}", say("Check my post"), say("Your post"), field
    )


async def ask_for_link(interaction: Interaction) -> None:
    field: discord.ui.TextInput[Any] = discord.ui.TextInput(max_length=500)
    await _ask(interaction, "introduce::", say("Community"), say("Your personal link"), field)


async def _ask(
    interaction: Interaction,
    action: str,
    title: Message,
    label: Message,
    field: discord.ui.Item[Any],
) -> None:
    tell = asker_of(interaction).tell
    form = discord.ui.Modal(title=tell(title), custom_id=action)
    form.add_item(discord.ui.Label(text=tell(label), component=field))
    form.stop()
    await interaction.response.send_modal(form)


async def _submitted(
    interaction: Interaction, verb: str, fight: str, source: str, text: str
) -> None:
    async with replying(interaction, fight, text if verb == "check" else "") as reply:
        if verb == "check":
            await reply.of(drafts.check, text, int(source or 0) or None)
        else:
            manages = interaction.permissions.manage_guild
            await reply.show(
                await asyncio.to_thread(communities.introduce, reply.asker, text, manages)
            )
