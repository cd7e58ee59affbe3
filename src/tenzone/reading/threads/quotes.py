"""Removing what a post only repeats: quotes, and our own rulings where they were pasted back.

Most quotes lose their marks when a page is copied.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tenzone.core.markers import MARKER
from tenzone.core.notes import Note
from tenzone.core.refusals import unreadable_move
from tenzone.reading import markup
from tenzone.reading.markup import excerpt
from tenzone.reading.post import LONGEST_POST, PostReader
from tenzone.reading.tags.labels import is_label
from tenzone.reading.threads.names import NOBODY, Author, Nobody, Posters
from tenzone.reading.threads.page_words import is_a_sentence
from tenzone.reading.threads.raw import Earlier, RawPost, Thread
from tenzone.reading.threads.times import stamps_in
from tenzone.wording.message import say
from tenzone.wording.patterns import regex
from tenzone.wording.words import key, shorten, squeezed

_RECENT_POSTS = 30
_MOST_QUOTES = 20
_LONGEST_QUOTE = 200
"""In lines."""
_LONGEST_INTRO = 120
_LONG_ENOUGH = 25
"""Two players may both write “He waits.”, but not this many letters of story."""

_SAYS = r"(?:wrote|said|a écrit|a dit|ha scritto|ha detto|scrisse|schrieb|escribió|hat geschrieben)"
_INTRO = regex(
    rf"\s*(?:(?=[^:]{{0,200}}+:)(?P<name>[^<«]{{1,120}}?) (?P<verb>{_SAYS})"
    r"(?: (?:on|le|il) [^<«]{1,40}?\d\d(?: ?[ap]m)?)?\s?:(?!\d)"
    r"|(?-i:CITAZIONE|QUOTE|Quote:?|[Cc]itation ?:|[Cc]itazione ?:)"
    r"(?: ?\([^@\n]{1,100}@[^()]{0,40}\)|\s*$)"
    r"|(?:quote from|citazione d[ai]|citation de|(?:quote )?originally posted by"
    r"|originariamente (?:scritto|inviato) da)\b[^<«\[]{1,100}$"
    r"|\**\[?(?:reply(?:ing)? to|in risposta a|en réponse à)\b[^:<«]{0,60}:(?:\]\([^()]*\))?\**)",
    re.IGNORECASE,
)
_INEXACT = say(
    "This quote doesn't repeat an earlier post exactly, so its moves can't be told "
    "from the post's own. Delete the quote."
)
_FIRST_WORD = regex(r"[\W_]*[^\W_]*")
_Ruling = tuple[int | None, int, str | None]
"""A pasted ruling's first line, last line and fingerprint. A missing marker gives None."""


def opens_a_quote(line: str) -> bool:
    return bool(_INTRO.match(line))


class _EarlierPost:
    def __init__(self, author: Author | Nobody, prose: str) -> None:
        self.author, self.prose = author, prose

    @cached_property
    def text(self) -> str:
        return squeezed(self.prose[:LONGEST_POST])

    @cached_property
    def tagged(self) -> list[tuple[str, str]]:
        """The lines that may have a tag, as they are and squeezed."""
        lines = self.prose[:LONGEST_POST].split("\n")
        tagged = [line for line in lines if "<" in line or "[" in line]
        return [(line, squeezed(line)) for line in tagged[:_MOST_QUOTES]]


class _Intro(NamedTuple):
    """What may introduce a quote, and the rest of its line."""

    rest: str
    author: Author | Nobody
    """Who is quoted, if that is all that shows it to be a quote."""
    certain: bool = False


class _Run(NamedTuple):
    """How many lines repeat an earlier post, and what that post has after them."""

    length: int = 0
    after: str = ""


_NO_RUN = _Run()


