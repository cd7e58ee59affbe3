"""What a benchmark reports."""

from typing import NamedTuple


class Result(NamedTuple):
    name: str
    figure: str
    met: bool
