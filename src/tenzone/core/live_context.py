"""The context in which a post is really played: it knows the system, and calls its hooks."""

from collections.abc import Sequence

from tenzone.core import events as ev
from tenzone.core.context import Context
from tenzone.core.move import Move
from tenzone.core.refusal import Refusal
from tenzone.core.state import S
from tenzone.core.step import Plan
from tenzone.core.system import System
from tenzone.dice import Source


class LiveContext(Context[S]):
    """Without a `source` it is a rehearsal, which stops at the first roll."""

    is_scratch = False

    def __init__(self, system: System[S], state: S, source: Source | None) -> None:
        super().__init__(state, source)
        self.system = system
        self.stand_ins = False
        """Whether the computer plays for the people too."""

    @property
    def attended(self) -> bool:
        """Whether a person is in the fight, so that it can't run on for ever by itself."""
        return not self.stand_ins and any(fighter.is_person for fighter in self.state.present())

    def computer_post(self, who: str) -> tuple[ev.ComputerPlayed, Plan]:
        """What the computer would post now for someone who is waited for, and its steps."""
        system, state = self.system, self.state
        try:
            plan = self._plan(who, moves := system.computer(state, who))
        except Refusal:
            # A house rule that the computer did not foresee must not refuse a person's post.
            plan = system.check(state, who, moves := system.idle_moves(state, who))
        return ev.ComputerPlayed(who, tuple(moves)), plan

    def _plan(self, who: str, moves: Sequence[Move]) -> Plan:
        return self.system.check(self.state, who, moves)

    def leave(self, who: str, how: str) -> None:
        super().leave(who, how)
        self._see_off(who)

    def dismiss(self, who: str) -> None:
        """Send a summon away."""
        self.emit(ev.Dismissed(who))
        self._see_off(who)

    def _see_off(self, who: str) -> None:
        self.system.on_leave(self, who)
        for name, fighter in self.state.fighters.items():
            summoned = fighter.summoned and fighter.summoned.by == who
            if summoned and (self.state[name].out is None or self.state[name].joining):
                self.dismiss(name)

    def finish(self, winner: str | None, cause: ev.Ending = "fought") -> None:
        super().finish(winner, cause)
        self.system.on_end(self)
        if self.system.blind:
            self.emit(ev.Unsealed())
