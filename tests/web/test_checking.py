"""The dice page's verdict, and the page that checks an uploaded export."""

import json
import re
from html import unescape

import forging
import pytest
from sheets import DUEL, REACTION

from tenzone.dice import Seeded
from tenzone.dice.sources import seed_hash
from tenzone.lab.worker import Busy, Worker
from tenzone.record import export_file
from tenzone.web import site as web_site
from tenzone.web.pages import checking

FRESH = REACTION.replace("seed: harbour-12\n", "")
KEPT, SO_FAR = "The promise was kept: no die was changed.", "Nothing is wrong so far."
PARTLY, ALTERED = "but not everything could be", "This fight has been altered."


def words(answer, status=200):
    assert answer.status_code == status, answer.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", answer.text)).split())


def dice_page(client, token):
    return words(client.get(f"/t/{token}/dice"))


def promised(page):
    return re.findall(r"Seed hash · (\w+)", page)


def exchange(client, seats):
    """Five dice to strike, and four to parry."""
    client.play(seats["Aldo"], "<strike torso>")
    return client.play(seats["Bruna"], "<parry>")


def finished(client, **more):
    exchange(client, seats := client.create(FRESH, **more))
    client.play(seats["Bruna"], "<yield>")
    return seats


def exported(client, token):
    return client.get(f"/t/{token}/export").content


def upload(client, data, status=200, name="fight.json"):
    return words(client.submit("/verify", files={"file": (name, data)}), status)


def test_the_promise_of_the_start_is_the_only_one_at_the_end(client):
    seats = client.create(FRESH)
    start = dice_page(client, seats["spectator"])
    assert "No dice have been rolled, so" in start
    ruling = exchange(client, seats)
    running = dice_page(client, seats["spectator"])
    assert SO_FAR in running
    assert "9 dice can't be checked until" in running
    assert f"2 · {ruling['fingerprint']}" in running
    client.play(seats["Bruna"], "<yield>")
    client.play(seats["Aldo"], "He wipes his blade.")
    end = dice_page(client, seats["spectator"])
    assert KEPT in end
    assert "9 dice are exactly" in end
    (seed,) = re.findall(r"Seed · (\w+)", end)
    assert promised(start) == promised(running) == promised(end) == [seed_hash(seed)]
    assert seed not in start + running


def test_a_server_that_loads_the_dice_is_caught(client, monkeypatch):
    def loaded(self, sides, fair=Seeded.face):
        return fair(self, sides) % sides + 1

    with monkeypatch.context() as cheating:
        cheating.setattr(Seeded, "face", loaded)
        seats = finished(client)
    page = dice_page(client, seats["Aldo"])
    assert ALTERED in page
    assert "Entry 2 (Bruna) has been altered. Die 1, a d10" in page
    assert "promise kept" not in page


def test_table_dice_are_taken_on_trust_and_have_no_promise(client):
    seats = client.create(FRESH.replace("fighters:", "dice: table\nfighters:"))
    client.play(seats["Aldo"], "<strike torso> <rolled 1 2 3 4 5>")
    client.play(seats["Bruna"], "<parry> <rolled 1 2 3 4>")
    page = dice_page(client, seats["Aldo"])
    assert "so the dice can't be checked" in page
    assert "9 dice were rolled by the players" in page
    assert promised(page) == []


def test_hidden_numbers_leave_a_players_check_partial(client):
    seats = finished(client, hidden=["Bruna"])
    page = dice_page(client, seats["Aldo"])
    assert PARTLY in page
    assert "5 dice are exactly" in page
    assert "gives the same rulings" not in page
    assert KEPT in dice_page(client, seats["master"])


def test_a_duel_says_that_its_sealed_round_waits_whether_or_not_anyone_has_chosen(client):
    seats = client.create(DUEL)
    before = dice_page(client, seats["Bo"])
    client.play(seats["Ada"], "<attack>")
    assert "once its choices are revealed" in before
    assert dice_page(client, seats["Bo"]) == before


def test_dice_after_the_end_are_not_called_checked(client):
    seats = finished(client)
    client.play(seats["Aldo"], "<roll 2d6>")
    page = dice_page(client, seats["Aldo"])
    assert PARTLY in page
    assert "2 dice were rolled after the end" in page


