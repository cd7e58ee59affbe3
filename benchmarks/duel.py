"""The compiled duel beside a plain loop over d20. As a script, it plays so many fights and prints
its peak memory."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure import Result, peak_megabytes

from tenzone.lab import simulation
from tenzone.lab.position import at_last_post
from tenzone.referee.transcript import referee

REFERENCE = Path(__file__).parent.parent / "examples" / "lab" / "reference.fight"
CHANCES = {"Ada": 0.409619, "Ogre": 0.288004}
OUR_FIGHTS, PEER_FIGHTS = 10**8, 30_000
CORES = 2


def play(count: int) -> tuple[float, list[int]]:
    """The time by the clock, and each side's wins, played as `tenzone simulate` plays them."""
    position = at_last_post(referee(REFERENCE.read_text("utf-8")).session.log)
    with simulation.local_workers(position, CORES) as workers:
        start = time.perf_counter()
        (tally,) = simulation.simulate([position], count, 1, workers)
        took = time.perf_counter() - start
    return took, [sum(n for end, n in tally.items() if end.winner == side) for side in CHANCES]


def odds(name: str, wins: Sequence[int], count: int) -> Result:
    errors = [
        abs(won / count - chance) / (chance * (1 - chance) / count) ** 0.5
        for won, chance in zip(wins, CHANCES.values(), strict=True)
    ]
    shares = " and ".join(f"{won / count:.5f}" for won in wins)
    figure = f"{shares} in {count:,} fights: {max(errors):.1f}"
    return Result(f"{name}, odds within 4 standard errors", figure, max(errors) <= 4)


def printed(python: str, script: str, count: int) -> bytes:
    command = [python, str(Path(__file__).with_name(script)), str(count)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def duel(d20_python: str) -> Iterator[Result]:
    """We are timed by the clock and d20 by the processor, so a busy machine can only help d20."""
    took, wins = min(play(OUR_FIGHTS) for _ in range(3))
    peer = json.loads(printed(d20_python, "duel_d20.py", PEER_FIGHTS))
    ours, theirs = OUR_FIGHTS / took, PEER_FIGHTS / peer["seconds"]
    figure = f"{ours:,.0f}/s, d20 {theirs:,.0f}/s: {ours / theirs:,.0f} times"
    yield Result("duel on two cores, at least 3,000 times d20", figure, ours >= 3_000 * theirs)
    yield odds("compiled duel", wins, OUR_FIGHTS)
    yield odds("d20 duel", peer["wins"], PEER_FIGHTS)
    few, many = (float(printed(sys.executable, "duel.py", count)) for count in (10**6, 10**8))
    figure = f"{many:.0f} MB against {few:.0f} MB"
    yield Result("duel, 10^8 fights in the memory of 10^6", figure, many <= few + 5)


if __name__ == "__main__":
    play(int(sys.argv[1]))
    print(peak_megabytes())
