"""A tiny duel solved the slow and obvious way, from the rules, with none of the lab's code.

Every pair of rolls is listed for every state, and all the states are improved together.
"""

from collections import Counter
from itertools import product

import numpy as np

ACTIONS = ("attack", "defend", "rest", "flee")
INSTINCT = {"brute": 4, "defender": 1, "coward": 0, "tactician": 2, "desperate": 3}


def rolls(fighter, action, by_face):
    """Arrays of totals, costs and chances."""
    sides = fighter.skill
    skill = [
        (sides * chain + face, sides if chain and by_face else sides * chain + face, chain + 1)
        for chain in range(int(18 / np.log(sides)))
        for face in range(1, sides)
    ]
    dice = [] if action == "heal" else [[(v, cost, sides**-n) for v, cost, n in skill]]
    plain = {"attack": [fighter.weapon], "defend": [fighter.armour, fighter.shield], "heal": [6, 6]}
    dice += [[(f, f, 1 / n) for f in range(1, n + 1)] for n in plain.get(action, []) if n]
    found = Counter()
    for roll in product(*dice):
        values, costs, chances = zip(*roll, strict=True)
        cost = {"attack": max(costs), "defend": min(costs)}.get(action, 0)
        found[sum(values), cost] += np.prod(chances)
    return *np.array(list(found)).T, np.array(list(found.values()))


def habits(state, fighter, life, breath, enemy, enemy_life):
    if breath <= 0:
        return {"rest": 1}
    share, enemy_share = life / fighter.max_life, enemy_life / enemy.max_life
    own, other = (int(s <= 1 / 2) + int(s <= 1 / 4) for s in (share, enemy_share))
    if fighter.brain == "full":
        weights = state.brains[fighter.ai][9 * own + 3 * other + (breath < 8) + (breath < 4)]
    else:
        sums = np.arange(1, 11) + INSTINCT[fighter.ai] + (1, 0, -2)[own] + (share > enemy_share)
        weights = np.histogram(sums, [-99, 3, 5, 8, 99])[0][::-1]
    return {a: w / sum(weights) for a, w in zip(ACTIONS, weights, strict=True) if w}


def brute_force(state):
    """The first fighter's chance of winning, the second's, and a person's by each move."""
    a, b = state.fighters.values()
    by_face = state.exploded_cost == "face"
    ours, theirs = ({act: rolls(f, act, by_face) for act in (*ACTIONS, "heal")} for f in (a, b))
    shape = (a.max_life + 1, b.max_life + 1, a.max_breath + 6, b.max_breath + 6)
    la, lb, ba, bb = np.indices(shape).reshape(4, -1)
    a_in, b_in = (la > 0) & (ba > 0), (lb > 0) & (bb > 0)
    live = np.flatnonzero(a_in & b_in)
    # The live states are numbered from 0, and the three endings follow them.
    drawn, a_wins, b_wins = len(live) + np.arange(3)
    number = drawn + (a_in & ~b_in) + 2 * (b_in & ~a_in)
    number[live] = np.arange(len(live))

    def reached(at, action, answer):
        x, cost = (column[:, None] for column in ours[action][:2])
        y, spent = (column[None, :] for column in theirs[answer][:2])
        life, enemy_life, none = la[at], lb[at], 0 * (x + y)
        if "flee" in (action, answer):
            dead = (action == "flee") & (12 - x + none >= life)
            enemy_dead = (answer == "flee") & (12 - y + none >= enemy_life)
            return np.where(dead == enemy_dead, drawn, np.where(dead, b_wins, a_wins))
        if action == "heal":
            life = np.minimum(a.max_life, life + x)
        if answer == "attack":
            life = life - np.maximum(0, y - x * (action == "defend"))
        if action == "attack":
            enemy_life = enemy_life - np.maximum(0, x - y * (answer == "defend"))
        breath = ba[at] + (x if action == "rest" else -cost)
        enemy_breath = bb[at] + (y if answer == "rest" else -spent)
        after = [part + none for part in (life, enemy_life, breath, enemy_breath)]
        return number[np.ravel_multi_index(after, shape, mode="clip")]

    leads = {action: np.zeros((len(live), len(ours[action][0]), b_wins + 1)) for action in ours}
    for (n, at), action in product(enumerate(live), ours):
        for answer, habit in habits(state, b, lb[at], bb[at] - 5, a, la[at]).items():
            to = reached(at, action, answer)
            np.add.at(
                leads[action][n], (np.arange(len(to))[:, None], to), habit * theirs[answer][2]
            )
    mean_leads = {action: ours[action][2] @ leads[action] for action in ours}

    start = list(live).index(
        np.ravel_multi_index((a.life, b.life, a.breath + 5, b.breath + 5), shape)
    )
    mine = a.ai and [habits(state, a, la[at], ba[at] - 5, b, lb[at]) for at in live]
    poorer = again = None
    for fate in range(a.fate + 1):
        values, change = np.zeros((b_wins + 1, 2)), 1
        values[a_wins, 0] = values[b_wins, 1] = 1
        while change > 1e-8:
            moves = {}
            for action in (*ACTIONS, "heal")[: 5 if fate else 4]:
                if fate and action in ("attack", "defend"):
                    each, reroll = leads[action] @ values, again[action][:, None]
                    each = np.where(each[..., :1] >= reroll[..., :1], each, reroll)
                    moves[action] = ours[action][2] @ each
                else:
                    moves[action] = mean_leads[action] @ (poorer if action == "heal" else values)
            for action in ("attack", "defend"):
                moves[action][ba[live] <= 5] = -1
            stacked = np.array(list(moves.values()))
            if mine:
                weights = [[habit.get(action, 0) for habit in mine] for action in moves]
                better = (np.array(weights)[..., None] * stacked).sum(axis=0)
            else:
                better = stacked[stacked[..., 0].argmax(axis=0), np.arange(len(live))]
            change = abs(better - values[:drawn]).max()
            values[:drawn] = better
        poorer, again = values, moves
    legal = {action: value[start, 0] for action, value in moves.items() if value[start, 0] >= 0}
    return *values[start], legal