class QuoteRemover:
    """Blanks the lines that repeat an earlier post. Call `drop`, then `remember`, for each post."""

    def __init__(self, posters: Posters, reader: PostReader, earlier: Earlier) -> None:
        self._posters, self._reader = posters, reader
        self._recent = deque((_EarlierPost(*post) for post in earlier), maxlen=_RECENT_POSTS)
        self._unindexed = [source.prose for source in self._recent]
        self._tags: set[tuple[str, ...]] = set()

    def drop(self, post: RawPost) -> None:
        text, marked = markup.without_quotes("\n".join(post.lines))
        post.lines = text.split("\n")
        for quote in [*post.quoted, *marked]:
            self._note_if_new(post, *quote)
        filled = [at for at, line in enumerate(post.lines) if line.strip()]
        quotes = 0
        for place, at in enumerate(filled if len(text) <= LONGEST_POST else ()):
            line = post.lines[at]
            near = place <= _LONGEST_QUOTE or opens_a_quote(line)
            if line and near and quotes < _MOST_QUOTES and (intro := self._intro(line)):
                quotes += self._drop_introduced(post, filled[place : place + _LONGEST_QUOTE], intro)
        others = [source for source in self._recent if source.author != post.author]
        self._drop_echoes(post, [at for at in filled if post.lines[at].strip()], others)
        self._ask_about_embedded(post, others)

    def remember(self, post: RawPost) -> None:
        if prose := post.prose:
            self._recent.append(_EarlierPost(post.author, prose))
            self._unindexed.append(prose)

    def _note_if_new(self, post: RawPost, line: int, quote: str) -> None:
        """Some players use a quote box to frame their own move. It isn't played, so say so."""
        if tags := self._reader.tags(quote):
            self._tags.update(
                key(tag) for prose in self._unindexed for tag in self._reader.tags(prose)
            )
            self._unindexed.clear()
            if new := [tag for tag in tags if key(tag) not in self._tags]:
                post.notes.append(Note("quoted", excerpt(new[0]), line))

    def _intro(self, line: str) -> _Intro | None:
        """What introduces a quote on this line: a site's usual words, or just a poster's name.
        Discord and Discourse give only the name, and Flarum goes on in the same line."""
        if usual := _INTRO.match(line):
            return _Intro(_without_its_date(line[usual.end() :]), NOBODY, self._is_site_text(usual))
        head = line[:_LONGEST_INTRO]
        brief = len(line) < _LONGEST_INTRO and not is_a_sentence(line)
        # In a sentence with no colon, only a name at the very start can introduce a quote.
        opening = None if brief or ": " in head else _FIRST_WORD.match(head)
        if not self._posters.may_be_in(opening[0] if opening else head):
            return None
        if not (named := next(self._posters.mentions(head), None)):
            return None
        author, start, end = named
        if brief and not self._reader.holds_a_move(line):
            return _Intro("", author)
        colon = line.find(": ", end, _LONGEST_INTRO) + 1
        if colon and self._reader.holds_a_move(line[:colon]):
            colon = 0
        opens = not any(map(str.isalnum, line[:start]))
        return _Intro(line[colon or end :], author) if colon or opens else None

    def _drop_introduced(self, post: RawPost, filled: Sequence[int], intro: _Intro) -> bool:
        """Blank the quote under an intro, and say whether there was one. It has no end mark, so it
        runs as far as it matches one earlier post. `filled` starts at the intro's line."""
        start, *below = filled
        while below and not intro.rest.strip() and _is_more_intro(post.lines[below[0]]):
            post.lines[below.pop(0)] = ""
        below[:0] = [start] if intro.rest.strip() else []
        texts = [intro.rest if at == start else post.lines[at] for at in below]
        if not texts or any(start <= at <= below[0] for at in post.rulings):
            return intro.certain
        # Discord shows the post that is answered above the answer's heading.
        own = _EarlierPost(post.author, "\n".join(post.lines[:start]))
        sources = [s for s in [*self._recent, own] if intro.author in (NOBODY, s.author)]
        run = _longest_run(sources, texts)
        if not (
            intro.certain or any(self._reader.story_length(text) for text in texts[: run.length])
        ):
            return False
        post.lines[start] = intro.rest
        for at in below[: run.length]:
            post.lines[at] = ""
        # If it was trimmed, a move further down may still be part of it.
        tags = self._reader.tags("\n".join(post.lines[start:]))
        if any(not run.length or squeezed(tag) in run.after for tag in tags):
            post.refusal = unreadable_move(_INEXACT)
        return True

    def _is_site_text(self, intro: re.Match[str]) -> bool:
        """Whether a site printed the intro. `She said:` is story, and so is `Ada said: «Run»`."""
        if not (name := intro["name"]):
            return True
        said = intro["verb"].lower() in ("said", "a dit", "ha detto")
        if said and intro.string[intro.end() :].strip():
            return False
        if self._posters.find_in_label(name) is not NOBODY or stamps_in(name):
            return True
        return " " not in name and not is_label(name)

    def _drop_echoes(
        self, post: RawPost, filled: Sequence[int], others: Sequence[_EarlierPost]
    ) -> None:
        """Blank unmarked quotes: lines of story and moves that repeat another poster's."""
        texts = [post.lines[at] for at in filled[:_LONGEST_QUOTE]]
        place = 0
        while place < len(texts) and others:
            length = _longest_run(others, texts[place:]).length
            run = texts[place : place + length]
            if run and self._is_an_echo(post, run, whole=length == len(filled)):
                moved = next(filter(self._reader.holds_a_move, texts[place:]), texts[place])
                post.notes.append(Note("echo", shorten(moved.strip(), 80), filled[place]))
                for at in filled[place : place + length]:
                    post.lines[at] = ""
                self._ask_if_its_own(post, run, under_story=place > 0)
            place += max(1, length)

    def _ask_if_its_own(self, post: RawPost, texts: Sequence[str], under_story: bool) -> None:
        """Refuse a post that lost its only move as a quote, where the match may be chance: a few
        words under the post's own story, or a move under a line that all players use."""
        reader = self._reader
        few = under_story and sum(reader.story_length(text) for text in texts) < _LONG_ENOUGH
        told = any(
            reader.story_length(text) and (reader.holds_a_move(text) or text.rstrip().endswith("."))
            for text in texts
        )
        if (few or not told) and not reader.holds_a_move(post.prose):
            repeated = say(
                "“{text}” repeats another player's words. If it is a quote, delete it. "
                "If it is this post's move, write it in other words.",
                text=post.notes[-1].text,
            )
            post.refuse(repeated)

    def _is_an_echo(self, post: RawPost, texts: Sequence[str], whole: bool) -> bool:
        if not self._reader.holds_a_move("\n".join(texts)):
            return False
        own = [source.text for source in self._recent if source.author == post.author]
        # What a player has written before is their habit, such as a key to their colours.
        new = [text for text in texts if not any(squeezed(text) in earlier for earlier in own)]
        story = sum(self._reader.story_length(text) for text in new)
        return story >= (_LONG_ENOUGH if whole else 1)

    def _ask_about_embedded(self, post: RawPost, others: Sequence[_EarlierPost]) -> None:
        """Refuse a post that has another's whole line inside one of its own: it may be a quote."""
        text = squeezed(post.prose[:LONGEST_POST])
        for source in others:
            for line, copy in source.tagged:
                inside = len(copy) < len(text) and copy in text
                if inside and self._is_an_echo(post, [line], whole=True):
                    post.refuse(_INEXACT)


