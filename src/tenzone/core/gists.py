"""What a line of a ruling amounts to. A ruling's headlines are made from these alone."""

from typing import Literal

from tenzone.core.value import Value
from tenzone.wording.message import Message

Tone = Literal["deed", "miss", "hit", "heavy", "heal", "fall", "end"]


class Deed(Value):
    """A fighter's main move, which is the headline until something comes of it."""

    who: str | None
    message: Message


class Blow(Value):
    """An attack is settled. After `damage`, the target's next loss of life is what it dealt.

    `target` is None if only the `Harm` that follows can name it.
    """

    by: str
    target: str | None
    result: Literal["miss", "hit", "damage"]


class Harm(Value):
    """What a blow does where there are no life points, such as "a stun and 1 wound"."""

    who: str
    what: Message
    tone: Tone


class Shift(Value):
    """One of a fighter's numbers has moved. Only if `cause` is None can it be a blow's damage."""

    who: str
    key: str
    what: object
    before: int
    after: int
    cause: object = None


class News(Value):
    """A headline in the system's own words. If `numeric`, it is left out while `who` is hidden."""

    who: str | None
    message: Message
    tone: Tone
    numeric: bool = False


Gist = Deed | Blow | Harm | Shift | News
