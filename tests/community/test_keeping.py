"""Exporting a community or a member's data, and importing a community."""

import json
import re
import zipfile
from io import BytesIO

import pytest
from communities import Guild

from tenzone.cli.app import run
from tenzone.record import community_file as file
from tenzone.referee import systems
from tenzone.store import listeners, schema
from tenzone.store.community import keeping
from tenzone.store.owning import belonging
from tenzone.table.actors import Host, Link
from tenzone.table.community.access import MemberAccess
from tenzone.table.community.carry import Carrying
from tenzone.table.community.challenges import Challenges
from tenzone.table.community.character_views import CharacterViews
from tenzone.table.community.characters import Characters
from tenzone.table.community.founding import NewCommunity
from tenzone.table.community.importing import import_community
from tenzone.table.community.keeping import Keeping
from tenzone.table.community.members import Members
from tenzone.table.community.seats import MemberSeats
from tenzone.table.community.starting import Picked, Starting
from tenzone.table.errors import Forbidden, Unavailable
from tenzone.table.seat_access import Posted
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake

tell = Translator("en")
ZIP = {"Content-Type": "application/zip"}


def exported(access, how=Keeping.export):
    how(Keeping(access), packed := BytesIO(), tell)
    return packed.getvalue()


def parts_of(data):
    with zipfile.ZipFile(BytesIO(data)) as packed:
        return {name: packed.read(name).decode() for name in packed.namelist()}


def zipped(parts):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, text in parts.items():
            new.writestr(name, text)
    return packed.getvalue()


def rows(fights):
    with fights.database.reading() as connection:
        return {n: connection.execute(t.select()).all() for n, t in schema.METADATA.tables.items()}


class Moved(Guild):
    """A guild after its import, with the links that the importer is shown."""

    def __init__(self, fights, data):
        token, self.notes = import_community(fights, BytesIO(data))
        self.fights, staff = fights, MemberAccess(fights, token)
        self.id, members = staff.community.id, Members(staff)
        self.members = {own.member.name: own.member.id for own in members.every()}
        self.tokens = {name: members.one(own).token or token for name, own in self.members.items()}
        self.characters = {own.name: own.id for own in CharacterViews(staff).listed()[0]}
        with staff.reading() as connection:
            self.titles = {t: own for own, t in keeping.titles(connection, self.id).items()}


def seated(guild, who, fight, work):
    return guild.fights.run(Link(MemberSeats(guild[who]).open(fight)[0].token), work)


def post(guild, who, fight, text):
    answer = seated(guild, who, fight, lambda seat: seat.post(text))
    assert isinstance(answer, Posted), answer


def start(guild, *names, title="Bridge"):
    picks = [Picked(guild.characters[name]) for name in names]
    return Starting(guild["Sam"]).start(picks, [Picked("Ogre")] * (len(names) == 1), title)


def challenge(guild):
    return Challenges(guild["Pia"]).make(*guild.characters.values(), 60).challenge.id


def propose(guild, experience):
    ada, own = guild.characters["Ada"], CharacterViews(guild["Pia"])
    sheet = guild.sheet | {"experience": experience}
    Characters(guild["Pia"]).change(ada, own.one(ada).character.revision, "Ada", sheet)
    return own.one(ada).request.version


def busy(guild):
    """With a line of each kind."""
    fight, ada = start(guild, "Ada"), guild.characters["Ada"]
    post(guild, "Pia", fight, "Ada waits on the bridge.")
    post(guild, "Sam", fight, "To be erased. <roll 1d6>")
    seated(guild, "Sam", fight, lambda seat: seat.erase(2))
    for player in (None, guild.members["Pia"]):
        Characters(guild["Sam"]).give(ada, player)
    Challenges(guild["Rui"]).accept(challenge(guild))
    challenge(guild)
    Characters(guild["Sam"]).approve(ada, propose(guild, 7))
    Characters(guild["Sam"]).turn_down(ada, propose(guild, 900), "Too much")
    propose(guild, 9)
    Characters(guild["Rui"]).make("Cy", guild.sheet)
    return guild


