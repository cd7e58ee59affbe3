import csv
import json
import math
import os
import re
import signal
import socket
import subprocess
import sys

import pytest
from sheets import REFERENCE_DUEL

from tenzone.lab import simulation
from tenzone.lab.summary import Share, Summary
from tenzone.lab.sweep import Axis
from tenzone.referee.starter import starter

SYSTEMS = ["duel", "limit", "reaction", "wounds"]
BRAWL = """---
rules: reaction
seed: brawl
fighters:
  Dr. No: {forza: 4, dexterity: 4, stamina: 3, main: {name: sword, damage: 6}}
  =Bruna: {strength: 4, dexterity: 4, stamina: 3, main: {name: spear, damage: 6}}
---
"""


@pytest.fixture
def simulate(tenzone, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(text, *flags, fights=40, cores=1, seed="s"):
        (tmp_path / "a.fight").write_text(text, "utf-8")
        return tenzone(
            "simulate", "a.fight", "-n", fights, "--cores", cores, "--seed", seed, *flags
        )

    return command


@pytest.fixture
def figures(simulate):
    def command(text, *flags, **more):
        result = simulate(text, "--json", *flags, **more)
        assert result.status == 0, result.err
        found = json.loads(result.out)
        assert found.pop("seconds") > 0
        return found

    return command


def test_wilsons_interval():
    assert Share.of(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert Share.of(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_a_few_stalemates_do_not_squeeze_the_other_lengths_into_one_bar():
    endings = {("Ada", "down", ()): 0.98, (None, "stalemate", ()): 0.02}
    lengths = {4: 0.5, 5: 0.4, 6: 0.08, 1000: 0.02}
    summary = Summary(100, {}, Share.of(2, 100), Share.of(0, 100), endings, lengths, [])
    assert summary.told_lengths() == [("4", 0.5), ("5", 0.4), ("6+", pytest.approx(0.1))]


def test_the_reference_duel_is_played_from_its_header_and_gives_its_odds(figures):
    found = figures(REFERENCE_DUEL, fights=1_000_000, cores=2)
    assert list(found["wins"].values()) == pytest.approx([0.409619, 0.288004], abs=0.002)
    assert found["draw"] == pytest.approx(0.302377, abs=0.002)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_seed_gives_one_answer_on_any_number_of_cores(figures, rules):
    text = starter(rules)
    one = figures(text, fights=15)
    assert one == figures(text, fights=15, cores=2)
    assert one["fights"] == 15
    assert math.fsum([*one["wins"].values(), one["draw"]]) == pytest.approx(1)
    assert math.fsum(ending["share"] for ending in one["endings"]) == pytest.approx(1)
    assert one["rounds"] == pytest.approx(sum(int(n) * p for n, p in one["lengths"].items()))


@pytest.mark.parametrize("text", [BRAWL, REFERENCE_DUEL], ids=["plain", "compiled"])
def test_another_seed_gives_other_fights(figures, text):
    assert figures(text)["lengths"] != figures(text, seed="other")["lengths"]


def test_it_goes_on_from_the_last_post_unless_told_to_start_again(figures):
    hurt = BRAWL + "Master: <set Dr. No life 0> <set Dr. No effort 1>"
    assert figures(hurt)["wins"]["=Bruna"] > 0.85
    assert figures(hurt, "--from-start") == figures(BRAWL)


def test_a_finished_fight_and_a_refused_post_are_not_passed_over(simulate):
    over = simulate(BRAWL + "Master: <end>")
    assert (over.status, "--from-start" in over.err) == (2, True)
    refused = simulate(BRAWL + "=Bruna: <strike>")
    assert (refused.status, refused.out, "Line 8" in refused.err) == (1, "", True)


@pytest.mark.parametrize("name", ["Dr. No.stamina", "dr. no.resistenza", "fighters.Dr. No.stamina"])
def test_a_point_of_a_sweep_is_the_file_with_that_value_and_all_that_follows(figures, name):
    points = figures(BRAWL, "--vary", f"{name}=3..9:6")["points"]
    for point, stamina in zip(points, "39", strict=True):
        assert point.pop("values") == {name: stamina}
        assert {**point, "seed": "s"} == figures(
            BRAWL.replace("stamina: 3", f"stamina: {stamina}", 1)
        )


@pytest.mark.parametrize(
    ("text", "vary"),
    [
        (BRAWL, "Dr. No.mastery=1,9"),
        (BRAWL, "Dr. No.main.damage=0,30"),
        (BRAWL + "Dr. No: <strike torso>", "Dr. No.life=0,60"),
        (REFERENCE_DUEL, "Ada.life=5,30"),
        (REFERENCE_DUEL, "options.exploded_cost=total,face"),
    ],
)
def test_a_sweep_moves_the_odds(figures, text, vary):
    fights = 100_000 if text is REFERENCE_DUEL else 100
    low, high = figures(text, "--vary", vary, fights=fights)["points"]
    first = next(iter(low["wins"]))
    assert low["intervals"][first][1] < high["intervals"][first][0]


@pytest.mark.parametrize("second", [[], ["--vary", "Dr. No.armour=0,2"]])
def test_a_sweep_gives_a_table_a_spreadsheet_and_a_picture(simulate, tmp_path, second):
    flags = ["--vary", "Dr. No.life=4..6", *second, "--csv", "out.csv", "--plot", "out.svg"]
    result = simulate(BRAWL, *flags, fights=10)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["Dr. No.life"] for row in rows] == sorted("456" * (1 + bool(second)))
    assert format(float(rows[0]["'=Bruna"]), ".1%") in result.out.partition("=Bruna")[2]
    assert "Dr. No.life" in (tmp_path / "out.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--vary", "life"], "such as Ogre.life=20..40"),
        (["--vary", "Dr. No.life=1..x"], "such as Ogre.life=20..40"),
        (["--vary", "Nemo.life=1..3"], "“Nemo” is not one of Dr. No"),
        (["--vary", "Dr. No.lfie=1..3"], "Did you mean “life”"),
        (["--vary", "Dr. No.life=3,many"], "--vary Dr. No.life=many: "),
        (["--vary", "Dr. No.life=1..999999999"], "at most 2500 points"),
        (["--vary", "Dr. No.life=1,2"] * 2, "two different ones"),
        (["--vary", "Dr. No.life=1,2", "--vary", "Dr. No.PV=3,4"], "two different ones"),
        (["--vary", "Dr. No.life=1", "--vary", "fighters.Dr. No.life=3"], "two different ones"),
        (["--csv", "out.csv"], "needs --vary"),
        (["--vary", "Dr. No.life=1,2", "--csv", "a.fight"], "ends in .csv"),
        (["--vary", "Dr. No.life=1,2", "--plot", "lost/a.png"], "no folder lost"),
    ],
)
def test_bad_flags_are_refused_before_any_fight(simulate, flags, cause):
    result = simulate(BRAWL, *flags)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("3..1", "3 2 1"),
        ("−1..4:2, 9", "-1 1 3 9"),
        ("d4..D8", "d4 d6 d8"),
        ("max(d4,d6),2d6,2d6", "max(d4,d6) 2d6"),
    ],
)
def test_the_values_of_a_sweep(given, values):
    assert Axis.read(f"A.b = {given}") == ("A.b", tuple(values.split()))


