"""The README, the manual and the examples say what the program does."""

import json
import re

import pytest
from manual import PAGES, ROOT, blocks, output, split

FEWER = 100
FINDINGS = ROOT / "docs/masters/findings.md"


def each(kind, start=""):
    found = [(page, b) for page in PAGES for b in blocks(page, kind) if b.startswith(start)]
    return pytest.mark.parametrize(("page", "block"), found, ids=[page.name for page, _ in found])


@each("text", "---\n")
def test_a_fight_in_the_manual_is_legal(referee, page, block):
    result = referee(block)
    assert result.status == 0, result.out + result.err


@each("console")
def test_a_command_in_the_manual_prints_what_it_shows(page, block):
    """`make manual` rewrites them. A long simulation is checked on fewer fights."""
    command, shown = split(block)
    if command.count("--vary") == 2:
        check_grid(page, command, shown)
    else:
        assert output(page, command) == shown


def check_grid(page, command, shown):
    """Of a million fights a cell: the first column exactly, and every cell to within a point."""

    def cells(text):
        rows = (re.findall(r"([\d.]+)%", row) for row in re.findall(r"^ +\w+ +\d.*", text, re.M))
        return [list(map(float, row)) for row in rows]

    expected = cells(shown)
    assert len(expected) > 1
    assert cells(output(page, re.sub(r"(,\w+)+\n$", "", command))) == [r[:1] for r in expected]
    assert cells(output(page, f"{command} -n 50000")) == [pytest.approx(r, abs=1) for r in expected]


def sweep(fight, flags):
    command = f"$ tenzone simulate examples/lab/{fight}.fight --seed 1 --json {flags}"
    return [list(p["wins"].values()) for p in json.loads(output(FINDINGS, command))["points"]]


def options_found():
    """Each row repeats its fight's figure under the usual options, which is listed once."""
    found = {}
    for row in re.findall(r"^\| `.*", FINDINGS.read_text("utf-8"), re.M):
        fight, option, values, shown = (cell.strip(" `") for cell in row.strip("|").split("|"))
        for value, share in zip(values.split(", "), re.findall(r"[\d.]+", shown), strict=True):
            found.setdefault((fight.partition("`")[0], float(share)), f"{option}={value}")
    return [(fight, option, share) for (fight, share), option in found.items()]


@pytest.mark.parametrize(("fight", "option", "share"), options_found())
def test_an_option_moves_the_odds_as_the_findings_say(fight, option, share):
    ((wins, _),) = sweep(fight, f"-n {FEWER} --cores 1 --vary options.{option}")
    assert 100 * wins == pytest.approx(share, abs=150 / FEWER**0.5)


def test_no_simple_profile_is_more_than_two_points_from_even():
    profiles = "brute,defender,coward,tactician,desperate"
    grid = sweep("twins-simple", f"-n 200000 --vary A.ai={profiles} --vary B.ai={profiles}")
    assert max(abs(a - b) for a, b in grid) <= 0.02


@each("python", "import tenzone")
def test_python_in_the_manual_runs_and_its_assertions_hold(page, block):
    assert "assert " in block
    exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("fight", sorted(ROOT.glob("examples/*.fight")), ids=lambda path: path.name)
def test_an_example_gives_its_checked_in_ruling(tenzone, fight):
    """After a deliberate change, `make examples` rewrites them."""
    result = tenzone("referee", fight)
    assert (result.status, result.err) == (0, "")
    assert result.out == fight.with_suffix(".ruling.txt").read_text("utf-8")
