"""The blind duel: two fighters choose in secret, then both choices are shown."""

from collections.abc import Callable

from tenzone import sdk
from tenzone.rules import BUILT_IN
from tenzone.rules.duel import (
    candidates,
    computer,
    guide,
    header,
    judging,
    messages,
    rounds,
    status,
)
from tenzone.rules.duel.moves import MOVES
from tenzone.rules.duel.state import Duellist, DuelState
from tenzone.rules.duel.stored import STORED
from tenzone.sdk import replace, say


class Duel(sdk.System[DuelState]):
    name, fighter, moves, stored = BUILT_IN["duel"], Duellist, MOVES, STORED
    about = say("Two fighters choose in secret, then both choices are shown.")
    house_header, terms = header.Header, messages.TERMS
    blind = True
    fingerprinted = ("life", "breath", "fate")

    opening = staticmethod(header.opening)
    house_rules = staticmethod(header.house_rules)
    check = staticmethod(judging.check)
    price = staticmethod(judging.price)
    waiting_for = staticmethod(rounds.waiting_for)
    open_round = staticmethod(rounds.open_round)
    advance = staticmethod(rounds.advance)
    review = staticmethod(rounds.review)
    idle_moves = staticmethod(candidates.idle_moves)
    candidates = staticmethod(candidates.candidates)
    computer = staticmethod(computer.post)
    settings = staticmethod(header.settings)
    guide = staticmethod(guide.guide)
    tell = staticmethod(messages.tell)
    describe = staticmethod(status.describe)
    prompt = staticmethod(status.prompt)
    status = staticmethod(status.status)

    def sheet(self, fighter: Duellist) -> sdk.Plain:
        sheet = super().sheet(fighter)
        del sheet["fate" if fighter.ai else "brain"]
        return sheet

    def without_secrets(self, state: DuelState) -> DuelState:
        return replace(state, choices={}, queue=(), debts=(), faces={}, proposal=None)

    def compiled(self, state: DuelState) -> Callable[[DuelState, int, int, int], sdk.Tally] | None:
        from tenzone.rules.duel import kernel

        return kernel.tally if kernel.is_fast(state) else None

    def turn_form(self) -> sdk.TurnForm:
        from tenzone.rules.duel import form

        return form


SYSTEM = Duel()
