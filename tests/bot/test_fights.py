"""Whole fights, and what players get for what they write."""

import re

import pytest
from bot_table import BORDER, Table

from tenzone.referee.starter import starter


def shortened(rules):
    """The system's starter, with so little life that it is soon over.

    Ada keeps hers, or the computer's Ogre could kill her before anyone has taken a seat.
    """
    return re.sub(r"(?<!Ada: \{)\b(life|vitality): \d+", r"\1: 6", starter(rules))


@pytest.mark.parametrize("rules", ["limit", "reaction", "wounds", "skirmish"])
def test_a_fight_is_played_to_its_end_and_its_export_verifies(
    table, skirmish, tenzone, tmp_path, rules
):
    table.start(shortened(rules))
    people = table.look(lambda seat: seat.view().people)
    players = dict(zip(people, [table.ann, table.ben, table.cat], strict=False))
    for name, person in players.items():
        assert person.press(table.status, f"Play {name}").private
    players["Master"], written = table.gim, []
    while turn := table.advice():
        # The dice decide how long it is, so the master ends one that drags on.
        who, tags = turn if len(written) < 30 else ("Master", "<end>")
        *_, ruling = table.say(
            players[who], text := f"Steel rings, for the {len(written)}th time. {tags}"
        )
        written.append((who, text))
        waiting = table.look(lambda seat: seat.view().waiting)
        assert ruling.pinged == {players[name].id for name in waiting}
    assert table.posts() == written
    assert sorted(set(table.rulings())) == list(range(1, len(written) + 1))
    assert len(table.statuses) == 1
    assert table.look(lambda seat: seat.view().over)
    assert "Seed ·" in table.status.content
    ((name, data),) = table.cat.command(table.channel, "export").files.items()
    (tmp_path / name).write_bytes(data)
    assert tenzone("verify", tmp_path / name).status == 0


def test_story_is_kept_and_gets_no_answer(table):
    table.at_the_border()
    assert table.say(table.ann, "She waits under the pines.") == []
    assert table.say(table.cat, "Good luck, you two!") == []
    assert table.posts() == [("Kaede", "She waits under the pines.")]


def test_a_summary_is_read_as_at_the_table(table):
    (ruling,) = table.at_the_border().say(table.ann, "Scatta.\n\nFase Attiva: Kunai su Ren")
    assert "Kaede attacks Ren" in ruling.content
    assert ruling.pinged == {table.ben.id}


def test_a_refusal_is_brief_and_its_advice_is_a_button(table):
    (refusal,) = table.at_the_border().say(table.ann, "She breathes in. <Fireball at Ren>")
    assert refusal.content.startswith("Not played.")
    assert len(refusal.content) < 250
    assert (refusal.pinged, table.posts()) == ({table.ann.id}, [])
    (advice,) = refusal.buttons
    assert "Only whoever wrote" in table.ben.press(refusal, advice).text
    draft = table.ann.press(refusal, advice)
    assert draft.private
    taps = [table.ann.press(draft, "Post it", wait=False) for _ in range(2)]
    for tap in taps:
        tap.wait()
    table.settle()
    assert table.posts() == [("Kaede", "She breathes in. <attack Kunai at Ren>")]
    assert table.rulings() == [1]
    assert "This has been played" in table.ann.press(refusal, advice).text


def test_a_move_without_a_seat_can_be_played_once_there_is_one(table):
    table.start(BORDER)
    (answer,) = table.say(table.ann, "<Kunai>")
    assert "no seat" in answer.content
    table.ann.press(answer, "Play Kaede")
    table.ann.press(answer, "Play it now")
    assert "This has been played" in table.ann.press(answer, "Play it now").text
    assert table.posts() == [("Kaede", "<Kunai>")]


def test_users_text_pings_nobody_and_marks_nothing_up(table):
    name = f"@everyone **x** <@{table.cat.id}>"
    table.start(BORDER.replace("rules: limit", f"rules: limit\ntitle: '{name}'"))
    table.ann.command(table.channel, "seat", fighter="Kaede")
    table.ann.command(table.channel, "move", move="Kunai", story=f"# {name}")
    table.settle()
    assert set().union(*(message.pinged for message in table.said)) == {table.gim.id}
    assert not any("**x**" in m.content or table.cat.mention in m.content for m in table.said)


def test_mentions_emoji_and_a_pasted_file_are_read_as_they_look(table):
    table.at_the_border()
    table.say(table.ann, f"{table.ben.mention} <:wave:123456789012345678> <Kunai>")
    story = "He turns it aside. " * 300
    table.say(table.ben, "", files={"message.txt": f"{story}<defend Block> <Kunai>".encode()})
    assert table.posts() == [
        ("Kaede", "@Ben :wave: <Kunai>"),
        ("Ren", f"{story}<defend Block> <Kunai>"),
    ]


