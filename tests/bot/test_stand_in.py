"""The stand-in for Discord: a real client works against it, and each of its guards can fail."""

import asyncio
import http.client
import json
import os
import subprocess
import sys
import threading
from io import BytesIO

import discord as library
import pytest
from discord import app_commands, ui
from discord_stand_in import Discord, launch

QUIET = {"allowed_mentions": {"parse": []}}


class Client(library.Client):
    """A small bot in a thread of its own, which keeps the events it gets."""

    def __init__(self, stand_in, message_content=True):
        intents = library.Intents(guilds=True, messages=True, message_content=message_content)
        super().__init__(intents=intents, allowed_mentions=library.AllowedMentions.none())
        self.stand_in, self.events = stand_in, []
        self.tree = app_commands.CommandTree(self)
        self.runner = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.runner.run_forever, daemon=True)

    def dispatch(self, event, /, *arguments):
        self.events.append((event, *arguments))
        super().dispatch(event, *arguments)

    def got(self, event, count=1):
        def matching():
            return [each[-1] for each in self.events if each[0] == event][count - 1 :]

        return self.stand_in.until(matching, 5)[0]

    def do(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.runner).result(10)

    def log_in(self, token=None):
        self.thread.start()
        self.do(self.login(token or self.stand_in.token))
        self.running = asyncio.run_coroutine_threadsafe(self.connect(), self.runner)
        self.stand_in.until(lambda: self.is_ready() or self.running.done(), 5)
        if self.running.done():
            self.running.result()
        return self

    def stop(self):
        self.do(self.close())
        self.do(self._cancel_tasks())
        self.runner.call_soon_threadsafe(self.runner.stop)
        self.thread.join()
        self.runner.close()

    async def _cancel_tasks(self):
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


@pytest.fixture
def discord():
    with Discord() as stand_in:
        yield stand_in


@pytest.fixture
def arena(discord):
    return discord.guild().channel("arena")


@pytest.fixture
def ada(arena):
    return arena.guild.member("Ada", locale="it")


@pytest.fixture
def new_client(discord, monkeypatch):
    launch.redirect(discord.environment(), monkeypatch.setattr)
    clients = []

    def make(**options):
        clients.append(Client(discord, **options))
        return clients[-1]

    yield make
    for client in clients:
        client.stop()


@pytest.fixture
def client(new_client, arena):
    return new_client().log_in()


def call(discord, method, path, body=None, base="/api/v10"):
    connection = http.client.HTTPConnection("127.0.0.1", discord.server.port)
    headers = {"Authorization": f"Bot {discord.token}"} if base else {}
    connection.request(method, base + path, body and json.dumps(body), headers)
    response = connection.getresponse()
    text = response.read()
    connection.close()
    return response.status, json.loads(text or "{}")


def send(channel, content="Hit.", **fields):
    body = {"content": content} | QUIET | fields
    return call(channel.discord, "POST", f"/channels/{channel.id}/messages", body)


def code(answer):
    status, body = answer
    return status, body.get("code")


def test_a_wrong_token_is_refused(new_client):
    with pytest.raises(library.LoginFailure):
        new_client().log_in("wrong")


def test_a_wrong_token_closes_the_gateway(discord, client):
    discord.token = "reset"
    discord.disconnect()
    assert client.running.exception(5).code == 4004


def test_content_needs_the_switch_and_the_intent(discord, new_client, arena, ada):
    discord.message_content = False
    with pytest.raises(library.PrivilegedIntentsRequired):
        new_client().log_in()
    client = new_client(message_content=False).log_in()
    assert not client.application.flags.gateway_message_content_limited
    post = arena.say(ada, "I strike")
    arena.say(ada, f"{discord.bot.mention} I parry")
    assert client.got("message").content == ""
    assert client.got("message", 2).content.endswith("I parry")
    assert client.do(client.get_channel(arena.id).fetch_message(post.id)).content == ""


def test_a_client_sees_what_people_do(discord, client, ada):
    guild = discord.guild("Later", locale="fr")
    thread = guild.forum("fights").thread("duel")
    post = thread.say(guild.member("Bea"), "I strike", files={"a.txt": b"sheet"})
    seen = client.got("message")
    assert (seen.author.display_name, seen.channel.parent.name) == ("Bea", "fights")
    assert client.do(seen.attachments[0].read()) == b"sheet"
    post.unfurl()
    assert client.got("raw_message_edit").message.edited_at is None
    post.edit("I parry")
    assert client.got("raw_message_edit", 2).message.content == "I parry"
    post.delete()
    assert client.got("raw_message_delete").message_id == post.id
    thread.parent.delete()
    client.got("guild_channel_delete")
    assert code(send(thread)) == (404, 10003)


