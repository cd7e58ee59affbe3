"""The context of a simulated fight, which remembers the computer's posts for the next one."""

from collections.abc import Sequence
from hashlib import blake2b
from operator import attrgetter

from msgspec.json import Encoder
from msgspec.structs import astuple

from tenzone.core.events import ComputerPlayed
from tenzone.core.live_context import LiveContext
from tenzone.core.move import Move
from tenzone.core.state import AnyState
from tenzone.core.step import Plan
from tenzone.core.system import AnySystem
from tenzone.core.value import replace
from tenzone.dice import Die, Rolled, Source

MOST_POSTS = 10_000
"""Remembered for one start. The first to be met stay, and the commonest are among them."""
TRIAL = 1_000
"""How many are remembered before it is asked whether that pays."""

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
        self._recalled = 0
        self._fields, self._encoded = astuple(state), _encode(state)

    def __hash__(self) -> int:
        return hash(self._encoded)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Start):
            return NotImplemented
        return self.system is other.system and self._encoded == other._encoded

    def key(self, state: AnyState, who: str) -> bytes:
        """A digest of the fields that have changed, so that no catalogue is gone through."""
        pairs = zip(astuple(state), self._fields, strict=True)
        changed = [() if now is first else (now,) for now, first in pairs]
        return blake2b(_encode((who, changed)), digest_size=16).digest()

    def recall(self, key: bytes) -> Post | None:
        post = self._posts.get(key)
        self._recalled += post is not None
        return post

    def remember(self, key: bytes, post: Post) -> Post:
        if len(self._posts) < MOST_POSTS:
            self._posts[key] = post
        if len(self._posts) >= TRIAL:
            self.repeats = self._recalled * 3 >= len(self._posts)
        return post


class Simulated(LiveContext[AnyState]):
    """The computer plays everyone. Table faces that were reported already are used, and `source`
    gives all the others."""

    source: Source

    def __init__(self, start: Start, source: Source) -> None:
        super().__init__(start.system, start.state, source)
        self.stand_ins, self.absent = True, set(start.state.fighters)
        self._start = start

    def computer_post(self, who: str) -> Post:
        start = self._start
        if not start.repeats:
            return super().computer_post(who)
        key = start.key(self.state, who)
        return start.recall(key) or start.remember(key, super().computer_post(who))

    def _plan(self, who: str, moves: Sequence[Move]) -> Plan:
        return self.system.plan_computer(self.state, who, moves)

    def roll(self, who: str, dice: Sequence[Die]) -> tuple[Rolled, ...]:
        """Nobody will audit these dice, so they are not noted."""
        return super().roll(who, dice) if self.state.setup.table_dice else self.source.roll(dice)
