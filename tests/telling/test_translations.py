import ast
import functools
import gettext
import io
import re
from string import Formatter

import catalogues
import pytest
from babel.messages.mofile import read_mo
from sheets import REACTION

updated = functools.cache(catalogues.updated)
each_language = pytest.mark.parametrize("language", catalogues.PLURALS)


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def fields(text):
    """Without those that a translation may add: a choice that names none, and the round's name."""
    named = {name for _, name, _, _ in Formatter().parse(text) if name}
    return named - {"round_name", "Round_name"}


@each_language
def test_every_message_and_plural_form_is_translated_with_its_fields(language):
    catalogue = updated(language)
    assert len(catalogue) > 400
    faults = []
    for message in filter(lambda message: message.id, catalogue):
        ids, strings = forms(message.id), forms(message.string)
        needed = fields(ids[-1])
        complete = len(strings) == len(ids) and all(strings)
        # A singular may spell its number out.
        fitting = all(fields(s) | {"count"} == needed | {"count"} for s in strings)
        if not (complete and fitting and fields(strings[-1]) == needed):
            faults.append(ids[0])
    assert faults == []


@each_language
def test_the_compiled_catalogue_is_the_source_catalogue(language):
    """`make translations` mends this."""
    fresh = catalogues.compiled(updated(language))
    shipped = catalogues.path(language, "mo").read_bytes()
    ours, theirs = (
        {(message.context, str(message.id)): message.string for message in catalogue if message.id}
        for catalogue in (read_mo(io.BytesIO(data)) for data in (fresh, shipped))
    )
    assert ours == theirs
    assert not any(message.fuzzy for message in catalogues.read(language))
    plural = gettext.GNUTranslations(io.BytesIO(shipped)).plural
    assert {plural(count) for count in (0, 1, 2, 1_000_000)} == {0, 1}


def test_every_message_id_is_a_literal_that_extraction_finds():
    computed = [
        f"{path.name}:{node.lineno}"
        for path in catalogues.SOURCE.rglob("*.py")
        if any(f"{name}(" in path.read_text("utf-8") for name in catalogues.KEYWORDS)
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in catalogues.KEYWORDS
        if not all(isinstance(a, ast.Constant) for a in node.args[: 1 + (node.func.id != "say")])
    ]
    assert computed == []


@pytest.mark.parametrize(
    ("locale", "header", "flags", "language"),
    [
        ("de_DE.UTF-8", "", [], "en"),
        ("it_IT.UTF-8", "", [], "it"),
        ("it_IT.UTF-8", "langue: français\n", [], "fr"),
        ("it_IT.UTF-8", "language: fr\n", ["--lang", "en"], "en"),
        ("C", "language: fr\n", ["--lang=IT"], "it"),
    ],
)
def test_the_flag_then_the_header_then_the_locale(
    referee, monkeypatch, locale, header, flags, language
):
    monkeypatch.setenv("LANG", locale)
    result = referee(REACTION.replace("seed:", f"{header}seed:") + "Aldo: <strike>", *flags)
    assert {"en": "<strike torso>", "it": "<botta torso>", "fr": "<frappe torse>"}[
        language
    ] in result.out


@each_language
def test_a_header_that_cannot_be_read_is_refused_in_its_own_language(referee, language):
    broken = "---\nrules: duel\nlanguage: {}\nfighters: {{\n---\n"
    assert referee(broken.format(language)).err != referee(broken.format("en")).err


@each_language
def test_json_stays_in_english_and_fingerprints_do_not_change(referee, language):
    file = REACTION + "Aldo: <botta gambe>\nBruna: <parade>\nAldo: <passa>"
    english, other = referee(file, "--json").json, referee(file, "--json", "--lang", language).json
    for status in (english, other):
        texts = [part.pop("text") for part in (status, status["refusal"], *status["rulings"])]
    assert english == other
    assert not any("Next:" in text for text in texts)


@each_language
@pytest.mark.parametrize("command", [[], ["new"], ["referee"], ["roll"], ["referee", "--loud"]])
def test_help_and_argument_errors_are_translated(tenzone, language, command):
    result = tenzone(*command, *["--help"] * ("--loud" not in command), "--lang", language)
    said = result.out + result.err
    assert said
    assert not re.search(r"\b(the|and|Usage:|There|required|Print)\b", said)


@each_language
@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds"])
def test_a_starter_file_in_each_language_plays_in_it(tenzone, referee, language, rules):
    file = tenzone("new", rules, "--lang", language).out
    result = referee(file)
    assert (result.status, "Next:" in result.out, "FIGHTER" in file) == (0, False, False)
