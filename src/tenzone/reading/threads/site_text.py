"""What a page prints around its posts: profiles, buttons, side bars and the footer.

None of it is prose, or a post would change whenever its author's post count did. A line is the
site's if it is in the site's usual words, or if it comes back beside most headings.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from tenzone.reading.tags.labels import is_label
from tenzone.reading.threads import page_words as words
from tenzone.reading.threads.lines import LONGEST_HEADING, Lines, shape
from tenzone.reading.threads.names import NOBODY
from tenzone.reading.threads.profiles import LONGEST_PROFILE, profile_above
from tenzone.reading.threads.quotes import opens_a_quote
from tenzone.reading.threads.raw import Heading
from tenzone.reading.threads.times import stamps_in
from tenzone.wording.patterns import regex

_PLAYER_TEXT = regex(r"[<>«\"“\[]|^(?:_{17}|-{20}|--)$")
_PARTS = regex(r"[^\W\d_]+(?: [^\W\d_]+)*")
_MOST_VALUES = 2
"""How many unrecognised lines in a row a profile may have, such as a rank and a field's value."""


def with_site_text(lines: Lines, headings: Sequence[Heading]) -> list[Heading]:
    """The headings, each extended over its profile, and a nameless heading for each footer."""
    return list(_SiteText(lines, _without_side_bars(lines, headings)).headings())


def _spans(lines: Lines, headings: Sequence[Heading]) -> list[tuple[Heading, int]]:
    """Each heading, with the line at which its post ends."""
    ends = [*(heading.first for heading in headings[1:]), len(lines.text)]
    return list(zip(headings, ends, strict=True))


def _without_side_bars(lines: Lines, headings: Sequence[Heading]) -> Sequence[Heading]:
    """Take the authors off a list of latest topics, which has names and times but no story."""
    spans = _spans(lines, headings)
    kinds = [heading.kind for heading in headings]
    sizes, told = Counter(kinds), Counter[object]()
    for heading, end in spans if len(sizes) > 1 else ():
        first_lines = lines.filled(heading.last, end, 20 if sizes[heading.kind] > 1 else 3)
        told[heading.kind] += bool(heading.rest) or any(map(lines.is_story, first_lines))
    if not told:
        return headings
    ((main, _),) = told.most_common(1)
    thread = range(kinds.index(main), len(kinds) - kinds[::-1].index(main))
    return [
        Heading(heading.first, heading.last, NOBODY, origin="typed")
        if heading.origin == "forum"
        and place not in thread
        and 2 * told[heading.kind] <= sizes[heading.kind]
        else heading
        for place, heading in enumerate(headings)
    ]


