"""A signature under a post, which may list techniques or quote a motto in brackets."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import dropwhile

from tenzone.core.moves import End, Yield
from tenzone.core.notes import Note
from tenzone.reading.markup import without_formatting
from tenzone.reading.post import PostReader
from tenzone.reading.threads.names import NOBODY, Author
from tenzone.reading.threads.page_words import is_a_sentence
from tenzone.reading.threads.raw import Earlier, RawPost
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import shorten, squeezed

# What phpBB and Forumactif print, and what Invision and ForumFree do.
_FORUM_MARKS = ("_" * 17, "-" * 20)
_TYPED_MARK = "--"
_DIVIDER = regex(r"\s*(?:[_=~*–—─━-] ?){3,200}\s*|\s*\[hr\]\s*")
_ENDS_A_SENTENCE = regex(r"[^\W\d_] ?<[^<>]*>\W*$")
_LONGEST = 12
"""Lines in a signature that has no mark."""


def drop_signatures(posts: Sequence[RawPost], earlier: Earlier, reader: PostReader) -> None:
    """Moves each post's signature out of its lines. One that holds a move gets a note, once."""
    by_author: dict[Author, list[RawPost]] = defaultdict(list)
    for post in posts:
        if post.label and post.origin in ("forum", "typed") and (mark := _mark(post)) is not None:
            _cut(post, mark)
        if post.label and post.author is not NOBODY:
            by_author[post.author].append(post)
    before: dict[Author, list[str]] = defaultdict(list)
    for author, text in earlier:
        before[author].append(text)
    for author, own in by_author.items():
        _RepeatedEndings(own, before[author], reader).drop()
        told: set[str] = set()
        for post in own:
            if post.signature and post.signature not in told:
                told.add(post.signature)
                moved = filter(reader.holds_a_move, post.signature.split("\n"))
                if line := next(moved, None):
                    at = post.prose.count("\n") + 1
                    post.notes.append(Note("signature", shorten(line.strip(), 80), at))


def _mark(post: RawPost) -> int | None:
    """The line that opens a signature. A player may draw one too, but the forum's comes last."""
    forums = [at for at, line in enumerate(post.lines) if line.strip() in _FORUM_MARKS]
    typed = (at for at, line in enumerate(post.lines) if line.strip() == _TYPED_MARK)
    return forums[-1] if forums else next(typed, None)


def _cut(post: RawPost, start: int) -> None:
    post.signature = "\n".join([*post.lines[start:], post.signature]).strip()
    del post.lines[start:]


def _last_lines(lines: Sequence[str]) -> list[int]:
    """The last lines with text, going up. Never the first, since a signature has a post above
    it."""
    return [at for at, line in enumerate(lines) if line.strip()][:0:-1][:_LONGEST]


class _RepeatedEndings:
    """Finds one author's unmarked signature: the lines that end several of their posts."""

    def __init__(
        self, posts: Sequence[RawPost], earlier: Sequence[str], reader: PostReader
    ) -> None:
        self._reader = reader
        self._posts = [post for post in posts if not post.signature or post.origin != "marked"]
        self._texts = [list(post.lines) for post in self._posts]
        self._texts += [text.split("\n") for text in earlier]
        self._count = sum(bool(post.prose) for post in self._posts) + len(earlier)

    def drop(self) -> None:
        """The second pass finds a signature that has an unknown site's buttons under it."""
        self._drop_repeated(_last_lines)
        self._drop_repeated(self._up_to_the_last_story)
        for post in self._posts:
            if post.origin == "forum" and not post.signature:
                self._ask_if_suspect(post, self._up_to_the_last_story(post.lines))

    def _up_to_the_last_story(self, lines: Sequence[str]) -> list[int]:
        def is_bare(at: int) -> bool:
            return not (is_a_sentence(lines[at].strip()) or self._reader.holds_a_move(lines[at]))

        return list(dropwhile(is_bare, _last_lines(lines)))

    def _drop_repeated(self, tail_of: Callable[[Sequence[str]], list[int]]) -> None:
        texts = self._texts
        tails = [tail_of(lines) for lines in texts]
        copies = [
            tuple(squeezed(lines[at]) for at in tail)
            for lines, tail in zip(texts, tails, strict=True)
        ]
        seen = Counter(copy[: length + 1] for copy in copies for length in range(len(copy)))
        for post, tail, copy in zip(self._posts, tails, copies, strict=False):
            if (times := seen[copy[:1]]) > 1 and tail[0] < len(post.lines):
                length = sum(seen[copy[: n + 1]] == times for n in range(len(copy)))
                self._cut_if_a_signature(post, tail[:length], always=times == self._count)

    def _cut_if_a_signature(self, post: RawPost, tail: Sequence[int], always: bool) -> None:
        """Cut off a repeated ending, unless it is a summary. `tail` is its lines, going up."""
        reader, start = self._reader, None
        for at in tail:
            line = post.lines[at]
            if reader.story_length(line) or self._is_final(line):
                start = at
            elif reader.holds_a_move(line) and (start is not None or "<" in line or ":" in line):
                break
        if start is None:
            return
        moved = [line for line in post.lines[start:] if reader.holds_a_move(line)]
        other_moves = reader.holds_a_move("\n".join(post.lines[:start]))
        signs = post.origin == "forum" and always
        if signs or (moved and (other_moves or not any("<" in line for line in moved))):
            _cut(post, start)
        elif moved:
            self._ask(post, moved[0])

    def _ask_if_suspect(self, post: RawPost, tail: Sequence[int]) -> None:
        """Refuse a post whose last move may be a signature's: one that is not in `< >` under a
        dividing line, or one in the story that ends an author's only post."""
        reader = self._reader
        divider = next((at for at in reversed(tail) if _DIVIDER.fullmatch(post.lines[at])), None)
        for place, at in enumerate(tail):
            line = post.lines[at]
            if not reader.holds_a_move(line):
                continue
            angled = "<" in without_formatting(line)
            told = self._count == 1 and place < 3 and reader.story_length(line)
            above = "\n".join(post.lines[:at])
            if told and self._is_final(line):
                suspect = not angled or bool(_ENDS_A_SENTENCE.search(line))
            elif told and not angled and "<" in above and reader.holds_a_move(above):
                suspect = True
            else:
                below = divider is not None and at > divider
                suspect = below and not angled and ("[" in line or "«" in line)
            if suspect:
                self._ask(post, line)

    def _is_final(self, line: str) -> bool:
        """Whether it has a move that nobody makes twice."""
        moves = self._reader.read(None, line).post.moves if self._reader.holds_a_move(line) else ()
        return any(isinstance(move, Yield | End) for move in moves)

    def _ask(self, post: RawPost, line: str) -> None:
        message = say(
            "“{text}” may be part of a signature. If it is, put a line of “--” above it, in every "
            "post that has it. If it is a move, write it in angle brackets on a line of its own.",
            text=shorten(line.strip(), 60),
        )
        post.refuse(message)
