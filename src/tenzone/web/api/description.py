"""The part of the OpenAPI description that the routes' signatures don't give."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.routing import BaseRoute

from tenzone.web.api.bodies import CreateRequest, Failure, Paste

_FAILURES = {
    400: "`bad-request`: the body can't be read.",
    401: "`unauthorized`: the token or the host's key is missing or wrong, or no longer works.",
    403: "`forbidden`: not with this seat or role.",
    404: "`not-found`: the community has nothing with that id or name.",
    409: "`conflict`: an old `question`, or a `request` key that was used for another post.",
    413: "`too-large`.",
    422: "`bad-request`, or `bad-header` for a fight's header.",
    429: "`too-often`. `Retry-After` gives the seconds to wait.",
    503: "`unavailable`: the database is full or down, or can't give this fight.",
}
_SCHEMES = {
    "seat": "The token of a link: what follows /t/ in its address.",
    "member": "The token of a member's personal link: what follows /c/ in its address.",
    "createKey": "The host's key, if the server has one.",
}
WITH_BODY = (400, 413, 422)
NEW_FIGHT = {"application/json": {"schema": CreateRequest.model_json_schema()}}
_PASTE = Paste.model_json_schema()
# A reference would be looked for from the root of the whole description.
_PASTE["properties"]["answers"]["items"] = _PASTE.pop("$defs")["PasteAnswer"]
EXPORT = {
    "application/json": {
        "schema": {
            "type": "object",
            "description": "An export, as docs/developers/verifying.md lays out.",
        }
    }
}


def failures(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {s: {"model": Failure, "description": _FAILURES[s]} for s in sorted(statuses)}


def seated(*statuses: int, content: object = None, body: object = None) -> dict[str, Any]:
    """A route's arguments, if it takes a seat's token and can fail in these ways of its own.

    `body` describes one that it reads itself.
    """
    responses = failures(401, 429, 503, *statuses)
    if content:
        responses[200] = {"content": content}
    extra: dict[str, object] = {"security": [{"seat": []}]}
    if body:
        extra["requestBody"] = {"required": True, "content": body}
    return {"responses": responses, "openapi_extra": extra}


def as_member(*statuses: int, content: object = None, body: object = None) -> dict[str, Any]:
    """As `seated`, for a route that takes a member's token."""
    arguments = seated(*statuses, content=content, body=body)
    arguments["openapi_extra"]["security"] = [{"member": []}]
    return arguments


PASTING = seated(403, *WITH_BODY, body={"application/json": {"schema": _PASTE}})


def creating(content: object) -> dict[str, Any]:
    """A route's arguments, if it creates a fight from a body that it reads itself."""
    body = {"required": True, "content": content}
    return {
        "status_code": 201,
        "responses": failures(401, 429, 503, *WITH_BODY),
        "openapi_extra": {"security": [{"createKey": []}, {}], "requestBody": body},
    }


def describe(app: FastAPI, routes: list[BaseRoute]) -> None:
    """Has the app publish a description of these routes alone."""

    @cache
    def described() -> dict[str, Any]:
        schema = get_openapi(
            title=app.title, version=app.version, summary=app.summary, routes=routes
        )
        # The routes read the header themselves, which is quicker than a dependency.
        schema["components"]["securitySchemes"] = {
            name: {"type": "http", "scheme": "bearer", "description": about}
            for name, about in _SCHEMES.items()
        }
        return schema

    app.openapi = described  # type: ignore[method-assign]
