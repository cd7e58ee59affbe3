"""Plays fights out with the referee's own rules, and with a stand-in for each person."""

from functools import lru_cache

from tenzone.core import computers, judge
from tenzone.core.live_context import LiveContext
from tenzone.core.outcome import Outcome, Tally
from tenzone.core.queue import run
from tenzone.core.state import AnyState
from tenzone.core.step import Plan
from tenzone.core.system import AnySystem
from tenzone.dice import Fast, Source
from tenzone.odds.simulated import Simulated, Start


def play_out(system: AnySystem, state: AnyState, source: Source) -> LiveContext[AnyState]:
    """Table faces that were reported already are used, and `source` gives all the others."""
    return _played(Start(system, state), source)


def tally(system: AnySystem, state: AnyState, seed: int, first: int, count: int) -> Tally:
    """Each fight's dice depend only on the seed and on its own number."""
    start = _shared(Start(system, state))
    contexts = (_played(start, Fast(seed << 64 | n)) for n in range(first, first + count))
    return Tally(Outcome.of(context.state, context.events) for context in contexts)


@lru_cache(maxsize=4)
def _shared(start: Start) -> Start:
    """An earlier batch's equal start. Another process gets a new copy of the state with each."""
    return start


def _played(start: Start, source: Source) -> LiveContext[AnyState]:
    context = Simulated(start, source)
    if start.state.round == 0:
        judge.get_going(context)
    else:
        run(context, Plan())
        computers.play(context)
    return context
