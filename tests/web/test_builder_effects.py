"""Effects and conditions in the builder and on the desk, and their tables as CSV files."""

import csv
import io
import random
import re
from functools import cache
from html import unescape

import pytest
from builder_page import Page
from openings import OPENINGS
from random_effects import with_effects
from sheets import RULE_BOOK

from tenzone.reading.yaml_tree import from_python, load
from tenzone.referee.opening import from_tree
from tenzone.referee.starter import example
from tenzone.web.builder.draft import HeaderDraft

FANG, LEECH, CALL = (f"h.techniques.{n}" for n in range(3))
POISONED = "h.conditions.0"


def header(start):
    return start.system.header_of(start.state)


@cache
def fields_after(*actions):
    if not actions:
        return Page(HeaderDraft.of(header(from_tree(*load(RULE_BOOK))))).values
    return Page(book(*actions[:-1]).edited(actions[-1])).values


def book(*actions, changes=()):
    return HeaderDraft.submitted(fields_after(*actions) | dict(changes))


def offered(draft, name, language="en"):
    select = Page(draft, language).html.partition(f' id="{name}"')[2]
    return [unescape(it) for it in re.findall(r">([^<]*)</option>", select.split("</select>")[0])]


def random_book(rules, seed):
    drawn = with_effects(random.Random(seed), header(example(rules, "en")))
    return from_tree(from_python(header(from_tree(from_python(drawn)))))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", ["limit", "reaction", "wounds"])
def test_a_random_book_comes_back_whether_its_panels_are_open_or_closed(rules, seed):
    draft = HeaderDraft.of(header(start := random_book(rules, seed)))
    for editing in (False, True):
        for row in (row for table in draft.tables.values() for row in table.rows):
            row.editing = editing
        page = Page(draft, "fr")
        assert len(page.ids) == len(set(page.ids))
        assert HeaderDraft.submitted(page.values).opening().state == start.state


def test_only_what_makes_sense_for_the_row_is_offered():
    draft, effect = book(f"open techniques {FANG}"), f"{FANG}.is.effects.0"
    assert offered(draft, f"{effect}.when") == ["on a hit", "on use"]
    assert offered(draft, f"{effect}.on") == ["the target", "the user"]
    assert "while it is kept up" not in offered(draft, f"{effect}.turns")
    assert "on oneself" not in offered(draft, f"{FANG}.is.targets")
    assert offered(draft, f"{effect}.does.0.pick", "it")[1:] == [
        *("riceve Poisoned", "riceve Bound", "si libera di Poisoned", "si libera di Bound"),
        *("perde vita", "recupera vita", "perde chakra", "recupera chakra"),
        *("perde energy", "recupera energy", "si evoca Wolf"),
    ]
    parry = {f"{FANG}.is.kind": "parry", f"{FANG}.is.upkeep": "2", f"{effect}.when": ""}
    draft = book(f"open techniques {FANG}", changes=parry)
    assert offered(draft, f"{effect}.when") == ["on use", "when it stops an attack"]
    assert "the attacker" in offered(draft, f"{effect}.on")
    assert "while it is kept up" in offered(draft, f"{effect}.turns")


def test_mistakes_elsewhere_leave_a_row_its_words_and_choices_and_are_not_scolded():
    broken = {"h.fighters.1.is.speed": "", f"{CALL}.is.limit": "x"}
    draft = book(f"open techniques {FANG}", changes=broken)
    page = Page(draft, "it")
    assert "il bersaglio ha la condizione Poisoned per 3 turni" in page.html
    assert "−3 vita alla fine di ogni turno" in page.html
    assert not page.invalid
    assert "loses life" in offered(draft, f"{FANG}.is.effects.0.does.0.pick")


