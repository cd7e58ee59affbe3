"""The solo duel's hint and review. The fight is unlocked while a worker solves it."""

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.core.lines import Line
from tenzone.lab.solo_duel import jobs
from tenzone.rules.duel import coach
from tenzone.rules.duel.state import DuelState
from tenzone.table.seat_access import SeatAccess
from tenzone.web.browser import Visitor
from tenzone.web.pages.lab import answer
from tenzone.web.pages.table import Notice, table_page
from tenzone.wording.message import Mistake, say

router = APIRouter()


def _coached(access: SeatAccess) -> DuelState:
    state = access.position().state
    if not (isinstance(state, DuelState) and access.view().soloist):
        raise Mistake(say("Hints and reviews are for a duel against the computer."))
    return state


@router.post("/t/{token}/hint")
def hint(browser: Visitor) -> Response:
    name = browser.form.get("as") or None

    def position(access: SeatAccess) -> DuelState:
        state = _coached(access)
        access.author(access.view().soloist)
        return state

    state = browser.run(position)
    lines, faults, status = answer(lambda: browser.site.coach.run(jobs.hint, state))

    def show(access: SeatAccess) -> Response:
        if access.position().state != state:
            notice = Notice("bad", [Line(say("The fight has moved on. Ask again."))])
        else:
            notice = Notice("good", lines) if lines else Notice("bad", faults)
        return table_page(browser, access, name, status, notice=notice)

    return browser.run(show)


@router.get("/t/{token}/review")
def review(browser: Visitor) -> Response:
    def choices(access: SeatAccess) -> list[coach.Decision]:
        _coached(access)
        return access.review(coach.decisions)

    made = browser.run(choices)
    verdicts = browser.site.coach.run(jobs.review, made)
    shown = {
        "here": f"{browser.home}/review",
        "summary": coach.summary(verdicts),
        "headings": coach.HEADINGS,
        "choices": [(verdict, coach.row_of(verdict)) for verdict in verdicts],
    }
    return browser.run(lambda access: browser.table_page("review.html", access, 200, **shown))
