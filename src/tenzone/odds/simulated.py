"""The context of a simulated fight, which remembers the computer's posts for the next one."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.json import Encoder
from msgspec.structs import astuple

from tenzone.core.events import ComputerPlayed, Event
from tenzone.core.live_context import LiveContext
from tenzone.core.move import Move
from tenzone.core.state import AnyState
from tenzone.core.step import Plan, Step
from tenzone.core.system import AnySystem
from tenzone.core.value import replace
from tenzone.dice import Die, Rolled, Source

MOST_BYTES = 4_000_000
"""In one start's keys. The first states to be met stay, and the commonest are among them."""
TRIAL = 1_000
"""How many new states are met before it is asked whether looking them up pays."""

Post = tuple[ComputerPlayed, Plan]

# A dice expression is the one thing in a state that msgspec can't encode by itself.
_encode = Encoder(enc_hook=attrgetter("text", "bindings")).encode


class Start:
    """A position that is played out many times, with the computer's posts so far.

    A post depends on the state alone, and fights from one start often come to the same states.
    """

    def __init__(self, system: AnySystem, state: AnyState) -> None:
        if state.setup.table_dice and not state.faces:
            state = replace(state, setup=replace(state.setup, table_dice=False))
        self.system, self.state = system, state
        self.repeats = True
        """False once states have proved to recur too seldom to repay their keys."""
        self._posts: dict[bytes, Post] = {}
        self._found, self._missed, self._room = 0, 0, MOST_BYTES
        self._fields, self._encoded = astuple(state), _encode(state)

    def __hash__(self) -> int:
        return hash(self._encoded)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Start):
            return NotImplemented
        return self.system is other.system and self._encoded == other._encoded

    def key(self, state: AnyState, who: str) -> bytes:
        """Only the fields that have changed, so that no catalogue is gone through."""
        pairs = zip(astuple(state), self._fields, strict=True)
        changed = [() if now is first else (now,) for now, first in pairs]
        return _encode((who, changed))

    def recall(self, key: bytes) -> Post | None:
        if post := self._posts.get(key):
            self._found += 1
        else:
            self._missed += 1
            self.repeats = self._missed < TRIAL or 2 * self._found >= self._missed
        return post

    def remember(self, key: bytes, post: Post) -> Post:
        needed = 0 if key in self._posts else len(key)
        if needed <= self._room:
            self._posts[key] = post
            self._room -= needed
        return post


class _Recalled(Step):
    """All that came of a post that led to no roll, up to the next post."""

    events: tuple[Event, ...]
    state: AnyState
    key: bytes

    def resolve(self, context: "Simulated") -> None:
        context.state, context.next_key = self.state, self.key
        context.events += self.events


class Simulated(LiveContext[AnyState]):
    """The computer plays everyone. Table faces that were reported already are used, and `source`
    gives all the others."""

    source: Source

    def __init__(self, start: Start, source: Source) -> None:
        super().__init__(start.system, start.state, source)
        self.stand_ins, self.absent = True, set(start.state.fighters)
        self._start = start
        self.next_key: bytes | None = None
        """Of the post that is due, if that is known already."""
        self._unrolled: tuple[bytes, ComputerPlayed, int] | None = None
        """While no dice have followed the last post: its key, it, and where its events begin."""

    def computer_post(self, who: str) -> Post:
        start, state = self._start, self.state
        if not start.repeats:
            return super().computer_post(who)
        key, self.next_key = self.next_key or start.key(state, who), None
        if self._unrolled and not state.queue:
            last, played, told = self._unrolled
            recalled = _Recalled(tuple(self.events[told:]), state, key)
            start.remember(last, (played, Plan((recalled,))))
        played, plan = start.recall(key) or start.remember(key, super().computer_post(who))
        is_whole = plan.now and isinstance(plan.now[0], _Recalled)
        self._unrolled = None if is_whole or state.queue else (key, played, len(self.events) + 1)
        return played, plan

    def _plan(self, who: str, moves: Sequence[Move]) -> Plan:
        return self.system.plan_computer(self.state, who, moves)

    def roll(self, who: str, dice: Sequence[Die]) -> tuple[Rolled, ...]:
        """Nobody will audit these dice, so they are not noted."""
        self._unrolled = None
        return super().roll(who, dice) if self.state.setup.table_dice else self.source.roll(dice)
