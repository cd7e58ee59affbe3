"""The engine of effects, through the simplest system that has it. Every attack here hits."""

import pytest
from ringside import Ringside

from tenzone import Fight, HeaderError
from tenzone.core.effects import describing
from tenzone.referee.fight import session_of
from tenzone.referee.sequel import sequel

pytestmark = pytest.mark.usefixtures("skirmish")
POISON = {"Poisoned": {"turn_end": {"life": -3}}}
HIT = "<rolled 15>"


def start(row=None, conditions=POISON, ada=(), bo=(), more=(), **header):
    """Ada acts first, and `row` is the technique X."""
    fighters = {"Ada": {"life": "10/20", **dict(ada)}, "Bo": dict(bo), **dict(more)}
    techniques = {"X": row or {}, **header.pop("techniques", {})}
    fight = Ringside("skirmish", fighters, techniques=techniques, conditions=conditions, **header)
    fight.master(" ".join(f"<rolled {name} {20 - at}>" for at, name in enumerate(fighters)))
    return fight


def passes(fight, count):
    for _ in range(count):
        fight.post(fight.waiting_for[0], "<pass>")


def test_three_turns_of_poison_hurt_three_times():
    fight = start({"damage": 1, "effects": [{"give": "Poisoned", "turns": 3}]})
    fight.post("Ada", f"<use X> {HIT}")
    passes(fight, 1)
    assert (fight["Bo"].life, fight["Bo"].conditions) == (16, {"Poisoned": 2})
    passes(fight, 8)
    assert (fight["Bo"].life, fight["Bo"].conditions) == (10, {})


def test_a_miss_gives_nothing():
    fight = start({"damage": 1, "effects": [{"give": "Poisoned"}]})
    fight.post("Ada", "<use X> <rolled 2>")
    assert fight["Bo"].conditions == {}


def test_copies_add_up_to_their_most_and_keep_the_longer_time():
    fight = start(
        conditions={"Acid": {"turn_start": {"life": -1}, "adds": {"armour": -2}, "stacks": 2}}
    )
    fight.master("<give Bo Acid 5> <give Bo acid 2> <give Bo Acid for 1 turn>")
    assert (fight["Bo"].armour, fight["Bo"].conditions) == (8, {"Acid": 5})
    passes(fight, 1)
    assert fight["Bo"].life == 18


def test_a_number_stops_at_its_bound_and_comes_back_whole():
    fight = start(conditions={"Rust": {"adds": {"armour": -20}}, "Ward": {"adds": {"armour": 9}}})
    fight.master("<give Bo Rust> <give Bo Ward>")
    assert fight["Bo"].armour == 1
    fight.master("<clear Bo Ward>")
    assert fight["Bo"].armour == 0
    fight.master("<change Bo armour +1> <clear Bo Rust>")
    assert fight["Bo"].armour == 13


def test_each_term_of_a_condition_is_shown_under_its_name():
    adds = {"attack": 2, "damage": 1, "armour": 3, "defence": 1}
    fight = start({"damage": 4}, {"Blessed": {"adds": adds}})
    fight.master("<give Ada Blessed> <give Bo Blessed>")
    fight.post("Ada", f"<use X> {HIT}")
    assert "+ Blessed 2 = 20 against armour 12 + Blessed 3 + Blessed 1 = 16" in fight.text
    assert "X 4 + Blessed 1 = 5" in fight.text


def test_a_condition_ends_on_a_hit_but_not_on_the_hit_that_gives_it():
    conditions = {"Asleep": {"ends_on": "hit"}, "Unseen": {"ends_on": "attack"}}
    fight = start({"damage": 1, "effects": [{"give": "Asleep"}]}, conditions)
    fight.master("<give Ada Unseen>")
    fight.post("Ada", f"<use X> {HIT}")
    assert (fight["Ada"].conditions, fight["Bo"].conditions) == ({}, {"Asleep": None})
    passes(fight, 1)
    fight.post("Ada", "<attack> <rolled 15 1>")
    assert fight["Bo"].conditions == {}


