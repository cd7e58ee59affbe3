import json
from fractions import Fraction

import pytest

from tenzone import Fight

REACTION = """---
rules: reaction
fighters:
  Aldo: {strength: 5, dexterity: 4, stamina: 3, main: {name: sword, damage: 6}}
  Bruna: {strength: 3, dexterity: 6, stamina: 2}
---
"""
WOUNDS = """---
rules: wounds
fighters:
  Sae: {strength: d8, vigor: d8, fighting: d8}
  Demon: {strength: d12, vigor: d4, parry: 4, extra: true}
---
"""


@pytest.fixture
def odds(tenzone):
    def answer(*arguments):
        result = tenzone("odds", *arguments, "--json")
        assert (result.status, result.err) == (0, "")
        return json.loads(result.out)

    return answer


@pytest.fixture
def file(tmp_path):
    def written(text):
        (path := tmp_path / "bout.txt").write_text(text, "utf-8")
        return path

    return written


def test_json_has_numbers_and_fractions(odds):
    found = odds("d2", "+", "d2")
    assert (found["mean"], found["cut_off"]) == (3, 0)
    assert found["distribution"] == {"2": 0.25, "3": 0.5, "4": 0.25}
    assert found["exact"] == {
        "mean": "3",
        "distribution": {"2": "1/4", "3": "1/2", "4": "1/4"},
        "at_least": {"2": "1", "3": "3/4", "4": "1/4"},
    }


def test_only_what_the_cut_left_alone_is_called_exact(odds):
    found = odds("max(d8!, d6!)", "--against", "d6!")
    exact = found["exact"]
    assert (exact["at_least"]["4"], exact["at_least"]["8"]) == ("13/16", "71/288")
    assert set(exact) == {"distribution", "at_least"}
    assert set(exact["distribution"]) < set(found["distribution"])
    assert 0 < found["cut_off"] < 1e-12


def test_against(odds):
    assert odds("4d10>=7", "--against", "4d10>=7")["exact"]["tie"] == "21869/78125"
    found = odds("-d2", "--against", "-d4")
    assert (found["win"], found["tie"], found["lose"]) == (5 / 8, 2 / 8, 1 / 8)


def test_a_fraction_may_have_thousands_of_digits(odds):
    assert odds("d10!>=50001")["exact"]["distribution"]["1"] == "1/1" + "0" * 5000


def test_the_cut_is_stated_if_there_is_one(tenzone):
    assert "Cut off from exploding dice: a chance of 6e-14" in tenzone("odds", "d6!").out
    assert "Cut off" not in tenzone("odds", "d6").out


def test_figures_follow_the_language(tenzone):
    out = tenzone("odds", "d4", "--lang", "it").out
    assert "2,50" in out
    assert "25,00%" in out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "can't be rolled"),
        (["d6/(d2-1)"], "divide by zero"),
        (["d6", "--against", "1000d1000000"], "too large for exact odds"),
        (["d6+" * 2000], "at most 1000 dice"),
        (["d6", "--as", "Aldo"], "Give a fight file and a move"),
        (["absent.fight"], "Give a fight file and a move"),
        (["absent.fight", "attack"], "no such file"),
    ],
)
def test_mistakes(tenzone, arguments, said):
    result = tenzone("odds", *arguments)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_a_move_can_be_given_in_several_ways(odds, file):
    path = file(REACTION)
    found = odds(path, "<strike torso>")
    assert found == odds(path, "colpisce", "busto", "--as", "aldo")
    undefended, parried, *_ = found["attacks"]
    missed = float(Fraction(6, 10) ** 5)
    assert undefended["damage"] == pytest.approx({"0": missed, "8": 1 - missed})
    assert odds(path, "strike torso", "--against", "<parry>")["attacks"] == [parried]


def test_a_move_in_wounds(odds, tenzone, file):
    found = odds(path := file(WOUNDS), "attack")
    assert found["miss"] == 3 / 16
    down = found["stun"] + sum(found["wounds"].values())
    assert found["miss"] + found["no_effect"] + down == pytest.approx(1)
    assert f"The extra goes down: {down:.2%}" in tenzone("odds", path, "attack").out


def test_an_illegal_move_gets_the_referees_refusal(tenzone, file):
    result = tenzone("odds", file(REACTION), "<parry>")
    assert (result.status, result.err) == (
        2,
        Fight(REACTION).check("Aldo", "<parry>").message + "\n",
    )


def test_a_file_with_a_refused_post_has_no_last_post(tenzone, file):
    result = tenzone("odds", file(REACTION + "Bruna: <parry>\n"), "strike head")
    assert (result.status, result.out) == (1, "")


@pytest.mark.parametrize("rules", ["duel", "limit"])
def test_the_other_systems_point_to_the_whole_fight(tenzone, file, rules):
    result = tenzone("odds", file(tenzone("new", rules).out), "attack")
    assert result.status == 2
    assert "tenzone simulate" in result.err