def test_no_fights_is_refused(simulate):
    assert "-n takes a number from 1" in simulate(BRAWL, fights=0).err


def test_a_file_that_cannot_be_written_is_explained_in_the_users_language(simulate, tmp_path):
    (tmp_path / "out.csv").mkdir()
    result = simulate(BRAWL, "--vary", "Dr. No.life=1", "--csv", "out.csv", "--lang", "it")
    assert (result.status, "è una cartella" in result.err) == (2, True)


def test_ctrl_c_is_quiet_even_while_the_workers_are_starting(tmp_path):
    (tmp_path / "a.fight").write_text(BRAWL, "utf-8")
    # Each worker loads the main script before anything else, so this one stops there.
    (tmp_path / "main.py").write_text(
        "import os, signal, tenzone.cli\n"
        "if __name__ == '__main__':\n"
        "    signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "    tenzone.cli.main()\n"
        # In one write, or the two workers' lines could mix.
        "os.write(1, b'%r\\n' % (signal.getsignal(signal.SIGINT) is signal.SIG_IGN))\n"
        "signal.pause()\n"
    )
    command = [sys.executable, "main.py", "simulate", "a.fight", "--cores", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        try:
            deaf = [process.stdout.readline() for _ in range(2)]
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=120)[1]
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert (deaf, process.returncode, errors) == ([b"True\n"] * 2, 130, b"")


