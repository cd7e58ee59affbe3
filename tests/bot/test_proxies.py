"""Posts through PluralKit and Tupperbox play once, for the person behind them."""

import pytest
from bot_table import BORDER, running

HOLD, SOON, LATE = 0.4, 0.02, 0.8


@pytest.fixture(scope="module")
def shared_bot(tmp_path_factory):
    with running(tmp_path_factory.mktemp("bot") / "db", hold=HOLD) as bot:
        yield bot


def pluralkit(table, person, name, text, delay=SOON, **more):
    return table.after(lambda: table.channel.pluralkit(person, text, name, delay=delay, **more))


def tupperbox(table, person, name, text, delay=SOON, **more):
    lines = [(name, "t;", text)]
    return table.after(lambda: table.channel.tupperbox(person, lines, delay=delay, **more))


each_proxy = pytest.mark.parametrize("proxy", [pluralkit, tupperbox])


@each_proxy
def test_a_proxied_fight_plays_each_post_once_and_no_quote(table, proxy):
    table.at_the_border()
    posts = [("Kaede", "She throws. <Kunai>"), ("Ren", "<defend Block> <Kunai>"), ("Kaede", "Hm.")]
    for person, (name, text) in zip((table.ann, table.ben, table.ann), posts, strict=True):
        quoted = next((m for m in reversed(table.channel.messages) if m.webhook_id), None)
        proxy(table, person, f"{name} | Crows", text, reply_to=quoted)
    proxy(table, table.ann, "Somebody Else", "<yield>")
    assert table.posts() == [*posts, ("Kaede", "<yield>")]
    assert table.rulings() == [1, 2, 4]
    assert len(table.said) == 4


@each_proxy
def test_a_characters_name_gives_nobody_its_seat(table, proxy):
    table.at_the_border()
    assert "no seat" in proxy(table, table.cat, "Kaede", "<Kunai>")[0].content
    (refusal,) = proxy(table, table.ben, "Kaede", "<yield>")
    assert ("not yours" in refusal.content, refusal.pinged) == (True, {table.ben.id})
    assert table.posts() == []


@each_proxy
def test_a_slow_proxy_doubles_nothing(table, proxy):
    table.at_the_border()
    proxy(table, table.ann, "Kaede", "<Kunai>", LATE)
    copy = [message for message in table.channel.messages if message.webhook_id][-1]
    assert "This has been played" in table.ann.menu(copy, "Referee this post").text
    table.say(table.ben, "He waits.")
    assert [author for author, _ in table.posts()] == ["Kaede", "Ren"]
    assert len(table.said) == 2


def test_one_message_can_become_several(table):
    table.start(BORDER)
    lines = [("Kaede", "k:", "<Kunai>"), ("Ren", "r:", "<defend Block> <Kunai>")]
    table.after(lambda: table.channel.tupperbox(table.gim, lines, delay=SOON))
    assert table.posts() == [(name, text) for name, _, text in lines]


def test_pluralkit_is_not_needed_to_answer(table):
    table.at_the_border()
    table.discord.fail_next("/v2/messages", 503)
    pluralkit(table, table.ann, "Kaede", "<Kunai>")
    assert table.posts() == [("Kaede", "<Kunai>")]


def test_orders_to_a_proxy_are_no_posts(table):
    table.at_the_border()
    table.channel.say(table.ann, "pk;edit She throws. <Kunai>")
    assert table.say(table.ann, "She waits.") == []
    assert table.posts() == [("Kaede", "She waits.")]


def test_a_webhook_of_nobodys_waits_for_the_seats_owner(table):
    table.at_the_border()
    table.channel.say(table.ann, "She would never say ((<Kunai>)).")
    asked = table.after(lambda: table.channel.webhook("Kaede", "<Kunai>"))[-1]
    assert table.after(lambda: table.channel.webhook("News", "A new commit.")) == []
    assert "not yours" in table.ben.press(asked, "It is mine: play it").text
    assert len(table.posts()) == 1
    table.ann.press(asked, "It is mine: play it")
    assert table.posts()[1:] == [("Kaede", "<Kunai>")]


