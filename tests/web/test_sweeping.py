"""Sweeping a value in the browser."""

import csv
import io
import re
from html import unescape
from pathlib import Path

import pytest
from sheets import REACTION, RULE_BOOK

from tenzone.lab import jobs, sweep
from tenzone.lab.position import Position
from tenzone.lab.sweep_values import Sweepable, sweepable
from tenzone.reading.yaml_tree import from_python
from tenzone.referee.starter import example
from tenzone.referee.transcript import referee
from tenzone.wording.message import say

# With no dice, each blow takes 10, and whoever needs no more blows than Bo wins by going first.
RACE = """---
rules: limit
techniques: {Dart: {kind: attack, limit: all, power: 10}}
fighters:
  Ada: {speed: 9, dexterity: 5, life: 30}
  Bo: {speed: 1, dexterity: 5, life: 30}
---
"""
LIFE = {"value": "Bo.life", "first": 10, "last": 70, "step": 60}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(jobs, "SWEEP_SECONDS", 0.02)


def swept(client, token, **typed):
    return client.get(f"/t/{token}/lab/sweep", params=typed)


def words(answer, status=200):
    assert answer.status_code == status, answer.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def test_the_table_and_the_chart_show_who_wins_at_each_value(client):
    client.headers["accept-language"] = "it"
    answer = swept(client, client.create(RACE)["Bo"], **LIFE)
    assert re.search(r" 10 100,0% 0,0% 0,0% \S+ 70 0,0% 100,0% 0,0% ", words(answer))
    assert '<polyline points="64.0,14.0 448.0,200.0 "' in answer.text


@pytest.mark.parametrize(("language", "between", "one"), [("en", ",", "1.0"), ("fr", ";", "1,0")])
def test_the_spreadsheet_suits_its_reader_and_runs_no_name(client, language, between, one):
    client.headers["accept-language"] = language
    token = client.create(RACE.replace("Bo:", '"=Bo":'))["master"]
    data = swept(client, token, **LIFE | {"value": "=Bo.life"}, csv=1).content
    head, low, high = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=between)
    assert (head[0][:7], head[1], head[4]) == ("'=Bo · ", "Ada", "'=Bo")
    assert (low[:2], high[0], high[4]) == (["10", one], "70", one)
    assert low[-2] == high[-2]


@pytest.mark.parametrize("typed", [{}, LIFE, LIFE | {"csv": 1}])
def test_hidden_numbers_close_it(client, typed):
    seats = client.create(RACE, hidden=["Bo"])
    codes = [
        swept(client, seats[who], **typed).status_code for who in ("Ada", "spectator", "master")
    ]
    assert codes == [403, 403, 200]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"value": "Bo.luck"}, "Choose one of this fight's values."),
        ({"step": 1}, "makes 61, and the lab tries 2 to 15 values"),
        ({"last": 10}, "makes 1, and"),
        ({"step": 0}, "The step must be 1 or more."),
        ({"first": "<b>ten"}, "“<b>ten” is not a whole number"),
        ({"first": "1.5"}, "“1.5” is not a whole number"),
        ({"value": "techniques.Dart.power", "last": 10**7}, "to 1000000."),
        ({"value": "Bo.speed", "first": -50}, "Bo · speed = -50: "),
    ],
)
def test_what_cant_be_swept_is_explained(client, typed, cause):
    page = words(swept(client, client.create(RACE)["Bo"], **LIFE | typed), 422)
    assert cause in page
    assert "--vary" not in page


@pytest.mark.parametrize(
    ("value", "typed", "tried"),
    [
        (("", 30, ""), (), "15 20 25 30 35 40 45"),
        (("", 105, ""), (), "55 65 75 85 95 105 115 125 135 145 155"),
        (("", 0, ""), (), "0 1 2 3"),
        (("", 30, ""), ("40", "20", "10"), "20 30 40"),
        (("", 4, ""), ("50",), "50 51 52 53 54 55 56"),
        (("d", 8, ""), (), "d4 d6 d8 d10 d12"),
        (("d", 12, "+2"), ("D6", "d8"), "d6+2 d8+2"),
        (("", 50, "%"), ("0%", "100", "50"), "0% 50% 100%"),
        (("", 2, "/3"), (), "1/3 2/3 3/3"),
    ],
)
def test_the_values_that_are_tried(value, typed, tried):
    assert Sweepable("Bo.life", say("life"), *value).axis(*typed).values == tuple(tried.split())


def opened(text):
    return referee(text).session.log.pages[0].entry.events[0].state


BOOKS = sorted((Path(__file__).parents[2] / "examples").glob("effects-*.fight"))
STARTS = [
    *(example(rules, "it").state for rules in ("duel", "limit", "reaction", "wounds")),
    *map(opened, [REACTION, f"---\n{RULE_BOOK}---\n", *(b.read_text("utf-8") for b in BOOKS)]),
]


@pytest.mark.parametrize("start", [*map(Position, STARTS)])
def test_each_value_on_offer_is_the_one_that_it_names(start):
    header = from_python(start.system.header_of(start.state))
    offered = [*sweepable(start).values()]
    assert len(offered) > 5
    for value in {value.path.rpartition(".")[2]: value for value in offered}.values():
        (same,) = sweep.points(start, header, [sweep.Axis(value.path, (value.written(),))]).values()
        assert start.system.header_of(same.state) == start.system.header_of(start.state), value.path
