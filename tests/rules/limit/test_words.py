import pytest
from ringside import Ringside


@pytest.mark.parametrize(
    "tag",
    [
        "<attacca Wave su Bo>",
        "<attacco Wave contro Bo>",
        "«attacca Bo con Wave»",
        "<usa Wave>",
        "<uso Wave>",
        "<utilizzo Wave ad Bo>",
        "<utilizza Wave su Bo>",
        "[Wave (Limite: 3)]",
        "<attaque Wave sur Bo>",
        "« attaque Bo avec Wave »",
        "<utilise Wave contre Bo>",
    ],
)
def test_attacks(fight, tag):
    fight.post("Ada", tag)
    assert "Ada attacks Bo with Wave" in fight.text


@pytest.mark.parametrize(
    ("tag", "life"),
    [
        ("<difendi Fence>", 97),
        ("<difesa Fence>", 97),
        ("<difende con Fence>", 97),
        ("<si difende con Fence>", 97),
        ("<se défend avec Fence>", 97),
        ("<Cocoon (Limite: TUTTO)>", 100),
        ("<subisci> <passa>", 88),
        ("<défend avec Fence>", 97),
        ("<Cocoon (Limite : TOUT)>", 100),
        ("<subit> <passe>", 88),
    ],
)
def test_defences(fight, tag, life):
    fight.post("Ada", "<Wave>")
    fight.post("Bo", tag)
    assert fight["Bo"].life == life


@pytest.mark.parametrize(
    ("maintain", "drop"),
    [
        ("mantieni", "interrompi"),
        ("mantiene", "interrompe"),
        ("mantieni", "rilascia"),
        ("mantengo", "interrompo"),
        ("maintient", "interrompt"),
        ("maintiens", "interromps"),
        ("maintient", "relâche"),
    ],
)
def test_upkeeps(fight, maintain, drop):
    fight.post("Ada", "<Aura> <Halo>")
    fight.post("Bo", "<pass>")
    fight.post("Ada", f"<{maintain} Halo> <{drop} Aura>")
    assert fight["Ada"].chakra == 50


@pytest.mark.parametrize(
    ("intercept", "betray", "ally"),
    [
        ("intercetta", "tradisci", "alleanza con"),
        ("intercetta", "tradisce", "si allea con"),
        ("intercetto", "tradisco", "mi alleo con"),
        ("intercepte", "trahit", "alliance avec"),
        ("intercepte", "trahis", "s’allie à"),
    ],
)
def test_sides(trio, intercept, betray, ally):
    trio.post("Cy", f"<Jab at Bo> <{ally} Ada>")
    trio.post("Ada", f"<{intercept} Bo> <take> <{betray}> <{ally} Cy>")
    assert (trio["Ada"].life, trio["Cy"].side, trio["Bo"].side) == (96, "Ada", "red")


@pytest.mark.parametrize(
    "cry",
    [
        "«Alleati»",
        "«Tradimento»",
        "«Trahison»",
        "«Attacca con me»",
        "[Fase Attiva]",
        "[Fase Difensiva]",
    ],
)
def test_what_a_character_would_say_is_no_move(fight, cry):
    fight.post("Ada", cry)
    assert fight.waiting_for == ["Ada"]


@pytest.mark.parametrize(
    ("kind", "life"),
    [
        *[
            (kind, 91)
            for kind in ("parata", "elusione", "barriera", "parade", "esquive", "barrière")
        ],
        *[(f"Difensiva ({kind})", 91) for kind in ("Parata", "Elusione", "Barriera")],
        *[
            (kind, 88)
            for kind in ("Supporto (Difensiva)", "Supporto(Difensiva)", "soutien défensif")
        ],
    ],
)
def test_defensive_kinds(pair, kind, life):
    fight = pair(extra={"Velo": {"tratto": kind, "limite": 1}})
    fight.post("Ada", "<Wave>")
    fight.post("Bo", "<Velo>")
    assert fight["Bo"].life == life


@pytest.mark.parametrize(
    "entry",
    [
        {"tratto": "supporto", "VEL": 4, "DST": 1, "durata": "combattimento"},
        {"tipo": "supporto", "velocità": 4, "destrezza": 1, "durata": "permanente"},
        {"type": "soutien", "vitesse": 4, "dextérité": 1, "durée": "combat"},
    ],
)
def test_lasting_effects(pair, entry):
    fight = pair(extra={"Vento": {"limite": 1} | entry})
    fight.post("Ada", "<Vento>")
    assert (fight["Ada"].speed, fight["Ada"].dexterity) == (24, 6)


def test_a_power_names_values_in_any_language():
    sheet = {"VEL": 7, "DST": 2, "limite": 2}
    colpo = {"tratto": "attacco", "limite": "TUTTO", "potenza": "VEL + dextérité + limite"}
    fight = Ringside("limit", {"Ada": sheet, "Bo": sheet}, tecniche={"Colpo": colpo})
    fight.post("Ada", "<Colpo>")
    fight.post("Bo", "<subisci>")
    assert fight["Bo"].life == 100 - (7 + 2 + 3)


@pytest.mark.parametrize(
    "options", [{"potenza_difesa": "ciascuno"}, {"puissance_défense": "chacune"}]
)
def test_options(pair, options):
    fight = pair(options=options)
    fight.post("Ada", "<Darts>")
    fight.post("Bo", "<Step x2>")
    assert fight["Bo"].life == 100
