"""The benchmarks still run, at a size that measures nothing. This checkout is its own peer."""

import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_no_two_modules_that_the_tests_import_by_bare_name_share_it(pytestconfig):
    """Or else a test would pass or fail by which of them was imported first."""
    folders = [ROOT / "benchmarks", *pytestconfig.getini("pythonpath")]
    names = [path.stem for folder in folders for path in folder.glob("*.py")]
    assert len(names) > len(folders)
    assert [name for name in names if names.count(name) > 1] == []


@pytest.fixture
def run(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    import run

    for name in ("TURNS", "STARTS", "FIGHTS_PLAYED"):
        monkeypatch.setattr(run.released, name, 1)
    monkeypatch.setattr(run.released, "POSTS", 8)
    monkeypatch.setattr(run.released, "FIGHTS", ["wounds"])
    return run


@pytest.mark.parametrize("suite", ["refereeing", "cold_load"])
def test_a_comparison_with_the_release_gives_a_ratio(run, suite):
    (result,) = getattr(run.released, suite)(sys.executable)
    assert " times (" in result.figure


def test_a_communitys_pages_are_measured(run, monkeypatch):
    for name, few in {
        "FEW": 22,
        "MANY": 33,
        "REQUESTS": 1,
        "TECHNIQUES": 50,
        "CHARACTERS": 5,
    }.items():
        monkeypatch.setattr(sys.modules["community_pages"], name, few)
    assert len([*run.community(None)]) == 3