class _SiteText:
    def __init__(self, lines: Lines, headings: Sequence[Heading]) -> None:
        self._lines, self._text, self._spans = lines, lines.text, _spans(lines, headings)
        self._starting = {heading.first: heading for heading in headings}
        posts = [(heading, end) for heading, end in self._spans if heading.kind]
        self._opening = self._repeated(posts, self._first_lines)
        self._closing = self._repeated(posts, self._last_lines)

    def _first_lines(self, heading: Heading, end: int) -> Iterable[int]:
        lines = self._lines.filled(heading.last, end, LONGEST_PROFILE)
        return takewhile(self._may_be_site_text, lines)

    def _last_lines(self, heading: Heading, end: int) -> Iterable[int]:
        """A post's last lines, going up. Under the last post, the footer may hold anything."""
        lines = self._lines.filled(end, heading.last, LONGEST_PROFILE)
        return (filter if end == len(self._text) else takewhile)(self._may_be_site_text, lines)

    def _repeated(
        self, posts: Sequence[tuple[Heading, int]], part: Callable[[Heading, int], Iterable[int]]
    ) -> set[str]:
        """The shapes of line that most posts have, whoever wrote them. Players' own labels, such
        as `Chakra: 92` or `Narrato - Parlato`, are not among them."""
        labels: dict[str, list[str]] = defaultdict(list)
        for heading, end in posts:
            for its in {shape(self._unnamed(at, heading, end)) for at in part(heading, end)}:
                labels[its].append(heading.label)
        least = 2 * (len(posts) - 1) / 3
        common = (its for its, by in labels.items() if len(by) >= least and len(set(by)) > 1)
        return {its for its in common if not any(map(is_label, _PARTS.findall(its)))}

    def _unnamed(self, at: int, heading: Heading, end: int) -> str:
        """The line with `@` for its author, so that `Ada is offline` equals `Bo is offline`."""
        text = self._text[at][:LONGEST_HEADING]
        for label in (heading.label, self._starting.get(end, heading).label):
            text = text.replace(label, "@") if label not in ("", text) else text
        return text

    def _may_be_site_text(self, at: int) -> bool:
        lines = self._lines
        if opens_a_quote(self._text[at]) and self._text[at] != "Quote":
            return False
        return lines.is_a_subject(at) or not (
            _PLAYER_TEXT.search(self._text[at]) or lines.is_story(at)
        )

    def headings(self) -> Iterator[Heading]:
        for heading, end in self._spans:
            if heading.kind:
                heading = heading._replace(last=self._end_of_profile(heading, end))
            yield heading
            foot = self._foot(heading, end) if heading.kind else end
            if heading.kind or (end in self._starting and self._starting[end].kind):
                foot = self._start_of_buttons(heading, foot, end)
            if foot < end:
                yield Heading(foot, foot, NOBODY, origin="typed", rest=self._text[foot])

    def _end_of_profile(self, heading: Heading, end: int) -> int:
        text, last, values, in_fields = self._text, heading.last, 0, False
        for at in self._lines.filled(heading.last, end, LONGEST_PROFILE):
            line = self._unnamed(at, heading, end)
            repeated = shape(line) in self._opening and any(map(str.isalpha, line))
            answers = heading.last < last == at - 1 and words.awaits_a_value(text[last])
            if not self._may_be_site_text(at):
                # It may still be the value of a field, if more fields follow it.
                if not (in_fields and (answers or ":" in line[:30])) or "<" in line:
                    break
                values += 1
            elif repeated or words.is_a_field(line):
                last, values, in_fields = at, 0, True
            elif answers or (not values and (self._is_usual(at, line) or line == heading.label)):
                last = at
            else:
                values += 1
            if values > _MOST_VALUES:
                break
        return last

    def _foot(self, heading: Heading, end: int) -> int:
        """The first line under a post that is surely the site's, or else `end`."""
        lines, text = self._lines, self._text
        post = list(lines.filled(heading.last, end, len(text)))
        closers = (at for at in post if heading.origin == "forum" and words.closes_a_post(text[at]))
        closing = next(closers, end)
        if closing < len(text):
            return closing
        above = lines.filled(self._spans[0][0].first, -1, LONGEST_PROFILE)
        repeated = self._closing | {shape(text[at]) for at in above}
        for at in post[1:]:
            its = shape(self._unnamed(at, heading, end))
            again = its in repeated and any(map(str.isalpha, its)) and self._may_be_site_text(at)
            if again or (words.ends_a_page(text[at]) and not lines.holds_a_move(at)):
                return at
        return end

    def _start_of_buttons(self, heading: Heading, foot: int, end: int) -> int:
        """Move `foot` up over the buttons, and over a profile that stands under the post."""
        profile = profile_above(self._lines, foot, heading.last, heading.label)
        if profile.fields and profile.name and self._text[profile.name] == heading.label:
            foot = profile.name
        for at in self._lines.filled(foot, heading.last, LONGEST_PROFILE):
            line = self._unnamed(at, heading, end)
            known = self._is_usual(at, line)
            if not (self._may_be_site_text(at) and (known or shape(line) in self._closing)):
                break
            foot = at
        return foot

    def _is_usual(self, at: int, line: str) -> bool:
        """Whether the line is buttons, a subject, or a date alone."""
        dated = any(stamp[:2] == (0, len(line)) for stamp in stamps_in(line))
        return dated or words.is_buttons(line) or self._lines.is_a_subject(at)
