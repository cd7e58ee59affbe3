"""Times the solver on the reference duel. Run as a script, it is one measured process."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator

from measure import Result, peak_megabytes

DUEL = """---
rules: duel
fighters:
  Ada: {{weapon: d8, armour: d6, shield: d4, skill: d6, life: {life}, breath: 15, {seat}}}
  Ogre: {{weapon: d10, armour: d4, skill: d6, life: {life}, breath: 15, ai: brute, brain: simple}}
---
"""
COMPUTER, PERSON = "ai: tactician, brain: simple", "fate: 4"

# Each case's seat, solver function, greatest time, and the chances of an independent solver.
CASES = {
    "exact odds": (COMPUTER, "solve", 3, [0.409619, 0.288004]),
    "best play": (PERSON, "solve", 20, [0.999354]),
    "a first hint": (PERSON, "options", 20, [0.999354]),
}


def solving() -> Iterator[Result]:
    """The time includes importing the solver and loading its compiled code."""
    _in_fresh_process(PERSON, "solve", life=2)
    for name, (seat, function, limit, known) in CASES.items():
        took, megabytes, chances = _in_fresh_process(seat, function, life=30)
        right = all(abs(a - b) < 0.00001 for a, b in zip(chances, known, strict=False))
        figure = f"{took:.1f} s, {megabytes:.0f} MB, first seat wins {chances[0]:.6f}"
        met = right and took <= limit and megabytes < 1_000
        yield Result(f"{name}, at most {limit} s and under 1 GB", figure, met)


def _in_fresh_process(seat: str, function: str, life: int) -> tuple[float, float, list[float]]:
    command = [sys.executable, __file__, function, DUEL.format(seat=seat, life=life)]
    took, megabytes, chances = json.loads(subprocess.check_output(command))
    return took, megabytes, chances


def _measure(function: str, text: str) -> tuple[float, float, list[float]]:
    from tenzone.lab.position import at_start
    from tenzone.referee.transcript import referee

    state = at_start(referee(text).session.log).state
    start = time.perf_counter()
    from tenzone.rules.duel import solver

    if function == "solve":
        chances = list(solver.solve(state).wins.values())
    else:
        chances = [chance for _, chance in solver.options(state)]
    took = time.perf_counter() - start
    return took, peak_megabytes(), chances


if __name__ == "__main__":
    print(json.dumps(_measure(*sys.argv[1:])))
