"""A technique with effects, written by choices alone and then played."""

import re

from chromium import PHONE
from playwright.sync_api import expect

from .accessibility import faults


def test_a_poison_is_built_from_choices_survives_a_reload_and_hurts(visitor, press, say):
    page = visitor("/new?rules=limit", viewport=PHONE)
    page.locator('[id="h.conditions"] > summary').click()
    press(page, "Add a condition")
    poisoned = page.locator('[id="h.conditions.0"]')
    poisoned.get_by_role("textbox", name="name").fill("Poisoned")
    expect(poisoned.get_by_label("how much")).to_be_hidden()
    poisoned.get_by_label("what happens").select_option(label="at turn's end, loses life")
    poisoned.get_by_label("how much").fill("3")
    press(page, "Done")
    expect(poisoned).to_contain_text("−3 life as each turn ends")

    page.locator('[id="h.techniques"] > summary').click()
    press(page, "Add a technique")
    name = page.locator('[name^="h.techniques."][name$=".name"]').last
    fang = page.locator(f'[id="{name.get_attribute("id").removesuffix(".name")}"]')
    name.fill("Fang")
    fang.get_by_role("combobox", name="kind").select_option("attack")
    fang.get_by_role("textbox", name=re.compile("^limit")).fill("1")
    press(page, re.compile("^Effects, targets.*no name yet"))
    expect(fang.get_by_label("When").locator("option")).to_have_text(["on a hit", "on use"])
    expect(fang.get_by_label("How long")).to_be_hidden()
    fang.get_by_label("what happens").select_option(label="gets Poisoned")
    fang.get_by_label("How long").select_option(label="for 3 turns")
    page.reload()
    expect(fang.get_by_label("How long")).to_have_value("3")
    expect(page.locator(".draft-note[data-kind=lost]")).to_have_count(0)
    assert faults(page) == []
    press(page, "Done")
    expect(fang).to_contain_text("on a hit, the target has Poisoned for 3 turns")

    press(page, "Create the fight")
    master = "/t/" + page.url.split("/")[-2]
    kaede, ren = (
        "/t/" + page.get_by_role("textbox", name=who, exact=True).input_value().rpartition("/")[2]
        for who in ("Kaede", "Ren")
    )
    say(kaede, "<Fang>")
    say(ren, "<take> <pass>")
    page.goto(master)
    expect(page.locator("#scene")).to_contain_text("Poisoned (2 turns)")
