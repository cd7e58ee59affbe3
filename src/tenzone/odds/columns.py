"""Plain tables and bars, which look the same in a terminal and pasted as code."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from tenzone.odds.distribution import Section, percent
from tenzone.telling.harmless import harmless
from tenzone.telling.sentences import Translator
from tenzone.wording.message import say

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int = 30) -> str:
    whole, rest = divmod(round(8 * width * share), 8)
    return "█" * whole + _EIGHTHS[rest].strip()


def columns(rows: Iterable[Sequence[object]], tell: Translator, aligned: str) -> str:
    """`aligned` has `<` or `>` for each column."""
    told = [[harmless(tell(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*told, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        gap = " " * (width - cell_len(cell))
        return f"  {gap}{cell}" if side == ">" else f"  {cell}{gap}"

    return "\n".join("".join(map(padded, row, widths, aligned)).rstrip() for row in told)


def written(section: Section, tell: Translator) -> str:
    lines = ["  " * line.detail + harmless(tell(line.message)) for line in section.lines]
    return "\n".join([*lines, chart(section, tell)] if section.heading else lines)


def chart(section: Section, tell: Translator, width: int = 30) -> str:
    """Its rows, in which the likeliest gets a bar of this width."""
    top = max(row.chance for row in section.rows)
    table: list[tuple[object, ...]] = [(section.heading, say("chance"), say("at least"), "")]
    for label, chance, at_least in section.rows:
        table.append((label, percent(chance), percent(at_least), bar(chance / top, width)))
    return columns(table, tell, ">>><")
