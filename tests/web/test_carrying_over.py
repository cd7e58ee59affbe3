"""What a fight hands on to the next, and hiding a fighter from the moment they are made."""

import re

import pytest
from builder_page import Page

from tenzone.core.events import Aliased
from tenzone.table.actors import Link

FIGHT = """---
rules: reaction
fighters:
  Aldo: {strength: 1, dexterity: 4, stamina: 30, main: {name: sword, damage: 2}}
  Boss: {strength: 1, dexterity: 6, stamina: 4321, main: {name: spear, damage: 2}}
---
"""
OGRE = {"name": "Ogre", "is.strength": "1", "is.dexterity": "3", "is.stamina": "7654"}
OGRE |= {"is.main.name": "club", "is.main.damage": "2"}


class Form(Page):
    """The fields of a served page's form, as a browser would send them."""

    def __init__(self, html, action):
        form = html.partition(f'action="{action}')[2].partition("</form>")[0]
        super().__init__(html=re.sub(r"<button.*?>|<input type=.radio.*?>", "", form))


def run(client, token, act):
    return client.app.state.site.fights.run(Link(token), act)


def cached(client, token):
    return client.app.state.site.fights.cached(run(client, token, lambda access: access.fight))


def created(answer):
    assert answer.url.path.startswith("/t/"), answer.text
    return answer.url.path.split("/")[2]


def all_shown(client, master):
    """To the spectator and to Aldo."""
    links = run(client, master, lambda access: access.seating.links())
    tokens = [token for seat, token in links if seat.fighter in (None, "Aldo")]
    assert len(tokens) == 2
    pages = [client.get(f"/t/{t}{path}") for t in tokens for path in ("", "/dice", "/export")]
    pages += [client.api(token, path) for token in tokens for path in ("fight", "export")]
    assert {page.status_code for page in pages} == {200}
    return " ".join(page.text for page in pages)


@pytest.mark.parametrize(("way", "experience"), [("next", 5), ("again", 0)])
def test_hiding_the_deadline_and_aliases_carry_over(client, way, experience):
    old = client.create(FIGHT, hidden=["Boss"], deadline=2_880)["master"]

    draft = cached(client, old).session.draft()
    draft.amend(Aliased(None, "narratore_77"))
    draft.amend(Aliased("Aldo", "aldo_gdr"))
    cached(client, old).commit(draft)
    client.play(old, "<award Aldo 5> <end>")
    if way == "next":
        new = created(
            client.submit("/new", **Form(client.get(f"/t/{old}/next").text, "/new").values)
        )
    else:
        new = created(client.submit(f"/t/{old}/again"))
    session = cached(client, new).session
    assert (session.settings.hidden, session.settings.deadline) == (("Boss",), 2_880)
    assert [session.author(name) for name in ("narratore_77", "aldo_gdr")] == [None, "Aldo"]
    assert session.log.state["Aldo"].experience == experience
    assert not re.search(r"\b43[23]\d\b", all_shown(client, new))
    export = client.get(f"/t/{new}/export").text
    assert created(client.submit("/import", text=export))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seat": "player", "h.fighters.1.hidden": "true"}, "with a master"),
        ({"deadline": "999", "unit": "10080"}, "one year"),
        ({"h.master_also": "x", "h.fighters.0.is.also": "X"}, "same name"),
    ],
)
def test_the_builder_refuses_what_it_could_not_keep(client, change, said):
    values = Form(client.get("/new?rules=reaction").text, "/new").values
    answer = client.submit("/new", **values | change)
    assert (answer.status_code, said in answer.text) == (422, True)
    change.pop("seat", None)
    assert change.items() <= Form(answer.text, "/new").values.items()


@pytest.mark.parametrize(
    ("hidden", "tick", "shown"),
    [([], {}, True), ([], {"hidden": "true"}, False), (["Boss"], {}, False)],
)
def test_a_newcomer_is_hidden_by_the_write_that_adds_them(client, hidden, tick, shown):
    master = client.create(FIGHT, hidden=hidden)["master"]
    values = Form(client.get(f"/t/{master}/desk").text, f"/t/{master}/add").values
    values |= {f"h.fighters.{field}": value for field, value in (OGRE | tick).items()}
    before = cached(client, master).revision
    assert client.submit(f"/t/{master}/add", **values).status_code == 200
    assert cached(client, master).revision == before + 1
    assert bool(re.search(r"\b76[56]\d\b", all_shown(client, master))) == shown


def test_a_settings_form_from_before_a_newcomer_leaves_them_hidden(client):
    master = client.create(FIGHT, hidden=["Boss"])["master"]
    desk = client.get(f"/t/{master}/desk").text
    ogre = {f"h.fighters.{field}": value for field, value in OGRE.items()}
    client.submit(f"/t/{master}/add", **Form(desk, f"/t/{master}/add").values | ogre)
    settings = Form(desk, f"/t/{master}/settings").values
    del settings["hide.2"]
    client.submit(f"/t/{master}/settings", **settings)
    assert cached(client, master).session.settings.hidden == ("Ogre",)