def without_ids(data):
    """What must be the same in any export of one community."""
    found = [(name, re.sub(r'"[0-9a-f]{12}"', "ID", text)) for name, text in parts_of(data).items()]
    return sorted((name.partition("/")[0], sorted(text.splitlines())) for name, text in found)


def test_a_community_moves_there_and_back_and_plays_on(fights, elsewhere):
    home = busy(Guild(fights))
    first = exported(home["Sam"])
    assert all(json.loads(parts_of(first)[file.LABEL])["lines"].values())
    away = Moved(elsewhere, first)
    back = Moved(fights, exported(away["Sam"]))
    assert without_ids(exported(back["Sam"])) == without_ids(first)
    assert without_ids(exported(home["Sam"])) == without_ids(first)
    for guild in away, back:
        assert not guild.notes
        assert not {*guild.tokens.values()} & {*home.tokens.values()}
        post(guild, "Pia", guild.titles["Bridge"], "<roll 1d20>")
        hidden = seated(guild, "Pia", guild.titles["Bridge"], lambda s: s.narrator().view.hidden)
        assert hidden == {"Ogre"}
        (duel,) = {*guild.titles.values()} - {guild.titles["Bridge"]}
        places = [own.seat.role for own in MemberSeats(guild["Sam"]).open(duel)]
        assert places == ["spectator"]
        views, ada = CharacterViews(guild["Sam"]), guild.characters["Ada"]
        assert {c.name: c.experience for _, c in views.standings()} == {"Ada": 7, "Bo": 0}
        Characters(guild["Sam"]).approve(ada, views.one(ada).request.version)
        assert [line.by for line in views.one(ada).history] == ["Sam"] * 5
        assert views.one(ada).character.sheet["experience"] == 9
        assert not any(finding.cause for finding in guild.fights.check())


def test_a_carry_over_can_be_taken_back_after_a_move(fights, elsewhere):
    home = Guild(fights)
    post(home, "Sam", fight := start(home, "Ada"), "<change Ada life -2> <remove Ogre>")
    Carrying(home["Sam"]).confirm(fight, Carrying(home["Sam"]).review(fight).stamp)
    away = Moved(elsewhere, data := exported(home["Sam"]))
    history = re.sub(r'"now",\d+', '"now",null', parts_of(data)["history.jsonl"])
    assert "carried: " in refusal_of(elsewhere, zipped(parts_of(data) | {"history.jsonl": history}))
    for guild in away, Moved(fights, exported(away["Sam"])), home:
        carrying, views = Carrying(guild["Sam"]), CharacterViews(guild["Sam"])
        own = fight if guild is home else guild.titles["Bridge"]
        review, hurt = carrying.review(own), views.one(guild.characters["Ada"]).character
        assert (review.confirmed, review.outdated, hurt.won) == (True, False, 1)
        carrying.take_back(own, review.stamp)
        healed = views.one(guild.characters["Ada"]).character
        assert (healed.won, healed.sheet) == (0, home.sheet)
        assert hurt.sheet != home.sheet


@pytest.mark.parametrize("rules", [system.name.name for system in systems.every()])
def test_each_systems_book_comes_back_as_it_was(elsewhere, rules):
    token = NewCommunity.from_system(rules, "it").found(elsewhere, "Città", "Sam", "it")
    first = exported(MemberAccess(elsewhere, token))
    assert without_ids(exported(Moved(elsewhere, first)["Sam"])) == without_ids(first)


# Why each is left out. A fight's own tables are in its export.
LEFT_OUT = {
    "tenzone_communities.id": "an import gets a new one",
    "tenzone_communities.edition": "only caches use it",
    "tenzone_members.digest": "links are secret",
    "tenzone_members.nonce": "links are secret",
    "tenzone_members.linked": "an import makes new links",
    "tenzone_members.silenced": "an import has no topics",
    "tenzone_members.discord": "it goes with the link that was shown to the bot",
    "tenzone_communities.server": "an import has another bot",
    "tenzone_characters.experience": "it is on the sheet",
    "tenzone_listeners": "topics and webhooks are secret",
    "tenzone_outbox": "an import sends no notices",
}


