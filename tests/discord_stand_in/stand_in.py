"""The object that a test holds: one Discord, with one bot application."""

import secrets
import threading
import time

from .clock import Clock
from .commands import Registry
from .faults import Faults
from .gateway import Gateway
from .guilds import Guild
from .server import Server
from .users import User


class Discord:
    def __init__(self):
        self.lock = threading.RLock()
        self.clock = Clock()
        self.token = f"stand-in.{secrets.token_hex(12)}"
        self.bot = User(self, "Tenzone", bot=True)
        self.owner = User(self, "Owner")

        # The developer portal's switches for privileged intents.
        self.message_content = True
        self.server_members = False

        self.on_request = None
        self.requests = []
        self.violations = []

        self.guilds = {}
        self.channels = {}
        self.attachments = {}
        self.interactions = {}
        self.nonces = {}
        self.pluralkit_records = {}

        self.registry = Registry(self)
        self.faults = Faults()
        self.gateway = Gateway(self)
        self.server = Server(self)
        self._down = False

    def __enter__(self):
        self.server.start()
        return self

    def __exit__(self, *error):
        self.down = True
        self.server.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server.port}"

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.server.port}/socket"

    def environment(self):
        """The variables that launch.py and the bot need."""
        return {
            "TENZONE_DISCORD_TOKEN": self.token,
            "STAND_IN_API": f"{self.url}/api/v10",
            "STAND_IN_GATEWAY": self.gateway_url,
            "STAND_IN_PLURALKIT": f"{self.url}/v2",
            "NO_PROXY": "*",
            "no_proxy": "*",
        }

    def guild(self, name="The Tavern", locale="en-US"):
        with self.lock:
            guild = Guild(self, name, locale)
            self.guilds[guild.id] = guild
            self.gateway.announce("GUILD_CREATE", guild.payload())
            return guild

    @property
    def application_flags(self):
        """The bits of the two switches, as an application that is not verified has them."""
        return self.message_content << 19 | self.server_members << 15

    @property
    def commands(self):
        return self.registry.commands

    @property
    def registrations(self):
        return self.registry.overwrites

    @property
    def logins(self):
        return self.gateway.logins

    @property
    def connected(self):
        return self.gateway.connected

    def disconnect(self, resumable=False):
        """Drops the socket. The events missed are lost, unless the session is `resumable`."""
        self.gateway.drop(resumable)

    @property
    def down(self):
        return self._down

    @down.setter
    def down(self, down):
        self._down = down
        if down:
            self.disconnect()

    def skip(self, seconds):
        self.clock.skipped += seconds

    def limit_messages(self, count, per):
        """Allows `count` new messages in each channel every `per` real seconds."""
        with self.lock:
            self.faults.limit_messages(count, per)

    def fail_next(self, route, status=500, times=1, after_doing=False, method=None):
        """Answers with an error to the next requests whose path contains `route`."""
        with self.lock:
            self.faults.plan(route, status, times, after_doing, method)

    def until(self, condition, timeout=20, what="the condition"):
        """The condition's first true value."""
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            if time.monotonic() > deadline:
                self.fail(f"Waited {timeout} s for {what}.")
            time.sleep(0.01)
        return value

    def fail(self, reason):
        """Fails the test, and shows what the bot did last."""
        lines = [reason, f"Connected: {self.connected}. Logins: {self.logins}. Last requests:"]
        lines += [f"  {request}" for request in self.requests[-25:]]
        lines += [f"Violation: {violation}" for violation in self.violations]
        raise AssertionError("\n".join(lines))
