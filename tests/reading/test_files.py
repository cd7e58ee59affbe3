"""One fight file, saved in many ways."""

import pytest

from tenzone.reading.files import decode
from tenzone.referee import transcript

HEADER = """\
---
regole: reaction
dadi: tavolo
combattenti:
  Ardesia: {forza: 5, destrezza: 4, resistenza: 3, primaria: {nome: spada, danno: 6}}
  Niccolò d'Alba: {forza: 3, destrezza: 6, resistenza: 2, primaria: {nome: mazza, danno: 5}, alias: [nico.77]}
---
"""  # noqa: E501
A, N = "Ardesia", "Niccolò d'Alba"
POSTS = [
    (A, "<In guardia, messere!> Avanza e cala la spada. <botta gambe> <tirato 7 8 9 1 2>"),
    (N, "Scarta di lato, imprecando. <schivata> <tirato 7 7 1 1 1 1>"),
    (N, "«Ora tocca a me.» Mulina la mazza. <botta torso> <tirato 9 9 1 1 1>"),
    (A, "Alza la lama, troppo tardi. <parata> <tirato 8 1 1 1>"),
]
CLEAN = HEADER + "".join(f"{name}: {text}\n" for name, text in POSTS)

SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-16 big-endian": lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac lines": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("  ", "\t").replace(": ", ":\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "french spacing": lambda text: (
        text.replace(":", "\u202f:").replace("«", "« ").replace("»", " »")
    ),
    "curly quotes": lambda text: text.replace("'", "’").replace("reaction", "“reaction”"),
    "curly quoted name": lambda text: text.replace(f"  {N}:", "  ‘Niccolò d’Alba’:"),
    "separate accents": lambda text: text.replace("ò", "o\u0300"),
    "capitals": lambda text: (
        text.replace("\nr", "\nR").replace("tavolo", "Tavolo").replace("<b", "<B")
    ),
    "blank lines above": lambda text: "\n \n\n" + text,
    "a dash for the hyphens": lambda text: text.replace("---", "—-"),
    "colour codes": lambda text: text.replace("\nArdesia:", "\n\x1b[32mArdesia\x1b[0m:"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
}


@pytest.fixture(scope="module")
def fingerprint():
    return transcript.referee(CLEAN).session.log.fingerprint


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it(referee, fingerprint, way):
    result = referee(SAVED[way](CLEAN), "--json")
    lives = {name: fighter["life"] for name, fighter in result.json["fighters"].items()}
    assert (result.json["round"], lives) == (3, {A: 7, N: 9})
    assert result.json["fingerprint"] == fingerprint


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"{\\rtf1 ---", "plain text"),
        (b"PK\x03\x04", "plain text"),
        (CLEAN.encode("utf-16-le"), "save it as UTF-8"),
        (b"---\n\x81\x8d", "save it as UTF-8"),
        (HEADER.encode() + "Ardesia: <passa>".encode("utf-16-le"), "mixes encodings"),
        (CLEAN.encode() + "Ardesia: Già.".encode("cp1252"), "mixes encodings"),
    ],
    ids=["rtf", "docx", "utf-16 without its mark", "no encoding", "mixed", "half and half"],
)
def test_a_file_that_cannot_be_trusted_is_refused(referee, data, said):
    result = referee(data)
    assert (result.status, said in result.err) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "è",
        "# $MOVES",
        "Bo: «passa»\n",
        "Zoé : « attaque »",
        "nome;PV\nZoé;3\n",
        "Ada: She waits. <pass>\n" * 500 + "Bo: È tardi.\n",
        "Niccolò: <passa>\n" + "~*~" * 30 + "\n",
        '<meta charset="windows-1252">Niccolò: «passa»',
    ],
    ids=lambda text: text[:16],
)
def test_short_or_odd_text_comes_back_as_it_was(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_move_that_was_encoded_twice_is_not_lost(referee):
    result = referee((HEADER + "Ardesia: «passa»").encode().decode("cp1252"), "--json")
    assert (result.status, result.json["refusal"]["code"]) == (1, "unreadable-move")


def test_a_log_may_break_off_in_the_middle_of_a_letter():
    data = ("«passa» " + "x" * 65_525 + "è").encode()[:65_536]
    assert decode(data) == "«passa» " + "x" * 65_525
