"""Italian and French agree with a fighter's gender, and take their own typography."""

import re

import catalogues
import pytest
from sheets import REACTION

from tenzone.telling import grammar
from tenzone.telling.sentences import Translator
from tenzone.wording.message import about, all_of, say, say_in, translated

HEADER = """rules: wounds
seed: a long and secret seed for these tests
fighters:
  Aldo: {{strength: d6, vigor: d6}}
  Bruna: {{strength: d6, vigor: d6, nindo: 0, vitality: 0{more}}}
"""
GENDERS = {"Aldo": "male", "Bruna": "female", "Cleo": "female"}


def teller(language):
    return Translator(language, genders=lambda: GENDERS)


def stunned(referee, more, *flags):
    return referee(
        f"---\n{HEADER.format(more=more)}---\nMaster: <damage Bruna 9>\nBruna: <accept>\n", *flags
    )


@pytest.mark.parametrize(
    ("more", "language", "said"),
    [
        (", gender: F", "it", ["Bruna è stordita", "Colpita", "Stordita (3 m"]),
        (", sesso: Donna", "fr", ["Bruna est sonnée", "Touchée", "Sonnée (3 m"]),
        (", genre: FÉMININ", "it", ["Bruna è stordita"]),
        (", genere: f.", "it", ["Bruna è stordita"]),
        (", sexe: H", "fr", ["Bruna est sonné."]),
        (", sex: m", "it", ["Bruna è stordito"]),
        (", genere: non binaria", "it", ["Bruna subisce lo stordimento"]),
        ("", "fr", ["Bruna passe à l'état Sonné"]),
    ],
)
def test_a_ruling_and_the_status_agree_with_the_sheet(referee, more, language, said):
    out = stunned(referee, more, "--lang", language).out
    assert [words for words in said if words not in out] == []


def test_a_gender_changes_no_fingerprint_and_no_english(referee):
    assert stunned(referee, ", gender: f").out == stunned(referee, "").out


def test_another_value_is_refused_with_the_choices(referee):
    result = stunned(referee, ", genere: drago", "--lang", "it")
    assert result.status == 2
    assert "Bruna > genere" in result.err
    assert "femminile, maschile o neutro" in result.err


@pytest.mark.parametrize(
    ("names", "said"),
    [(["Bruna", "Cleo"], "pronte"), (["Bruna", "Aldo"], "pronti"), (["Bruna", "Ugo"], "qui")],
)
def test_several_fighters_take_the_feminine_only_together(names, said):
    ready = translated("{who}", "{who:pronti|pronte|qui}", "{who}", who=all_of(names))
    assert teller("it")(ready) == said


def test_a_word_with_no_field_agrees_with_the_fighter_that_it_is_about():
    hurt, tell = say_in("wounds", "hurt"), teller("fr")
    assert [tell(about("Bruna", hurt)), tell(about("Ugo", hurt)), tell(hurt)] == [
        "Touchée",
        "Touché",
        "Touché",
    ]


@pytest.mark.parametrize(
    ("language", "who", "said"),
    [
        ("fr", "Aldo", "invocation d'Aldo"),
        ("fr", "Éric", "invocation d'Éric"),
        ("fr", "Hugo", "invocation de Hugo"),
        ("fr", "{who:a|b} : “x”", "invocation de {who:a|b} : “x”"),
    ],
)
def test_french_elides_before_a_name_and_leaves_the_name_alone(language, who, said):
    assert teller(language)(say("summoned by {who}", who=who)) == said


def test_italian_adds_its_d_between_two_equal_vowels():
    said = [teller("it")(all_of(["Ugo", name])) for name in ("Elena", "Edo", "Aldo")]
    assert said == ["Ugo ed Elena", "Ugo e Edo", "Ugo e Aldo"]


def test_a_plug_ins_french_is_typeset_too():
    asked = translated("{x}", "{x}", "Qui a dit “{x}” ? Lui : « oui »", x="non")
    assert teller("fr")(asked) == "Qui a dit «~non~»~? Lui~: «~oui~»".replace("~", "\u00a0")


def translations(language):
    for message in filter(lambda message: message.id, catalogues.read(language)):
        for text in [message.string] if isinstance(message.string, str) else message.string:
            yield grammar.typeset(text, language)


def test_french_has_a_space_before_each_high_sign_outside_what_is_typed():
    typed = (
        r"«.*?»|\{\{.*\}\}|\{[^{}]*\}|\S*(://|[0-9]!|d%|\.\.)\S*|nom: valeur|graine: |  tenzone .*"
    )
    tight = [t for t in translations("fr") if re.search(r"\w[:;!?]", re.sub(typed, "x", t))]
    assert tight == []


@pytest.mark.parametrize(("language", "marks"), [("fr", "«»"), ("it", "“”")])
def test_quotation_marks_come_in_pairs(language, marks):
    assert [t for t in translations(language) if t.count(marks[0]) != t.count(marks[1])] == []


@pytest.mark.parametrize("fight", sorted(catalogues.SOURCE.parents[1].glob("examples/*.fight")))
def test_french_rulings_have_no_english_typography(referee, fight):
    out = referee(fight.read_text("utf-8"), "--lang", "fr").out.replace("=== Tenzone:", "")
    out = re.sub(r"<.*?>|«.+?»", "x", out)
    assert re.findall(r'.*(?:[“”"]| [:;?»]|« |\S[:;?] ).*', out) == []


def test_a_limit_fight_has_one_italian_word_for_a_round(tenzone, referee):
    file = tenzone("new", "limit", "--lang", "it").out.replace(
        "\n  Ren:", "\n  Ugo: {VEL: 1, DST: 1, dopo: vero}\n  Ren:", 1
    )
    page = referee(file + "Master: <ingresso Ugo>\n", "--format", "html").out
    said = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", page)
    assert "prossimo Giro" in said
    assert not re.search(r"(?i)\bround\b", said)


def test_a_defence_that_is_waited_for_does_not_read_as_made(referee):
    out = referee(REACTION + "Aldo: <strike torso>", "--lang", "fr").out
    assert "Bruna doit se défendre" in out
