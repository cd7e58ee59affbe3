"""Slash commands, their suggestions, and their Italian and French."""

import pytest
from bot_table import BORDER

from tenzone.table.actors import Link
from tenzone.table.fights import Fights


def offered(person, table, command, option, typed="", **given):
    return [name for name, _ in person.complete(table.channel, command, option, typed, **given)]


def test_only_legal_moves_are_offered_and_they_build_on_each_other(table):
    table.at_the_border()
    first = offered(table.ann, table, "move", "move")
    assert "<attack Kunai at Ren>" in first
    assert not any("Fireball" in tag for tag in first)
    assert offered(table.ben, table, "move", "move", "kun") == []
    assert offered(table.cat, table, "move", "move") == []
    assert offered(table.ben, table, "move", "move", fighter="Kaede") == []
    table.ann.command(table.channel, "move", move="<attack Kunai at Ren>", story="She throws.")
    (block,) = offered(table.ben, table, "move", "move", "BLO")
    assert offered(table.ben, table, "move", "move2", "block", move=block) == []
    table.ben.command(table.channel, "move", move=block, move2="Kunai")
    table.settle()
    assert table.posts() == [
        ("Kaede", "She throws.\n\n<attack Kunai at Ren>"),
        ("Ren", "<defend Block> <Kunai>"),
    ]
    assert any("She throws." in message.content for message in table.said)


def test_a_long_catalogue_with_long_names_is_searched_in_time(table):
    long = (
        "The Unbroken Line of the Nine Grandmothers Who Walked Backwards over the Salt and the Snow"
    )
    rows = "".join(f"  Art {n}: {{kind: attack, limit: 1}}\n" for n in range(1_990))
    text = BORDER.replace(
        "techniques:\n", f"techniques:\n{rows}  {long}: {{kind: attack, limit: 1}}\n"
    )
    table.start(text, seats={"Kaede": table.ann})
    assert len(offered(table.ann, table, "move", "move")) == 25
    assert offered(table.ann, table, "sheet", "name", "art 1989") == ["Art 1989"]
    ((_, value),) = table.ann.complete(table.channel, "move", "move", "grandmothers")
    table.ann.command(table.channel, "move", move=value)
    assert table.posts() == [("Kaede", f"<attack {long} at Ren>")]


def test_a_refused_or_unknown_move_keeps_its_story(table):
    table.at_the_border()
    for move in ("Fireball", "dance a jig"):
        reply = table.ann.command(table.channel, "move", move=move, story="A long story.")
        assert "A long story." in reply.text
        assert "Edit" in reply.buttons
    assert (
        "A long story."
        in table.cat.command(table.channel, "move", move="Kunai", story="A long story.").text
    )
    assert table.posts() == []


def test_the_masters_moves_are_the_masters(table):
    table.at_the_border()
    assert offered(table.gim, table, "master", "move", "skip") == ["<skip Kaede>"]
    assert offered(table.ann, table, "master", "move") == []
    assert "Only the master" in table.ann.command(table.channel, "master", move="skip Ren").text
    table.gim.command(table.channel, "master", move="award Ren 2")
    view = table.gim.command(table.channel, "turn")
    view = table.gim.press(view, "Skip Kaede")
    (undo,) = (label for label in view.buttons if label.startswith("Undo"))
    for tap in [table.gim.press(view, undo, wait=False) for _ in range(2)]:
        tap.wait()
    assert [prose for _, prose in table.posts()] == ["<award Ren 2>", "<skip Kaede>", "<undo>"]


def test_a_proposal_is_answered_with_a_button(table):
    table.at_the_border().say(table.ann, "<end>")
    table.ben.press(table.ben.command(table.channel, "turn"), "Accept")
    assert table.look(lambda seat: seat.view().over)


def test_a_draft_is_checked_edited_and_posted_and_never_lost(table):
    table.at_the_border()
    story = "🦊" * 3_900
    draft = table.ann.submit(table.ann.command(table.channel, "check"), f"{story} <Fireball>")
    assert "Post it" not in draft.buttons
    draft = table.ann.submit(table.ann.press(draft, "Edit"), f"{story} <Kunai>")
    assert "legal" in draft.text
    assert (table.posts(), draft.private) == ([], True)
    table.gim.command(table.channel, "master", move="skip Kaede")
    late = table.ann.press(draft, "Post it")
    assert "moved on" in late.text
    assert story in late.text
    form = table.ann.command(table.channel, "check")
    table.gim.press(table.gim.command(table.channel, "close"), "Close it")
    assert "Not lost" in table.ann.submit(form, "Not lost <Kunai>").text


def test_a_sheet_and_a_technique_are_looked_up_in_private(table):
    table.at_the_border()
    own = table.ben.press(table.status, "My sheet")
    assert own.private
    assert "speed 15" in own.text
    assert "Kaede" not in own.text
    assert "4d8" in table.ben.command(table.channel, "sheet", name="fireb").text
    assert "Nothing" in table.ben.command(table.channel, "sheet", name="zzz").text


