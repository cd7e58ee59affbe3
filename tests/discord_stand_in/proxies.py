"""Posting as a character, through PluralKit or Tupperbox. A channel offers both as methods."""

import time

PLURALKIT = 466378653216014359
TUPPERBOX = 431544605209788416


def pluralkit(channel, user, text, name, prefix="a:", reply_to=None, delay=0.2):
    """Returns (original, copy) once the original has been deleted."""
    original = channel.say(user, prefix + text, reply_to)
    time.sleep(delay)
    embeds = [_reply_embed(reply_to)] if reply_to else []
    with channel.discord.lock:
        copy = channel.webhook(name, text, PLURALKIT, embeds)
        record = {
            "timestamp": channel.discord.clock.timestamp(),
            "id": str(copy.id),
            "original": str(original.id),
            "sender": str(user.id),
            "channel": str(channel.id),
            "guild": str(channel.guild.id),
        }
        channel.discord.pluralkit_records.update({original.id: record, copy.id: record})
    original.delete()
    return original, copy


def tupperbox(channel, user, lines, reply_to=None, delay=0.2):
    """Takes (name, prefix, text) for each character. Returns (original, copies)."""
    original = channel.say(user, "\n".join(prefix + text for _, prefix, text in lines), reply_to)
    time.sleep(delay)
    copies = []
    for name, _, text in lines:
        quote = _reply_quote(reply_to) if reply_to and not copies else ""
        copies.append(channel.webhook(name, quote + text, TUPPERBOX))
    original.delete()
    return original, copies


def _excerpt(message):
    return message.content[:100] + ("…" if len(message.content) > 100 else "")


def _reply_embed(message):
    return {
        "type": "rich",
        "author": {"name": f"{message.author.name} ↩️"},
        "description": f"**[Reply to:]({message.link})** {_excerpt(message)}",
    }


def _reply_quote(message):
    excerpt = " ".join(_excerpt(message).splitlines())
    return f"> [Reply to]({message.link}): @{message.author.name}\n> {excerpt}\n"
