"""The reference duel as a plain loop over the d20 library. Prints its speed and wins as JSON.

It is run by a Python that has d20, and imports nothing of Tenzone. To be fair to d20, it parses
each die once, and never turns a roll into text.
"""

import json
import random
import sys
import time

import d20

# d20 writes "explodes on 6" as e6.
D4, D6, D8, D10, SKILL = map(d20.parse, ("1d4", "1d6", "1d8", "1d10", "1d6e6"))
LIFE, BREATH = 30, 15
INSTINCT = (2, 4)
DICE = (
    {"attack": (D8, SKILL), "defend": (D6, D4, SKILL), "rest": (SKILL,), "flee": (SKILL,)},
    {"attack": (D10, SKILL), "defend": (D4, SKILL), "rest": (SKILL,), "flee": (SKILL,)},
)


def decide(instinct: int, life: int, breath: int, enemy_life: int) -> str:
    if breath <= 0:
        return "rest"
    condition = 1 if 2 * life > LIFE else 0 if 4 * life > LIFE else -2
    total = d20.roll(D10).total + instinct + condition + (life > enemy_life)
    return "attack" if total >= 8 else "defend" if total >= 5 else "rest" if total >= 3 else "flee"


def fight() -> list[bool]:
    """Whether each fighter is still up at the end."""
    life, breath = [LIFE, LIFE], [BREATH, BREATH]
    while True:
        actions = [decide(INSTINCT[me], life[me], breath[me], life[1 - me]) for me in (0, 1)]
        rolls = [[d20.roll(die).total for die in DICE[me][actions[me]]] for me in (0, 1)]
        if "flee" in actions:
            return [actions[me] != "flee" or life[me] > 12 - rolls[me][0] for me in (0, 1)]
        for me, enemy in (0, 1), (1, 0):
            if actions[me] == "attack":
                guard = sum(rolls[enemy]) if actions[enemy] == "defend" else 0
                life[enemy] -= max(0, sum(rolls[me]) - guard)
                breath[me] -= max(rolls[me])
            elif actions[me] == "defend":
                breath[me] -= min(rolls[me])
            else:
                breath[me] = min(BREATH, breath[me] + rolls[me][0])
        up = [life[me] > 0 and breath[me] > -5 for me in (0, 1)]
        if not all(up):
            return up


if __name__ == "__main__":
    random.seed(1)
    start = time.process_time()
    ends = [fight() for _ in range(int(sys.argv[1]))]
    seconds = time.process_time() - start
    wins = [ends.count([True, False]), ends.count([False, True])]
    print(json.dumps({"seconds": seconds, "wins": wins}))
