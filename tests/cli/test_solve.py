"""`tenzone solve`."""

import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
DUEL = """---
rules: duel
dice: table
fighters:
  Ada: {weapon: d6, armour: d4, skill: d4, life: 9, breath: 6, fate: 1}
  Ogre: {weapon: d10, armour: d4, skill: d6, life: 9, breath: 9, ai: brute, side: Horde}
---
"""


@pytest.fixture
def solve(tenzone, tmp_path):
    def command(text, *flags):
        (path := tmp_path / "duel.fight").write_text(text, "utf-8")
        return tenzone("solve", path, *flags)

    return command


def test_json_gives_each_sides_chance_and_the_best_move(solve):
    found = json.loads(solve(DUEL, "--json", "--lang", "it").out)
    assert list(found["wins"]) == ["Ada", "Horde"]
    assert sum(found["wins"].values()) + found["draw"] == pytest.approx(1)
    assert set(found["options"]) == {"attack", "defend", "rest", "heal", "flee"}
    assert found["options"][found["best"]] == max(found["options"].values()) == found["wins"]["Ada"]


def test_two_computers_have_no_best_move_even_if_the_seed_has_ended_their_fight(solve):
    text = DUEL.replace("fate: 1", "ai: coward").replace("dice: table", "seed: x")
    found = json.loads(solve(text, "--json").out)
    assert (found["best"], found["options"]) == (None, {})
    assert 0 < found["wins"]["Horde"] < 1
    assert "best" not in solve(text).out


def test_it_goes_from_the_last_post_and_the_text_says_the_same(solve):
    text = DUEL + "Ada: <defend> <rolled 1 1>\n"
    found, told = json.loads(solve(text, "--json").out), solve(text).out
    assert list(found["options"]) == ["reroll", "keep"]
    assert "\nThe best move is <reroll>." in told
    for chance in (*found["wins"].values(), found["draw"], *found["options"].values()):
        assert f"{chance:.4%}" in told


@pytest.mark.parametrize(
    ("post", "status", "said"), [("<yield>", 2, "--from-start"), ("<reroll>", 1, "reroll")]
)
def test_an_ended_or_refused_thread_is_only_solved_from_the_start(solve, post, status, said):
    result = solve(f"{DUEL}Ada: {post}\n")
    assert (result.status, result.out) == (status, "")
    assert said in result.err
    assert solve(f"{DUEL}Ada: {post}\n", "--from-start").out == solve(DUEL).out


@pytest.mark.parametrize(
    "text",
    [
        DUEL.replace("ai: brute, ", ""),
        DUEL.replace("life: 9", "life: 10000"),
        (EXAMPLES / "wounds.fight").read_text("utf-8"),
    ],
    ids=["two people", "too big", "not a duel"],
)
def test_what_it_cannot_solve_points_to_simulate(solve, text):
    result = solve(text, "--lang", "en")
    assert (result.status, result.out) == (2, "")
    assert "tenzone simulate" in result.err
