"""What rules run in: a working copy of the fight, with its dice and the events so far."""

from collections import deque
from collections.abc import Sequence
from typing import ClassVar, Generic

from tenzone.core import events as ev
from tenzone.core.dice_record import Cast, faces_of
from tenzone.core.state import Debt, S
from tenzone.core.step import Own, Step
from tenzone.dice import BadFace, DiceOwed, Die, Expression, Reported, Roll, Rolled, Seeded, Source


class Owing(Exception):
    def __init__(self, debt: Debt) -> None:
        super().__init__()
        self.debt = debt


class WrongFace(Exception):
    """`fresh` says whether the face came in the post being judged."""

    def __init__(self, who: str, error: BadFace, fresh: bool) -> None:
        super().__init__()
        self.who, self.error, self.fresh = who, error, fresh


class Context(Generic[S]):
    """Gives the rules their dice and gathers their events. Its state changes only by an event.

    Without a `source` every roll waits, so nothing can depend on the dice. A system's `check` can
    make one from a state alone, to try out the part of a post that needs no dice.
    """

    is_scratch: ClassVar[bool] = True
    """Whether this is only such a try, in which no system's hooks run."""

    def __init__(self, state: S, source: Source | None = None) -> None:
        self.state, self.source = state, source
        self.events: list[ev.Event] = []
        self.casts: list[Cast] = []
        self.before_dice: list[ev.Event] | None = None
        """In a rehearsal, all that had happened when the first roll was asked for."""
        self.queue: deque[Step] = deque()
        self.follow_ups: list[Step] = []
        self.fresh_faces: dict[str, int] = {}
        """How many of the last faces in each queue came in this post."""
        self.absent: set[str] = set()
        """Skipped fighters: the source rolls whatever table dice they lack."""
        self.still_to_move: str | None = None
        """An author whose faces must outlast the round, since their moves come after it."""

    def emit(self, *events: ev.Event) -> None:
        for event in events:
            self.state = event.record(self.state)
        self.events += events

    def then(self, *steps: Step) -> None:
        """Resolve these next, ahead of everything queued."""
        self.follow_ups += steps

    def change(
        self,
        who: str,
        key: str,
        after: ev.Scalar,
        cause: str | None = None,
        name: str | None = None,
    ) -> None:
        """Give one of a fighter's values a new value, unless it has it already."""
        before = getattr(self.state.fighters[who], key)
        if before != after:
            self.emit(ev.Changed(who, key, before, after, cause, name))

    def add(self, who: str, key: str, amount: int) -> None:
        """Add to one of a fighter's numbers, up to its most if it has one."""
        fighter = self.state.fighters[who]
        after, most = getattr(fighter, key) + amount, fighter.most(key)
        self.change(who, key, after if most is None else min(after, most))

    def roll(self, who: str, dice: Sequence[Die]) -> tuple[Rolled, ...]:
        if not dice:
            return ()
        if self.source is None:
            if self.before_dice is None:
                self.before_dice = list(self.events)
            raise Owing(Debt(who, tuple(dice)))
        if not self.state.setup.table_dice:
            return self._noted(who, self.source.roll(dice), 0)
        faces = self.state.faces.get(who, ())
        table = Reported(faces, self.source if who in self.absent else None)
        try:
            rolled = table.roll(dice)
        except DiceOwed as owed:
            raise Owing(Debt(who, owed.dice, faces)) from None
        except BadFace as error:
            fresh = len(faces) - error.index <= self.fresh_faces.get(who, 0)
            raise WrongFace(who, error, fresh) from None
        self.emit(ev.FacesUsed(who, faces[table.used :]))
        return self._noted(who, rolled, table.used)

    def _noted(self, who: str, rolled: tuple[Rolled, ...], reported: int) -> tuple[Rolled, ...]:
        if isinstance(self.source, Seeded):
            faces = faces_of(rolled)
            if reported:
                self.casts.append(Cast(who, faces[:reported]))
            if drawn := faces[reported:]:
                first = self.source.drawn - len(drawn)
                self.casts.append(Cast(who, drawn, self.source.stream, first))
        return rolled

    def evaluate(self, who: str, expression: Expression) -> Roll:
        return expression.result(self.roll(who, expression.dice))

    def leave(self, who: str, how: str) -> None:
        self.emit(ev.Left(who, how))

    def end_round(self) -> None:
        """Close the round. Faces are not left over if a move is still queued to use them."""
        if self.state.faces and all(isinstance(step, Own) for step in self.queue):
            queued = {step.who for step in self.queue if isinstance(step, Own)}
            self._drop_faces({self.still_to_move, *queued})
        self.emit(ev.RoundEnded())

    def finish(self, winner: str | None, cause: ev.Ending = "fought") -> None:
        self._drop_faces(set())
        self.emit(ev.Ended(winner, cause))

    def _drop_faces(self, spared: set[str | None]) -> None:
        for who, faces in self.state.faces.items():
            if who not in spared:
                self.emit(ev.FacesDropped(who, (), faces))
