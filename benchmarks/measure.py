"""What a benchmark reports."""

from typing import NamedTuple


class Result(NamedTuple):
    name: str
    figure: str
    met: bool | None
    """None if it has no target."""
