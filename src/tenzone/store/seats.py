"""Who a link lets in. Only a link's hash is stored.

The links that a fight's creator hands out are derived from the creator's own, so the creator can
be shown them again although the database can't give them away.
"""

import base64
import hashlib
import hmac
import re
import secrets
from typing import Literal, NamedTuple

from tenzone.core.view import Viewer

Role = Literal["master", "player", "spectator", "invitation"]
_TOKEN = re.compile(r"[A-Za-z0-9_-]{32}")


class Seat(NamedTuple):
    digest: str
    role: Role
    fighter: str | None
    nonce: str | None
    """What the link was derived with. None if it was not derived from the creator's."""
    creator: bool = False

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.fighter if self.role == "player" else None, self.role == "master")

    def link(self, creator: str) -> str | None:
        """Its token, given the creator's; unless the creator's was replaced after it was made."""
        token = self.nonce and derived(creator, self.nonce)
        return token if token and digest(token) == self.digest else None


def well_formed(token: str) -> bool:
    return bool(_TOKEN.fullmatch(token))


def digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


def derived(parent: str, nonce: str) -> str:
    mac = hmac.digest(parent.encode(), nonce.encode("utf-8", "replace"), "sha256")
    return base64.urlsafe_b64encode(mac[:24]).decode()


def for_creator(fighter: str | None) -> tuple[str, Seat]:
    token = secrets.token_urlsafe(24)
    role: Role = "master" if fighter is None else "player"
    return token, Seat(digest(token), role, fighter, None, creator=True)


def handed_out(creator: str, role: Role, fighter: str | None = None) -> Seat:
    nonce = secrets.token_urlsafe(12)
    return Seat(digest(derived(creator, nonce)), role, fighter, nonce)
