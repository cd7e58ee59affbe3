"""A message: what a test reads from it, and what Discord sends about it."""

import mimetypes
import re
from urllib.parse import quote

from .clock import made_at
from .gateway import MESSAGES

SUPPRESS_EMBEDS, EPHEMERAL, LOADING, SUPPRESS_NOTIFICATIONS = (1 << bit for bit in (2, 6, 7, 12))
ROW, BUTTON, STRING_SELECT, TEXT_INPUT, TEXT_DISPLAY, LABEL = 1, 2, 3, 4, 10, 18
DEFAULT, REPLY = 0, 19


class Attachment:
    def __init__(self, channel, name, data):
        self.id = channel.discord.clock.snowflake()
        self.name = name
        self.data = data
        self.url = f"{channel.discord.url}/attachments/{self.id}/{quote(name, safe='')}"
        channel.discord.attachments[self.id] = self

    def payload(self):
        kind, _ = mimetypes.guess_type(self.name)
        return {
            "id": str(self.id),
            "filename": self.name,
            "size": len(self.data),
            "url": self.url,
            "proxy_url": self.url,
        } | ({"content_type": kind} if kind else {})


class Message:
    """Always the latest version. Embeds and components are Discord's JSON."""

    def __init__(self, channel, author, content="", reply_to=None):
        self.discord = channel.discord
        self.id = self.discord.clock.snowflake()
        self.channel = channel
        self.author = author
        self.content = content
        self.reply_to = reply_to
        self.embeds = []
        self.components = []
        self.attachments = []
        self.flags = 0
        self.mentioned = set()  # user ids, role ids and "everyone"
        self.pinged = set()  # those mentioned when it was posted, since an edit notifies nobody
        self.edits = 0
        self.edited_at = None
        self.deleted = False
        self.webhook_id = self.application_id = self.interaction = None

    def __repr__(self):
        return f"<{self.author.name}: {self.text!r}>"

    @property
    def text(self):
        parts = [text for embed in self.embeds for text in embed_texts(embed)]
        return "\n".join(filter(None, [self.content, *parts]))

    @property
    def controls(self):
        return [control for row in self.components for control in row["components"]]

    @property
    def buttons(self):
        return [each.get("label", "") for each in self.controls if each["type"] == BUTTON]

    @property
    def files(self):
        return {each.name: each.data for each in self.attachments}

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def suppressed_notifications(self):
        return bool(self.flags & SUPPRESS_NOTIFICATIONS)

    @property
    def reference(self):
        return self.reply_to and self.reply_to.id

    @property
    def link(self):
        return f"https://discord.com/channels/{self.channel.guild.id}/{self.channel.id}/{self.id}"

    def edit(self, text):
        with self.discord.lock:
            assert not self.deleted, f"{self} was deleted"
            self.channel.unarchive()
            replied_user = self.reply_to and self.reply_to.author.id in self.pinged
            self.content = text.strip()
            self.mention({"parse": ["users", "roles", "everyone"], "replied_user": replied_user})
            self.edited()

    def edited(self):
        self.edits += 1
        self.edited_at = self.discord.clock.timestamp()
        self.updated()

    def updated(self):
        self.record()
        self.discord.gateway.announce_message("MESSAGE_UPDATE", self)

    def unfurl(self):
        """A link's preview arrives: an update that is not an edit."""
        with self.discord.lock:
            self.embeds = [*self.embeds, {"type": "link", "url": "https://example.invalid/"}]
            self.updated()

    def delete(self):
        with self.discord.lock:
            if not self.deleted and not self.private and self.channel.bot_can("view_channel"):
                data = {"id": str(self.id)} | self._place()
                self.discord.gateway.announce("MESSAGE_DELETE", data, MESSAGES)
            self.deleted = True

    def mention(self, allowed):
        """Works out whom the content mentions, under an `allowed_mentions` object."""
        parse = allowed.get("parse") or []
        self.mentioned = set()
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            listed = {int(each) for each in allowed.get(kind) or []}
            written = {int(each) for each in re.findall(pattern, self.content)}
            self.mentioned |= written if kind in parse else written & listed
        if "everyone" in parse and re.search("@everyone|@here", self.content):
            self.mentioned.add("everyone")
        if self.reply_to and allowed.get("replied_user"):
            self.mentioned.add(self.reply_to.author.id)

    def record(self):
        """Notes all that this version of a message of the bot's lets its readers find out."""
        if self.author is not self.discord.bot:
            return
        seen = self.interaction.user.private_texts if self.private else self.channel.ever_public
        seen += filter(None, [self.text, *strings_in(self.components)])
        for name, data in self.files.items():
            seen += [name, data.decode(errors="replace")]

    def _place(self):
        return {"channel_id": str(self.channel.id), "guild_id": str(self.channel.guild.id)}

    def payload(self, readable=True, nested=False):
        """`readable` says whether the reader has the Message Content intent."""
        members, bot = self.channel.guild.members, self.discord.bot
        shown = readable or self.author is bot or bot.id in self.mentioned
        roles = {int(each) for each in re.findall(r"<@&(\d+)>", self.content)} & self.mentioned
        data = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": REPLY if self.reply_to else DEFAULT,
            "author": self.author.payload(),
            "content": self.content if shown else "",
            "embeds": self.embeds if shown else [],
            "components": self.components if shown else [],
            "attachments": [each.payload() for each in self.attachments if shown],
            "timestamp": made_at(self.id),
            "edited_timestamp": self.edited_at,
            "mentions": [members[each].payload() for each in self.mentioned if each in members],
            "mention_roles": [str(role) for role in roles],
            "mention_everyone": "everyone" in self.mentioned,
            "flags": self.flags,
            "pinned": False,
            "tts": False,
        }
        for key in ("webhook_id", "application_id"):
            if value := getattr(self, key):
                data[key] = str(value)
        if self.interaction:
            data |= self.interaction.message_fields()
        if other := self.reply_to:
            data["message_reference"] = {"type": 0, "message_id": str(other.id)} | self._place()
            if not nested:
                quoted = None if other.deleted else other.payload(readable, nested=True)
                data["referenced_message"] = quoted
        return data

    def event_payload(self, readable):
        data = self.payload(readable) | self._place()
        if self.author.id in self.channel.guild.members:
            data["member"] = self.author.partial_member_payload(self.channel.guild)
        return data


def embed_texts(embed):
    """The texts that count towards an embed's size."""
    fields = [each.get(key) for each in embed.get("fields") or [] for key in ("name", "value")]
    texts = [
        (embed.get("author") or {}).get("name"),
        embed.get("title"),
        embed.get("description"),
        *fields,
        (embed.get("footer") or {}).get("text"),
    ]
    return [text for text in texts if text]


def strings_in(value):
    """Every string in a JSON value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in strings_in(each)]
    return [value] if isinstance(value, str) else []
