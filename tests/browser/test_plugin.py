"""The example plug-in, which brings no page of its own, from the front page to a win."""

import re

import pytest
from chromium import PHONE
from playwright.sync_api import expect
from serving import serving


@pytest.fixture
def server(skirmish, tmp_path):
    with serving(tmp_path / "fights.sqlite3") as server:
        yield server


def test_a_skirmish_from_the_builder_to_its_end(visitor, press):
    master = visitor()
    master.get_by_role("link", name="From the example · skirmish").click()
    master.wait_for_url("**/new?rules=skirmish")
    master.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    master.get_by_role("combobox", name=re.compile("^dice")).select_option("table")
    master.locator('[id="h.fighters.1"]').get_by_role("textbox", name=re.compile("^life")).fill("9")
    press(master, "Create the fight")
    ada = visitor(
        master.get_by_role("textbox", name="Ada", exact=True).input_value(), viewport=PHONE
    )

    def roll(faces):
        ada.locator("#turn").get_by_label("Faces rolled").fill(faces)
        press(ada, "Post")

    roll("18")
    roll("2")
    offered = ada.locator("#turn").get_by_role("group", name="Action").locator("label")
    expect(offered).to_have_text(["No pick", "Attack · Ogre", "Give a potion · Ada", "Pass"])
    ada.get_by_role("radio", name="Attack · Ogre").check()
    press(ada, "Post")
    roll("20")
    expect(ada.locator("#story")).to_contain_text("a critical hit")
    roll("2 4")
    expect(ada.locator("#standing")).to_contain_text("victory goes to Ada.")
