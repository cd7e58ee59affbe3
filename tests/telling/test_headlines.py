"""What a ruling leads with, in each system and each format."""

import pytest
from random_play import DUELLIST, NINJA
from ringside import Ringside
from sheets import ALDO, BRUNA

from tenzone.core.view import Viewer
from tenzone.dice import Reported, parse
from tenzone.dice.faces import faces_of
from tenzone.referee.fight import session_of
from tenzone.referee.narrator import Narrator
from tenzone.telling.formats import FORMATS
from tenzone.telling.headlines import MOST
from tenzone.telling.staging import staged

NIMBLE = {"speed": 9, "dexterity": 5}
TECHNIQUES = {
    "Dart": {"kind": "attack", "limit": 1, "power": 7, "types": ["fire"]},
    "Block": {"kind": "parry", "limit": 1, "power": 3},
    "Wall": {"kind": "parry", "limit": 1, "power": 9},
}


def latest(fight, viewer="Master"):
    session = session_of(fight.fight)
    narrator = Narrator(session, Viewer.author(None if viewer == "Master" else viewer), "en")
    index = len(session.log.pages) - 1
    return narrator, index, narrator.ruling_block(index)


def lead(fight, viewer="Master"):
    narrator, _, block = latest(fight, viewer)
    return [(narrator.tell(headline.message), headline.tone) for headline in block.headlines]


def duel(ada, bo, **sheet):
    plain = DUELLIST | {"fate": 0}
    fight = Ringside("duel", {"Ada": plain | sheet, "Bo": plain})
    fight.post("Ada", ada)
    fight.post("Bo", bo)
    return fight


@pytest.mark.parametrize(
    ("faces", "headline"),
    [
        ("1 1", ("Bo takes no damage from Ada", "miss")),
        ("8 4", ("Ada hits Bo: 9 damage", "hit")),
        ("8 5", ("Ada hits Bo: 10 damage", "heavy")),
    ],
)
def test_a_blow_is_heavy_from_a_quarter_of_full_life(faces, headline):
    assert lead(duel(f"<attack> <rolled {faces}>", "<defend> <rolled 1 1 1>")) == [headline]


def test_a_faint_and_the_victory_follow_the_blow():
    assert lead(duel("<attack> <rolled 8 1>", "<rest> <rolled 1>", breath=2)) == [
        ("Ada hits Bo: 9 damage", "hit"),
        ("Ada faints", "fall"),
        ("Victory for Bo!", "end"),
    ]


def test_the_victory_is_announced_once():
    fight = duel("<attack> <rolled 8 1>", "<rest> <rolled 1>", breath=2)
    fight.master("<award Bo 2>")
    assert lead(fight) == []


def test_the_toll_of_a_flight_is_nobodys_blow():
    fight = duel("<flee> <rolled 5>", "<attack> <rolled 8 1>")
    assert lead(fight)[:2] == [("Ada loses 7 life", "hit"), ("Ada gets away", "fall")]


@pytest.mark.parametrize(
    ("answer", "sheet", "headline"),
    [
        ("<defend Block>", {}, ("Ada hits Bo: 4 damage", "hit")),
        ("<defend Block>", {"takes": {"fire": "200%"}}, ("Ada hits Bo: 8 damage", "hit")),
        ("<defend Wall>", {}, ("Bo takes no damage from Ada", "miss")),
    ],
)
def test_a_turn_leads_with_the_damage_really_taken_then_its_own_attack(answer, sheet, headline):
    fighters = {"Ada": NIMBLE | {"speed": 20}, "Bo": NIMBLE | sheet}
    fight = Ringside("limit", fighters, techniques=TECHNIQUES)
    fight.post("Ada", "<attack Dart>")
    assert lead(fight) == [("Ada attacks Bo with Dart", "deed")]
    fight.post("Bo", f"{answer} <attack Dart>")
    assert lead(fight) == [headline, ("Bo attacks Ada with Dart", "deed")]


@pytest.mark.parametrize(
    ("faces", "headline"),
    [
        ("7 8 9 1 1", ("Aldo hits Bruna: 8 damage", "heavy")),
        ("1 1 1 1 1", ("Aldo misses Bruna", "miss")),
    ],
)
@pytest.mark.parametrize(
    ("markup", "first"), [("text", "► {}"), ("bbcode", "[b]► {}[/b]"), ("markdown", "**► {}**")]
)
def test_each_format_has_the_outcome_right_after_its_marker(faces, headline, markup, first):
    fight = Ringside("reaction", {"Aldo": ALDO, "Bruna": BRUNA})
    fight.post("Aldo", f"<strike torso> <rolled {faces}>")
    fight.post("Bruna", "<take>")
    narrator, _, block = latest(fight)
    lines = FORMATS[markup](block, narrator.tell).splitlines()
    assert (lead(fight), lines[1]) == ([headline], first.format(headline[0]))
    assert "=== Tenzone:" in lines[0]
    assert f"=== /Tenzone {block.fingerprint} ===" in lines[-1]


def test_wounds_are_announced_as_they_threaten_and_as_they_are_taken():
    fight = Ringside("wounds", {"Ada": NINJA, "Bo": NINJA})
    fight.post("Ada", "<attack> <rolled 7 1 7 1 3>")
    assert lead(fight) == [("Ada hits Bo: a stun and 1 wound", "heavy")]
    fight.post("Bo", "<accept>")
    assert lead(fight) == [("Bo takes 1 wound", "heavy")]


@pytest.mark.usefixtures("skirmish")
def test_a_plug_in_has_headlines_and_dice():
    fight = Ringside("skirmish", {"Ada": {}, "Bo": {}})
    fight.master("<rolled Ada 12> <rolled Bo 3>")
    fight.post("Ada", "<attack> <rolled 15 2>")
    narrator, index, block = latest(fight)
    throws = staged(narrator.view, index, block).throws
    assert lead(fight) == [("Ada hits Bo: 3 damage", "hit")]
    assert [str(face.rolled.die) for throw in throws for face in throw.faces] == ["d20", "d8"]
    fight.post("Bo", "<attack> <rolled 1>")
    assert lead(fight) == [("Bo misses Ada", "miss")]


def test_a_long_ruling_keeps_its_weightiest_headlines():
    names = [f"Foe{letter}" for letter in "abcdefgh"]
    foes = {name: NIMBLE | {"side": "foes"} for name in names}
    fight = Ringside("limit", {"Ada": NIMBLE, **foes})
    fight.master(" ".join(f"<change {name} life -100>" for name in names))
    assert [tone for _, tone in lead(fight)] == ["fall"] * (MOST - 1) + ["end"]


def test_a_warning_is_never_folded_away_with_the_sums():
    fight = Ringside("limit", {"Ada": NIMBLE, "Bo": NIMBLE})
    fight.master("<give Bo Poisonned>")
    narrator, index, block = latest(fight)
    (remark,) = staged(narrator.view, index, block).remarks
    assert "a label only" in narrator.tell(remark.message)


@pytest.mark.parametrize(
    ("dice", "faces", "marks"),
    [
        ("2d6+1", (3, 4), "counted counted"),
        ("3d6kh2", (2, 5, 4), "dropped kept kept"),
        ("max(d4, -d6) + 2d10>=7", (1, 2, 7, 6), "counted counted success failure"),
    ],
)
def test_each_die_of_a_roll_is_marked(dice, faces, marks):
    drawn = list(faces_of(parse(dice).roll(Reported(faces, None))))
    assert [(face.rolled.value, face.mark) for face in drawn] == list(
        zip(faces, marks.split(), strict=True)
    )
