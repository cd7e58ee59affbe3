"""The dice page, checking an export, a sweep and “how to play”, as a player reaches them."""

import json

import pytest
from playwright.sync_api import expect
from sheets import REACTION

from tenzone.referee.starter import starter

from .accessibility import faults

PHONE = {"width": 390, "height": 700}


def test_a_fight_is_checked_on_its_page_and_again_from_its_export(visitor, create, say, tmp_path):
    seats = create(REACTION.replace("seed: harbour-12\n", ""))
    page = visitor(f"{seats['Aldo']}/dice", viewport=PHONE)
    promise = page.locator("#promise code").inner_text()
    for who, text in [("Aldo", "<strike torso>"), ("Bruna", "<parry>"), ("Bruna", "<yield>")]:
        say(seats[who], text)
    page.reload()
    expect(page.locator("#verdict h2")).to_contain_text("The promise was kept")
    expect(page.locator("#promise code")).to_have_text(promise)
    expect(page.get_by_text("Seed hash")).to_be_hidden()
    assert faults(page) == []
    with page.expect_download() as saving:
        page.get_by_role("link", name="Export the fight").click()
    saving.value.save_as(honest := tmp_path / "fight.json")
    fight = json.loads(honest.read_bytes())
    die = fight["entries"][2]["parts"][-1]["value"]["faces"][0]
    die[1] = die[1] % 10 + 1
    (forged := tmp_path / "forged.json").write_text(json.dumps(fight))
    page.get_by_role("link", name="Check an exported fight").click()
    for file, verdict in [(honest, "The promise was kept"), (forged, "has been altered")]:
        page.set_input_files("[type=file]", file)
        page.get_by_role("button", name="Check the file").click()
        expect(page.locator("#verdict h2")).to_contain_text(verdict)
    assert faults(page) == []


def test_a_sweep_and_its_spreadsheet_without_javascript(visitor, create):
    # One blow ends it, so that the usual number of fights takes no time.
    sheet = {"speed": 1, "dexterity": 1, "life": 1}
    dart = {"Dart": {"kind": "attack", "limit": 1}}
    fighters = {"Ada": sheet | {"speed": 2}, "Bo": sheet}
    home = create({"rules": "limit", "techniques": dart, "fighters": fighters})["Ada"]
    page = visitor(f"{home}/lab", viewport=PHONE, java_script_enabled=False)
    page.get_by_role("link", name="What if a value were different?").click()
    page.get_by_label("Value to vary").select_option(label="Ada · life (1)")
    page.get_by_label("To", exact=True).fill("2")
    page.get_by_role("button", name="Draw the chart").click()
    expect(page.locator("svg.shares")).to_be_in_viewport()
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the table").click()
    rows = saving.value.path().read_text("utf-8-sig").splitlines()
    assert [row.split(",")[0] for row in rows] == ["Ada · life", "1", "2"]
    assert faults(visitor(page.url, viewport=PHONE, color_scheme="dark")) == []


@pytest.mark.parametrize("language", ["en", "it", "fr"])
def test_each_guide_fits_a_phones_screen(visitor, create, language):
    page = visitor("/guide", viewport=PHONE, locale=language)
    for rules in ("duel", "limit", "reaction", "wounds"):
        fight = starter(rules, language).replace("---\n", "---\ndice: table\n", 1)
        page.goto(f"{create(fight)['spectator']}/guide")
        assert page.evaluate("document.documentElement.scrollHeight") <= PHONE["height"], rules
    assert faults(page) == []


def test_the_guide_is_a_tap_from_the_table_and_back(visitor, create):
    page = visitor(home := create(starter("duel", "en"))["Ada"], viewport=PHONE)
    page.get_by_role("link", name="How to play").click()
    expect(page.locator("main")).to_contain_text("−5 breath")
    page.get_by_role("link", name="Table").click()
    assert home in page.url
