"""Each system's “how to play”."""

import re
from html import unescape

import pytest
from sheets import DUEL, REACTION, TWO_NINJAS

from tenzone.referee.starter import starter

WOUNDS = """---
rules: wounds
fighters:
  Sae: {strength: d6, vigor: d8}
  Oni: {strength: d10, vigor: d8}
---
"""


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def guide(client, path):
    answer = client.get(path)
    assert answer.status_code == 200, answer.text
    return words(answer.text)


def example(client, path):
    return words(re.search(r'id="example">(.*?)</span>', client.get(path).text)[1])


def with_rules(fight, rules):
    return fight.replace("fighters:", f"{rules}\nfighters:")


@pytest.mark.parametrize("language", ["en", "it", "fr"])
@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds"])
def test_the_example_post_is_played(client, rules, language):
    client.headers["accept-language"] = language
    master = client.create(starter(rules, language))["master"]
    first = client.api(master, "fight").json()["status"]["waiting_for"][0]
    post = example(client, f"/guide/{rules}")
    assert "<" in post
    assert post == example(client, f"/t/{master}/guide")
    assert client.play(master, post, author=first)["text"]


def test_a_plug_in_has_a_guide_without_writing_one(skirmish, client):
    page = guide(client, "/guide/skirmish")
    assert "At 0 life, you are out. The last side standing wins." in page
    assert "<attack (FIGHTER)>" in page
    assert example(client, "/guide/skirmish").endswith("<attack Ogre>")
    assert "/guide/skirmish" in client.get("/guide").text


@pytest.mark.parametrize(
    ("fight", "rules", "usual", "changed"),
    [
        (DUEL, "options: {exploded_cost: face}", "the whole sum counts", "only its first roll"),
        (DUEL, "dice: table", "You lose at 0 life, or at −5 breath", "such as <rolled 5 3>"),
        (TWO_NINJAS, "options: {defence_power: each}", "They share its", "Each meets its full"),
        (TWO_NINJAS, "techniques: {Dart: {kind: attack, limit: 1}}", "Kunai", "<attack Dart at"),
        (REACTION, "stances: {neutral: {attack: 5}}", "is 7+ in attack", "is 5+ in attack"),
        (REACTION, "actions: {parry: {effort: 3}}", "<parry> 1 effort", "<parry> 3 effort"),
        (WOUNDS, "options: {max_accelerations: 9}", "up to 4 accel", "up to 9 accel"),
        (WOUNDS, "options: {stunned_may_act: true}", "Before you act", "You may act"),
        (WOUNDS, "damage_table: {2-12: down}", "or kill you. The last", "can put you out"),
    ],
)
def test_it_follows_the_house_rules(client, fight, rules, usual, changed):
    plain, own = (
        guide(client, f"/t/{client.create(text)['spectator']}/guide")
        for text in (fight, with_rules(fight, rules))
    )
    assert usual in plain
    assert changed in own
    assert changed not in plain


def test_the_example_is_the_seats_own_and_tells_no_hidden_sheet(client):
    fight = TWO_NINJAS.replace("limit: 4}", "limit: 4, knows: [Fireball, Fence]}", 1)
    seats = client.create(fight, hidden=["Ada", "Bo"])
    assert example(client, f"/t/{seats['Ada']}/guide").endswith("<attack Fireball at Bo>")
    assert example(client, f"/t/{seats['Bo']}/guide").endswith("<attack Kunai at Ada>")
    watched = guide(client, f"/t/{seats['spectator']}/guide")
    assert "Fireball" not in watched
    assert "Fence" not in watched


def test_a_distant_fighter_is_shown_how_to_come_closer(client):
    seats = client.create(REACTION.replace("Bruna: {", "Bruna: {position: 20, "))
    client.play(seats["Aldo"], post := example(client, f"/t/{seats['Aldo']}/guide"))
    assert post.endswith("<advance Bruna>")


def test_unknown_rules_are_named(client):
    assert client.get("/guide/chess").status_code == 422
