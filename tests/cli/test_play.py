import io
import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tenzone.cli.play import folder, script
from tenzone.cli.play.saves import Save
from tenzone.rules.duel import moves
from tenzone.wording.message import Mistake

TINY = """\
# My own notes.
rules: duel
seed: tiny
fighters:
  Zoë: {weapon: d4, armour: d4, skill: d4, life: 9, breath: 6, fate: 1}
  Ogre: {weapon: d4, armour: d4, skill: d4, life: 9, breath: 6, ai: brute}
---
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "data_folder", lambda: tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def play(tenzone, monkeypatch):
    def with_keys(keys, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys.encode())))
        return tenzone("play", *arguments)

    return with_keys


def own(text=TINY):
    Path("own.fight").write_bytes(text if isinstance(text, bytes) else text.encode())
    return "own.fight"


def posts(path):
    return Path(path).read_text("utf-8").rpartition("---\n")[2].splitlines()


def test_a_duel_needs_no_file_and_its_save_is_a_fight_file(play, tenzone):
    result = play("4ak", "--seed", "one")
    (path,) = folder.location().iterdir()
    assert (result.status, result.err, str(path) in result.out) == (0, "", True)
    assert posts(path) == ["Ada: <attack>", "Ada: <keep>"]
    status = json.loads(tenzone("referee", path, "--json").out)
    assert (status["round"], status["warnings"]) == (2, [])
    life = status["fighters"]["Tactician"]["life"]
    full = -(-30 * life // 22)
    assert f"{life}/22 " + "█" * full + "░" * (30 - full) + "\n" in result.out


def test_resuming_cannot_redo_a_roll(play):
    first = play("a", "--enemy", "brute")
    again = play("r")
    roll = first.out[first.out.index("Attack · total") :]
    assert again.out.endswith(roll)


def test_a_duel_in_three_sittings_is_the_same_duel(play):
    play("arkdk", "--enemy", "brute", "--seed", "s", "--save", "whole")
    play("a", "--enemy", "brute", "--seed", "s", "--save", "parts")
    play("rk", "parts")
    play("dk", "parts")
    assert len(posts("parts")) == 5
    assert Path("parts").read_bytes() == Path("whole").read_bytes()


def test_a_save_of_the_first_release_plays_on_with_the_same_dice(play):
    """The file is never to be regenerated: players hold such saves."""
    old = Path(__file__).with_name("first_release_save.fight").read_bytes()
    shown = play("trrfn", own(old)).out
    assert Path("own.fight").read_bytes().startswith(old)
    assert posts("own.fight")[-1] == "Ginevra: <fuggi>"
    fighters = Save(Path("own.fight"), Path("own.fight").read_bytes()).state.fighters.values()
    assert [(f.life, f.breath, f.fate, f.out) for f in fighters] == [
        (17, 4, 2, "fled"),
        (14, 3, 0, None),
    ]
    for bar in ("Vita       24/30 █", "Fiato       6/15 █", "Punti Fato     2 ●●\n"):
        assert bar in shown


@pytest.mark.parametrize(("keys", "said"), [("", "To come back"), ("fn", "To review it")])
def test_the_last_line_says_what_the_save_is_for(play, keys, said):
    assert said in play(keys, own()).out


@pytest.mark.parametrize(
    ("columns", "entry"), [(80, "[r] Rest    d4! · restores"), (40, "[r] Rest\n    d4! · restores")]
)
def test_the_menu_fits_the_window(play, monkeypatch, columns, entry):
    monkeypatch.setenv("COLUMNS", str(columns))
    assert entry in play("", own()).out


def test_a_finished_or_broken_save_is_not_offered(play):
    assert "The fight is over" in play("1f").out
    (folder.location() / "duel-7.fight").write_bytes(script.MARK + b"\n\xff: [")
    assert "Resume" not in play("").out


def test_only_legal_moves_are_offered_or_taken(play):
    result = play("adh", own(TINY.replace("6, fate: 1", "0/6, fate: 0")), "--save", "s")
    assert [f"[{key}]" in result.out for key in "adrhf"] == [False, False, True, False, True]
    assert (result.out.count("Press r, f, ? or q."), posts("s")) == (1, [])


@pytest.mark.parametrize(("breath", "warned"), [(1, True), (200, False)])
def test_a_roll_that_would_make_you_faint_has_a_warning(play, breath, warned):
    text = TINY.replace("d4", "d100", 1).replace("6, fate", f"{breath}, fate")
    assert ("Keep this roll and you faint" in play("a", own(text)).out) == warned


@pytest.mark.parametrize(
    ("lang", "keys", "last"), [("it", "ATv", "<recupera vita>"), ("fr", "aco", "<soin>")]
)
def test_the_keys_and_the_save_fit_the_language(play, lang, keys, last):
    play("1" + keys, "--lang", lang, "--seed", "one", "--save", "s")
    assert [post.partition(": ")[2] for post in posts("s")[2:]] == [last]
    assert "Attack" not in play("", "s").out


@pytest.mark.parametrize(
    "content",
    [
        (TINY + "Zoë: She lunges. <attack>").encode(),
        (TINY + "Zoë: <attack>\n").encode("utf-16"),
        (TINY + "Zoë: <attack>\n").replace("\n", "\r\n").encode("cp1252"),
        (TINY.replace("seed: tiny\n", "") + "Zoë: <attack>\n").encode(),
        (TINY + "Zoë — Today at 21:05\nShe lunges.\n<attack>\n").encode(),
        (TINY + "Zoë: <defend>\nMaster: <undo> <set Ogre life 8>\nZoë: <attack>\n").encode(),
    ],
    ids=["story", "utf-16", "windows", "no seed", "chat", "master"],
)
def test_a_users_own_file_is_never_changed(play, tenzone, content):
    result = play("k", own(content), "--save", "s")
    assert (result.status, Path("own.fight").read_bytes()) == (0, content)
    assert posts("s")[-2:] == ["Zoë: <attack>", "Zoë: <keep>"]
    assert json.loads(tenzone("referee", "s", "--json").out)["warnings"] == []


def test_an_own_file_leads_back_to_its_unfinished_duel(play):
    play("a", own())
    play("yk", "own.fight")
    play("nd", "own.fight")
    first, second = map(posts, sorted(folder.location().iterdir()))
    assert (first, second) == (["Zoë: <attack>", "Zoë: <keep>"], ["Zoë: <defend>"])


def test_notes_added_to_a_save_are_kept(play):
    play("a", own(), "--save", "s")
    edited = (Path("s").read_bytes() + b"Master: It starts to rain.").replace(b"\n", b"\r\n")
    Path("s").write_bytes(edited)
    play("k", "s")
    assert Path("s").read_bytes() == edited + "\r\nZoë: <keep>\r\n".encode()


@pytest.mark.parametrize("seed", ["a: b # c", "'", "007", "null", "🎲 “x”"])
def test_any_seed_survives_saving(play, seed):
    assert play("a", "--enemy", "brute", "--seed", seed, "--save", "s").status == 0
    assert len(Save.at(Path("s")).state.choices) == 1


def test_two_sittings_cannot_overwrite_each_other(play):
    play("", own(), "--save", "s")
    one, other = Save.at(Path("s")), Save.at(Path("s"))
    one.play(moves.Attack())
    with pytest.raises(Mistake, match="Something else has changed"):
        other.play(moves.Defend())
    assert posts("s") == ["Zoë: <attack>"]


def test_a_full_disk_leaves_the_save_whole_and_shows_no_dice(play, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    play("", own(), "--save", "s")
    before = Path("s").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    result = play("a", "s")
    assert (result.status, "disk is full" in result.err, "total" in result.out) == (2, True, False)
    assert (Path("s").read_bytes(), list(Path().glob("*.part"))) == (before, [])


@pytest.mark.parametrize(
    ("text", "arguments", "said"),
    [
        (TINY, ["--enemy", "dragon"], "brute"),
        (TINY, ["--seed", " "], "--seed needs"),
        (TINY, ["missing.fight"], "no such file"),
        (TINY, ["own.fight", "--enemy", "brute"], "leave out --enemy"),
        (TINY, ["own.fight", "--save", "own.fight"], "exists already"),
        (TINY, ["--enemy", "brute", "--save", "own.fight"], "exists already"),
        (
            TINY,
            ["--enemy", "brute", "--save", "no/folder/s"],
            "no/folder/s: there is no such folder",
        ),
        (TINY.replace(", ai: brute", ""), ["own.fight"], "exactly one fighter"),
        (TINY.replace("fate: 1", "ai: coward"), ["own.fight"], "exactly one fighter"),
        (TINY.replace("seed: tiny", "dice: table"), ["own.fight"], "rolls the dice itself"),
        (TINY + "Zoë: <attack>", ["own.fight", "--seed", "other"], "has begun"),
        (TINY + "Zoë: <reroll>", ["own.fight"], "is refused"),
    ],
)
def test_what_cannot_be_played_is_explained(play, text, arguments, said):
    own(text)
    result = play("a", *arguments)
    assert (result.status > 0, said in result.err) == (True, True), result.err
    assert (Path("own.fight").read_text("utf-8"), Path("data").exists()) == (text, False)


@pytest.mark.parametrize("columns", [80, 40])
def test_a_hint_and_the_review(play, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    result = play("??fy", own(), "--save", "s")
    assert (result.out.count("Solving the duel"), result.out.count("  Flee 0.00%")) == (1, 2)
    assert "Best choices: 0 of 1." in result.out
    assert max(map(len, result.out.splitlines())) <= columns
    assert posts("s") == ["Zoë: <flee>"]
    assert "Best choices: 0 of 1." in play("y", "s").out


def test_a_duel_too_big_for_hints_can_still_be_played(play):
    result = play("?a", own(TINY.replace("life: 9", "life: 9000")), "--save", "s")
    assert (result.status, "simulate" in result.out, posts("s")) == (0, True, ["Zoë: <attack>"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")
@pytest.mark.parametrize(
    ("leave", "status"), [(b"q", 0), (b"\x04", 0), ("SIGINT", 130), ("SIGTERM", -15)]
)
def test_a_terminal_needs_no_enter_and_is_put_back(leave, status):
    import termios

    outer, inner = os.openpty()
    usual = termios.tcgetattr(inner)

    def wait_for(text):
        seen = b""
        while text not in seen:
            assert select.select([outer], [], [], 120)[0], seen
            seen += os.read(outer, 4096)

    # A test run in the background would otherwise hand down its deafness to Ctrl+C.
    start = "import signal as s, tenzone.cli; s.signal(s.SIGINT, s.default_int_handler)"
    command = [sys.executable, "-c", f"{start}; tenzone.cli.main()", "play", own(), "--save", "s"]
    process = subprocess.Popen(command, stdin=inner, stdout=inner, stderr=inner)
    try:
        wait_for(b"Quit")
        up_and_control_up = b"\x1b[A\x1b[1;5A"
        os.write(outer, up_and_control_up + b"d")
        wait_for(b"Reroll")
        assert termios.tcgetattr(inner) != usual
        if isinstance(leave, bytes):
            os.write(outer, leave)
        else:
            process.send_signal(getattr(signal, leave))
        assert process.wait(120) == status
        assert (termios.tcgetattr(inner), posts("s")) == (usual, ["Zoë: <defend>"])
    finally:
        process.kill()
        process.wait()
        os.close(outer)
        os.close(inner)
