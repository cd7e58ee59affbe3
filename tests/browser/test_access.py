"""Every page, for someone with a phone, a keyboard or a screen reader."""

from itertools import cycle

import chromium
import pytest
from playwright.sync_api import expect

from tenzone.referee.starter import starter

from .accessibility import faults

SYSTEMS = ["limit", "duel", "reaction", "wounds"]
LOOKS = {
    "phone-dark": {"viewport": chromium.PHONE, "color_scheme": "dark", "locale": "fr"},
    "desktop-light": {"viewport": chromium.DESKTOP, "color_scheme": "light", "locale": "it"},
}
looks = pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)


def test_a_page_with_faults_is_caught(visitor):
    page = visitor("/guide", viewport=chromium.PHONE)
    page.evaluate("document.querySelector('h1').style.color = '#ccc'")
    image = "Object.assign(new Image(900), {src: document.querySelector('img').src})"
    page.evaluate(f"document.body.append({image})")
    found = [fault.partition(":")[0] for fault in faults(page)]
    assert found == ["color-contrast", "image-alt", "scrolls sideways"]


@looks
def test_the_pages_around_a_fight(visitor, create, look):
    master = create(starter("reaction", "en") + "\nAldo: <strike>\nBruna: <parry>")["master"]
    page = visitor(master, **look)
    for path in ("/", "/import", "/t/lost", *(f"{master}/{p}" for p in ("links", "desk", "dice"))):
        page.goto(path)
        assert faults(page) == [], path


@pytest.mark.parametrize(("rules", "look"), list(zip(SYSTEMS, cycle(LOOKS.values()))), ids=SYSTEMS)
def test_each_systems_forms(visitor, create, rules, look):
    page = visitor(create(starter(rules, "en"), deadline=60)["master"], **look)
    assert faults(page) == []
    page.locator("#voices a", has_text="⚔").first.click()
    page.fill("#post textarea", "<undo> <undo>")
    page.locator("#turn .actions [value=check]").click()
    expect(page.locator("#notice.bad")).to_be_visible()
    expect(page.locator("#turn .move-form")).to_be_visible()
    assert faults(page) == []


@looks
def test_the_lab_the_hint_and_the_review(visitor, create, look):
    sheet = {"weapon": "d6", "armour": "d4", "skill": "d4", "life": 6, "breath": 6}
    fighters = {"Ada": sheet, "Ogre": {**sheet, "ai": "brute"}}
    page = visitor("/lab", **look)
    page.context.set_default_timeout(120_000)
    page.fill("[name=dice]", "2d6")
    page.keyboard.press("Enter")
    page.locator(".chart rect").nth(10).wait_for()
    assert faults(page) == []
    page.goto(home := create({"rules": "duel", "fighters": fighters})["Ada"])
    for press, shown in [
        (".coach button", "#notice.good"),
        ("#turn [value=flee]", f"[href='{home}/review']"),
        (f"[href='{home}/review']", ".review .fault"),
        (f"[href='{home}/lab']", "[value=header]"),
        ("[value=header]", ".wins"),
    ]:
        page.click(press)
        page.locator(shown).wait_for()
        assert faults(page) == [], press


@looks
def test_the_builder(visitor, look):
    assert faults(visitor("/new?rules=reaction", **look)) == []


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_round_of_the_solo_duel_by_keyboard_alone(visitor):
    page = visitor()
    for button in ("[value=brute]", "#turn [value=attack]", "#turn [value=keep]"):
        expect(page.locator(button)).to_be_visible()
        page.wait_for_load_state()
        tab_to(page, button)
        page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text("Ada strikes Brute")


def test_on_a_phone_the_solo_duels_buttons_share_the_screen_with_its_bars(visitor):
    page = visitor(viewport=chromium.PHONE)
    page.click("[value=brute]")
    expect(page.locator("#turn [value=attack]")).to_be_in_viewport(ratio=1)
    expect(page.locator(".fighters")).to_be_in_viewport(ratio=1)
