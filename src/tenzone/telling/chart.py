"""Life over the rounds, and shares over a sweep, laid out for an SVG drawing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tenzone.core import events as ev
from tenzone.core.log import Log
from tenzone.core.state import LATER, AnyState

WIDTH, HEIGHT = 480, 240
LEFT, RIGHT, TOP, BOTTOM = 44, 464, 14, 200

_MOST_POINTS = 400
_LETTER = 12
"""The width of one in a label."""


class Series(NamedTuple):
    name: str
    last: int
    points: list[tuple[float, float]]


class Chart(NamedTuple):
    series: list[Series]
    rounds: list[tuple[int, float]]
    """Each labelled round, and its x."""
    levels: list[tuple[int, float]]
    """Each labelled level, and its y."""


def life_by_round(log: Log[AnyState]) -> dict[int, dict[str, int]]:
    """As each round ended, and for the last one as it stands. Round 0 is the start."""
    rounds: dict[int, AnyState] = {}
    state = log.pages[0].state
    for page in log.pages:
        for event in page.entry.events:
            if type(event) is ev.Undone:
                break
            state = event.record(state)
            if type(event) in (ev.Opened, ev.RoundEnded):
                rounds[state.round] = state
        state = page.state
    # A round that has only just begun has nothing new to show.
    if state.over or not state.round or _life(log, state) != _life(log, rounds[state.round - 1]):
        rounds[state.round] = state
    else:
        rounds.pop(state.round, None)
    return {n: _life(log, rounds[n]) for n in sorted(rounds) if n <= state.round}


def _life(log: Log[AnyState], state: AnyState) -> dict[str, int]:
    return {f.name: log.system.life(f) for f in state.fighters.values() if f.out != LATER}


def chart(log: Log[AnyState]) -> Chart:
    life = life_by_round(log)
    last = max(1, *life)
    shown = [n for n in life if n % math.ceil(last / _MOST_POINTS) == 0 or n == max(life)]
    values = [value for number in shown for value in life[number].values()]
    low, high = min(0, *values), max(1, *values)

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * number / last, 1)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 1)

    series = [
        Series(name, final, [(x(n), y(life[n][name])) for n in shown if name in life[n]])
        for name, final in life[max(life)].items()
    ]
    return Chart(
        series, [(n, x(n)) for n in _ticks(0, last, 10)], [(v, y(v)) for v in _ticks(low, high, 5)]
    )


class SharesChart(NamedTuple):
    lines: list[list[tuple[float, float]]]
    bands: list[list[tuple[float, float]]]
    """For each line, the outline of its range."""
    labels: list[tuple[str, float]]
    """As many of the values as fit, each with its x."""
    levels: list[tuple[int, float]]
    """Each labelled percentage, and its y."""


def shares_chart(
    values: Sequence[str], series: Sequence[Sequence[tuple[float, float, float]]]
) -> SharesChart:
    """Each series has a share, and the two ends of its range, for each of two or more values."""
    left, right = LEFT + 20, RIGHT - 16
    xs = [round(left + (right - left) * at / (len(values) - 1), 1) for at in range(len(values))]

    def y(share: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    def line(shares: Sequence[tuple[float, ...]], part: int) -> list[tuple[float, float]]:
        return [(x, y(share[part])) for x, share in zip(xs, shares, strict=True)]

    every = math.ceil(_LETTER * (max(map(len, values)) + 1) / (xs[1] - xs[0]))
    return SharesChart(
        [line(shares, 0) for shares in series],
        [line(shares, 1) + line(shares, 2)[::-1] for shares in series],
        list(zip(values, xs, strict=True))[::every],
        [(level, y(level / 100)) for level in range(0, 101, 25)],
    )


def _ticks(low: int, high: int, most: int) -> range:
    """Round numbers: steps of 1, 2 or 5 times a power of ten."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    return range(math.ceil(low / step) * step, high + 1, step)
