"""Text channels, forums and threads, and what people do in them."""

from . import permissions, proxies
from .clock import made_at
from .messages import Attachment, Message
from .users import User

TEXT, THREAD, FORUM = 0, 11, 15


class Channel:
    parent = None
    archived = locked = False

    def __init__(self, guild, name, kind):
        self.discord = guild.discord
        self.guild = guild
        self.id = self.discord.clock.snowflake()
        self.name = name
        self.kind = kind
        self.history = []  # with the deleted and the private messages
        self.ever_public = []
        self.allowed = self.denied = 0
        self._webhook_ids = {}

    def __repr__(self):
        return f"<#{self.name}>"

    def open(self):
        with self.discord.lock:
            self.discord.channels[self.id] = self
            self._announce("CREATE")
        return self

    def delete(self):
        with self.discord.lock:
            for channel in self.guild.channels:
                if self in (channel, channel.parent):
                    del self.discord.channels[channel.id]
            self._announce("DELETE")

    def _announce(self, change):
        self.discord.gateway.announce(f"CHANNEL_{change}", self.payload())

    def thread(self, name):
        return Thread(self, name).open()

    @property
    def messages(self):
        with self.discord.lock:
            return [each for each in self.history if not each.deleted and not each.private]

    @property
    def from_bot(self):
        return [each for each in self.messages if each.author is self.discord.bot]

    def find(self, message_id):
        return next((each for each in self.messages if each.id == message_id), None)

    def say(self, user, text, reply_to=None, files=None, ping=True):
        """A person's message. A reply pings the other author unless `ping` is off."""
        assert len(text) <= 4000, "nobody can post more than 4,000 characters"
        with self.discord.lock:
            message = Message(self, user, text.strip(), reply_to)
            message.attachments = [Attachment(self, *file) for file in (files or {}).items()]
            message.mention({"parse": ["users", "roles", "everyone"], "replied_user": ping})
            return self.post(message)

    def webhook(self, name, text, application_id=None, embeds=()):
        """A message under any name. Each application has one webhook in a channel."""
        with self.discord.lock:
            author = User(self.discord, name, bot=True)
            author.id = (self.parent or self).webhook_id(application_id, author.id)
            message = Message(self, author, text.strip())
            message.webhook_id, message.application_id = author.id, application_id
            message.embeds = list(embeds)
            message.mention({"parse": ["users"]})
            return self.post(message)

    def webhook_id(self, application_id, unused_id):
        return self._webhook_ids.setdefault(application_id, unused_id)

    pluralkit = proxies.pluralkit
    tupperbox = proxies.tupperbox

    def post(self, message, **event_fields):
        assert self.id in self.discord.channels, f"{self} was deleted"
        assert self.kind != FORUM, "a forum has threads, not messages"
        if not message.private:
            self.unarchive()
            message.pinged = set(message.mentioned)
        self.history.append(message)
        message.record()
        self.discord.gateway.announce_message("MESSAGE_CREATE", message, **event_fields)
        return message

    def unarchive(self):
        """Only threads archive."""

    def allow(self, *names):
        bits = permissions.bits(*names)
        self._overwrite(self.allowed | bits, self.denied & ~bits)

    def deny(self, *names):
        bits = permissions.bits(*names)
        self._overwrite(self.allowed & ~bits, self.denied | bits)

    def _overwrite(self, allowed, denied):
        with self.discord.lock:
            was_hidden = not self.bot_can("view_channel")
            self.allowed, self.denied = allowed, denied
            self._announce("UPDATE")
            if was_hidden and self.bot_can("view_channel"):
                threads = [each for each in self.guild.active_threads() if each.parent is self]
                sync = {
                    "guild_id": str(self.guild.id),
                    "channel_ids": [str(self.id)],
                    "threads": [thread.payload() for thread in threads],
                    "members": [],
                }
                self.discord.gateway.announce("THREAD_LIST_SYNC", sync)

    @property
    def bot_permissions(self):
        source = self.parent or self
        bits = permissions.EVERYONE & ~source.denied | source.allowed
        return bits if bits & permissions.bits("view_channel") else 0

    def bot_can(self, name):
        return bool(self.bot_permissions & permissions.bits(name))

    def payload(self):
        overwrite = {
            "id": str(self.discord.bot.id),
            "type": 1,
            "allow": str(self.allowed),
            "deny": str(self.denied),
        }
        return self._common_payload() | {
            "position": 0,
            "parent_id": None,
            "topic": None,
            "nsfw": False,
            "permission_overwrites": [overwrite] if self.allowed or self.denied else [],
        }

    def _common_payload(self):
        # Discord's last_message_id may name a message that has been deleted.
        public = (str(each.id) for each in reversed(self.history) if not each.private)
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": self.kind,
            "name": self.name,
            "flags": 0,
            "rate_limit_per_user": 0,
            "last_message_id": next(public, None),
        }


class Thread(Channel):
    """A public thread. Its permissions are its parent's, so changing them changes the parent's."""

    def __init__(self, parent, name):
        super().__init__(parent.guild, name, THREAD)
        self.parent = parent
        self._changed_at = made_at(self.id)

    def allow(self, *names):
        self.parent.allow(*names)

    def deny(self, *names):
        self.parent.deny(*names)

    def archive(self):
        self._set(archived=True, locked=self.locked)

    def unarchive(self):
        self._set(archived=False, locked=self.locked)

    def lock(self):
        self._set(archived=self.archived, locked=True)

    def unlock(self):
        self._set(archived=self.archived, locked=False)

    def _set(self, archived, locked):
        with self.discord.lock:
            if (archived, locked) != (self.archived, self.locked):
                self.archived, self.locked = archived, locked
                self._changed_at = self.discord.clock.timestamp()
                self._announce("UPDATE")

    def _announce(self, change):
        if self.bot_can("view_channel"):
            extra = {"newly_created": True} if change == "CREATE" else {}
            self.discord.gateway.announce(f"THREAD_{change}", self.payload() | extra)

    def payload(self):
        return self._common_payload() | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.owner.id),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": self._changed_at,
                "create_timestamp": made_at(self.id),
            },
        }
