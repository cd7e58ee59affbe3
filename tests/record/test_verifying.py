import io
import json
import os
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import msgspec
import pytest
from forging import as_tree, read, rechained, values
from msgspec.structs import replace
from random_play import ROSTERS, RandomPlay

from tenzone.core.log import Entry
from tenzone.core.value import FORMAT
from tenzone.core.view import Viewer
from tenzone.reading import yaml_tree
from tenzone.record import export_file
from tenzone.record.exporting import export, imported
from tenzone.record.recorded_session import RecordedSession
from tenzone.record.settings import Settings
from tenzone.record.verifying import verify
from tenzone.referee import amending, opening
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake

FORGERIES = int(os.environ.get("TENZONE_FIGHTS", "7")) * 3
MASTER, tell = Viewer(master=True), Translator()
PROSE = 'Â« “È\u2028lui” \\ \x7f\x01\t"🗡" '
ALDO = {"strength": 1, "dexterity": 4, "stamina": 30, "main": {"name": "sword", "damage": 2}}
HARBOUR = {"rules": "reaction", "seed": "harbour", "fighters": {"Aldo": ALDO, "Bruna": ALDO}}


def start(header):
    return RecordedSession.start(opening.from_tree(yaml_tree.from_python(header)))


def played(session, *posts):
    for author, text in posts:
        assert isinstance(session.play(author, text), Entry), text
    return session


def random_fight(rules, seed, posts=30):
    play = RandomPlay(rules, seed)
    play.follow(session := start(play.header))
    for author, text, _ in play.posts(posts, wild=0.3):
        extra = play.rng.choice(["", "", "<roll d6> <roll 2d8/2> <roll d6> ", PROSE])
        if play.rng.random() < 0.2:
            session.play(session.author(author), "<roll D6> <attack me if you dare, coward>")
        session.play(session.author(author), extra + text)
    return session


def harbour():
    posts = [("Aldo", "<strike torso>"), ("Bruna", "<parry>"), ("Aldo", "Ha! <roll d20>")]
    return played(start(HARBOUR), *posts, ("Bruna", "<strike legs>"), (None, "<end>"))


@pytest.fixture
def tree():
    return as_tree(export(harbour(), MASTER))


def fault(file):
    report = verify(file)
    return report.fault and tell(report.fault)


def lines(file):
    report = verify(file)
    assert report.fault is None, tell(report.fault)
    return [tell(line) for line in report.lines]


@cache
def checker():
    page = (Path(__file__).parents[2] / "docs/developers/verifying.md").read_text("utf-8")
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]


@pytest.fixture
def stranger(tmp_path, monkeypatch, capsys):
    """What the manual's checker says of an export."""

    def check(file):
        (path := tmp_path / "fight.json").write_bytes(export_file.written(file))
        monkeypatch.setattr(sys, "argv", ["check.py", str(path)])
        try:
            exec(checker(), {})
        except SystemExit as stop:
            return stop.code
        return capsys.readouterr().out

    return check


@pytest.mark.parametrize("seed", [0, 1, 5])
@pytest.mark.parametrize("rules", ROSTERS)
def test_every_export_of_a_real_fight_is_sound(stranger, rules, seed):
    session = random_fight(rules, seed)
    first, *_, last = session.log.state.fighters
    files = [export(session, MASTER), export(session, Viewer(first))]
    session.play(None, "<end>")
    files.append(whole := export(session, MASTER))
    erased = [record.without(lambda _, part: part.kind == "prose") for record in whole.entries]
    files.append(replace(whole, entries=tuple(erased)))
    assert verify(files[-1]).whole
    session.configure(Settings(hidden=(last,)))
    files.append(export(session, Viewer(first)))
    assert not verify(files[-1]).whole
    for file in files:
        (dice,) = re.findall(r"match their seed · (\d+)", "\n".join(lines(read(as_tree(file)))))
        assert stranger(file) == f"sound: {dice} dice checked, last hash {file.head}\n"


def test_the_report_says_what_was_and_was_not_checked():
    live = played(start({**HARBOUR, "dice": "table"}), ("Aldo", "<roll 3d6>"))
    session = imported(export(live, MASTER)).session
    played(session, ("Aldo", "<strike torso> <rolled 1 2 3 4 5> <roll 2d6>"))
    played(session, ("Bruna", "<take>"), (None, "<end>"))
    file = export(session, MASTER)
    assert lines(file) == [
        "Entries in an unbroken chain · 5",
        f"Last hash · {file.head}",
        f"Seed hash · {file.entries[0].seed_hash} · entries 0 to 1 · not revealed",
        f"Seed hash · {file.entries[2].seed_hash} · entries 2 to 4 · revealed",
        "Dice that match their seed · 2",
        "Dice that can't be checked without their seed · 3",
        "Table dice, taken on trust · 5",
        "Entries played again with the same result · 5",
    ]


