"""What a benchmark reports."""

from pathlib import Path
from typing import NamedTuple


class Result(NamedTuple):
    name: str
    figure: str
    met: bool | None
    """None if it has no target."""


def peak_megabytes(process: int | str = "self") -> float:
    """The most memory that a running process has held. It needs Linux, where getrusage would count
    the parent's memory from before the exec."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 2**10