def test_every_column_of_a_community_is_exported_or_left_out_for_a_reason():
    filed = {table: kind.__struct_fields__ for kind, table in keeping.TABLES.items()}
    filed[schema.COMMUNITIES] = file.CommunityLabel.__struct_fields__
    assert [*keeping.TABLES] == [*file.SECTIONS]
    missing = {
        str(column)
        for table in schema.METADATA.tables.values()
        if belonging(table, schema.COMMUNITIES, "") is not None and table.name not in LEFT_OUT
        for column in table.c
        if column.name not in (*filed.get(table, ()), "community")
    }
    assert missing == {name for name in LEFT_OUT if "." in name}


def test_no_file_holds_a_link_or_a_live_seed_and_a_players_holds_no_hidden_number(elsewhere):
    guild = busy(Guild(elsewhere, ogre={"main": {"name": "club", "damage": 987}}))
    stored = rows(elsewhere)
    seeds = [json.loads(row.secrets)["seed"] for row in stored["tenzone_fights"]]
    links = [*stored["tenzone_members"], *stored["tenzone_seats"]]
    secret = [*guild.tokens.values(), *seeds, *(v for r in links for v in (r.digest, r.nonce) if v)]
    whole = "".join(parts_of(exported(guild["Sam"])).values())
    own = parts_of(exported(guild["Pia"], Keeping.export_own))
    assert not [value for value in secret if value in whole + "".join(own.values())]
    assert ":987" in whole
    assert not re.search(r"\b987\b", "".join(own.values()))
    about = json.loads(own.pop("member.json"))
    assert [character["name"] for character in about["characters"]] == ["Ada"]
    assert [len(own), len(about["challenges"]), len(about["history"])] == [2, 1, 8]
    assert "Ada waits on the bridge." in "".join(own.values())
    with pytest.raises(Forbidden):
        exported(guild["Pia"])
    Characters(guild["Sam"]).give(guild.characters["Ada"], guild.members["Rui"])
    assert "Too much" not in parts_of(exported(guild["Rui"], Keeping.export_own))["member.json"]


def test_no_file_holds_a_topic_or_a_webhook_and_an_import_tells_nobody(elsewhere):
    guild = Guild(elsewhere)
    fight, subscriber = start(guild, "Ada"), listeners.Subscriber
    owners = [subscriber(member=guild.members["Sam"]), subscriber(community=guild.id)]
    with elsewhere.database.writing() as connection:
        for owner in *owners, subscriber(fight), subscriber(fight, "Ada"):
            own = listeners.new_id(), owner, "http://127.0.0.1", "http://127.0.0.1/hush-hush", "en"
            listeners.add(connection, listeners.Listener(*own))
    whole, own = (exported(guild["Sam"], how) for how in (Keeping.export, Keeping.export_own))
    assert "hush-hush" not in repr([parts_of(whole), parts_of(own)])
    before, _, after = rows(elsewhere), Moved(elsewhere, whole), rows(elsewhere)
    assert all(before[name] == after[name] for name in ("tenzone_listeners", "tenzone_outbox"))