def test_additions_to_the_header_are_sound_and_only_the_masters():
    session = start(HARBOUR)
    session.amend(amending.amendment(session, "fighters", "Caio", ALDO))
    session.amend(amending.amendment(session, "stances", "heron", {"attack": 6}))
    file = export(played(session, (None, "<join Caio>")), MASTER)
    assert fault(file) is None
    for change in ({"name": "Aldo"}, {"out": None}, {"strength": -4}):
        values(tree := as_tree(file), 1, "event")[0]["fighter"].update(change)
        assert verify(rechained(tree)).entry == 1
    (tree := as_tree(file))["entries"][2]["author"] = "Aldo"
    assert verify(rechained(tree)).entry == 2


@pytest.mark.parametrize(
    "forge",
    [
        lambda event: event["new"]["fighters"]["Aldo"].update(strength=9),
        lambda event: event["new"].update(round=5),
        lambda event: event.update(forgets=1),
        lambda event: event.update(changes="[]"),
        lambda event: event.update(table="options"),
        lambda event: event.update(how="removed"),
    ],
)
def test_a_correction_must_be_what_its_request_gives(forge):
    session = start(HARBOUR)
    session.amend(amending.correction(session, "fighters", "Aldo", {"strength": 7}))
    file = export(session, MASTER)
    assert fault(file) is None
    forge(values(tree := as_tree(file), 1, "event")[0])
    assert verify(rechained(tree)).entry == 1


@pytest.mark.parametrize("chain", [read, rechained])
def test_an_altered_die_is_named(tree, stranger, chain):
    die = values(tree, 2, "dice")[0]["faces"][1]
    true, die[1] = die[1], die[1] % 10 + 1
    assert fault(chain(tree)) == (
        f"Entry 2 (Bruna) has been altered. Die 2, a d10, shows {die[1]}, "
        f"and the seed gives {true}."
    )
    assert stranger(chain(tree)) == f"entry 2: a d10 shows {die[1]}, not {true}"


def test_the_first_of_two_altered_entries_is_named(tree, stranger):
    values(tree, 3, "prose")[0]["text"] = "Oh."
    values(tree, 4, "play")[0]["moves"] = []
    assert fault(read(tree)).startswith("Entry 3 (Aldo) has been altered. Its hash")
    assert stranger(read(tree)) == "entry 3: wrong hash"


def test_a_missing_entry_is_noticed(tree, stranger):
    last = tree["entries"].pop()
    assert "cut off" in fault(read(tree))
    assert stranger(read(tree)) == "entries are missing at the end"
    tree["entries"][4:] = [last]
    assert verify(read(tree)).entry == 4
    assert stranger(read(tree)) == "entry 4: out of place"


def test_an_altered_seed_is_not_taken_for_a_secret_one(tree):
    tree["seeds"] = ["harbor"]
    assert "no seed in the file matches" in fault(read(tree))


@pytest.mark.parametrize(
    ("number", "change"),
    [
        (2, {"first": 1}),
        (2, {"stream": "0"}),
        (3, {"stream": "2"}),
        (3, {"stream": "free/2/Aldo/d20/1"}),
        (3, {"stream": "free/2/Aldo/d20/00"}),
        (3, {"stream": "free/2/Bruna/d20/0"}),
    ],
)
def test_dice_must_come_in_their_turn_even_without_the_seed(tree, stranger, number, change):
    tree["seeds"], tree["entries"][5:] = [], []
    values(tree, number, "dice")[0].update(change)
    assert "is not the next one" in fault(rechained(tree))
    assert stranger(rechained(tree)).startswith(f"entry {number}: ")


@pytest.mark.parametrize(
    "change",
    [{"moves": False}, {"reveals": True}, {"author": "Zed"}, {"at": 2**63}, {"seed_hash": "x"}],
    ids=str,
)
def test_a_head_must_agree_with_its_parts(tree, change):
    tree["entries"][1].update(change)
    assert f"Its “{next(iter(change))}”" in fault(rechained(tree))