def test_a_free_roll_is_the_fights_own_for_those_who_have_a_seat(table):
    table.at_the_border()
    (ruling,) = table.after(lambda: table.ben.command(table.channel, "roll", dice="1d1+speed"))
    assert ("16" in ruling.content, ruling.pinged) == (True, set())
    (note,) = table.after(lambda: table.cat.command(table.channel, "roll", dice="3d1"))
    assert note.content.startswith(table.cat.mention)
    assert note.pinged == set()
    for dice in ("1d6> <yield", "1d0", "banana"):
        assert table.after(lambda d=dice: table.ben.command(table.channel, "roll", dice=d)) == []
    assert table.posts() == [("Ren", "<roll 1d1+speed>")]


def test_dice_and_odds_need_no_fight(table):
    roll = table.ann.command(table.channel, "roll", dice="3d1+1")
    assert (roll.private, roll.text[-1]) == (False, "4")
    assert table.ann.command(table.channel, "roll", dice="3d").private
    assert not table.ann.command(table.channel, "roll", dice="100d100+100d100+100d100").private
    odds = table.ann.command(table.channel, "odds", dice="2d6", against="d12").text
    assert "higher 50.00%" in odds
    assert "16.67%" in odds
    assert "≥" in table.ann.command(table.channel, "odds", dice="10d100!").text


def test_seats_are_given_and_freed_by_those_in_charge(table):
    table.at_the_border()
    channel = table.channel
    assert "taken" in table.cat.command(channel, "seat", fighter="Ren").text
    assert "Only the master" in table.cat.command(channel, "leave", fighter="Ren").text
    (note,) = table.after(lambda: table.gim.command(channel, "leave", fighter="ren"))
    assert "freed the seat of Ren" in note.content
    assert "Play Ren" in table.status.buttons
    assert (
        "Only the master"
        in table.ann.command(channel, "seat", fighter="Ren", player=table.cat).text
    )
    assert (
        "A bot" in table.gim.command(channel, "seat", fighter="Ren", player=table.discord.bot).text
    )
    table.gim.command(channel, "seat", fighter="Ren", player=table.cat)
    table.gim.command(channel, "leave")
    assert "Only the master" in table.ann.command(channel, "seat", fighter="Master").text
    assert table.say(table.ann, "<Kunai>")[0].pinged == {table.cat.id}
    assert offered(table.ann, table, "seat", "fighter") == ["Kaede", "Ren", "Master"]


def test_a_fight_is_followed_at_the_table_and_in_the_channel(table):
    table.at_the_border()
    own = Link(table.ann.command(table.channel, "table").text.split("\n")[1][-33:-1])
    with Fights.opened(table.bot.db) as fights:
        post = lambda: fights.run(own, lambda access: access.post("From afar. <Kunai>"))  # noqa: E731
        story, ruling = table.after(post)
        assert ("From afar." in story.content, ruling.pinged) == (True, {table.ben.id})
        table.say(table.ben, "<defend Block> <Kunai>")
        assert fights.run(own, lambda access: access.view().waiting) == ["Kaede"]


def test_a_masters_links_go_with_their_seat(table):
    table.at_the_border()
    own = Link(table.gim.command(table.channel, "table").text.split("\n")[1][-33:-1])
    with Fights.opened(table.bot.db) as fights:
        handed = fights.run(own, lambda access: access.seating.replace_link("player", "Ren"))
        assert len(fights.remembered([own.token, handed])) == 2
        table.gim.command(table.channel, "leave")
        assert fights.remembered([own.token, handed]) == []
        assert not any(finding.cause for finding in fights.check())


def test_every_command_and_option_is_localised(table):
    table.ann.command(table.channel, "turn")
    for command in table.discord.commands:
        for one in (command, *command.get("options", ())):
            assert one["name_localizations"].keys() == {"it", "fr"}
            if one.get("description"):
                assert len({one["description"], *one["description_localizations"].values()}) == 3


@pytest.mark.parametrize(
    ("locale", "button", "move"),
    [("it", "Il mio turno", "<attacc"), ("fr", "Mon tour", "<attaque")],
)
def test_the_channel_has_the_fights_language_and_each_person_their_own(table, locale, button, move):
    native = table.guild.member("Dan", locale=locale)
    table.start(BORDER, by=native, seats={"Kaede": native, "Ren": table.ben})
    assert "Next" not in table.status.content
    assert button in table.status.buttons
    assert "the turn of Kaede" in table.ben.press(table.status, button).text
    assert offered(native, table, "move", "move", "kunai")[0].startswith(move)
    table.say(native, "<Kunai>")
    (refusal,) = table.say(table.ben, "<Fireball>")
    assert refusal.content.startswith("Non ")
