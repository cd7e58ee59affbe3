"""A chart of chances, in text."""

from collections.abc import Sequence

from tenzone.lab.distribution import Row, percent
from tenzone.telling.sentences import Teller
from tenzone.wording.message import Message, say

LONGEST_BAR = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar_chart(heading: Message, rows: Sequence[Row], tell: Teller) -> list[str]:
    """The likeliest row gets the longest bar."""
    table = [[tell(heading), tell(say("chance")), tell(say("at least"))]]
    table += [[tell(r.label), tell(percent(r.chance)), tell(percent(r.at_least))] for r in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    likeliest = max(row.chance for row in rows)
    bars = ["", *(_bar(row.chance / likeliest) for row in rows)]
    return [
        "  ".join([*map(str.rjust, cells, widths), bar]).rstrip()
        for cells, bar in zip(table, bars, strict=True)
    ]


def _bar(share: float) -> str:
    whole, part = divmod(round(share * LONGEST_BAR * 8), 8)
    return "█" * whole + _EIGHTHS[part]