def test_a_fight_that_goes_on_after_its_end_shows_both_promises(client):
    seats = finished(client)
    client.play(seats["master"], "<undo>")
    page = dice_page(client, seats["Aldo"])
    assert len(set(promised(page))) == 2
    assert "The secret changed along the way" in page


def test_dice_imported_without_their_secret_are_never_promised_a_check(client):
    exchange(client, seats := client.create(FRESH))
    answer = client.submit("/import", files={"file": ("f.json", exported(client, seats["master"]))})
    token = answer.url.path.split("/")[2]
    for _ in ("running", "over"):
        page = dice_page(client, token)
        assert PARTLY in page
        assert "9 dice can't be checked here: the fight was imported" in page
        client.api(token, "posts", {"text": "<yield>", "author": "Bruna"})


def test_a_fight_that_is_not_checked_says_so_and_keeps_its_promise(client, monkeypatch):
    token = finished(client)["Aldo"]
    promise = promised(dice_page(client, token))

    def busy(*_):
        raise Busy

    monkeypatch.setattr(Worker, "run", busy)
    assert "has not been checked. ? The server is busy" in dice_page(client, token)
    monkeypatch.setattr(checking, "LARGEST_CHECKED", 100)
    page = dice_page(client, token)
    assert "has not been checked. ? This fight is too long" in page
    assert promised(page) == promise


def test_an_upload_is_checked_and_creates_nothing(client):
    token, fights = finished(client)["Aldo"], client.app.state.site.fights
    page = upload(client, exported(client, token), name="<b>mine.json")
    assert KEPT in page
    assert "<b>mine.json · " in page
    assert "Nothing is signed." in page
    assert promised(page) == promised(dice_page(client, token))
    assert len(fights.ids()) == 1


def test_a_running_fights_export_is_not_called_sound(client):
    exchange(client, seats := client.create(FRESH))
    page = upload(client, exported(client, seats["Aldo"]))
    assert PARTLY in page
    assert "their secret is not in the file" in page


def test_forged_uploads(client):
    data = exported(client, finished(client)["master"])
    assert "can't be confirmed" in upload(client, forging.unconfirmed(data))
    tree = json.loads(data)
    forging.values(tree, 2, "event")[0]["type"] = "Nonsense"
    page = upload(client, export_file.written(forging.rechained(tree)))
    assert ALTERED in page
    assert "Entry 2 (Bruna) has been altered. It is damaged (a value has the wrong form)." in page
    assert "Nonsense" not in page


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"tenzone": "fight",\n "format" 1}', "line 2 is not JSON"),
        (b'{"tenzone": "fight", "form', "it is cut off before its end"),
        (b'{"tenzone": "fight", "format": "1"}', "format: a value has the wrong form"),
        (b"\x89PNG\xff\0", "it is not text"),
    ],
)
def test_what_is_no_export_is_named_with_its_place_and_cause(client, data, cause):
    assert f"or it is damaged ({cause})." in upload(client, data, 422)


def test_uploads_have_limits(site, monkeypatch):
    monkeypatch.setattr(web_site, "UPLOADS_CHECKED", 1)
    client = site()
    assert "Choose a file first." in words(client.submit("/verify"), 422)
    for size in (10_000_001, 10_100_000):
        assert "the limit here is 10 MB" in upload(client, b" " * size, 413)
    upload(client, b"{}", 422)
    assert "Too many requests" in upload(client, b"{}", 429)


def test_no_other_page_shows_a_hash(client):
    master = client.create(FRESH)["master"]
    thread = "Aldo: <strike torso>\nBruna: <parry>\nBruna: <yield>"
    client.play(master, "The harbour is empty.")
    (promise,) = promised(dice_page(client, master))
    answer = client.api(master, "paste", {"text": thread})
    assert answer.status_code == 200, answer.text
    (seed,) = re.findall(r"Seed · (\w+)", dice_page(client, master))
    for path in ("/desk", "/paste", "/rules", "/lab", "/lab/sweep", "/guide"):
        page = words(client.get(f"/t/{master}{path}"))
        assert not re.search(f"(?i)hash|seed|fingerprint|{seed}|{promise}", page), path