@pytest.mark.parametrize("forbidden", ["X", "Fuoco", "attacco", "utilise"])
def test_a_row_is_forbidden_by_its_name_type_kind_or_verb(forbidden):
    fight = start({"damage": 1, "types": ["fuoco"]}, {"Mute": {"forbids": [forbidden, "pass"]}})
    fight.master("<give Ada Mute>")
    assert fight.refuses("Ada", "<use X>") == "hindered"
    passes(fight, 1)


def test_one_use_pays_once_and_rolls_once_for_all_its_targets():
    row = {"targets": "allies", "cost": {"mana": 2}, "effects": [{"change": {"life": "2d6"}}]}
    fight = start(row, ada={"resources": {"Mana": 3}}, more={"Cy": {"side": "Ada", "life": "1/9"}})
    fight.post("Ada", "<use X> <rolled 5 4>")
    assert (fight["Ada"].life, fight["Cy"].life, fight["Ada"].Mana) == (19, 9, 1)
    passes(fight, 2)
    assert fight.refuses("Ada", "<use X>") == "no-resource"


@pytest.mark.parametrize(
    ("targets", "tag", "hurt"),
    [
        ("everyone", "", "Bo Cy Di"),
        ("enemies", "", "Bo Di"),
        (2, "Di, Bo", "Bo Di"),
        (2, "Di", "Di"),
    ],
)
def test_targets(targets, tag, hurt):
    fight = start({"targets": targets, "damage": 3}, more={"Cy": {"side": "Ada"}, "Di": {}})
    fight.post("Ada", f"<use X {tag}> {HIT}")
    assert [name for name in ("Bo", "Cy", "Di") if fight[name].life == 17] == hurt.split()


@pytest.mark.parametrize(
    ("targets", "tag"), [(1, "Bo, Di"), (2, "Bo, Bo"), ("ally", "Bo"), ("self", "Bo")]
)
def test_wrong_targets(targets, tag):
    assert (
        start({"targets": targets}, more={"Di": {}}).refuses("Ada", f"<use X {tag}>")
        == "bad-target"
    )


def test_an_amount_is_declared_and_read():
    fight = start({"amount": "1..4", "cost": {"life": "amount"}, "damage": "3*quantità"})
    assert [fight.fight.check("Ada", f"<use X {n}>").code for n in ("", 5)] == ["bad-amount"] * 2
    fight.post("Ada", f"<use X 4> {HIT}")
    assert (fight["Ada"].life, fight["Bo"].life) == (6, 8)


def test_a_cost_that_takes_the_last_life_fells_its_user():
    fight = start({"cost": {"life": 10}})
    fight.post("Ada", "<use X>")
    assert fight.status.winner == "Bo"


def test_types_multiply_and_round_down_once():
    row = {
        "damage": 7,
        "types": ["fire", "wind"],
        "effects": [{"on": "self", "change": {"life": "damage"}}],
    }
    fight = start(row, bo={"takes": {"Fire": "50%", "wind": "150 %"}})
    fight.post("Ada", f"<use X> {HIT}")
    assert (fight["Bo"].life, fight["Ada"].life) == (15, 15)


@pytest.mark.parametrize(("face", "given"), [(3, {}), (4, {"Poisoned": None})])
def test_a_chance_is_rolled_by_the_user(face, given):
    fight = start({"targets": 1, "effects": [{"if": "d6>=4", "give": "Poisoned"}]})
    fight.post("Ada", "<use X>")
    assert fight.status.dice_owed == {"Ada": ("d6",)}
    fight.post("Ada", f"<rolled {face}>")
    assert fight["Bo"].conditions == given


def test_uses_stock_and_cooldown():
    fight = start({"uses": 1, "cooldown": 1}, ada={"stock": {"x": 2}})
    fight.post("Ada", "<use X>")
    fight.post("Bo", "<use X>")
    assert fight.refuses("Ada", "<use X>") == "cooling-down"
    passes(fight, 2)
    fight.post("Ada", "<use X>")
    assert fight.refuses("Bo", "<use X>") == "no-uses"


def test_an_effect_that_this_target_cannot_bear_does_nothing():
    row = {"targets": 1, "effects": [{"change": {"life": "-6/target.mana"}}]}
    fight = start(row, ada={"resources": {"mana": 1}})
    fight.post("Ada", "<use X>")
    assert ("can't be worked out for Bo" in fight.text, fight["Bo"].life) == (True, 20)


