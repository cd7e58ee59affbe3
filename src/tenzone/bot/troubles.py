"""What can stand between the bot and a channel, and what to do about it."""

import aiohttp
import discord

from tenzone.wording.message import Message, Mistake, all_of, say

UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.RateLimited)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED = 10003, 10008, 50083
"""Discord's codes for errors."""

_NAMES = {
    "view_channel": say("View Channel"),
    "send_messages": say("Send Messages"),
    "send_messages_in_threads": say("Send Messages in Threads"),
    "read_message_history": say("Read Message History"),
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))


class NoHistory(Exception):
    """Messages are being written that the channel's history doesn't show."""


def lacking(interaction: discord.Interaction) -> Message | None:
    """The permissions that the bot needs where the interaction was made, and hasn't."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    given = interaction.app_permissions
    missing = [
        said for name, said in _NAMES.items() if name != unneeded and not getattr(given, name)
    ]
    if not missing:
        return None
    return say(
        "The bot lacks permissions here: {names}. Somebody who manages the server can allow them "
        "in the channel's settings, under Permissions.",
        names=all_of(missing),
    )


async def must_be_usable(interaction: discord.Interaction) -> None:
    """For a fight to start in. Raises Mistake."""
    if missing := lacking(interaction):
        raise Mistake(missing)
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    try:
        await anext(channel.history(limit=1), None)
    except discord.Forbidden:
        outside = say("The bot can't read here. In a private thread, mention it once to let it in.")
        raise Mistake(outside) from None


def shut_out(channel: int) -> Message:
    """For whoever runs the bot."""
    return say(
        "The bot can't read or write in channel {id}. Unlock it, or allow the bot these there: "
        "{names}. It will then catch up.",
        id=str(channel),
        names=all_of(_NAMES.values()),
    )
