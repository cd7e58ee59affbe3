"""Any text gives a result or a clear error."""

from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from random_play import ROSTERS, header

from tenzone import Fight, HeaderError
from tenzone.dice import DiceError, Fast, parse
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee.starter import starter
from tenzone.referee.transcript import referee
from tenzone.telling.sentences import Translator

starter_of = cache(starter)
quick = settings(
    max_examples=35,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
# All that UTF-8 can encode, which Hypothesis would otherwise find out by trying every character.
ANY = st.characters(exclude_categories=["Cs"])


def soup(*pieces, joint=""):
    return st.lists(st.sampled_from(pieces) | st.text(ANY, max_size=3), max_size=14).map(joint.join)


DICE = soup(*"0169d!%+-*/(), ", "kh", "kl", ">=", "max(", "dés", "−", "life", "1000", "9" * 30)
YAML = soup(*"{}[],:&*!|>'\"#?\n\t- ", "<<", "%", "d8", "0", "-3", "12/30", "true", "*a", "&a ")


@quick
@given(DICE | st.text(ANY))
def test_a_dice_expression(text):
    try:
        expression = parse(text).bind(lambda name: 3 if name == "life" else None)
    except DiceError as error:
        said = Translator()(error.message)
    else:
        roll = expression.roll(Fast(1))
        assert expression.root.bounds[0] <= roll.total <= expression.root.bounds[1]
        said = str(roll)
    assert said


@pytest.mark.parametrize("rules", ROSTERS)
@quick
@given(data=st.data())
def test_a_damaged_header(rules, data):
    text = "\n".join(line for line in starter_of(rules).split("\n") if not line.startswith("#"))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(YAML) + text[at + data.draw(st.integers(0, 12)) :]
    try:
        said = Fight(text).status().text
    except HeaderError as error:
        said = all(error.mistakes) and error.mistakes
    assert said


@pytest.mark.parametrize("rules", ROSTERS)
@quick
@given(data=st.data())
def test_a_header_with_values_of_the_wrong_shape(rules, data):
    leaves = st.sampled_from([None, True, -1, 0, 7, "d6", "x", "", "1/2", [], {}, ["a"], {"a": {}}])
    top = header(rules, 1)
    name, sheet = next(iter(top["fighters"].items()))
    model = Fight(top)._session.system.header
    sheet = {
        **sheet,
        data.draw(st.sampled_from([*sheet, "side", "also", "later"])): data.draw(leaves),
    }
    top["fighters"] = {**top["fighters"], name: sheet}
    if data.draw(st.booleans()):
        key = data.draw(st.sampled_from([word.name for word in model.glossary().words]))
        top[key] = data.draw(leaves | st.dictionaries(st.sampled_from(["a", "strike"]), leaves))
    try:
        said = Fight(top).status().text
    except HeaderError as error:
        said = all(error.mistakes) and error.mistakes
    assert said


@pytest.mark.parametrize("rules", ROSTERS)
@quick
@given(data=st.data())
def test_a_post(rules, data):
    fight = Fight(header(rules, data.draw(st.integers(0, 5))))
    session = fight._session
    words = [word.name for words in session.vocabulary.values() for word in words]
    verbs = [" ".join(phrase) for phrase in session.reader.lexicon.verbs.meanings]
    inside = soup(*words, "0", "1", "3", "x2", "+", "at", "d6", "30m", "-4", "Nobody", joint=" ")
    tag = st.builds("<{} {}>".format, st.sampled_from(verbs + words), inside.map(lambda t: t[:30]))
    for _ in range(4):
        author = data.draw(st.sampled_from(["Master", *session.log.state.fighters]))
        text = " ".join(data.draw(st.lists(tag | st.text(ANY) | soup(*"<>[]«» "), max_size=3)))
        verdict = fight.post(author, text)
        assert verdict.accepted or (verdict.code and verdict.message)


@quick
@given(
    soup("---\n", "Ada: ", "Master:", "\n", "<attack>", "=== Tenzone: ", "=== /Tenzone ab ===", ":")
)
def test_a_file(text):
    for file in (text, starter_of("duel") + text):
        try:
            outcome = referee(file).session.log.pages
        except Unreadable as error:
            outcome = error.faults
        assert outcome
