"""The compiled duel, held against the referee on the same dice."""

import runpy
import sys
from collections import Counter
from importlib import import_module
from itertools import cycle, product
from pathlib import Path

import numba
import pytest

from tenzone import sdk
from tenzone.core import computers
from tenzone.core.outcome import Outcome
from tenzone.core.value import replace
from tenzone.dice import Source
from tenzone.lab import simulation
from tenzone.lab.position import Position, at_last_post
from tenzone.odds import playing
from tenzone.referee.transcript import referee
from tenzone.rules.duel import SYSTEM, arithmetic, kernel
from tenzone.rules.duel.brains import INSTINCT
from tenzone.rules.duel.kernel import fights

ADA = {"weapon": "d8", "armour": "d6", "shield": "d4", "skill": "d6", "life": 30, "breath": 15}
BO = {"weapon": "d10", "armour": "d4", "skill": "d6", "life": 30, "breath": 15}
BRUTE, TACTICIAN = {"ai": "brute", "brain": "simple"}, {"ai": "tactician", "brain": "simple"}
SEED = 2**64 - 3
BOTH_DOWN = (("Ada", "dead"), ("Bo", "fainted"))


class KernelDice(Source):
    """SplitMix64, written out again in Python's own integers."""

    STEP = 0x9E3779B97F4A7C15

    def __init__(self, seed, fight):
        self.stream = self.mixed(self.mixed(seed + self.STEP) + fight * self.STEP)

    @staticmethod
    def mixed(bits):
        bits %= 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    def face(self, sides):
        self.stream += self.STEP
        return (self.mixed(self.stream) >> 20) * sides // 2**44 + 1


def log_of(ada=(), bo=(), header="", posts=""):
    sheets = (ADA | dict(ada), BO | dict(bo))
    a, b = (", ".join(f"{key}: {value}" for key, value in sheet.items()) for sheet in sheets)
    fighters = f"fighters:\n  Ada: {{{a}}}\n  Bo: {{{b}}}"
    transcript = referee(f"---\nrules: duel\nseed: lists\n{fighters}\n{header}\n---\n{posts}\n")
    assert not transcript.refused
    return transcript.session.log


def position(*sheets, **rest):
    return at_last_post(log_of(*sheets, **rest))


def same_fights(start, count=25):
    """Holds each fight, alone and in a heat, to the referee's, and returns their tally."""
    assert kernel.is_fast(start.state)
    expected = Counter()
    for n in range(7, 7 + count):
        context = playing.play_out(SYSTEM, start.state, KernelDice(SEED, n))
        state = context.state
        fought, fighters = kernel.fight(start.state, SEED, n), state.fighters.values()
        assert fought.outcome == Outcome.of(state, context.events)
        assert fought.life == [fighter.life for fighter in fighters]
        assert fought.breath == [fighter.breath for fighter in fighters]
        assert fought.fate == [state.fate_left(fighter.name) for fighter in fighters]
        expected[fought.outcome] += 1
    assert kernel.tally(start.state, SEED, 7, count) == expected
    return expected


@pytest.mark.parametrize("brains", list(product(["simple", "full"], repeat=2)), ids="-".join)
def test_every_pair_of_computers(brains):
    """Each profile also has each way of costing an explosion, in either seat."""
    endings = set()
    for profiles, cost in zip(product(INSTINCT, repeat=2), cycle(["total", "face"])):
        sheets = ({"ai": ai, "brain": brain} for ai, brain in zip(profiles, brains, strict=True))
        start = position(*sheets, header=f"options: {{exploded_cost: {cost}}}")
        endings |= {outcome.ending for outcome in same_fights(start, 8)}
    assert endings == {"dead", "fainted", "fled"}


@pytest.mark.parametrize("cost", ["total", "face"])
@pytest.mark.parametrize(
    ("ada", "bo"),
    [
        ({}, BRUTE),
        ({"ai": "desperate"}, {}),
        ({}, {}),
        ({"fate": 0}, {"fate": 9, "skill": "d2", "breath": 3}),
        ({"life": "9/40", "breath": "-2/6"}, {"life": "20/21", "breath": 0}),
    ],
)
def test_stand_ins(ada, bo, cost):
    same_fights(position(ada, bo, header=f"options: {{exploded_cost: {cost}}}"), 60)


def test_a_headers_own_tables():
    rows = "{any any any: [700, 3, 250, 47], dying any tired: [0, 0, 0, 1]}"
    same_fights(position({"ai": "coward"}, {"ai": "brute"}, header=f"brains: {{brute: {rows}}}"))


def test_the_largest_sheets():
    dice = dict.fromkeys(["weapon", "armour", "shield", "skill"], "d1000000")
    large = dice | {"life": 10**6, "breath": 10**6}
    same_fights(position(large | TACTICIAN, large | {"weapon": "d300000"}))


@pytest.mark.parametrize(
    ("bo", "posts"),
    [
        (BRUTE, "Ada: <defend> <keep>\nAda: <rest>"),
        (BRUTE, "Ada: <attack>"),
        (BRUTE, "Ada: <defend> <reroll> <reroll>"),
        (BRUTE, "Ada: <attack>\nMaster: <set Ada breath -4>"),
        (BRUTE, "Ada: <attack>\nMaster: <set Ada breath -4>\nMaster: <set Ada weapon d20>"),
        ({}, "Bo: <attack> <keep>\nMaster: <set Bo breath -4>"),
        ({}, "Bo: <attack>\nAda: <defend> <reroll>"),
        ({}, "Bo: <flee>"),
        ({"life": "4/30"}, "Bo: <flee>"),
        ({"life": "25/30"}, "Bo: <heal>"),
        ({"life": "9/30"}, "Bo: <heal>\nMaster: <set Bo fate 0>"),
        ({}, "Bo: <defend> <reroll>\nMaster: <set Bo ai coward>"),
    ],
)
def test_from_a_later_post(bo, posts):
    same_fights(position(bo=bo, posts=posts))


