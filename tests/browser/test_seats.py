"""Getting friends to one table, and on to the next."""

import re

from chromium import PHONE
from playwright.sync_api import expect
from sheets import DUEL, REACTION

from .accessibility import faults


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def sits_as(page, name):
    expect(page.locator(".fight-title .badge")).to_have_text(name)


def test_a_challenge_from_the_front_page_to_the_friends_arrival(visitor, press):
    ada = visitor(viewport=PHONE)
    box(ada, "Your fighter").fill("Ada")
    box(ada, "Your friend's").fill("Bo")
    ada.get_by_role("radio", name="wounds").check()
    press(ada, "Get a link to send")
    invitation = box(ada, "Invitation for Bo").input_value()

    (slip := ada.context.new_page()).goto(invitation)
    expect(slip.locator("main")).to_contain_text("You already play Ada")
    expect(slip.get_by_role("button", name="Take the seat")).to_be_hidden()

    bo = visitor(invitation, viewport=PHONE, color_scheme="dark")
    assert faults(bo) == []
    press(bo, "Take the seat")
    expect(ada.get_by_role("status")).to_contain_text("Bo has joined the fight.")
    expect(box(ada, "Invitation for Bo")).to_have_count(0)
    own = bo.url
    bo.goto(invitation)
    assert bo.url == own
    late = visitor(invitation)
    expect(late.locator("h1")).to_have_text("This invitation has been used")
    assert faults(late) + faults(slip) == []


def test_no_master_asks_before_it_leaves_the_computer_as_the_only_opponent(visitor, press):
    page = visitor("/new?rules=duel")
    page.get_by_role("radio", name=re.compile("^No master")).check()
    page.get_by_role("button", name="Create the fight").click()
    expect(page.get_by_role("button", name="Play against the computer")).to_be_in_viewport()
    press(page, "Let a friend play Ogre")
    expect(box(page, "Invitation for Ogre")).to_be_visible()


def test_a_rematch_reaches_the_friend_and_the_spectator(visitor, create, say, press):
    links = create(DUEL, player="Ada")
    ada, bo, spectator = (visitor(links[who], viewport=PHONE) for who in ("Ada", "Bo", "spectator"))
    expect(ada.locator("main")).to_contain_text("Bo has not taken their seat yet.")
    press(bo, "Take the seat")
    expect(ada.locator("main")).to_contain_text("Bo has joined the fight.")
    say(links["Ada"], "<yield>")
    press(bo, "Play again")
    expect(ada.locator("#sequel")).to_contain_text("Bo has started the next fight.")
    expect(ada.locator("#sequel button")).to_be_in_viewport()
    for page, name in ((ada, "Ada"), (spectator, "spectator")):
        press(page, "Go to the next fight")
        sits_as(page, name)
    say(ada.url[ada.url.index("/t/") :], "Once more.")
    for page in (bo, spectator):
        expect(page.locator("#story")).to_contain_text("Once more.")


def test_the_next_fight_after_a_faint_reaches_the_masters_player(visitor, create, press):
    links = create(DUEL + "Master: <set Bo breath -5>")
    master, bo = visitor(links["master"]), visitor(links["Bo"])
    master.get_by_role("link", name="Next fight, with these wounds").click()
    expect(master.locator("#changes")).to_contain_text("Bo ended too weak")
    press(master, "Create the fight")
    press(bo, "Go to the next fight")
    sits_as(bo, "Bo")
    expect(bo).to_have_title(re.compile("Your turn"))


def test_the_front_page_lists_the_fight_that_waits_first(visitor, create):
    page = visitor(create(REACTION, deadline=90)["Aldo"], viewport=PHONE)
    page.goto(create(DUEL + "Bo: <yield>")["Ada"])
    page.goto("/")
    expect(page.locator(".fights li")).to_have_text(
        [
            re.compile(r"Aldo against Bruna\s+Your turn\s+90 minutes left\s+reaction ·\s+just now"),
            re.compile(r"Ada against Bo\s+Victory"),
        ]
    )
    assert faults(page) == []


def test_the_builder_starts_empty_and_keeps_that_draft_apart(visitor):
    page, name = visitor(), '[name="h.fighters.0.name"]'
    page.get_by_role("link", name="Empty sheets · limit").click()
    expect(page.locator(name)).to_have_value("")
    page.fill(name, "Mine")
    for tab, value in (("From the example", "Kaede"), ("Empty sheets", "Mine")):
        page.get_by_role("link", name=tab).click()
        expect(page.locator(name)).to_have_value(value)


def test_a_replaced_link_comes_first_with_its_own_copy_button(visitor, create, press):
    links = create(REACTION)
    clipboard = ["clipboard-read", "clipboard-write"]
    page = visitor(links["master"] + "/links", viewport=PHONE, permissions=clipboard)
    page.locator(".link", has_text="Bruna").get_by_text("Make a new link").click()
    press(page, "Replace it: the old one stops working")
    expect(copy := page.locator("[data-copy]").first).to_be_in_viewport()
    copy.click()
    expect(copy).to_contain_text("✓")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    sits_as(page, "Bruna")
