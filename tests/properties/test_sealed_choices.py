"""Two duels that differ only in a sealed choice, and in its number of posts, look the same."""

import pytest
from random_play import DUELLIST

from tenzone import Fight

SECRETS = [
    [],
    ["She lunges. <attack>"],
    ["<attack>", "Again. <reroll>", "<keep>"],
    ["<defend> <reroll> <roll 1d6>"],
    ["<rest>"],
    ["A prayer. <heal>", "<keep>", "<keep>"],
    ["<flee>"],
    ["<atack>", "<attack> <attack>"],
]
TABLE_SECRETS = [
    [],
    ["<attack>"],
    ["<rolled 3>", "<attack>", "<rolled 2>", "<reroll>"],
    ["<rolled 9>", "<defend>"],
    ["<rest> <rolled 6 6 1 4>"],
]


def view(fight, viewer):
    return fight.status(viewer), fight.rulings(viewer)


def duel(dice, rounds):
    fighters = {"Ada": {**DUELLIST, "life": 300}, "Bo": {**DUELLIST, "life": 300, "breath": 99}}
    fight = Fight({"rules": "duel", "seed": rounds, "dice": dice, "fighters": fighters})
    for text in ["<defend> <reroll> <keep>", "<attack> <keep>"][:rounds]:
        fight.post("Bo", text)
        fight.post("Ada", "<rest>")
    return fight


@pytest.mark.parametrize(("dice", "rounds"), [("seed", 0), ("seed", 1), ("seed", 2), ("table", 0)])
def test_the_opponent_and_spectators_see_no_difference(dice, rounds):
    secrets, faces = (TABLE_SECRETS, " <rolled 4 2>") if dice == "table" else (SECRETS, "")
    seen, masters = [], []
    for secret in secrets:
        fight = duel(dice, rounds)
        for text in secret:
            fight.post("Ada", text)
        answers = [
            fight.post("Master", "Rain falls. <award Bo 1>"),
            fight.post("Ada", "She says nothing. <roll 1d6>").accepted,
            fight.post("Bo", "<roll 1d20>"),
            fight.post("Bo", "<heal> <heal>"),
            fight.post("Bo", "<attack>" + faces),
            fight.post("Bo", "<reroll>" + faces),
        ]
        seen.append((answers[1:], view(fight, "Bo"), view(fight, None)))
        masters.append(view(fight, "Master"))
    assert all(other == seen[0] for other in seen)
    assert masters[1] != masters[2]
