"""Everyone at a table gets their own seat in the next fight, and nobody else's."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from sheets import DUEL, REACTION
from stored import Table, everything_in

from tenzone.table import backups
from tenzone.table.actors import Link
from tenzone.table.errors import Forbidden, Gone
from tenzone.table.new_fight import NewFight

on_sqlite = pytest.mark.parametrize("storage", ["sqlite"], indirect=True)


def again(access):
    access.sequels.start(NewFight.rematch(access.sequels.carried_over(rematch=True), "en"))


def followed(table):
    links = {who: table.fights.follow(Link(token)).token for who, token in table.links.items()}
    return Table(table.fights, links)


def places(table):
    return {who: table.run(who, lambda access: access.seat.place) for who in table.links}


@pytest.fixture
def friends(fights):
    table = Table.of(fights, DUEL, player="Ada")
    table.links["Bo"] = fights.claim(Link(table.links["Bo"]), "secret").token
    table.post("Ada", "<yield>")
    return table


@pytest.fixture
def ended(fights):
    return Table.of(fights, REACTION + "Master: <end>")


def test_friends_meet_in_one_fight_and_neither_learns_the_others_link(friends, fights):
    friends.run("Bo", again)
    friends.run("Ada", again)
    new = followed(friends)
    assert len(fights.ids()) == 2
    assert (places(new), followed(friends).links) == (places(friends), new.links)
    assert [s.role for s, _ in new.run("Bo", lambda v: v.seating.links())] == ["spectator"]
    for act in (lambda v: v.seating.replace_link("invitation", "Ada"), lambda v: v.delete()):
        with pytest.raises(Forbidden):
            new.run("Bo", act)
    held = everything_in(fights.database)
    assert not [token for token in new.links.values() if token in held]
    new.post("Ada", "<yield>")
    assert new.told("Bo")[1].winner == "Bo"


def test_two_processes_at_once_start_one_fight(friends, fights, process):
    both = Barrier(2)

    def press(who, table):
        def late(access):
            if not access.sequels.started:
                both.wait(20)
            again(access)

        table.run(who, late)
        return table.fights.find(table.fights.follow(Link(table.links[who])))

    with ThreadPoolExecutor(2) as pool:
        found = set(pool.map(press, ["Ada", "Bo"], [friends, friends.through(process())]))
    assert (len(found), len(fights.ids())) == (1, 2)


@on_sqlite
def test_someone_who_missed_a_fight_follows_through_it(friends):
    friends.run("Ada", again)
    second = followed(Table(friends.fights, {"Ada": friends.links["Ada"]}))
    second.post("Ada", "<yield>")
    second.run("Ada", again)
    third = followed(followed(friends))
    assert places(third) == places(friends)
    assert not third.told("Bo")[1].over


@on_sqlite
def test_a_friend_who_never_came_can_use_either_invitation_but_not_both(fights):
    old = Table.of(fights, DUEL, player="Ada")
    old.post("Ada", "<yield>")
    old.run("Ada", again)
    assert fights.follow(Link(old.links["Bo"])) is None
    new = fights.follow(Link(old.links["Ada"]))
    (_, invitation), _ = fights.run(new, lambda access: access.seating.links())
    old.links["Bo"] = fights.claim(Link(old.links["Bo"]), "secret").token
    assert places(followed(old))["Bo"] == "player:Bo"
    with pytest.raises(Gone):
        fights.claim(Link(invitation), "other")


@on_sqlite
def test_the_masters_new_links_work_beside_those_that_followed_until_replaced(ended, fights):
    ended.run("master", again)
    new = followed(ended)
    handed = new.run("master", lambda v: {s.fighter: link for s, link in v.seating.links()})
    assert places(new) == places(ended)
    assert places(Table(fights, {"Aldo": handed["Aldo"]})) == {"Aldo": "player:Aldo"}
    new.run("master", lambda access: access.seating.replace_link("player", "Aldo"))
    assert places(followed(ended))["Aldo"] == "spectator:"
    assert fights.remembered([new.links["Aldo"], handed["Aldo"]]) == []
    new.run("master", lambda access: access.seating.replace_link("spectator", None))
    with pytest.raises(Forbidden):
        fights.follow(Link(ended.links["Aldo"]))


@on_sqlite
def test_a_masters_renamed_fighter_is_not_given_to_the_old_player(ended):
    def start(access):
        header = access.sequels.carried_over(rematch=False).sequel.header
        header["fighters"]["Boss"] = header["fighters"].pop("Bruna")
        access.sequels.start(NewFight.from_header(header, "en"), {"Boss": "Bruna"})

    ended.run("master", start)
    new = followed(ended)
    assert (places(new)["Aldo"], places(new)["Bruna"]) == ("player:Aldo", "spectator:")
    assert new.run("master", lambda access: access.seating.has_newcomers)


def test_the_list_tells_of_a_next_fight_until_it_is_joined_or_deleted(ended, fights):
    def goes_on(*more):
        return any(fight.goes_on for fight in fights.overview([ended.links["Aldo"], *more]))

    ended.run("master", again)
    new = followed(ended)
    assert (goes_on(), goes_on(new.links["Aldo"])) == (True, False)
    new.run("master", lambda access: access.delete())
    assert (goes_on(), fights.follow(Link(ended.links["Aldo"]))) == (False, None)
    ended.run("master", again)
    assert followed(ended).links["Aldo"] != new.links["Aldo"]


def test_a_restore_keeps_the_way_to_the_next_fight_and_every_link_to_it(ended, fights, tmp_path):
    ended.run("master", again)
    backups.back_up(fights, tmp_path / "backup")
    new = followed(ended)
    handed = [link for _, link in new.run("master", lambda access: access.seating.all_links())]
    with backups.opened(tmp_path / "backup") as backup:
        assert followed(ended.through(backup)).links == new.links
        assert backups.restore(backup, fights, backup.ids(), replacing=True) == []
    assert len(fights.remembered([*handed, *new.links.values()])) == 7
    assert followed(ended).links == new.links
