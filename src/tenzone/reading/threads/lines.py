"""The lines of a plain text: whether a site or a player wrote each, and the name that it holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tenzone.core.parsers import LONGEST_NAME
from tenzone.reading.post import PostReader
from tenzone.reading.threads import page_words as words
from tenzone.reading.threads.names import NOBODY, Author, Nobody, Posters
from tenzone.reading.threads.quotes import opens_a_quote
from tenzone.reading.threads.typed_posts import typed
from tenzone.wording.patterns import regex
from tenzone.wording.words import fold

LONGEST_HEADING = 3 * LONGEST_NAME
_FIGURE = regex(r": | \d+\b")
_NUMBER = regex(r"\d[\d.,]*")
_NAME_LIKE = regex(r"\W{0,3}(?:[^\W_a-z]\S*(?: \S+){0,3}|\w+[\d_.]\w*|[a-z]\w+)")
_GLUED = regex(r"^(Message|Messaggio)(?=[^\Wsr]|s\w|r)|^(Post)(?=by )|(?<=\w)(?=view post)")
_MARKS = r"[-–—»«·•|:,]|[~=*]+|(?:#|n° ?)\d+|[+-]\d+(?!\S)"
_FIRST = regex(rf"\s*(?:(?P<word>[^\W\d_]+)(?![\w.])|{_MARKS}|[\])]|\d+[.)](?= ))\s*")
_LAST = regex(rf"\s*(?:(?<![\w.])(?P<word>[^\W\d_]+)|{_MARKS}|[\[(@]|\(pinned\))\s*$")
_BY_AFTER_A_SUBJECT = regex(r".*\s(?=(?:by|par|da|von) )", re.IGNORECASE)
# The date of a language that we don't know: `Ada — Vandaag om 21:05`.
_UNKNOWN_DATE = regex(r"(?<=[—»·•]) (?:[^\W_a-z][\w.,/-]* ?)(?:[\w.,/-]+ ?){0,4}$")
_MOST_CUTS = 8


def could_be_a_name(text: str) -> bool:
    fits = len(text) <= LONGEST_NAME and ":" not in text and _NAME_LIKE.fullmatch(text)
    return bool(fits) and not words.is_a_sentence(text)


def shape(text: str) -> str:
    """A line without what varies between posts: `Posts: 12` and `Posts: 3` have one shape."""
    label, colon, _ = text[:LONGEST_HEADING].lstrip(":").partition(":")
    return _NUMBER.sub("0", label.rstrip() + colon).casefold()


class Byline(NamedTuple):
    label: str
    """The name in the line, as it is written. Empty if the line has none."""
    author: Author | Nobody
    frame: tuple[str, str]
    """The word or mark on each side of the name, which every heading of a page shares."""
    bot: bool = False

    @property
    def familiar(self) -> bool:
        """Whether its frame is one that sites print and players don't."""
        before, after = self.frame
        return bool(self.label) and (before in (*words.BEFORE_A_NAME, "]") or after in ("—", "»"))


class Lines:
    """Lines are named by their index. `text` has each one without its extra spaces."""

    def __init__(self, lines: Sequence[str], posters: Posters, reader: PostReader) -> None:
        self.posters, self.reader, self.bylines = posters, reader, Bylines(posters)
        self.text = [
            " ".join(line.split()) if len(line) < LONGEST_HEADING else line.strip()
            for line in lines
        ]
        self.has_quotes = True
        """Whether `Ada wrote:` opens a quote, as it does wherever it is not the page's heading."""
        self._moves: dict[int, bool] = {}

    def filled(self, start: int, stop: int, most: int) -> Iterator[int]:
        """Up to `most` lines that are not blank, from `start` toward `stop`, leaving both out."""
        for at in range(start + 1, stop) if stop > start else range(start - 1, stop, -1):
            if self.text[at]:
                yield at
                if not (most := most - 1):
                    return

    def holds_a_move(self, at: int) -> bool:
        if at not in self._moves:
            self._moves[at] = self.reader.holds_a_move(self.text[at])
        return self._moves[at]

    def is_story(self, at: int) -> bool:
        """Whether a player seems to have written it, and not the site."""
        text = self.text[at]
        if self.is_a_subject(at):
            return False
        spoken = words.is_a_sentence(text) and not words.is_buttons(text)
        return spoken or self.holds_a_move(at)

    def is_a_subject(self, at: int) -> bool:
        """Whether it is a reply's `Re: The ford`, or the first post's `The ford`."""
        text = self.text[at]
        if len(text) >= LONGEST_HEADING or "<" in text:
            return False
        # Forumactif's icon beside a subject is copied as "Empty".
        return text in self.titles or text.endswith(" Empty") or bool(words.SUBJECT.search(text))

    @cached_property
    def titles(self) -> frozenset[str]:
        found = (words.SUBJECT.match(text) for text in self.text if text[:1] in ("R", "r"))
        titles = {subject.string[subject.end() :] for subject in found if subject}
        return frozenset(title for title in titles if self.posters.find(title) is NOBODY)

    def name(self, at: int) -> Byline | None:
        """The poster whose name is all that the line says, as in `Ada`, `2. Ada` or `by Ada`."""
        text = self.text[at]
        if not text or len(text) > LONGEST_NAME + 40 or text.startswith(">"):
            return None
        found = self.bylines.of(text)
        if found.author is NOBODY or self.is_a_subject(at) or text == f"{found.label}:":
            return None
        if self.has_quotes and opens_a_quote(text):
            return None
        a_figure = _FIGURE.search(found.label) and not self.posters.knows(found.label)
        if self.posters.find(text) is NOBODY and (a_figure or self.is_story(at)):
            return None
        # In a profile, `Rival:` may have a name under it.
        above = self.text[at - 1] if at else ""
        return None if above.endswith(":") and self._is_in_a_profile(at) else found

    def is_only_a_name(self, at: int) -> bool:
        """Whether the line is a poster's name, without even a clan or a role beside it."""
        found = None if ":" in self.text[at] or "<" in self.text[at] else self.name(at)
        return found is not None and self.posters.knows(found.label)

    def _is_in_a_profile(self, at: int) -> bool:
        return any(words.is_a_field(self.text[near]) for near in self.filled(at, -1, 8))

    def is_repeated(self, at: int) -> bool:
        return self._counts[self.text[at]] > 1

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self.text)

    def opens_the_thread(self, at: int) -> bool:
        """Whether no move and no typed post comes before this line, which could else be prose."""
        return at < self.first_typed and at <= self.first_move

    @cached_property
    def first_typed(self) -> int:
        """The first line that starts with a poster's name and a colon, or else the end."""
        starts = (at for at, text in enumerate(self.text) if typed(text, self.posters))
        return next(starts, len(self.text))

    @cached_property
    def first_move(self) -> int:
        """The first line with a move. Square brackets don't count: titles often have them."""
        tagged = (at for at, text in enumerate(self.text) if "<" in text or "[" not in text)
        return next(filter(self.holds_a_move, tagged), len(self.text))


