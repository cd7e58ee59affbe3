"""When the computer decides, and its simple brain."""

import pytest


@pytest.fixture
def decide(duel):
    """The ruling of a round in which Ada rests and a simple brain rolls `d10`."""

    def play(profile, d10, life="30", enemy="30"):
        fight = duel({"life": enemy}, {"ai": profile, "brain": "simple", "life": life})
        fight.post("Ada", f"<rest> <rolled 1> <rolled Bo {d10} 1 1>")
        return fight.text

    return play


@pytest.mark.parametrize(
    ("d10", "action"),
    list(enumerate(["flees"] * 2 + ["rests"] * 2 + ["defends"] * 3 + ["attacks"] * 3, 1)),
)
def test_the_total_picks_the_action(decide, d10, action):
    assert f"Bo {action}" in decide("coward", d10, life="15/30")


def test_a_total_below_zero_flees(decide):
    assert "Bo flees" in decide("coward", 1, life="7/30")


@pytest.mark.parametrize(
    ("profile", "instinct"),
    [("brute", 4), ("defender", 1), ("coward", 0), ("tactician", 2), ("desperate", 3)],
)
def test_each_profile_adds_its_instinct(decide, profile, instinct):
    assert "Bo attacks" in decide(profile, 8 - instinct, life="15/30")
    assert "Bo defends" in decide(profile, 7 - instinct, life="15/30")


@pytest.mark.parametrize(("life", "state"), [(21, 1), (20, 0), (11, 0), (10, -2)])
def test_state_changes_at_half_and_at_a_quarter_of_life(decide, life, state):
    assert "Bo attacks" in decide("coward", 8 - state, life=f"{life}/40")
    assert "Bo defends" in decide("coward", 7 - state, life=f"{life}/40")


@pytest.mark.parametrize(
    ("enemy", "action"), [("49/100", "attacks"), ("50/100", "defends"), ("6/10", "defends")]
)
def test_the_life_bonus_needs_the_greater_share_not_the_greater_number(decide, enemy, action):
    assert f"Bo {action}" in decide("coward", 7, life="15/30", enemy=enemy)


def test_the_ruling_shows_the_sum_and_what_it_is_held_against(decide):
    text = decide("brute", 3, life="7/30", enemy="2/30")
    assert "d10 roll 3 + instinct 4 − dying 2 + ahead in life 1 = 6" in text
    assert "attack 8+, defend 5–7, rest 3–4, flee ≤2" in text


def test_the_d10_comes_before_the_dice_of_the_action(solo):
    solo.post("Ada", "<rest> <rolled 1>")
    assert solo.status.dice_owed == {"Bo": ("d10",)}
    solo.master("<rolled 1>")
    assert solo.status.dice_owed == {"Bo": ("d4", "d6!")}


def test_it_decides_only_once_the_persons_roll_is_final(solo):
    solo.post("Ada", "<attack> <rolled 1 1>")
    assert (solo.waiting_for, solo.status.dice_owed) == (["Ada"], {})
    solo.post("Ada", "<keep>")
    assert solo.waiting_for == ["Bo"]


@pytest.mark.parametrize(
    "move", ["<attack> <keep> <rolled 8 5>", "<heal> <rolled 6 6>", "<flee> <rolled 1>"]
)
def test_it_goes_by_life_as_the_round_started(duel, move):
    fight = duel({"life": "15/30"}, {"ai": "coward", "brain": "simple", "life": "16/30"})
    fight.post("Ada", f"{move} <rolled Bo 6 1 1>")
    assert "strong 1 + ahead in life 1 = 8" in fight.text


def test_it_pays_breath_like_a_person_and_never_rerolls(solo):
    solo.post("Ada", "<rest> <rolled 1> <rolled Bo 9 7 2>")
    assert (solo["Ada"].life, solo["Bo"].breath, solo.status.round) == (21, 8, 2)


@pytest.mark.parametrize("brain", ["simple", "full"])
@pytest.mark.parametrize("breath", [0, -4])
def test_without_breath_it_rests_and_rolls_nothing_to_decide(duel, brain, breath):
    fight = duel(bo={"ai": "brute", "brain": brain, "breath": f"{breath}/15"})
    fight.post("Ada", "<rest> <rolled 1> <rolled Bo 5>")
    assert fight["Bo"].breath == breath + 5
    assert "must rest" in fight.text


def test_it_can_faint(duel):
    fight = duel(bo={"ai": "brute", "brain": "simple", "breath": "1/15"})
    fight.post("Ada", "<rest> <rolled 1> <rolled Bo 9 6 1>")
    assert (fight["Bo"].out, fight.status.winner) == ("fainted", "Ada")


def test_nobody_posts_its_moves(solo):
    assert solo.refuses("Bo", "<attack>") == "not-your-turn"


def test_it_may_take_the_first_seat(duel):
    fight = duel({"ai": "brute", "brain": "simple"})
    assert fight.waiting_for == ["Bo"]
    fight.post("Bo", "<rest> <rolled 1> <rolled Ada 9 5 3>")
    assert fight["Bo"].life == 22


def test_two_computers_fight_it_out_at_once(duel):
    assert duel({"ai": "brute"}, {"ai": "tactician"}, dice="seed").status.over


def test_two_computers_that_never_strike_draw_after_a_thousand_rounds(duel):
    idle = {"coward": {"any any any": [0, 0, 1, 0]}}
    status = duel({"ai": "coward"}, {"ai": "coward"}, dice="seed", brains=idle).status
    assert (status.over, status.winner, status.round) == (True, None, 1000)


def test_its_guard_costs_its_lowest_die(solo):
    solo.post("Ada", "<rest> <rolled 1> <rolled Bo 1 2 5>")
    assert ("Bo defends" in solo.text, solo["Bo"].breath) == (True, 13)


@pytest.mark.parametrize(("skill", "out", "winner"), [(4, "dead", "Ada"), (5, "fled", None)])
def test_its_flight_is_a_draw_unless_it_dies_of_it(duel, skill, out, winner):
    fight = duel(bo={"ai": "coward", "brain": "simple", "life": "8/30"})
    fight.post("Ada", f"<rest> <rolled 1> <rolled Bo 1 {skill}>")
    assert (fight["Bo"].out, fight.status.over, fight.status.winner) == (out, True, winner)


def test_the_hero_wins_by_a_blow_that_takes_its_last_life(duel):
    fight = duel(bo={"ai": "coward", "brain": "simple", "life": "8/30"})
    fight.post("Ada", "<attack> <keep> <rolled 5 3> <rolled Bo 3 1>")
    assert (fight["Bo"].out, fight.status.winner) == ("dead", "Ada")
