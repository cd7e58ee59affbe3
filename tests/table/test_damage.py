import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sheets import DUEL
from starlette.testclient import TestClient
from stored import Table, run

from tenzone.record import export_file, exporting
from tenzone.record.verifying import verify
from tenzone.store.database import Damaged, Database
from tenzone.table import salvage
from tenzone.table.fights import Fights
from tenzone.web.app import create_app
from tenzone.web.site import Hosting

POSTS = [("Aldo", "<strike torso>"), ("Bruna", "<parry>"), ("Aldo", "Life 7."), ("Bruna", "Ha.")]
ENTRY, FIGHT = "fight = '{id}' AND number", "WHERE id = '{id}'"
DAMAGE = {
    "digit": (
        f"UPDATE tenzone_entries SET record = replace(record, 'fe 7', 'fe 9') WHERE {ENTRY} = 3",
        "entry 3 has been altered",
        3,
    ),
    "not JSON": (f"UPDATE tenzone_entries SET record = '' WHERE {ENTRY} = 4", "entry 4 has", 4),
    "row": (f"DELETE FROM tenzone_entries WHERE {ENTRY} = 2", "entry 2 is missing", 2),
    "last row": (f"DELETE FROM tenzone_entries WHERE {ENTRY} = 4", "entry 4 is missing", 4),
    "low count": (f"UPDATE tenzone_fights SET entries = 3 {FIGHT}", "“entries”", 5),
    "high count": (f"UPDATE tenzone_fights SET entries = 6 {FIGHT}", "entry 5 is missing", 5),
    "seed": (
        f"UPDATE tenzone_fights SET secrets = replace(secrets, '{{seed}}', 'other') {FIGHT}",
        "“secrets”",
        5,
    ),
    "revealed": (
        f"UPDATE tenzone_fights SET secrets = replace(secrets, '0}}}}', '1}}}}') {FIGHT}",
        "“secrets”",
        5,
    ),
    "hidden": (
        f"UPDATE tenzone_fights SET settings = replace(settings, 'Bruna', 'Aldo') {FIGHT}",
        "“settings”",
        5,
    ),
    "rules": (f"UPDATE tenzone_fights SET rules = 'duel' {FIGHT}", "can't be read", 5),
    "seat": (
        "UPDATE tenzone_seats SET fighter = 'X' WHERE fight = '{id}' AND fighter = 'Bruna'",
        "“seats”",
        5,
    ),
}


def id_of(table):
    return table.run("spectator", lambda access: access.fight)


def damage(table, kind, fight=None, seed=None):
    statement = DAMAGE[kind][0].format(id=fight or id_of(table), seed=seed or table.session.seed)
    run(table.fights.database, statement)


@pytest.fixture
def played(table):
    table.run("master", lambda access: access.configure(["Bruna"], None))
    for who, text in POSTS:
        table.post(who, text)
    return table


def test_each_kind_is_a_logged_503_that_only_the_master_can_export(
    fights, process, tenzone, address, caplog, table
):
    broken = {}
    for kind in DAMAGE:
        other = Table.of(fights)
        other.run("master", lambda access: access.configure(["Bruna"], None))
        for who, text in POSTS:
            other.post(who, text)
        broken[kind] = (id_of(other), other.links, other.session.seed, other.export().entries)
        damage(other, kind)
    report = json.loads((checked := tenzone("host", "check", "--json", "--db", address)).out)
    found = {fault["id"]: fault["message"] for fault in report["faults"]}
    assert (checked.status, report["sound"], len(found)) == (1, 1, len(DAMAGE))

    with TestClient(create_app(process(), Hosting()), "http://localhost") as client:

        def api(token, path, body=None):
            headers = {"Authorization": f"Bearer {token}"}
            return client.request(
                "POST" if body else "GET", f"/api/v1/{path}", json=body, headers=headers
            )

        for kind, (fight, links, seed, entries) in broken.items():
            _, cause, sound = DAMAGE[kind]
            caplog.clear()
            pages = [client.get(f"/t/{links[who]}") for who in ("master", "Aldo")]
            refused = [api(links["Aldo"], "posts", {"text": "On."}), api(links["master"], "fight")]
            refused += [api(links["Aldo"], "export"), client.get(f"/t/{links['spectator']}/export")]
            for answer in (*pages, *refused):
                assert (answer.status_code, "damaged" in answer.text) == (503, True), kind
                assert "entry" not in answer.text
            assert ["/export" in page.text for page in pages] == [True, False]
            assert caplog.messages == [found[fight]] * 6
            assert cause in found[fight]

            saved = client.get(f"/t/{links['master']}/export").text
            command = tenzone("export", fight, "--db", address)
            assert saved == api(links["master"], "export").text == command.out
            assert f"up to entry {sound - 1}" in command.err
            assert seed not in saved
            assert (file := export_file.read(saved)).entries == entries[:sound], kind
            assert (file.seeds, "Bruna" in exporting.imported(file).session.hidden) == ((), True)
        assert api(table.links["Aldo"], "posts", {"text": "On."}).json()["accepted"]


