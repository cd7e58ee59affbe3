"""Limits that no other test reaches. `benchmarks/limits.py` tries them all at full size."""

import pytest
from ringside import Ringside
from sheets import ALDO, REACTION

from tenzone import Fight, HeaderError
from tenzone.reading import yaml_tree
from tenzone.reading.sheets import spreadsheet
from tenzone.reading.threads import thread

NINJA = {"speed": 5, "dexterity": 5}


def test_lines(referee):
    assert "at most 2000000 lines" in referee(REACTION + "\n" * 2_000_000).err


def test_posts_under_a_chats_headings(referee, monkeypatch):
    monkeypatch.setattr(thread, "MOST_POSTS", 3)
    post = "Aldo — Today at 21:04\nWell.\n"
    assert referee(REACTION + post * 3).status == 0
    assert "Line 14: a thread holds at most 3 posts" in referee(REACTION + post * 4).err


def test_characters_in_a_header():
    with pytest.raises(HeaderError, match="at most 2000000 characters"):
        Fight("#" * 2_000_001)


def test_values_that_aliases_repeat():
    rows = [f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 10}]" for n in range(6)]
    with pytest.raises(HeaderError, match="at most 500000 values"):
        Fight("\n".join(["k0: &k0 x", *rows]))


@pytest.mark.parametrize("life", [1_000_001, "5/1000001"])
def test_a_resource(life):
    with pytest.raises(HeaderError, match="to 1000000"):
        Fight({"rules": "reaction", "fighters": {"A": {**ALDO, "life": life}, "B": ALDO}})


def test_techniques():
    techniques = {f"T{n}": {"kind": "attack", "limit": 1} for n in range(2_001)}
    with pytest.raises(HeaderError, match="at most 2000"):
        Fight({"rules": "limit", "fighters": {"A": NINJA, "B": NINJA}, "techniques": techniques})


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_cells_of_text(monkeypatch, end):
    monkeypatch.setattr(spreadsheet, "MOST_CELLS", 4)
    assert spreadsheet.grids(b"a,b\nc,d" + end)
    with pytest.raises(yaml_tree.Unreadable):
        spreadsheet.grids(b"a,b\nc,d,e" + end)


def test_masters_moves_behind_a_pause(monkeypatch):
    monkeypatch.setattr("tenzone.core.common_rules.MOST_WAITING", 3)
    sheet = {"strength": "d8", "vigor": "d8"}
    fight = Ringside("wounds", {"Sae": sheet, "Oni": sheet})
    fight.post("Sae", "<attack>")
    verdicts = [fight.fight.post("Master", "<damage Oni 1>") for _ in range(5)]
    assert verdicts[0].accepted
    assert (verdicts[-1].code, "3" in verdicts[-1].message) == ("too-large", True)


@pytest.mark.parametrize(
    ("most", "more", "limit"),
    [
        ("<roll 500d6> <roll 499d2!> <roll d4>", "<roll d4>", "1000 dice"),
        ("<roll 999d6> <roll strength>", "<roll vigor>", "1000 dice"),
        (f"<rolled Oni{' 1' * 1_000}> <rolled{' 1' * 1_000}>", "<rolled 1>", "2000 faces"),
    ],
    ids=["rolled freely", "named", "reported"],
)
def test_dice_in_a_post(most, more, limit):
    sheet = {"strength": "d8", "vigor": "d8"}
    fight = Ringside("wounds", {"Sae": sheet, "Oni": {**sheet, "ai": True}}).fight
    refusal = fight.post("Sae", most + more)
    assert (refusal.code, limit in refusal.message) == ("too-large", True)
    assert fight.post("Sae", most).accepted


@pytest.mark.parametrize("joint", [", ", "\nAction: "], ids=["one line", "many lines"])
def test_moves_in_a_summary(joint):
    fight = Ringside("limit", {"Ada": {**NINJA, "speed": 9}, "Bo": NINJA}).fight
    most, more = (fight.post("Ada", "Action: " + joint.join(["Kunai"] * n)) for n in (200, 201))
    assert ("200 moves" in most.message, "200 moves" in more.message) == (False, True)
