"""What every route of the API does with a request's token and with its answer."""

import json
from base64 import b64decode
from collections.abc import Callable, Coroutine
from inspect import iscoroutinefunction
from typing import Any, get_type_hints

import msgspec
from fastapi import APIRouter
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from tenzone.reading.files import LARGEST_FILE
from tenzone.web.errors import TooLarge
from tenzone.web.site import site_of
from tenzone.wording.message import Mistake, say


def from_base64(*texts: str) -> list[bytes]:
    """Raises Mistake, and TooLarge if the files together are larger than one may be."""
    try:
        files = [
            b64decode(text.encode().translate(None, b" \t\r\n"), validate=True) for text in texts
        ]
    except ValueError:
        raise Mistake(say("Send each of the files in base64.")) from None
    if sum(map(len, files)) > LARGEST_FILE:
        raise TooLarge(LARGEST_FILE)
    return files


def bearer(request: Request) -> str:
    return request.headers.get("authorization", "").partition(" ")[2].strip()


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


async def upload(request: Request) -> bytes:
    """It may be large, so it is read only once its sender has been let in."""
    site_of(request).admit_creation(request, bearer(request))
    return await json_body(request)


async def json_body(request: Request) -> bytes:
    # Another site's page can send a form or plain text unasked, but not JSON.
    if not request.headers.get("content-type", "").lower().startswith("application/json"):
        raise Mistake(say("Send this with Content-Type: application/json."))
    return await request.body()


class _Route(APIRoute):
    """A handler that takes only `request` and `body` gets a valid body directly. FastAPI's general
    search for parameters is slow, so it is left only to explain what is not valid."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general, handler = super().get_route_handler(), self.endpoint
        hints = get_type_hints(handler) if iscoroutinefunction(handler) else {}
        plain = [*hints] == ["request", "body", "return"] and hints["return"] is Response
        if not plain or self.dependencies or not issubclass(model := hints["body"], BaseModel):
            return general

        async def direct(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await general(request)
            data = await request.body()
            try:
                body = model.model_validate(json.loads(data))
            except (ValueError, RecursionError):
                return await general(request)
            response: Response = await handler(request, body)
            return response

        return direct


def api_router(prefix: str = "") -> APIRouter:
    """The OpenAPI description calls each of its routes by the handler's name."""
    return APIRouter(
        prefix=prefix, route_class=_Route, generate_unique_id_function=lambda route: route.name
    )