def test_one_digest_cannot_stand_for_two_parts(tree):
    kept, hidden = read(tree).entries[1].parts[2:4]
    digest = f"{kept.hashed()}\nevent:{hidden.hashed()}"
    tree["entries"][1]["parts"][2:4] = [{"kind": "event", "digest": digest}]
    assert "“digest”" in fault(read(tree))


def test_another_ruling_is_a_fault_only_in_this_version(tree):
    next(event for event in values(tree, 1, "event") if event["type"] == "Changed")["before"] += 1
    assert "Entry 1 (Aldo) has been altered. Playing it again" in fault(rechained(tree))
    tree["entries"][1]["version"] = "0.0.0.1"
    assert lines(rechained(tree))[-1] == "Entries played again with another result · 1"
    next(event for event in values(tree, 1, "event") if event["type"] == "Changed")["key"] = "luck"
    assert verify(rechained(tree)).entry == 1


def test_the_command_calls_no_ruling_sound_for_naming_another_version(tenzone, tree, tmp_path):
    def verified(*flags):
        (path := tmp_path / "f.json").write_bytes(export_file.written(rechained(tree)))
        return tenzone("verify", path, *flags)

    tree["entries"][1]["version"] = "0.0.0.1"
    assert verified().status == 0
    next(event for event in values(tree, 1, "event") if event["type"] == "Changed")["before"] += 1
    text, said = verified(), json.loads(verified("--json").out)
    assert (text.status, text.out.splitlines()[-1]) == (3, said["verdict"])
    assert re.match("Not confirmed: entry 1 .* version 0.0.0.1.* forged", said["verdict"])
    assert (said["sound"], said["altered"], said["ruled_otherwise"]) == (False, False, [1])


def test_the_report_counts_the_rulings_that_a_missing_part_leaves_unchecked(tree):
    file = read(tree)
    entries = [
        r.without(lambda _, p, r=r: r.number == 2 and p.kind == "event") for r in file.entries
    ]
    assert lines(replace(file, entries=tuple(entries)))[-2:] == [
        "Entries played again with the same result · 2",
        "Entries that can't be played again · 4",
    ]


def test_the_computer_is_held_to_the_move_that_it_would_choose():
    fighters = {"Aldo": ALDO, "Bruna": {**ALDO, "ai": True}}
    session = played(start({**HARBOUR, "fighters": fighters}), ("Aldo", "<strike torso>"))
    tree = as_tree(export(session, MASTER))
    assert verify(read(tree)).sound
    next(e for e in values(tree, 1, "event") if e["type"] == "ComputerPlayed")["moves"] = []
    assert "Playing it again" in fault(rechained(tree))


@pytest.mark.parametrize("place", ["file", "entry"])
def test_a_newer_format_is_refused_as_such(tenzone, tree, tmp_path, place):
    (tree if place == "file" else tree["entries"][1])["format"] = FORMAT + 1
    if place == "file":
        tree["entries"] = "of another shape"
    (path := tmp_path / "f.json").write_text(json.dumps(tree))
    for command in (["verify"], ["import", "--db", tmp_path / "db"]):
        result = tenzone(*command, path)
        assert (result.status, "newer Tenzone" in result.err) == (2, True)
    assert list(tmp_path.glob("db*")) == []


def test_a_part_too_large_to_build_is_not_read(tree):
    tree["entries"][1]["parts"][2]["value"] = "HERE"
    text = json.dumps(tree).replace('"HERE"', f"[{'[],' * 1_000_000}0]")
    with pytest.raises(Mistake) as raised:
        export_file.read(text)
    assert "holds too much" in tell(raised.value.message)


def test_a_row_of_a_catalogue_has_the_name_that_it_is_filed_under():
    tree = as_tree(export(random_fight("limit", 0, posts=0), MASTER))
    *_, last = values(tree, 0, "event")[0]["state"]["techniques"].values()
    last["name"] = "Zed"
    assert "“state”" in fault(rechained(tree))


def test_another_version_cannot_leave_a_round_in_which_it_is_nobody_s_turn():
    session = start({"rules": "wounds", "fighters": ROSTERS["wounds"][0]})
    tree = as_tree(export(played(session, (None, "<skip>")), MASTER))
    tree["entries"][1]["version"] = "0.0.0.1"
    *_, last = (e for e in values(tree, 1, "event") if e["type"] == "TurnChanged")
    last["turn"] = None
    assert verify(rechained(tree)).entry == 1