@pytest.mark.parametrize(
    ("field", "value", "blamed"),
    [
        (f"{LEECH}.is.effects.0.does.0.amount", "-3", None),
        (f"{LEECH}.is.effects.0.does.0.amount", "1)+(2", None),
        (f"{LEECH}.is.effects.0.does.1.amount", "", None),
        (f"{LEECH}.is.effects.0.does.1.amount", "luck", None),
        (f"{LEECH}.is.effects.0.does.1.pick", "change:+:life", None),
        (f"{LEECH}.is.effects.0.does.1.pick", "change:+:luck", None),
        (f"{LEECH}.is.effects.0.if", "d6>=", None),
        (f"{LEECH}.is.effects.0.turns", "kept", None),
        (f"{FANG}.is.effects.0.does.0.pick", "", None),
        (f"{CALL}.is.amount", "5..1", None),
        (f"{CALL}.is.cost", "chakra: 3; luck: 2", None),
        (f"{POISONED}.is.does.0.amount", "much", None),
        ("h.conditions.1.is.does.1.pick", "forbids::flying", None),
        ("h.creatures.0.name", "Bear", f"{CALL}.is.effects.0.does.0.pick"),
    ],
)
def test_a_mistake_is_shown_at_its_own_field(field, value, blamed):
    draft = book(changes={field: value})
    assert draft.opening() is None
    page = Page(draft)
    assert page.links == [blamed or field] == list(page.invalid)
    assert not page.invalid & page.folded
    assert page.values[field] == value


def test_done_closes_a_panel_unless_it_has_a_mistake():
    amount, close = f"{LEECH}.is.effects.0.does.0.amount", f"close techniques {LEECH}"
    assert amount not in Page(book(f"open techniques {LEECH}").edited(close)).ids
    assert Page(book(changes={amount: ""}).edited(close)).invalid == {amount}


def test_each_button_of_a_panel_lands_in_view_and_removes_only_its_own():
    draft = book(f"open techniques {LEECH}", f"open conditions {POISONED}")
    before, state = Page(draft), draft.opening().state
    for action, anchor in before.buttons.items():
        verb, *_, which = action.split()
        if verb in ("open", "close", "more", "less"):
            after = Page(edited := draft.edited(action))
            assert anchor in set(after.ids) - after.folded, action
            if verb == "less":
                assert not any(name.startswith(f"{which}.") for name in after.values)
            else:
                assert edited.opening().state == state, action


def test_a_long_table_has_the_controls_of_one_panel():
    plain = header(from_tree(*load(RULE_BOOK)))
    plain["techniques"] |= {f"Fang {n}": plain["techniques"]["Fang"] for n in range(40)}
    page = Page(HeaderDraft.of(plain).edited("open techniques h.techniques.9"))
    assert page.html.count('class="sentence"') == 1


def test_a_creature_is_not_asked_for_a_side():
    page = Page(book())
    assert "Add a creature" in page.html
    assert {"h.creatures.0.is.life", "h.fighters.0.is.side"} <= set(page.ids)
    assert "h.creatures.0.is.side" not in page.ids


def test_a_warning_is_shown_once_and_then_the_fight_is_created(site):
    browser, turns = site(), f"{LEECH}.is.effects.1.turns"
    answer = browser.submit("/new", **Page(book()).values | {turns: "2"})
    page = Page(html=answer.text)
    assert "this key does nothing here" in answer.text
    assert turns in set(page.links) & (set(page.ids) - page.folded)
    assert browser.submit("/new", **page.values).url.path.endswith("/links")


def test_the_desk_adds_and_removes_effects_before_it_adds_the_row(site):
    browser = site()
    links = browser.create(f"---\n{RULE_BOOK}---\n")
    master = links["master"]
    values = {"h.techniques.name": "Sting", "h.techniques.is.kind": "attack"}
    values |= {"h.techniques.is.limit": "1"}
    effects = "h.techniques.is.effects"

    def send(**edit):
        own = {name: it for name, it in values.items() if name.startswith("h.techniques.")}
        return browser.submit(f"/t/{master}/add", table="techniques", **own, **edit).text

    for action in ("open techniques h.techniques", f"more techniques {effects}"):
        values = Page(html=send(edit=action)).values
    values |= {f"{effects}.0.does.0.pick": "give::Bound"}
    values |= {f"{effects}.1.does.0.pick": "give::Poisoned", f"{effects}.1.turns": "2"}
    values = Page(html=(html := send(edit=f"less techniques {effects}.0"))).values
    assert "on a hit, the target has Poisoned for 2 turns" in html
    send()
    browser.play(links["Ada"], "<Sting>")
    browser.play(links["Bo"], "<take> <pass>")
    status = browser.api(master, "fight").json()["status"]
    assert status["fighters"]["Bo"]["conditions"] == {"Poisoned": 1}


