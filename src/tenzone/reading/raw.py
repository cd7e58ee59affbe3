"""A thread on its way from lines of text to posts."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tenzone.core.refusal import Refusal
from tenzone.reading.names import Author, Nobody
from tenzone.wording.message import Message

Origin = Literal["typed", "chat", "forum", "copied", "export", "bot", "whisper", "furniture"]
"""Where a stretch of text comes from:

- `typed`: under a plain `Name:`, or under nothing
- `chat`: under a chat's own heading, in text that someone may have added to
- `forum`: the same from a forum, where a signature may follow
- `copied`: the same from Discord, which drops the marks of a quote when it is copied
- `export`: a row of a CSV or HTML log, whose bounds are certain
- `bot`, `whisper`: not played, with a warning if a move is in it
- `furniture`: an exporter's opening banner
"""


@dataclass
class RawPost:
    """`lines` has one item for each line of the file from `line` on, blank if it is skipped."""

    author: Author | Nobody
    line: int
    lines: list[str] = field(default_factory=list)
    origin: Origin = "typed"
    label: str = ""
    """The name as it was written."""
    refusal: Refusal | None = None
    """Why it is refused whatever its moves are."""

    @property
    def prose(self) -> str:
        return "\n".join(self.lines).rstrip()


Part = RawPost | tuple[int, str]
"""A row of a log; or other text, with its first line."""


class Remark(NamedTuple):
    line: int | None
    message: Message


@dataclass
class Thread:
    posts: list[RawPost] = field(default_factory=list)
    fingerprints: list[tuple[int, str]] = field(default_factory=list)
    """The line and the fingerprint of each pasted ruling."""
    warnings: list[Remark] = field(default_factory=list)

    def warn(self, line: int, message: Message) -> None:
        self.warnings.append(Remark(line, message))
