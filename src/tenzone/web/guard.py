"""Middleware that checks each request's host and size, and sets security and caching headers."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenzone.web.errors import TooLarge
from tenzone.web.site import Hosting
from tenzone.web.static_files import STATIC

LARGEST_BODY = 2_000_000
Handler = TypeVar("Handler", bound=Callable[..., object])
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # An address holds its seat's secret, so it must reach no log by way of Referer.
    (b"referrer-policy", b"strict-origin"),
    (b"x-robots-tag", b"noindex"),
]


def takes(most: int, in_base64: bool = False) -> Callable[[Handler], Handler]:
    """Marks the handler of a route whose body may hold `most` bytes, instead of `LARGEST_BODY`.
    With `in_base64`, they are those of the files that it holds in that form."""
    # Base64 is a third longer, and may be broken into lines.
    sent = most * 4 // 3 + 2 * LARGEST_BODY if in_base64 else most

    def marked(handler: Handler) -> Handler:
        vars(handler)["limits"] = sent, most
        return handler

    return marked


class Guard:
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app = app
        public = urlsplit(hosting.public_url or "").hostname
        # Or a web page could point a name of its own at this machine, and reach the server by it.
        self._hosts = {"localhost", "127.0.0.1", "::1", public} if hosting.loopback else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, path = dict(scope["headers"]), scope["path"]
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            # By the time that a body is read, the router has put its handler in the scope.
            most, stated = getattr(scope.get("endpoint"), "limits", (LARGEST_BODY, LARGEST_BODY))
            if (size := size + len(message.get("body", b""))) > most:
                raise TooLarge(stated)
            return message

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = [pair for pair in message["headers"] if pair[0] != b"cache-control"]
                caching = _caching(scope["method"], path, message["status"])
                message["headers"] = [*own, *_HEADERS, (b"cache-control", caching)]
            await send(message)

        if self._hosts and _host(headers.get(b"host", b"")) not in self._hosts:
            unknown = "Tenzone is not served under this name. Its host can set --public-url.\n"
            return await PlainTextResponse(unknown, 400)(scope, receive, guarded)
        return await self._app(scope, counted, guarded)


def _caching(method: str, path: str, status: int) -> bytes:
    if path.startswith(STATIC) and status < 400:
        return b"max-age=31536000, immutable"
    # Without JavaScript, Back can return to a form's answer only if the browser has kept it.
    answers_form = method == "POST" and not path.startswith("/api/")
    return b"private, no-cache" if answers_form else b"no-store"


def _host(header: bytes) -> str:
    text = header.decode("latin-1").lower()
    return text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
