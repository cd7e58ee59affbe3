"""A sweep's results as a spreadsheet and as a picture."""

import csv
import io
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from tenzone.lab.summary import DRAW, NOT_FINISHED, Share, Summary
from tenzone.lab.sweep import Axis
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Results = Mapping[tuple[str, ...], Summary]
PICTURES = ("png", "svg", "pdf")
_MOST_TICKS = 12
_WINS = say("wins (%)")


def sides_of(results: Results) -> list[str]:
    return list(dict.fromkeys(side for summary in results.values() for side in summary.wins))


def series(results: Results) -> list[tuple[object, list[Share]]]:
    """Each side's share at every point; then the draw's, and the unfinished fights' if any."""
    points = results.values()
    found: list[tuple[object, list[Share]]] = [
        *((side, [point.share_of(side) for point in points]) for side in sides_of(results)),
        (DRAW, [point.draw for point in points]),
    ]
    if any(point.unfinished.value for point in points):
        found.append((NOT_FINISHED, [point.unfinished for point in points]))
    return found


def as_csv(axes: Sequence[Axis], results: Results, decimal_comma: bool = False) -> bytes:
    """With the mark that tells a spreadsheet that it is UTF-8. Where the comma is the decimal
    sign, spreadsheets expect semicolons between the cells."""

    def figure(value: float | None, digits: int) -> str:
        text = "" if value is None else str(round(value, digits))
        return text.replace(".", ",") if decimal_comma else text

    writer = csv.writer(text := io.StringIO(), delimiter=";" if decimal_comma else ",")
    sides = sides_of(results)
    columns = [f"{name}{end}" for name in (*sides, "draw") for end in ("", " low", " high")]
    names = [*(axis.name for axis in axes), *columns, "rounds", "fights", "unfinished"]
    writer.writerow(map(_cell, names))
    for values, summary in results.items():
        shares = [*map(summary.share_of, sides), summary.draw]
        figures = [figure(value, 6) for share in shares for value in share]
        rounds, unfinished = figure(summary.rounds, 4), figure(summary.unfinished.value, 6)
        writer.writerow([*map(_cell, values), *figures, rounds, summary.fights, unfinished])
    return text.getvalue().encode("utf-8-sig")


def _cell(text: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[0-9]+", text)
    return "'" * formula + harmless(text)


def as_picture(axes: Sequence[Axis], results: Results, kind: str, tell: Translator) -> bytes:
    """Lines for one value. For two, a map of the first side's wins."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(8, 5), layout="constrained")
        plot = figure.add_subplot()
        if len(axes) == 1:
            _lines(plot, results, tell)
        else:
            _map(plot, axes, results, tell)
        for scale, axis in zip((plot.xaxis, plot.yaxis), axes, strict=False):
            ticks = range(0, len(axis.values), len(axis.values) // _MOST_TICKS + 1)
            scale.set_ticks(ticks, [axis.values[tick] for tick in ticks])
            scale.set_label_text(axis.name)
        figure.savefig(picture := io.BytesIO(), format=kind, dpi=130)
    return picture.getvalue()


def _lines(plot: "Axes", results: Results, tell: Translator) -> None:
    lines, places = series(results), range(len(results))
    for _, shares in lines:
        value, low, high = ([100 * figure for figure in row] for row in zip(*shares, strict=True))
        (line,) = plot.plot(places, value, marker="o", markersize=3)
        plot.fill_between(places, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    plot.legend(plot.lines, [name if isinstance(name, str) else tell(name) for name, _ in lines])
    plot.set(ylim=(0, 100), ylabel=tell(_WINS))
    plot.grid(alpha=0.3)


def _map(plot: "Axes", axes: Sequence[Axis], results: Results, tell: Translator) -> None:
    (across, up), side = axes, sides_of(results)[0]
    rows = [[100 * results[x, y].share_of(side).value for x in across.values] for y in up.values]
    image = plot.imshow(rows, origin="lower", aspect="auto", vmin=0, vmax=100, cmap="RdBu")
    plot.figure.colorbar(image, label=f"{side} · {tell(_WINS)}")
    if max(len(across.values), len(up.values)) <= _MOST_TICKS:
        for y, row in enumerate(rows):
            for x, wins in enumerate(row):
                ink = "black" if 20 < wins < 80 else "white"
                plot.text(x, y, f"{wins:.0f}", ha="center", va="center", color=ink)
