"""The form that writes a header, driven as a browser would: rendered, scraped and submitted."""

import random
from functools import cache

import pytest
from builder_page import Page
from openings import OPENINGS
from random_play import ROSTERS

from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee.amending import amendment
from tenzone.referee.session import Session
from tenzone.web.builder.draft import Addition, HeaderDraft, additions
from tenzone.wording.message import Mistake

ODD = ["", " ", "0", "-1", "none", "d0", "1/0", "a: b", "a: 1\na: 2", ":", ",", "<b>", "\x00", "²"]
ODD += ["x.csv", "9" * 5000, "\ud800", "true", "Ada", "d6", "5", "brute: any any any: 1", "dice: x"]


@cache
def example_fields(rules):
    return Page(HeaderDraft.example(rules, "en")).values


def typed(rules, changes=()):
    return HeaderDraft.submitted(example_fields(rules) | dict(changes))


@pytest.mark.parametrize("name", OPENINGS)
def test_the_form_gives_back_the_same_fight(name):
    start = OPENINGS[name]()
    page = Page(HeaderDraft.of(start.system.header_of(start.state)), "it")
    assert HeaderDraft.submitted(page.values).opening().state == start.state
    assert len(page.ids) == len(set(page.ids))
    assert "<b>" not in page.html


@pytest.mark.parametrize("language", ["en", "it", "fr"])
@pytest.mark.parametrize("rules", ROSTERS)
def test_the_example_is_the_starter_without_its_seed(rules, language):
    start = HeaderDraft.submitted(
        Page(HeaderDraft.example(rules, language), language).values
    ).opening()
    assert start.state == OPENINGS[f"starter-{rules}-{language}"]().state
    assert (start.seeds, start.language) == ((), None)


@pytest.mark.parametrize(
    ("rules", "field", "value", "blamed"),
    [
        ("limit", "h.fighters.1.is.speed", "fast", None),
        ("limit", "h.fighters.1.is.speed", "", None),
        ("limit", "h.fighters.1.name", "Kaede", None),
        ("limit", "h.fighters.1.name", "kaède", None),
        ("limit", "h.fighters.1.is.life", "0", "h.fighters.1"),
        ("limit", "h.fighters.1.is.knows", "Kunai, Firebal", None),
        ("limit", "h.fighters.1.is.stats", "luck: 1\r\nLuck: 2", None),
        ("limit", "h.techniques.3.is.hits", "0", None),
        ("limit", "h.techniques.3.name", "", None),
        ("limit", "h.master", "Ren", None),
        ("reaction", "h.fighters.0.is.off.damage", "", None),
        ("reaction", "h.fighters.0.is.gear", "cloak: heavy", None),
        ("reaction", "h.fighters.2.is.life", "-1", "h.fighters.2"),
        ("reaction", "h.fighters.2.is.to_hit", "", None),
        ("wounds", "h.damage_table", "2-11: dead", None),
        ("duel", "h.brains", "brute: dying any: 1, 1, 1, 1", None),
    ],
)
def test_a_mistake_is_shown_at_its_field_and_kept(rules, field, value, blamed):
    draft = typed(rules, {field: value})
    assert draft.opening() is None
    page = Page(draft)
    assert page.links == [blamed or field]
    assert list(page.invalid) == [link for link in page.links if link in page.values]
    assert not page.invalid & page.folded
    assert page.values[field] == value


def test_unknown_rules_are_a_mistake():
    with pytest.raises(Mistake):
        HeaderDraft.submitted({"h.rules": "chess"})


@pytest.mark.parametrize("rules", ROSTERS)
def test_each_button_lands_in_view_and_loses_nothing(rules):
    draft = typed(rules, {"h.title": "kept", "h.fighters.0.is.life": "oops"})
    before = Page(draft)
    for action, anchor in before.buttons.items():
        if action.startswith(("add", "remove")):
            after = Page(draft.edited(action, None))
            assert anchor in set(after.ids) - after.folded
            gone = action.split()[2] + "."
            kept = {name: it for name, it in before.values.items() if not name.startswith(gone)}
            assert kept.items() <= after.values.items()
            assert not any(name.startswith(gone) for name in after.values)


def test_a_blank_row_is_ignored_and_a_fate_row_asks_for_its_own_keys():
    values = Page(typed("reaction").edited("add fighters 1", None)).values
    assert len(HeaderDraft.submitted(values).opening().state.fighters) == 3
    draft = HeaderDraft.submitted(values | {"h.fighters.3.name": "Bear"})
    assert draft.opening() is None
    keys = [problem.anchor.rpartition(".")[2] for problem in draft.problems]
    assert keys == ["life", "to_hit", "to_stop", "damage"]


