"""The roll to hit, and the damage roll."""

import pytest


def test_an_attack_hits_on_the_parry(fight):
    fight.post("Sae", "<attack> <rolled 5 1> <rolled 1 1>")
    assert "5 against parry 5: a hit" in fight.text


def test_an_attack_below_the_parry_misses(fight):
    fight.post("Sae", "<attack> <rolled 4 4>")
    assert "a miss" in fight.text
    assert fight.waiting_for == ["Demon"]


def test_the_higher_of_the_trait_and_the_bonus_die_counts(fight):
    fight.post("Sae", "<attack> <rolled 2 5>")
    assert "= 5 against parry 5" in fight.text


@pytest.mark.parametrize(("faces", "total"), [("8 8 1 2", 17), ("1 6 6 2", 14)])
def test_both_dice_explode(fight, faces, total):
    fight.post("Sae", f"<attack> <rolled {faces}>")
    assert f"= {total} against" in fight.text


@pytest.mark.parametrize(("faces", "damage"), [("1 6 2", 3), ("8 1 1", 5), ("8 5 1", 7)])
def test_each_4_over_the_parry_adds_2_damage(fight, faces, damage):
    fight.post("Sae", f"<attack> <rolled {faces}> <rolled 1 1>")
    assert f"{damage} against toughness 8" in fight.text


def test_a_ranged_attack_needs_4(start):
    fight = start("Bandit Tomoya")
    fight.post("Bandit", "<attack> <rolled 4>")
    assert fight["Tomoya"].stunned


def test_a_thrown_weapon_rolls_strength_with_the_bonus_die(start):
    fight = start(Sae={"weapon": {"bonus": 3, "ranged": True}})
    fight.post("Sae", "<attack> <rolled 4 1> <rolled 1 5>")
    assert "strength 5 + weapon 3 = 8" in fight.text


def test_a_thrown_weapon_may_spend_nindo(start):
    fight = start(Sae={"weapon": {"bonus": 3, "ranged": True}})
    fight.post("Sae", "<attack nindo> <rolled 4 1> <rolled 1 2 5 1>")
    assert "strength 5 + weapon 3 = 8" in fight.text
    assert fight["Sae"].nindo == 2


def test_an_extra_rolls_no_bonus_die(start):
    fight = start("Bandit Sae")
    fight.post("Bandit", "<attack>")
    assert fight.status.dice_owed == {"Bandit": ("d6!",)}


@pytest.mark.parametrize("wounds", [1, 2, 3])
def test_each_wound_is_minus_1_to_hit(start, wounds):
    fight = start(Sae={"wounds": wounds})
    fight.post("Sae", "<attack> <rolled 5 1>")
    assert f"− {wounds} for wounds = {5 - wounds} against parry 5: a miss" in fight.text


def test_wounds_weaken_the_strength_roll(start):
    fight = start(Sae={"wounds": 2})
    fight.post("Sae", "<attack> <rolled 7 1> <rolled 5 1>")
    assert "strength 3 + kunai 2 = 5" in fight.text


def test_damage_is_never_negative(start):
    fight = start(Demon={"wounds": 3})
    fight.master("<hit Demon Sae> <rolled Demon 1 1>")
    assert "0 against toughness 14" in fight.text


def test_a_weapons_dice_follow_the_strength_roll_and_do_not_explode(start):
    fight = start(Sae={"weapon": {"name": "sabre", "bonus": "d4"}})
    fight.post("Sae", "<attack> <rolled 5 1> <rolled 3 1 4>")
    assert "7 against toughness 8" in fight.text


@pytest.mark.parametrize(("quick", "damage"), [(False, 6), (True, 9)])
def test_an_acceleration_adds_1_or_2_if_quick(start, quick, damage):
    fight = start(Sae={"chakra": 4, "quick": quick})
    fight.post("Sae", "<attack accelerations 3> <rolled 5 1> <rolled 1 1>")
    assert f"{damage} against toughness" in fight.text
    assert fight["Sae"].chakra == 1


def test_a_miss_spends_chakra_but_no_nindo(start):
    fight = start(Sae={"chakra": 2})
    fight.post("Sae", "<attack accelerations 2 nindo> <rolled 1 1>")
    assert (fight["Sae"].chakra, fight["Sae"].nindo) == (0, 3)


