import re
import time
from html import unescape

import pytest
from forging import unconfirmed
from sheets import REACTION


def token_of(page):
    return page.url.path.split("/")[2]


def prose(client, token):
    return [ruling["prose"] for ruling in client.api(token, "fight").json()["rulings"][1:]]


@pytest.mark.parametrize("language", ["en", "it", "fr"])
@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds"])
def test_every_page_of_an_example_opens_for_every_seat(client, rules, language):
    client.headers["Accept-Language"] = f"de, {language};q=0.8"
    links = client.submit("/example", rules=rules)
    *others, master = re.findall(r'value="http://localhost(/t/[\w-]+)"', links.text)
    paths = ["/", f"/new?rules={rules}", f"{master}/desk", f"{master}/dice", master, *others]
    assert len(others) >= 2
    for path in paths:
        page = client.get(path)
        assert (page.status_code, f'<html lang="{language}">' in page.text) == (200, True)


def test_a_form_sent_twice_plays_once(client):
    aldo = client.create(REACTION)["Aldo"]
    fields = {**client.form(aldo), "text": "<pass>"}
    assert [client.submit(f"/t/{aldo}", **fields).status_code for _ in "12"] == [200, 200]
    assert prose(client, aldo) == ["<pass>"]


def test_a_form_for_an_old_question_is_refused_and_keeps_its_text(client):
    seats = client.create(REACTION)
    old = client.form(seats["Aldo"])
    client.play(seats["Bruna"], "Story changes no question.")
    assert client.form(seats["Aldo"])["question"] == old["question"]
    client.play(seats["master"], "<skip Aldo> <skip Bruna>")
    page = client.submit(f"/t/{seats['Aldo']}", **old, text="\nTwo\nlines. <pass>")
    assert page.status_code == 409
    assert ">\n\nTwo\nlines. <pass></textarea>" in unescape(page.text)


def test_an_undo_from_an_old_page_does_not_take_back_a_newer_post(client):
    seats = client.create(REACTION + "Aldo: <pass>")
    old = client.form(seats["master"])
    client.play(seats["Bruna"], "<pass>")
    assert client.submit(f"/t/{seats['master']}", **old, text="<undo>").status_code == 409
    assert client.submit(f"/t/{seats['master']}", **old, text="<award Aldo 1>").status_code == 200


def test_a_check_and_a_refusal_keep_the_text_and_play_nothing(client):
    aldo = client.create(REACTION)["Aldo"]
    checked = client.write(aldo, "He cuts. <strike legs>", do="check")
    assert ("This post is legal." in checked.text, "He cuts." in checked.text) == (True, True)
    refused = client.write(aldo, "He cuts. <strike>")
    assert (refused.status_code, "He cuts." in refused.text) == (422, True)
    assert prose(client, aldo) == []


@pytest.mark.parametrize("text", ["He strikes at her.", "He strikes at her. <roll d6>"])
def test_someone_who_is_waited_for_is_asked_before_posting_no_move(client, text):
    seats = client.create(REACTION)
    asked = client.write(seats["Aldo"], text)
    assert ("Not posted yet" in asked.text, "He strikes at her." in asked.text) == (True, True)
    assert prose(client, seats["Aldo"]) == []
    client.write(seats["Aldo"], text, do="story")
    client.write(seats["Bruna"], "She waits.")
    client.write(seats["master"], "It rains.")
    assert prose(client, seats["Aldo"]) == [text, "She waits.", "It rains."]


@pytest.mark.parametrize("wish", ["check", "post"])
def test_a_posts_notes_are_shown_before_it_is_played(client, wish):
    aldo = client.create(REACTION)["Aldo"]
    text = "He says <strike while the iron is hot>."
    page = client.write(aldo, text, do=wish)
    assert "“<strike while the iron is hot>”" in unescape(page.text.partition('id="notice"')[2])
    assert prose(client, aldo) == []


def key_in(page):
    return re.search(r'id="turn".*?name="request" value="([^"]*)"', page.text, re.DOTALL)[1]


def test_a_draft_is_played_once_from_whichever_of_its_pages(client):
    bruna = client.create(REACTION)["Bruna"]
    first = client.form(bruna)["request"]
    checked = client.write(bruna, "She\r\nwaits.", request=first, do="check")
    client.write(bruna, "She\r\nwaits.", request=key_in(checked))
    assert "posted already" in client.write(bruna, "She\r\nwaits.", request=first).text
    assert prose(client, bruna) == ["She\nwaits."]
    client.write(bruna, "She\r\nwaits.")
    assert prose(client, bruna) == ["She\nwaits."] * 2


