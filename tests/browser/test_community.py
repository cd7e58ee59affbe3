"""A community on two phones, from its founding to a fight that starts with old wounds."""

import re

import chromium
from playwright.sync_api import expect

from .accessibility import faults


def life(page):
    card = page.locator(".fighter").filter(has=page.get_by_role("heading", name="Nia"))
    return int(re.search(r"life\s*(\d+)", card.inner_text(), re.IGNORECASE)[1])


def test_from_founding_to_a_second_fight(visitor, press, say):
    checked = set()

    def check(page):
        """Each address once, since axe is slow."""
        if page.url not in checked:
            assert faults(page) == [], page.url
            checked.add(page.url)

    def follow(page, name):
        check(page)
        with page.expect_navigation():
            page.get_by_role("link", name=name).first.click()

    def send(page, name):
        check(page)
        press(page, name)

    def start():
        follow(sam, "Start a fight")
        sam.get_by_role("checkbox", name="Nia").check()
        sam.get_by_role("checkbox", name="Ogre").check()
        send(sam, "Start the fight")

    sam = visitor(viewport=chromium.PHONE)
    follow(sam, "Found a community")
    sam.get_by_label("The community's name").fill("Night Watch")
    sam.get_by_label("Your name").fill("Sam")
    sam.get_by_role("radio", name="duel").check()
    send(sam, "Found it")
    follow(sam, "Add the members")
    sam.get_by_label("Name").fill("Pia")
    send(sam, "Add, and get their link")

    link = sam.get_by_role("textbox", name="The link for Pia").input_value()
    pia = visitor(link, viewport=chromium.PHONE)
    follow(pia, "Your characters")
    follow(pia, "Make a character")
    pia.get_by_role("textbox", name="name", exact=True).fill("Nia")
    for die in ("weapon", "armour", "skill"):
        pia.get_by_role("combobox", name=die).select_option("d4")
    for resource in ("life", "breath"):
        pia.get_by_role("textbox", name=re.compile(f"^{resource}", re.IGNORECASE)).fill("500")
    send(pia, "Send for approval")

    follow(sam, "My page")
    follow(sam, "1 sheet waits for approval")
    follow(sam, "Nia")
    send(sam, "Approve")
    follow(sam, "My page")
    start()

    follow(pia, "My page")
    follow(pia, "Ogre")
    press(pia, re.compile("^Rest"))
    # The server's dice are secret, so the master settles what the Ogre's round has cost.
    left = 470
    say(re.search(r"/t/[\w-]+", sam.url)[0], f"<set Nia life {left}/500>")
    pia.reload()
    assert life(pia) == left
    assert faults(pia) == []
    pia.get_by_role("textbox", name="Your post").fill("Enough! <yield>")
    with pia.expect_navigation():
        pia.get_by_role("button", name="Post", exact=True).first.click()
    expect(pia.get_by_text("Victory for Ogre!")).to_be_visible()

    follow(sam, "Night Watch")
    follow(sam, "Ogre")
    expect(sam.get_by_role("checkbox", name=f"life 500 → {left}")).to_be_checked()
    sam.get_by_role("spinbutton", name="experience earned").fill("3")
    sam.reload()
    expect(sam.get_by_role("spinbutton", name="experience earned")).to_have_value("3")
    send(sam, "Confirm")
    expect(sam.get_by_text("experience 0 → 3")).to_be_visible()
    start()
    assert life(sam) == left

    follow(pia, "Night Watch")
    follow(pia, "Your characters")
    follow(pia, "Nia")
    expect(pia.get_by_text(f"life 500 → {left}")).to_be_visible()
    assert faults(pia) == []