def test_missed_events_are_lost_unless_the_client_resumes(discord, client, arena, ada):
    with discord.lock:
        discord.disconnect(resumable=True)
        arena.say(ada, "replayed")
    client.got("resumed")
    with discord.lock:
        discord.disconnect()
        arena.say(ada, "lost")
    client.got("ready", 2)
    arena.say(ada, "live")
    assert [client.got("message", n).content for n in (1, 2)] == ["replayed", "live"]
    assert discord.logins == 2
    discord.down = True
    assert (send(arena)[0], discord.connected) == (503, False)


def test_history_comes_in_pages_with_the_newest_first(discord, client, arena, ada):
    posts = [arena.say(ada, str(number)) for number in range(130)]

    async def read():
        history = client.get_channel(arena.id).history(
            limit=None, after=library.Object(posts[4].id)
        )
        return [message.id async for message in history]

    assert client.do(read()) == [post.id for post in posts[5:]]
    path = f"/channels/{arena.id}/messages?limit="
    for anchor, first in (("after", 8), ("before", 4), ("around", 6)):
        _, page = call(discord, "GET", f"{path}3&{anchor}={posts[5].id}")
        assert [int(each["content"]) for each in page] == [first, first - 1, first - 2]
    assert code(call(discord, "GET", f"{path}101")) == (400, 50035)


def test_permissions_hold_on_both_sides(discord, client, arena):
    channel = client.get_channel(arena.id)
    assert send(arena, embeds=[{"title": "Round 1"}])[1]["embeds"] == []
    with pytest.raises(library.Forbidden):
        client.do(channel.send(file=library.File(BytesIO(b"log"), "a.txt")))
    arena.allow("attach_files")
    client.do(channel.send(file=library.File(BytesIO(b"log"), "a.txt")))
    assert arena.from_bot[-1].files == {"a.txt": b"log"}
    assert not discord.violations
    with pytest.raises(library.HTTPException, match="40005"):
        client.do(channel.send(file=library.File(BytesIO(bytes(11 << 20)), "big")))
    arena.deny("send_messages")
    client.got("guild_channel_update", 2)
    assert not channel.permissions_for(channel.guild.me).send_messages
    assert code(send(arena)) == (403, 50013)
    assert send(arena.thread("aside"))[0] == 200
    arena.deny("view_channel")
    assert code(send(arena)) == (403, 50001)


def test_archived_threads(discord, new_client, arena, ada):
    thread = arena.thread("duel")
    path = f"/channels/{thread.id}/messages/{send(thread)[1]['id']}"
    thread.archive()
    client = new_client().log_in()
    assert client.get_channel(thread.id) is None
    assert code(call(discord, "PATCH", path, {"content": "Miss."} | QUIET)) == (400, 50083)
    thread.say(ada, "I am back")
    assert client.got("message").channel.name == "duel"
    thread.archive()
    assert not client.do(client.do(client.fetch_channel(thread.id)).edit(archived=False)).archived
    thread.archive()
    assert (send(thread)[0], thread.archived) == (200, False)
    thread.lock()
    assert code(send(thread)) == (403, 160005)


def test_a_nonce_holds_for_a_few_minutes(discord, arena):
    once = {"nonce": "ruling-1", "enforce_nonce": True}
    assert send(arena, **once)[1]["id"] == send(arena, **once)[1]["id"]
    assert "nonce" not in call(discord, "GET", f"/channels/{arena.id}/messages")[1][0]
    discord.skip(600)
    assert send(arena, **once)[1]["nonce"] == "ruling-1"
    assert len(arena.from_bot) == 2


def test_only_allowed_mentions_ping(discord, arena, ada):
    text = f"@everyone {ada.mention} <@1> <@&2>"
    send(arena, text, allowed_mentions={"users": [ada.id]})
    assert not discord.violations
    send(arena, text, allowed_mentions=None)
    assert [each.pinged for each in arena.from_bot] == [{ada.id}, {"everyone", ada.id, 1, 2}]
    assert "allowed_mentions" in discord.violations[0]


def test_a_reply_to_a_deleted_message(discord, arena, ada):
    post = arena.say(ada, "I strike")
    send(arena, message_reference={"message_id": post.id})
    post.delete()
    assert code(send(arena, message_reference={"message_id": post.id})) == (400, 50035)
    send(arena, message_reference={"message_id": post.id, "fail_if_not_exists": False})
    assert [each.reference for each in arena.from_bot] == [post.id, None]


def button(custom_id="a", label="Go"):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": label}


def select(*values):
    options = [{"label": "Go", "value": str(value)} for value in values]
    return {"type": 3, "custom_id": "s", "options": options}


def rows(*lists):
    return {"components": [{"type": 1, "components": controls} for controls in lists]}


