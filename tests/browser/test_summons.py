"""A row is corrected on a phone, and the summoner then plays their summon."""

import re

from chromium import PHONE
from playwright.sync_api import expect

from .accessibility import faults

NINJA = {"speed": 5, "dexterity": 5, "limit": 3}
FIGHT = {
    "rules": "limit",
    "conditions": {"Poisoned": {"turn_end": {"life": -3}}},
    "creatures": {"Wolf": NINJA | {"speed": 1, "life": 20}},
    "techniques": {
        "Call": {"kind": "support", "limit": 1, "effects": [{"summon": "Wolf"}]},
        "Fang": {"kind": "attack", "limit": 1, "effects": [{"give": "Poisoned", "turns": 3}]},
    },
    "fighters": {"Ada": NINJA | {"speed": 9}, "Bo": NINJA},
}


def test_a_summon_uses_a_corrected_row(visitor, create, say, press):
    links = create(FIGHT)
    master, ada = visitor(links["master"], viewport=PHONE), visitor(links["Ada"], viewport=PHONE)
    master.get_by_role("link", name="Rules").click()
    assert faults(master) == []
    master.get_by_role("link", name="Correct Fang").click()
    master.get_by_role("textbox", name=re.compile("^power")).fill("11")
    press(master, re.compile("^Effects, targets"))
    master.get_by_label("How long").select_option(label="for 2 turns")
    assert faults(master) == []
    press(master, "Done")
    press(master, "Save")
    expect(ada.locator("#story")).to_contain_text("Now: power 11")

    for who, text in (("Ada", "<Call>"), ("Bo", "<pass>"), ("Ada", "<pass>")):
        say(links[who], text)
    expect(ada.locator("#turn")).to_contain_text("This move is for your summon, Wolf.")
    expect(ada).to_have_title(re.compile("Your turn"))
    ada.get_by_role("textbox", name="Your post").fill("It leaps. <Fang>")
    press(ada, "Post")
    expect(ada.locator("#latest")).to_contain_text("(Wolf)")
    say(links["Bo"], "<take>")
    expect(ada.locator(".condition")).to_contain_text("Poisoned (1 turn) −3 life as each turn ends")
    assert faults(ada) == []
