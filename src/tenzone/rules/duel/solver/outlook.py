"""The exact odds of what may happen in the open round. Nothing here reads the computer's choice."""

from typing import NamedTuple

import numpy as np

from tenzone.rules.duel.arithmetic import ATTACK, DEFEND, FAINT_AT, FLEE, REST
from tenzone.rules.duel.solver import chances
from tenzone.rules.duel.solver.chances import Seat
from tenzone.rules.duel.state import DuelState


class Outlook(NamedTuple):
    attacks: float
    guards: float
    """The chances that the enemy does so."""
    kills: float
    faints: float
    """The chances that our attack does so: the roll in hand if there is one, or else a new one."""
    higher: float = 0
    cheaper: float = 0
    """The chances that a reroll totals more than the roll in hand, and that it costs less."""


def outlook(state: DuelState, who: str) -> Outlook:
    """For a person who has a choice to make against the computer."""
    me, enemy = state[who], state.opponent(who)
    us, them = Seat.of(state, me), Seat.of(state, enemy)
    habits = chances.habits(them, enemy.life, me.life, us.life)[:, enemy.breath - FAINT_AT]
    roll = fresh = chances.throw(us, "attack")
    higher = cheaper = 0.0
    if choice := state.choices.get(who):
        total, cost = choice.throws[-1].total, state.breath_cost(choice)
        roll, fresh = chances.thrown(us, total, cost), chances.throw(us, choice.action)
        higher, cheaper = fresh[total + 1 :].sum(), fresh[:, :cost].sum()
    blows, guards = roll.sum(axis=1), chances.totals(them, "defend")
    deadly = chances.damage(np.arange(len(blows))[:, None], np.arange(len(guards))) >= enemy.life
    unguarded = habits[ATTACK] + habits[REST]
    kills = blows @ (habits[DEFEND] * (deadly @ guards) + unguarded * deadly[:, 0])
    # A flight cancels our action, and its price too.
    faints = (1 - habits[FLEE]) * roll[:, me.breath - FAINT_AT :].sum()
    return Outlook(*map(float, (habits[ATTACK], habits[DEFEND], kills, faints, higher, cheaper)))
