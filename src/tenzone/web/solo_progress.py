"""A browser's place on the solo ladder: its hero's name and the enemies beaten, kept in cookies.

Whenever a page shows a duel that is on, or one that comes next, the coach starts to solve it.
"""

from typing import TYPE_CHECKING, NamedTuple

from tenzone.lab.solo_duel import jobs, ladder, narration
from tenzone.lab.solo_duel.ladder import RUNGS, Rung
from tenzone.table.seat_access import SeatAccess
from tenzone.wording.message import Message, Mistake

if TYPE_CHECKING:
    from tenzone.web.browser import Browser


class Ladder(NamedTuple):
    hero: str
    usual_hero: str
    beaten: frozenset[str]
    suggested: Rung | None
    fault: Message | None = None
    rungs: tuple[Rung, ...] = RUNGS
    longest_name: int = ladder.LONGEST_NAME


def hero(browser: "Browser") -> str:
    """Empty if it has not given one."""
    try:
        return ladder.hero_name(browser.cookie("hero"))
    except Mistake:
        return ""


def _beaten(browser: "Browser") -> frozenset[str]:
    marked = browser.cookie("beaten").split(".")
    return frozenset(rung.name for rung in RUNGS if rung.name in marked)


def front(browser: "Browser") -> Ladder:
    beaten = _beaten(browser)
    _solve_ahead(browser, suggested := ladder.first_unbeaten(beaten))
    return Ladder(hero(browser), ladder.usual_hero(browser.tell.language), beaten, suggested)


def begin(browser: "Browser", rung: Rung, name: str) -> None:
    browser.keep("hero", name)
    _solve_ahead(browser, rung)


def visit(browser: "Browser", access: SeatAccess) -> narration.Scene | None:
    """The fight's scene, if it is a duel of the ladder and this is its hero's seat.

    A victory is marked as soon as its page is seen.
    """
    view = access.narrator().view
    scene = None if view.hidden else narration.scene(view.log)
    if scene is None or (access.seat.role, access.seat.fighter) != ("player", scene.hero):
        return None
    if scene.moment == "won":
        browser.keep("beaten", ".".join(sorted({*_beaten(browser), scene.rung.name})))
    _solve_ahead(browser, scene.sequel)
    return scene


def _solve_ahead(browser: "Browser", rung: Rung | None) -> None:
    if rung and browser.site.hosting.solves_ahead:
        browser.site.coach.start(jobs.prepare, ladder.first_state(rung))
