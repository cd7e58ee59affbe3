"""Nothing that is sealed or hidden reaches the channel, or another player."""

import json

import pytest
from bot_table import BORDER, DUEL

from tenzone.table.actors import Link
from tenzone.table.errors import Gone
from tenzone.table.fights import Fights


@pytest.fixture
def duel(table):
    table.start(DUEL, by=table.ann, seats={"Ada": table.ann, "Bo": table.ben})
    return table


def tap(person, table, *labels):
    reply = person.press(table.status, "My turn")
    for label in labels:
        reply = person.press(reply, label)
        assert reply.private
    return reply


def all_that_is_shown(table, person):
    replies = [person.command(table.channel, name) for name in ("turn", "sheet", "export")]
    offered = person.complete(table.channel, "move", "move")
    shown = [(r.text, r.buttons, r.files, r.message.components) for r in replies]
    return shown, offered


def test_a_blind_duel_is_played_to_its_end_and_no_choice_shows_before_its_reveal(duel):
    duel.gim.press(duel.status, "Be the master")
    duel.gim.command(duel.channel, "master", move="set Bo life 9")
    for _ in range(60):
        duel.settle()
        if duel.look(lambda seat: seat.view().over):
            break
        before = [*duel.channel.ever_public], duel.status.edits
        others = [all_that_is_shown(duel, person) for person in (duel.ben, duel.cat)]
        chosen = tap(
            duel.ann, duel, "Attack" if "Attack" in tap(duel.ann, duel).buttons else "Rest"
        )
        for label in ("Reroll", "Keep"):
            chosen = duel.ann.press(chosen, label) if label in chosen.buttons else chosen
        duel.settle()
        assert (duel.channel.ever_public, duel.status.edits) == before
        assert [all_that_is_shown(duel, person) for person in (duel.ben, duel.cat)] == others
        assert "Ada" in duel.gim.command(duel.channel, "turn").text.partition("Status")[0]
        (reveal,) = duel.after(lambda: tap(duel.ben, duel, "Rest"))
        assert "Bo rests" in reveal.content
        over = duel.look(lambda seat: seat.view().over)
        assert reveal.pinged == (set() if over else {duel.ann.id, duel.ben.id})
    assert duel.look(lambda seat: seat.view().over)


@pytest.mark.parametrize("text", ["<attack> <keep>", "Azione: attacco", "<atack>", "<reroll>"])
def test_a_move_typed_in_the_open_is_not_played_whatever_has_been_chosen(duel, text):
    (first,) = duel.say(duel.ann, text)
    assert "secret" in first.content
    assert (first.pinged, duel.posts()) == ({duel.ann.id}, [])
    assert "not played" in duel.ann.menu(duel.channel.messages[-2], "Referee this post").text
    duel.ann.press(duel.ann.press(first, "My turn"), "Rest")
    (second,) = duel.say(duel.ann, text)
    assert (second.content, second.buttons) == (first.content, first.buttons)
    assert duel.posts() == [("Ada", "<rest>")]


def test_a_secret_story_is_told_with_the_reveal(duel):
    form = duel.ann.press(duel.status, "Check my post")
    draft = duel.ann.submit(form, "She feints low. <attack> <keep>")
    assert duel.after(lambda: duel.ann.press(draft, "Post it")) == []
    assert not any("feints" in text for text in duel.channel.ever_public)
    told = duel.after(lambda: duel.ben.command(duel.channel, "move", move="rest"))
    assert sum("She feints low." in message.content for message in told) == 1


def test_a_second_tap_plays_nothing_more(duel):
    rolled = tap(duel.ann, duel, "Attack")
    for reply in [duel.ann.press(rolled, "Reroll", wait=False) for _ in range(2)]:
        reply.wait()
    assert duel.posts() == [("Ada", "<attack>"), ("Ada", "<reroll>")]


def test_an_old_button_plays_nothing_in_a_later_round(duel):
    old = tap(duel.ann, duel)
    tap(duel.ann, duel, "Rest")
    tap(duel.ben, duel, "Rest")
    assert "moved on" in duel.ann.press(old, "Flee").text
    assert len(duel.posts()) == 2


@pytest.mark.parametrize("seat", ["Master", "Bo"])
def test_nobody_sees_a_choice_by_changing_seats(duel, seat):
    tap(duel.ann, duel)
    tap(duel.ben, duel, "Heal")
    duel.ann.command(duel.channel, "leave", fighter="Bo")
    assert "more than one" in duel.ann.command(duel.channel, "seat", fighter=seat).text
    duel.ann.command(duel.channel, "leave")
    assert "more than one" in duel.ann.command(duel.channel, "seat", fighter=seat).text
    assert not any("Bo heals" in text for text in duel.ann.private_texts)
    assert "is yours" in duel.ann.command(duel.channel, "seat", fighter="Ada").text


