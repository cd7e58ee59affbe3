"""The events that every system shares.

An event carries its result, and `record` only writes that down: no formula, table or check.
So a fight's state is a fold over its events, and mending a rule never rewrites an old fight.
"""

from typing import Any, ClassVar, Literal

from tenzone.core.move import Move
from tenzone.core.patching import patched
from tenzone.core.state import AnyState, Debt, Fighter, Proposal
from tenzone.core.step import Step
from tenzone.core.value import Value, core_tag, replace
from tenzone.dice import Roll
from tenzone.wording.words import key

Audience = Literal["all", "post", "seat", "nobody"]
Ending = Literal["fought", "called", "stalemate"]
Scalar = int | bool | str | None


class Event(Value):
    audience: ClassVar[Audience] = "all"
    """`post`: whoever may read the post. `seat`: in a blind system, only the fighter it is about
    and the master, until the reveal. `nobody`: bookkeeping, which no ruling tells."""

    def record(self, state: Any) -> Any:
        return state


class SeatEvent(Event):
    audience: ClassVar[Audience] = "seat"
    restated: ClassVar[bool] = False
    """Whether the reveal tells it again, so that a ruling with both needs only that."""
    who: str


class Opened(Event):
    """Holds every sheet, catalogue and option, so that a log needs nothing beside it."""

    state: AnyState

    def record(self, state: object) -> AnyState:
        return self.state


class RoundBegan(Event):
    number: int

    def record(self, state: Any) -> Any:
        return replace(state, round=self.number, in_round=True)


class RoundEnded(Event):
    audience = "nobody"

    def record(self, state: AnyState) -> AnyState:
        return replace(state, in_round=False)


class Changed(Event):
    """One of a fighter's values changed. `cause` and `name` are as in a sum's term."""

    who: str
    key: str
    before: Scalar
    after: Scalar
    cause: str | None = None
    name: str | None = None

    def record(self, state: AnyState) -> AnyState:
        return state.put(replace(state.fighters[self.who], **{self.key: self.after}))


class Edited(Event):
    """The master set a value. `fighter` is the result."""

    fighter: Fighter
    key: str
    value: str

    def record(self, state: AnyState) -> AnyState:
        return state.put(self.fighter)


class Amendment(Event):
    """A change to the header. It is no move, and undo leaves it standing."""


class Revised(Amendment, tag=core_tag):
    """A row of one of the header's tables was added, corrected or removed."""

    how: Literal["added", "corrected", "removed"]
    table: str
    name: str
    changes: str
    """The keys that the master gave, as JSON, so that it can be judged again."""
    old: AnyState
    new: AnyState
    """These two hold only the rows and the sheets that differ."""
    forgets: int = 0
    """How many of the oldest posts can no longer be undone, as their states would not fit it."""

    def record(self, state: AnyState) -> AnyState:
        revised: AnyState = patched(state, self.old, self.new)
        return revised


class Enlisted(Amendment):
    """A new fighter, who waits for the master's `<join>`."""

    fighter: Fighter

    def record(self, state: AnyState) -> AnyState:
        return state.put(self.fighter)


class Aliased(Amendment):
    """`name` is one more that a fighter posts under, or for None the master. Whoever had it among
    their other names loses it."""

    audience = "nobody"
    who: str | None
    name: str

    def record(self, state: AnyState) -> AnyState:
        def names(owner: str | None, also: tuple[str, ...]) -> tuple[str, ...]:
            kept = tuple(other for other in also if key(other) != key(self.name))
            return (*kept, self.name) if owner == self.who else kept

        fighters = {who: replace(f, also=names(who, f.also)) for who, f in state.fighters.items()}
        setup = replace(state.setup, master_also=names(None, state.setup.master_also))
        return replace(state, fighters=fighters, setup=setup)


class Called(Event):
    """A `later` fighter will come in as the next round starts."""

    who: str

    def record(self, state: AnyState) -> AnyState:
        return state.put(replace(state[self.who], joining=True))


class Joined(Event):
    who: str

    def record(self, state: AnyState) -> AnyState:
        return state.put(replace(state[self.who], joining=False, out=None))


class Left(Event):
    who: str
    how: str

    def record(self, state: AnyState) -> AnyState:
        return replace(state.put(replace(state[self.who], out=self.how)), last_exit=self.how)


class Dismissed(Event, tag=core_tag):
    """A summon's time is up, or its summoner is out."""

    who: str

    def record(self, state: AnyState) -> AnyState:
        return state.put(replace(state[self.who], out="vanished", joining=False))


class Awarded(Event):
    who: str
    points: int
    total: int

    def record(self, state: AnyState) -> AnyState:
        return state.put(replace(state[self.who], experience=self.total))


class Ended(Event):
    winner: str | None
    cause: Ending

    def record(self, state: AnyState) -> AnyState:
        return replace(state, over=True, winner=self.winner)


class ComputerPlayed(Event):
    who: str
    moves: tuple[Move, ...]


class Skipped(SeatEvent):
    pass


class Voided(SeatEvent):
    """A legal move has become impossible. `cause` is the code that would now refuse it."""

    moves: tuple[Move, ...]
    cause: str


class Unsealed(Event):
    """Everything sealed so far is public from here on."""


class Undone(Event):
    """The log goes back to the state before this post."""

    post: int


class Proposed(Event):
    proposal: Proposal
    missing: tuple[str, ...]

    def record(self, state: AnyState) -> AnyState:
        return replace(state, proposal=self.proposal)


class ProposalClosed(Event):
    audience = "nobody"

    def record(self, state: AnyState) -> AnyState:
        return replace(state, proposal=None)


class Declined(Event, tag=core_tag):
    """Somebody says no to the proposal."""

    def record(self, state: AnyState) -> AnyState:
        return replace(state, proposal=None)


class RolledFreely(Event):
    audience = "post"

    who: str | None
    roll: Roll


class FacesEvent(SeatEvent):
    """`left` is the fighter's queue of table faces afterwards."""

    left: tuple[int, ...]

    def record(self, state: AnyState) -> AnyState:
        faces = {who: queue for who, queue in state.faces.items() if who != self.who}
        return replace(state, faces={**faces, self.who: self.left} if self.left else faces)


class FacesReported(FacesEvent):
    faces: tuple[int, ...]


class FacesUsed(FacesEvent):
    audience = "nobody"


class FacesDropped(FacesEvent):
    faces: tuple[int, ...]


class FacesSpoiled(FacesEvent):
    """An earlier post's face was not on its die, so the whole queue goes."""

    face: int
    sides: int


class Paused(Event):
    audience = "nobody"
    queue: tuple[Step, ...]
    debts: tuple[Debt, ...]

    def record(self, state: AnyState) -> AnyState:
        return replace(state, queue=self.queue, debts=self.debts)


class Resumed(Event):
    audience = "nobody"

    def record(self, state: AnyState) -> AnyState:
        return replace(state, queue=(), debts=())


STORED = (
    *(Opened, RoundBegan, RoundEnded, Changed, Edited, Enlisted, Aliased, Called, Joined, Left),
    *(Awarded, Ended, ComputerPlayed, Skipped, Voided, Unsealed, Undone, Proposed, ProposalClosed),
    Declined,
    *(RolledFreely, FacesReported, FacesUsed, FacesDropped, FacesSpoiled, Paused, Resumed),
    *(Dismissed, Revised),
)
