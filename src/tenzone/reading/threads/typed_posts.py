"""The posts that start with `Name:`, in a typed thread or in a pasted page."""

from collections.abc import Iterator
from typing import NamedTuple

from tenzone.core.parsers import LONGEST_NAME
from tenzone.reading.post import PostReader
from tenzone.reading.threads.names import NOBODY, Author, Posters
from tenzone.reading.threads.raw import RawPost, Thread
from tenzone.wording.message import say
from tenzone.wording.patterns import regex

_PLACE = regex(r"\s*(?:\([^()]{0,60}\)|\[[^\[\]]{0,60}\]),?\s*$")
_CLOSING_MARKS = regex(r"(?:\*\*|__|\[/\w+\]|</\w+>)*\s*")
_SPEECH_OR_FIGURES = regex(r"[«\"“—–-]|[^.!?]*\d[^.!?]*$")
_MOST_NAMES = 200


class TypedHeading(NamedTuple):
    author: Author
    label: str
    rest: str


def typed(line: str, posters: Posters) -> TypedHeading | None:
    """The poster's `Name:` that starts the line, if there is one.

    The name may hold a colon, be in bold, or have `[a place]` or `| a clan` after it.
    """
    colon = min(len(line), 2 * LONGEST_NAME)
    if ":" not in line or line.lstrip().startswith(">"):
        return None
    while (colon := line.rfind(":", 0, colon)) > 0:
        label = line[:colon]
        if label[-1].isdecimal() and line[colon + 1 : colon + 3].isdecimal():
            continue
        for name in (label, _PLACE.sub("", label)) if "(" in label or "[" in label else (label,):
            find = posters.find_in_label if name.count("|") == 1 else posters.find_decorated
            if (author := find(name)) is not NOBODY:
                marks = _CLOSING_MARKS.match(line, colon + 1)
                assert marks
                return TypedHeading(author, name, line[marks.end() :])
    return None


class TypedPostSplitter:
    """In a pasted message, another poster's `Name:` may be prose, a quote, a forgery, or a post
    that the master typed in. So it starts a post only where it is clearly set apart."""

    def __init__(self, posters: Posters, reader: PostReader, thread: Thread) -> None:
        self._posters, self._reader, self._thread = posters, reader, thread

    def beside(self, section: RawPost, is_last: bool) -> list[RawPost]:
        """The section, then the typed posts that follow it. Under a site's heading, the first of
        those needs two blank lines above it, or one at the end of the thread."""
        starts = self._starts(section)
        if section.origin != "typed":
            gap = 1 if is_last else 2
            apart = (
                n for n, (at, start) in enumerate(starts) if self._is_apart(section, at, start, gap)
            )
            starts = starts[next(apart, len(starts)) :]
            while starts and self._is_a_players(section, starts[0][1]):
                del starts[0]
            if starts and section.author not in (None, NOBODY, starts[0][1].author):
                at, start = starts[0]
                added = say(
                    "This line is read as a post by {name}, not by {owner}.",
                    name=start.author or self._posters.master,
                    owner=section.author,
                )
                self._thread.warn(section.line + at, added)
        return self._cut(section, starts)

    def _is_a_players(self, section: RawPost, start: TypedHeading) -> bool:
        """Whether a player writes for a summon, which `inside` splits off."""
        return isinstance(section.author, str) and self._posters.is_summon(start.author)

    def _is_apart(self, section: RawPost, at: int, start: TypedHeading, gap: int) -> bool:
        """Whether `gap` blank lines precede it. Discourse's lone `Name:` opens a quote instead."""
        blank = at > gap and not "".join(section.lines[at - gap : at]).strip()
        quotes = section.origin == "forum" and not start.rest.strip()
        return blank and not quotes and section.origin != "marked"

    def inside(self, post: RawPost) -> Iterator[RawPost]:
        """Split one message into posts: the master may post for anyone, and a player twice or for
        a summon. That post keeps its player and its `Wolf:`, so that the referee checks both."""
        if post.origin == "typed" or post.author is NOBODY:
            yield post
            return
        own = []
        for nth, (at, start) in enumerate(self._starts(post)):
            if post.author in (None, start.author):
                own.append((at, start))
            elif nth < _MOST_NAMES and self._is_for_a_summon(post, at, start):
                own.append((at, TypedHeading(post.author, post.label, post.lines[at])))
        for part in self._cut(post, own):
            for at, start in self._starts(part)[:_MOST_NAMES] if part.author == post.author else ():
                if not self._posters.is_summon(start.author):
                    self._ask_about_a_move(part, at, start)
            yield part

    def others_moving(self, post: RawPost) -> Iterator[tuple[int, TypedHeading]]:
        """Each other poster's `Name:` in a message that has a move under it, with its line."""
        for at, start in self._starts(post)[:_MOST_NAMES]:
            if start.author != post.author and self._heads_a_move(post, at, start):
                yield at, start

    def _is_for_a_summon(self, post: RawPost, at: int, start: TypedHeading) -> bool:
        return self._posters.is_summon(start.author) and self._heads_a_move(post, at, start)

    def _heads_a_move(self, post: RawPost, at: int, start: TypedHeading) -> bool:
        """Dialogue or figures end with their line, and anything else may run to the post's end."""
        own = post.origin == "marked" or _SPEECH_OR_FIGURES.match(start.rest[:200])
        under = [] if own else post.lines[at + 1 :]
        return self._reader.holds_a_move("\n".join([start.rest, *under]))

    def _ask_about_a_move(self, post: RawPost, at: int, start: TypedHeading) -> None:
        """Refuse a post that has a move under another's name."""
        if not self._heads_a_move(post, at, start):
            return
        message = say(
            "This move stands under the name of {name}, inside a message by {owner}. "
            "If it is a post of its own, put two blank lines before it.",
            name=start.author or self._posters.master,
            owner=post.author,
        )
        post.refuse(message)

    def _starts(self, section: RawPost) -> list[tuple[int, TypedHeading]]:
        found = ((at, typed(line, self._posters)) for at, line in enumerate(section.lines))
        return [(at, start) for at, start in found if start]

    def _cut(self, section: RawPost, starts: list[tuple[int, TypedHeading]]) -> list[RawPost]:
        posts = [
            section.split_off(
                at, RawPost(start.author, section.line + at, [start.rest], "typed", start.label)
            )
            for at, start in reversed(starts)
        ]
        return [section, *reversed(posts)]
