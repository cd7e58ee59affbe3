"""The full brain's tables, and the header rows that replace them."""

import hashlib
from itertools import product

import pytest

from tenzone.rules.duel import brains

ATTACK, DEFEND, REST, FLEE = [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]
LIVES = {"strong": "21/40", "wounded": "20/40", "dying": "10/40"}
BREATHS = {"fresh": "8/15", "tired": "7/15", "gasping": "3/15"}


@pytest.fixture
def decide(duel):
    """The ruling of a round in which Ada rests and a brute with these rows rolls `face`."""

    def play(rows, face=1, ada=(), **bo):
        fight = duel(ada, {"ai": "brute", **bo}, brains={"brute": rows})
        fight.post("Ada", f"<rest> <rolled 1> <rolled Bo {face} 1 1>")
        return fight.text

    return play


def test_the_full_brain_is_the_default_and_rolls_a_d20(duel):
    fight = duel(bo={"ai": "tactician"})
    fight.post("Ada", "<rest> <rolled 1>")
    assert fight.status.dice_owed == {"Bo": ("d20",)}


@pytest.mark.parametrize("profile", ["brute", "defender", "coward", "tactician", "desperate"])
def test_every_cell_of_our_tables_fits_a_d20(profile):
    assert [sum(weights) for weights in brains.table(profile)] == [20] * 27


@pytest.mark.parametrize(
    ("face", "action"),
    list(enumerate(["attacks"] * 2 + ["defends"] * 3 + ["rests"] + ["flees"] * 2, 1)),
)
def test_each_action_has_as_many_faces_as_its_weight(decide, face, action):
    assert f"Bo {action}" in decide({"any any any": [2, 3, 1, 2]}, face)


def test_the_ruling_shows_the_die_and_each_share_of_it(decide):
    text = decide({"any any any": [3, 0, 1, 2]}, face=4)
    assert "d6 roll 4 (attack 1–3, rest 4, flee 5–6)" in text


@pytest.mark.parametrize(("own", "enemy", "wind"), list(product(LIVES, LIVES, BREATHS)))
def test_own_life_enemy_life_and_breath_pick_the_cell(decide, own, enemy, wind):
    rows = {"any any any": REST, f"{own} {enemy} {wind}": DEFEND}
    text = decide(rows, ada={"life": LIVES[enemy]}, life=LIVES[own], breath=BREATHS[wind])
    assert "Bo defends" in text


@pytest.mark.parametrize("breath", ["4/4", "4/100"])
def test_breath_is_banded_by_amount(decide, breath):
    assert "Bo defends" in decide({"any any tired": DEFEND}, breath=breath)


def test_cells_that_no_row_covers_stay_ours(decide):
    assert "d20 roll 1 (attack 1–20)" in decide({"dying any any": FLEE})


def test_a_later_row_overrides_an_earlier_one(decide):
    assert "Bo flees" in decide({"strong strong fresh": REST, "any any any": FLEE})


def test_rows_change_only_their_own_profile_and_their_own_fight(decide):
    assert "d20 roll 1" in decide({"any any any": FLEE}, ai="desperate")
    assert "Bo attacks" in decide({})


def test_a_simple_brain_ignores_the_tables(decide):
    assert "Bo attacks" in decide({"any any any": FLEE}, face=9, brain="simple")


def test_no_row_lets_it_act_without_breath(decide):
    assert "Bo rests" in decide({"any any any": ATTACK}, breath="0/15")


@pytest.mark.parametrize(
    ("row", "english"),
    [
        ("in forza in forza fresco", "strong strong fresh"),
        ("Ferito, In forza, Stanco", "wounded strong tired"),
        ("moribondo qualsiasi ansimante", "dying any gasping"),
        ("fort blessé frais", "strong wounded fresh"),
        ("mourant tout fatigue", "dying any tired"),
        ("forte dying haletant", "strong dying gasping"),
    ],
)
def test_rows_may_be_in_italian_or_french(row, english):
    assert brains.cells_of(row) == brains.cells_of(english)


@pytest.mark.parametrize(
    "row", ["any any", "any any any any", "fresh any any", "any any dying", "any brave any"]
)
def test_a_row_is_two_states_of_life_and_one_of_breath(mistakes, row):
    assert f"brute > {row}: a row is three words" in mistakes(brains={"brute": {row: ATTACK}})


@pytest.mark.parametrize("weights", [[1, 2, 3], [1, 2, 3, 4, 5], [0, 0, 0, 0], "1 2 3 4"])
def test_a_row_has_four_weights_and_not_all_are_zero(mistakes, weights):
    assert "four weights" in mistakes(brains={"brute": {"any any any": weights}})


@pytest.mark.parametrize("weight", [-1, 1001, "1.5", "many"])
def test_a_weight_is_a_whole_number(mistakes, weight):
    assert "from 0 to 1000" in mistakes(brains={"brute": {"any any any": [weight, 1, 1, 1]}})


def test_a_table_belongs_to_one_of_the_five_profiles(mistakes):
    assert "“berserker” is not one of" in mistakes(brains={"berserker": {"any any any": ATTACK}})


def test_a_profile_can_not_have_two_tables_under_two_names(mistakes):
    tables = {"brute": {"any any any": ATTACK}, "bruto": {"dying any any": FLEE}}
    assert "bruto: this is the same key as “brute”" in mistakes(brains=tables)


def test_our_tables_are_those_that_saved_duels_were_played_with():
    """A fight file holds only its own rows, so a change to ours would rewrite its past."""
    tables = [brains.table(profile) for profile in brains.STARTER]
    assert hashlib.sha256(repr(tables).encode()).hexdigest()[:16] == "7241d4b6c73c3864"