def test_story_cannot_change_the_fight(tree):
    values(tree, 3, "play")[0]["moves"] = []
    tree["entries"][3]["version"] = "0.0.0.1"
    assert verify(rechained(tree)).entry == 3


@pytest.mark.parametrize(
    "change",
    [
        {"rules": "chess"},
        {"rules": "duel"},
        {"entries": []},
        {"format": 0},
        {"seeds": ["\x00"]},
        {"table": {"language": "de"}},
        {"table": {"hidden": ["Zed"]}},
        {"table": {"deadline": 10**30}},
    ],
    ids=str,
)
def test_a_file_that_no_table_could_use_has_a_fault(tree, change):
    assert fault(read(tree | change))


@pytest.mark.parametrize("version", [None, "0.0.0.1"])
@pytest.mark.parametrize("rules", ROSTERS)
def test_a_forgery_has_a_fault_or_else_can_be_played_on(rules, version):
    rng, faults = random.Random(4), 0
    data = export_file.written(export(random_fight(rules, 5, posts=6), MASTER))
    for _ in range(FORGERIES):
        tree = msgspec.json.decode(data)
        for record in tree["entries"]:
            record["version"] = version or record["version"]
        node = rng.choice(rng.choice(tree["entries"])["parts"][1:])["value"]
        while True:
            place = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[place] and isinstance(node[place], dict | list)):
                break
            node = node[place]
        junk = {int: [0, -1, 10**20], str: ["", "Zed", "life"]}.get(type(node[place]), [None, True])
        node[place] = rng.choice(junk)
        if fault(file := rechained(tree)):
            faults += 1
            continue
        session = imported(file).session
        for text in ["<skip>"] * 4 + ["<undo>"] * 6 + ["<skip>"] * 2:
            session.play(None, text)
        for viewer in (MASTER, Viewer()):
            narrator = session.narrator(viewer, "en")
            assert narrator.status().text
            assert [narrator.ruling(index) for index in narrator.pages()]
    assert faults > FORGERIES / 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_command_reads_an_export_however_it_was_saved(tenzone, tmp_path, encoding):
    file = export(played(harbour(), ("Aldo", PROSE)), MASTER)
    (path := tmp_path / "f.json").write_bytes(export_file.written(file).decode().encode(encoding))
    result = tenzone("verify", path)
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [*lines(file), "No sign of alteration was found."]


def test_the_command_names_an_altered_entry(tenzone, tree, monkeypatch):
    tree["entries"][2]["at"] += 1
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(tree).encode())))
    result = tenzone("verify", "-", "--json")
    said = json.loads(result.out)
    assert (result.status, said["sound"], said["entry"]) == (1, False, 2)
    assert (said["altered"], said["verdict"]) == (True, fault(read(tree)))


@pytest.mark.parametrize("content", [None, b"", b"\xff\xff\xff", b"{}", b"---\nrules: duel\n---"])
def test_the_command_cannot_use_anything_else(tenzone, tmp_path, content):
    path = tmp_path / "f.json"
    if content is not None:
        path.write_bytes(content)
    result = tenzone("verify", path)
    assert (result.status, result.out) == (2, "")
    assert ("no such file" if content is None else "not a fight") in result.err


def test_checking_needs_no_database_or_web_library():
    code = "import sys, tenzone.cli.exports, tenzone.record.verifying; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {"msgspec", "sqlalchemy", "fastapi"} & set(loaded.split()) == {"msgspec"}


def test_an_export_with_sorted_keys_is_read_as_the_clean_one_where_the_hash_confirms_it():
    clean = export(harbour(), MASTER)
    tree = as_tree(clean)
    tree["entries"][1:] = json.loads(json.dumps(tree["entries"][1:], sort_keys=True))
    assert export_file.read(json.dumps(tree)) == clean


@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds"])
def test_an_export_whose_names_were_sorted_is_refused_with_the_cause(tenzone, tmp_path, rules):
    tree = json.loads((Path(__file__).parents[1] / f"formats/1/{rules}.json").read_bytes())
    (path := tmp_path / "sorted.json").write_text(json.dumps(tree, sort_keys=True))
    for command in (["verify"], ["import", "--db", tmp_path / "db"]):
        result = tenzone(*command, path)
        assert (result.status, "keys in entry 0 have been put in another order" in result.err) == (
            2,
            True,
        )
