"""A row's description names the right fighter, and gives formulas in the reader's language."""

import pytest

from tenzone import Fight
from tenzone.core.effects import describing
from tenzone.referee.fight import session_of


def described(row, language, **sheet):
    sheet = {"speed": 5, "dexterity": 5, **sheet}
    header = {"rules": "limit", "fighters": {"Ada": sheet, "Bo": sheet}}
    session = session_of(Fight(header | {"techniques": {"It": {"limit": 1, **row}}}))
    (row,) = session.system.rows(session.log.state)
    words = [*row.figures, *describing.of_row(row.features, row.attacks)]
    return " · ".join(map(session.translator(language), words))


@pytest.mark.parametrize(
    ("row", "when", "whom"),
    [
        ({"kind": "support"}, "use", "the user"),
        ({"kind": "support", "targets": "self"}, "use", "the user"),
        ({"kind": "parry"}, "stopped", "the user"),
        ({"kind": "support", "targets": "ally"}, "use", "the target"),
        ({"kind": "support"}, "hit", "the target"),
        ({"kind": "attack"}, "use", "the target"),
    ],
)
def test_a_row_aimed_at_oneself_does_not_speak_of_a_target(row, when, whom):
    effects = [{"when": when, "on": "target", "change": {"life": 2}}]
    assert f"{whom} gets +2 life" in described(row | {"effects": effects}, "en")


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("en", ["power 2d6+limit", "(target.life)<10", "+damage/2+amount life"]),
        ("it", ["potenza 2d6+limite", "(bersaglio.PV)<10", "+danno/2+quantità vita"]),
        ("fr", ["puissance 2d6+limite", "(cible.PV)<10", "+dégâts/2+quantité vie"]),
    ],
)
def test_formulas_are_in_the_readers_language(language, parts):
    effect = {"on": "self", "if": "(target.PV)<10", "change": {"life": "damage/2+quantité"}}
    row = {"kind": "attack", "power": "2d6+limit", "amount": "1..3", "effects": [effect]}
    said = described(row, language)
    assert [part for part in parts if part not in said] == []


def test_a_communitys_own_name_is_left_as_it_is():
    row = {"kind": "attack", "power": "d6+cible"}
    assert "potenza d6+cible" in described(row, "it", stats={"cible": 2})
