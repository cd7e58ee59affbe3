"""Measures Tenzone's speed beside its peers, and fails if a target is missed. Run `make bench`."""

import argparse
import contextlib
import io
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import postgresql
import released
from community_pages import community
from duel import duel
from fight_files import FIGHTS, FORMS, fight_file
from limits import limits
from measure import Result
from served import table
from served_limits import served_limits
from solving import solving

from tenzone.cli.app import run
from tenzone.dice import Fast, parse
from tenzone.referee.transcript import referee

ROLLS = 50_000

# d20 writes "explodes on 6" as e6. Both sides parse once, and keep every die of each roll.
D20 = f"""
import time, d20
dice, best = d20.parse("1d8+1d6e6"), 1e9
for _ in range(5):
    start = time.process_time()
    for _ in range({ROLLS}):
        d20.roll(dice).total
    best = min(best, time.process_time() - start)
print(best)
"""


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least processor time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def dice(d20_python: str) -> Iterator[Result]:
    expression, source = parse("1d8+1d6!"), Fast(1)
    ours = seconds(lambda: [expression.roll(source).total for _ in range(ROLLS)])
    theirs = float(subprocess.run([d20_python, "-c", D20], capture_output=True, check=True).stdout)
    figure = f"{ROLLS / ours:,.0f}/s, d20 {ROLLS / theirs:,.0f}/s: {theirs / ours:.1f} times"
    yield Result("1d8+1d6!, at least 5 times d20", figure, theirs / ours >= 5)


def refereeing(text: str, times: int) -> float:
    """The mean processor time, from the file on disk to the printed rulings."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        path = Path(folder, "bench.fight")
        path.write_text(text, encoding="utf-8")
        command = ["referee", str(path), "--keep-going"]
        return seconds(lambda: [run(command) for _ in range(times)], repeats=1) / times


def tenfold(short: str, long: str) -> tuple[float, float]:
    """The long file's best time, and its ratio to the short one's.

    The two take turns and work for equally long, so a busy machine slows both alike.
    """
    pairs = [(refereeing(short, 10), refereeing(long, 1)) for _ in range(3)]
    return min(pair[1] for pair in pairs), statistics.median(b / a for a, b in pairs)


def growth() -> Iterator[Result]:
    for rules in FIGHTS:
        assert referee(fight_file(rules, 1_000)).refused == []
        _, ratio = tenfold(fight_file(rules, 1_000), fight_file(rules, 10_000))
        yield Result(f"{rules}, 10,000 posts in 12 times 1,000", f"{ratio:.1f} times", ratio <= 12)


def reading() -> Iterator[Result]:
    """Ten times the input may take twelve times as long."""
    for form in FORMS:
        short, long = (fight_file("reaction", posts, form) for posts in (300, 3_000))
        assert len(referee(short).session.log.pages) == 301
        _, ratio = tenfold(short, long)
        yield Result(f"{form}, 3,000 posts against 300", f"{ratio:.1f} times", ratio <= 12)
    for bracket in ("<", "[", "«", "<[«", "[quote]", "<strike "):
        posts = (f"Ada: {bracket * (size // len(bracket))}.\n" for size in (4_900, 49_000))
        took, ratio = tenfold(*(fight_file("reaction", 0) + post * 10 for post in posts))
        figure = f"{ratio:.1f} times, {took * 100:.0f} ms a post"
        yield Result(f"posts of only {bracket.strip()}, 49,000 against 4,900", figure, ratio <= 12)


@contextlib.contextmanager
def _postgresql() -> Iterator[str | None]:
    """The one that the tests would use, if there is one."""
    if given := os.environ.get("TENZONE_TEST_POSTGRESQL"):
        yield given
    elif programs := postgresql.programs():
        with postgresql.cluster(programs, durable=True) as address:
            yield address
    else:
        print("PostgreSQL is not installed, so only SQLite is measured.")
        yield None


def on_both_databases(suite: Callable[[str | None], Iterator[Result]]) -> Iterator[Result]:
    with _postgresql() as address:
        yield from suite(address)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--d20", required=True, help="a Python that has the d20 library")
    parser.add_argument("--released", required=True, help="a Python that has Tenzone 1.0.0")
    parser.add_argument("suites", nargs="*", help="such as dice or table; otherwise all")
    given = parser.parse_args()
    suites = {
        "refereeing": released.refereeing(given.released),
        "start-up": released.start_up(given.released),
        "cold-load": released.cold_load(given.released),
        "simulating": released.simulating(given.released),
        "compiled": released.compiled(given.released),
        "dice": dice(given.d20),
        "growth": growth(),
        "reading": reading(),
        "table": on_both_databases(table),
        "community": on_both_databases(community),
        "duel": duel(given.d20),
        "solving": solving(),
        "limits": limits(),
        "served-limits": served_limits(),
    }
    if unknown := [name for name in given.suites if name not in suites]:
        parser.error(f"there is no suite {unknown[0]}: use {', '.join(suites)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    verdicts, missed = {True: "ok", False: "MISS", None: ""}, False
    for suite in given.suites or suites:
        for name, figure, met in suites[suite]:
            print(f"{verdicts[met]:<4} {name:<56} {figure}", flush=True)
            missed |= met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
