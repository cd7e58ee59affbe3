"""The table around a move: checking, drafts, live updates, copying, and doing without scripts."""

import re

import pytest
from chromium import PHONE
from playwright.sync_api import expect
from serving import serving

from .picking import choose, picked

# No technique used here rolls a die.
FIGHT = """\
---
rules: limit
title: The ford
fighters:
  Kaede: {speed: 20, dexterity: 12, limit: 1}
  Ren: {speed: 15, dexterity: 14, limit: 1}
---
"""
PROSE = "«Stand aside & live», she says.\n\nShe doesn't wait for the answer."


@pytest.fixture
def links(create):
    return create(FIGHT)


def draft(page):
    return page.locator("#post textarea")


def story(page):
    return page.locator("#story")


def test_checking_a_post_tells_its_cost_and_plays_nothing(links, visitor, press):
    page = visitor(links["Kaede"])
    draft(page).fill(PROSE)
    choose(page, "m.active.1", "use:Twin Stars")
    press(page, "Check my post")
    expect(page.locator("#notice")).to_contain_text("This post is legal.")
    expect(page.locator("#notice")).to_contain_text("Kaede 100 → 96 chakra")
    expect(story(page).locator("article")).to_have_count(1)
    expect(draft(page)).to_have_value(PROSE)

    press(page, "Post")
    expect(story(page)).to_contain_text("Stand aside & live")
    expect(story(page)).to_contain_text("Kaede attacks Ren with Twin Stars")
    expect(draft(page)).to_have_value("")


def test_a_refused_post_keeps_its_text_and_its_picks(links, visitor, press):
    page = visitor(links["Kaede"], viewport=PHONE)
    draft(page).fill(f"{PROSE} <Fireball>")
    choose(page, "m.active.1", "use:Kunai")
    press(page, "Post")
    expect(page.locator("#notice")).to_contain_text("They don't go together.")
    expect(page.locator("#notice")).to_be_in_viewport()
    expect(draft(page)).to_have_value(f"{PROSE} <Fireball>")
    expect(picked(page, "m.active.1")).to_have_value("use:Kunai")
    expect(story(page).locator("article")).to_have_count(1)


def test_a_draft_survives_live_updates_and_a_look_at_another_page(links, visitor, say):
    page = visitor(links["Ren"], viewport=PHONE)
    draft(page).fill(PROSE)
    draft(page).click()
    top = draft(page).bounding_box()["y"]
    say(links["Kaede"], "<Kunai>")
    answer = page.get_by_role("radio", name="Block")
    expect(answer).to_be_visible()
    expect(draft(page)).to_have_value(PROSE)
    expect(draft(page)).to_be_focused()
    assert draft(page).bounding_box()["y"] == pytest.approx(top, abs=2)

    answer.check()
    say(links["master"], "It starts to rain.")
    expect(story(page)).to_contain_text("It starts to rain.")
    expect(answer).to_be_checked()

    for tab in ("Dice", "Table"):
        with page.expect_navigation():
            page.get_by_role("link", name=tab, exact=True).click()
    expect(draft(page)).to_have_value(PROSE)


def test_a_page_catches_up_when_its_server_returns(links, visitor, database, say, press):
    # The other server shares the database, so the fight goes on meanwhile.
    with serving(database) as own:
        page = visitor(own.url + links["Ren"])
        draft(page).fill(PROSE)
        expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#offline")).to_be_visible()
    say(links["master"], "It starts to rain.")
    say(links["Kaede"], "<Kunai>")

    with serving(database, port=own.port):
        expect(story(page).locator("article")).to_contain_text(
            ["The ford", "It starts to rain.", "Kaede attacks Ren with Kunai"]
        )
        expect(page.locator("#offline")).to_be_hidden()
        choose(page, "m.answer.1-1", "take")
        page.get_by_role("radio", name="Active phase").check()
        press(page, "Post")
        expect(page.locator("#latest")).to_contain_text("Stand aside & live")
        expect(page.locator("#latest")).to_contain_text("Ren 100 → 96 life")


