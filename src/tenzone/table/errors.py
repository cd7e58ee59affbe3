"""Why the service turns a request away."""

from tenzone.store.database import Damaged as Damaged
from tenzone.store.database import Unavailable as Unavailable
from tenzone.wording.message import Mistake, say


class Gone(Mistake):
    def __init__(self) -> None:
        super().__init__(
            say("This link leads nowhere. It may be mistyped or replaced, or the fight deleted.")
        )


class Forbidden(Mistake):
    """This seat may not do that."""


class Conflict(Mistake):
    """The fight has changed since the request was written."""


def no_such_post(number: int) -> Mistake:
    return Mistake(say("There is no post {number}.", number=number))


def allowed_if(allowed: bool) -> None:
    if not allowed:
        raise Forbidden(say("Only the master may do this."))
