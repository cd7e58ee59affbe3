import itertools
import json

import pytest

from tenzone.referee import systems
from tenzone.referee.sheet_merge import applied, differences, phrases, said
from tenzone.referee.starter import example
from tenzone.telling.sentences import Translator

LIMIT, REACTION, WOUNDS = map(systems.load, ("limit", "reaction", "wounds"))
NINJA = {"speed": 3, "dexterity": 4, "life": "45", "chakra": "100"}
FENCER = {"strength": 5, "dexterity": 4, "stamina": 3, "mastery": 4}
GENIN = {"fighting": "d6", "strength": "d6", "vigor": "d6", "wounds": 0}


def undoing(change):
    return change._replace(before=change.after, after=change.before)


def merged(system, base, old, new, meanwhile):
    return applied(system, base | meanwhile, differences(system, base | old, base | new))


@pytest.mark.parametrize(
    ("key", "old", "new", "meanwhile", "expected"),
    [
        ("life", "45", "31/45", "40/45", "26/45"),
        ("life", "45", "50", "31/45", "36/50"),
        ("life", "31/45", "45", "40/45", "45"),
        ("life", "45", "5/45", "10/45", "-30/45"),
        ("life", "20/45", "20/30", "45", "30"),
        ("chakra", "100", "20/100", "30/100", "0/100"),
        ("speed", 5, 1, 2, 0),
        ("experience", 0, 7, 5, 12),
        ("resources", {"ki": "9"}, {"ki": "4/9"}, {"ki": "2/9"}, {"ki": "0/9"}),
        ("stats", {"a": 1}, {"a": 3, "b": 1}, {"a": 2, "c": 5}, {"a": 4, "c": 5, "b": 1}),
        ("stock", {"Kunai": 3}, {"Kunai": 1}, {"Kunai": 1}, {"Kunai": 0}),
        ("stock", {"Kunai": 3}, {"Kunai": 1}, {}, {}),
        ("knows", ["A", "B"], ["B", "C"], ["A", "B", "C", "D"], ["B", "C", "D"]),
        ("takes", {"fire": "50%"}, {"fire": "20%"}, {"fire": "70%"}, {"fire": "20%"}),
    ],
)
def test_a_change_reaches_a_sheet_that_has_moved_on(key, old, new, meanwhile, expected):
    result = merged(LIMIT, NINJA, {key: old}, {key: new}, {key: meanwhile})
    assert result == NINJA | {key: expected}


def test_experience_that_is_left_out_counts_as_none():
    assert merged(LIMIT, NINJA, {}, {"experience": 3}, {"experience": 4})["experience"] == 7


def test_learning_a_technique_takes_none_from_one_who_knows_them_all():
    assert "knows" not in merged(LIMIT, NINJA, {"knows": ["A"]}, {"knows": ["A", "B"]}, {})


def test_life_that_follows_from_stamina_moves_with_it():
    assert merged(REACTION, FENCER, {}, {"life": "5/13"}, {"stamina": 4})["life"] == "6/14"
    assert merged(REACTION, FENCER, {}, {"stamina": 4}, {"life": "5/13"})["life"] == "6/14"


def test_levels_of_wounds_add_up_to_the_last():
    assert merged(WOUNDS, GENIN, {}, {"wounds": 2}, {"wounds": 2})["wounds"] == 3


def test_a_weapon_changes_a_key_at_a_time():
    sword = {"name": "sword", "damage": "6"}
    old, new, meanwhile = ({"main": sword | own} for own in ({}, {"damage": "7"}, {"name": "Bo"}))
    assert merged(REACTION, FENCER, old, new, meanwhile)["main"] == {"name": "Bo", "damage": "7"}


@pytest.mark.parametrize(
    ("system", "base", "new", "language", "words"),
    [
        (LIMIT, NINJA, {"life": "31/45"}, "en", ["life 45 → 31"]),
        (LIMIT, NINJA, {"life": "45/50"}, "en", ["life (most) 45 → 50"]),
        (LIMIT, NINJA, {"stock": {"Kunai": 2}}, "it", ["scorta: Kunai — → 2"]),
        (LIMIT, NINJA, {"also": ["Bo"]}, "en", ["also: + Bo"]),
        (WOUNDS, GENIN, {"wounds": 2}, "it", ["ferite illeso → ferito"]),
    ],
)
def test_a_change_in_words(system, base, new, language, words):
    tell = Translator(language)
    assert [tell(said(system, c)) for c in differences(system, base, base | new)] == words


@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds", "skirmish"])
def test_any_sheet_becomes_any_other_and_goes_back(rules, skirmish):
    start, tell = example(rules, "en"), Translator("fr")
    system = start.system
    sheets = [system.sheet_of(f) for f in start.state.fighters.values() if not f.is_fates]
    for old, new in itertools.permutations(json.loads(json.dumps(sheets)), 2):
        changes = differences(system, old, new)
        there = applied(system, old, changes)
        back = applied(system, there, [*map(undoing, changes)])
        assert changes
        assert differences(system, there, new) == differences(system, back, old) == []
        assert all(tell(said(system, change)) for change in changes)
        assert all(tell(key) and tell(value) for key, value in phrases(system, old))


def test_a_die_that_is_left_out_is_the_usual_die(skirmish):
    system, tell = systems.load("skirmish"), Translator("en")
    assert differences(system, {}, {"weapon": "d8"}) == []
    changes = differences(system, {}, {"weapon": "d6"})
    assert [tell(said(system, change)) for change in changes] == ["weapon d8 → d6"]
    assert applied(system, {"weapon": "d6"}, [undoing(changes[0])]) == {"weapon": "d8"}
    assert ("weapon", "d8") in [(tell(key), tell(value)) for key, value in phrases(system, {})]
