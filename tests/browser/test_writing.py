"""Writing a turn on a phone: its steps, its one draft, the sheet, and proposals."""

import re

import pytest
from playwright.sync_api import expect

from tenzone.referee.starter import starter

from .accessibility import faults
from .picking import choose, picked
from .test_access import tab_to

SMALL = {"width": 390, "height": 700}
FIGHT = """\
---
rules: limit
fighters:
  Kaede: {speed: 20, dexterity: 12, limit: 4, chakra: 77}
  Ren: {speed: 15, dexterity: 14, limit: 4}
---
"""
scripts = pytest.mark.parametrize("script", [True, False], ids=["script", "no-script"])


@pytest.fixture
def links(create, say):
    """Three attacks wait on Ren."""
    links = create(FIGHT, hidden=["Kaede"])
    say(links["Kaede"], "<Twin Stars> <Kunai>")
    return links


@pytest.mark.parametrize("rules", ["duel", "limit", "reaction", "wounds"])
def test_the_main_buttons_stay_in_view_and_no_price_is_cut(create, visitor, rules):
    page = visitor(create(starter(rules, "en"))["master"], viewport=SMALL, locale="fr")
    with page.expect_navigation():
        page.locator("#voices a", has_text="⚔").first.click()
    main = page.locator("#turn [value=attack]" if rules == "duel" else "#turn [value=post]")
    for place in (0, 10_000):
        page.evaluate("y => scrollTo(0, y)", place)
        expect(main).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 600})
    page.evaluate("scrollTo(0, 0)")
    expect(main).to_be_in_viewport(ratio=1)
    page.set_viewport_size(SMALL)
    cut = """keys => keys.filter(key => key.scrollWidth > key.clientWidth + 1
        || key.scrollHeight > key.clientHeight + 1).length"""
    assert page.locator(".picks .pick, .moves button").evaluate_all(cut) == 0
    expect(page.locator("#turn option", has_text="·")).to_have_count(0)
    if rules == "reaction":
        expect(
            page.get_by_role("radio", name="tête dégâts +5 · vous coûte un succès")
        ).to_be_visible()


def test_a_limit_turn_is_short_and_holds_still(links, visitor):
    page, asked = visitor(links["Ren"], viewport=SMALL, single_use=True), []
    page.on("request", lambda request: request.method == "POST" and asked.append(request.url))
    before = page.locator("#turn").bounding_box()["height"]
    for row in ("1-1", "1-2", "2-1"):
        page.locator(f'[name="m.answer.{row}"][value=take]').check()
        page.locator(".onward label:visible").click()
    for number in range(1, 6):
        choose(page, f"m.active.{number}", "use:Kunai")
    assert page.locator("#turn").bounding_box()["height"] == pytest.approx(before, abs=2)
    assert (before < SMALL["height"], asked) == (True, [])
    expect(page.locator("#picked")).to_have_text(" · ".join(["Take the hit"] * 3 + ["Kunai"] * 5))


def test_a_pick_that_brings_fields_leaves_the_rest_in_place(create, visitor):
    sheet = {"speed": 9, "dexterity": 5, "limit": 4}
    fan = {"Fan": {"kind": "attack", "limit": 1, "amount": "1..3"}}
    fighters = {"Al": {**sheet, "speed": 20}, "Bo": sheet}
    links = create({"rules": "limit", "fighters": fighters, "techniques": fan})
    page = visitor(links["Al"], viewport=SMALL)
    key = page.get_by_role("radio", name="Fan").element_handle()
    key.check()
    top = key.bounding_box()["y"]
    expect(page.get_by_role("spinbutton", name="Amount")).to_be_visible()
    assert key.evaluate("key => key === document.activeElement")
    assert key.bounding_box()["y"] == pytest.approx(top, abs=1)


@scripts
def test_advice_is_applied_with_a_tap(links, visitor, press, script):
    page = visitor(links["Ren"], viewport=SMALL, java_script_enabled=script)
    page.fill("#post textarea", "He grits his teeth.")
    choose(page, "m.answer.1-1", "take")
    choose(page, "m.active.1", "use:Fireball")
    press(page, "Post")
    expect(page.locator("div.faulty:visible")).to_have_attribute("data-key", "m.answer.1-2")
    assert not script or faults(page) == []
    press(page, "Change it to <take> <attack Fireball> <take x2>")
    expect(page.locator("#notice")).to_contain_text("This post is legal.")
    expect(picked(page, "m.answer.2-1")).to_have_value("take")
    expect(page.locator("#post textarea")).to_have_value("He grits his teeth.")
    choose(page, "m.active.1", "use:Fireball")
    press(page, "Post")
    expect(page.locator("#latest")).to_contain_text("Fireball")


