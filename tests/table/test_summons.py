"""A summon is posted for by its summoner's player, however the post arrives."""

import pytest
from stored import Table
from summoning import HEADER, THREAD, TO_THE_WOLFS_TURN

from tenzone import Fight
from tenzone.record import exporting, verifying
from tenzone.referee.transcript import referee
from tenzone.table.errors import Conflict, Forbidden
from tenzone.telling.sentences import Translator

pytestmark = pytest.mark.usefixtures("skirmish")


def authors(session):
    return [page.entry.post.author for page in session.log.pages[1:]]


def at_the_wolfs_turn(header=HEADER):
    fight = Fight(header)
    assert all(fight.post(*post).accepted for post in TO_THE_WOLFS_TURN)
    return fight


@pytest.mark.parametrize("name", ["Wolf", "wolf", "**Wolf**", "Ada"])
def test_a_file_plays_a_summon_under_either_name(name):
    read = referee(f"{HEADER}{THREAD}{name}: It leaps. <attack Bo>\nAda: <pass>\nBo: <attack Wolf>")
    assert (read.stopped_at, read.warnings) == (None, [])
    assert authors(read.session)[4:] == ["Wolf", "Ada", "Bo"]


def test_a_second_copy_has_a_number():
    thread = THREAD.replace("Ada: <pass>", "Ada: <use Call>") + "Wolf: <pass>\nAda: <pass>\n"
    fight = referee(HEADER + thread + "Bo: <pass>\nWolf 2: <pass>\nWolf: <pass>")
    assert (fight.stopped_at, authors(fight.session)[-2:]) == (None, ["Wolf 2", "Wolf"])


@pytest.mark.parametrize("post", ["Wolf: <attack Bo>", "Wolf 7: <roll d6>", "Wolf: <undo>"])
def test_a_move_for_a_summon_that_is_not_there_is_refused(post):
    refused = referee(f"{HEADER}Wolf: A howl, far off.\n{post}").stopped_at
    assert Translator("en")(refused.refusal.message).endswith("is not in the fight.")
    assert Fight(HEADER).post(*post.split(": ")).code == "not-your-turn"


def test_the_ruling_says_for_whom_and_only_a_turn_is_handed_on():
    fight = at_the_wolfs_turn()
    assert fight.post("Ada", "She whistles.").author == "Ada"
    assert fight.post("Bo", "<pass>").code == "not-your-turn"
    assert "Only Ada or the master" in fight.post("Bo", "Wolf: <pass>").message
    ruling = fight.post("Ada", "<pass>")
    assert ruling.author == "Wolf"
    assert "Posted by Ada, for their summon." in ruling.text
    assert "proposed by Ada" in fight.post("Wolf", "<undo>").text
    assert at_the_wolfs_turn().post("Ada", "<yield>").author == "Ada"


@pytest.mark.parametrize("report", ["<rolled 1>", "<rolled Wolf 1>"])
def test_the_summoner_reports_its_table_dice(report):
    fight = Fight(HEADER.replace("seed: wolves", "dice: table"))
    for post in [("Ada", "<rolled 9>"), ("Bo", "<rolled 9>"), *TO_THE_WOLFS_TURN[:2]]:
        assert fight.post(*post).accepted
    assert fight.status().dice_owed == {"Wolf": ("d20",)}
    assert fight.post("Bo", "<rolled Wolf 1>").code == "master-only"
    assert fight.post("Ada", report).accepted
    assert fight.status().dice_owed == {}


def test_the_computers_summon_is_the_computers():
    fight = Fight(
        HEADER.replace("life: 90,", "life: 90, ai: true,").replace("damage: 4", "uses: 0")
    )
    for _ in range(3):
        assert fight.post("Bo", "<pass>").accepted
    assert fight.status().waiting_for == ("Bo",)
    assert "Wolf" in fight.status().fighters


def test_only_the_summoners_link_has_its_turn(fights):
    table = Table.of(fights, HEADER + THREAD)
    assert list(table.links) == ["master", "Ada", "Bo", "spectator"]
    assert table.run("Bo", lambda access: access.view().questions) == {}
    (question,) = table.run("Ada", lambda access: access.view().questions).values()
    assert table.run("Ada", lambda access: access.composer(None).turn_form({})).groups
    with pytest.raises(Forbidden):
        table.send("Bo", "<pass>", name="Wolf")
    with pytest.raises(Forbidden):
        table.run("master", lambda access: access.seating.replace_link("player", "Wolf"))
    table.post("Ada", "<pass>", question=question)
    with pytest.raises(Conflict):
        table.send("Ada", "<pass>", question=question)
    assert authors(table.session)[-1] == "Wolf"


def test_a_hidden_summoners_summon_is_hidden(fights):
    table = Table.of(fights, HEADER + THREAD)
    table.run("master", lambda access: access.configure(["Ada"], 60))
    assert table.told("Ada")[1].fighters["Wolf"]["life"] == 17
    assert table.told("Bo")[1].fighters["Wolf"]["life"] is None
    assert list(table.run("Ada", lambda access: access.view().due)) == ["Wolf"]


def test_a_pasted_thread_is_played_once_and_outlasts_an_undone_summon(fights, process):
    table = Table.of(fights, HEADER)
    thread = f"{THREAD}Wolf: It leaps. <attack Bo>\nAda: <pass>\nBo: He turns. <attack wolf>\n"

    def paste(text, **more):
        return [p.outcome for p in table.run("master", lambda a: a.paste(text, **more)).posts]

    assert paste(thread, preview=True) == ["new"] * 7
    assert paste(thread) == ["played"] * 7
    table.post("master", "<undo>" * 7)
    assert paste(f"{thread}Wolf: It bites again. <attack Bo>") == ["before"] * 7 + ["refused"]
    assert table.send("Bo", "A forged howl.", name="Wolf").refusal.code == "not-your-turn"
    export = table.through(process()).export()
    assert verifying.verify(export).sound
    assert list(exporting.imported(export).session.log.state.fighters) == ["Ada", "Bo"]


@pytest.mark.parametrize(("sender", "played"), [("Ada", True), ("Bo", False)])
def test_a_message_may_hold_a_post_for_its_senders_own_summon(sender, played):
    posts = [*TO_THE_WOLFS_TURN, (sender, "A whistle.\nWolf: It leaps. <attack Bo>")]
    chat = "".join(f"{who} — 01/02/2026 10:0{n}\n{text}\n" for n, (who, text) in enumerate(posts))
    read = referee(HEADER, other_thread=chat)
    assert (read.stopped_at is None, "Wolf" in authors(read.session)) == (played, played)
