"""Starts a duel of the ladder."""

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.lab.solo_duel import ladder
from tenzone.table.new_fight import NewFight
from tenzone.web import solo_progress
from tenzone.web.browser import Visitor
from tenzone.web.pages.creating import open_fight
from tenzone.wording.message import Mistake

router = APIRouter()


@router.post("/solo")
def solo(browser: Visitor) -> Response:
    """A form with no `hero` field means the name that the browser remembers."""
    language, typed = browser.tell.language, browser.form.get("hero")
    rung = ladder.rung_named(browser.form.get("enemy", ""))
    try:
        hero = solo_progress.hero(browser) if typed is None else ladder.hero_name(typed)
    except Mistake as mistake:
        shown = solo_progress.front(browser)._replace(
            hero=(typed or "")[:200], fault=mistake.message
        )
        return browser.page("solo.html", 422, ladder=shown)
    browser.admit_creation()
    new = NewFight.of(rung.duel(language, hero), language)
    new.play_without_master()
    solo_progress.begin(browser, rung, hero)
    return open_fight(browser, new)
