"""The commands that open a database."""

import json
from types import SimpleNamespace

import pytest
from forging import unconfirmed
from sheets import DUEL, REACTION


@pytest.fixture
def host(tenzone, storage):
    return lambda *arguments: tenzone(*arguments, "--db", storage.address)


@pytest.fixture
def store(host, tmp_path):
    def imported(text=DUEL + "Ada: <rest>\nBo: <rest>\nAda: Più su. <attack>\n"):
        (path := tmp_path / "file").write_text(text, "utf-8")
        result = host("import", path, "--json", "--public-url", "https://example.org/")
        assert result.status == 0, result.err
        found = json.loads(result.out)
        links = {link["fighter"] or link["role"]: link["url"] for link in found["links"]}
        return SimpleNamespace(id=found["id"], **links)

    return imported


def test_a_fight_moves_whole_and_verifies(tenzone, host, store, tmp_path):
    fight = store()
    assert fight.master.startswith("https://example.org/t/")
    exported = host("export", fight.id).out
    assert "Più su." in exported
    assert host("export", store(exported).master).out == exported
    (path := tmp_path / "export.json").write_text(exported, "utf-8")
    assert tenzone("verify", path).status == 0
    names = [line.split()[0] for line in host("import", path).out.splitlines()]
    assert names == ["master", "Ada", "Bo", "spectator"]


def test_an_import_makes_a_new_databases_tables(tenzone, db, tmp_path):
    (path := tmp_path / "file").write_text(DUEL, "utf-8")
    fight = json.loads(tenzone("import", path, "--json", "--db", db).out)["id"]
    assert fight in tenzone("host", "list", "--db", db).out


def test_an_import_warns_of_rulings_that_are_not_confirmed(host, store, tmp_path):
    exported = host("export", store(REACTION + "Aldo: <strike head>").id).out
    (path := tmp_path / "export.json").write_text(exported, "utf-8")
    assert host("import", path).err == ""
    path.write_text(unconfirmed(exported), "utf-8")
    result = host("import", path)
    assert (result.status, result.out.split()[0]) == (0, "master")
    assert result.err.startswith("Not confirmed: entry 1 ")


def test_an_export_as_a_player_holds_only_what_they_may_see(host, store):
    fight = store()
    own = host("export", fight.Bo).out
    assert "<rest>" in own
    assert "Più su." not in own
    assert host("export", fight.id, "--as", "Bo").out == own
    assert host("export", fight.master, "--as", "Bo").out == own
    refused = host("export", fight.Bo, "--as", "Master")
    assert (refused.status, refused.out) == (2, "")


def test_a_file_with_a_refused_post_is_not_imported(host, store, tmp_path):
    store()
    (path := tmp_path / "bad.fight").write_text(DUEL + "Ada: <rest> <attack>\n")
    result = host("import", path)
    assert (result.status, "8" in result.err) == (2, True)
    assert len(host("host", "list").out.splitlines()) == 1


def test_purge_deletes_only_what_is_named_and_only_with_yes(host, store):
    def listed():
        return {
            fight["id"]: fight["posts"] for fight in json.loads(host("host", "list", "--json").out)
        }

    first, second = store(), store()
    assert "would delete: 1" in host("host", "purge", first.id).out
    assert "deleted: 0" in host("host", "purge", "--days", 1, "--yes").out
    assert host("host", "purge", "--yes").status == 2
    assert host("host", "purge", first.id, "nothing", "--yes").status == 2
    assert listed() == {first.id: 3, second.id: 3}
    host("host", "purge", first.id, "--yes")
    assert listed() == {second.id: 3}
    assert "leads nowhere" in host("export", first.master).err
    host("host", "purge", "--days", 0, "--yes")
    assert listed() == {}


def test_a_reset_link_replaces_the_masters_and_no_other(host, store):
    fight = store()
    link = host("host", "reset-link", fight.id).out.strip()
    assert host("export", link).out == host("export", fight.id).out
    assert (host("export", fight.master).status, host("export", fight.Ada).status) == (2, 0)


def test_a_database_that_cant_be_opened_is_named_and_left_alone(tenzone, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 20)
    for address, cause in [
        (tmp_path / "absent", "no such file"),
        (notes, "not a database"),
        (tmp_path, "can't be opened"),
        ("sqlite:///:memory:", "--db takes"),
        (f"postgresql://me:hunter2@/fights?host={tmp_path}", "can't be opened"),
    ]:
        result = tenzone("host", "list", "--db", address)
        assert (result.status, cause in result.err) == (2, True), result.err
        assert "hunter2" not in result.err
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [
        (notes, "Not a database. " * 20)
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "example.org"], "--public-url takes"),
        (["--public-url", "https://example.org/fights"], "--public-url takes"),
        (["--fights-per-hour=-1"], "negative"),
    ],
)
def test_serve_refuses_a_bad_flag(tenzone, tmp_path, flags, cause):
    result = tenzone("serve", "--port", 0, "--db", tmp_path / "fights", *flags)
    assert (result.status, cause in result.err) == (2, True)
