"""How to play: under a fight's own house rules, or those of a system's example."""

import re

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.core.vocabulary import vocabulary
from tenzone.referee import systems
from tenzone.referee.starter import example
from tenzone.table import guides
from tenzone.table.seat_access import SeatAccess
from tenzone.telling.sentences import Translator
from tenzone.web.browser import Visitor, seated

router = APIRouter()
_TAG = re.compile("(<[^<>]*>)")
"""Splitting at it leaves the tags at the odd places."""


@router.get("/guide")
def every_system(browser: Visitor) -> Response:
    return browser.page("guides.html", systems=systems.every())


@router.get("/guide/{rules}")
def of_system(browser: Visitor, rules: str) -> Response:
    start = example(rules, browser.tell.language)
    tell = Translator(browser.tell.language, lambda: vocabulary(start.system, start.state))
    shown = {"guide": guides.of_example(start.system, start.state), "system": start.system}
    return browser.page("guide.html", 200, tell, home=None, split=_TAG.split, **shown)


@router.get("/t/{token}/guide")
@seated
def of_fight(browser: Visitor, access: SeatAccess) -> Response:
    view, here = access.view(), f"{browser.home}/guide"
    shown = {"guide": view.guide(), "system": view.system, "split": _TAG.split}
    return browser.table_page("guide.html", access, 200, here=here, **shown)