class Bylines:
    """Finds the name in a line such as `Post by Ada » Sat Mar 14, 2026 9:04 pm`, by taking the
    site's own words off both ends."""

    def __init__(self, posters: Posters) -> None:
        self._posters = posters
        self._before, self._after = words.BEFORE_A_NAME, words.BEFORE_A_TIME
        self._read: dict[tuple[str, str], Byline] = {}

    def learn(self, before: set[str], after: set[str]) -> None:
        """Add folded words that this site prints before a name, and after it."""
        self._before, self._after, self._read = self._before | before, self._after | after, {}

    def of(self, before: str, after: str = "") -> Byline:
        """The byline of a line, given its text before the time and after it."""
        if (before, after) not in self._read:
            self._read[before, after] = self._chosen(before, after)
        return self._read[before, after]

    def _chosen(self, before: str, after: str) -> Byline:
        first = self._side(_GLUED.sub(r"\1\2 ", before))
        second = self._side(after)
        if second.author is NOBODY and words.is_buttons(after):
            second = self._side("")
        if first.author is NOBODY and (unknown := _UNKNOWN_DATE.search(before)):
            first = self._side(before[: unknown.start()])
        signed = second.frame[0] in words.BY and first.frame[0] not in words.BY
        return second if second.label and (signed or not first.label) else first

    def _side(self, text: str) -> Byline:
        text = text.strip()
        subject = words.SUBJECT.search(text)
        by = None if subject and subject["titled"] else _BY_AFTER_A_SUBJECT.match(text)
        if subject and not (by and by.end() >= subject.end()):
            return self._cut(text[: subject.start()])
        found = self._cut(text)
        titled = subject or (found.author is NOBODY and found.frame[0] in self._before - words.BY)
        return self._cut(text[by.end() :]) if by and titled else found

    def _cut(self, text: str) -> Byline:
        """Strip the site's words. A name may begin or end like them, so the longest is tried
        first."""
        starts, ends = list(self._starts(text)), list(self._ends(text))
        for start, before in () if fold(text) in words.BEFORE_A_NAME - words.BY else starts:
            for end, after in ends:
                if start < end and (author := self._posters.find(text[start:end])) is not NOBODY:
                    return Byline(text[start:end], author, (before, after))
        label = text[starts[-1][0] : ends[-1][0]]
        if not any(map(str.isalpha, label)):
            return Byline("", NOBODY, (starts[min(1, len(starts) - 1)][1], ""))
        return self.named(label)._replace(frame=(starts[-1][1], ends[-1][1]))

    def named(self, label: str) -> Byline:
        """The byline of a label that has none of the site's words. A bot with a fighter's name
        posts for that fighter, as proxy bots do."""
        if (author := self._posters.find(label)) is not NOBODY:
            return Byline(label, author, ("", ""))
        label, bot = words.without_badges(label)
        return Byline(label, self._posters.find_in_label(label), ("", ""), bot)

    def _starts(self, text: str) -> Iterator[tuple[int, str]]:
        """Each place where the name could start, with the word (or else the mark) before it."""
        at, last = 0, ""
        for _ in range(_MOST_CUTS):
            yield at, last
            found = _FIRST.match(text, at)
            if not found or (found["word"] and fold(found["word"]) not in self._before):
                return
            if found["word"] and last in words.BY - {"da"}:
                return
            at, last = found.end(), _token(found) if found["word"] or not last else last

    def _ends(self, text: str) -> Iterator[tuple[int, str]]:
        at, last = len(text), ""
        for _ in range(_MOST_CUTS):
            yield at, last
            found = _LAST.search(text, max(0, at - 30), at)
            if not found or (found["word"] and fold(found["word"]) not in self._after):
                return
            at, last = found.start(), last if last in ("—", "»") else _token(found)


def _token(found: re.Match[str]) -> str:
    return re.sub(r"\d+", "0", fold(found[0].strip())) if found[0].strip() != "—" else "—"
