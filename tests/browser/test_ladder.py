from playwright.sync_api import expect

from .accessibility import faults
from .test_access import looks


@looks
def test_the_ladder_from_a_name_to_another_try(visitor, say, look):
    page = visitor(**look)
    page.fill("[name=hero]", "<Zoë>")
    page.keyboard.press("Enter")
    expect(page.locator("#hero-fault")).to_be_visible()
    assert faults(page) == []
    page.fill("[name=hero]", "Zoë")
    page.click("[value=coward]")
    expect(page.locator("#scene img[src$='coward.svg']").first).to_be_in_viewport()
    expect(page.locator(".solo-enemy")).to_contain_text("d10+d8!")
    assert faults(page) == []

    say(lost := "/t/" + page.url.partition("/t/")[2], "<yield>")
    expect(page.locator(".solo-lost [value=coward]")).to_be_in_viewport(ratio=1)
    assert faults(page) == []
    with page.expect_navigation():
        page.click(".solo-ending [value=coward]")
    expect(page.locator("#scene")).to_contain_text("Zoë")
    assert lost not in page.url