def _is_more_intro(line: str) -> bool:
    return bool(_INTRO.fullmatch(line.rstrip())) or not _without_its_date(line).strip()


def _without_its_date(text: str) -> str:
    text = text.lstrip(" ↑")
    dated = [stamp for stamp in stamps_in(text[:60]) if not stamp.start and stamp.sure]
    return text[dated[0].end :] if dated else text


def _longest_run(sources: Iterable[_EarlierPost], texts: Sequence[str]) -> _Run:
    # A quote may be cut short with an ellipsis, which folds to three dots.
    first = squeezed(texts[0]).removesuffix("...")
    best = _NO_RUN
    for source in sources if first else ():
        if first not in source.text:
            continue
        length, at = 1, source.text.index(first) + len(first)
        while length < len(texts) and source.text.startswith(line := squeezed(texts[length]), at):
            length, at = length + 1, at + len(line)
        if length >= best.length:
            best = _Run(length, source.text[at:])
    return best


def blank_rulings(
    lines: list[str], first_line: int, starts_a_post: Callable[[str], bool], thread: Thread
) -> dict[int, bool]:
    """Empty the lines of pasted rulings. Returns the last line of each, and whether its first
    line was there."""
    found: dict[int, bool] = {}
    for first, last, fingerprint in list(_rulings(lines, starts_a_post)):
        start = last if first is None else first
        if fingerprint is None:
            cut_short = say(
                "This pasted ruling has no last line. It is skipped up to the next post."
            )
            thread.warn(first_line + start, cut_short)
        else:
            thread.fingerprints.append((first_line + last, fingerprint))
        found[first_line + last] = first is not None
        opening = MARKER.search(lines[start])
        ends = [marker.end() for marker in MARKER.finditer(lines[last]) if marker["fingerprint"]]
        before = lines[start][: opening.start() if opening else 0].removesuffix("**")
        after = lines[last][ends[-1] :].removeprefix("*") if fingerprint and ends else ""
        lines[start : last + 1] = [before, *[""] * (last - start)]
        lines[last] += after
    return found


def _rulings(lines: list[str], starts_a_post: Callable[[str], bool]) -> Iterator[_Ruling]:
    """A post's heading always ends a ruling. Otherwise two markers in a player's own posts could
    hide the opponent's post between them."""
    opened: int | None = None
    for at, line in enumerate(lines):
        markers = list(MARKER.finditer(line)) if "Tenzone" in line else []
        opens = bool(markers) and bool(markers[0]["opening"])
        if opened is not None and (opens or starts_a_post(line)):
            yield opened, at - 1, None
            opened = None
        if opens:
            opened = at
        if fingerprints := [marker["fingerprint"] for marker in markers if marker["fingerprint"]]:
            yield opened, at, fingerprints[-1]
            opened = None
    if opened is not None:
        yield opened, len(lines) - 1, None