@pytest.mark.parametrize("sam", ["plays", "watches", "is master"])
def test_a_sealed_choice_is_exported_only_to_the_master(elsewhere, sam):
    guild, ada = Guild(elsewhere, "duel"), "Sam" if sam == "plays" else "Pia"
    Characters(guild["Sam"]).give(guild.characters["Ada"], guild.members[ada])
    if sam == "watches":
        fight = Challenges(guild["Rui"]).accept(challenge(guild))
    else:
        fight = start(guild, "Ada", "Bo")
    for who in ada, "Rui":
        post(guild, who, fight, f"{who} shows. <rest> <keep>")
    before = parts_of(exported(guild["Sam"]))
    post(guild, "Rui", fight, "Whispered. <rest> <keep>")
    after = parts_of(data := exported(guild["Sam"]))
    assert (after == before) == (file.LEFT_OUT in after) == (sam != "is master")
    assert ("Whispered" in "".join(after.values())) == (sam == "is master")
    assert all(f"{who} shows." in after[file.fight_path(fight)] for who in (ada, "Rui"))
    assert "Whispered" not in "".join(parts_of(exported(guild[ada], Keeping.export_own)).values())
    moved = Moved(elsewhere, data)
    assert ["posted again" in tell(note) for note in moved.notes] == [True] * (sam != "is master")
    post(moved, ada, *moved.titles.values(), "<rest> <keep>")


def test_a_damaged_fight_is_named_and_the_rest_moves(elsewhere):
    guild = Guild(elsewhere)
    cut, lost = start(guild, "Ada", title="Cut"), start(guild, "Bo", title="Lost")
    for text in "Sound.", "Spoilt.":
        post(guild, "Sam", cut, text)
    with elsewhere.database.writing() as connection:
        for fight, number in (cut, 2), (lost, 0):
            spoilt = schema.ENTRIES.update().filter_by(fight=fight, number=number)
            connection.execute(spoilt.values(record="{"))
    moved = Moved(elsewhere, exported(guild["Sam"]))
    assert sorted(tell(note).split()[0] for note in moved.notes) == ["Cut", "Lost"]
    assert [*moved.titles] == ["Cut"]
    post(moved, "Pia", moved.titles["Cut"], "Onward.")


def refusal_of(fights, data):
    try:
        import_community(fights, BytesIO(data))
    except Mistake as mistake:
        return tell(mistake.message)
    return "none"


FIGHT = "fights/"
EDITS = [
    (file.LABEL, r'"format": \d+', '"format": 99', "newer"),
    (file.LABEL, r'"reaction"', '"nonesuch"', "community.json: .*nonesuch"),
    (file.LABEL, r'"en"', '"xx"', "community.json: Choose English"),
    ("members.jsonl", r".*\n\Z", "", "members.jsonl: lines have been added or cut off"),
    ("members.jsonl", r".{9}\n\Z", "", "members.jsonl, line 3: it is cut off"),
    ("members.jsonl", '"staff"', '"player"', "members.jsonl: nobody is staff"),
    ("members.jsonl", '"staff"', '"king"', r"members.jsonl, line \d: role"),
    ("members.jsonl", '"Pia"', '"SAM"', r"members.jsonl, line \d: A member is called"),
    ("members.jsonl", '"Pia"', r'"P\\u0000"', r"members.jsonl, line \d: name"),
    ("members.jsonl", '"Pia"', r'"P\\ud800"', r"members.jsonl, line \d"),
    ("members.jsonl", r"\A(.*\n)", r"\1\1", "members.jsonl, line 2: it repeats"),
    ("book.jsonl", '"bestiary"', '"fighters"', r"book.jsonl, line \d+: “fighters”"),
    ("book.jsonl", r'"dexterity":\d+', '"dexterity":"x"', "book.jsonl: fighters > Ogre > dex"),
    ("book.jsonl", '"Ogre"', '"Ada"', "characters.jsonl: this is the same name as “Ada”"),
    ("characters.jsonl", r'"player":"\w+"', '"player":"x"', "line 1: “x” is not in members.jsonl"),
    ("characters.jsonl", '"dexterity"', '"destrezza"', r"line \d: “destrezza” doesn't belong"),
    ("characters.jsonl", '"experience":7', '"experience":"7"', r"line \d: experience"),
    ("characters.jsonl", '"old_name"', '"old"', r"line \d: “old_name” is missing"),
    ("characters.jsonl", '"won":0', '"won":-1', "characters.jsonl, line 1: won"),
    ("masters-posts.jsonl", '"number":2', '"number":3', "masters-posts.jsonl, line 1: number"),
    ("history.jsonl", '"revision":1', '"revision":99', r"history.jsonl, line 1: revision"),
    (
        "history.jsonl",
        '"after":{"sheet',
        '"after":{"won":1,"sheet',
        r"history.jsonl, line \d: “won” is missing",
    ),
    ("challenges.jsonl", r'"challenged":"\w+"', '"challenged":"x"', "not in characters.jsonl"),
    ("cast.jsonl", '"Ada"', '"Zoe"', r"cast.jsonl, line \d: “Zoe” is not in fights/"),
    (FIGHT, "on the bridge", "in the river", r"fights/\w+.json: .*[Ee]ntry 1"),
    (FIGHT, r"(?s).{50}\Z", "", r"fights/\w+.json: .*cut off"),
    (FIGHT, '"reaction"', '"duel"', r"fights/\w+.json: this file is for duel"),
]