def test_a_copy_that_two_people_could_have_sent_is_asked_about(table):
    table.at_the_border()
    originals = [table.channel.say(person, "t;<yield>") for person in (table.ann, table.ben)]
    copy = table.channel.webhook("Someone", "<yield>")
    for original in originals:
        original.delete()
    table.settle()
    assert (table.said[-1].reference, table.posts()) == (copy.id, [])


def test_after_a_night_offline_pluralkit_says_who_it_was_and_tupperbox_is_asked_about(table):
    table.at_the_border()
    with table.bot.stopped():
        table.channel.pluralkit(table.ann, "<Kunai>", "Kaede", delay=0)
        table.channel.tupperbox(table.ben, [("Ren", "r:", "<defend Block> <Kunai>")], delay=0)
    table.settle()
    table.ben.press(table.said[-1], "It is mine: play it")
    assert [author for author, _ in table.posts()] == ["Kaede", "Ren"]


def test_somebody_who_is_known_to_proxy_is_waited_for(table):
    tupperbox(table.at_the_border(), table.ann, "Kaede", "She waits.")
    tupperbox(table, table.ann, "Kaede", "<Kunai>", LATE)
    assert table.posts() == [("Kaede", "She waits."), ("Kaede", "<Kunai>")]


@each_proxy
def test_the_first_post_of_somebody_with_several_seats_waits_for_a_slow_proxy(table, proxy):
    table.start(BORDER, seats={"Kaede": table.gim})
    proxy(table, table.gim, "Ren", "He throws. <roll 1d20>", LATE)
    assert table.posts() == [("Ren", "He throws. <roll 1d20>")]


def test_a_late_copy_is_played_if_its_original_was_refused(table):
    table.start(BORDER)
    refusal, ruling = tupperbox(table, table.gim, "Kaede", "She throws. <Kunai>", LATE)
    assert ("whose move" in refusal.content, "Kaede attacks" in ruling.content) == (True, True)


@pytest.mark.parametrize("name", ["Ren", "Ren of the Crows"])
def test_a_late_copy_under_another_name_is_told_whom_it_was_played_for(table, name):
    table.start(BORDER, seats={"Kaede": table.gim})
    _, note = tupperbox(table, table.gim, name, "<Kunai>", 2 * LATE)
    assert "played already, for Kaede" in note.content


def test_an_unknown_name_picks_none_of_several_seats(table):
    table.start(BORDER, seats={"Kaede": table.gim})
    assert "whose move" in tupperbox(table, table.gim, "Uchiha Ren", "<Kunai>")[0].content
    assert table.posts() == []


def test_a_post_that_is_deleted_and_sent_again_corrected_is_played(table):
    first = table.at_the_border().channel.say(table.ann, "She throws. <Kunai> <Kunai>")
    table.settle()
    first.delete()
    tupperbox(table, table.ann, "Kaede", "She throws. <Kunai>")
    assert table.rulings() == [1]


def test_a_reproxied_post_is_not_played_again(table):
    channel, records = table.at_the_border().channel, table.discord.pluralkit_records
    _, copy = channel.pluralkit(table.ann, "Steel. <roll 1d20>", "Kaede", delay=SOON)
    table.settle()
    order = channel.say(table.ann, "pk;reproxy Other")
    with table.discord.lock:
        again = channel.webhook("Other", copy.content, copy.application_id)
        records[again.id] = records[copy.id] | {"id": str(again.id), "original": str(order.id)}
    order.delete()
    copy.delete()
    assert table.say(table.ben, "He waits.") == []
    assert table.rulings() == [1]


@each_proxy
def test_a_posts_own_quote_stays(table, proxy):
    proxy(table.at_the_border(), table.ann, "Kaede", "> «Muori!»\nLancia. <Kunai>")
    assert table.posts() == [("Kaede", "> «Muori!»\nLancia. <Kunai>")]


def test_a_button_does_not_overtake_a_post_that_is_being_held(table):
    view = table.at_the_border().gim.command(table.channel, "turn")
    table.channel.say(table.ann, "At last. <Kunai>")
    assert "moved on" in table.gim.press(view, "Skip Kaede").text
    assert table.posts() == [("Kaede", "At last. <Kunai>")]
