"""One browser's request for a page: its language, its cookies, and the form that it sent."""

import hmac
import re
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext
from functools import wraps
from inspect import signature
from typing import Annotated, Concatenate, NamedTuple, TypeVar
from urllib.parse import quote, unquote, unquote_to_bytes

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse, Response

from tenzone.reading.files import LARGEST_FILE
from tenzone.table import links
from tenzone.table.actors import Link
from tenzone.table.community.seats import opener
from tenzone.table.errors import Forbidden
from tenzone.table.fights import ListedSeat
from tenzone.table.seat_access import SeatAccess
from tenzone.table.uploads import Upload
from tenzone.telling.sentences import Translator
from tenzone.web import solo_progress
from tenzone.web.rendering import render
from tenzone.web.site import site_of
from tenzone.wording import languages
from tenzone.wording.long_text import STRETCH
from tenzone.wording.message import Mistake, say

T = TypeVar("T")
MOST_REMEMBERED, MOST_MEMBERSHIPS = 60, 30
_MOST_FIELDS = 60_000
_URL_ENCODED = "application/x-www-form-urlencoded"
_UP_TO_AN_ESCAPE = re.compile(rb".{1,%d}+[^%%]*+" % STRETCH, re.DOTALL)
_COOKIE_SECONDS = 400 * 24 * 3_600


class WayBack(NamedTuple):
    home: str
    name: str
    is_staff: bool


def seat_mark(token: str) -> str:
    """Names a link's drafts in the browser's storage, which must not hold the link itself."""
    return links.digest(token)[:16]


class Browser:
    def __init__(self, request: Request) -> None:
        self.request, self.site = request, site_of(request)
        self.token: str = request.path_params.get("token", "")
        """The link that the page's address holds, if it is a page of one fight."""
        self.home = f"/t/{self.token}"
        self.form: dict[str, str] = {}
        self.uploads: list[Upload] = []
        self._cookies: dict[str, str] = {}
        self._forgotten: tuple[str, ...] = ()
        self._let_go: ListedSeat | None = None
        self.csrf = self.cookie("csrf")
        if not links.well_formed(self.csrf):
            self.csrf = self._cookies["csrf"] = secrets.token_urlsafe(24)
        wishes = [self.cookie("lang"), *request.headers.get("accept-language", "")[:200].split(",")]
        known = (languages.known(wish.partition(";")[0].strip()[:20]) for wish in wishes)
        self.language = next(filter(None, known), None)
        """None if it asks for none of ours."""
        self.tell = Translator(self.language or "en")

    def speak_by_default(self, language: str) -> None:
        """For a browser that asks for none of our languages."""
        self.tell = Translator(self.language or language)

    def run(self, work: Callable[[SeatAccess], T]) -> T:
        """`Fights.run`, in the seat that the page's link opens."""
        return self.site.fights.run(Link(self.token), work)

    def url_of(self, token: str) -> str:
        return self.site.url(self.request, token)

    def cookie(self, name: str) -> str:
        return unquote(self.request.cookies.get(f"tenzone_{name}", ""))

    def keep(self, name: str, value: str) -> None:
        self._cookies[name] = value

    @property
    def tokens(self) -> list[str]:
        """The links that it has opened, the latest first."""
        return list(filter(links.well_formed, self.cookie("fights").split(".")))[:MOST_REMEMBERED]

    def remember(self, token: str) -> None:
        """If that takes another link's place, the page says so. So a request that shows no page
        takes none."""
        tokens = [*dict.fromkeys([token, *self.tokens])]
        if len(tokens) > MOST_REMEMBERED:
            if self.request.method != "GET" or "stamp" in self.request.query_params:
                return
            tokens = self._with_room(tokens)
        if tokens != self.tokens:
            self.keep("fights", ".".join(tokens))

    def remember_seat(self, access: SeatAccess) -> None:
        """The page's own link, unless it is one that a member's page lists."""
        if not access.seat.is_personal:
            self.remember(self.token)

    def way_back(self, access: SeatAccess) -> WayBack | None:
        """To the member's page, if this browser has the personal link that opened the seat."""
        member = opener(self.site.fights, access, self.memberships)
        if member is None:
            return None
        return WayBack(f"/c/{member.token}", member.community.name, member.is_staff)

    def _with_room(self, tokens: list[str]) -> list[str]:
        """Dead links go first, then a spectator's, then that of a fight that is over, the oldest
        first. A seat in a fight that goes on is never let go for the new one, which is first."""
        known = self.site.fights.remembered(tokens)
        if len(known) > MOST_REMEMBERED:
            spare = [f for f in known if f.role == "spectator"] or [f for f in known if f.over]
            self._let_go = spare[-1] if spare else known[0]
        return [fight.token for fight in known if fight is not self._let_go]

    def forget(self, *tokens: str) -> None:
        """The links, and the drafts that were written with them."""
        self._forgotten = tokens
        for name, held in ("fights", self.tokens), ("communities", self.memberships):
            if (kept := [token for token in held if token not in tokens]) != held:
                self.keep(name, ".".join(kept))

    @property
    def memberships(self) -> list[str]:
        """The personal links that it has opened, the latest first."""
        held = filter(links.well_formed, self.cookie("communities").split("."))
        return list(held)[:MOST_MEMBERSHIPS]

    def secret(self, renew: bool = False) -> str:
        """For deriving links. Unlike `csrf`, it is in no page, so a saved page doesn't give it."""
        if renew or not links.well_formed(secret := self.cookie("secret")):
            secret = self._cookies["secret"] = secrets.token_urlsafe(24)
        return secret

    def admit_creation(self) -> None:
        self.site.admit_creation(self.request, self.cookie("key"))

    def number(self, field: str) -> int | None:
        """A form's whole number, if it gave one. Raises Mistake."""
        typed = self.form.get(field, "").strip()
        if typed and not (typed.isdecimal() and len(typed) < 10):
            raise Mistake(say("“{value}” is not a whole number.", value=typed[:20]))
        return int(typed) if typed else None

    def page(
        self, template: str, status: int = 200, tell: Translator | None = None, **values: object
    ) -> Response:
        url = self.request.url
        own = url.path + f"?{url.query}" * bool(url.query) if self.request.method == "GET" else "/"
        values = {"csrf": self.csrf, "here": own, "seat_mark": "", **values}
        return self._sent(HTMLResponse(render(template, tell or self.tell, **values), status))

    def table_page(
        self, template: str, access: SeatAccess, status: int = 200, **values: object
    ) -> Response:
        """A page of one fight, under that fight's menu."""
        narrator = access.narrator(self.language)
        shared = {"access": access, "home": self.home, "title": access.title, "here": self.home}
        # No cookie lists a member's seats, so their drafts are forgotten by the member's id.
        marks = map(seat_mark, filter(None, (self.token, access.seat.member)))
        shared |= {"seat_mark": " ".join(marks), "most_remembered": MOST_REMEMBERED}
        shared |= {"let_go": self._let_go, "url_of": self.url_of}
        shared["way_back"] = self.way_back(access)
        shared["scene"] = solo_progress.visit(self, access)
        shared["let_go_url"] = self._let_go and self.url_of(self._let_go.token)
        return self.page(template, status, narrator.tell, **{**shared, **values})

    def go(self, path: str) -> Response:
        """A form's work is done. The script is only told where to go, as `fetch` drops anchors."""
        scripted = self.request.headers.get("x-requested-with") == "fetch"
        return self._sent(RedirectResponse(path, 204 if scripted else 303))

    def _sent(self, response: Response) -> Response:
        secure = (self.site.hosting.public_url or self.request.url.scheme).startswith("https")
        if self._forgotten:
            response.headers["Tenzone-Forget"] = " ".join(map(seat_mark, self._forgotten))
        for name, value in self._cookies.items():
            cookie = f"tenzone_{name}", quote(value, safe="")
            response.set_cookie(*cookie, _COOKIE_SECONDS, secure=secure, httponly=True)
        return response


