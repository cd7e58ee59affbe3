"""Processing a long text in stretches, so that other Python threads get a turn.

No other thread runs during one call of a string method or a regular expression. Over a paste of 50
MB that takes seconds, in which a server would answer nobody.
"""

import re
from collections.abc import Callable, Iterator

STRETCH = 65_536
"""In characters. It is more than a post may hold."""

_GAP = re.compile(r"(?<=[ \n])")


def stretches(text: str) -> Iterator[str]:
    """Each ends in a space or a line break, unless a word is longer than `STRETCH`."""
    start = 0
    while start < len(text):
        gap = _GAP.search(text, start + STRETCH, start + 2 * STRETCH)
        end = gap.start() if gap else start + 2 * STRETCH
        yield text[start:end]
        start = end


def by_stretches(change: Callable[[str], str], text: str) -> str:
    """`change(text)`, for a change that never looks past a space or a line break."""
    if len(text) <= STRETCH:
        return change(text)
    return "".join([change(stretch) for stretch in stretches(text)])


def matches(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """`pattern.finditer(text)`, for matches that are not empty and fit in a `STRETCH`."""
    start = 0
    while start < len(text):
        end = start + STRETCH
        for found in pattern.finditer(text, start, end + STRETCH):
            if found.start() >= end:
                break
            start = found.end()
            yield found
        start = max(start, end)


def first_match(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    return pattern.search(text) if len(text) <= STRETCH else next(matches(pattern, text), None)
