"""The battle scene and the rulings, in a browser."""

import pytest
from playwright.sync_api import expect
from sheets import ALDO, BRUNA

from .accessibility import faults

SMALL = {"width": 390, "height": 700}


@pytest.fixture
def links(create, say):
    links = create(
        {"rules": "reaction", "dice": "table", "fighters": {"Aldo": ALDO, "Bruna": BRUNA}}
    )
    say(links["Aldo"], "<strike torso> <rolled 7 8 9 1 1>")
    return links


@pytest.mark.parametrize("count", [2, 4, 12])
def test_every_fighter_stays_in_view_on_a_phone(create, say, visitor, count):
    sheets = {
        f"Ninja of the mist {letter}": {"speed": 9, "dexterity": 5, "side": "AB"[at % 2]}
        for at, letter in enumerate("abcdefghijkl"[:count])
    }
    links = create({"rules": "limit", "fighters": sheets})
    say(links["master"], "It rains.\n" * 60)
    page = visitor(links["master"], viewport=SMALL)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert page.locator("#scene").bounding_box()["height"] <= 130
    for fighter in page.locator(".fighter").all():
        expect(fighter).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL["width"]


def test_sums_and_particulars_open_by_keyboard_without_scripts(links, say, visitor):
    say(links["Bruna"], "<take>")
    page = visitor(links["Aldo"], viewport=SMALL, java_script_enabled=False)
    expect(page.locator("#latest .headline.heavy")).to_contain_text("Aldo hits Bruna: 8 damage")
    expect(page.get_by_role("img", name="d10: 9, success")).to_be_visible()
    for opener, shown in [
        (page.locator("#latest summary"), page.get_by_text("sword 6 + strength 2 = 8")),
        (page.locator("#scene").get_by_role("button", name="Bruna"), page.locator("#fighter-2")),
    ]:
        expect(shown).to_be_hidden()
        opener.press("Enter")
        expect(shown).to_be_visible()


@pytest.mark.parametrize(("motion", "scheme"), [("no-preference", "light"), ("reduce", "dark")])
def test_a_live_blow_moves_the_bar_and_leaves_open_what_was_open(
    links, say, visitor, motion, scheme
):
    page = visitor(links["Aldo"], reduced_motion=motion, color_scheme=scheme)
    page.evaluate(
        "window.moved = []; addEventListener('animationstart', e => moved.push(e.animationName))"
    )
    page.locator("#sums-1 summary").click()
    page.locator("#scene").get_by_role("button", name="Bruna").click()
    say(links["Bruna"], "<take>")
    expect(page.locator("#fighter-2")).to_contain_text("life 4/12")
    expect(page.locator("#fighter-2")).to_be_visible()
    expect(page.locator("#sums-1")).to_have_attribute("open", "")
    page.evaluate("Promise.all(document.getAnimations().map(animation => animation.finished))")
    moved = page.evaluate("moved")
    assert moved == [] if motion == "reduce" else {"drain", "tumble"} <= set(moved)
    page.keyboard.press("Escape")
    assert faults(page) == []