def test_the_title_says_when_it_is_your_turn(links, visitor, say):
    page = visitor(links["Ren"])
    expect(page).to_have_title("The ford · Tenzone")
    say(links["Kaede"], "<Kunai>")
    expect(page).to_have_title("⚔ Your turn · The ford · Tenzone")
    say(links["master"], "<skip Ren>")
    expect(page).to_have_title("The ford · Tenzone")


@pytest.mark.parametrize("plain_http", [False, True])
def test_a_ruling_that_came_live_is_copied_in_each_markup(links, visitor, say, plain_http):
    page = visitor(links["Ren"], permissions=["clipboard-write"])
    # The tick that says “copied” would otherwise go away by itself.
    page.evaluate("() => { window.setTimeout = () => 0 }")
    if plain_http:
        page.evaluate("delete Navigator.prototype.clipboard")
    say(links["Kaede"], "<Kunai>")
    expect(page.locator("#latest")).to_contain_text("Kaede attacks Ren")
    for markup, opening in (("BBCode", "[quote]"), ("Markdown", "**===")):
        control = page.locator("#latest").get_by_role("link", name=f"Copy {markup}")
        served = page.request.get(control.get_attribute("href")).text().strip()
        assert served.startswith(opening)
        assert "Kaede attacks Ren with Kunai" in served
        control.click()
        expect(page.locator("#latest").get_by_role("link", name=f"✓ Copy {markup}")).to_be_visible()
        draft(page).fill("")
        draft(page).press("ControlOrMeta+v")
        expect(draft(page)).to_have_value(served)


def test_a_masters_control_reaches_the_players(links, visitor, say, press):
    master, ren = visitor(links["master"]), visitor(links["Ren"])
    control = master.locator(".control", has_text="Set a value")
    control.locator("summary").click()
    control.get_by_role("combobox", name="Fighter").select_option("Ren")
    control.get_by_role("combobox", name="What").select_option("life")
    control.get_by_label("New value").fill("7")
    say(links["Kaede"], "<Kunai>")
    expect(story(master)).to_contain_text("Kaede attacks Ren")
    press(master, "Post · Set a value")
    expect(ren.get_by_role("progressbar", name="life 7/100")).to_be_visible()

    master.locator("summary", has_text="Undo post 2 (Master <set Ren life 7>)").click()
    press(master, "Post · Undo post 2 (Master <set Ren life 7>)")
    expect(ren.get_by_role("progressbar", name="life 100/100")).to_have_count(2)


def test_the_forms_work_without_javascript(links, visitor, press):
    kaede = visitor(links["Kaede"], java_script_enabled=False)
    draft(kaede).fill(PROSE)
    choose(kaede, "m.active.1", "use:Twin Stars")
    # With scripts this option would be disabled. Without, the referee is the one to refuse it.
    choose(kaede, "m.active.2", "use:Kunai")
    press(kaede, "Post")
    expect(kaede.locator("#notice")).to_contain_text("This post is not legal.")
    expect(kaede.locator(".budget output")).to_have_text("−1")
    choose(kaede, "m.active.2", "")
    press(kaede, "Post")
    expect(kaede.locator("#latest")).to_contain_text("Stand aside & live")

    ren = visitor(links["Ren"], java_script_enabled=False, viewport=PHONE)
    choose(ren, "m.answer.1-1", "use:Sidestep")
    choose(ren, "m.answer.1-2", "cover")
    ren.get_by_role("radio", name="Active phase").check()
    press(ren, "Post")
    expect(ren.get_by_role("progressbar", name="life 98/100")).to_be_visible()
    ren.locator("#latest").get_by_role("link", name="Copy BBCode").click()
    expect(ren.locator("body")).to_contain_text(re.compile(r"^\[quote\].*Sidestep", re.DOTALL))
