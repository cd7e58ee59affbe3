"""Italian and French words, and the starter files."""

import re

import pytest

from tenzone import Fight
from tenzone.referee.starter import starter

SHEET = {"wounds": 1, "fatigue": 1, "vitality": "13/20", "chakra": 2}


@pytest.mark.parametrize(
    ("before", "author", "english", "italian", "french"),
    [
        (
            "",
            "Sae",
            "<attack Demon accelerations 2 nindo>",
            "<attacca Demon accelerazioni 2 nindo>",
            "<attaque Demon 2 accélérations nindo>",
        ),
        ("", "Sae", "<gather 2>", "<accumula 2>", "<emmagasine 2>"),
        ("", "Sae", "<hold>", "<trattieni>", "<concentre>"),
        ("", "Sae", "<pass>", "<passa>", "<passe>"),
        ("", "Sae", "<push 1>", "<sforzo 1>", "<surmonte 1>"),
        ("", "Sae", "<draw> <breathe>", "<attingi> <rifiata>", "<puise> <reprend son souffle>"),
        ("<damage Sae 14>", "Sae", "<recover>", "<recupera>", "<récupère>"),
        ("<damage Sae 14>", "Sae", "<recover pay>", "<recupera paga>", "<recupere en payant>"),
        ("<damage Sae 18>", "Sae", "<accept>", "<accetta>", "<accepte>"),
        ("<damage Sae 18>", "Sae", "<soak>", "<incassa>", "<encaisse>"),
        (
            "<damage Sae 18>",
            "Sae",
            "<soak> <endure>",
            "<assorbi> <sopporta>",
            "<encaissement> <endure>",
        ),
        ("", "Master", "<hit Sae degrees 2>", "<colpo Sae gradi 2>", "<coup Sae 2 degrés>"),
        ("", "Master", "<damage Sae 14>", "<danno 14 a Sae>", "<dégâts 14 à Sae>"),
        ("", "Master", "<heal Sae wound>", "<cura Sae ferita>", "<soigne Sae blessure>"),
        ("", "Master", "<heal Sae fatigue>", "<cura Sae fatica>", "<soigne Sae épuisement>"),
        ("", "Master", "<rest Sae 6h light>", "<riposo Sae 6 ore leggero>", "<repos Sae 6h léger>"),
        ("", "Master", "<set Sae vitality 2>", "<imposta Sae FV 2>", "<fixe Sae force vitale 2>"),
    ],
)
def test_a_move_is_the_same_in_every_language(start, before, author, english, italian, french):
    def played(post):
        fight = start(Sae=SHEET, seed="mist", dice="seed")
        fight.master(before)
        fight.post(author, post)
        return fight.text.splitlines()[1:-1]

    assert played(english) == played(italian) == played(french) != []


@pytest.mark.parametrize(
    ("before", "author", "short", "wordings"),
    [
        ("", "Sae", "gather 2", ["gather 2 chakra", "emmagasine 2 points de chakra"]),
        ("", "Sae", "attack nindo", ["attaque Demon avec 1 point de Nindo", "attack 1 nindo"]),
        ("", "Sae", "attack 1 acceleration nindo", ["attack accelerations 1 nindo"]),
        ("", "Sae", "hold", ["concentre son action", "hold an action"]),
        ("", "Sae", "push 1", ["surmonte 1 point de malus", "annule le malus"]),
        ("", "Sae", "draw", ["puise dans ses réserves", "draw on fatigue"]),
        ("<damage Sae 18>", "Sae", "accept", ["accepte la blessure", "accetta il colpo"]),
        ("<damage Sae 18>", "Sae", "soak", ["encaisse le coup", "jet d’encaissement"]),
        ("<damage Sae 18>", "Sae", "endure", ["endure le coup"]),
        ("", "Master", "heal Sae wound", ["soigne Sae 1 blessure"]),
        ("", "Master", "rest Sae 6h light", ["repos Sae 6h sans activité physique"]),
    ],
)
def test_a_move_may_be_written_out(start, before, author, short, wordings):
    def played(tag):
        fight = start(Sae=SHEET, seed="mist", dice="seed")
        fight.master(before)
        fight.post(author, f"<{tag}>")
        return fight.text.splitlines()[1:-1]

    assert [played(tag) for tag in wordings] == [played(short)] * len(wordings)


