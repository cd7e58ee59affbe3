import pytest
from ringside import Ringside
from sheets import ALDO, BRUNA

from tenzone import Fight

HIT = "<strike Bruna torso> <rolled 7 1 1 1 1>"


@pytest.fixture
def fight():
    return Ringside("reaction", {"Aldo": ALDO, "Bruna": BRUNA})


@pytest.fixture
def melee():
    return Ringside(
        "reaction",
        {
            "Aldo": {**ALDO, "side": "red"},
            "Caio": {**ALDO, "side": "Red"},
            "Bruna": BRUNA,
            "Dora": {**BRUNA, "later": True},
        },
    )


def test_story_is_accepted_from_anyone_at_any_time(fight):
    assert fight.post("Bruna", "She waits.").text == ""
    assert fight.waiting_for == ["Aldo"]


@pytest.mark.parametrize(
    "tag", ["set Aldo life 9", "join Aldo", "remove Bruna", "skip Aldo", "award Aldo 2", "end Aldo"]
)
def test_the_masters_moves_are_not_a_fighters(fight, tag):
    assert fight.refuses("Aldo", f"<{tag}>") == "master-only"


@pytest.mark.parametrize("tag", ["<pass>", "<yield>"])
def test_a_fighters_moves_are_not_the_masters(fight, tag):
    assert fight.refuses("Master", tag) == "wrong-move"


@pytest.mark.parametrize("name", ["Master", "GM", "fato", "MJ", "Oracle"])
def test_the_master_has_several_names(name):
    fight = Ringside("reaction", {"Aldo": ALDO, "Bruna": BRUNA}, master="Oracle")
    assert fight.post(name, "<award Aldo 1>").author == "Oracle"


def test_a_fighter_may_take_one_of_the_masters_names():
    fight = Ringside("reaction", {"Fato": ALDO, "Bruna": BRUNA})
    assert fight.refuses("Fato", "<award Fato 1>") == "master-only"


def test_a_post_is_refused_whole(fight):
    assert fight.refuses("Master", "<set Aldo life 1> <join Aldo>") == "bad-target"


def test_set_changes_a_resource_or_a_sheet_value(fight):
    fight.master("<set Bruna life 20> <set Aldo strength 9> <set Aldo main damage 2>")
    fight.post("Aldo", HIT)
    fight.post("Bruna", "<take>")
    assert fight["Bruna"].life == 14


def test_set_takes_current_and_most(fight):
    fight.master("<set Aldo life 4/40>")
    assert "life 4/40" in fight.status.text


def test_set_refuses_a_value_that_the_sheet_would(fight):
    refusal = fight.refusal("Master", "<set Aldo strength -2>")
    assert (refusal.code, "0 to" in refusal.message) == ("bad-value", True)


def test_the_rules_apply_to_what_is_set(fight):
    fight.master("<set Aldo life -1>")
    assert (fight["Aldo"].out, fight.status.winner) == ("wounded", "Bruna")


def test_two_felled_by_one_post_is_a_draw(fight):
    fight.master("<set Aldo life -1> <set Bruna life -1>")
    assert (fight.status.over, fight.status.winner) == (True, None)


def test_a_side_set_in_mid_fight_can_be_named_the_winner(melee):
    melee.master("<set Caio side Night Watch>")
    melee.master("<end night watch>")
    assert melee.status.winner == "Night Watch"


def test_a_side_that_an_undo_brings_back_can_be_named_the_winner(melee):
    melee.master("<set Aldo side blue> <set Caio side blue>")
    melee.master("<undo>")
    melee.master("<end red>")
    assert melee.status.winner == "red"


def test_sides_that_differ_in_case_are_one(melee):
    assert melee["Caio"].side == "red"


def test_a_later_fighter_joins_as_the_next_round_starts(melee):
    melee.master("<join Dora>")
    assert melee["Dora"].out == "later"
    melee.master("<skip Aldo> <skip Caio>")
    assert (melee["Dora"].out, melee.status.round) == (None, 2)


def test_someone_out_is_no_target(melee):
    assert melee.refuses("Aldo", "<strike Dora torso>") == "bad-target"
    assert melee.refuses("Aldo", "<strike Aldo torso>") == "bad-target"
    assert melee.refuses("Aldo", "<strike Caio torso>") == "bad-target"


def test_a_side_fights_on_while_anyone_is_left(melee):
    melee.master("<remove Aldo>")
    assert (melee["Aldo"].out, melee.waiting_for) == ("removed", ["Caio"])
    melee.post("Caio", "<yield>")
    assert (melee["Caio"].out, melee.status.winner) == ("yielded", "Bruna")


def test_one_may_yield_out_of_turn_and_while_dice_are_owed(fight):
    fight.post("Aldo", "<strike torso>")
    fight.post("Bruna", "<take>")
    fight.post("Bruna", "<yield>")
    assert (fight.status.winner, fight.status.dice_owed) == ("Aldo", {})


def test_skip_needs_someone_who_is_waited_for(fight):
    assert fight.refuses("Master", "<skip Bruna>") == "not-your-turn"


def test_skips_follow_one_another_across_rounds(fight):
    fight.master("<skip Aldo> <skip Bruna> <skip Aldo>")
    assert (fight.status.round, fight.waiting_for) == (4, ["Bruna"])


def test_awards_are_totalled_in_the_final_report(fight):
    fight.master("<award Aldo 2>")
    fight.master("<end>")
    fight.master("<award Aldo 3>")
    assert fight["Aldo"].experience == 5
    assert "experience 5" in fight.status.text


