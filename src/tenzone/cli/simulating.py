"""What `tenzone simulate` does and prints."""

import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import Progress

from tenzone.cli.console import print_json, warn
from tenzone.lab import simulation, sweep, sweep_files
from tenzone.lab.position import Position, at_last_post, at_start
from tenzone.lab.summary import DRAW, NOT_FINISHED, Summary
from tenzone.lab.sweep import Axis
from tenzone.lab.sweep_files import PICTURES, Results
from tenzone.odds.columns import bar, columns
from tenzone.referee.transcript import Transcript
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import Mistake, Percent, one_of, say
from tenzone.wording.os_errors import cause_of

MOST_CORES = 256


class SimulationOptions(NamedTuple):
    fights: int | None
    seed: str | None
    from_start: bool
    vary: Sequence[str]
    csv: str | None
    plot: str | None
    cores: int | None
    scheduler: str | None
    json: bool


def run(request: SimulationOptions, transcript: Transcript, tell: Translator) -> None:
    """Raises Mistake."""
    _check(request)
    start = (at_start if request.from_start else at_last_post)(transcript.session.log)
    axes = [Axis.read(text) for text in request.vary]
    points = sweep.points(start, transcript.header, axes) if axes else {(): start}
    seed = secrets.token_hex(4) if request.seed is None else request.seed
    summaries, seconds = _play(request, list(points.values()), seed)
    results = dict(zip(points, summaries, strict=True))
    if request.json:
        print_json({**_as_json(axes, results), "seed": seed, "seconds": seconds})
    else:
        first = summaries[0]
        print(tell(first.heading), end="\n\n")
        if axes:
            (_print_list if len(axes) == 1 else _print_grids)(axes, results, tell)
        else:
            _print_one(first, tell)
        why = next(filter(None, (summary.why_unfinished for summary in summaries)), None)
        for remark in filter(None, (why, first.caveat)):
            print("\n" + harmless(tell(remark)))
        if request.seed is None:
            warn(tell(say("To get the same figures again, add --seed {seed}", seed=seed)))
    if request.csv:
        _write(request.csv, sweep_files.as_csv(axes, results))
    if request.plot:
        _write(request.plot, sweep_files.as_picture(axes, results, _kind(request.plot), tell))


def _kind(name: str) -> str:
    return Path(name).suffix[1:].lower()


def _check(request: SimulationOptions) -> None:
    """All that can be known before a long run."""
    for flag, number, most in (
        ("-n", request.fights, simulation.MOST_FIGHTS),
        ("--cores", request.cores, MOST_CORES),
    ):
        if number is not None and not 1 <= number <= most:
            raise Mistake(say("{flag} takes a number from 1 to {most}.", flag=flag, most=most))
    for flag, name, kinds in (("--csv", request.csv, ["csv"]), ("--plot", request.plot, PICTURES)):
        if name is None:
            continue
        if not request.vary:
            raise Mistake(say("{flag} needs --vary.", flag=flag))
        if _kind(name) not in kinds:
            ends = one_of(f".{kind}" for kind in kinds)
            raise Mistake(say("{flag} takes a name that ends in {ends}.", flag=flag, ends=ends))
        if not Path(name).parent.is_dir():
            raise Mistake(say("There is no folder {name}.", name=str(Path(name).parent)))


def _play(
    request: SimulationOptions, positions: list[Position], seed: str
) -> tuple[list[Summary], float]:
    fights = request.fights or simulation.usual_count(positions[0])
    if request.scheduler is None:
        starting = simulation.local_workers(positions[0], request.cores or simulation.cores())
    else:
        starting = simulation.cluster_workers(request.scheduler)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=fights * len(positions))
        with starting as workers:
            began, number = time.perf_counter(), simulation.seed_number(seed)
            tallies = simulation.simulate(
                positions, fights, number, workers, lambda played: progress.advance(task, played)
            )
            seconds = time.perf_counter() - began
    return list(map(Summary.of, positions, tallies)), seconds


def _write(name: str, data: bytes) -> None:
    try:
        Path(name).write_bytes(data)
    except OSError as error:
        cause = cause_of(error)
        raise Mistake(say("{file} can't be written: {cause}.", file=name, cause=cause)) from None


def _print_one(summary: Summary, tell: Translator) -> None:
    wins = [(who, s.percent, s.range, bar(s.value)) for who, s in summary.results()]
    print(columns(wins, tell, "<>><"))
    if not summary.lengths:
        return
    print("\n" + tell(say("How they end")))
    print(columns([(Percent(share), how) for how, share in summary.told_endings()], tell, "><"))
    print("\n" + tell(summary.length))
    lengths = summary.told_lengths()
    top = max(share for _, share in lengths)
    print(columns([(n, Percent(share), bar(share / top)) for n, share in lengths], tell, ">><"))


def _print_list(axes: Sequence[Axis], results: Results, tell: Translator) -> None:
    names, series = zip(*sweep_files.series(results), strict=True)
    rows: list[Sequence[object]] = [[axes[0].name, *names, "±", say("rounds")]]
    for (values, summary), *shares in zip(results.items(), *series, strict=True):
        percents = [share.percent for share in shares]
        rounds = "–" if summary.rounds is None else summary.rounds
        rows.append([*values, *percents, Percent(summary.margin), rounds])
    print(columns(rows, tell, ">" * len(rows[0])))


def _print_grids(axes: Sequence[Axis], results: Results, tell: Translator) -> None:
    (down, across), margin = axes, max(summary.margin for summary in results.values())
    for side, shares in sweep_files.series(results):
        if side is DRAW:
            continue
        at = dict(zip(results, shares, strict=True))
        rows: list[Sequence[object]] = [[f"{down.name} \\ {across.name}", *across.values]]
        for y in down.values:
            rows.append([y, *(at[y, x].percent for x in across.values)])
        title = say("Wins of {side}, within {margin}", side=side, margin=Percent(margin))
        if side is NOT_FINISHED:
            title = say("Unfinished fights, within {margin}", margin=Percent(margin))
        print(harmless(tell(title)), columns(rows, tell, ">" * len(rows[0])), sep="\n")


def _as_json(axes: Sequence[Axis], results: Results) -> dict[str, object]:
    if not axes:
        return _figures(results[()])
    names = [axis.name for axis in axes]
    return {
        "points": [
            {"values": dict(zip(names, values, strict=True)), **_figures(summary)}
            for values, summary in results.items()
        ]
    }


def _figures(summary: Summary) -> dict[str, object]:
    endings: defaultdict[tuple[str | None, str], float] = defaultdict(float)
    for (winner, ending, _), share in summary.endings.items():
        endings[winner, ending] += share
    return {
        "fights": summary.fights,
        "wins": {side: share.value for side, share in summary.wins.items()},
        "draw": summary.draw.value,
        "rounds": summary.rounds,
        "intervals": {side: share[1:] for side, share in summary.wins.items()},
        "draw_interval": summary.draw[1:],
        "unfinished": summary.unfinished.value,
        "unfinished_interval": summary.unfinished[1:],
        "endings": [
            {"winner": winner, "ending": ending, "share": share}
            for (winner, ending), share in sorted(endings.items(), key=lambda item: -item[1])
        ],
        "draws": [
            {"fates": dict(fates), "share": share}
            for (winner, _, fates), share in summary.endings.items()
            if winner is None
        ],
        "lengths": summary.lengths,
        "stand_ins": summary.stand_ins,
    }
