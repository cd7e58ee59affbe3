"""Founding a community, and the founder's first page."""

import secrets
from collections.abc import Sequence

from fastapi import APIRouter
from starlette.responses import Response

from tenzone.core.parsers import LONGEST_NAME
from tenzone.reading import files
from tenzone.reading.files import LARGEST_FILE
from tenzone.reading.yaml_tree import Unreadable
from tenzone.record import export_file
from tenzone.referee import book, systems
from tenzone.referee.narrator import fault_text
from tenzone.referee.opening import files_among
from tenzone.table.actors import Link
from tenzone.table.community.founding import NewCommunity
from tenzone.table.errors import Unavailable
from tenzone.table.uploads import main_file
from tenzone.web.browser import Browser, Visitor
from tenzone.web.community.visit import Visiting
from tenzone.web.guard import takes
from tenzone.wording.message import Mistake, say

router = APIRouter()


def _page(browser: Browser, notes: Sequence[object] = (), anyway: bool = False) -> Response:
    """At a fight's address, that fight is the only source on offer."""
    browser.secret()
    return browser.page(
        "community/founding.html",
        422 if notes else 200,
        here=browser.request.url.path,
        fight=browser.token and browser.run(lambda access: access.title),
        systems=systems.every(),
        form=browser.form,
        request=secrets.token_urlsafe(12),
        longest_name=LONGEST_NAME,
        notes=notes,
        anyway=anyway,
        locked=not browser.site.opens_with(browser.cookie("key")),
    )


@router.get("/communities/new")
def founding_form(browser: Visitor) -> Response:
    return _page(browser)


@router.post("/communities/new")
@takes(LARGEST_FILE)
def from_system_or_file(browser: Visitor) -> Response:
    browser.admit_creation()
    tell = browser.tell
    try:
        new = _from_file(browser) or NewCommunity.from_system(
            browser.form.get("rules", "")[:200], tell.language
        )
    except Unreadable as error:
        return _page(browser, [fault_text(fault, tell) for fault in error.faults])
    except Mistake as mistake:
        return _page(browser, [mistake.message])
    if new.book.warnings and "anyway" not in browser.form:
        return _page(browser, [fault_text(fault, tell) for fault in new.book.warnings], anyway=True)
    return _found(browser, new)


def _from_file(browser: Browser) -> NewCommunity | None:
    """None if the form asks for a system's example."""
    form = browser.form
    if form.get("rules") != "file":
        return None
    if (chosen := main_file(browser.uploads)) is None:
        raise Mistake(say("Choose the rule book's file, with any spreadsheets that it names."))
    if export_file.looks_like_one(chosen.data):
        raise Mistake(say("This is an export, not a rule book. Open it from the front page."))
    uploads = files_among(dict(browser.uploads))
    try:
        return NewCommunity(book.from_text(files.decode(chosen.data), uploads))
    except Unreadable:
        form["read"] = chosen.name
        raise


@router.get("/t/{token}/community")
def fight_form(browser: Visitor, token: str) -> Response:
    NewCommunity.from_fight(browser.site.fights, Link(token))
    return _page(browser)


@router.post("/t/{token}/community")
def from_fight(browser: Visitor, token: str) -> Response:
    new = NewCommunity.from_fight(browser.site.fights, Link(token))
    browser.admit_creation()
    return _found(browser, new)


def _found(browser: Browser, new: NewCommunity) -> Response:
    name, founder, request = (browser.form.get(f, "") for f in ("name", "founder", "request"))
    secret = browser.secret() + request
    try:
        token = new.found(browser.site.fights, name, founder, browser.tell.language, secret)
    except Unavailable:
        raise
    except Mistake as mistake:
        return _page(browser, [mistake.message])
    return browser.go(f"/c/{token}/welcome")


@router.get("/c/{member}/welcome")
def welcome(visit: Visiting) -> Response:
    return visit.page("welcome.html", url_of=visit.url_of)
