"""A real `tenzone bot`, in a process of its own, and a server of the stand-in to play on."""

import os
import re
import signal
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from discord_stand_in import Discord, launch
from serving import fork

from tenzone.bot import client, reading
from tenzone.cli.app import run
from tenzone.core.view import Viewer
from tenzone.referee import systems
from tenzone.table.actors import Host
from tenzone.table.channels import starting
from tenzone.table.channels.access import Asker
from tenzone.table.fights import Fights

HOLD = 0.01
"""In place of the bot's own wait for a proxy."""

BORDER = """---
rules: limit
fighters:
  Kaede: {speed: 20, dexterity: 12, life: 900, chakra: 900}
  Ren: {speed: 15, dexterity: 14, life: 900, chakra: 900}
techniques:
  Kunai: {kind: attack, limit: 1, power: d8}
  Fireball: {kind: attack, limit: 4, power: 4d8, cost: 8}
  Block: {kind: parry, limit: 1}
---
"""
DUEL = """---
rules: duel
fighters:
  Ada: {weapon: d8, armour: d6, skill: d6, life: 30, breath: 15}
  Bo: {weapon: d8, armour: d6, skill: d6, life: 30, breath: 15}
---
"""


class BotProcess:
    def __init__(self, discord, db, hold=HOLD, plug_ins=None):
        self.discord, self.db, self.hold, self._plug_ins = discord, db, hold, plug_ins
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = None
        self._fights, self._open = None, ExitStack()

    @property
    def fights(self):
        """What the bot has stored. A kill closes it, so the next bot must recover it by itself."""
        self._fights = self._fights or self._open.enter_context(Fights.opened(self.db))
        return self._fights

    def start(self, wait=True, **environment):
        logins = self.discord.logins
        environment = {**os.environ, **self.discord.environment(), **environment}
        given = (self.db, environment, self._log.name, self.hold, self._plug_ins)
        self.process = fork(_run, *given)
        if wait:
            self.discord.until(lambda: self.discord.logins > logins or not self.process.is_alive())
            assert self.process.is_alive(), self.log

    def kill(self):
        self._open.close()
        self._fights = None
        if self.process:
            self.process.kill()
            self.process.join()
            self.discord.until(lambda: not self.discord.connected)

    @contextmanager
    def stopped(self):
        self.kill()
        yield
        self.start()

    @property
    def log(self):
        return Path(self._log.name).read_text("utf-8")

    def must_be_sound(self):
        assert self.discord.violations == []
        assert "Traceback" not in self.log, self.log


def _run(db, environment, log, hold, plug_ins):
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream)
    if plug_ins:
        sys.path.insert(0, str(plug_ins))
        systems.plug_ins.cache_clear()
    # A test run in the background inherits an ignored Ctrl+C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(launch.only_loopback)
    launch.redirect(environment)
    launch.redirect_pluralkit(environment)
    reading.HOLD, client.POLL = hold, 0.1
    sys.exit(run(["bot", "--db", db, "--public-url", "https://table.example"]))


@contextmanager
def running(db, start=True, **options):
    with Discord() as discord:
        bot = BotProcess(discord, str(db), **options)
        try:
            if start:
                bot.start()
            yield bot
        finally:
            bot.kill()


class Table:
    """A new server with one channel. Gim moderates it, and Ann, Ben and Cat are its members."""

    def __init__(self, bot, thread=False):
        self.bot, self.discord, self.guild = bot, bot.discord, bot.discord.guild()
        self.channel = self.guild.channel("arena")
        self.channel = self.channel.thread("a fight") if thread else self.channel
        self.gim = self.guild.member("Gim", manager=True)
        self.ann, self.ben, self.cat = map(self.guild.member, ("Ann", "Ben", "Cat"))

    def start(self, text=None, by=None, seats=None, **options):
        """Returns once the status is there. `seats` are people by their fighters."""
        before = self.statuses
        file = {"file": ("test.fight", text.encode())} if text else {}
        reply = (by or self.gim).command(self.channel, "start", **file, **options)
        assert reply.private
        self.discord.until(lambda: self.statuses != before, timeout=10, what=reply.text)
        for name, person in (seats or {}).items():
            person.command(self.channel, "seat", fighter=name)
        self.settle()
        return reply

    def at_the_border(self):
        """Gim is master, Ann plays Kaede, who is awaited, and Ben plays Ren."""
        self.start(BORDER, seats={"Kaede": self.ann, "Ren": self.ben})
        return self

    @property
    def statuses(self):
        pattern = r"\*\*=== Tenzone: (Status|Situa)"
        return [m for m in self.channel.from_bot if re.match(pattern, m.content)]

    @property
    def status(self):
        return self.statuses[-1]

    @property
    def said(self):
        """The bot's messages, but for the status."""
        statuses = self.statuses
        return [message for message in self.channel.from_bot if message not in statuses]

    def rulings(self):
        """The number of each ruling's post, in the channel's order."""
        found = (re.match(r"\*\*=== Tenzone: (?:Post|Message) (\d+)", m.content) for m in self.said)
        return [int(one[1]) for one in found if one]

    @property
    def _asker(self):
        return Asker(self.bot.fights, str(self.channel.id))

    def look(self, work):
        """At what is stored, as the master."""
        return self.bot.fights.run(Host(self._asker.find().fight), work)

    def posts(self):
        """Each stored post's author and prose."""
        return [(r.author, r.prose) for r in self.look(lambda seat: seat.view().rulings())[1:]]

    def _owes_nothing(self):
        return str(self.channel.id) not in starting.refereed(self.bot.fights, behind=True)

    def settle(self, timeout=20):
        """Wait until the bot has read every post, and owes nothing."""

        def is_done():
            posts = [m.id for m in self.channel.messages if m.author is not self.discord.bot]
            return self._asker.find().read >= max(posts, default=0) and self._owes_nothing()

        self.discord.until(is_done, timeout, "the bot to catch up")

    def after(self, act):
        """The bot's messages that follow from it."""
        self.discord.until(self._owes_nothing, what="the answers to what came before")
        before = self.said
        act()
        self.settle()
        return [message for message in self.said if message not in before]

    def say(self, person, text, **more):
        return self.after(lambda: self.channel.say(person, text, **more))

    def next_message(self, act):
        """For what leaves no mark that `settle` could wait for, such as an edit."""
        before = len(self.said)
        act()
        return self.discord.until(lambda: self.said[before:])[0]

    def advice(self):
        """Somebody who is awaited, and the tags that the computer would post for them."""

        def work(access):
            state, system = access.session.log.state, access.session.system
            who = next(iter(system.waiting_for(state)), None) if not state.over else None
            tell = access.session.narrator(Viewer(master=True), "en").tell
            return who and (who, " ".join(map(tell, system.computer(state, who))))

        return self._asker.run(work)
