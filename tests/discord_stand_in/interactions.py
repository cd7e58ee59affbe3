"""An interaction on its way to the bot, and the reply as its user sees it."""

import secrets

from .message_limits import UPLOAD_LIMIT
from .messages import EPHEMERAL

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
FIRST_ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60


class Interaction:
    def __init__(self, user, channel, kind, data, source=None, name="", typed="", option_type=None):
        self.discord = user.discord
        self.user = user
        self.channel = channel
        self.kind = kind
        self.data = data
        self.source = source  # the message whose button or select was used
        self.name = name
        self.typed = typed
        self.option_type = option_type
        self.token = f"t{secrets.token_hex(12)}"
        self.id = self.sent_at = None

        self.acknowledged = False  # by any first answer, even a defer
        self.answered = False  # by something for the user to read
        self.original = None
        self.messages = []
        self.modal = self.choices = None

    def __str__(self):
        return f"{self.user.name}'s {self.name or self.data.get('custom_id') or 'autocomplete'}"

    @property
    def age(self):
        return self.discord.clock.now() - self.sent_at

    def send(self, wait):
        discord, channel = self.discord, self.channel
        discord.until(lambda: discord.connected, what="the bot to log in")
        with discord.lock:
            assert channel.id in discord.channels, f"{channel} was deleted"
            assert self.user.id in channel.guild.members, f"{self.user} is not in that server"
            assert not channel.locked or self.user.manager, f"{channel} is locked"
            if self.kind != AUTOCOMPLETE:
                channel.unarchive()  # commands work only in active threads
            self.id, self.sent_at = discord.clock.snowflake(), discord.clock.now()
            discord.interactions[self.token] = self
            discord.gateway.announce("INTERACTION_CREATE", self._payload(), intent=0)
        return Reply(self).wait() if wait else Reply(self)

    def post(self, message, flags):
        """Shows a new message in answer; only to the user, if `flags` says so."""
        message.flags |= (flags or 0) & EPHEMERAL
        message.interaction = self
        message.webhook_id = message.application_id = self.discord.bot.id
        if not message.private:
            # Anyone can click on the answer's heading and read the command, with its options.
            self.channel.ever_public.append(f"{self.user.name} used {self.typed or 'a component'}")
        return self.channel.post(message)

    def answer_with(self, message):
        if message not in self.messages:
            self.messages.append(message)
        self.answered = True

    def message_fields(self):
        """What a message says about the interaction that it answers."""
        about = {"id": str(self.id), "type": self.kind, "user": self.user.payload()}
        owners = {"authorizing_integration_owners": {"0": str(self.channel.guild.id)}}
        fields = {"interaction_metadata": about | owners}
        if self.kind == COMMAND:
            fields["interaction"] = about | {"name": self.name}
            fields["type"] = 23 if "target_id" in self.data else 20
        return fields

    def _payload(self):
        guild = self.channel.guild
        permissions = {"permissions": str(self.user.permissions)}
        payload = {
            "id": str(self.id),
            "application_id": str(self.discord.bot.id),
            "type": self.kind,
            "data": self.data,
            "token": self.token,
            "version": 1,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload() | permissions,
            "member": self.user.member_payload(guild) | permissions,
            "locale": self.user.locale,
            "app_permissions": str(self.channel.bot_permissions),
            "attachment_size_limit": UPLOAD_LIMIT,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "context": 0,
            "entitlements": [],
        }
        return payload | ({"message": self.source.payload()} if self.source else {})


class Reply:
    """The answer as it now stands. `text`, `buttons` and `files` cover the follow-ups too."""

    def __init__(self, interaction):
        self.interaction = interaction

    def __repr__(self):
        return f"<Reply {self.modal or self.messages}>"

    def wait(self, timeout=20):
        asked, discord = self.interaction, self.interaction.discord
        discord.until(lambda: asked.acknowledged or asked.age > FIRST_ANSWER_SECONDS)
        with discord.lock:
            if not asked.acknowledged:
                discord.fail(f"{asked} had no answer within {FIRST_ANSWER_SECONDS} s.")
        discord.until(lambda: asked.answered, timeout, f"the answer to {asked}, after its defer")
        return self

    @property
    def messages(self):
        with self.interaction.discord.lock:
            return [message for message in self.interaction.messages if not message.deleted]

    @property
    def message(self):
        """The original if the bot has written it, or else the first follow-up."""
        messages, original = self.messages, self.interaction.original
        return original if original in messages else next(iter(messages), None)

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages)

    @property
    def private(self):
        return all(message.private for message in self.interaction.messages) and (
            self.interaction.answered
        )

    @property
    def buttons(self):
        return [label for message in self.messages for label in message.buttons]

    @property
    def files(self):
        return {name: data for each in self.messages for name, data in each.files.items()}

    @property
    def modal(self):
        return self.interaction.modal
