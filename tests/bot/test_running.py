"""Starting and stopping `tenzone bot`, with and without what it needs."""

import os
import signal

import pytest
from bot_table import Table

from tenzone.cli import bot as command


def test_without_a_token_it_says_where_to_get_one(tenzone, monkeypatch, tmp_path):
    monkeypatch.delenv("TENZONE_DISCORD_TOKEN", raising=False)
    result = tenzone("bot", "--db", tmp_path / "db", "--lang", "it")
    assert result.status == 2
    assert "Metti il token del bot in TENZONE_DISCORD_TOKEN" in result.err
    assert not (tmp_path / "db").exists()


def test_without_the_extra_it_says_how_to_install_it(tenzone, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: None)
    result = tenzone("bot")
    assert (result.status, 'pip install ".[discord]"' in result.err) == (2, True)


@pytest.mark.parametrize("token", ["not-the-token", "tökén", "two\nlines"])
def test_a_wrong_token_is_named_and_not_shown(own_bot, token):
    own_bot.start(wait=False, TENZONE_DISCORD_TOKEN=token)
    own_bot.process.join(20)
    assert own_bot.process.exitcode == 2
    assert "Reset Token" in own_bot.log
    assert token not in own_bot.log


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_gives_an_invitation_with_the_least_permissions_and_stops_cleanly(own_bot, stop):
    own_bot.start(TENZONE_DISCORD_TOKEN=f' "{own_bot.discord.token}"\n')
    own_bot.discord.until(lambda: "permissions=" in own_bot.log)
    view, send, history, threads = 1 << 10, 1 << 11, 1 << 16, 1 << 38
    assert f"permissions={view | send | history | threads}\n" in own_bot.log
    os.kill(own_bot.process.pid, stop)
    own_bot.process.join(20)
    assert own_bot.process.exitcode == 0
    assert own_bot.discord.token not in own_bot.log


def test_it_waits_for_a_discord_that_is_down_at_the_start(own_bot):
    own_bot.discord.down = True
    own_bot.start(wait=False)
    own_bot.discord.until(lambda: "Trying again" in own_bot.log)
    own_bot.discord.down = False
    own_bot.discord.until(lambda: own_bot.discord.connected)


def test_it_waits_for_a_gateway_that_is_down_at_the_start(own_bot):
    own_bot.start(wait=False, STAND_IN_GATEWAY=f"{own_bot.discord.gateway_url}-missing")
    own_bot.discord.until(lambda: "Trying again" in own_bot.log)
    own_bot.discord.violations.clear()
    own_bot.kill()


def test_commands_are_sent_again_only_when_they_differ(own_bot):
    own_bot.start()
    with own_bot.stopped():
        pass
    assert own_bot.discord.registrations == 1
    with own_bot.stopped():
        own_bot.discord.commands[0]["description_localizations"]["it"] = "Vecchio."
    assert own_bot.discord.registrations == 2


def test_without_the_intent_the_menu_referees_a_post(own_bot):
    own_bot.discord.message_content = False
    own_bot.start()
    table = Table(own_bot).at_the_border()
    assert "Message Content Intent" in own_bot.log
    assert "Referee this post" in table.status.content
    wrong, right = (table.channel.say(table.ann, text) for text in ("<Fireball>", "Now. <Kunai>"))
    table.settle()
    assert table.posts() == []
    refused = table.ann.menu(wrong, "Referee this post")
    assert refused.private
    assert refused.buttons[0].startswith("Change it to")
    assert "Only whoever wrote" in table.ben.menu(right, "Referee this post").text
    for _ in range(2):
        table.ann.menu(right, "Referee this post")
    assert "no post here" in table.ann.menu(table.status, "Referee this post").text
    _, copy = table.channel.pluralkit(table.ben, "<defend Block> <Kunai>", "Ren", delay=0)
    assert "Only whoever wrote" in table.gim.menu(copy, "Referee this post").text
    table.ben.menu(copy, "Referee this post")
    right.edit("Now, at last. <Kunai>")
    table.say(table.ann, f"{table.discord.bot.mention} Kaede: <take> <Kunai>")
    assert [text for _, text in table.posts()] == [
        "Now. <Kunai>",
        "<defend Block> <Kunai>",
        "<take> <Kunai>",
    ]
    assert (table.rulings(), len(table.said), own_bot.discord.logins) == ([1, 2, 3], 4, 1)