def test_a_wrong_file_is_refused_with_the_place_and_the_cause_and_stores_nothing(elsewhere):
    parts = parts_of(data := exported((guild := busy(Guild(elsewhere)))["Sam"]))
    before, fight = rows(elsewhere), next(n for n, text in parts.items() if "bridge" in text)
    label = json.loads(parts[file.LABEL])
    cases = [
        (data[:-30], "cut off"),
        (b"", "not the zip file"),
        (data[:200] + bytes(8) + data[208:], r"fights/\w+.json: it is damaged"),
        (exported(guild["Pia"], Keeping.export_own), "not the export of a whole community"),
        (zipped({n: text for n, text in parts.items() if n != fight}), "no such file"),
        (zipped(parts | {file.LABEL: json.dumps(label | {"settings": {"seed": "1"}})}), "“seed”"),
    ]
    for name, old, new, told in EDITS:
        name = fight if name == FIGHT else name
        cases.append((zipped(parts | {name: re.sub(old, new, parts[name])}), told))
    for wrong, told in cases:
        assert re.search(told, refusal_of(elsewhere, wrong))
    assert rows(elsewhere) == before


def test_a_file_that_was_unpacked_and_zipped_again_on_windows_is_the_same(elsewhere):
    parts = parts_of(first := exported(busy(Guild(elsewhere))["Sam"]))
    again = {f"Guild/{name}": "\ufeff" + text.replace("\n", "\r\n") for name, text in parts.items()}
    assert without_ids(exported(Moved(elsewhere, zipped(again))["Sam"])) == without_ids(first)


def test_only_the_host_imports_a_file_that_unpacks_to_too_much(
    elsewhere, monkeypatch, tmp_path, capsys
):
    (path := tmp_path / "guild.zip").write_bytes(exported(Guild(elsewhere)["Sam"]))
    monkeypatch.setattr(file, "LARGEST_FILE", 100)
    assert "with tenzone import" in refusal_of(elsewhere, path.read_bytes())
    assert not run(["import", str(path), "--db", elsewhere.database.name])
    name, token = re.fullmatch(r"(\w+)  http\S+/c/(\S+)\n", capsys.readouterr().out).groups()
    assert MemberAccess(elsewhere, token).member.name == name == "Sam"


def test_a_failure_at_the_last_write_takes_back_all_the_rest(fights, elsewhere, monkeypatch):
    data, add = exported(busy(Guild(elsewhere))["Sam"]), keeping.add_lines

    def failing(connection, kind, *more):
        add(connection, kind, *more)
        if kind is file.FiledCasting:
            connection.exec_driver_sql("SELECT * FROM nowhere")

    monkeypatch.setattr(keeping, "add_lines", failing)
    with pytest.raises(Unavailable):
        import_community(fights, BytesIO(data))
    assert not any(rows(fights).values())


