"""The values that pass between the stages of reading a thread."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tenzone.core.notes import Note
from tenzone.core.refusal import Refusal
from tenzone.core.refusals import unreadable_move
from tenzone.reading.markup import Quotation
from tenzone.reading.sources.parts import Remark
from tenzone.reading.threads.names import Author, Nobody
from tenzone.reading.threads.times import NO_TIME, Moment
from tenzone.wording.message import Message

Origin = Literal["typed", "chat", "forum", "marked", "bot", "whisper", "site"]
"""Where a stretch of text comes from:

- `typed`: under a plain `Name:`, or under nothing
- `chat`: under a chat's own heading, in text that someone may have added to
- `forum`: under a forum's heading, where a signature may follow
- `marked`: from a source that marks its posts, so its bounds are certain
- `bot`, `whisper`: not played, with a warning if a move is in it
- `site`: what a site prints around the posts
"""
Earlier = Sequence[tuple[Author, str]]
"""The author and text of the posts before a page."""


class Heading(NamedTuple):
    """The lines from `first` to `last`, counted from 0, which end one post and open the next."""

    first: int
    last: int
    author: Author | Nobody
    label: str = ""
    origin: Origin = "chat"
    time: Moment = NO_TIME
    rest: str = ""
    """The start of the post, if it is on the heading's last line."""
    one_line: bool = False
    """Whether the post ends with that line, as in a GDRCD chat."""
    refusal: Refusal | None = None
    kind: Hashable = None
    """Equal for all the headings that a page prints in one layout. None for a chat line."""


@dataclass
class RawPost:
    """A post that is not yet read for moves. `lines` has one item for each line of the file from
    `line` on, and skipped text leaves its lines blank."""

    author: Author | Nobody
    line: int
    lines: list[str] = field(default_factory=list)
    origin: Origin = "typed"
    label: str = ""
    """The name as it was written."""
    refusal: Refusal | None = None
    """Set if the post must be refused, whatever its moves are."""
    id: str = ""
    """The id that the source gives it, if any: see `MarkedPost.id`."""
    time: Moment = NO_TIME
    number: int | None = None
    """The site's number for it, if any. Later posts have higher ones."""
    written: str = ""
    """All that its author wrote, with any quote and signature, and none of the page around it."""
    notes: list[Note] = field(default_factory=list)
    """One for each thing that was taken out of `lines` although it could be a move."""
    skipped: Message | None = None
    """Why it is no post of the fight: it is a bystander's story, a bot's message or a whisper."""
    misplaced: Message | None = None
    """Why it seems to be out of order."""
    odd_lines: Set[int] = frozenset()
    """The lines of the file that look like a heading, but were not understood as one."""
    quoted: list[Quotation] = field(default_factory=list)
    """What was marked as a quote, and is gone from `lines`."""
    rulings: dict[int, bool] = field(default_factory=dict)
    """Which of `lines` ended a pasted ruling, and whether that ruling had its first line."""
    signature: str = ""
    """Its author's signature and profile, which are not in `lines`."""
    edited: bool = False

    @property
    def prose(self) -> str:
        return "\n".join(self.lines).rstrip()

    def refuse(self, cause: Message) -> None:
        """Have the post refused as unreadable, unless it is refused already."""
        self.refusal = self.refusal or unreadable_move(cause)

    def split_off(self, at: int, other: "RawPost") -> "RawPost":
        """Give `other`, which starts on the line `at` of this post, all that follows that line."""
        other.lines += self.lines[at + 1 :]
        first = bisect_left(self.quoted, (at, ""))
        other.quoted = [Quotation(line - at, text) for line, text in self.quoted[first:]]
        del self.quoted[first:]
        other.odd_lines, other.written = self.odd_lines, other.prose
        del self.lines[at:]
        return other


@dataclass
class Thread:
    posts: list[RawPost] = field(default_factory=list)
    """The posts to be judged, oldest first."""
    found: list[RawPost] = field(default_factory=list)
    """`posts` and the skipped posts together, in order."""
    fingerprints: list[tuple[int, str]] = field(default_factory=list)
    """The line and the fingerprint of each pasted ruling."""
    warnings: list[Remark] = field(default_factory=list)

    def warn(self, line: int, message: Message) -> None:
        self.warnings.append(Remark(line, message))
