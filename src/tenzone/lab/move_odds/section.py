"""What a front end shows of a move's odds."""

from collections.abc import Sequence
from typing import NamedTuple

from tenzone.core.lines import Line
from tenzone.lab.distribution import Row
from tenzone.wording.message import Message


class Section(NamedTuple):
    """Lines, then a chart if there are `rows`. `heading` is that of the rows' labels."""

    lines: Sequence[Line]
    heading: Message | None = None
    rows: Sequence[Row] = ()
