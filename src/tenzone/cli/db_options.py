"""What the commands that open a database share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tenzone.cli.commands import Option
from tenzone.wording.message import Mistake, say

if TYPE_CHECKING:
    from tenzone.table.fights import Fights

DEFAULT_PORT = 8000


DATABASE = Option(
    "--db",
    "URL",
    say("A SQLite file, or a postgresql:// address. Otherwise, a file in your data folder."),
    envvar="TENZONE_DB",
)
PUBLIC_URL = Option(
    "--public-url",
    "URL",
    say("The address that players reach the server at, for the links."),
    envvar="TENZONE_PUBLIC_URL",
)


def public_address(url: str | None) -> str | None:
    from urllib.parse import urlsplit

    try:
        parts = urlsplit(url or "")
    except ValueError:
        parts = urlsplit("")
    is_web = parts.scheme in ("http", "https") and parts.hostname
    if url and not (is_web and parts.path in ("", "/") and not any(parts[3:])):
        wanted = say("--public-url takes an address with no path, such as https://example.org.")
        raise Mistake(wanted)
    return url.rstrip("/") if url else None


def site(public_url: str | None) -> str:
    return public_url or f"http://127.0.0.1:{DEFAULT_PORT}"


def link(public_url: str | None, token: str, under: str = "t") -> str:
    return f"{site(public_url)}/{under}/{token}"


@contextmanager
def opened(address: str | None, create: bool = False) -> Iterator["Fights"]:
    from tenzone.table.errors import Damaged
    from tenzone.table.fights import Fights

    try:
        with Fights.opened(address, create) as fights:
            yield fights
    except Damaged as damage:
        raise Mistake(damage.report) from None
