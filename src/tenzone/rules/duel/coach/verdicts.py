"""Weighs moves against best play. Only a call loads the solver.

What goes in and out can be pickled, so that a server can ask another process.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tenzone.rules.duel import offers
from tenzone.rules.duel.budget import BUDGET, SolverLimits
from tenzone.rules.duel.coach.history import Decision
from tenzone.rules.duel.state import DuelState
from tenzone.sdk import Move

DIGITS = 2
TOO_SMALL = 0.5 / 10.0 ** (DIGITS + 2)
"""A difference that would be printed as 0. A choice that costs less counts as a best one."""

MISTAKE = 0.02
"""The least cost for which a choice is called a mistake."""

Hint = list[tuple[Move, float]]
"""Each legal move, with the chance of winning by best play after it. The best comes first."""


class Verdict(NamedTuple):
    round: int
    move: Move | None
    """None for a surrender."""
    roll: int | None
    """The total that was kept or rerolled."""
    chance: float
    best: Move
    best_chance: float
    luck: float | None
    """What the dice, the computer's included, then added to `chance`."""

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance

    @property
    def was_best(self) -> bool:
        return self.cost < TOO_SMALL

    @property
    def was_mistake(self) -> bool:
        return self.cost >= MISTAKE


def hint(state: DuelState, budget: SolverLimits = BUDGET, folder: Path | None = None) -> Hint:
    """Empty if no choice is awaited. Raises Mistake if the duel can't be solved in the budget.

    A `folder` keeps the work from one run to the next.
    """
    from tenzone.rules.duel.solver import options

    return options(state, budget, folder)


def review(
    made: Sequence[Decision], budget: SolverLimits = BUDGET, folder: Path | None = None
) -> list[Verdict]:
    """Raises Mistake if the duel can't be solved in the budget."""
    return [_verdict(decision, budget, folder) for decision in made]


def _verdict(decision: Decision, budget: SolverLimits, folder: Path | None) -> Verdict:
    state, who, move, after = decision
    options = _options(state, who, budget, folder)
    if move is None:
        return Verdict(state.round, None, None, 0.0, *options[0], None)
    chance = next(chance for option, chance in options if type(option) is type(move))
    choice = state.choices.get(who)
    roll = choice.throws[-1].total if choice else None
    luck = None if after is None else _prospect(after, who, budget, folder) - chance
    return Verdict(state.round, move, roll, chance, *options[0], luck)


def _options(state: DuelState, who: str, budget: SolverLimits, folder: Path | None) -> Hint:
    """One may surrender with an action under way, when the only other way is to see it through."""
    from tenzone.rules.duel.solver import solve

    if options := hint(state, budget, folder):
        return options
    under_way = offers.BUTTONS[state.choices[who].action].move
    return [(under_way, solve(state, budget).wins[state[who].side])]


def _prospect(state: DuelState, who: str, budget: SolverLimits, folder: Path | None) -> float:
    if state.over:
        return float(state.winner == state[who].side)
    return _options(state, who, budget, folder)[0][1]
