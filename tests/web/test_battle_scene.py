"""What the table draws of a fight, and what it must not give away."""

import re

import pytest
from random_play import DUELLIST, NINJA
from selectolax.lexbor import LexborHTMLParser
from sheets import ALDO, BRUNA

PLAIN = DUELLIST | {"fate": 0}
NIMBLE = {"speed": 9, "dexterity": 5}


def played(client, rules, fighters, posts, hidden=(), **header):
    fight = {"rules": rules, "dice": "table", "fighters": fighters, **header}
    tokens = client.create(fight, hidden=list(hidden))
    for who, text in posts:
        client.play(tokens[who], text)
    return tokens


def stage(client, token):
    """The scene and the story."""
    return LexborHTMLParser(client.get(f"/t/{token}").text).css_first(".stage")


def drawn(client, token):
    """Their markup, without the link and the copies' hashes, which no two fights share."""
    return re.sub(r"/Tenzone \w+|[0-9a-f]{64}", "", stage(client, token).html.replace(token, ""))


def test_a_bar_holds_its_old_value_and_its_new(client):
    posts = [("Aldo", "<strike torso> <rolled 7 8 9 1 1>"), ("Bruna", "<take>")]
    tokens = played(client, "reaction", {"Aldo": ALDO, "Bruna": BRUNA | {"life": 10}}, posts)
    bar = stage(client, tokens["spectator"]).css_first(".struck [aria-label='life 2/10']")
    lost = bar.css_first(".lost").attributes
    assert (bar.attributes["class"], lost["x"], lost["width"]) == (
        "gauge low was-high",
        "20%",
        "80%",
    )


@pytest.mark.parametrize(
    ("rules", "ada", "bosses", "posts"),
    [
        (
            "duel",
            PLAIN,
            [(PLAIN | {"life": 14}, "1 1 1"), (PLAIN | {"life": "300/900", "breath": 70}, "2 3 5")],
            [("Ada", "<attack> <rolled 8 5>"), ("Boss", "<defend> <rolled {}>")],
        ),
        (
            "reaction",
            ALDO,
            [(BRUNA | {"life": 9}, "1 1 1 1"), (BRUNA | {"life": 90, "armour": 0}, "2 3 4 5")],
            [("Ada", "<strike torso> <rolled 7 8 9 1 1>"), ("Boss", "<parry> <rolled {}>")],
        ),
        (
            "limit",
            NIMBLE | {"speed": 20},
            [(NIMBLE | {"life": 9}, "-1"), (NIMBLE | {"life": "50/70", "chakra": 7}, "+9")],
            [
                ("Ada", "<attack Kunai>"),
                ("Boss", "<take> <pass>"),
                ("master", "<change Boss life {}>"),
            ],
        ),
        (
            "wounds",
            NINJA,
            [(NINJA, ""), (NINJA | {"wounds": 1, "vitality": 40}, "")],
            [("Ada", "<attack> <rolled 7 1 7 1 3>"), ("Boss", "<accept>")],
        ),
    ],
)
def test_fights_that_differ_only_in_hidden_numbers_look_the_same(client, rules, ada, bosses, posts):
    seen = []
    for boss, secret in bosses:
        own = [(who, text.format(secret)) for who, text in posts]
        tokens = played(client, rules, {"Ada": ada, "Boss": boss}, own, ["Boss"])
        seen.append([drawn(client, tokens[seat]) for seat in ("Ada", "spectator", "master")])
    assert seen[0][:2] == seen[1][:2]
    assert seen[0][2] != seen[1][2]
    assert "Ada hits Boss" in seen[0][0]


def test_a_sealed_choice_changes_nothing_that_others_are_drawn(client):
    first = [("Ada", "<attack> <rolled 8 5> <keep>"), ("Bo", "<rest> <rolled 2>")]
    tokens = played(client, "duel", {"Ada": DUELLIST, "Bo": DUELLIST}, first)
    before = [drawn(client, tokens[seat]) for seat in ("Bo", "spectator")]
    assert 'class="lost"' in before[0]
    for text in ("<attack> <rolled 1 2>", "<reroll> <rolled 7 6 6 1>", "<keep>"):
        client.play(tokens["Ada"], text)
        assert [drawn(client, tokens[seat]) for seat in ("Bo", "spectator")] == before
    assert "d6: 6 + 6 + 1, exploded" in drawn(client, tokens["Ada"])


def test_no_hash_or_seed_is_shown_even_at_the_end(client):
    tokens = client.create({"rules": "duel", "fighters": {"Ada": PLAIN, "Bo": PLAIN}})
    client.play(tokens["Ada"], "<yield>")
    text = LexborHTMLParser(client.get(f"/t/{tokens['master']}").text).css_first("main").text()
    assert "Victory for Bo!" in text
    assert not re.search(r"(?i)seed|hash|\b[0-9a-f]{8,}", text)


def test_only_those_with_a_thread_to_paste_in_are_offered_copies(client):
    def offered(bo):
        tokens = client.create({"rules": "duel", "fighters": {"Ada": PLAIN, "Bo": bo}})
        seats = ("Ada", "master", "spectator")
        return [seat for seat in seats if stage(client, tokens[seat]).css("[data-copy]")]

    assert offered(PLAIN) == ["Ada", "master"]
    assert offered({k: v for k, v in DUELLIST.items() if k != "fate"} | {"ai": "brute"}) == [
        "master"
    ]