def test_a_played_draft_that_has_changed_is_given_back_as_a_new_one(client):
    bruna = client.create(REACTION)["Bruna"]
    client.write(bruna, "She waits.", request="k")
    texts = ("She waits.", "She waits. Then?")
    told = [client.submit(f"/t/{bruna}/played", request="k", text=text).json() for text in texts]
    assert told == [{"played": True}, {"played": False}]
    page = client.write(bruna, texts[1], request="k")
    assert (page.status_code, f"{texts[1]}</textarea>" in page.text) == (409, True)
    client.write(bruna, "Then?", request=key_in(page))
    assert prose(client, bruna) == ["She waits.", "Then?"]


def test_what_users_write_stays_text(client):
    nasty = '"><img src=x onerror=alert(1)>'
    sheet = {"speed": 1, "dexterity": 1}
    seats = client.create(
        {"rules": "limit", "title": nasty, "fighters": {"A\"'&": sheet, "B": sheet}}
    )
    client.play(seats["B"], f"</textarea>{nasty}")
    pages = [client.get(f"/t/{seats['master']}{p}") for p in ("", "/desk", "/links", "/dice")]
    pages += [client.get("/"), client.write(seats["B"], f"</textarea>{nasty}", do="check")]
    for page in pages:
        assert "&lt;img src=x" in page.text
        assert "<img src=x" not in page.text


def test_a_browser_remembers_its_fights_and_can_forget_one(site):
    client = site()
    token = token_of(client.submit("/solo", enemy="coward"))
    assert token in client.get("/").text
    assert token not in site().get("/").text
    assert f"http://localhost/t/{token}" in client.submit("/forget", token=token).text
    assert token in client.get("/").text
    assert token not in client.submit("/forget", token=token, sure="on").text


def test_a_full_browser_shows_the_link_that_it_lets_go_and_keeps_its_live_seats(
    client, monkeypatch
):
    monkeypatch.setattr("tenzone.web.browser.MOST_REMEMBERED", 3)
    one, two, three, four = (client.create(REACTION) for _ in range(4))
    over = client.create(REACTION + "Master: <end>")["master"]

    def let_go(token):
        page = client.get(f"/t/{token}").text.partition("has no room")[2]
        return page and re.search(r"/t/([\w-]+)", page)[1]

    assert [*map(let_go, [one["Aldo"], over, one["spectator"]])] == ["", "", ""]
    client.get(f"/t/{two['Aldo']}?stamp=old")
    assert let_go(two["Aldo"]) == one["spectator"]
    assert let_go(three["master"]) == over
    assert let_go(four["Aldo"]) == four["Aldo"]
    client.submit(f"/t/{two['master']}/delete", sure="on")
    assert let_go(four["Aldo"]) == ""
    held = client.cookies["tenzone_fights"].split(".")
    assert held == [four["Aldo"], three["master"], one["Aldo"]]


def test_an_invitation_seats_one_browser_and_the_creator_never_sees_that_link(site):
    creator, friend, other = site(), site(), site()
    seats = creator.create(REACTION, player="Aldo")
    assert list(seats) == ["Aldo", "Bruna", "spectator"]
    invitation = f"/t/{seats['Bruna']}"
    assert friend.api(seats["Bruna"], "posts", {"text": "Hi."}).status_code == 403
    assert "Take the seat" in other.get(invitation).text
    own = token_of(friend.submit(f"{invitation}/claim"))
    assert token_of(friend.submit(f"{invitation}/claim")) == own
    assert other.submit(f"{invitation}/claim").status_code == 404
    assert friend.play(own, "Hi.")["author"] == "Bruna"
    home = f"/t/{seats['Aldo']}"
    assert own not in creator.get(f"{home}/links").text
    for role in ("invitation", "player"):
        assert creator.submit(f"{home}/links", role=role, fighter="Bruna").status_code == 403
    assert creator.submit(f"{home}/delete", sure="on").status_code == 403


def test_a_replaced_link_stops_working(client):
    seats = client.create(REACTION)
    page = client.submit(f"/t/{seats['master']}/links", role="player", fighter="Aldo")
    new = re.findall(r'value="http://localhost/t/([\w-]+)"', page.text)[0]
    assert client.get(f"/t/{seats['Aldo']}").status_code == 404
    assert client.play(new, "Back.")["author"] == "Aldo"
    master = token_of(client.submit(f"/t/{seats['master']}/links", role="master"))
    assert [client.get(f"/t/{t}").status_code for t in (seats["master"], master, new)] == [
        404,
        200,
        200,
    ]


