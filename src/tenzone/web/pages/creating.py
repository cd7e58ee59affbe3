"""The quick ways to start a fight: a challenge, an example, or the last fight again."""

from typing import NamedTuple, Self

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.forms.labels import TIME_UNITS
from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee.starter import example
from tenzone.table.actors import Link
from tenzone.table.new_fight import NewFight
from tenzone.web.browser import Browser, Visitor
from tenzone.web.pages.home import front_page
from tenzone.wording.message import Message, Mistake

router = APIRouter()


class DeadlineFields(NamedTuple):
    """The two fields of a form that give the time for each post."""

    amount: str
    unit: str
    units: dict[int, Message] = TIME_UNITS

    @classmethod
    def of(cls, minutes: int | None) -> Self:
        """In the largest unit that divides it."""
        unit = max(unit for unit in TIME_UNITS if (minutes or 60) % unit == 0)
        return cls(str(minutes // unit) if minutes else "", str(unit))

    @classmethod
    def typed(cls, browser: Browser) -> Self:
        return cls(browser.form.get("deadline", ""), browser.form.get("unit", cls.of(None).unit))


def minutes_given(browser: Browser) -> int | None:
    """Raises Mistake."""
    count, unit = browser.number("deadline"), browser.number("unit") or 1
    return None if count is None else count * unit


def open_fight(browser: Browser, new: NewFight) -> Response:
    token = browser.site.fights.create(new).token
    browser.remember(token)
    return browser.go(f"/t/{token}" + "/links" * (new.player is None or new.soloist is None))


@router.post("/challenge")
def challenge(browser: Visitor) -> Response:
    rules, own, friend = (browser.form.get(name, "")[:200] for name in ("rules", "own", "friend"))
    try:
        new = NewFight.challenge(rules, own, friend, browser.tell.language)
    except Mistake as mistake:
        return front_page(browser, [mistake.message])
    except Unreadable as error:
        return front_page(browser, [fault.message for fault in error.faults])
    browser.admit_creation()
    return open_fight(browser, new)


@router.post("/example")
def from_example(browser: Visitor) -> Response:
    browser.admit_creation()
    rules, language = browser.form.get("rules", ""), browser.tell.language
    return open_fight(browser, NewFight.of(example(rules, language), language))


@router.post("/t/{token}/again")
def again(browser: Visitor, token: str) -> Response:
    """If somebody has started a next fight already, it leads to that one."""
    if browser.run(lambda access: access.sequels.started):
        return go_to_sequel(browser, token)
    last = browser.run(lambda access: access.sequels.carried_over(rematch=True))
    browser.admit_creation()
    new = NewFight.rematch(last, browser.tell.language)
    browser.run(lambda access: access.sequels.start(new))
    return go_to_sequel(browser, token)


@router.post("/t/{token}/follow")
def follow(browser: Visitor, token: str) -> Response:
    return go_to_sequel(browser, token)


def go_to_sequel(browser: Browser, token: str) -> Response:
    """Seat the holder of this link in the next fight. If it was deleted, they stay."""
    link = browser.site.fights.follow(Link(token)) or Link(token)
    browser.remember(link.token)
    to_send = browser.site.fights.run(link, lambda access: access.seating.has_newcomers)
    return browser.go(f"/t/{link.token}" + "/links" * to_send)