@pytest.mark.parametrize(
    ("tag", "winner"), [("<end>", None), ("<end RED>", "red"), ("<end Caio>", "red")]
)
def test_the_master_ends_a_fight(melee, tag, winner):
    melee.master(tag)
    assert (melee.status.over, melee.status.winner, melee.waiting_for) == (True, winner, [])


@pytest.mark.parametrize("tag", ["<set Aldo life 1>", "<rolled Aldo 3>", "<end>", "<skip Aldo>"])
def test_little_works_once_the_fight_is_over(fight, tag):
    fight.master("<end>")
    assert fight.refuses("Master", tag) == "fight-over"


def test_story_rolls_and_undo_work_once_the_fight_is_over(fight):
    fight.master("<end>")
    assert "Free roll" in fight.post("Aldo", "Well fought. <roll 2d6>").text
    fight.master("<undo>")
    assert not fight.status.over


def test_undo_takes_back_faces_but_not_story(fight):
    fight.post("Aldo", HIT)
    fight.post("Bruna", "<rolled 9 9 9 9>")
    fight.post("Bruna", "Hm. <roll d6>")
    fight.master("<undo>")
    fight.post("Bruna", "<parry>")
    assert fight.status.dice_owed == {"Bruna": ("4d10",)}


def test_undo_may_be_repeated_and_followed_in_one_post(fight):
    fight.post("Aldo", HIT)
    fight.post("Bruna", "<take>")
    fight.master("<undo> <undo> <set Aldo life 1>")
    assert (fight["Aldo"].effort, fight["Aldo"].life, fight["Bruna"].life) == (18, 1, 12)
    fight.master("<undo>")
    assert (fight["Aldo"].effort, fight["Aldo"].life) == (18, 13)
    assert len(fight.fight.rulings()) == 5


def test_undo_comes_first_in_its_post(fight):
    fight.post("Aldo", HIT)
    assert fight.refuses("Master", "<set Aldo life 1> <undo>") == "wrong-move"


def test_an_undone_roll_is_not_dealt_again():
    fight = Ringside("reaction", {"Aldo": ALDO, "Bruna": BRUNA}, dice="seed", seed="s")
    fight.post("Aldo", "<strike torso>")
    first = fight.post("Bruna", "<dodge>").text.split("\n")[1:-1]
    fight.master("<undo>")
    assert fight.post("Bruna", "<dodge>").text.split("\n")[1:-1] != first


def test_a_fighters_undo_needs_every_person(fight):
    fight.post("Aldo", HIT)
    assert "still needs Bruna" in fight.post("Aldo", "<undo>").text
    fight.post("Aldo", "<undo>")
    assert fight.waiting_for == ["Bruna"]
    fight.post("Bruna", "Very well. <undo>")
    assert (fight.waiting_for, fight["Aldo"].effort) == (["Aldo"], 18)


def test_another_move_ends_a_proposal(fight):
    fight.post("Bruna", "<end>")
    fight.post("Aldo", "<pass>")
    fight.post("Aldo", "<end>")
    assert not fight.status.over


def test_a_proposal_needs_those_who_have_left_but_not_those_to_come(melee):
    melee.post("Caio", "<yield>")
    melee.post("Aldo", "<end>")
    melee.post("Bruna", "<end>")
    assert not melee.status.over
    melee.post("Caio", "<end>")
    assert (melee.status.over, melee.status.winner) == (True, None)


def test_a_fight_with_no_person_plays_itself_out_to_a_draw():
    harmless = {"life": 5, "to_hit": 1, "to_stop": 1, "damage": 0}
    status = Fight({"rules": "reaction", "fighters": {"A": harmless, "B": harmless}}).status()
    assert (status.over, status.winner, status.round) == (True, None, 1000)


def test_a_free_roll_may_name_sheet_values_and_leaves_the_queue_alone(fight):
    fight.post("Aldo", "<rolled 7 1 1 1 1>")
    assert "strength 5" in fight.post("Aldo", "<roll 1d1 + forza>").text
    assert "= 6" in fight.text
    fight.post("Aldo", "<strike torso>")
    fight.post("Bruna", "<take>")
    assert fight["Bruna"].life == 4


@pytest.mark.parametrize("dice", ["2d0", "1001d6", "d6+luck", "2d"])
def test_a_free_roll_of_bad_dice_is_refused(fight, dice):
    assert fight.refuses("Aldo", f"<roll {dice}>") == "bad-dice"


def test_free_rolls_differ_from_one_another(fight):
    texts = [fight.post("Aldo", "<roll d1000000> <roll d1000000>").text for _ in range(2)]
    assert len({line for text in texts for line in text.split("\n") if "Free" in line}) == 4


def test_set_takes_a_value_and_not_a_change(fight):
    refusal = fight.refusal("Master", "<set Aldo effort +3>")
    assert (refusal.code, refusal.suggestion) == ("bad-value", "<set Aldo effort 18>")


def test_an_unknown_key_to_set_is_answered_with_the_known_ones(fight):
    assert "stamina" in fight.refusal("Master", "<set Aldo mana 3>").message


def test_no_move_follows_a_yield(fight):
    assert fight.refuses("Aldo", "<yield> <strike head>") == "wrong-move"


def test_a_side_that_never_joined_cannot_win_or_be_removed(melee):
    assert melee.refuses("Master", "<end Dora>") == "bad-target"
    assert "remove" not in melee.refusal("Master", "<remove Dora>").suggestion