async def _read_form(browser: Browser) -> None:
    request = browser.request
    if request.headers.get("content-type", "").lower().startswith(_URL_ENCODED):
        # Starlette would undo a large field's escapes in the event loop, which takes seconds.
        browser.form = await run_in_threadpool(_fields, await request.body())
        return
    async with request.form(
        max_files=10, max_fields=_MOST_FIELDS, max_part_size=LARGEST_FILE
    ) as sent:
        for name, value in sent.multi_items():
            if not isinstance(value, UploadFile):
                browser.form[name] = value.encode("utf-8", "replace").decode()
            elif value.filename:
                browser.uploads.append(Upload(value.filename, await value.read()))


def _fields(body: bytes) -> dict[str, str]:
    if body.count(b"&") >= _MOST_FIELDS:
        raise HTTPException(400, f"Too many fields: the most is {_MOST_FIELDS}.")
    pairs = (pair.partition(b"=") for pair in body.split(b"&") if pair)
    return {_unescaped(name): _unescaped(value) for name, _, value in pairs}


def _unescaped(field: bytes) -> str:
    """A stretch at a time, so that other threads can run."""
    stretches = (found[0].replace(b"+", b" ") for found in _UP_TO_AN_ESCAPE.finditer(field))
    return b"".join(map(unquote_to_bytes, stretches)).decode("utf-8", "replace")


async def _arrived(request: Request) -> AsyncIterator[Browser]:
    browser = Browser(request)
    if request.method == "POST":
        await _read_form(browser)
        request.state.form = browser.form
    token = browser.token
    browser.site.admit(request, token or request.path_params.get("member", ""))
    if request.method == "POST" and not _is_our_form(browser):
        raise Forbidden(
            say("This form did not come from this site, or cookies are off. Open the page again.")
        )
    async with browser.site.queues.turn(token) if token else nullcontext():
        yield browser


def _is_our_form(browser: Browser) -> bool:
    ours = browser.request.headers.get("sec-fetch-site", "same-origin") in ("same-origin", "none")
    sent = browser.form.get("csrf", "")
    return ours and hmac.compare_digest(sent.encode(), browser.csrf.encode())


Visitor = Annotated[Browser, Depends(_arrived, scope="function")]
"""A page's handler takes this. By then the rate limit and a form's origin have been checked,
and it is this request's turn at the fight that its address names."""


def seated(handler: Callable[Concatenate[Browser, SeatAccess, ...], T]) -> Callable[..., T]:
    """For a page of one fight, whose handler is given its seat after the `Visitor`."""

    @wraps(handler)
    def route(browser: Browser, **query: object) -> T:
        return browser.run(lambda access: handler(browser, access, **query))

    # FastAPI fills in every parameter that it sees.
    browser, _, *query = signature(handler).parameters.values()
    vars(route)["__signature__"] = signature(handler).replace(parameters=[browser, *query])
    return route