def test_damage_is_found_in_catching_up_and_a_repair_is_too(table, process):
    other, fight = table.through(process()), id_of(table)
    assert other.prose == []
    for who, text in POSTS:
        table.post(who, text)
    damage(table, "digit")
    with pytest.raises(Damaged):
        other.send("Aldo", "On.")
    assert [found.fight for found in salvage.check(table.fights.database) if found.cause] == [fight]
    run(
        table.fights.database,
        "UPDATE tenzone_entries SET record = replace(record, 'Life 9', 'Life 7')",
    )
    assert other.prose == [text for _, text in POSTS]


def test_imported_ended_and_erased_fights_are_sound(played, fights, tenzone, address):
    played.run("master", lambda access: access.erase(3))
    copy = Table.of(fights, exporting.imported(played.export()).session)
    Table.of(fights, exporting.imported(played.export()).session)
    copy.post("master", "<end>")
    result = tenzone("host", "check", "--db", address)
    assert (result.status, result.out) == (0, "Sound fights: 3.\n")


def test_a_players_view_of_the_sound_part_hides_what_was_hidden(played, tenzone, address):
    fight, before = id_of(played), played.export("Aldo")
    damage(played, "hidden")
    for named in (fight, played.links["master"]):
        found = export_file.read(tenzone("export", named, "--as", "Aldo", "--db", address).out)
        assert found.entries == before.entries
    assert tenzone("export", played.links["Aldo"], "--as", "Bruna", "--db", address).status == 2


def test_without_a_master_a_player_exports_no_sealed_choice(fights, tenzone, address):
    table = Table.of(fights, DUEL, "Ada")
    table.post("Ada", "A secret. <roll d6>")
    table.run(
        "Bo", lambda access: access.seating.claim(token := "b" * 32) or table.links.update(Bo=token)
    )
    before = table.written("Bo")
    damage(table, "seed")
    assert tenzone("export", table.links["Bo"], "--db", address).out == before
    assert "A secret" not in before
    assert tenzone("export", table.links["spectator"], "--db", address).status == 2


@pytest.mark.parametrize("lost", [False, True])
def test_the_sound_part_holds_an_ending_only_with_its_seed(played, lost):
    fight, seed = id_of(played), played.session.seed
    played.post("master", "<end>")
    damage(played, "seed", fight, seed if lost else None)
    session = salvage.sound_part(played.fights.database, fight)
    file = exporting.export(session, session.viewer("Bruna"))
    assert verify(file).sound
    assert (len(file.entries), seed in file.seeds) == ((5, False) if lost else (6, True))


@pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    "script",
    [
        "UPDATE tenzone_entries SET record = CAST(record || x'ff' AS TEXT) WHERE number = 2",
        "UPDATE tenzone_fights SET entries = 'five'",
        "PRAGMA foreign_keys=OFF; DELETE FROM tenzone_fights",
    ],
)
def test_what_only_sqlite_lets_happen(played, tenzone, address, script):
    fight = id_of(played)
    run(played.fights.database, *script.split(";"))
    result = tenzone("host", "check", "--db", address)
    assert (result.status, f"Fight {fight} is damaged" in result.out) == (1, True)
    assert verify(export_file.read(tenzone("export", fight, "--db", address).out)).sound


@pytest.mark.parametrize("storage", ["sqlite"], indirect=True)
def test_a_page_of_the_file_that_is_overwritten(played, tenzone, address):
    played.fights.database.close()
    data = Path(address).read_bytes()
    start = data.index(b"Life 7") // 4096 * 4096
    Path(address).write_bytes(data[:start] + b"\xff" * 4096 + data[start + 4096 :])
    result = tenzone("host", "check", "--db", address)
    assert (result.status, "is damaged" in result.out, "Sound fights: 0" in result.out) == (
        1,
        True,
        True,
    )


def test_the_first_releases_fights_are_sound_and_their_seeds_are_then_guarded(tenzone, tmp_path):
    db = shutil.copy(Path(__file__).parents[1] / "formats/1/fights.sqlite3", tmp_path)
    assert tenzone("host", "check", "--db", db).out == "Sound fights: 4.\n"
    with closing(Database(db)) as database:
        fight = Fights(database).summaries()[0].id
        (cached := Fights(database).cached(fight)).refresh()
        seed = cached.session.seed
        run(database, DAMAGE["seed"][0].format(id=fight, seed=seed))
    assert f"Fight {fight} is damaged: its “secrets”" in tenzone("host", "check", "--db", db).out


@pytest.mark.parametrize("asked", ["NULL", "'key:content'"])
def test_a_seed_that_was_replaced_before_the_update(tenzone, tmp_path, asked):
    """It shows if the last entry was played on that server, as one with a request was."""
    db = shutil.copy(Path(__file__).parents[1] / "formats/1/fights.sqlite3", tmp_path)
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE tenzone_fights SET secrets = json_set(secrets, '$.seed', 'x')")
        connection.execute(f"UPDATE tenzone_entries SET request = {asked}")
    assert tenzone("host", "check", "--db", db).status == (asked != "NULL")
