"""A server, with its roles and members."""

from . import permissions
from .channels import FORUM, TEXT, Channel
from .clock import made_at
from .gateway import MEMBERS
from .users import User


class Guild:
    def __init__(self, discord, name, locale):
        self.discord = discord
        self.id = discord.clock.snowflake()
        self.name = name
        self.locale = locale
        self.members = {user.id: user for user in (discord.bot, discord.owner)}
        self.player_role = discord.clock.snowflake()
        self.manager_role = discord.clock.snowflake()
        # As if an administrator had let everyone use every command, whatever its default.
        self.open_commands = False

    def member(self, name, locale="en-US", manager=False):
        with self.discord.lock:
            user = User(self.discord, name, locale, manager)
            self.members[user.id] = user
            joined = user.member_payload(self) | {"guild_id": str(self.id)}
            self.discord.gateway.announce("GUILD_MEMBER_ADD", joined, MEMBERS)
            return user

    def channel(self, name):
        return Channel(self, name, TEXT).open()

    def forum(self, name):
        return Channel(self, name, FORUM).open()

    @property
    def channels(self):
        """Threads too."""
        with self.discord.lock:
            return [each for each in self.discord.channels.values() if each.guild is self]

    def payload(self):
        roles = [
            (self.id, "@everyone", permissions.EVERYONE),
            (self.player_role, "Players", permissions.PLAYER),
            (self.manager_role, "Managers", permissions.MANAGER),
        ]
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.discord.owner.id),
            "preferred_locale": self.locale,
            "features": [],
            "joined_at": made_at(self.id),
            "member_count": len(self.members),
            "members": [self.discord.bot.member_payload(self)],
            "roles": [
                {"id": str(role), "name": name, "permissions": str(bits), "position": position}
                for position, (role, name, bits) in enumerate(roles)
            ],
            "channels": [each.payload() for each in self.channels if not each.parent],
            "threads": [each.payload() for each in self.active_threads()],
        }

    def active_threads(self):
        """Those that the bot can see."""
        threads = [each for each in self.channels if each.parent and not each.archived]
        return [thread for thread in threads if thread.bot_can("view_channel")]
