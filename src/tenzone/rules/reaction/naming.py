"""How rulings, refusals and forms name a row of the catalogue and the attacks on a fighter."""

from collections.abc import Sequence

from tenzone.rules.reaction.state import Blow
from tenzone.wording.message import Message, Named, say


def named(name: str) -> Named:
    """A stance, a support or an action."""
    return Named("manoeuvre", name)


def numbered(blows: Sequence[Blow]) -> list[Message]:
    return [
        say("attack {number} from {who}", number=number, who=blow.by)
        if blow.zone is None
        else say(
            "attack {number} from {who} ({zone})",
            number=number,
            who=blow.by,
            zone=Named("zone", blow.zone),
        )
        for number, blow in enumerate(blows, 1)
    ]
