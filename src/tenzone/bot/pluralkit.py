"""Asking PluralKit who is behind one of its messages."""

from typing import NamedTuple

import aiohttp
import discord

API = "https://api.pluralkit.me/v2"
_APPLICATION = 466378653216014359
_PATIENCE = aiohttp.ClientTimeout(total=5)


class Proxied(NamedTuple):
    sender: int
    original: int


async def look_up(message: discord.Message) -> Proxied | None:
    """None if the message is not PluralKit's, or there is no answer. Only its id is sent."""
    if message.application_id != _APPLICATION:
        return None
    try:
        async with (
            aiohttp.ClientSession(timeout=_PATIENCE, headers={"User-Agent": "Tenzone"}) as session,
            session.get(f"{API}/messages/{message.id}", raise_for_status=True) as answer,
        ):
            found = await answer.json()
        return Proxied(int(found["sender"]), int(found["original"]))
    except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError):
        return None