def test_each_limit_on_a_message_is_a_violation(discord, arena):
    arena.allow("embed_links")
    assert send(arena, "x" * 2000, **rows([button("a" * 100, "x" * 80)], [select(1)]))[0] == 200
    broken = [
        {"content": "x" * 2001},
        {"content": " \n"},
        {"nonce": "n" * 26},
        {"embeds": [{"title": "x"}] * 11},
        {"embeds": [{"title": "x" * 257}]},
        {"embeds": [{"description": "x" * 3001}] * 2},
        {"embeds": [{"fields": [{"name": "x", "value": "x" * 1025}]}]},
        {"allowed_mentions": {"parse": ["users"], "users": [1]}},
        rows(*([button(name)] for name in "abcdef")),
        rows([button(name) for name in "abcdef"]),
        rows([button()], [button()]),
        rows([button(label="x" * 81)]),
        rows([button("a" * 101)]),
        rows([button(), select(1)]),
        rows([select(*range(26))]),
        rows([select("x" * 101)]),
        rows([select(1, 1)]),
    ]
    for count, fields in enumerate(broken, 1):
        assert code(send(arena, **fields)) in [(400, 50035), (400, 50006)], fields
        assert len(discord.violations) == count
    assert call(discord, "GET", "/stickers")[0] == 404
    assert "unknown route" in discord.violations[-1]


def entry(name="move", **fields):
    return {"name": name, "description": "Moves."} | fields


def test_commands_are_checked_and_given_back_as_discord_does(discord):
    path = f"/applications/{discord.bot.id}/commands"
    good = entry(name_localizations={"fr": "dégât"}, options=[entry(type=3, required=False)])
    first = call(discord, "PUT", path, [good])[1]
    assert call(discord, "PUT", path, [good])[1] == first
    assert (discord.commands, discord.registrations) == ([good], 2)
    assert call(discord, "GET", f"{path}?with_localizations=true")[1] == first
    [listed] = call(discord, "GET", path)[1]
    assert ("name_localizations" in listed, listed["options"]) == (False, [entry(type=3)])
    long_choices = [{"name": "x" * 100, "value": "x" * 100}] * 25
    broken = [
        [entry("Move")],
        [entry(), entry()],
        [entry(), entry("go", name_localizations={"it": "move"})],
        [entry(name_localizations={"it": "la mossa"})],
        [entry(name_localizations={"xx": "mossa"})],
        [entry(description_localizations={"fr": "x" * 101})],
        [entry(options=[entry(f"o{number}", type=3) for number in range(26)])],
        [entry(options=[entry("a", type=3), entry("b", type=3, required=True)])],
        [entry(options=[entry(name, type=3, choices=long_choices) for name in "ab"])],
        [{"type": 3, "name": "x" * 33}],
    ]
    for count, commands in enumerate(broken, 1):
        assert code(call(discord, "PUT", path, commands)) == (400, 50035), commands
        assert len(discord.violations) == count


def test_rate_limits_and_planned_failures(discord, client, arena):
    heard = []
    discord.on_request = lambda method, path: heard.append((method, len(arena.from_bot)))
    discord.fail_next("/messages", 500, after_doing=True, method="POST")
    discord.fail_next("/messages", 429)
    assert send(arena)[0] == 500
    client.do(client.get_channel(arena.id).send("Retried."))
    assert heard == [("POST", 1), ("POST", 1), ("POST", 2)]
    discord.limit_messages(2, per=60)
    assert [send(arena)[0] for _ in range(3)] == [200, 200, 429]
    with pytest.raises(AssertionError, match="messages -> 429"):
        discord.until(lambda: False, timeout=0)


def test_proxied_posts(discord, client, arena, ada):
    original, copy = arena.pluralkit(ada, "I strike", "Aldo", delay=0)
    seen = client.got("message", 2)
    assert (seen.author.name, seen.application_id) == ("Aldo", 466378653216014359)
    assert (bool(seen.webhook_id), arena.messages) == (True, [copy])
    for message in (original, copy):
        record = call(discord, "GET", f"/v2/messages/{message.id}", base="")[1]
        assert record["sender"] == str(ada.id)
    _, copies = arena.tupperbox(ada, [("A", "a:", "One"), ("B", "b:", "Two")], copy, delay=0)
    assert (copies[0].content[0], copies[1].content) == (">", "Two")
    assert call(discord, "GET", f"/v2/messages/{copies[0].id}", base="")[0] == 404


class Sheet(ui.Modal, title="Sheet"):
    name = ui.TextInput(label="Name", max_length=10)
    story = ui.Label(text="Story", component=ui.TextInput(required=False))

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=f"{self.name}/{self.story.component.value}")


class Panel(ui.View):
    @ui.button(label="Write")
    async def write(self, interaction, button):
        await interaction.response.send_modal(Sheet())

    @ui.select(options=[library.SelectOption(label="Head", value="head")])
    async def aim(self, interaction, select):
        await interaction.response.defer()
        await interaction.edit_original_response(content=select.values[0])


