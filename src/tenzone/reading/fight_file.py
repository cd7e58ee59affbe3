"""A fight file: a header between two lines of dashes, then the thread."""

import re
from typing import NamedTuple

from tenzone.reading.files import plain_lines, within_limit
from tenzone.wording.patterns import regex

# Phones and word processors turn three hyphens into a dash.
_FENCE = regex(r"^(?:-{3,}+|-*+[–—][-–—]*+)[^\S\n]*$", re.MULTILINE)
_PREAMBLE = regex(r"(?:[^\S\n]*(?:#.*)?\n)*+[^\S\n]*")


class FightFile(NamedTuple):
    header: str
    header_line: int
    thread: str
    thread_line: int
    closed: bool
    """Whether the header's closing line is there."""


def split(text: str) -> FightFile:
    """Raises Unreadable. The header's opening line may be left out."""
    within_limit(len(text))
    text = plain_lines(text)
    preamble = _PREAMBLE.match(text)
    assert preamble
    opening = _FENCE.match(text, text.rfind("\n", 0, preamble.end()) + 1)
    start = opening.end() + 1 if opening else 0
    closing = _FENCE.search(text, start)
    end, resume = (closing.start(), closing.end() + 1) if closing else (len(text), len(text))
    return FightFile(
        header=text[start:end],
        header_line=text.count("\n", 0, start) + 1,
        thread=text[resume:],
        thread_line=text.count("\n", 0, resume) + 1,
        closed=closing is not None,
    )
