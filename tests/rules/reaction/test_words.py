import re

import pytest

from tenzone import Fight
from tenzone.referee.starter import starter

ITALIAN = """
regole: reaction
dadi: tavolo
combattenti:
  Aldo:
    {forza: 5, destrezza: 4, resistenza: 3, maestria: 2, PV: 20, PM: 10, armatura: 1, posizione: 1,
     primaria: {nome: ascia, danno: 6, ingombro: 4, classe: pesante}, secondaria: {classe: scudo},
     equipaggiamento: {cotta: 2}}
  Lupo: {PV: 30, per colpire: 1, per parare: 2, danno: 4, zona: gambe, bersaglio: Aldo}
poste: {furiosa: {attacco: 5, difesa: 9}}
supporti: {finta: {tipo: attacco, PM: 1, successi: 1}}
azioni: {fendente: {dadi: 1, danno: 2, ignora armatura: 1, bersagli: 2}}
classi di ingombro: {leggero: {da: 6, PM: -2}}
"""
FRENCH = """
règles: reaction
dés: table
combattants:
  Aldo:
    {force: 5, dextérité: 4, endurance: 3, maîtrise: 2, PV: 20, effort: 10, armure: 1, position: 1,
     principale: {nom: hache, dégâts: 6, encombrement: 4, classe: lourde},
     secondaire: {classe: bouclier}, équipement: {cotte: 2}}
  Lupo: {vie: 30, pour toucher: 1, pour parer: 2, dégâts: 4, zone: jambes, cible: Aldo}
postures: {furiosa: {attaque: 5, défense: 9}}
soutiens: {finta: {type: attaque, effort: 1, succès: 1}}
actions: {fendente: {dés: 1, dégâts: 2, ignore armure: 1, cibles: 2}}
classes d'encombrement: {léger: {dès: 6, effort: -2}}
"""


@pytest.mark.parametrize("header", [ITALIAN, FRENCH], ids=["it", "fr"])
def test_a_header_in_the_players_own_words(header):
    fight = Fight(f"---{header}---\n")
    assert fight.post("Aldo", "<furiosa> <finta> <fendente testa> <tirato 5 1 1>").accepted
    fighters = fight.status().fighters
    assert (fighters["Lupo"]["life"], fighters["Aldo"]["effort"]) == (15, 7)


def same_ruling(ring, before, author, english, other):
    texts = []
    for post in (english, other):
        fight = ring()
        for earlier in before:
            fight.post(*earlier)
        texts.append(fight.post(author, post).text.splitlines()[1:-1])
    return texts[0] == texts[1] != []


@pytest.mark.parametrize(
    ("english", "others"),
    [
        (
            "<aggressive> <charge> <strike head>",
            [
                "<aggressiva> <carica> <botta testa>",
                "<agressive> <charge> <frappe à la tête>",
                "<Posta: aggressiva> <supporto carica> <botta alla testa di Bruna>",
                "<Posta Aggressiva> <Supporto: Carica> <Attacco: Botta - testa>",
                "<aggressiva> <carica> <Azione: Botta bersaglio testa>",
                "<aggressiva> <carica> <colpisco Bruna alla testa>",
                "<aggressive stance> <charge> <strike Bruna's head>",
            ],
        ),
        (
            "<guarded> <thrust legs>",
            ["<difensiva> <affondo gambe>", "<défensive> <estoc aux jambes>"],
        ),
        ("<neutral> <sweep arm>", ["<neutra> <spazzata braccia>", "<neutre> <balayage bras>"]),
        (
            "<strike torso>",
            [
                "<attack Bruna torso>",
                "<attacca verso il torso>",
                "<attaque au torse>",
                "<colpo a Bruna, petto>",
                "<strike at her chest>",
            ],
        ),
        ("<strike off-arm>", ["<botta braccio secondario>", "<frappe bras secondaire>"]),
        ("<disarm>", ["<disarmo>", "<disarma Bruna>", "<désarme>"]),
        ("<advance>", ["<avanza verso Bruna>", "<avance>"]),
        ("<flee>", ["<fuga>", "<fuggi>", "<scappa>", "<fuite>", "<s'enfuit>"]),
        ("<pass>", ["<passa>", "<passe>"]),
    ],
)
def test_an_attackers_words(ring, english, others):
    for other in others:
        assert same_ruling(ring, [], "Aldo", english, other), other


@pytest.mark.parametrize(
    ("english", "others"),
    [
        ("<wary> <parry>", ["<guardinga> <parata>", "<prudente> <parade>", "<guardingo> <para 1>"]),
        ("<parry>", ["<defend>", "<difendi>", "<défend>", "<pare>"]),
        ("<dodge>", ["<schivata>", "<schiva>", "<esquive>"]),
        ("<take>", ["<subisci>", "<subit>"]),
    ],
)
def test_a_defenders_words(ring, english, others):
    for other in others:
        assert same_ruling(ring, [("Aldo", "<strike torso>")], "Bruna", english, other), other


@pytest.mark.parametrize(
    ("author", "english", "others"),
    [
        ("Bruna", "<chase>", ["<insegue Aldo>", "<poursuit>"]),
        ("Master", "<escape>", ["<fuga riuscita Aldo>", "<fuite réussie>"]),
        ("Master", "<corner>", ["<vicolo cieco>", "<impasse Aldo>"]),
    ],
)
def test_the_words_of_a_chase(ring, author, english, others):
    for other in others:
        assert same_ruling(ring, [("Aldo", "<flee> <rolled 6>")], author, english, other), other


@pytest.mark.parametrize("other", ["<raccoglie>", "<ramasse>"])
def test_the_words_for_taking_up_a_weapon(ring, other):
    before = [("Aldo", "<disarm> <rolled 7 1 1 1>"), ("Bruna", "<take>")]
    assert same_ruling(ring, before, "Bruna", "<draw>", other)


@pytest.mark.parametrize("speech", ["«Carica!»", "«Para questo!»", "«Attack, you coward!»"])
def test_a_shout_is_no_move(fight, speech):
    fight.post("Aldo", speech)
    assert fight.waiting_for == ["Aldo"]


@pytest.mark.parametrize("language", ["en", "it", "fr"])
@pytest.mark.parametrize("uncommented", [False, True])
def test_a_starter_opens_and_its_sample_posts_play(language, uncommented):
    text = starter("reaction", language)
    if uncommented:
        text, count = re.subn(r"(?m)^( *)# ( *[a-zé]+:(?: \{| \w+ +#|$))", r"\1\2", text)
        assert count == 9
    fight = Fight(text)
    posts = re.findall(r"(?m)^#   (\w+) ?: (.+>)$", text)
    assert len(posts) == 2
    for author, post in posts:
        assert "Tenzone" in fight.post(author, post).text
    assert "17 → 16" in fight.rulings()[-1].text


def test_a_move_with_a_name_to_spare_is_not_dropped(twin):
    assert twin.refuses("Aldo", "<carica su Bruna> <botta testa>") == "unreadable-move"
    twin.post("Aldo", "<botta testa> <botta gambe>")
    assert twin.refuses("Bruna", "<parata testa> <schivata 2>") == "unreadable-move"
