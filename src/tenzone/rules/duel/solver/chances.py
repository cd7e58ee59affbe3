"""One duellist's dice and brain as arrays of chances, for the solver.

Breath is counted in steps above fainting, so that step 0 is a fighter who has fainted.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, log
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from tenzone import sdk
from tenzone.rules.duel import arithmetic
from tenzone.rules.duel.arithmetic import DECIDING_DIE, FAINT_AT, FIGHTS_FROM, FLIGHT_TOLL, REST
from tenzone.rules.duel.brains import INSTINCT, Weights
from tenzone.rules.duel.choosing import dice_for
from tenzone.rules.duel.state import ACTIONS, Duellist, DuelState
from tenzone.sdk import replace

Floats = NDArray[np.float64]
Whole = NDArray[np.intp]

damage = cast(Callable[[Whole | int, Whole | int], Whole], arithmetic.damage)
recovery = cast(Callable[[Whole, Whole | int, int], Whole], arithmetic.recovery)
_breath_cost = cast(Callable[[int, Whole, Whole], Whole], arithmetic.breath_cost)

RAREST_CHAIN = 1e-11
"""A chain of explosions this rare is counted as ending there."""

ABLE = FIGHTS_FROM - FAINT_AT
"""The first step of breath at which a fighter can attack or defend."""


class Seat(NamedTuple):
    """All that a fighter's chances depend on, and nothing that changes during a fight."""

    sheet: Duellist
    cells: tuple[Weights, ...]
    by_face: bool

    def __hash__(self) -> int:
        """A fighter holds tables, so it has no hash of its own."""
        own = self.sheet
        return hash((own.weapon, own.armour, own.skill, own.max_life, own.max_breath, own.ai))

    @staticmethod
    def of(state: DuelState, fighter: Duellist) -> "Seat":
        sheet = replace(
            fighter, name="", side="", also=(), experience=0, life=0, breath=0, fate=0, gender=None
        )
        cells = state.brains[fighter.ai] if fighter.ai and fighter.brain == "full" else ()
        return Seat(sheet, cells, state.exploded_cost == "face")

    @property
    def life(self) -> int:
        return self.sheet.max_life

    @property
    def top(self) -> int:
        """The step of full breath."""
        return self.sheet.max_breath - FAINT_AT

    def dice(self, action: str) -> list[sdk.Die]:
        return [die for _, die in dice_for(self.sheet, action)]

    def highest(self, action: str) -> int:
        return sum(die.sides * _longest_chain(die) for die in self.dice(action))


def _longest_chain(die: sdk.Die) -> int:
    return ceil(log(RAREST_CHAIN, 1 / die.sides)) if die.explodes else 1


def _outcomes(die: sdk.Die, faces: list[int]) -> list[tuple[int, float]]:
    """Each (value, chance), given the `faces` that are known. Takes those it uses."""
    known: list[int] = []
    while faces:
        known.append(faces.pop(0))
        if not die.explodes or known[-1] < die.sides:
            return [(sum(known), 1.0)]
    last = _longest_chain(die) - 1
    return [
        (sum(known) + chain * die.sides + face, die.sides ** -(chain + 1))
        for chain in range(last + 1)
        for face in range(1, die.sides + (chain == last))
    ]


@lru_cache(maxsize=32)
def throw(seat: Seat, action: str, faces: Sequence[int] = ()) -> Floats:
    """The chance of each [total, cost] of an action whose dice began with `faces`.

    The cost in breath stops at `seat.top`, which nobody can pay. The array is shared: don't write
    to it.
    """
    left, code, costs = list(faces), ACTIONS.index(action), np.arange(seat.top + 1)
    joint = np.zeros((1, seat.top + 1))
    # Before any die, the highest is as low as can be, and the lowest as high.
    joint[0, arithmetic.breath_cost(code, 0, seat.top)] = 1
    for die in seat.dice(action):
        outcomes = _outcomes(die, left)
        grown = np.zeros((len(joint) + outcomes[-1][0], seat.top + 1))
        for value, chance in outcomes:
            cost = min(arithmetic.die_cost(value, die.sides, seat.by_face), seat.top)
            outdone = costs != _breath_cost(code, np.maximum(costs, cost), np.minimum(costs, cost))
            part = grown[value : value + len(joint)]
            part += chance * joint * ~outdone
            part[:, cost] += chance * joint[:, outdone].sum(axis=1)
        joint = grown
    return joint


def thrown(seat: Seat, total: int, cost: int) -> Floats:
    """Like `throw`, for dice that have all fallen."""
    joint = np.zeros((total + 1, seat.top + 1))
    joint[total, min(cost, seat.top)] = 1
    return joint


def totals(seat: Seat, action: str) -> Floats:
    chances: Floats = throw(seat, action).sum(axis=1)
    return chances


def escape(rolls: Floats, life: int) -> float:
    """The chance of living through a flight, from the chance of each total."""
    left = life - damage(FLIGHT_TOLL, np.arange(len(rolls)))
    fatal = [arithmetic.exit_after_flight(points) == arithmetic.DEAD for points in left.tolist()]
    return max(0.0, 1 - float(rolls[fatal].sum()))


def habits(seat: Seat, life: int, enemy_life: int, enemy_most: int) -> Floats:
    """A computer's chance of each [action, step of breath]. Shared: don't write to it."""
    own, enemy = arithmetic.condition(life, seat.life), arithmetic.condition(enemy_life, enemy_most)
    bonus = arithmetic.condition_bonus(life, seat.life)
    bonus += arithmetic.life_bonus(life, seat.life, enemy_life, enemy_most)
    return _habits(seat, own, enemy, bonus)


@lru_cache(maxsize=64)
def _habits(seat: Seat, own: int, enemy: int, bonus: int) -> Floats:
    assert seat.sheet.ai is not None
    chances = np.zeros((4, seat.top + 1))
    chances[REST, :ABLE] = 1
    for step in range(ABLE, seat.top + 1):
        if seat.cells:
            weights = seat.cells[arithmetic.situation(own, enemy, arithmetic.wind(step + FAINT_AT))]
            chances[:, step] = np.divide(weights, sum(weights))
        else:
            for face in range(1, DECIDING_DIE + 1):
                action = arithmetic.simple_action(face + INSTINCT[seat.sheet.ai] + bonus)
                chances[action, step] += 1 / DECIDING_DIE
    return chances


def flight(mine: float | None, theirs: float | None) -> Floats:
    """Each one's chance of winning, from each runner's chance of living. None doesn't run."""
    mine, theirs = 1.0 if mine is None else mine, 1.0 if theirs is None else theirs
    return np.array([mine * (1 - theirs), theirs * (1 - mine)])
