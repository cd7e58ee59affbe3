"""The table of HTTP routes, and a request as their handlers see it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

ROUTES = []


@dataclass
class Request:
    method: str
    path: str
    query: dict
    authorization: str | None
    body: dict | list | None = None
    files: dict = field(default_factory=dict)
    status: int | None = None
    error: str = ""

    def __str__(self):
        query = "&".join(f"{key}={value}" for key, value in self.query.items())
        line = f"{self.method} {self.path}{'?' if query else ''}{query} -> {self.status}"
        return " ".join(filter(None, [line, self.error, self.body and str(self.body)[:200]]))

    def flag(self, name):
        return self.query.get(name, "").lower() in ("1", "true")


@dataclass
class Route:
    name: str
    pattern: re.Pattern
    needs_token: bool
    handler: Callable


def route(name, needs_token=True):
    """Registers `handler(discord, request, **parts of the path)` for "METHOD /path/{part}".

    It runs under the lock, and returns JSON, bytes, None for 204, or (status, JSON).
    """

    def register(handler):
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", name))
        ROUTES.append(Route(name, pattern, needs_token, handler))
        return handler

    return register


def find(request):
    """The route and the parts of its path, with ids as numbers. The route is None if unknown."""
    for candidate in ROUTES:
        if match := candidate.pattern.fullmatch(f"{request.method} {request.path}"):
            parts = match.groupdict().items()
            return candidate, {key: int(part) if part.isdecimal() else part for key, part in parts}
    return None, {}
