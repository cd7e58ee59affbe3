"""Two communities on one server, which can be put back as they were after each request."""

import re
import sqlite3
from io import BytesIO
from zipfile import ZipFile

from communities import Guild

from tenzone.table.community import book
from tenzone.table.community.challenges import Challenges
from tenzone.table.community.characters import Characters
from tenzone.table.community.members import Members
from tenzone.table.community.seats import MemberSeats
from tenzone.table.community.starting import Picked, Starting

OGRE = {"life": "863/863", "main": {"name": "club", "damage": 987}}
ITS_NUMBERS = re.compile(r"(?<![\w%.-])(?:863|987)(?![\w-])")


def routes_of(client):
    routes = (r for r in client.app.routes if hasattr(r, "methods"))
    return {f"{method} {route.path}" for route in routes for method in route.methods}


def text_of(answer):
    """For a zip, that of all its files."""
    if answer.headers.get("content-type") != "application/zip":
        return answer.text
    with ZipFile(BytesIO(answer.content)) as archive:
        return "\n".join(archive.read(name).decode() for name in archive.namelist())


class World:
    """In the Night Watch, Ada is fighting the Ogre, and has done so before. Pia has proposed
    a change to her, and Bo has challenged her. The staff's Warden has the Ogre's numbers."""

    def __init__(self, client):
        self.client, self.fights = client, client.app.state.site.fights
        self.guild = guild = Guild(self.fights, name="Night Watch", ogre=OGRE)
        self.other = Guild(self.fights)
        ada, bo = guild.characters.values()
        fight, ended, confirmed = self._fight(), self._fight("<end>"), self._fight("<end>")
        carry = f"/fights/{confirmed}/carry"
        guild.call(client, "Sam", "POST", carry, {"stamp": self._get(carry)["stamp"]})
        seen = self._get(f"/characters/{ada}")
        Characters(guild["Pia"]).change(ada, seen["revision"], "Ada", seen["sheet"] | {"armour": 1})
        old = Members(guild["Sam"]).add("Tom", "staff")
        Members(guild["Sam"]).replace_link(old.member.id)
        self.tokens = guild.tokens | {"stranger": "x" * 32, "replaced": old.token}
        self.tokens["seat"] = self.seat("Sam", fight)
        self.ids = dict.fromkeys(("member", "who"), guild.members["Pia"]) | {
            "character": ada,
            "fight": fight,
            "ended": ended,
            "confirmed": confirmed,
            "challenge": Challenges(guild["Rui"]).make(bo, ada, None).challenge.id,
        }
        self.names = guild.characters | guild.members
        self.names["Warden"] = Characters(guild["Sam"]).make("Warden", guild.sheet | OGRE)
        self.own = {guild.id, *self.ids.values(), *self.names.values()}
        seen, host = (
            self._get(f"/characters/{ada}"),
            client.app.state.site.hosting.notice_hosts.ntfy,
        )
        self.names |= {
            "proposal": seen["proposal"]["version"],
            "revision": seen["revision"],
            "ended": self._get(f"/fights/{ended}/carry")["stamp"],
            "confirmed": self._get(carry)["stamp"],
            "settings": self._get("/book")["version"],
            "ogre": self._get("/book/rows", chapter="bestiary")["rows"][0]["version"],
            "ntfy": f"{host}/topic",
            "discord": f"{host}/api/webhooks/1/a",
        }
        for who, medium in *((who, "ntfy") for who in guild.tokens), ("Sam", "discord"):
            guild.call(client, who, "PUT", f"/notices/{medium}", {"address": self.names[medium]})

    def _get(self, path, **query):
        return self.guild.call(self.client, "Sam", "GET", path, **query).json()

    def _fight(self, *posts):
        picks = [Picked(self.guild.characters["Ada"])], [Picked("Ogre")]
        fight = Starting(self.guild["Sam"]).start(*picks)
        tokens = {who: self.seat(who, fight) for who in self.guild.tokens}
        # Whoever has the first turn, Ada attacks.
        self.client.api(tokens["Sam"], "posts", {"text": "<pass>", "author": "Ogre"})
        self.client.play(tokens["Pia"], "<strike torso>")
        self.client.api(tokens["Sam"], "posts", {"text": "<take>", "author": "Ogre"})
        for text in posts:
            self.client.play(tokens["Sam"], text)
        return fight

    def __enter__(self):
        self._live = sqlite3.connect(self.fights.database.name)
        self._saved, self._rows = sqlite3.connect(":memory:"), self._read()
        self._live.backup(self._saved)
        self._unchanged_at = None
        return self

    def __exit__(self, *_):
        self._live.close()
        self._saved.close()

    def _read(self):
        tables = self._live.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall()
        return {(t, *row) for (t,) in tables for row in self._live.execute(f'SELECT * FROM "{t}"')}

    def changes(self):
        """The rows that have come or gone, as text."""
        # This number stays the same until another connection commits.
        version = self._live.execute("PRAGMA data_version").fetchall()
        if version != self._unchanged_at and (changed := self._read() ^ self._rows):
            return [*map(repr, changed)]
        self._unchanged_at = version
        return []

    def restore(self):
        if self.changes():
            self._saved.backup(self._live)
            # Revisions and editions have gone back, which no server expects.
            self.fights._cache.clear()  # noqa: SLF001
            book._cached.clear()  # noqa: SLF001

    def seat(self, who, fight):
        return MemberSeats(self.guild[who]).open(fight)[-1].token

    def filled(self, body):
        """With an id or a version in place of each name in angle brackets."""
        match body:
            case dict():
                return {self.filled(key): self.filled(value) for key, value in body.items()}
            case list():
                return [*map(self.filled, body)]
            case "<revision>":
                return self.names["revision"]
            case str():
                return re.sub(r"<(\w+)>", lambda name: self.names[name[1]], body)
        return body

    def request(self, method, path, token, body=None):
        if path.startswith("/api/"):
            headers = {"Authorization": f"Bearer {token}"}
            return self.client.request(method, path, json=body, headers=headers)
        for cookie in ("communities", "fights", "secret", "topic"):
            self.client.cookies.delete(f"tenzone_{cookie}")
        return self.client.get(path) if method == "GET" else self.client.submit(path, **body)