def summoning(**effect):
    fight = start({"effects": [{"summon": "Wolf", **effect}]}, creatures={"Wolf": {"life": 5}})
    fight.post("Ada", "<use X>")
    return fight


def test_a_summon_joins_next_round_is_numbered_and_leaves_when_its_turns_end():
    fight = summoning(turns=1)
    fight.post("Bo", "<use X>")
    fight.master("<rolled 2 Wolf> <rolled 1 Wolf 2>")
    assert (fight["Wolf"].side, fight["Wolf 2"].side) == ("Ada", "Bo")
    passes(fight, 3)
    assert (fight["Wolf"].out, fight["Wolf 2"].out) == ("vanished", None)


def test_a_summon_goes_with_its_summoner_even_before_it_has_joined():
    fight = summoning()
    fight.master("<remove Ada>")
    assert (fight["Wolf"].out, fight.status.winner) == ("vanished", "Bo")


def test_undo_takes_a_summon_back_and_its_name_with_it():
    fight = summoning()
    assert fight.refuses("Master", "<undo> <set Wolf life 3>") == "bad-target"
    fight.master("<undo>")
    assert "Wolf" not in fight.status.fighters
    assert not fight.fight.post("Master", "<set Wolf life 3>").accepted


def test_summons_stop_at_the_limit_on_fighters(monkeypatch):
    monkeypatch.setattr("tenzone.core.effects.applying.MOST_FIGHTERS", 3)
    fight = summoning()
    fight.post("Bo", "<use X>")
    assert ("no room for another Wolf" in fight.text, len(fight.status.fighters)) == (True, 3)


def test_only_resources_carry_over():
    row = {"uses": 1, "cost": {"mana": 1}, "effects": [{"give": "Ward", "summon": "Wolf"}]}
    fight = start(
        row, {"Ward": {"adds": {"armour": 5}}}, {"resources": {"mana": 3}}, creatures={"Wolf": {}}
    )
    fight.post("Ada", "<use X>")
    after = Fight(
        sequel(session_of(fight.fight).log) | {"dice": "seed", "seed": "a9f3e17c55d0b2468e01"}
    )
    ada = after.status().fighters["Ada"]
    assert (list(after.status().fighters), ada["armour"], ada["mana"], ada["conditions"]) == (
        ["Ada", "Bo"],
        12,
        2,
        {},
    )


def test_the_masters_dice_are_the_referees_unless_faces_were_reported():
    fight = start()
    fight.master("<rolled Bo 3 4> <change Bo life -2d6>")
    fight.master("<change Ada life +2d1>")
    assert (fight["Bo"].life, fight["Ada"].life, fight.status.dice_owed) == (13, 12, {})


def test_one_post_of_changes_can_fell_everyone():
    fight = start()
    fight.master("<change Ada life -99> <change Bo life -99>")
    assert (fight.status.over, fight.status.winner) == (True, None)


@pytest.mark.parametrize(
    "tag",
    [
        "<change Bo weapon 2>",
        "<change Bo life some>",
        "<give Bo Poisoned 0>",
        "<clear Bo Poisoned>",
    ],
)
def test_a_masters_slip_is_refused(tag):
    assert start().refuses("Master", tag) in ("bad-value", "bad-dice", "wrong-move")


def test_a_duel_has_change_and_no_conditions():
    sheet = {"weapon": "d6", "armour": "d6", "skill": "d6", "life": 30, "breath": 15}
    fight = Ringside("duel", {"Ada": sheet, "Bo": sheet | {"ai": "brute"}})
    fight.master("<change Ada life -5> <change Ada breath +5>")
    assert (fight["Ada"].life, fight["Ada"].breath, hasattr(fight["Ada"], "conditions")) == (
        25,
        15,
        False,
    )
    assert fight.refuses("Master", "<change Bo fate +1>") == "bad-value"


def test_a_formula_tells_nothing_of_a_hidden_target():
    row = {
        "damage": "target.life/7",
        "effects": [{"if": "(target.life)>=7", "change": {"life": "-damage"}}],
    }
    fight = start(row, bo={"life": 7777})
    session_of(fight.fight).hidden = frozenset({"Bo"})
    fight.post("Ada", f"<use X> {HIT}")
    assert fight["Bo"].life == 5555
    assert [n for n in ("7777", "1111", "6666", "5555") if n in fight.text] == []