def through_files(start, language):
    plain, files = header(start), {}
    for name, table in (draft := HeaderDraft.of(plain)).tables.items():
        if table.rows:
            files[f"{name}.csv"] = draft.as_csv(name, language)
    named = {file.removesuffix(".csv"): file for file in files}
    assert from_tree(from_python(plain | named), files=files.get).state == start.state
    draft = HeaderDraft.of({name: it for name, it in plain.items() if name not in named})
    for name, file in named.items():
        draft = draft.edited(f"load {name}", (file, files[file]))
    assert draft.opening().state == start.state
    return files


@pytest.mark.parametrize("language", ["en", "it", "fr"])
@pytest.mark.parametrize("rules", ["limit", "reaction", "wounds"])
def test_saved_tables_load_back_in_a_header_and_in_the_builder(rules, language):
    through_files(random_book(rules, language), language)
    through_files(OPENINGS[f"unusual-{rules}"](), language)


@pytest.mark.parametrize("language", ["en", "it"])
def test_no_saved_text_can_be_run_as_a_formula_and_all_of_it_comes_back(language):
    plain = header(from_tree(*load(RULE_BOOK)))
    texts = ["=A1", "+cmd", "-d6", "@x", "a;=A1", 'a,"=A1', "'=B1", "#1 Punch", "Total", "'Total x"]
    plain["techniques"] |= {it: {"kind": "dodge", "limit": 1, "description": it} for it in texts}
    plain["conditions"] |= {"Label": {}, "Mute": {"forbids": ["Fang", "=A1"]}}
    plain["techniques"]["Red, hot"] = {"kind": "dodge", "limit": 1}
    plain["fighters"]["Ada"] |= {"knows": ["Red, hot", "Fang"], "stock": {"Red, hot": 1, "@x": 2}}
    files = through_files(from_tree(from_python(plain)), language)
    assert b"'12/30" in files["fighters.csv"]
    for data in files.values():
        for separator in ",;":
            rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
            assert not [cell for row in rows for cell in row if re.match(r" *[-+=@]\D", cell)]


def test_saving_gives_a_file_or_shows_what_stops_it(site):
    browser, values = site(), Page(book()).values
    answer = browser.submit("/new", **values, save="conditions")
    assert answer.headers["content-disposition"].endswith("conditions.csv")
    assert answer.content.decode("utf-8-sig").splitlines() == [
        "name,adds,turn end,forbids,ends on,stacks",
        "Poisoned,,life: -3,,,",
        "Bound,attack: -d4,,dodge,hit,2",
    ]
    values[f"{POISONED}.is.does.0.amount"] = ""
    answer = browser.submit("/new", **values, save="conditions")
    assert Page(html=answer.text).invalid == {f"{POISONED}.is.does.0.amount"}


def test_arbitrary_values_open_a_fight_or_show_a_fault():
    rng = random.Random("effects")
    page = Page(book(f"open techniques {LEECH}", "open conditions h.conditions.1"))
    names = [name for name in page.values if name.startswith((LEECH, CALL, "h.conditions"))]
    odd = [
        "",
        ":",
        "0 0 7",
        "give",
        "give:-:",
        "change::",
        "forbids:+:²",
        "ends_on::x",
        "-",
        "\ud800",
    ]
    for _ in range(20):
        typed = {name: rng.choice(odd) for name in rng.sample(names, rng.choice([1, 2, 9]))}
        draft = HeaderDraft.submitted(page.values | typed).edited(rng.choice([*page.buttons]))
        if not draft.opening():
            shown = Page(draft)
            assert shown.links
            assert set(shown.links) <= set(shown.ids) - shown.folded, typed
        draft.as_csv(rng.choice(["techniques", "conditions"]), "it")
