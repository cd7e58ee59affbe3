"""What a Discord message says, as a post."""

import re

import discord

from tenzone.reading.files import decode
from tenzone.reading.yaml_tree import Unreadable
from tenzone.table.channels.hearing import Written
from tenzone.wording.message import Mistake, say
from tenzone.wording.words import shorten

LARGEST_TEXT_FILE = 1_000_000
_PASTED = "message.txt"
"""What Discord makes of a text that is too long for a message."""
_QUOTE_OF_A_REPLY = re.compile(r"\A> .*discord(?:app)?\.com/channels/.*\n(?:> .*\n)?")
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_FOR_A_PROXY = re.compile(r"\s*(?:pk[;!]|tul!)", re.IGNORECASE)
_WRITTEN = discord.MessageType.default, discord.MessageType.reply


def is_post(message: discord.Message) -> bool:
    """Whether a person or a proxy wrote it, and not as an order to a proxy."""
    by_a_bot = message.author.bot and not message.webhook_id
    written = message.type in _WRITTEN and not message.interaction_metadata
    return written and not by_a_bot and not _FOR_A_PROXY.match(message.content)


def own_words(message: discord.Message, text: str) -> str:
    """A proxy can't reply, so it quotes the other post above its own or in an embed."""
    return _QUOTE_OF_A_REPLY.sub("", text) if message.webhook_id else text


async def downloaded(file: discord.Attachment, most: int) -> bytes:
    if file.size > most:
        large = say(
            "{file} is too large: the most is {most} MB.",
            file=shorten(file.filename),
            most=most // 1_000_000,
        )
        raise Mistake(large)
    return await file.read()


async def _text_of(file: discord.Attachment) -> str:
    try:
        return decode(await downloaded(file, LARGEST_TEXT_FILE))
    except Unreadable as error:
        raise error.of_file(file.filename) from None


async def written(message: discord.Message, bot: int) -> Written:
    """Raises Mistake if a part of it can't be read, since the rest alone might be misread."""
    text = message.clean_content
    if own := discord.utils.get(message.mentions, id=bot):
        text = text.replace(f"@{own.display_name}", "", 1)
    parts = [own_words(message, text)]
    parts += [await _text_of(file) for file in message.attachments if file.filename == _PASTED]
    text = _EMOJI.sub(r"\1", "\n".join(parts)).strip()
    return Written(message.id, text, message.author.name if message.webhook_id else "")