def test_a_cluster_gives_the_same_sweep(figures):
    from distributed import LocalCluster

    shape = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **shape) as local:
        for text, vary in ((BRAWL, "Dr. No.life=5..7"), (REFERENCE_DUEL, "Ogre.life=20,40")):
            there = figures(text, "--vary", vary, "--scheduler", local.scheduler_address, fights=15)
            assert there == figures(text, "--vary", vary, fights=15)


def test_a_scheduler_that_does_not_answer_is_a_clear_error(simulate, monkeypatch):
    monkeypatch.setattr(simulation, "PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = simulate(BRAWL, "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert (result.status, "can't be used" in result.err) == (2, True)


def test_a_draw_names_the_fate_of_each_side(simulate, figures):
    printed = simulate(REFERENCE_DUEL, fights=5_000).out
    assert "draw (Ada: dead, Ogre: fainted)" in printed
    assert "draw (Ada: fled)" in printed
    found = figures(REFERENCE_DUEL, fights=5_000)
    assert {"Ada": "dead", "Ogre": "fainted"} in [draw["fates"] for draw in found["draws"]]
    assert math.fsum(draw["share"] for draw in found["draws"]) == pytest.approx(found["draw"])
    endings = [(ending["winner"], ending["ending"]) for ending in found["endings"]]
    assert len(endings) == len(set(endings))


def test_a_winners_own_flight_is_not_put_down_to_the_opponent(simulate):
    sheet = "weapon: d4, armour: d4, skill: d4, breath: 9, ai: coward"
    text = f"""---
rules: duel
brains: {{coward: {{any any any: [0, 0, 0, 1]}}}}
fighters:
  Ogre: {{{sheet}, life: 1}}
  Ada: {{{sheet}, life: 30}}
---
"""
    printed = simulate(text, "--lang", "it").out
    assert "vince Ada (ultimo avversario: mort" in printed
    assert "avversario: fuga" not in printed


def test_fights_of_too_many_posts_are_neither_draws_nor_lengths(figures, monkeypatch):
    whole = figures(starter("wounds"))
    monkeypatch.setattr("tenzone.core.computers.UNATTENDED_POSTS", 25)
    cut = figures(starter("wounds"))
    assert (whole["unfinished"], 0 < cut["unfinished"] < 1, cut["draw"]) == (0, True, 0)
    assert math.fsum([*cut["wins"].values(), cut["unfinished"]]) == pytest.approx(1)
    finished = 1 - cut["unfinished"]
    assert math.fsum(cut["lengths"].values()) == pytest.approx(1)
    assert all(
        share * finished <= whole["lengths"][n] + 1e-9 for n, share in cut["lengths"].items()
    )


def test_every_output_bears_a_run_with_no_fight_finished(simulate, figures, monkeypatch, tmp_path):
    monkeypatch.setattr("tenzone.core.computers.UNATTENDED_POSTS", 0)
    found = figures(BRAWL)
    assert (found["unfinished"], found["draw"], found["rounds"]) == (1, 0, None)
    assert re.search(r"unfinished +100", simulate(BRAWL).out)
    vary = ["--vary", "Dr. No.life=4,5"]
    assert "unfinished" in simulate(BRAWL, *vary, "--csv", "out.csv").out
    assert (tmp_path / "out.csv").read_text("utf-8").splitlines()[-1].endswith(",,40,1.0")
    assert "Unfinished fights" in simulate(BRAWL, *vary, "--vary", "Dr. No.stamina=3,4").out
