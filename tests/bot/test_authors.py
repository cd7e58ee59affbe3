"""Whom a message is played for."""

import pytest
from bot_table import BORDER

SUMMONS = BORDER.replace(
    "techniques:",
    "creatures:\n  Wolf: {speed: 1, dexterity: 5, life: 50, chakra: 50}\n"
    "techniques:\n  Call: {kind: support, limit: 1, effects: [{summon: Wolf}]}",
)


def test_a_name_proves_nothing(table):
    table.at_the_border()
    impostor = table.guild.member("Kaede")
    assert "no seat" in table.say(impostor, "<Kunai>")[0].content
    assert "The seat of Kaede is not yours" in table.say(table.ben, "Kaede: <Kunai>")[0].content
    assert "message of its own" in table.say(table.ann, "She waits.\nRen: <yield>")[0].content
    assert table.posts() == []
    assert table.say(table.ben, "Kaede: «Not today», she had said.") == []
    assert table.posts() == [("Ren", "Kaede: «Not today», she had said.")]


def test_the_master_posts_for_anyone_by_name(table):
    table.start(BORDER)
    assert "“Kaede:”" in table.say(table.gim, "<Kunai>")[0].content
    assert table.say(table.gim, "**Kaede:** <Kunai>")[0].pinged == {table.gim.id}
    table.say(table.gim, "Rain falls. <set Ren life 50>")
    assert table.posts() == [("Kaede", "<Kunai>"), ("Master", "Rain falls. <set Ren life 50>")]
    assert "life 50" in table.status.content


def test_whoever_plays_two_posts_for_the_awaited_one_but_never_yields_by_guess(table):
    table.start(BORDER, seats={"Kaede": table.ann, "Ren": table.ann})
    table.say(table.ann, "<Kunai>")
    assert "“Ren:” or “Kaede:”" in table.say(table.ann, "<yield>")[0].content
    table.say(table.ann, "<defend Block> <Kunai>")
    assert [author for author, _ in table.posts()] == ["Kaede", "Ren"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Kaede: She throws. <Kunai>\n\nRen: He has had enough.\n<yield>", "message of its own"),
        ("Renn: <yield>", "Did you mean Ren?"),
        ("**Renn:** <Kunai>", "Did you mean Ren?"),
        ("<yield>", "whose move"),
    ],
)
def test_a_move_that_may_be_another_fighters_is_not_played(table, text, cause):
    table.start(BORDER, seats={"Kaede": table.gim})
    assert cause in table.say(table.gim, text)[0].content
    assert table.posts() == []


def test_figures_under_another_name_are_no_second_post(table):
    table.at_the_border().say(table.ann, "She throws.\nRen: 900/900\n<Kunai>")
    assert table.rulings() == [1]


def test_a_master_who_plays_is_their_fighter_in_all_but_the_masters_moves(table):
    table.start(BORDER.replace("limit\n", "limit\ndice: table\n", 1), seats={"Kaede": table.gim})
    for text in ("She waits.", "<roll 1d6+speed>", "<Kunai> <rolled 5>", "Ren: <take> <Kunai>"):
        table.say(table.gim, text)
    for text in ("<rolled 1>", "<rolled Ren 1>", "<award Ren 1>", "<undo>"):
        table.say(table.gim, text)
    authors = [author for author, _ in table.posts()]
    assert authors == ["Kaede"] * 3 + ["Ren", "Kaede"] + ["Master"] * 3


def test_a_summoners_message_plays_its_summons_line(table):
    table.start(SUMMONS, seats={"Kaede": table.ann, "Ren": table.ben})
    table.say(table.ann, "<Call>")
    while (waiting := table.look(lambda seat: seat.view().waiting)) != ["Wolf"]:
        assert table.say(table.gim, f"{waiting[0]}: <pass>")[0].content.startswith("**===")
    assert "not yours" in table.say(table.ben, "Wolf: <Kunai at Ren>")[0].content
    (ruling,) = table.say(table.ann, "She whistles.\nWolf: <Kunai at Ren>")
    assert ("Wolf attacks" in ruling.content, ruling.pinged) == (True, {table.ben.id})
