"""A tag may name its hand, so either hand may act alone or first."""

import pytest

SHIELD = {"class": "shield"}


@pytest.mark.parametrize(
    "tag",
    [
        "<strike torso off hand>",
        "<strike Bruna with the off-hand at the torso>",
        "<botta con la secondaria al torso di Bruna>",
        "<botta Bruna torso, mano secondaria>",
        "<frappe de la main secondaire au torse>",
    ],
)
def test_the_off_hand_attacks_alone(twin, tag):
    twin.post("Aldo", f"{tag} <rolled 7 1 1 1>")
    twin.post("Bruna", "<take>")
    assert (twin["Bruna"].life, twin["Aldo"].effort) == (12 - 5, 17)


def test_the_support_goes_to_the_main_hand_wherever_its_tag_is(twin):
    twin.post("Aldo", "<charge> <strike legs off hand> <strike torso>")
    twin.post("Aldo", "<rolled 1 1 1 1>")
    twin.post("Bruna", "<take>")
    twin.post("Aldo", "<rolled 1 1 1 1 1 1 7>")
    assert (twin["Bruna"].life, twin["Bruna"].dexterity) == (12 - 8, 6)


def test_a_support_adds_nothing_to_the_off_hand_alone(twin):
    twin.post("Aldo", "<charge> <strike torso off hand> <rolled 7 1 1 1>")
    assert "adds nothing" in twin.text
    twin.post("Bruna", "<take>")
    assert twin["Bruna"].life == 12 - 5


@pytest.mark.parametrize(
    "tag",
    ["<parry off hand>", "<parry with her shield>", "<parata con lo scudo>", "<pare du bouclier>"],
)
def test_a_shield_parries_in_place_of_a_hurt_arm(ring, tag):
    fight = ring(Bruna={"off": SHIELD})
    fight.post("Aldo", "<strike arm> <rolled 7 1 1 1 1>")
    fight.post("Bruna", "<take>")
    fight.post("Bruna", "<pass>")
    fight.post("Aldo", "<strike torso> <rolled 7 1 1 1 1>")
    fight.post("Bruna", f"{tag} <rolled 7 1 1 1>")
    assert "parry (off hand)" in fight.text
    assert fight["Bruna"].life == 12 - 3


@pytest.mark.parametrize(
    "post", ["<strike head shield>", "<strike head off hand> <strike legs off hand>"]
)
def test_a_named_hand_must_be_there_and_free(twin, post):
    assert twin.refuses("Aldo", post) == "no-hand"


def test_an_empty_hand_does_nothing(fight):
    assert fight.refuses("Aldo", "<strike head off hand>") == "no-hand"


def test_a_dodge_names_no_hand(fight):
    fight.post("Aldo", "<strike head>")
    assert fight.refusal("Bruna", "<dodge main hand>").suggestion == "<dodge>"