def test_a_row_with_a_starters_name_changes_only_what_is_filled_in():
    values = Page(typed("reaction").edited("add supports 0", None)).values
    values |= {"h.supports.0.name": "carica", "h.supports.0.is.effort": "2"}
    charge = HeaderDraft.submitted(values).opening().state.catalogue.supports["charge"]
    assert (charge.effort, charge.dice, charge.no_dodge) == (2, 2, True)


def test_a_spreadsheet_adds_rows_and_its_faults_name_the_cell():
    good = "nome;tratto;limite;in difesa\nAgo;attacco;2;\nVelo;supporto;x;vero\n"
    page = Page(typed("limit").edited("load techniques", ("t.csv", good.encode())))
    assert "t.csv, cell C3" in page.html
    start = HeaderDraft.submitted(page.values | dict.fromkeys(page.invalid, "3")).opening()
    assert list(start.state.techniques)[-3:] == ["Haste", "Ago", "Velo"]
    assert start.state.techniques["Velo"].in_defence


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"name,strength,stamina,dexterty\nCy,1,2,3\n", "cell D1"),
        (b"name,strength,stamina,main colour\nCy,1,2,red\n", "cell D2"),
        (b"name,strength\n" + b"".join(b"N%d,1\n" % n for n in range(200)), "at most 200"),
        (b"PK\x03\x04junk", "f.csv"),
        (b"", "Choose a spreadsheet"),
    ],
    ids=range(5),
)
def test_a_spreadsheet_that_would_lose_a_value_loads_nothing(content, said):
    draft = typed("reaction")
    page = Page(draft.edited("load fighters", ("f.csv", content)))
    assert said in page.html
    assert page.values == Page(draft).values


@pytest.mark.parametrize("rules", ROSTERS)
def test_arbitrary_values_open_a_fight_or_show_a_fault(rules):
    rng = random.Random(rules)
    start = OPENINGS[f"unusual-{rules}"]()
    page = Page(HeaderDraft.of(start.system.header_of(start.state)))
    names = [name for name in page.ids if name != "h.rules"]
    for _ in range(30):
        odd = {name: rng.choice(ODD) for name in rng.sample(names, rng.choice([1, 2, 20]))}
        draft = HeaderDraft.submitted(page.values | odd).edited(
            rng.choice([*page.buttons, *ODD]), None
        )
        if found := draft.opening():
            Session.of(found)
        else:
            shown = Page(draft)
            assert shown.links
            assert set(shown.links) <= set(shown.ids) - shown.folded


def test_rows_past_the_limit_are_refused_without_being_built():
    draft = typed("limit", {f"h.fighters.{n}.name": "" for n in range(2, 5000)})
    assert len(draft.tables["fighters"].rows) == 201
    assert draft.opening() is None


def test_what_each_system_can_add():
    shared = ["conditions", "creatures"]
    systems = {rules: HeaderDraft.example(rules, "en").opening().system for rules in ROSTERS}
    assert {rules: [it.table for it in additions(system)] for rules, system in systems.items()} == {
        "duel": [],
        "limit": ["fighters", "techniques", *shared],
        "reaction": [
            "fighters",
            "fighters-1",
            "actions",
            "supports",
            "stances",
            *shared,
            "creatures-1",
        ],
        "wounds": ["fighters", "techniques", *shared],
    }
    with pytest.raises(Mistake):
        Addition.blank(systems["duel"], "fighters")


@pytest.mark.parametrize(
    ("changes", "blamed"),
    [
        ({}, None),
        ({"name": "ren"}, "name"),
        ({"name": ""}, "name"),
        ({"is.speed": ""}, "is.speed"),
        ({"is.stats": "luck"}, "is.stats"),
        ({"is.also": "Kaede"}, "is.also"),
    ],
)
def test_an_addition_is_an_amendment_or_holds_its_faults(changes, blamed):
    session = Session.of(HeaderDraft.example("limit", "en").opening())
    entered = {"name": " Cy ", "is.speed": "3", "is.dexterity": "4"} | changes
    values = Page(Addition.blank(session.system, "fighters")).values
    values |= {f"h.fighters.{name}": value for name, value in entered.items()}
    new = Addition.submitted(session.system, "fighters", values)
    if blamed is None:
        assert amendment(session, new.header_table, new.name, new.row).fighter.name == "Cy"
        return
    with pytest.raises(Unreadable) as refused:
        amendment(session, new.header_table, new.name, new.row)
    page = Page(new.refused(refused.value))
    assert (page.links, page.values) == ([f"h.fighters.{blamed}"], values)
