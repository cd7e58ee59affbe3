"""Finds a person's decisions in the log of a solo duel."""

from typing import NamedTuple

from tenzone import sdk
from tenzone.rules.duel import events as duel
from tenzone.rules.duel import moves, offers
from tenzone.rules.duel.arithmetic import EXITS
from tenzone.rules.duel.state import DuelState
from tenzone.sdk import Move


class Decision(NamedTuple):
    state: DuelState
    """Just before the choice."""
    who: str
    move: Move | None
    """None for a surrender."""
    after: DuelState | None = None
    """Where the dice then led: to the next choice, or to the end. None while dice are owed, or if
    the master stepped in before they fell."""


def decisions(log: sdk.Log[sdk.AnyState]) -> list[Decision]:
    """What the person of a duel chose against the computer, in order.

    Posts that were taken back don't count, nor do the moves made for a skipped fighter.
    """
    made: list[Decision] = []
    unsettled = False
    before: dict[int, sdk.AnyState] = {}

    def settle(after: DuelState) -> None:
        if unsettled:
            made[-1] = made[-1]._replace(after=after)

    state = log.pages[0].state
    if not isinstance(state, DuelState):
        return []
    for page in log.pages[1:]:
        stands, skipped = page.entry.number not in log.undone, False
        before[page.entry.number] = state
        for event in page.entry.events:
            if isinstance(event, sdk.events.Undone):
                state = before[page.entry.number] = before[event.post]
                continue
            assert isinstance(state, DuelState)
            skipped = skipped or isinstance(event, sdk.events.Skipped)
            if stands and not skipped and (decision := _decision(state, event)):
                settle(state)
                made.append(decision)
                unsettled = True
            if stands and (skipped or _steps_in(event)):
                unsettled = False
            state = event.record(state)
        state = page.state
        if stands and not state.queue and isinstance(state, DuelState):
            settle(state)
            unsettled = False
    return made


def _steps_in(event: sdk.events.Event) -> bool:
    """Whether it is someone's decision to change or stop the fight, and no work of the dice."""
    match event:
        case sdk.events.Ended(cause=cause):
            return cause != "fought"
        case sdk.events.Left(how=how):
            return how not in EXITS
    return isinstance(event, sdk.events.Edited)


def _decision(state: DuelState, event: sdk.events.Event) -> Decision | None:
    move: Move | None
    match event:
        case duel.Chose(who, choice):
            move = offers.BUTTONS[choice.action].move
        case duel.Rerolled(who):
            move = moves.Reroll()
        case duel.Kept(who):
            move = moves.Keep()
        case sdk.events.Left(who, "yielded"):
            move = None
        case _:
            return None
    solo = state[who].is_person and not state.opponent(who).is_person
    return Decision(state, who, move) if solo else None