def test_the_pages_export_and_import_once_for_each_browser(guild, client):
    assert f'{guild.page("Sam", "/export")}"' in client.get(guild.page("Sam", "/settings")).text
    assert '/export"' not in client.get(guild.page("Pia", "/settings")).text
    assert "/communities/import" in client.get("/communities/new").text
    answer = client.get(guild.page("Sam", "/export"))
    assert re.search(r'"tenzone-community-[\d-]+\.zip"', answer.headers["content-disposition"])
    client.get("/communities/import")
    upload = {"file": ("guild.zip", answer.content)}
    first = client.submit("/communities/import", upload)
    client.get("/communities/import")
    again = client.submit("/communities/import", upload)
    token = first.url.path.split("/")[2]
    assert ("imported this file already" in again.text, token in again.text) == (True, True)
    assert "Give the members their new links" in first.text
    assert len(rows(guild.fights)["tenzone_communities"]) == 2
    for files, told in (None, "Choose the"), ({"file": ("guild.zip", b"PK")}, "cut off"):
        refusal = client.submit("/communities/import", files)
        assert (refusal.status_code, told in refusal.text) == (422, True)


def test_the_api_tells_what_is_left_out_and_takes_a_large_file(client):
    guild = Guild(client.app.state.site.fights, "duel")
    Challenges(guild["Rui"]).accept(challenge(guild))
    answer = guild.call(client, "Sam", "GET", "/export")
    assert answer.headers["tenzone-left-out"] == "1"
    assert "-partial.zip" in answer.headers["content-disposition"]
    with zipfile.ZipFile(padded := BytesIO(answer.content), "a") as packed:
        packed.writestr("picture.bmp", bytes(3_000_000))
    path, data = "/api/v1/communities/import?lang=en", padded.getvalue()
    assert client.post(path, content=data).status_code == 422
    made = client.post(path, content=data, headers=ZIP).json()
    assert client.api(made["member"]["token"], "communities").json()["id"] == made["id"] != guild.id
    assert "posted again" in made["warnings"][0]
    assert "posted again" in client.submit("/communities/import", {"file": ("g.zip", data)}).text


def test_an_import_needs_the_hosts_key_and_counts_as_a_creation(guild, site):
    data, path = exported(guild["Sam"]), "/api/v1/communities/import"
    locked = site(create_key="open sesame", fights_per_hour=3)
    assert locked.submit("/communities/import", {"file": ("g.zip", data)}).is_client_error
    keys = [{"Authorization": f"Bearer {key}"} for key in ("no", "open sesame", "open sesame")]
    answers = [locked.post(path, content=data, headers=ZIP | key) for key in keys]
    assert [answer.status_code for answer in answers] == [401, 201, 429]
    assert len(rows(guild.fights)["tenzone_communities"]) == 2


def test_staff_who_play_are_not_shown_what_the_computer_has_chosen(elsewhere):
    guild = Guild(elsewhere, "duel", ogre={"ai": "brute"})
    Characters(guild["Sam"]).give(guild.characters["Ada"], guild.members["Sam"])
    fight = start(guild, "Ada")
    for turn in range(3):
        moved = Moved(elsewhere, exported(guild["Sam"]))
        log = elsewhere.run(Host(moved.titles["Bridge"]), lambda seat: seat.narrator().view.log)
        entries = [page.entry for page in log.pages]
        assert sum(bool(entry.post.author) for entry in entries) >= turn
        later = [event for e in entries[log.unsealed_to[0] :] for event in e.events]
        assert not [e for e in later[log.unsealed_to[1] :] if e.audience == "seat"]
        post(guild, "Sam", fight, "<rest> <keep>")


def test_a_cut_fight_has_no_change_of_player_past_its_end(elsewhere):
    guild = Guild(elsewhere, "duel")
    fight = Challenges(guild["Rui"]).accept(challenge(guild))
    for text, old, new in ("<rest> <keep>", "Pia", "Sam"), ("Ada waits.", "Sam", "Pia"):
        post(guild, old, fight, text)
        Characters(guild["Sam"]).give(guild.characters["Ada"], guild.members[new])
    (line,) = parts_of(exported(guild["Sam"]))["former-players.jsonl"].splitlines()
    assert (json.loads(line)["until"], json.loads(line)["player"]) == (1, guild.members["Pia"])
