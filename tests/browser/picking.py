"""Picks in a turn's form, made as a player makes them."""


def picked(page, name):
    return page.locator(f'[name="{name}"]:checked')


def choose(page, name, value):
    """Opens the steps and the fold that hold the key, and presses it."""
    key = page.locator(f'[name="{name}"][value="{value}"]')
    for tab in key.locator("xpath=ancestor::div[@class='step']/preceding-sibling::label[1]").all():
        tab.click()
    for fold in key.locator("xpath=ancestor::details[not(@open)]/summary").all():
        fold.click()
    key.check()
