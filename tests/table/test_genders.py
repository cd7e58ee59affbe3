"""A gender follows its fighter wherever a sheet goes."""

import pytest

from tenzone import Fight
from tenzone.referee import amending, sequel
from tenzone.referee.fight import session_of

SHEETS = {
    "duel": {"weapon": "d8", "armour": "d6", "skill": "d6", "life": 30, "breath": 15},
    "limit": {"speed": 5, "dexterity": 5},
    "reaction": {"strength": 3, "dexterity": 4, "stamina": 3},
    "wounds": {"strength": "d6", "vigor": "d6"},
}


def session(rules, **more):
    sheet = SHEETS[rules]
    fighters = {"Ada": sheet | {"sesso": "F"}, "Bo": sheet}
    return session_of(Fight({"rules": rules, "fighters": fighters, **more}))


@pytest.mark.parametrize("rules", SHEETS)
def test_it_goes_on_to_the_next_fight_and_can_be_corrected(rules):
    now = session(rules)
    for header in (sequel.sequel(now.log), sequel.rematch(now.log)):
        assert [sheet.get("gender") for sheet in header["fighters"].values()] == ["female", None]
    for who, typed, gender in (("Bo", "homme", "male"), ("Ada", "neutro", None)):
        event = amending.correction(now, "fighters", who, {"gender": typed})
        assert event.record(now.log.state)[who].gender == gender


def test_a_creature_has_one():
    now = session("wounds", creatures={"Lupa": SHEETS["wounds"] | {"genere": "femmina"}})
    assert now.log.state.creatures["Lupa"].gender == "female"


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        ("Nome;Sesso;Forza;Vigore\nAda;F;d6;d6\nBo;;d6;d6", "Ada · Illesa"),
        (";Sexe;Force;Vigueur\nAda;Femme;d6;d6\nBo;H;d6;d6", "Ada · Illesa"),
        ("Genere;Forza;Vigore\nAda;d6;d6\nBo;d6;d6", "Ada · Illeso"),
        ("Nome;Forza;Vigore;#Sesso\nAda;d6;d6;?\nBo;d6;d6;?", "Ada · Illeso"),
    ],
)
def test_a_spreadsheets_column(referee, tmp_path, roster, said):
    (tmp_path / "pg.csv").write_text(roster, "utf-8")
    assert said in referee("---\nrules: wounds\nfighters: pg.csv\n---\n", "--lang", "it").out
