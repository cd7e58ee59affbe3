"""How one fight came out, and a count of many."""

from collections import Counter
from typing import NamedTuple

from tenzone.core.state import AnyState

STALEMATE = "stalemate"


class Outcome(NamedTuple):
    winner: str | None
    """A side, or None for a draw."""
    ending: str
    """How the last fighter to leave went out, or `stalemate`."""
    rounds: int

    @staticmethod
    def of(state: AnyState) -> "Outcome":
        ending = (state.decided() and state.last_exit) or STALEMATE
        return Outcome(state.winner, ending, state.round)


Tally = Counter[Outcome]
