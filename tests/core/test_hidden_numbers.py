import re

import pytest
import random_play
from random_play import DUELLIST, NINJA, SWORD, RandomPlay
from ringside import Ringside
from sheets import ALDO, BRUNA

from tenzone.core.log import Entry
from tenzone.core.view import Viewer
from tenzone.referee.fight import session_of
from tenzone.referee.narrator import Narrator

# Only Boss has numbers of four digits. None of them adds to the damage that Boss deals.
PERSON = {"strength": 3, "dexterity": 4, "stamina": 3, "main": SWORD}
FATE = {"life": 7777, "to_hit": 2, "to_stop": 6666, "damage": 1, "dexterity": 3}
NIMBLE = {"speed": 9, "dexterity": 5}
BIG = {**DUELLIST, "life": 7777, "breath": 6666, "fate": 5555}
FIGHTS = [
    ("duel", {"Ada": DUELLIST, "Boss": BIG}),
    ("duel", {"Ada": DUELLIST, "Boss": {**BIG, "fate": None, "ai": "tactician"}}),
    (
        "limit",
        {
            "Ada": NIMBLE,
            "Bo": {**NIMBLE, "side": "foe"},
            "Boss": {"speed": 8888, "dexterity": 5555, "life": 7777, "chakra": 6666, "side": "foe"},
        },
    ),
    ("reaction", {"Ada": PERSON, "Boss": {**PERSON, "life": 7777, "effort": 6666, "armour": 5555}}),
    ("reaction", {"Ada": PERSON, "Boss": FATE}),
    ("wounds", {"Ada": NINJA, "Boss": {**NINJA, "vitality": 7777, "nindo": 6666, "armour": 5555}}),
    ("wounds", {"Ada": NINJA, "Boss": {**NINJA, "vitality": 7777, "parry": 6666, "wounds": 1}}),
]
LARGE = re.compile(r"(?<![0-9a-f])[2-9][0-9]{3}(?![0-9a-f])")


def everything(narrator):
    status = narrator.status()
    rulings = [narrator.ruling(index) for index in narrator.pages()]
    return "\n".join([repr(status), *(f"{r.prose}\n{r.text}" for r in rulings)])


@pytest.mark.parametrize("seed", [0, 5], ids=["seeded dice", "table dice and options"])
@pytest.mark.parametrize(("rules", "fighters"), FIGHTS)
def test_a_hidden_number_reaches_only_its_owner_and_the_master(monkeypatch, rules, fighters, seed):
    sheets = {n: {k: v for k, v in s.items() if v is not None} for n, s in fighters.items()}
    monkeypatch.setitem(random_play.ROSTERS, rules, [sheets])
    play = RandomPlay(rules, seed)
    session = play.session
    session.hidden = frozenset({"Boss"})
    told = []
    for author, text, _ in play.posts(45, wild=0.3):
        if re.search("<(damage|danno|dégâts) ", text):
            continue  # Damage is public, and the master's is made from the toughness.
        ada = Narrator(session, Viewer("Ada"), "en")
        verdict = session.judge(reading := session.reader.read("Ada", text), 1, 1)
        if isinstance(verdict, Entry):
            told += [ada.tell(line.message) for line in ada.preview(reading.post)]
        elif not LARGE.search(text):
            told.append(repr(ada.refusal(verdict)))
        play.fight.post(author, text)
        told.append(repr(Narrator(session, Viewer(), "en").status()))
    told += [everything(Narrator(session, viewer, "en")) for viewer in (Viewer(), Viewer("Ada"))]
    assert [line for line in "\n".join(told).split("\n") if LARGE.search(line)] == []
    for viewer in (Viewer("Boss"), Viewer(master=True)):
        shown = everything(Narrator(session, viewer, "en"))
        assert LARGE.search(shown)
        assert "?" not in shown


def ring(rules, fighters, *hidden, **header):
    fight = Ringside(rules, fighters, **header)
    session_of(fight.fight).hidden = frozenset(hidden)
    return fight


def lines(fight, viewer):
    return [line.strip() for line in fight.fight.rulings(viewer)[-1].text.splitlines()[1:-1]]


