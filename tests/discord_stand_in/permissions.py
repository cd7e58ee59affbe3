"""Permission bits, by their names in discord.py."""

from discord import Permissions


def bits(*names):
    return Permissions(**dict.fromkeys(names, True)).value


EVERYONE = bits("view_channel", "send_messages", "send_messages_in_threads", "read_message_history")
PLAYER = bits("use_application_commands", "embed_links", "attach_files", "create_public_threads")
MANAGER = bits("manage_guild", "manage_channels", "manage_messages")
