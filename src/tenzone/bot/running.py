"""Logging in, and staying connected until the bot is stopped."""

import asyncio
import logging
from collections.abc import Callable

import discord

from tenzone.bot import buttons, declaring, play_commands, table_commands, troubles
from tenzone.bot.client import Bot, Setting
from tenzone.wording.message import Message, Mistake, say

_FIRST_PAUSE, _LONGEST_PAUSE = 2, 300
"""Seconds. Discord resets the token of a bot that logs in 1,000 times in a day."""
_WRONG_TOKEN = 4004


async def run(setting: Setting, announce: Callable[[Message], None]) -> None:
    """Until it is cancelled. Raises Mistake if Discord refuses the token."""
    # The library logs a traceback for each failed try at reconnecting.
    logging.getLogger("discord.client").setLevel(logging.CRITICAL)
    logging.basicConfig(level=logging.ERROR)
    pause = _FIRST_PAUSE
    while True:
        try:
            await _session(setting, announce)
        except discord.LoginFailure:
            raise _refused() from None
        except discord.ConnectionClosed as closed:
            if closed.code == _WRONG_TOKEN:
                raise _refused() from None
        except discord.PrivilegedIntentsRequired:
            pass
        except (discord.HTTPException, *troubles.UNREACHABLE):
            waits = say("Discord is not answering. Trying again in {count} seconds.", count=pause)
            setting.warn(waits)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


def _refused() -> Mistake:
    return Mistake(
        say(
            "Discord refuses this token. In its developer portal, open your application's Bot "
            "page, choose Reset Token, and put the new one in TENZONE_DISCORD_TOKEN."
        )
    )


async def _may_read_messages(token: str) -> bool:
    """Asking for the intent while it is switched off would cost a login."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        flags = client.application_flags
        return flags.gateway_message_content or flags.gateway_message_content_limited


async def _session(setting: Setting, announce: Callable[[Message], None]) -> None:
    if not (setting.token.isascii() and setting.token.isprintable()):
        raise _refused()
    async with Bot(setting, await _may_read_messages(setting.token)) as bot:
        bot.event(buttons.on_interaction)
        await bot.login(setting.token)
        await declaring.register(bot, play_commands.COMMANDS, table_commands.COMMANDS)
        await bot.follow_all()
        chores = [
            asyncio.create_task(_greet(bot, announce)),
            asyncio.create_task(bot.watch_the_table()),
        ]
        try:
            await bot.connect()
        except AttributeError as error:
            # The library fails so when its very first try at the gateway does.
            if bot.ws is not None:
                raise
            raise ConnectionError from error
        finally:
            for chore in chores:
                chore.cancel()


async def _greet(bot: Bot, announce: Callable[[Message], None]) -> None:
    await bot.wait_for("connect")
    scopes = "bot", "applications.commands"
    address = discord.utils.oauth_url(
        bot.application_id or 0, permissions=troubles.NEEDED, scopes=scopes
    )
    announce(say("The bot is running as {name} (Ctrl+C stops it).", name=str(bot.user)))
    announce(say("To add it to a server, open {url}", url=address))
    if not bot.intents.message_content:
        bot.setting.warn(
            say(
                "It can't read posts by itself, so players must use “Referee this post”. To mend "
                "that, switch on Message Content Intent on the portal's Bot page, and start again."
            )
        )
