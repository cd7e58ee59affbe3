"""Communities in the host's commands, and on a database of the first release."""

import json

import pytest
from communities import Guild
from community.test_erasing import duel, leave, post, prose
from community.test_fights import challenge, change, link, places, start
from stored import everything_in
from stored import run as sql
from table.test_summaries import FROZEN, upgraded  # noqa: F401

from tenzone.store import listeners
from tenzone.store.backups import copy_all
from tenzone.store.community import characters
from tenzone.store.listeners import Listener, Subscriber
from tenzone.store.schema import OUTBOX
from tenzone.table.actors import Link
from tenzone.table.community import book
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.carry import Carrying, Choice
from tenzone.table.community.challenges import Challenges
from tenzone.table.community.founding import NewCommunity
from tenzone.table.community.members import Members
from tenzone.table.community.seats import MemberSeats
from tenzone.table.community.starting import Picked, Starting
from tenzone.table.errors import Gone
from tenzone.table.fights import Fights


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.sqlite3"


@pytest.fixture
def host(tenzone, address):
    return lambda *words: tenzone("host", *words, "--db", address)


@pytest.fixture
def guild(fights):
    return Guild(fights)


def opens(fights, seat):
    try:
        return bool(fights.run(seat, lambda access: access.seat))
    except Gone:
        return False


def test_a_backup_gives_an_empty_database_working_communities(
    tenzone, tmp_path, host, file, process
):
    with Fights.opened(old := str(tmp_path / "old"), create=True) as fights:
        guild, idle = Guild(fights), Guild(fights)
        fight, waiting = start(guild, "Ada", "Bo", ogres=1), challenge(guild)
        post(guild, "Pia", fight, "Hello.")
        seat = link(guild, "Pia", fight)
        assert tenzone("host", "backup", file, "--db", old).status == 0
    done = host("restore", file)
    assert done.out == "Communities restored: 2.\nFights restored, each with a new seed: 1.\n"
    guild.fights = idle.fights = process()
    assert opens(guild.fights, seat)
    post(guild, "Rui", fight, "Again.")
    assert prose(guild, fight) == ["Hello.", "Again."]
    assert places(guild, "Pia", Challenges(guild["Rui"]).accept(waiting)) == ["player:Ada"]
    assert places(idle, "Rui", start(idle, "Bo", ogres=1)) == ["player:Bo"]


def test_a_deleted_community_comes_back_only_when_it_is_asked_for(guild, host, file):
    fight = start(guild, "Ada", "Bo")
    host("backup", file)
    assert "Add --yes" in host("community", "delete", guild.id).out
    [listed] = json.loads(host("community", "list", "--json").out)
    assert (listed["id"], listed["members"], listed["fights"]) == (guild.id, 3, 1)
    assert host("community", "delete", "nosuch", "--yes").status == 2
    assert host("community", "delete", guild.id, "--yes").status == 0
    refused = host("restore", file, fight)
    assert (refused.status, guild.id in refused.err) == (1, True)
    assert host("community", "list").out == host("list").out == ""
    assert host("restore", file, guild.id).status == 0
    assert places(guild, "Pia", fight) == ["player:Ada"]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_restored_fight_follows_its_community_as_it_stands(guild, host, file, deleted):
    fight = start(guild, "Ada", "Bo")
    old = {who: link(guild, who, fight) for who in guild.tokens}
    host("backup", file)
    guild.tokens["Pia"] = Members(guild["Sam"]).replace_link(guild.members["Pia"]).token
    if deleted:
        MemberSeats(guild["Sam"]).delete(fight)
    assert host("restore", file, fight, "--yes").status == 0
    assert [who for who, seat in old.items() if opens(guild.fights, seat)] == ["Sam", "Rui"]
    post(guild, "Rui", fight, "Mine.")
    host("backup", later := file.with_name("later"))
    change(guild, "Bo", player=guild.members["Pia"])
    if deleted:
        MemberSeats(guild["Sam"]).delete(fight)
    assert "left as they are: 1" in host("restore", later, "--yes").out
    assert not opens(guild.fights, old["Rui"])
    assert places(guild, "Pia", fight) == ["player:Ada", "player:Bo"]
    leave(guild, "Pia")
    assert prose(guild, fight) == ["Mine."]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_restored_fight_brings_back_no_deleted_members_words(guild, host, file, deleted):
    fight = duel(guild)
    post(guild, "Pia", fight, "I live at Elm Street.")
    post(guild, "Rui", fight, "Bo waits.")
    host("backup", file)
    leave(guild, "Pia")
    if deleted:
        MemberSeats(guild["Sam"]).delete(fight)
    assert host("restore", file, fight, "--yes").status == 0
    assert "Elm Street" not in everything_in(guild.fights.database)
    assert prose(guild, fight) == ["", "Bo waits."]
    post(guild, "Sam", fight, "<end>")
    assert host("check").status == 0


