"""A person's chances within one round, from the table of chances at the start of the next."""

import numpy as np

from tenzone.rules.duel.arithmetic import FAINT_AT, FLEE
from tenzone.rules.duel.solver import chances
from tenzone.rules.duel.solver.chances import Floats, Seat, Whole, damage, recovery
from tenzone.rules.duel.solver.merit import merit
from tenzone.rules.duel.state import ACTIONS, REROLLED, Duellist

AT_ONCE = 64
"""How many of our totals are paired with all of their rolls at a time. It bounds the memory."""


class Round:
    """A value is an array of the table's lanes: our chance of winning, and perhaps theirs."""

    def __init__(self, table: Floats, us: Seat, them: Seat, me: Duellist, enemy: Duellist) -> None:
        self._table, self._us, self._them, self._me, self._enemy = table, us, them, me, enemy
        habits = chances.habits(them, enemy.life, me.life, us.life)
        self._habits = habits[:, enemy.breath - FAINT_AT]
        self._escape = chances.escape(chances.totals(them, "flee"), enemy.life)
        self._lanes = table.shape[-1]

    def value(
        self, action: str, fate: int, roll: Floats | None = None, kept: bool = False
    ) -> Floats:
        """Of an action with a fresh `roll`, or one that is known in part or in whole.

        Unless `kept`, it may be rerolled.
        """
        fresh = chances.throw(self._us, action)
        roll = fresh if roll is None else roll
        if action == "flee":
            mine, runs = chances.escape(roll.sum(axis=1), self._me.life), self._habits[FLEE]
            both, alone = chances.flight(mine, self._escape), chances.flight(mine, None)
            fled: Floats = runs * both + (1 - runs) * alone
            return fled[: self._lanes]
        again = None
        if action in REROLLED and not kept:
            for less in range(fate):
                again = self._mean(action, less, fresh, again)
        return self._mean(action, fate, roll, again)

    def _mean(self, action: str, fate: int, joint: Floats, again: Floats | None) -> Floats:
        total = np.zeros(self._lanes)
        for cost in np.flatnonzero(joint.any(axis=0)):
            possible = np.flatnonzero(joint[:, cost])
            for first in range(0, len(possible), AT_ONCE):
                rolled = possible[first : first + AT_ONCE]
                values = self._revealed(action, fate, rolled[:, None], int(cost))
                if again is not None:
                    values[merit(values) < merit(again)] = again
                total += joint[rolled, cost] @ values
        return total

    def _revealed(self, action: str, fate: int, rolled: Whole, cost: int) -> Floats:
        """The value of each of a column of our totals, over all that they may do."""
        us, them, none = self._us, self._them, np.zeros_like(rolled)
        blow, guard = (rolled if action == name else none for name in REROLLED)
        life = none + self._me.life
        if action == "heal":
            life, fate = life + recovery(rolled, life, us.life), max(0, fate - 1)
        breath = _breath_after(self._me, action, rolled, none + cost)
        flown = self._habits[FLEE] * chances.flight(None, self._escape)[: self._lanes]
        values: Floats = np.tile(flown, (len(rolled), 1))
        for answer, habit in zip(ACTIONS[:FLEE], self._habits, strict=False):
            if not habit:
                continue
            joint = chances.throw(them, answer)
            total, spent = np.nonzero(joint)
            taken = damage(total * (answer == "attack"), guard)
            dealt = damage(blow, total * (answer == "defend"))
            wind = _breath_after(self._enemy, answer, total, spent)
            ours, theirs = np.maximum(0, life - taken), np.maximum(0, self._enemy.life - dealt)
            block = ours * (them.life + 1) + theirs
            at = (block * (them.top + 1) + wind) * (us.top + 1) + breath
            reached = self._table[fate].reshape(-1, self._lanes).take(at, axis=0)
            values += habit * (joint[total, spent] @ reached)
        return values


def _breath_after(fighter: Duellist, action: str, total: Whole, cost: Whole) -> Whole:
    """In steps, of which 0 is any breath at which one faints."""
    gained = recovery(total * (action == "rest"), fighter.breath, fighter.max_breath)
    return np.maximum(0, fighter.breath + gained - cost - FAINT_AT)
