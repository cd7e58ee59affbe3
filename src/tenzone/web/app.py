"""Puts the server together, and turns every way that a request can fail into a clear answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tenzone.reading.yaml_tree import Unreadable
from tenzone.referee.narrator import fault_text
from tenzone.table.actors import Link
from tenzone.table.errors import Damaged, Forbidden, Gone, Missing
from tenzone.table.fights import Fights
from tenzone.web import bad_requests, community, static_files
from tenzone.web.api import community as community_api
from tenzone.web.api import description, routes
from tenzone.web.api import notices as notices_api
from tenzone.web.browser import Browser
from tenzone.web.community.members import own_new_link
from tenzone.web.errors import Locked, TooOften, log_damage, status_of
from tenzone.web.guard import Guard
from tenzone.web.pages import (
    building,
    checking,
    coaching,
    creating,
    desk,
    guides,
    home,
    importing,
    lab,
    links,
    notices,
    pastes,
    records,
    rule_book,
    solo,
    sweeping,
    table,
)
from tenzone.web.site import Hosting, Site
from tenzone.wording.message import Mistake, say

PAGES = (
    table,
    home,
    creating,
    building,
    importing,
    desk,
    pastes,
    links,
    records,
    checking,
    rule_book,
    lab,
    sweeping,
    guides,
    coaching,
    solo,
    notices,
    *community.PAGES,
)
API = (routes, notices_api, *community_api.PARTS)


def create_app(fights: Fights, hosting: Hosting) -> FastAPI:
    site = Site(fights, hosting)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(site.lab), closing(site.checker), closing(site.coach), closing(site.queues):
            async with site.watcher.running(), site.sender.running():
                yield

    # FastAPI's own pages of docs would load scripts from another site.
    app = FastAPI(
        title="Tenzone",
        version="1",
        summary="A combat referee for text role-play.",
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.site = site
    # `include_router` would build each route again, and delay the first request by half a second.
    for part in (*API, *PAGES):
        app.router.routes += part.router.routes
    app.mount(static_files.STATIC, StaticFiles(directory=static_files.FOLDER))
    app.add_middleware(Guard, hosting=hosting)
    for kind in (Mistake, Unreadable, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _failed)
    app.add_exception_handler(Exception, _failed)
    description.describe(app, [route for part in API for route in part.router.routes])
    return app


def _methods(request: Request) -> list[str]:
    """All that its address takes. Starlette names only those of the first route that fits."""
    routes = [
        route
        for route in request.app.routes
        if isinstance(route, Route) and route.path_regex.match(request.scope["path"])
    ]
    fewest = min((len(route.param_convertors) for route in routes), default=0)
    closest = (route for route in routes if len(route.param_convertors) == fewest)
    return sorted({method for route in closest for method in route.methods or ()})


async def _failed(request: Request, error: Exception) -> Response:
    if isinstance(error.__cause__, Mistake) and isinstance(error, HTTPException):
        error = error.__cause__
    browser = Browser(request)
    status, code, causes = _explained(error, browser)
    headers = dict(getattr(error, "headers", None) or {})
    if status == 405 and (methods := _methods(request)):
        headers["Allow"] = ", ".join(methods)
    if isinstance(error, TooOften):
        headers["Retry-After"] = str(error.seconds)
    if isinstance(error, Damaged):
        log_damage(error)
    if request.url.path.startswith(("/api/", "/health")):
        # A page's link is its address, but the API's is a credential.
        if isinstance(error, Gone | Locked):
            status, code, headers["WWW-Authenticate"] = 401, "unauthorized", "Bearer"
        return JSONResponse({"code": code, "message": " ".join(causes)}, status, headers)
    if isinstance(error, Gone) and (
        used := await run_in_threadpool(links.used_invitation, browser)
    ):
        return used
    if isinstance(error, Gone) and (moved := await run_in_threadpool(own_new_link, browser)):
        return moved
    form = getattr(request.state, "form", {})
    shown = {"causes": causes, "typed": form.get("text", ""), "locked": isinstance(error, Locked)}
    # These two mean that the personal link itself still works.
    shown["member"] = isinstance(error, Forbidden | Missing) and request.path_params.get("member")
    sound_part = await _sound_part(browser, error)
    page = browser.page("error.html", status, None, sound_part=sound_part, **shown)
    page.headers.update(headers)
    return page


async def _sound_part(browser: Browser, error: Exception) -> str | None:
    """Where this link can export what is left of its damaged fight, if it may."""
    if not (isinstance(error, Damaged) and browser.token):
        return None
    allowed = await run_in_threadpool(browser.site.fights.may_salvage, Link(browser.token), error)
    return f"{browser.home}/export" if allowed else None


def _explained(error: Exception, browser: Browser) -> tuple[int, str, list[str]]:
    tell = browser.tell
    match error:
        case Mistake():
            return *status_of(error), [tell(error.message)]
        case Unreadable():
            return 422, "bad-header", [fault_text(fault, tell) for fault in error.faults]
        case RequestValidationError():
            faults = map(bad_requests.of_value, error.errors()[:20])
            return 422, "bad-request", [*map(tell, faults)]
        case HTTPException(status_code=404 | 405):
            nothing = say("There is nothing to open at this address.")
            return error.status_code, "not-found", [tell(nothing)]
        case HTTPException() | ClientDisconnect():
            cause = bad_requests.of_body(str(getattr(error, "detail", "")))
            unreadable = say("The request can't be read. {cause}", cause=cause)
            return 400, "bad-request", [tell(unreadable)]
    failed = say("Tenzone has failed at this. Please tell whoever runs the server.")
    return 500, "fault", [tell(failed)]