def test_a_restored_fight_brings_back_no_deleted_masters_words(guild, host, file):
    guild.tokens["Tom"] = (tom := Members(guild["Sam"]).add("Tom", "staff")).token
    guild.members["Tom"] = tom.member.id
    post(guild, "Tom", fight := start(guild, "Ada", "Bo"), "Tom tells.")
    post(guild, "Sam", fight, "Sam tells.")
    host("backup", file)
    leave(guild, "Tom")
    assert host("restore", file, fight, "--yes").status == 0
    assert prose(guild, fight) == ["", "Sam tells."]


def test_purge_keeps_what_staff_have_yet_to_confirm(guild, host):
    running, over, confirmed = (start(guild, "Ada", "Bo") for _ in range(3))
    for fight in (over, confirmed):
        post(guild, "Sam", fight, "<end>")
    mark = f"UPDATE tenzone_community_fights SET carried = '{{}}' WHERE fight = '{confirmed}'"
    sql(guild.fights.database, mark)
    assert "carries over: 1." in host("purge", over, "--yes").err
    done = host("purge", "--days", "0", "--yes")
    assert ("carries over: 2." in done.err, "deleted: 1." in done.out) == (True, True)
    assert set(guild.fights.ids()) == {running, over}


def test_the_host_gives_staff_a_new_link(guild, host):
    seat = link(guild, "Sam", fight := start(guild, "Ada", "Bo"))
    address, _, token = host("community", "reset-link", guild.id).out.strip().rpartition("/")
    assert (address, opens(guild.fights, seat)) == ("http://127.0.0.1:8000/c", False)
    with pytest.raises(Gone):
        guild["Sam"]
    guild.tokens["Sam"] = token
    assert places(guild, "Sam", fight) == ["master:"]
    Members(guild["Sam"]).add("Zoë", "staff")
    for name in ([], ["Pia"]):
        refused = host("community", "reset-link", guild.id, *name)
        assert (refused.status, "Sam, Zoë" in refused.err) == (2, True)
    token = host("community", "reset-link", guild.id, "zoë").out.strip().rpartition("/")[2]
    assert MemberAccess(guild.fights, token).member.name == "Zoë"


def test_a_first_release_database_keeps_its_links_and_founds_communities(upgraded):  # noqa: F811
    fights, saved = upgraded, sorted(FROZEN.glob("*.expected.json"))
    assert len(saved) == 4
    for expected in (json.loads(path.read_bytes()) for path in saved):
        master = Link(expected["tokens"]["master"])
        token = NewCommunity.from_fight(fights, master).found(fights, "Old hands", "Sam", "en")
        staff = MemberAccess(fights, token)
        with staff.reading() as connection:
            cast = characters.lines(connection, staff.community.id)
            bestiary = book.current(staff, connection).bestiary
        fight = Starting(staff).start([Picked(c.id) for c in cast], [*map(Picked, bestiary)])
        new = Link(MemberSeats(staff).open(fight)[0].token)
        before, after = (fights.run(s, lambda a: {*a.header()["fighters"]}) for s in (master, new))
        assert before >= after == {*(one.name for one in cast), *bestiary}
        for place, own in expected["tokens"].items():
            seat = fights.run(Link(own), lambda access: access.seat)
            assert (seat.fighter or seat.role) == place
        assert fights.run(
            master, lambda a, e=expected: a.post(e["next"]["text"], e["next"]["author"])
        ).number


def test_restored_listeners_are_sent_nothing_old(guild, host, tmp_path):
    whose = Subscriber(member=guild.members["Rui"]), Subscriber(community=guild.id)
    with guild["Sam"].changing() as connection:
        for number, own in enumerate(whose):
            listeners.add(connection, Listener(f"{number}", own, "http://127.0.0.1", "t", "en"))
    start(guild, "Ada", "Bo")
    challenge(guild)
    with (
        Fights.opened(str(tmp_path / "copy"), create=True) as copy,
        guild["Sam"].reading() as source,
        copy.database.writing() as target,
    ):
        copy_all(source, target)
        assert target.execute(OUTBOX.select().filter_by(kind="challenge")).all()
    host("community", "delete", guild.id, "--yes")
    assert host("restore", tmp_path / "copy").status == 0
    with guild["Sam"].reading() as connection:
        assert {each.subscriber for each in listeners.matching(connection)} == {*whose}
        assert [row.kind for row in connection.execute(OUTBOX.select())] == ["joined"] * 2


def test_a_fight_that_was_confirmed_and_deleted_since_the_backup_counts_once(guild, host, file):
    post(guild, "Sam", fight := start(guild, "Ada", "Bo"), "<end>")
    host("backup", file)
    carrying = Carrying(guild["Sam"])
    carrying.confirm(fight, carrying.review(fight).stamp, {guild.characters["Ada"]: Choice((), 5)})
    MemberSeats(guild["Sam"]).delete(fight)
    assert host("restore", file, fight).status == 0
    assert carrying.review(fight).confirmed
    leave(guild, "Pia")
    carrying.take_back(fight)
    assert [share.name for share in carrying.review(fight).shares] == ["Bo"]