def test_the_desk_erases_prose_and_deletes_only_once_confirmed(client):
    master = client.create(REACTION + "Aldo: Regrettable. <pass>")["master"]
    assert client.submit(f"/t/{master}/erase", post="1").status_code == 422
    assert client.submit(f"/t/{master}/erase", post="9", sure="on").status_code == 422
    client.submit(f"/t/{master}/erase", post="1", sure="on")
    page = client.get(f"/t/{master}").text
    assert ("Regrettable" in page, "text erased" in page, "Aldo passes" in page) == (
        False,
        True,
        True,
    )
    assert client.submit(f"/t/{master}/delete").status_code == 422
    client.submit(f"/t/{master}/delete", sure="on")
    assert client.get(f"/t/{master}").status_code == 404


def test_a_late_player_is_marked_and_only_the_master_may_skip(client, monkeypatch):
    seats = client.create(REACTION)
    client.submit(f"/t/{seats['master']}/settings", deadline="3", unit="60")
    assert "hours left" in client.get(f"/t/{seats['Aldo']}").text
    later = time.time() + 3 * 3_600 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    for seat, button in (("master", True), ("Bruna", False)):
        page = client.get(f"/t/{seats[seat]}").text
        assert (">late<" in page, "Skip Aldo" in page) == (True, button)


def test_a_fight_file_comes_with_its_spreadsheet(client):
    files = [
        ("file", ("Roster.csv", b"nome;VEL;DST\nAda;1;1\nBo;2;2\n")),
        (
            "file",
            (
                "my.fight",
                "---\nrules: limit\nfighters: data/roster.csv\n---\nBo: Olà <pass>".encode(
                    "utf-16"
                ),
            ),
        ),
    ]
    assert prose(client, token_of(client.submit("/import", files))) == ["Olà <pass>"]


def test_a_file_that_stops_at_a_refusal_is_created_only_when_asked_again(client):
    text = REACTION + "Aldo: <strike>"
    page = client.submit("/import", text=text)
    assert (page.status_code, "Reading stopped" in page.text) == (422, True)
    assert client.submit("/import", text=text, anyway="1").url.path.endswith("/links")


def test_an_export_is_imported_in_the_browser(client):
    master = client.create(REACTION + "Aldo: <pass>")["master"]
    file = client.get(f"/t/{master}/export").content
    copy = token_of(client.submit("/import", [("file", ("fight.json", file))]))
    assert (copy != master, prose(client, copy)) == (True, prose(client, master))


def test_the_browser_asks_before_it_imports_rulings_that_are_not_confirmed(client):
    master = client.create(REACTION + "Aldo: <strike head>")["master"]
    text = unconfirmed(client.get(f"/t/{master}/export").text)
    for given in {"files": [("file", ("fight.json", text.encode()))]}, {"text": text}:
        page = client.submit("/import", **given)
        assert (page.status_code, "Not confirmed: entry 1 " in page.text) == (422, True)
        assert 'name="anyway"' in page.text
        assert ("choose the file again" in page.text) == ("files" in given)
        assert (text in unescape(page.text)) == ("text" in given)
        assert client.submit("/import", **given, anyway="1").url.path.endswith("/links")


def test_the_next_fight_starts_from_the_final_sheets_and_a_rematch_from_the_first(client):
    master = client.create(REACTION + "Master: <set Aldo life 2> <end>")["master"]
    assert re.search(r'value="2/\d+"', client.get(f"/t/{master}/next").text)
    again = token_of(client.submit(f"/t/{master}/again"))
    assert client.api(again, "fight").json()["status"]["fighters"]["Aldo"]["life"] > 10


def test_a_long_story_comes_in_pages(client):
    token = client.create(REACTION + "".join(f"Aldo: Line {n}.\n" for n in range(1, 41)))["Aldo"]
    shown = [
        re.findall(r"Line (\d+)\.", client.get(f"/t/{token}{q}").text) for q in ("?before=16", "")
    ]
    assert [int(n) for page in shown for n in page] == list(range(1, 41))


def test_one_of_fates_is_not_badged_as_the_computer(client):
    page = client.get(client.submit("/example", rules="reaction").url.path.removesuffix("/links"))
    assert ("run by Fate" in page.text, ">computer<" in page.text) == (True, False)