def test_a_master_who_has_looked_may_not_play(duel):
    duel.gim.command(duel.channel, "seat", fighter="Master")
    duel.gim.command(duel.channel, "turn")
    duel.gim.command(duel.channel, "leave", fighter="Bo")
    duel.gim.command(duel.channel, "leave")
    assert "more than one" in duel.gim.command(duel.channel, "seat", fighter="Bo").text


def test_a_seat_that_was_taken_by_mistake_can_be_changed(duel):
    for person in (duel.ann, duel.ben):
        person.command(duel.channel, "leave")
    assert "is yours" in duel.ann.command(duel.channel, "seat", fighter="Bo").text


def test_a_link_to_the_table_is_a_use_of_the_seat_and_stops_with_it(duel):
    def tokens():
        text = duel.ann.command(duel.channel, "table").text
        return [Link(line[-33:-1]) for line in text.split("\n") if "table.example" in line]

    (old, watching), (own, same) = tokens(), tokens()
    with Fights.opened(duel.bot.db) as fights:
        assert fights.run(own, lambda access: access.seat.fighter) == "Ada"
        assert (fights.run(watching, lambda access: access.seat.role), same) == (
            "spectator",
            watching,
        )
        duel.ann.command(duel.channel, "leave")
        for link in (old, own):
            with pytest.raises(Gone):
                fights.run(link, lambda access: None)
    assert "more than one" in duel.ann.command(duel.channel, "seat", fighter="Master").text
    assert not any("table.example" in text for text in duel.channel.ever_public)


def test_hidden_numbers_show_only_to_their_player_and_the_master(table):
    table.start(BORDER.replace("14, life: 900, chakra: 900", "14, life: 7351, chakra: 3"))
    table.look(lambda seat: seat.configure(["Ren"], None))
    table.settle()
    table.channel.ever_public.clear()
    assert "Play Ren" not in table.status.buttons
    assert "Only the master" in table.cat.command(table.channel, "seat", fighter="Ren").text
    table.gim.command(table.channel, "seat", fighter="Ren", player=table.ben)
    table.ann.command(table.channel, "seat", fighter="Kaede")
    (note,) = table.say(table.ann, "She thinks of a Fireball.")
    assert "only mentioned" in table.ann.press(note, "Show me").text
    table.say(table.ann, "<Kunai>")
    (refusal,) = table.say(table.ben, "<defend Block> <Fireball>")
    assert "only you" in refusal.content
    assert "Fireball" in table.ben.press(refusal, "Advice").text
    for person in (table.ann, table.ben, table.cat, table.gim):
        all_that_is_shown(table, person)
        person.command(table.channel, "sheet", name="Ren")
    knowing = [
        p for p in (table.ann, table.ben, table.cat, table.gim) if "7351" in str(p.private_texts)
    ]
    assert knowing == [table.ben, table.gim]
    assert "7351" not in json.dumps(table.channel.ever_public)


def test_a_solo_duel_is_private_and_leads_up_the_ladder(table):
    reply = table.cat.command(table.channel, "solo", hero="Zoe")
    assert "Zoe" in reply.text
    assert "Brute" in reply.text
    asked = table.cat.command(table.channel, "solo", enemy="Coward")
    reply = table.cat.press(asked, "Go on with the fight")
    for _ in range(200):
        if reply.buttons[0].startswith("Fight"):
            break
        reply = table.cat.press(reply, reply.buttons[0])
        assert reply.private
    has_won = "victory goes to Zoe" in reply.text
    assert reply.buttons == ["Fight Defender" if has_won else "Fight Brute"]
    for tapped in [table.cat.press(reply, reply.buttons[0], wait=False) for _ in range(2)]:
        tapped.wait()
    assert "Zoe · life 16/16" in table.cat.command(table.channel, "solo").text
    assert table.channel.ever_public == []


def test_the_same_checked_text_plays_again_in_the_next_round(duel):
    reply = tap(duel.ann, duel)
    for _ in range(2):
        draft = duel.ann.submit(duel.ann.press(reply, "Check my post"), "<rest>")
        reply = duel.ann.press(draft, "Post it")
        duel.ben.command(duel.channel, "move", move="rest")
    assert [author for author, _ in duel.posts()] == ["Ada", "Bo"] * 2


def test_a_spoiler_stays_covered_when_the_bot_repeats_a_story(table):
    story = "*Piano.* ||È lei la spia. " + "Davvero. " * 300 + "|| Fine."
    table.at_the_border().ann.command(table.channel, "move", move="Kunai", story=story)
    table.settle()
    told = [message.content for message in table.said[1:-1]]
    uncovered = "".join(part for text in told for part in text.split("||")[::2])
    assert uncovered.split() == ["**Kaede**", r"\*Piano.\*", "Fine.", r"\<Kunai\>"]
    assert len(told) > 1