def test_accelerations_need_chakra(start):
    refusal = start(Sae={"chakra": 1}).refusal("Sae", "<attack accelerations 3>")
    assert refusal.code == "no-chakra"
    assert "that is 3, and Sae has 1" in refusal.message
    assert "accelerations 1" in refusal.suggestion


def test_an_attack_takes_at_most_4_accelerations(start):
    refusal = start(Sae={"chakra": 9}).refusal("Sae", "<attack accelerations 5>")
    assert refusal.code == "too-many"
    assert "at most 4 accelerations, not 5" in refusal.message


def test_max_accelerations_moves_the_limit(start):
    fight = start(Sae={"chakra": 9}, options={"max_accelerations": 6})
    assert fight.refuses("Sae", "<attack accelerations 7>") == "too-many"
    fight.post("Sae", "<attack accelerations 6> <rolled 1 1>")
    assert fight["Sae"].chakra == 3


@pytest.mark.parametrize("faces", ["5 1 2 2", "2 2 1 5"])
def test_nindo_keeps_the_better_of_two_strength_rolls(fight, faces):
    fight.post("Sae", f"<attack nindo> <rolled 5 1> <rolled {faces}>")
    assert "strength 5 + kunai 2 = 7" in fight.text
    assert fight["Sae"].nindo == 2


def test_nindo_needs_a_point(start):
    assert start(Sae={"nindo": 0}).refuses("Sae", "<attack nindo>") == "no-nindo"


def test_fixed_damage_takes_no_degrees_accelerations_wounds_or_nindo(start):
    fight = start("Bandit Sae", Bandit={"chakra": 2, "wounds": 1})
    fight.post("Bandit", "<attack accelerations 2 nindo> <rolled 6 5>")
    assert "Fixed damage · bow 7" in fight.text
    assert (fight["Bandit"].chakra, fight["Bandit"].nindo) == (0, 3)


def test_fixed_damage_may_be_dice(start):
    fight = start("Bandit Sae", Bandit={"weapon": {"fixed": "2d6"}})
    fight.post("Bandit", "<attack> <rolled 6 1> <rolled 6 5>")
    assert "11 against toughness 14" in fight.text


@pytest.mark.parametrize("tag", ["<attack>", "<attack Sae>", "<attack Tomoya>"])
def test_an_attack_needs_one_enemy(melee, tag):
    assert melee.refuses("Sae", tag) == "bad-target"


def test_no_attack_on_someone_who_is_out(melee):
    melee.master("<remove Bandit>")
    assert melee.refuses("Sae", "<attack Bandit>") == "bad-target"


def test_tomoyas_27_against_the_demons_18(start):
    fight = start("Tomoya Demon", Demon={"armour": 10})
    fight.master("<hit Tomoya Demon degrees 2 accelerations 4> <rolled Tomoya 10 5 2>")
    assert "strength 15 + degrees 4 + accelerations 8 = 27" in fight.text
    assert "27 against toughness 18 · 9 over: a stun and 2 wounds" in fight.text
    fight.post("Demon", "<accept>")
    assert (fight["Demon"].wounds, fight["Demon"].stunned) == (2, True)


def test_the_masters_hit_uses_no_turn_no_chakra_and_no_limit(start):
    fight = start(Sae={"chakra": 1}, Demon={"armour": 9})
    fight.master("<hit Sae Demon accelerations 6> <rolled Sae 1 1>")
    assert "9 against toughness 17" in fight.text
    assert (fight["Sae"].chakra, fight.waiting_for) == (1, ["Sae"])


def test_the_masters_hit_may_spend_nindo(start):
    fight = start(Sae={"nindo": 1})
    fight.master("<hit Sae nindo> <rolled Sae 1 1 4 1>")
    assert "strength 4 + kunai 2" in fight.text
    assert fight.refuses("Master", "<hit Sae nindo>") == "no-nindo"


def test_the_masters_hit_is_on_an_enemy(melee):
    assert melee.refuses("Master", "<hit Sae Tomoya>") == "bad-target"


@pytest.mark.parametrize(
    "tag", ["<hit Sae Demon>", "<damage Demon 9>", "<heal Sae wound>", "<rest Sae 1h>"]
)
def test_the_masters_moves_are_not_for_fighters(fight, tag):
    assert fight.refuses("Sae", tag) == "master-only"
