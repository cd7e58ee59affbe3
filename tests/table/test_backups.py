import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sheets import DUEL
from stored import Table, everything_in, run

from tenzone.record.verifying import verify
from tenzone.store.database import Database
from tenzone.table.actors import Link
from tenzone.table.errors import Gone
from tenzone.table.fights import Fights


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.sqlite3"


@pytest.fixture
def host(tenzone, address, file):
    return lambda command, *more: tenzone("host", command, file, *more, "--db", address)


def rolled(table, **more):
    number = table.post("Aldo", "<roll 30d20>", **more).number
    return table.session.log.pages[number].entry.casts[0].faces


@pytest.mark.parametrize("over", [False, True])
def test_no_die_is_dealt_again_and_a_running_server_sees_the_restored_fight(table, host, over):
    table.post("master", "<end>" if over else "Go.")
    before = table.prose
    assert host("backup").out == "Fights backed up: 1.\n"
    seen = [rolled(table, request="same")]
    for _ in range(2):
        assert host("restore", "--yes").status == 0
        faces = rolled(table, request="same")
        assert faces not in seen
        seen.append(faces)
        assert table.prose == [*before, "<roll 30d20>"]
    for move in ["<undo>"] * over + ["<end>"]:
        table.post("master", move)
    assert verify(table.export()).sound
    assert "can't be checked" not in str(verify(table.export()).lines)


def test_a_copy_with_the_same_counts_is_not_taken_for_the_restored_fight(table, host, process):
    host("backup")
    table.post("Aldo", "Lost.")
    table.through(process()).run("master", lambda access: access.delete())
    assert host("restore").status == 0
    table.through(process()).post("Aldo", "Kept.")
    assert table.prose == ["Kept."]


def test_nothing_is_overwritten_unasked(table, fights, host, file):
    other = Table.of(fights)
    host("backup")
    assert (file.stat().st_mode & 0o077, [*file.parent.glob("backup*")]) == (0, [file])
    later, saved = Table.of(fights), file.read_bytes()
    for each in (table, other, later):
        each.post("Aldo", "Later.")
    assert "exists already" in host("backup").err
    assert (host("restore").status, host("restore", "nosuch", "--yes").status) == (2, 2)
    assert host("restore", table.run("master", lambda v: v.fight), "--yes").status == 0
    assert [each.prose for each in (table, other, later)] == [[], ["Later."], ["Later."]]
    assert file.read_bytes() == saved


def test_replaced_links_and_erased_prose_stay_gone(table, fights, host):
    friends = Table.of(fights, DUEL, "Ada")
    table.post("Aldo", "A home address.")
    host("backup")
    table.run("master", lambda access: access.erase(1))
    new = table.run("master", lambda access: access.seating.replace_link("player", "Aldo"))
    friends.run("Bo", lambda access: access.seating.claim("b" * 32))
    assert host("restore", "--yes").status == 0
    for old in (table.links["Aldo"], friends.links["Bo"]):
        with pytest.raises(Gone):
            fights.run(Link(old), lambda access: access.seat)
    assert [fights.run(Link(t), lambda v: v.seat.fighter) for t in (new, "b" * 32)] == [
        "Aldo",
        "Bo",
    ]
    assert "home address" not in everything_in(fights.database)
    assert verify(table.export()).sound


def test_a_damaged_fight_is_mended_by_a_backup_and_never_restored_from_one(
    table, fights, host, file
):
    table.post("Aldo", "Hello.")
    host("backup")
    run(fights.database, "DELETE FROM tenzone_entries WHERE number = 1")
    sound = file.rename(file.with_name("sound"))
    assert (host("backup").status, (refused := host("restore", "--yes")).status) == (1, 1)
    assert "Not restored" in refused.err
    sound.replace(file)
    assert (host("restore", "--yes").status, table.prose) == (0, ["Hello."])


def test_a_backup_goes_into_a_new_database(table, host, file, tenzone, tmp_path):
    table.post("Aldo", "Hello.")
    host("backup")
    assert tenzone("host", "restore", file, "--db", tmp_path / "new").status == 0
    with closing(Database(str(tmp_path / "new"))) as database:
        moved = table.through(Fights(database))
        assert (moved.prose, moved.session.seed != table.session.seed) == (["Hello."], True)


def test_the_first_releases_database_is_restored_and_left_as_it_is(file, tenzone, db):
    shutil.copy(Path(__file__).parents[1] / "formats/1/fights.sqlite3", file)
    before = file.read_bytes()
    restored = tenzone("host", "restore", file, "--db", db)
    assert restored.out == "Fights restored, each with a new seed: 4.\n"
    assert tenzone("host", "check", "--db", db).out == "Sound fights: 4.\n"
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (b"", "holds no fights"), (b"PGDMP" * 999, "not a database")],
)
def test_a_file_that_is_no_backup(tenzone, file, tmp_path, content, cause):
    if content is not None:
        file.write_bytes(content)
    result = tenzone("host", "restore", file, "--db", tmp_path / "new")
    assert (result.status, cause in result.err, str(file) in result.err) == (2, True, True)
    assert not (tmp_path / "new").exists()
