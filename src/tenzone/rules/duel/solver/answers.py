"""The chances in one position, even in the middle of a round.

Nothing here reads the computer's choice or its dice before the reveal.
"""

from pathlib import Path
from typing import Any, NamedTuple

from tenzone import sdk
from tenzone.rules.duel import SYSTEM, choosing, judging, moves
from tenzone.rules.duel.arithmetic import FAINT_AT
from tenzone.rules.duel.budget import BUDGET, SolverLimits
from tenzone.rules.duel.solver import chances, tables
from tenzone.rules.duel.solver.chances import Floats, Seat
from tenzone.rules.duel.solver.lookahead import Round
from tenzone.rules.duel.solver.merit import merit
from tenzone.rules.duel.state import Duellist, DuelState
from tenzone.sdk import Move, say

_TIE_DIGITS = 12


class Solution(NamedTuple):
    wins: dict[str, float]
    """Each side's chance, in the header's order, if a person plays to win as often as they can."""
    draw: float
    """A fight that would never end is one too."""
    person: str | None
    options: list[tuple[Move, float]]


def options(
    state: DuelState, budget: SolverLimits = BUDGET, folder: Path | None = None
) -> list[tuple[Move, float]]:
    """The person's legal next moves, best first, each with its chance of winning under best play.

    Empty if no person has a move to choose, as when they owe dice. Raises Mistake for two people,
    or for a table above the budget. A `folder` keeps the table from one run to the next.
    """
    if _settled(state):
        return []
    me, enemy = _seats(state)
    if not _has_to_choose(state, me):
        return []
    return _winning(_ranked(state, me, _round(state, me, enemy, 1, budget, folder)))


def solve(state: DuelState, budget: SolverLimits = BUDGET) -> Solution:
    """Raises Mistake for two people, or for a table above the budget."""
    wins = {fighter.side: 0.0 for fighter in state.fighters.values()}
    if ended := _settled(state):
        if ended.winner is not None:
            wins[ended.winner] = 1.0
        return Solution(wins, float(ended.winner is None), None, [])
    me, enemy = _seats(state)
    ranked = []
    if not me.is_person:
        table = tables.table(Seat.of(state, me), Seat.of(state, enemy), 0, 2, budget)
        value = table[0, me.life, enemy.life, enemy.breath - FAINT_AT, me.breath - FAINT_AT]
    elif _has_to_choose(state, me):
        ranked = _ranked(state, me, _round(state, me, enemy, 2, budget))
        value = ranked[0][1]
    else:
        value = _committed(state, me, _round(state, me, enemy, 2, budget))
    wins[me.side], wins[enemy.side] = map(float, value.clip(0, 1))
    draw = max(0.0, 1 - sum(wins.values()))
    return Solution(wins, draw, me.name if me.is_person else None, _winning(ranked))


def _settled(state: DuelState) -> DuelState | None:
    """The ended fight, if it needs no die: a header may give a fighter who is already down."""
    if state.round == 0 and not state.over:
        context: sdk.LiveContext[Any] = sdk.LiveContext(SYSTEM, state, None)
        sdk.judge.get_going(context)
        state = context.state
    return state if state.over else None


def _seats(state: DuelState) -> tuple[Duellist, Duellist]:
    """The person first, if there is one."""
    me, enemy = sorted(state.fighters.values(), key=lambda fighter: not fighter.is_person)
    if enemy.is_person:
        message = say(
            "A duel between two people can't be solved: give one of them an ai, "
            "or use tenzone simulate instead."
        )
        raise sdk.Mistake(message)
    return me, enemy


def _has_to_choose(state: DuelState, me: Duellist) -> bool:
    choice = state.choices.get(me.name)
    return me.is_person and (choice is None or (choice.rolled and state.may_reroll(me.name)))


def _round(
    state: DuelState,
    me: Duellist,
    enemy: Duellist,
    lanes: int,
    budget: SolverLimits,
    folder: Path | None = None,
) -> Round:
    us, them = Seat.of(state, me), Seat.of(state, enemy)
    return Round(tables.table(us, them, me.fate, lanes, budget, folder), us, them, me, enemy)


def _ranked(state: DuelState, me: Duellist, ahead: Round) -> list[tuple[Move, Floats]]:
    fate = state.fate_left(me.name)
    values: list[tuple[Move, Floats]]
    if choice := state.choices.get(me.name):
        values = [
            (moves.Keep(), ahead.value(choice.action, fate, _roll(state, me), kept=True)),
            (moves.Reroll(), ahead.value(choice.action, fate - 1)),
        ]
    else:
        actions = (action() for action in moves.ACTION_MOVES)
        legal = [move for move in actions if judging.obstacle(me, move) is None]
        values = [(move, ahead.value(move.name, fate)) for move in legal]
    # Rounding errors must not put waiting ahead of an attack that is just as good.
    return sorted(values, key=lambda pair: -round(float(merit(pair[1])), _TIE_DIGITS))


def _committed(state: DuelState, me: Duellist, ahead: Round) -> Floats:
    """The value of a choice that is final, or that waits for dice and what was posted with it."""
    choice, fate = state.choices[me.name], state.fate_left(me.name)
    roll, kept = _roll(state, me), choice.kept
    for step in state.queue:
        if step.lane == me.name and isinstance(step, choosing.Keep):
            kept = True
        elif step.lane == me.name and isinstance(step, choosing.Reroll) and fate:
            roll, fate = chances.throw(Seat.of(state, me), choice.action), fate - 1
    return ahead.value(choice.action, fate, roll, kept)


def _roll(state: DuelState, me: Duellist) -> Floats:
    """The person's roll, as far as it is known."""
    seat, choice = Seat.of(state, me), state.choices[me.name]
    if choice.rolled:
        return chances.thrown(seat, choice.throws[-1].total, state.breath_cost(choice))
    return chances.throw(seat, choice.action, state.faces.get(me.name, ()))


def _winning(ranked: list[tuple[Move, Floats]]) -> list[tuple[Move, float]]:
    return [(move, float(value[0].clip(0, 1))) for move, value in ranked]