@pytest.fixture
def bot(client):
    master = app_commands.Group(name="master", description="Masters.")

    @master.command()
    async def load(interaction, file: library.Attachment, who: library.Member, times: int = 1):
        await interaction.response.defer()
        text = f"{(await file.read()).decode() * times} {who.display_name} {interaction.locale}"
        await interaction.followup.send(text, ephemeral=True)

    @client.tree.command()
    async def move(interaction, move: str):
        await interaction.response.send_message(move, view=Panel(), ephemeral=True)

    @move.autocomplete("move")
    async def moves(interaction, typed):
        return [app_commands.Choice(name=typed.title(), value=typed)]

    @client.tree.command()
    @app_commands.default_permissions(manage_guild=True)
    async def stall(interaction):
        pass

    @client.tree.context_menu(name="Referee this post")
    async def referee(interaction, message: library.Message):
        file = library.File(BytesIO(b"log"), "log.txt")
        await interaction.response.send_message(message.content, file=file)

    client.tree.add_command(master)
    client.do(client.tree.sync())
    return client


def test_commands_reach_a_real_client(discord, bot, arena, ada):
    reply = ada.command(arena, "master load", file=("a.fight", b"ab"), who=ada, times=2)
    assert (reply.text, reply.private) == ("abab Ada it", False)
    assert arena.ever_public[0].startswith("Ada used /master load")
    assert ada.complete(arena, "move", "move", "str") == [("Str", "str")]
    reply = ada.menu(arena.say(ada, "I strike"), "Referee this post")
    assert (reply.text, reply.files) == ("I strike", {"log.txt": b"log"})
    assert len(bot.do(bot.tree.fetch_commands())) == 4
    for name, options, complaint in [
        ("dance", {}, "no command"),
        ("master", {}, "needs one of"),
        ("move", {}, "needs"),
        ("move", {"move": 3}, "can't take"),
        ("move", {"move": "a", "at": "b"}, "no option"),
        ("stall", {}, "hides"),
    ]:
        with pytest.raises(AssertionError, match=complaint):
            ada.command(arena, name, **options)
    assert not discord.violations


def test_a_private_reply_and_its_controls(discord, bot, arena, ada):
    reply = ada.command(arena, "move", move="feint")
    assert (reply.private, reply.buttons) == (True, ["Write"])
    with pytest.raises(AssertionError, match="can't see"):
        arena.guild.member("Bea").press(reply.message, "Write")
    assert ada.choose(reply.message, "Head").text == "head"
    form = ada.press(reply.message, "Write", wait=False).wait()
    with pytest.raises(AssertionError, match="1 to 10"):
        ada.submit(form, ["x" * 11])
    assert ada.submit(form, name="Aldo", story="Brave").message is reply.message
    assert (reply.text, reply.message.edits) == ("Aldo/Brave", 2)
    assert {"feint", "head", "Write"} <= set(ada.private_texts)
    assert arena.ever_public == arena.messages == discord.violations == []


def test_an_interaction_has_one_first_answer_and_two_deadlines(discord, bot, arena):
    manager = arena.guild.member("Mia", manager=True)

    def answer(reply, kind, **data):
        path = f"/interactions/{reply.interaction.id}/{reply.interaction.token}/callback"
        return code(call(discord, "POST", path, {"type": kind, "data": data}))

    late = manager.command(arena, "stall", wait=False)
    discord.skip(4)
    assert answer(late, 5) == (404, 10062)
    with pytest.raises(AssertionError, match="within 3 s"):
        late.wait()
    reply = manager.command(arena, "stall", wait=False)
    field = rows([{"type": 4, "custom_id": "a", "label": "Name"}])
    assert answer(reply, 9, custom_id="m", title="x" * 46, **field) == (400, 50035)
    assert answer(reply, 7) == (400, 50035)
    assert answer(reply, 5) == (204, None)
    assert answer(reply, 5) == (400, 40060)
    assert len(discord.violations) == 3
    discord.skip(15 * 60)
    path = f"/webhooks/{discord.bot.id}/{reply.interaction.token}"
    assert code(call(discord, "POST", path, {"content": "Hit."} | QUIET)) == (401, 50027)


def test_the_launcher_runs_tenzone(discord):
    command = [sys.executable, launch.__file__, "--version"]
    subprocess.run(command, env=os.environ | discord.environment(), check=True, capture_output=True)


def test_the_launcher_allows_only_loopback():
    """Calls the hook directly, so no socket is opened."""
    launch.only_loopback("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(PermissionError):
        launch.only_loopback("socket.getaddrinfo", ("example.invalid", 443))
    with pytest.raises(PermissionError):
        launch.only_loopback("socket.connect", (None, ("192.0.2.1", 443)))
