"""The same work under this checkout and under release 1.0.0, which take turns at it.

Both are used only as their manuals show, through the command line and the HTTP API.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from fight_files import FIGHTS, fight_file
from measure import Result, peak_megabytes
from served import UNLIMITED, exchange, request, server

T = TypeVar("T")
EXAMPLES = Path(__file__).parent.parent / "examples"
REFERENCE = EXAMPLES / "lab" / "reference.fight"
TURNS, POSTS, STARTS, FIGHTS_PLAYED, DUELS_PLAYED = 3, 10_000, 11, 200, 30_000_000
NO_SLOWER = 0.95
"""Two runs of the same code differ by about this much."""

_REFEREEING = """
import contextlib, io, sys, time
from tenzone.cli.app import run
for path in sys.argv[1:]:
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        assert run(["referee", path, "--keep-going"]) == 0
print(time.process_time() - start)
"""


def printed(python: str, *arguments: object) -> str:
    own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment = os.environ if python == sys.executable else own
    command = [python, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode()


def in_turns(old: str, work: Callable[[str], T], turns: int) -> tuple[list[T], list[T]]:
    """Our results and the release's, so that a busy machine slows both alike."""
    pairs = [(work(sys.executable), work(old)) for _ in range(turns)]
    return [ours for ours, _ in pairs], [theirs for _, theirs in pairs]


def faster(
    name: str,
    target: float,
    ours: list[float],
    theirs: list[float],
    more: str = "",
    met: bool = True,
) -> Result:
    """Given the seconds of each turn. The ratio is the median turn's."""
    ratios = [b / a for a, b in zip(ours, theirs, strict=True)]
    ratio, seconds = statistics.median(ratios), map(statistics.median, (ours, theirs))
    figure = "{:.2f} s against {:.2f}".format(*seconds)
    figure += f": {ratio:.2f} times ({min(ratios):.2f} to {max(ratios):.2f}){more}"
    wanted = "no slower than" if target == NO_SLOWER else f"{target:g} times"
    return Result(f"{name}, {wanted} 1.0.0", figure, met and ratio >= target)


def wall_time(python: str, *arguments: object) -> float:
    start = time.perf_counter()
    printed(python, "-m", "tenzone", *arguments)
    return time.perf_counter() - start


def refereeing(old: str) -> Iterator[Result]:
    """In processor time, from the file on disk to the printed rulings, after a short fight."""
    with tempfile.TemporaryDirectory() as folder:
        for rules in FIGHTS:
            files = Path(folder, "short.fight"), Path(folder, "long.fight")
            for path, posts in zip(files, (4, POSTS), strict=True):
                path.write_text(fight_file(rules, posts), "utf-8")
            times = in_turns(
                old, lambda python, f=files: float(printed(python, "-c", _REFEREEING, *f)), TURNS
            )
            yield faster(f"{POSTS:,} posts of {rules}", 2, *times)


def start_up(old: str) -> Iterator[Result]:
    for rules in FIGHTS:
        command = "referee", EXAMPLES / f"{rules}.fight"
        ours, theirs = in_turns(old, lambda python, c=command: wall_time(python, *c), 1 + STARTS)
        yield faster(f"the {rules} example, whole process", 1.5, ours[1:], theirs[1:])


def _simulated(
    old: str, file: Path, count: int, cores: int
) -> tuple[list[float], list[float], bool]:
    """The seconds of play, and whether the two agree in all that the release reports."""
    command = (
        "-m",
        "tenzone",
        "simulate",
        file,
        "-n",
        count,
        "--seed",
        1,
        "--cores",
        cores,
        "--json",
    )
    ours, theirs = in_turns(old, lambda python: json.loads(printed(python, *command)), TURNS)
    same = all(ours[0][key] == theirs[0][key] for key in ("wins", "draw", "rounds", "lengths"))
    return [run["seconds"] for run in ours], [run["seconds"] for run in theirs], same


def simulating(old: str) -> Iterator[Result]:
    """Each system plays the release's starter file, on one core."""
    with tempfile.TemporaryDirectory() as folder:
        for rules in ("limit", "reaction", "wounds"):
            starter = printed(old, "-m", "tenzone", "new", rules, "--lang", "en")
            (file := Path(folder, "starter.fight")).write_text(starter, "utf-8")
            *times, same = _simulated(old, file, FIGHTS_PLAYED, cores=1)
            results = ", the same results" if same else ", OTHER results"
            yield faster(f"{FIGHTS_PLAYED} fights of {rules}", 3, *times, results, same)


def compiled(old: str) -> Iterator[Result]:
    """Each is run once first, which compiles it."""
    _simulated(old, REFERENCE, 1_000, cores=2)
    *times, same = _simulated(old, REFERENCE, DUELS_PLAYED, cores=2)
    yield faster("the compiled duel", NO_SLOWER, *times, met=same)
    ours, theirs = in_turns(old, lambda python: wall_time(python, "solve", REFERENCE), 1 + TURNS)
    yield faster("the solver, whole process", NO_SLOWER, ours[1:], theirs[1:])


def _stored(python: str, db: str) -> list[str]:
    """The master's tokens of a short fight and of a long one."""
    with server(python, "-m", "tenzone", "serve", "--port", "0", "--db", db, *UNLIMITED) as (
        port,
        _,
    ):
        made = [request("fights", "", {"fight": fight_file("reaction", n)}) for n in (4, POSTS)]
        answers = asyncio.run(exchange(port, made))
    return [json.loads(body)["links"][0]["token"] for _, body in answers]


def _first_post(python: str, db: str, tokens: list[str]) -> tuple[float, float]:
    """The seconds that a new server takes over the long fight, and the megabytes that it grows."""
    with server(python, "-m", "tenzone", "serve", "--port", "0", "--db", db) as (port, process):
        found = []
        for token in tokens:
            ((took, body),) = asyncio.run(
                exchange(port, [request("posts", token, {"text": "Rain."})])
            )
            assert json.loads(body)["accepted"], body
            found.append((took, peak_megabytes(process)))
    return found[1][0], found[1][1] - found[0][1]


def cold_load(old: str) -> Iterator[Result]:
    """It reads memory from /proc, so it needs Linux."""
    with tempfile.TemporaryDirectory() as folder:
        dbs = {python: f"{folder}/{n}" for n, python in enumerate((sys.executable, old))}
        tokens = {python: _stored(python, db) for python, db in dbs.items()}
        runs = in_turns(old, lambda python: _first_post(python, dbs[python], tokens[python]), TURNS)
    ours, theirs = (statistics.median(megabytes for _, megabytes in own) for own in runs)
    times = [[took for took, _ in own] for own in runs]
    memory = f", {ours:.0f} MB against {theirs:.0f}"
    yield faster(f"a cold load of {POSTS:,} posts", 2, *times, memory, ours <= theirs)
