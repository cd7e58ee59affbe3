import re
import threading
from html import unescape

import pytest
from sheets import REACTION, REFERENCE_DUEL

from tenzone.lab import jobs, simulation
from tenzone.lab.solo_duel.jobs import hint as solved_hint
from tenzone.lab.worker import Worker

SHEET = "weapon: d6, armour: d4, skill: d4, life: 6, breath: 6"
SOLO = f"""---
rules: duel
fighters:
  Ada: {{{SHEET}, fate: 1}}
  Ogre: {{{SHEET}, ai: brute}}
---
"""
FRIENDS = SOLO.replace(", ai: brute", "")


def words(answer, status=200):
    assert answer.status_code == status, answer.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def test_the_odds_of_dice_and_of_a_pasted_fight(client, monkeypatch):
    monkeypatch.setattr(simulation, "usual_count", lambda position: 20_000)
    page = words(client.get("/lab", params={"dice": "max(d8!, d6!)"}))
    assert re.search(r" 4 \S+ 81.25% ", page)
    assert "Cut off from exploding dice" in page
    assert "equal 27.99%" in words(client.get("/lab?dice=4d10>=7&against=4d10>=7"))
    bad = client.get("/lab", params={"dice": "<b>1000d"})
    assert (bad.status_code, "<b>1000d" in bad.text, 'role="alert"' in bad.text) == (
        422,
        False,
        True,
    )
    share = re.search(r"Ada (\S+)%", words(client.submit("/lab", text=REFERENCE_DUEL)))
    assert 38 < float(share[1]) < 44
    broken = words(client.submit("/lab", text=REFERENCE_DUEL.replace("d10", "ten")), 422)
    assert "Line 6" in broken
    assert "weapon: ten" in broken
    assert "can't be named here" in words(
        client.submit("/lab", text="---\nrules: duel\nfighters: secrets.csv\n---\n"), 422
    )


@pytest.mark.parametrize("lab_in_process", [False])
def test_a_pasted_fights_refusal_comes_from_a_real_worker_in_the_readers_language(client):
    client.headers["accept-language"] = "fr"
    assert "<frappe tête>, <frappe torse>" in words(
        client.submit("/lab", text=REACTION + "Aldo: <strike>"), 422
    )


def test_a_fights_lab_simulates_from_here_or_from_the_start_and_changes_nothing(
    client, monkeypatch
):
    monkeypatch.setattr(simulation, "usual_count", lambda position: 100)
    links = client.create(REACTION)
    client.play(links["master"], "<set Aldo life 0> <set Aldo effort 1>")
    before = client.api(links["master"], "export").text
    lab = f"/t/{links['Aldo']}/lab"
    now, start = (
        float(re.search(r"Bruna (\S+)%", words(client.get(lab, params={"start": start})))[1])
        for start in ("now", "header")
    )
    assert now > 90 > start
    assert "%" in words(client.get(lab, params={"move": "strike head"})).partition("as you")[2]
    assert "not a move" in words(client.get(lab, params={"move": "dance"}), 422)
    assert client.api(links["master"], "export").text == before


def test_the_lab_tells_nothing_of_a_sealed_choice(client, monkeypatch):
    asked = []
    monkeypatch.setattr(Worker, "run", lambda self, job, position: asked.append(position))
    links = client.create(FRIENDS)
    for text in ("Story.", "<attack>", "<reroll>"):
        client.play(links["Ada"], text)
        for seat in ("Ogre", "spectator", "Ada", "master"):
            client.get(f"/t/{links[seat]}/lab?start=now")
    masters = asked[3::4]
    assert [position for position in asked if position != asked[0]] == masters[1:]


def test_no_odds_go_to_a_seat_from_which_numbers_are_hidden(client):
    links = client.create(SOLO, hidden=["Ogre"])
    home = f"/t/{links['Ada']}"
    assert not re.search('/lab"|/hint', client.get(home).text)
    for answer in (
        client.get(f"{home}/lab?start=now"),
        client.submit(f"{home}/hint"),
        client.get(f"{home}/review"),
    ):
        assert "hides some numbers" in words(answer, 403)


def test_a_hint_keeps_the_draft_and_the_review_weighs_each_choice(client):
    links = client.create(SOLO)
    home = f"/t/{links['Ada']}"
    hint = words(client.submit(f"{home}/hint", text="She wavers."))
    assert "She wavers." in hint
    best = re.search(r"from then on\. \w+ (\S+%)", hint)[1]
    assert client.submit(f"/t/{links['spectator']}/hint").status_code == 403
    assert "once the fight is over" in words(client.get(f"{home}/review"), 403)
    client.play(links["Ada"], "<flee>")
    assert f"{home}/review" in client.get(home).text
    review = words(client.get(f"{home}/review"))
    assert "Best choices: 0 of 1." in review
    assert f"Cost of the choice: −{best}" in review


def test_hints_are_refused_between_two_people_and_past_the_servers_budget(client):
    friends = client.create(FRIENDS)["Ada"]
    assert "against the computer" in words(client.submit(f"/t/{friends}/hint"), 422)
    giants = client.create(SOLO.replace("life: 6", "life: 900"))["Ada"]
    assert "too big to solve" in words(client.submit(f"/t/{giants}/hint"), 422)


def test_a_fight_goes_on_while_its_hint_is_being_solved(client, monkeypatch):
    solving, posted, answers = threading.Event(), threading.Event(), []

    def slowly(self, job, state):
        solving.set()
        assert posted.wait(60)
        return solved_hint(state)

    monkeypatch.setattr(Worker, "run", slowly)
    ada = client.create(SOLO)["Ada"]
    asking = threading.Thread(target=lambda: answers.append(client.submit(f"/t/{ada}/hint")))
    asking.start()
    assert solving.wait(60)
    client.play(ada, "<attack>")
    posted.set()
    asking.join()
    assert "The fight has moved on" in words(answers[0])


def test_a_count_that_can_never_succeed_is_refused_with_the_way_to_test_a_total(client):
    for dice, meant in [("2d6>=7", "(2d6)>=7"), ("1d20+1d4>=15", "(1d20+1d4)>=15")]:
        assert meant in words(client.get("/lab", params={"dice": dice}), 422)
        assert meant in words(client.get("/lab", params={"dice": "d6", "against": dice}), 422)
    assert "58.33%" in words(client.get("/lab", params={"dice": "(2d6)>=7"}))


def test_a_simulation_with_no_fight_finished_says_so(client, monkeypatch):
    monkeypatch.setattr("tenzone.core.computers.UNATTENDED_POSTS", 0)
    monkeypatch.setattr(jobs, "SIMULATION_SECONDS", 0)
    page = words(client.submit("/lab", text=REACTION))
    assert "unfinished 100" in page
    assert "How long they last" not in page