@pytest.mark.parametrize(
    ("header", "said"),
    [
        (
            {"techniques": {"X": {"damage": "2*strenght"}}},
            "damage: no sheet has a value called “strenght”",
        ),
        ({"techniques": {"X": {"damage": "amount"}}}, "the row needs one"),
        ({"techniques": {"X": {"cost": {"life": "d4"}}}}, "a cost has no dice"),
        ({"techniques": {"X": {"cost": {"mana": 1}}}}, "nothing here is called “mana”"),
        ({"techniques": {"X": {"effects": [{"give": "Poisened"}]}}}, "Did you mean “Poisoned”?"),
        ({"techniques": {"X": {"effects": [{"turns": 2}]}}}, "an effect needs"),
        ({"techniques": {"X": {"effects": [{"give": "Poisoned", "turns": "kept"}]}}}, "an upkeep"),
        ({"techniques": {"X": {"effects": [{"give": "Poisoned"}] * 21}}}, "at most 20"),
        ({"techniques": {"X": {"effects": "poison"}}}, "needs a list"),
        ({"conditions": {"Weak": {"adds": {"life": 1}}}}, "this is a resource"),
        ({"conditions": {"Weak": {"forbids": ["atack"]}}}, "Did you mean “attack”?"),
        (
            {"fighters": {"Ada": {"resources": {"armour": 1}}, "Bo": {}}},
            "a key of the sheet itself",
        ),
        ({"fighters": {"Ada": {"takes": {"fire": 2}}, "Bo": {}}}, "not a percentage"),
    ],
)
def test_a_mistake_in_the_header_names_its_cause(header, said):
    usual = {"rules": "skirmish", "fighters": {"Ada": {}, "Bo": {}}, "conditions": POISON}
    with pytest.raises(HeaderError) as refused:
        Fight(usual | header)
    assert said in str(refused.value)


@pytest.mark.parametrize(
    ("language", "said"),
    [
        (
            "en",
            "on up to 2 enemies · once a turn · "
            "on a hit, if d6>=4, the target has Poisoned for 3 turns",
        ),
        (
            "it",
            "su 2 nemici al massimo · una volta per turno · "
            "se colpisce, con d6>=4, il bersaglio ha la condizione Poisoned per 3 turni",
        ),
    ],
)
def test_a_row_in_any_language_describes_itself(language, said):
    row = {
        "danni": 1,
        "cibles": 2,
        "ricarica": 0,
        "effets": [{"se": "d6>=4", "applique": "Poisoned", "turni": 3}],
    }
    session = session_of(start(row).fight)
    (row,) = session.system.rows(session.log.state)
    words = describing.of_row(row.features, row.attacks)
    assert " · ".join(map(session.translator(language), words)) == said


def test_a_slip_in_a_conditions_name_is_pointed_out():
    fight = start()
    fight.master("<give Bo Poisond 3>")
    assert "a label only. Did you mean “Poisoned”?" in fight.text


def test_targets_need_no_names_when_the_row_reaches_every_enemy():
    fight = start({"targets": 2, "effects": [{"change": {"life": "-d4"}}]}, more={"Di": {}})
    fight.post("Ada", "<use X> <rolled 3>")
    assert (fight["Bo"].life, fight["Di"].life, fight.text.count("-d4")) == (17, 17, 1)


def test_a_resource_cannot_take_a_status_key():
    sheet = {"speed": 1, "dexterity": 1, "resources": {"Pending": 3}}
    with pytest.raises(HeaderError, match="a key of the sheet itself"):
        Fight({"rules": "limit", "fighters": {"Ada": sheet, "Bo": sheet}})


@pytest.mark.parametrize(("post", "pending"), [("<Big>", 1), ("<big>Now!</big> <pass>", 0)])
def test_a_technique_may_be_named_like_an_html_tag(post, pending):
    fighters = {"Ada": {"speed": 2, "dexterity": 1}, "Bo": {"speed": 1, "dexterity": 1}}
    fight = Ringside("limit", fighters, techniques={"Big": {"kind": "attack", "limit": 1}})
    fight.post("Ada", post)
    assert (fight["Bo"].pending, fight.waiting_for) == (pending, ["Bo"])
