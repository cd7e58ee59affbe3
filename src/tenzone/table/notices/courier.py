"""One message to one address, as ntfy or Discord takes it."""

import asyncio
import math
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tenzone.store.listeners import Trouble
from tenzone.table.notices.addresses import AllowedHosts
from tenzone.table.notices.wording import Bulletin

if TYPE_CHECKING:
    from ssl import SSLContext

    import httpx2

PATIENCE = 10
"""Seconds, for the whole of a request."""
_LONGEST_PAUSE = 24 * 3_600
# ntfy makes an attachment of a message that is over 4,096 bytes.
_LONGEST_PUSH = 900


class Parcel(NamedTuple):
    url: str
    body: dict[str, object]

    @staticmethod
    def for_ntfy(address: str, bulletin: Bulletin, site: str | None) -> "Parcel":
        """As JSON, which ntfy takes at its root, since a header can't hold every title."""
        root, _, topic = address.rpartition("/")
        text = {"title": bulletin.title, "message": bulletin.text[:_LONGEST_PUSH]}
        return Parcel(f"{root}/", {"topic": topic, **text, **({"click": site} if site else {})})

    @staticmethod
    def for_discord(address: str, message: str) -> "Parcel":
        """Without `wait`, Discord reports no failure to save it."""
        url = address + ("&" if "?" in address else "?") + "wait=true"
        return Parcel(url, {"content": message, "allowed_mentions": {"parse": []}})


class Delivery(NamedTuple):
    trouble: Trouble | None = None
    pause: int = 0
    """The seconds that the host asks to be left alone for."""


class Courier:
    """It uses a bare transport, which follows no redirect, keeps no cookie, takes no proxy from
    the environment and logs no address. An answer's body is never read."""

    def __init__(self, hosts: AllowedHosts) -> None:
        self._hosts = hosts
        self._transport: httpx2.AsyncHTTPTransport | None = None

    async def close(self) -> None:
        if self._transport:
            await self._transport.aclose()

    async def deliver(self, parcel: Parcel) -> Delivery:
        import httpx2

        if not self._hosts.allow(parcel.url):
            return Delivery("unlisted")
        if self._transport is None:
            limits = httpx2.Limits(max_connections=None)
            self._transport = httpx2.AsyncHTTPTransport(_certificates(), limits=limits)
        headers = {"User-Agent": "Tenzone"}
        try:
            request = httpx2.Request("POST", parcel.url, json=parcel.body, headers=headers)
            async with asyncio.timeout(PATIENCE):
                answer = await self._transport.handle_async_request(request)
                await answer.aclose()
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError):
            return Delivery("unanswered")
        return Delivery(_trouble(answer.status_code), _pause(answer.headers.get("retry-after", "")))


@cache
def _certificates() -> "SSLContext":
    """Reading them takes longer than sending a notice."""
    import httpx2

    return httpx2.create_ssl_context()


def _trouble(status: int) -> Trouble | None:
    if 200 <= status < 300:
        return None
    if status == 429:
        return "busy"
    if status in (401, 403, 404, 410):
        return "gone"
    return "refused" if 400 <= status < 500 and status != 408 else "unanswered"


def _pause(retry_after: str) -> int:
    """It is seconds, or a date."""
    seconds = 0
    try:
        seconds = math.ceil(float(retry_after))
    except (ValueError, OverflowError):
        with suppress(ValueError, OverflowError):
            seconds = math.ceil(parsedate_to_datetime(retry_after).timestamp() - time.time())
    return max(0, min(seconds, _LONGEST_PAUSE))
