import io
import sys
from pathlib import Path

import pytest

from tenzone.cli.play import folder, progress
from tenzone.cli.play.saves import Save
from tenzone.lab.solo_duel.ladder import RUNGS


@pytest.fixture
def play(tenzone, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "data_folder", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)

    def climb(keys, *arguments):
        typed = io.TextIOWrapper(io.BytesIO(keys.encode()), "utf-8")
        monkeypatch.setattr(sys, "stdin", typed)
        return tenzone("play", *arguments)

    return climb


def saved():
    return [list(Save.at(path).state.fighters) for path in sorted(folder.location().iterdir())]


def test_a_victory_is_marked_and_leads_to_the_next_rung_with_the_same_hero(play):
    shown = play("dk" * 30 + "ny", "--enemy", "brute", "--name", "Zoë", "--seed", "one").out
    for said in ("attack d8+d6! · defend d4+d6!", "The ground shakes", "Victory!", "twenty years"):
        assert said in shown
    assert saved() == [["Zoë", "Brute"], ["Zoë", "Defender"]]
    menu = play("").out
    assert ("Brute ✓" in menu, menu.count("✓"), "Zoë" in menu) == (True, 1, True)


def test_any_other_end_offers_another_try(play):
    assert "Try again?" in play("3fny").out
    assert (saved(), progress.read().beaten) == ([["Ada", "Coward"]] * 2, frozenset())


def test_the_menu_takes_a_name_and_refuses_a_bad_one(play):
    assert "starts with a letter" in play("n<flee>\nnÉlise la Rousse\n1").out
    assert saved() == [["Élise la Rousse", "Brute"]]


@pytest.mark.parametrize(
    "name",
    [
        "null",
        "No",
        "d'Arc",
        'A "B" #1',
        "Attack",
        "rules",
        "seed",
        "A, B & C",
        "李",
        "A*_`|",
        "A 🦊",
        "Brute 2",
    ],
)
def test_any_accepted_name_survives_saving(play, name):
    result = play("ak", "--enemy", "brute", "--name", name, "--seed", "s", "--save", "s")
    save = Save.at(Path("s"))
    assert (result.err, save.who, len(save.session.log.pages)) == ("", name, 3)


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"hero": "<flee>"}', b'{"beaten": 3}'])
def test_damaged_progress_is_a_fresh_start(play, content):
    Path("ladder.json").write_bytes(content)
    assert (play("1").status, saved()) == (0, [["Ada", "Brute"]])
    progress.keep_victory(RUNGS[0])
    assert progress.read().beaten == {"brute"}
