"""How often each way of playing wins on the solo ladder. Run it to print the manual's table.

The lab's simulator plays only its stand-in, so repeated moves are played here, many duels at once.
"""

from itertools import product

import numpy as np

from tenzone.lab.solo_duel.ladder import RUNGS, first_state
from tenzone.rules.duel import arithmetic as rules
from tenzone.rules.duel import coach
from tenzone.rules.duel.arithmetic import ATTACK, DEFEND, FAINT_AT, FLEE, HEAL, REST

MOVES = {
    "attack": [(ATTACK, REST), (ATTACK, HEAL, REST)],
    "defend": [(DEFEND, REST), (DEFEND, HEAL, REST)],
    "rest": [(REST,)],
    "heal": [(HEAL, ATTACK, REST), (HEAL, DEFEND, REST), (HEAL, REST)],
    "flee": [(FLEE,)],
}
"""A move, and what is played instead when it is illegal."""

HABITS = {
    "never": lambda faints, poor, fate: False,
    "always": lambda faints, poor, fate: True,
    "against fainting": lambda faints, poor, fate: faints,
    "poor rolls": lambda faints, poor, fate: faints | poor,
    "as the stand-in": lambda faints, poor, fate: faints | (poor & (fate > 1)),
}
"""When to reroll."""


def throw(dice, sheet, action):
    """The total and the cost of each duel's action."""

    def roll(sides):
        return dice.integers(1, sides + 1, len(action))

    skill = last = roll(sheet.skill)
    while (explodes := last == sheet.skill).any():
        last = roll(sheet.skill) * explodes
        skill = skill + last
    weapon, guard = roll(sheet.weapon), [roll(d) for d in (sheet.armour, sheet.shield) if d]
    totals = [weapon + skill, sum(guard) + skill, skill, skill, roll(6) + roll(6)]
    costs = [np.maximum(weapon, skill), np.min([*guard, skill], axis=0), 0, 0, 0]
    return action.choose(totals), action.choose(costs)


def wins(state, moves, habit, duels):
    hero, enemy = state.fighters.values()
    dice, brain, won = np.random.default_rng(1), np.cumsum(state.brains[enemy.ai], axis=1), 0
    ours, theirs = (
        np.array([rules.condition(life, f.max_life) for life in range(f.max_life + 1)])
        for f in (hero, enemy)
    )
    winds = np.array([rules.wind(breath) for breath in range(enemy.max_breath + 1)])
    sides = np.array([hero.weapon, hero.armour + hero.shield, 0, 0, 0]) + hero.skill
    start = [hero.life, hero.breath, hero.fate, enemy.life, enemy.breath]
    points = np.repeat(np.array(start)[:, None], duels, axis=1)
    while points.size:
        life, breath, fate, its_life, its_breath = points
        legal = {ATTACK: breath > 0, DEFEND: breath > 0, HEAL: fate > 0}
        action = np.select([legal.get(move, life > 0) for move in moves], moves)
        total, cost = throw(dice, hero, action)
        while True:
            wanted = habit(breath - cost <= FAINT_AT, 3 * total <= sides[action], fate)
            if not (again := wanted & (action <= DEFEND) & (fate > 0)).any():
                break
            total[again], cost[again] = throw(dice, hero, action[again])
            fate = fate - again
        row = brain[rules.situation(theirs[its_life], ours[life], winds[its_breath.clip(0)])]
        chosen = (dice.integers(1, row[:, -1] + 1)[:, None] > row).sum(axis=1)
        answer = np.where(its_breath > 0, chosen, REST)
        its_total, its_cost = throw(dice, enemy, answer)

        runs, it_runs = action == FLEE, answer == FLEE
        falls = runs & (life <= rules.damage(rules.FLIGHT_TOLL, total))
        it_falls = it_runs & (its_life <= rules.damage(rules.FLIGHT_TOLL, its_total))
        life = life + rules.recovery(total * (action == HEAL), life, hero.max_life)
        life -= rules.damage(its_total * (answer == ATTACK), total * (action == DEFEND))
        its_life -= rules.damage(total * (action == ATTACK), its_total * (answer == DEFEND))
        breath += rules.recovery(total * (action == REST), breath, hero.max_breath) - cost
        its_breath += rules.recovery(its_total * (answer == REST), its_breath, enemy.max_breath)
        its_breath -= its_cost
        flight = runs | it_runs
        falls |= ~flight & ((life <= 0) | (breath <= FAINT_AT))
        it_falls |= ~flight & ((its_life <= 0) | (its_breath <= FAINT_AT))
        won += (it_falls & ~falls).sum()
        points = np.array([life, breath, fate - (action == HEAL), its_life, its_breath])
        points = points[:, ~(flight | falls | it_falls)]
    return won / duels


def repeated(rung, move, duels):
    """The best share of wins among the move's fallbacks and the habits of rerolling."""
    habits = HABITS.values() if move in ("attack", "defend") else [HABITS["never"]]
    ways = product(MOVES[move], habits)
    return max(wins(first_state(rung), moves, habit, duels) for moves, habit in ways)


def best(rung):
    return coach.hint(first_state(rung))[0][1]


if __name__ == "__main__":
    print("| Enemy | Best play |", " | ".join(map(str.capitalize, MOVES)), "|")
    for rung in RUNGS:
        shares = [best(rung), *(repeated(rung, move, 40_000) for move in MOVES)]
        print("|", rung.name, "|", " | ".join(f"{share:.1%}" for share in shares), "|")