def test_table_dice_that_were_rolled_already():
    posts = "Ada: <attack> <rolled 8 6 6 3> <keep>"
    same_fights(position(header="dice: table\noptions: {exploded_cost: face}", posts=posts))


@pytest.mark.parametrize("posts", ["Ada: <attack>", "Ada: <attack> <rolled 8>"])
def test_table_dice_that_are_owed_go_to_the_referee(posts):
    start = position(header="dice: table", posts=posts)
    assert not kernel.is_fast(start.state)
    assert kernel.tally(start.state, 1, 5, 10) == playing.tally(SYSTEM, start.state, 1, 5, 10)


@pytest.mark.parametrize(
    ("ada", "bo", "outcome"),
    [
        ({"life": "0/30"}, {}, Outcome("Bo", "dead", 0)),
        ({"life": "0/30"}, {"breath": "-5/15"}, Outcome(None, "fainted", 0, BOTH_DOWN)),
    ],
)
def test_fighters_who_are_down_from_the_start(ada, bo, outcome):
    assert kernel.tally(position(ada, bo).state, 1, 0, 10**12) == {outcome: 10**12}


def test_the_stalemate_of_a_thousand_rounds():
    header = "brains: {coward: {any any any: [0, 0, 1, 0]}}"
    start = position({"ai": "coward"}, {"ai": "coward"}, header=header)
    assert same_fights(start, 1) == {Outcome(None, "stalemate", 1_000): 1}


@pytest.mark.parametrize("round_", [997, 1_000, 1_200])
def test_a_stalemate_is_counted_from_the_first_round(round_):
    state = position(posts="Ada: <rest>").state
    tally = same_fights(Position(replace(state, round=round_)))
    assert Outcome(None, "stalemate", max(round_, 1_000)) in tally


def test_a_duel_of_too_many_posts_is_unfinished(monkeypatch):
    for module in (computers, sdk):
        monkeypatch.setattr(module, "UNATTENDED_POSTS", 21)
    assert {"unfinished", "dead"} <= {outcome.ending for outcome in same_fights(position(), 60)}


def test_neither_threads_nor_splits_change_the_answer():
    start = position(bo={"ai": "tactician"})
    whole = kernel.tally(start.state, 5, 0, 200_001)
    assert whole.total() == 200_001
    for threads in (2, 3):
        with simulation.local_workers(start, threads) as workers:
            assert simulation.simulate([start], 200_001, 5, workers) == [whole]
    assert (
        kernel.tally(start.state, 5, 0, 777) + kernel.tally(start.state, 5, 777, 199_224) == whole
    )
    assert kernel.tally(start.state, 6, 0, 200_001) != whole
    assert not kernel.tally(start.state, 5, 0, 0)


def test_the_reference_duel():
    count = 4_000_000
    tally = kernel.tally(position(TACTICIAN, BRUTE).state, 1, 0, count)
    for side, chance in ("Ada", 0.409619), ("Bo", 0.288004):
        wins = sum(n for outcome, n in tally.items() if outcome.winner == side)
        assert wins / count == pytest.approx(chance, abs=4 * (chance * (1 - chance) / count) ** 0.5)


CACHED = """
import cached_sums
from tenzone.rules.duel.compiling import compiled, share

share(cached_sums)

@compiled(cached_sums)
def answer():
    return cached_sums.toll()
"""


@pytest.fixture
def run_cached(tmp_path, monkeypatch):
    """Loads a small compiled function afresh. Gives its answer, and whether the disk had it."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    for name in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (tmp_path / "cached_user.py").write_text(CACHED)

    def run(toll):
        (tmp_path / "cached_sums.py").write_text(f"def toll():\n    return {toll}\n")
        try:
            answer = import_module("cached_user").answer
            return answer(), bool(answer.stats.cache_hits)
        finally:
            del sys.modules["cached_user"], sys.modules["cached_sums"]

    return run


def test_the_cache_notices_an_edit_to_another_file(run_cached):
    assert [run_cached(toll) for toll in (12, 12, 130)] == [(12, False), (12, True), (130, False)]


@pytest.mark.parametrize(
    ("blocked", "cached"), [(["__pycache__"], True), (["__pycache__", "home"], False)]
)
def test_folders_that_cannot_be_written(run_cached, tmp_path, blocked, cached):
    # A file in a folder's place stops root too, which permissions would not.
    for name in blocked:
        (tmp_path / name).touch()
    assert [run_cached(12), run_cached(12)] == [(12, False), (12, cached)]


def test_the_kernels_cache_is_named_after_the_arithmetic(tmp_path, monkeypatch):
    def name():
        return runpy.run_path(fights.__file__)["play"].__qualname__

    assert name() == fights.play.__qualname__
    edited = tmp_path / "arithmetic.py"
    edited.write_bytes(Path(arithmetic.__file__).read_bytes() + b"FLIGHT_TOLL = 13\n")
    monkeypatch.setattr(arithmetic, "__file__", str(edited))
    assert name() != fights.play.__qualname__
