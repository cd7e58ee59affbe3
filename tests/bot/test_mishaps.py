"""Crashes, outages, limits and lost permissions: nothing is lost, and nothing is doubled."""

import os
import random
import signal
import threading

import pytest
from bot_table import BORDER, Table, running

from tenzone.table import backups
from tenzone.table.channels import starting
from tenzone.table.fights import Fights

KILLS = int(os.environ.get("TENZONE_TEST_KILLS", "20"))


@pytest.fixture
def table(own_bot):
    own_bot.start()
    return Table(own_bot).at_the_border()


def turns(table, count):
    """Legal posts that don't depend on the dice, and their authors."""
    for number in range(count):
        person, name = [(table.ann, "Kaede"), (table.ben, "Ren")][number % 2]
        yield person, name, f"Blow {number}. " + "<take> " * bool(number) + "<Kunai>"


def test_a_bot_that_is_killed_again_and_again_plays_and_rules_each_post_once(db):
    """Each kill comes just after one of its requests has taken effect, or at a random moment."""
    chance, written = random.Random(16), []
    with running(db) as bot:
        table, discord = Table(bot), bot.discord
        table.start(BORDER.replace("900", "90000"), seats={"Kaede": table.ann, "Ren": table.ben})
        for number, (person, name, text) in enumerate(turns(table, KILLS)):
            victim, killed = bot.process.pid, threading.Event()

            def kill(*_, victim=victim, killed=killed):
                if not killed.is_set():
                    os.kill(victim, signal.SIGKILL)
                    killed.set()

            if method := ["POST", "GET", "PATCH", "POST", None][number % 5]:
                discord.on_request = lambda m, path, wanted=method, kill=kill: (
                    m == wanted and kill()
                )
            table.channel.say(person, text)
            written.append((name, text))
            if not killed.wait(20 if method else chance.uniform(0, 0.06)):
                assert not method
                kill()
            discord.on_request = None
            bot.kill()
            # Long enough, every other time, for Discord to forget the nonce.
            discord.skip(600 * (number % 2))
            bot.start()
            if number % 3:
                table.settle()
        table.settle()
        assert table.posts() == written
        assert table.rulings() == list(range(1, KILLS + 1))
        assert len(table.said) == KILLS + 1
        assert len(table.statuses) == 1
        bot.must_be_sound()


def test_after_a_night_offline_it_catches_up_in_order_and_pings_once(table):
    early = table.channel.say(table.gim, "<award Ren 1>")
    gone = table.channel.say(table.gim, "<award Ren 2>")
    table.settle()
    before = len(table.said)
    with table.bot.stopped():
        early.edit("<award Ren 9>")
        gone.delete()
        for person, _, text in turns(table, 3):
            for _ in range(45):
                table.channel.say(table.cat, "Chatter.")
            table.channel.say(person, text)
        table.channel.say(table.ann, "<Kunai>")
        table.discord.skip(8 * 3_600)
    table.discord.until(lambda: len(table.said) == before + 6)
    table.settle()
    assert table.rulings() == [1, 2, 3, 4, 5]
    *rulings, refusal, edited, deleted = table.said[before:]
    assert [ruling.pinged for ruling in rulings] == [set(), set(), {table.ben.id}]
    assert refusal.content.startswith("Not played")
    assert ("post 1 were edited" in edited.content, "2 was deleted" in deleted.content) == (
        True,
        True,
    )
    assert table.discord.registrations == 1


def test_it_catches_up_after_losing_the_network(table):
    table.discord.down = True
    for person, _, text in turns(table, 2):
        table.channel.say(person, text)
    table.discord.down = False
    table.settle(timeout=40)
    assert table.rulings() == [1, 2]


def test_rate_limits_and_errors_delay_rulings_but_double_none(table):
    table.discord.limit_messages(2, per=0.3)
    table.discord.fail_next("/messages", 429, times=2, method="POST")
    table.discord.fail_next("/messages", 503, after_doing=True, method="POST")
    for person, _, text in turns(table, 6):
        table.channel.say(person, text)
    table.settle()
    assert table.rulings() == [1, 2, 3, 4, 5, 6]


def test_a_message_that_discord_refuses_holds_up_no_other(table):
    table.discord.fail_next("/messages", 400, method="POST")
    (first, _, text), (second, _, more) = turns(table, 2)
    assert "/turn" in table.say(first, text)[0].content
    table.say(second, more)
    assert table.rulings() == [2]


@pytest.mark.parametrize(
    ("permission", "name"),
    [("send_messages", "Send Messages"), ("read_message_history", "Read Message History")],
)
def test_a_lost_permission_is_named_and_loses_nothing(table, permission, name):
    table.channel.deny(permission)
    table.channel.say(table.ann, "<Kunai>")
    table.discord.until(lambda: str(table.channel.id) in table.bot.log)
    reply = table.ben.command(table.channel, "turn")
    table.discord.until(lambda: f"lacks permissions here: {name}." in reply.text)
    table.channel.allow(permission)
    table.settle()
    assert table.rulings() == [1]
    assert table.bot.log.count(str(table.channel.id)) == 1


def test_a_deleted_channel_is_forgotten_and_its_fight_stays(table):
    with table.bot.stopped():
        table.channel.delete()
    with Fights.opened(table.bot.db) as fights:
        table.discord.until(lambda: starting.refereed(fights) == [])
        assert len(fights.ids()) == 1


def test_a_backup_brings_a_fight_back_to_its_channel_with_its_seats(table, tmp_path):
    (first, _, text), (second, _, more) = turns(table, 2)
    table.say(first, text)
    with table.bot.stopped():
        with Fights.opened(table.bot.db) as fights:
            backups.back_up(fights, tmp_path / "backup")
        table.channel.say(second, more)
        table.bot.db = str(tmp_path / "moved")
        with backups.opened(tmp_path / "backup") as saved, Fights.opened(table.bot.db, True) as new:
            assert backups.restore(saved, new, saved.ids(), replacing=False) == []
    table.settle()
    assert (table.rulings(), len(table.statuses)) == ([1, 2], 1)


def test_what_was_written_while_the_bot_could_not_see_is_read_once_it_can(table):
    table.channel.deny("view_channel")
    table.channel.say(table.ann, "<Kunai>")
    table.channel.allow("view_channel")
    table.settle()
    assert table.rulings() == [1]


def test_an_unread_post_is_not_played_as_a_later_turn(table):
    with table.bot.stopped():
        post = table.channel.say(table.ann, "She throws. <Kunai>")
        table.look(lambda seat: (seat.post("<Kunai>", "Kaede"), seat.post("<defend Block>", "Ren")))
    table.settle()
    assert [author for author, _ in table.posts()] == ["Kaede", "Ren"]
    assert (table.said[-1].reference, table.said[-1].buttons) == (post.id, ["Play it now"])


def test_a_fight_that_is_put_back_from_a_backup_says_so(table, tmp_path):
    with Fights.opened(table.bot.db) as fights:
        backups.back_up(fights, tmp_path / "backup")
        post = table.channel.say(table.ann, "<Kunai>")
        table.settle()
        with backups.opened(tmp_path / "backup") as saved:
            (note,) = table.after(lambda: backups.restore(saved, fights, saved.ids(), True))
    assert ("Posts after 0" in note.content, note.pinged) == (True, {table.ann.id})
    table.ann.menu(post, "Referee this post")
    assert table.posts() == [("Kaede", "<Kunai>")]
