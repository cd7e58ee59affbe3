import re
import threading

import pytest

from tenzone.lab.solo_duel import jobs
from tenzone.lab.solo_duel.ladder import RUNGS, first_state
from tenzone.lab.worker import Worker
from tenzone.web.static_files import STATIC


def begin(client, enemy="brute", **fields):
    return client.submit("/solo", enemy=enemy, **fields).url.path.removeprefix("/t/")


def win(client):
    """Guards until the brute faints, which it does in most duels. Gives the link."""
    for _ in range(40):
        token = begin(client)
        while any(
            client.api(token, "posts", {"text": text}).json().get("accepted")
            for text in ("<defend> <keep>", "<rest>")
        ):
            pass
        if "Victory!" in client.get(f"/t/{token}").text:
            return token
    raise AssertionError("no duel was won")


def test_the_table_shows_the_enemys_face_dice_and_words(client):
    page = client.get(f"/t/{begin(client, 'defender')}").text
    for shown in (f"{STATIC}/faces/defender.svg", "d12+d6!", "d10+d6+d6!", "twenty years"):
        assert shown in page
    assert all(client.get(f"{STATIC}/faces/{rung.name}.svg").is_success for rung in RUNGS)


def test_a_name_stays_text_and_is_remembered(client):
    token = begin(client, hero='  Zoë & "Co" ')
    first = client.get(f"/t/{token}").text
    second = client.get(f"/t/{begin(client, 'coward')}").text
    for page in (first, second, client.get("/").text):
        assert "Zoë &amp; &#34;Co&#34;" in page
    assert "Zoë" not in client.get(f"/t/{begin(client, hero='')}").text


def test_a_bad_name_comes_back_with_its_rule_and_starts_nothing(client):
    answer = client.submit("/solo", enemy="brute", hero="<img src=x>")
    assert (answer.status_code, "tenzone_fights" in client.cookies) == (422, False)
    assert 'value="&lt;img src=x&gt;"' in answer.text
    assert "at most 24 characters" in answer.text


def test_a_victory_is_marked_and_offers_the_next_rung(client, site):
    assert "duel won" not in client.get("/").text
    token = win(client)
    assert re.search(
        r'value="defender">.*Next enemy: Defender', client.get(f"/t/{token}").text, re.DOTALL
    )
    client.submit("/forget", token=token, sure="on")
    front = client.get("/").text
    assert (front.count("duel won"), 'value="defender" class="suggested"' in front) == (1, True)
    assert "duel won" not in site().get("/").text


@pytest.mark.parametrize("move", ["<yield>", "<flee>"])
def test_any_other_end_offers_another_try(client, move):
    client.play(token := begin(client, "coward"), move)
    assert re.search(r'value="coward">\s*Try again', client.get(f"/t/{token}").text)
    assert "duel won" not in client.get("/").text


def test_solving_starts_with_the_duel_and_holds_up_no_post(site, monkeypatch):
    asked, solving, posted = [], threading.Event(), threading.Event()

    def slowly(self, job):
        asked.append(job[:2])
        solving.set()
        assert posted.wait(60)
        return None, None

    monkeypatch.setattr(Worker, "_ask", slowly)
    client = site(solves_ahead=True)
    client.get("/lab")
    token = begin(client, "coward")
    assert solving.wait(60)
    client.play(token, "<rest>")
    assert asked == [(jobs.prepare, (first_state(RUNGS[2]),))]
    posted.set()