def test_a_long_ruling_comes_in_several_messages_and_pings_once(table):
    table.at_the_border()
    parts = table.say(table.ann, "<roll 100d100> " * 9 + "<Kunai>")
    assert len(parts) > 2
    assert [part.pinged for part in parts] == [set()] * (len(parts) - 1) + [{table.ben.id}]
    assert sum(part.content.count("100d100") for part in parts) >= 9


def test_edits_and_deletions_change_no_ruling(table):
    table.at_the_border()
    post = table.channel.say(table.ann, "She throws. <Kunai>")
    table.settle()
    post.edit("She throws, quick as rain. <Kunai>")
    post.unfurl()
    assert table.say(table.ben, "He watches.") == []
    note = table.next_message(lambda: post.edit("She throws. <Fireball>"))
    assert note.content == "The moves of post 1 were edited. Its ruling stands."
    assert table.next_message(post.delete).content == "Post 1 was deleted. Its ruling stands."
    assert table.posts()[0] == ("Kaede", "She throws. <Kunai>")
    assert table.rulings() == [1]


@pytest.mark.parametrize("wrong", ["<Fireball>", "<Kunnai>", "Ren: <Kunai>", "Only story."])
def test_an_unplayed_post_that_is_edited_is_played_on_a_tap(table, wrong):
    table.at_the_border()
    post = table.channel.say(table.ann, wrong)
    table.settle()
    note = table.next_message(lambda: post.edit("<Kunai>"))
    assert table.rulings() == []
    assert "Only whoever wrote" in table.ben.press(note, "Play it now").text
    table.ann.press(note, "Play it now")
    assert table.posts()[-1] == ("Kaede", "<Kunai>")


def test_a_refused_post_that_is_rewritten_in_private_is_played_once(table):
    (refusal,) = table.at_the_border().say(table.ann, "She breathes in. <Fireball at Ren>")
    form = table.ann.press(table.ann.press(refusal, refusal.buttons[0]), "Edit")
    table.ann.press(table.ann.submit(form, "She breathes in. <Kunai>"), "Post it")
    table.say(table.ben, "<defend Block>")
    assert "This has been played" in table.ann.press(refusal, refusal.buttons[0]).text


def test_a_deleted_status_comes_back(table):
    table.at_the_border().status.delete()
    table.say(table.ann, "<Kunai>")
    assert [("the turn of Ren" in status.content) for status in table.statuses] == [True]


def test_a_thread_is_a_fight_even_after_it_has_been_archived(shared_bot):
    table = Table(shared_bot, thread=True).at_the_border()
    table.channel.archive()
    table.look(lambda seat: seat.configure([], 60))
    table.settle()
    assert table.channel.archived
    table.look(lambda seat: seat.post("<Kunai>", "Kaede"))
    table.settle()
    assert (table.rulings(), table.channel.archived) == ([1], False)
    assert re.search(r"Ren · <@\d+> · <t:\d+:R>", table.status.content)
    table.channel.archive()
    table.say(table.ben, "<defend Block> <Kunai>")
    assert table.rulings() == [1, 2]
    shared_bot.must_be_sound()


def test_a_second_fight_follows_a_finished_one_and_old_buttons_do_nothing(table):
    old = table.at_the_border().status
    assert "/close it first" in table.ann.command(table.channel, "start", rules="duel").text
    yielding = table.channel.say(table.ann, "<yield>")
    table.settle()
    assert table.say(table.ann, "What a day.") == []
    assert "/close it first" in table.cat.command(table.channel, "start", rules="duel").text
    assert len(table.start(BORDER, by=table.ben).files) == 1
    assert "No fight" in table.ann.press(old, "My turn").text
    assert "no seat" in table.say(table.ann, "<Kunai>")[0].content
    table.ann.command(table.channel, "seat", fighter="Kaede")
    assert "before this fight" in table.ann.menu(yielding, "Referee this post").text
    assert table.posts() == []


def test_closing_asks_first_and_hands_over_the_fight(table):
    table.at_the_border()
    assert "Only the master" in table.ann.command(table.channel, "close").text
    asked = table.gim.command(table.channel, "close")
    assert asked.files == {}
    assert len(table.gim.press(asked, "Close it").files) == 1
    assert "No fight" in table.ann.command(table.channel, "turn").text
    table.discord.until(lambda: table.status.buttons == [])
    assert "no longer referees" in table.said[-1].content
    assert not table.ann.command(table.channel, "roll", dice="1d1").private


def test_a_move_in_a_fight_that_was_deleted_at_the_table_is_answered(table):
    def delete_and_move():
        # A bot that is still at work in the channel may answer before the move.
        table.look(lambda seat: seat.delete())
        table.channel.say(table.ann, "<Kunai>")

    answer = table.at_the_border().next_message(delete_and_move)
    assert "no longer referees" in answer.content
