import json
import re
from pathlib import Path

import pytest
from ringside import Ringside

from tenzone import Fight
from tenzone.referee.starter import starter
from tenzone.rules.limit.catalogue import KINDS, STARTER, STARTER_WORDS

LANGUAGES = ["en", "it", "fr"]
SHEETS = {
    name: {"speed": speed, "dexterity": 5, "limit": 9} for name, speed in [("Ada", 2), ("Bo", 1)]
}
COMMENTED_KEY = re.compile(r"^( *)# ((?!ai:)(?:[a-zà-ÿ]+|plus tard): )", re.MULTILINE)


@pytest.mark.parametrize("kind", [kind.name for kind in KINDS])
def test_the_starter_list_has_every_kind_at_low_middle_and_high_limit(kind):
    limits = {technique.limit for technique in STARTER.values() if technique.kind == kind}
    assert all(limits & band for band in ({1, 2, 3}, {4, 5, 6}, {7, 8, 9, 10}))


@pytest.mark.parametrize("word", STARTER_WORDS.words, ids=lambda word: word.name)
def test_a_starter_technique_is_playable_by_its_name_in_each_language(word):
    fight = Ringside("limit", SHEETS, dice="seed", seed="starter")
    fight.post("Ada", "<Kunai>")
    answer = "<take>" * STARTER[word.name].fits_active
    for spelling in word.spellings:
        fight.post("Bo", f"{answer} <{spelling}>")
        assert re.search(f"Bo (uses|defends with|attacks Ada with) {word.name} ", fight.text)
        fight.master("<undo>")


def test_the_starter_focus_works_in_attack_and_in_defence():
    fight = Ringside("limit", SHEETS)
    fight.post("Ada", "<Fireball + Focus>")
    fight.post("Bo", "<Fence + Focus>")
    assert fight["Bo"].life == 100 - (16 + 3) + (9 + 3)


def test_knows_takes_starter_names_in_any_language():
    ada = SHEETS["Ada"] | {"conosce": ["Palla di Fuoco"]}
    fight = Ringside("limit", SHEETS | {"Ada": ada})
    assert fight.refuses("Ada", "<Kunai>") == "unknown-technique"
    assert fight.fight.check("Ada", "<Boule de Feu>") is None


def test_own_techniques_replace_the_starter_list(fight):
    assert fight.refuses("Ada", "<attack Fireball>") == "unreadable-move"


def test_an_own_technique_borrows_no_name_from_the_starter_list(pair):
    fight = pair(extra={"Blocco": {"kind": "barrier", "limit": 4}})
    fight.post("Ada", "<Wave>")
    fight.post("Bo", "<Blocco>")
    assert fight["Bo"].life == 100


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_files_sample_posts_play(language):
    text = starter("limit", language)
    fight = Fight(text)
    for author, post in re.findall(r"^#   (Kaede|Ren): (.*)", text, re.MULTILINE):
        assert fight.post(author, post).accepted
    fighters = fight.status().fighters
    assert (fighters["Ren"]["pending"], fighters["Kaede"]["pending"]) == (0, 1)


def test_either_fighter_can_win_the_starter_fight(tenzone, tmp_path):
    (path := tmp_path / "new.fight").write_text(starter("limit"), encoding="utf-8")
    answer = tenzone("simulate", path, "-n", "20", "--seed", "1", "--cores", "1", "--json")
    wins = json.loads(answer.out)["wins"]
    assert min(wins["Kaede"], wins["Ren"]) >= 0.25


@pytest.mark.parametrize("language", ["it", "fr"])
def test_the_starter_files_have_the_same_figures(language):
    def figures(text):
        return re.findall(r": (\d*d?\d+)", text[text.index("Kaede:") :])

    assert figures(starter("limit", language)) == figures(starter("limit"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_files_commented_keys_work(language):
    text, keys = COMMENTED_KEY.subn(r"\1\2", starter("limit", language))
    assert keys == 7
    # With Kaede out at the start, the fight needs someone else.
    fight = Fight(text.replace("  Ren:\n", "  Sora: {speed: 1, dexterity: 1}\n  Ren:\n"))
    assert fight.status().fighters["Kaede"]["out"] == "later"
    assert fight.post("Master", re.search(r"<\w+ Kaede>", text)[0]).accepted
    assert fight.post("Ren", re.search(r"<\w+ 5 3>", text)[0]).accepted


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_file_without_its_techniques_has_the_starter_list(language):
    fight = Fight(re.sub(r"(?m)^  \S.*\{.*\}$", "", starter("limit", language)))
    assert fight.check("Kaede", "<Water Dragon>").code == "over-limit"


def test_the_manual_lists_the_starter_techniques():
    manual = (Path(__file__).parents[3] / "docs/players/limit.md").read_text(encoding="utf-8")
    for word in STARTER_WORDS.words:
        technique = STARTER[word.name]
        figures = [technique.kind, technique.limit or "all", f"`{technique.power}`", technique.cost]
        assert f"| {' | '.join(map(str, [*word.spellings, *figures]))} |" in manual
