import pytest


def test_an_attack_waits_for_its_targets_turn(fight):
    fight.post("Ada", "<attack Wave at Bo>")
    assert (fight["Bo"].pending, fight["Bo"].life) == (1, 100)


def test_a_phase_may_hold_attacks_on_several_targets(melee):
    melee.post("Ada", "<Jab at Bo> <Jab at Cy> <Hook at Cy>")
    assert (melee["Bo"].pending, melee["Cy"].pending) == (1, 2)


def test_a_target_must_be_named_among_several(melee):
    refusal = melee.refusal("Ada", "<Jab>")
    assert (refusal.code, refusal.suggestion) == ("bad-target", "<attack Jab at Bo>")


def test_oneself_and_those_who_are_out_are_no_targets(melee):
    melee.post("Cy", "<yield>")
    assert melee.refuses("Ada", "<Jab at Ada>") == "bad-target"
    assert melee.refuses("Ada", "<Jab at Cy>") == "bad-target"


@pytest.mark.parametrize(
    "tag", ["<Wave>", "<use Wave>", "<attack Wave>", "<attack Bo with Wave>", "<attack with Wave>"]
)
def test_ways_to_write_an_attack(fight, tag):
    fight.post("Ada", tag)
    assert "Ada attacks Bo with Wave (Limit 3/6)" in fight.text


def test_a_supports_name_alone_uses_it(fight):
    fight.post("Ada", "<Haste>")
    assert fight["Ada"].speed == 30


def test_a_shouted_technique_is_speech(fight):
    fight.post("Ada", "«Flame!»")
    assert (fight["Bo"].pending, fight.waiting_for) == (0, ["Ada"])


def test_a_joined_support_adds_its_power(fight):
    fight.post("Ada", "<attack Hook + Rage + Focus>")
    assert "Rage 5 + Focus 3 = 16" in fight.text
    fight.post("Bo", "<take>")
    assert fight["Bo"].life == 84


def test_a_support_in_its_own_tag_adds_no_power_and_the_ruling_says_so(fight):
    fight.post("Ada", "<use Rage> <attack Hook>")
    assert "The power of Rage adds to nothing" in fight.text
    fight.post("Bo", "<take> <Haste>")
    assert fight["Bo"].life == 92
    assert "adds to nothing" not in fight.text


def test_each_of_several_hits_has_the_full_power(fight):
    fight.post("Ada", "<Darts + Rage>")
    assert fight["Bo"].pending == 2
    fight.post("Bo", "<take x2>")
    assert fight["Bo"].life == 80


def test_a_technique_costs_its_chakra_at_each_use(pair):
    fight = pair(7)
    fight.post("Ada", "<Flame> <Flame>")
    fight.post("Bo", "<defend Shell> <defend Shell>")
    assert (fight["Ada"].chakra, fight["Bo"].chakra) == (80, 80)


def test_the_last_chakra_may_be_spent(pair):
    fight = pair(ada={"chakra": 10})
    fight.post("Ada", "<Flame>")
    assert fight["Ada"].chakra == 0


def test_chakra_is_counted_across_the_whole_turn(pair):
    fight = pair(bo={"chakra": 19})
    fight.post("Ada", "<Jab>")
    refusal = fight.refusal("Bo", "<defend Shell> <Flame>")
    assert refusal.code == "no-chakra"
    assert "costs 10 chakra, and by then Bo has 9" in refusal.message


def test_only_known_techniques_may_be_used(pair):
    fight = pair(ada={"knows": ["Jab"]}, bo={"knows": []})
    assert fight.refuses("Ada", "<Hook>") == "unknown-technique"
    assert fight.refuses("Ada", "<Jab + Rage>") == "unknown-technique"
    fight.post("Ada", "<Jab>")
    assert fight.refuses("Bo", "<Block>") == "unknown-technique"


def test_a_name_that_the_catalogue_lacks_is_unreadable(fight):
    assert fight.refuses("Ada", "<attack Frostbite at Bo>") == "unreadable-move"


@pytest.mark.parametrize("tag", ["<use Wall>", "<attack Block>", "<use Brace>", "<Jab + Brace>"])
def test_defensive_kinds_are_not_for_the_active_phase(fight, tag):
    assert fight.refuses("Ada", tag) == "wrong-phase"


def test_a_defence_written_with_use_is_pointed_to_defend(fight):
    fight.post("Ada", "<Jab>")
    refusal = fight.refusal("Bo", "<use Wall> <Jab>")
    assert (refusal.code, refusal.suggestion) == ("wrong-phase", "<defend Wall> <Jab>")


def test_plus_does_not_join_two_attacks(fight):
    refusal = fight.refusal("Ada", "<Jab + Hook>")
    assert (refusal.code, refusal.suggestion) == ("wrong-move", "<attack Jab> <attack Hook>")


def test_a_count_does_not_repeat_an_attack(fight):
    refusal = fight.refusal("Ada", "<Jab x2>")
    assert (refusal.code, refusal.suggestion) == ("wrong-move", "<Jab> <Jab>")


def test_a_support_is_no_attack(fight):
    assert fight.refuses("Ada", "<attack Rage>") == "wrong-move"


def test_a_support_works_only_on_its_user(fight):
    assert fight.refuses("Ada", "<use Haste on Bo>") == "bad-target"


def test_pass_goes_with_no_technique_and_comes_once(fight):
    assert fight.refuses("Ada", "<pass> <Jab>") == "wrong-move"
    assert fight.refuses("Ada", "<pass> <pass>") == "wrong-move"


def test_tags_are_sorted_into_their_phases(fight):
    fight.post("Ada", "<Jab>")
    fight.post("Bo", "<Hook> <defend Block>")
    assert fight.text.index("Upkeep") < fight.text.index("Defence") < fight.text.index("Active")


@pytest.mark.parametrize(
    ("power", "damage"),
    [
        ("7", 7),
        ("5*limit", 10),
        ("speed + dexterity", 25),
        ("life - chakra + 1", 21),
        ("frz + 3", 12),
        ("limit - 9", 0),
    ],
)
def test_power_may_name_the_techniques_limit_and_the_users_values(pair, power, damage):
    smash = {"kind": "attack", "limit": 2, "power": power}
    fight = pair(ada={"chakra": 80, "stats": {"FRZ": 9}}, extra={"Smash": smash})
    fight.post("Ada", "<Smash>")
    fight.post("Bo", "<take>")
    assert fight["Bo"].life == 100 - damage


def test_a_power_that_names_a_value_the_user_lacks_is_refused(pair):
    fight = pair(extra={"Smash": {"kind": "attack", "limit": 1, "power": "frz"}})
    refusal = fight.refusal("Ada", "<Smash>")
    assert (refusal.code, "“frz”" in refusal.message) == ("bad-dice", True)


def test_several_hits_share_one_roll(pair):
    fight = pair(extra={"Hail": {"kind": "attack", "limit": 1, "power": "d6", "hits": 3}})
    fight.post("Ada", "<Hail> <rolled 5>")
    fight.post("Bo", "<take x3>")
    assert fight["Bo"].life == 85


def test_a_support_may_be_joined_again_for_its_limit_and_chakra_each_time(pair):
    fight = pair(extra={"Edge": {"kind": "support", "limit": 2, "power": 3, "cost": 7}})
    assert fight.refuses("Ada", "<Darts + Edge + Edge + Edge>") == "over-limit"
    fight.post("Ada", "<Darts + Edge + Edge>")
    fight.post("Bo", "<Block + Focus + Focus> <take>")
    assert (fight["Ada"].chakra, fight["Bo"].life) == (86, 100 - (11 - 9) - 11)