@pytest.mark.parametrize(
    ("hidden", "viewer", "blow", "life"),
    [
        (["Ada"], "Bo", "blow ? − guard 6 = 7", "40 → 33"),
        (["Bo"], "Ada", "blow 13 − guard ? = ?", "? → ?"),
        (["Ada", "Bo"], "Bo", "blow ? − guard 6 = 7", "40 → 33"),
        (["Ada", "Bo"], None, "blow ? − guard ? = ?", "? → ?"),
        (["Ada", "Bo"], "Master", "blow 13 − guard 6 = 7", "40 → 33"),
    ],
)
def test_a_duellist_sees_the_damage_taken_but_not_a_hidden_roll(hidden, viewer, blow, life):
    duel = ring("duel", dict.fromkeys(["Ada", "Bo"], DUELLIST | {"fate": 0}), *hidden)
    duel.post("Ada", "<attack> <rolled 8 5>")
    duel.post("Bo", "<defend> <rolled 1 2 3>")
    assert {f"Ada strikes Bo for {blow} damage.", f"Bo {life} life"} <= set(lines(duel, viewer))


def test_a_hidden_attackers_power_is_told_only_as_damage():
    techniques = {
        "Dart": {"kind": "attack", "limit": 1, "power": 7, "cost": 4},
        "Block": {"kind": "parry", "limit": 1, "power": 3},
    }
    fight = ring(
        "limit", {"Ada": NIMBLE | {"speed": 20}, "Bo": NIMBLE}, "Ada", techniques=techniques
    )
    fight.post("Ada", "<attack Dart>")
    assert lines(fight, "Bo")[2:6] == [
        "Ada ? → ? Limit",
        "Active phase · Ada attacks Bo with Dart (Limit 1/?)",
        "Ada ? → ? chakra (Dart)",
        "Power · Dart ?",
    ]
    fight.post("Bo", "<defend Block>")
    assert "Damage from Ada · Dart ? − defence 3 = 4" in lines(fight, "Bo")
    assert "Ada · life ?, chakra ?, Limit ?, speed ?" in fight.fight.status("Bo").text
    assert fight.fight.status("Bo").fighters["Ada"]["life"] is None
    assert fight.fight.status("Ada").fighters["Ada"]["life"] == 100


@pytest.mark.parametrize(
    ("hidden", "viewer", "damage", "life"),
    [
        ("Aldo", "Bruna", "sword ? + strength ? − armour 1 = 7", "12 → 5"),
        ("Bruna", "Aldo", "sword 6 + strength 2 − armour ? = ?", "? → ?"),
    ],
)
def test_hidden_armour_hides_the_damage_too(hidden, viewer, damage, life):
    fight = ring("reaction", {"Aldo": ALDO, "Bruna": BRUNA | {"armour": 1}}, hidden)
    fight.post("Aldo", "<strike torso> <rolled 7 8 9 1 1>")
    fight.post("Bruna", "<take>")
    assert {f"Damage · {damage}", f"Bruna {life} life"} <= set(lines(fight, viewer))


def test_a_hit_tells_neither_a_hidden_roll_nor_a_hidden_toughness():
    told = {}
    for hidden, viewer in (("Ada", "Bo"), ("Bo", "Ada")):
        fight = ring("wounds", {"Ada": NINJA, "Bo": NINJA}, hidden)
        fight.post("Ada", "<attack> <rolled 7 1 7 1 3>")
        told[viewer] = lines(fight, viewer)
    assert told["Bo"][:7] == [
        "► Ada hits Bo: a stun and 1 wound",
        "Table dice for Ada: ?",
        "Ada attacks Bo",
        "? against parry 6: a hit",
        "?",
        "Damage · strength ? + kunai ? (?) = ?",
        "10 against toughness 6 · 4 over: a stun and 1 wound",
    ]
    assert told["Ada"][3].endswith("= 7 against parry ?: a hit")
    assert told["Ada"][6] == "10 against toughness ? · ? over: a stun and 1 wound"
    assert "<endure> (? vitality)" in told["Ada"][7]
