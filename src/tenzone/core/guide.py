"""How to play a system, short enough for a phone's screen. It holds sentences, and no markup."""

from collections.abc import Sequence
from typing import NamedTuple

from tenzone.core.move import Move
from tenzone.wording.message import Message, say


class Point(NamedTuple):
    title: object
    text: Message


class Guide(NamedTuple):
    """A move among its messages' values is told as the tag that plays it."""

    goal: Message
    """How a fight is won or lost."""
    points: Sequence[Point]
    story: Message
    """The prose of an example post."""
    moves: Sequence[Move]
    """Its moves. It may have none if the fighter can make none."""


def last_side_wins(out: Message) -> Message:
    return say("{out} The last side standing wins.", out=out)