def test_a_move_both_typed_and_picked_is_asked_about(links, visitor, press):
    page = visitor(links["Ren"], viewport=SMALL)
    page.fill("#post textarea", "<take x3> <Kunai>")
    choose(page, "m.active.1", "use:Kunai")
    press(page, "Post")
    press(page, "Only what I typed: <take x3> <Kunai>")
    page.reload()
    expect(picked(page, "m.active.1")).to_have_value("")
    expect(page.locator("#post textarea")).to_have_value("<take x3> <Kunai>")


@scripts
def test_posting_before_the_active_phase_was_shown_shows_it(links, visitor, press, script):
    page = visitor(links["Ren"], java_script_enabled=script)
    for row in ("1-1", "1-2", "2-1"):
        choose(page, f"m.answer.{row}", "take")
    press(page, "Post")
    expect(page.locator("#notice")).to_contain_text("“Active phase” is empty")
    expect(page.get_by_role("radio", name="Fireball")).to_be_visible()
    press(page, "Post")
    expect(page.locator("#notice")).to_have_count(0)


def test_a_verdict_goes_when_the_draft_changes_and_the_box_grows(links, visitor, press):
    page = visitor(links["Ren"], viewport=SMALL)
    box = page.locator("#post textarea")
    box.fill("<take x3>")
    short = box.bounding_box()["height"]
    for change in (
        lambda: box.fill("<take x3>" + "\nOw." * 8),
        lambda: choose(page, "m.active.1", "use:Kunai"),
    ):
        press(page, "Check my post")
        page.get_by_role("radio", name="Active phase").check()
        expect(page.locator("#notice.good")).to_be_in_viewport()
        change()
        expect(page.locator("#notice")).to_have_count(0)
    assert box.bounding_box()["height"] > 2 * short


@scripts
def test_the_sheet_opens_over_the_draft_and_hides_what_is_hidden(links, visitor, script):
    page = visitor(links["Ren"], viewport=SMALL, java_script_enabled=script)
    page.fill("#post textarea", "He thinks.")
    page.get_by_role("button", name="Sheet").click()
    book = page.get_by_role("dialog")
    expect(book.get_by_role("heading").first).to_have_text("Your sheet")
    expect(book).to_contain_text("Fireball")
    expect(book).not_to_contain_text("Kaede")
    assert not script or faults(page) == []
    page.keyboard.press("Escape")
    expect(book).to_be_hidden()
    expect(page.locator("#post textarea")).to_have_value("He thinks.")


def test_a_limit_turn_by_keyboard_alone(links, visitor):
    page = visitor(links["Ren"])
    for _ in range(3):
        tab_to(page, ".rows .pick input")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowRight")
    tab_to(page, ".rows .pick input")
    page.keyboard.press("ArrowDown")
    tab_to(page, "[value=post]")
    page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text(re.compile("88.*Kunai", re.DOTALL))


def test_a_proposal_is_refused_and_then_accepted(links, visitor, press):
    kaede, ren = visitor(links["Kaede"]), visitor(links["Ren"], viewport=SMALL)
    ren.fill("#post textarea", "He thinks.")
    title = "Propose to undo post 1 (Kaede <Twin Stars> <Kunai>)"
    for answer, told in (
        ("Refuse", "The proposal is refused."),
        ("Accept", "Post 1 is taken back"),
    ):
        kaede.locator("#controls > summary").click()
        kaede.locator("summary", has_text=title).click()
        press(kaede, f"Post · {title}")
        expect(kaede.locator("#proposal")).to_contain_text("It needs a yes from Ren.")
        # Her tags could tell her hidden numbers.
        expect(ren.locator("#proposal")).to_contain_text("Proposed by Kaede: undo post 1 (Kaede).")
        press(ren, answer)
        expect(kaede.locator("#latest")).to_contain_text(told)
        after = "" if answer == "Refuse" else "Taken back: post 1 (Kaede <Twin Stars> <Kunai>)."
        expect(kaede.locator("#proposal")).to_have_text(after)
        expect(ren.locator("#post textarea")).to_have_value("He thinks.")