@pytest.mark.parametrize(
    ("author", "tag"), [("Sae", "<surmonte 1 FV>"), ("Master", "<soigne Sae 2 blessures>")]
)
def test_a_number_of_something_else_is_not_taken_for_the_moves_own(start, author, tag):
    start(Sae=SHEET).refusal(author, tag)


@pytest.mark.parametrize(
    "speech", ["«Forza»", "«Respira»", "«Respire»", "«Force»", "«Encaisse ça !»"]
)
def test_encouragement_is_speech(start, speech):
    fight = start(Sae=SHEET | {"vitality": 20})
    fight.post("Sae", speech)
    assert fight["Sae"].vitality == 20


@pytest.mark.parametrize(
    "header",
    [
        """
        règles: wounds
        combattants:
          Sae: {force: d6, vigueur: d8, combat: d8, armure: 1, FV: 12, vivacité: vrai, sonnée: vrai}
          Oni: {force: d6, vigueur: d6, secondaire: vrai, arme: {fixe: 7, à distance: vrai}}
        options: {blessures_si_sonné: maximum}
        table_des_dégâts: {dés: 2d6, 2: mort, 3: hors combat, 4-8: incapacité, 9-12: debout}
        """,
        """
        regole: wounds
        combattenti:
          Sae: {forza: d6, vigore: d8, combattere: d8, armatura: 1, FV: 12, stordita: vero}
          Oni: {forza: d6, vigore: d6, comparsa: vero, arma: {fisso: 7, a distanza: vero}}
        opzioni: {ferite_da_stordito: maggiore}
        tabella_danni: {dadi: 2d6, 2: morto, 3-8: incapacitato, 9-12: in piedi}
        """,
    ],
)
def test_a_header_in_french_or_italian(header):
    fight = Fight(header.replace("\n        ", "\n"))
    fight.post("Master", "<damage Sae 11>")
    fight.post("Sae", "<accept>")
    sae = fight.status().fighters["Sae"]
    assert (sae["toughness"], sae["parry"], sae["vitality"], sae["wounds"]) == (7, 6, 12, 1)


@pytest.mark.parametrize(
    ("key", "name", "level"),
    [
        ("wounds", "Touché", 1),
        ("wounds", "blessée", 2),
        ("wounds", "Agonisant", 3),
        ("wounds", "ferita", 2),
        ("wounds", "indemne", 0),
        ("fatigue", "essoufflé", 1),
        ("fatigue", "épuisée", 2),
        ("fatigue", "esausto", 2),
    ],
)
def test_a_level_may_be_named(start, key, name, level):
    fight = start(Sae={key: name})
    fight.master(f"<set Demon {key} {name}>")
    assert [fighter[key] for fighter in fight.status.fighters.values()] == [level, level]


def test_sonne_is_the_level_below_the_first_wound(start):
    sae = start(Sae={"blessures": "Sonné"})["Sae"]
    assert (sae.wounds, sae.stunned) == (0, True)


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_a_starters_sample_posts_work(language):
    text = starter("wounds", language)
    fight = Fight(text)
    posts = re.findall(r"^#   (\w+) ?: (.*)$", text, re.MULTILINE)
    assert [fight.post(*post).accepted for post in posts] == [True] * 4
    assert fight.status().fighters["Sae"]["chakra"] == 2


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_a_starters_commented_lines_work(language):
    text, count = re.subn(r"(?m)^( *)# ((?:[a-zé]+|IA): )", r"\1\2", starter("wounds", language))
    fight = Fight(text)
    sae = fight.status().fighters["Sae"]
    assert (count, sae["wounds"], sae["stunned"], sae["fatigue"]) == (6, 1, True, 1)
    assert fight.post("Sae", "<rolled 5 3>").accepted
