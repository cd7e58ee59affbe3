import re

import pytest
from communities import Guild

from tenzone.reading.yaml_tree import Unreadable
from tenzone.store.community import characters as stored
from tenzone.table.community.character_views import CharacterViews
from tenzone.table.community.characters import Characters
from tenzone.table.errors import Conflict, Forbidden, Missing


@pytest.fixture
def club(client):
    return Guild(client.app.state.site.fights, "limit")


def seen(club, who, character):
    return CharacterViews(club[who]).one(club.characters.get(character, character))


def change(club, who, character, opened=None, name=None, **values):
    own = (opened or seen(club, who, character)).character
    Characters(club[who]).change(own.id, own.revision, name or own.name, own.sheet | values)


def approve(club, character):
    found = seen(club, "Sam", character)
    Characters(club["Sam"]).approve(found.character.id, found.request.version)


def after_a_fight(club, character, sheet=None, **fields):
    with club["Sam"].changing() as connection:
        old = stored.find(connection, club.id, club.characters[character])
        new = old._replace(sheet=old.sheet | (sheet or {}), **fields)
        stored.write(connection, old, new, "carried", None, "gone")


def test_a_new_character_is_private_until_it_is_approved(fights):
    club = Guild(fights, "limit")
    made = {Characters(club["Pia"]).make("Cy", club.sheet | {"IA": True}, "once") for _ in "12"}
    (own,) = made
    for unknown in (own, "a\0", "\ud800"):
        with pytest.raises(Missing):
            seen(club, "Rui", unknown)
    assert [c.name for c in CharacterViews(club["Rui"]).listed()[0]] == ["Bo", "Ada"]
    assert [c.name for c in CharacterViews(club["Sam"]).listed()[0]] == ["Cy", "Ada", "Bo"]
    approve(club, own)
    assert seen(club, "Rui", own).character.sheet == club.sheet


@pytest.mark.parametrize("who", ["Pia", "Sam"])
def test_a_change_keeps_what_a_fight_did_since_its_form_opened(club, who):
    change(club, "Sam", "Ada", life="40")
    opened = seen(club, who, "Ada")
    after_a_fight(club, "Ada", {"life": "25/40", "experience": 3}, won=1)
    for _ in range(2):
        change(club, who, "Ada", opened, name="Adah", life="50")
    if who == "Pia":
        assert seen(club, "Pia", "Ada").character.sheet["life"] == "25/40"
        assert seen(club, "Rui", "Ada").request is None
        approve(club, "Ada")
    now = seen(club, "Rui", "Ada").character
    assert (now.name, now.won, now.sheet["life"], now.sheet["experience"]) == (
        "Adah",
        1,
        "35/50",
        3,
    )


def test_staff_approve_only_what_they_saw_and_only_once(club):
    change(club, "Pia", "Ada", experience=1)
    old, staff = seen(club, "Sam", "Ada").request.version, Characters(club["Sam"])
    change(club, "Pia", "Ada", experience=9)
    with pytest.raises(Conflict):
        staff.approve(club.characters["Ada"], old)
    version, opened = seen(club, "Sam", "Ada").request.version, seen(club, "Pia", "Ada")
    for _ in range(2):
        staff.approve(club.characters["Ada"], version)
    with pytest.raises(Conflict):
        change(club, "Pia", "Ada", opened, experience=9)
    assert seen(club, "Pia", "Ada").character.sheet["experience"] == 9


def test_two_edits_of_one_value_conflict(club):
    opened = seen(club, "Sam", "Ada")
    change(club, "Sam", "Ada", opened, experience=5)
    with pytest.raises(Conflict):
        change(club, "Sam", "Ada", opened, experience=6)


@pytest.mark.parametrize(("name", "also"), [("Ada", ""), ("ogre", ""), ("Cy", "BO"), (" ", "")])
def test_a_name_must_be_free(club, name, also):
    with pytest.raises(Unreadable):
        Characters(club["Pia"]).make(name, club.sheet | {"also": also})


def test_what_players_may_not_do(club):
    ada, own, other = club.characters["Ada"], Characters(club["Pia"]), Characters(club["Rui"])
    for attempt in (
        lambda: own.approve(ada, ""),
        lambda: own.give(ada, None),
        lambda: own.mark(ada, True),
        lambda: own.delete(ada),
        lambda: other.withdraw(ada),
        lambda: change(club, "Rui", "Ada", experience=1),
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_players_see_no_number_of_the_staffs_character(club, client):
    after_a_fight(club, "Ada", {"experience": 73519}, won=1)
    ada = club.characters["Ada"]
    club.call(client, "Sam", "PUT", f"/characters/{ada}/player", {"player": None})
    for path in ("/standings", f"/characters/{ada}"):
        for who in ("Sam", "Pia"):
            for answer in (client.get(club.page(who, path)), club.call(client, who, "GET", path)):
                assert answer.status_code == 200
                assert ("73519" in answer.text) == (who == "Sam")


def test_equal_records_share_a_rank(club, client):
    own = Characters(club["Sam"]).make("Cy", club.sheet)
    Characters(club["Sam"]).give(own, club.members["Pia"])
    after_a_fight(club, "Ada", won=1)
    after_a_fight(club, "Bo", won=1, dead=True)
    ranked = club.call(client, "Rui", "GET", "/standings").json()
    assert [(c["rank"], c["name"]) for c in ranked] == [(1, "Ada"), (1, "Bo"), (3, "Cy")]


def test_a_player_mends_what_was_turned_down(club, client):
    def send(who, path, **fields):
        page = client.get(club.page(who, path)).text
        held = dict(re.findall(r'<input[^>]* name="([^"]+)"[^>]* value="([^"]*)"', page))
        held = {name: value for name, value in held.items() if not name.startswith("h.")}
        return client.post(club.page(who, path), data=held | fields)

    typed = {"h.fighters.name": "Cy", "h.fighters.is.speed": "77", "h.fighters.is.dexterity": "x"}
    assert send("Pia", "/characters/new", **typed).status_code == 422
    typed["h.fighters.is.dexterity"] = "4"
    send("Pia", "/characters/new", **typed)
    path = f"/characters/{CharacterViews(club['Pia']).listed('cy')[0][0].id}"
    send("Sam", path, do="turn down", reason="Too <fast>")
    assert "Too &lt;fast&gt;" in client.get(club.page("Pia", path)).text
    assert 'value="77"' in client.get(club.page("Pia", f"{path}/edit")).text
    send("Pia", f"{path}/edit", **typed | {"h.fighters.is.speed": "7"})
    send("Sam", path, do="approve")
    assert club.call(client, "Rui", "GET", path).json()["sheet"]["speed"] == 7


@pytest.mark.parametrize("dead", [1, "yes", "true"])
def test_the_api_takes_only_true_for_true(client, guild, dead):
    path = f"/characters/{guild.characters['Ada']}/dead"
    assert guild.call(client, "Sam", "PUT", path, {"dead": dead}).status_code == 422
