"""Finding the headings of a page's posts.

A page frames every name in the same way, so lines with a time are grouped by the words around the
name. A group that reads as headings gives posts, whoever wrote them. Any other is in doubt. Where
a page shows no times, its headings are found by what comes back beside the names.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tenzone.reading.tags.labels import is_label
from tenzone.reading.threads import page_words as words
from tenzone.reading.threads.lines import LONGEST_HEADING, Byline, Lines, could_be_a_name, shape
from tenzone.reading.threads.names import NOBODY, Author
from tenzone.reading.threads.profiles import Anchor, named_headings
from tenzone.reading.threads.quotes import opens_a_quote
from tenzone.reading.threads.raw import Heading
from tenzone.reading.threads.times import NO_TIME, Moment, stamps_in
from tenzone.reading.threads.typed_posts import typed
from tenzone.wording.patterns import regex
from tenzone.wording.words import key

_MOST_WORDS = 14
_LONGEST_TIME = 6
"""In words."""
_SENTENCE_ENDS = tuple('.!?…"”')
_NEAR = 30
"""Lines between two times of one heading."""
_OPENER = regex(
    r"(?P<open>[\[<(]|\*\*|)(?P<name>[^\[\]<>()*«»:]{1,100}?)"
    r"(?P<close>[\]>)]|\*\*| [-–—»|]) +(?=\S)"
)


class DatedLine(NamedTuple):
    """A line with a time in it. `before` and `after` are the text on each side of the time."""

    at: int
    before: str
    after: str
    time: Moment
    sure: bool
    """False if it could as well be story: it has no clock, or it ends like a sentence."""


class NamedLine(NamedTuple):
    """A dated line with its byline. `first` is the line where the byline starts."""

    line: DatedLine
    byline: Byline
    first: int

    @property
    def kind(self) -> Hashable:
        bracket = self.line.before.endswith(("[", "(")) and not self.byline.familiar
        return bool(self.byline.label), self.byline.frame, bracket


def dated_headings(lines: Lines, taken: Collection[int]) -> tuple[list[Heading], set[int]]:
    """The headings outside the `taken` lines, and the lines that look like one but aren't
    understood. `On Monday, Ada wrote:` opens a quote, unless the page has no other headings."""
    dated = dated_lines(lines, taken)
    plain = [line for line in dated if not opens_a_quote(lines.text[line.at])]
    headings, odd = _found(lines, plain)
    known = any(heading.author is not NOBODY for heading in headings)
    if known or taken or not dated or not lines.opens_the_thread(dated[0].at):
        return headings, odd
    named_above = any(map(lines.is_only_a_name, range(dated[0].at)))
    if named_above or (headings and len(plain) < len(dated)):
        return headings, odd
    lines.has_quotes = False
    return _found(lines, dated)


def _found(lines: Lines, dated: Sequence[DatedLine]) -> tuple[list[Heading], set[int]]:
    signed = with_names(lines, dated)
    headings = named_headings(lines, sorted(_anchors(lines, signed), key=lambda one: one.first))
    used = {at for heading in headings for at in range(heading.first, heading.last + 1)}
    unused = (one.line for one in signed if one.line.at not in used)
    odd = {one.at for one in unused if one.sure or any(lines.posters.mentions(lines.text[one.at]))}
    return headings, odd


def _anchors(lines: Lines, signed: Sequence[NamedLine]) -> Iterator[Anchor]:
    groups: dict[object, list[NamedLine]] = defaultdict(list)
    for one in signed:
        groups[one.kind].append(one)
    most = 0
    for group in groups.values():
        first = group[0]
        known = any(one.byline.author is not NOBODY for one in group)
        opens = len(group) > most and lines.opens_the_thread(first.line.at)
        if first.byline.familiar or (known and opens):
            yield from (_anchor(one) for one in group if _is_no_story(lines, one, known))
        elif not known and len({shape(one.byline.label) for one in group}) == 1:
            # There is nothing beside the time but the site's words, so the name is elsewhere.
            for one in group:
                yield _anchor(one)._replace(byline=None, sure=_is_site_text(lines, one))
        elif not known and opens and len(group) > 1 and all(one.line.sure for one in group):
            yield from map(_anchor, group)
        else:
            continue
        most = max(most, len(group))


def _anchor(one: NamedLine) -> Anchor:
    return Anchor(one.first, one.line.at, one.line.time, one.kind, one.byline)


def _is_no_story(lines: Lines, one: NamedLine, known: bool) -> bool:
    """Rules out story that happens to be worded like a heading: `Di notte, tre anni fa`."""
    if one.byline.author is not NOBODY or (
        one.line.sure and one.byline.frame[0] not in ("di", "de")
    ):
        return True
    pasted = known or (one.byline.frame[1] in ("—", "»") and one.line.at < lines.first_typed)
    return pasted and len(one.byline.label.split()) < 5


def _is_site_text(lines: Lines, one: NamedLine) -> bool:
    subject = bool(words.SUBJECT.search(lines.text[one.line.at]))
    framed = subject or one.byline.frame[0] in words.BEFORE_A_NAME
    return framed and one.line.sure and not one.byline.label


def dated_lines(lines: Lines, taken: Collection[int] = ()) -> list[DatedLine]:
    return [one for at in range(len(lines.text)) if at not in taken and (one := _dated(lines, at))]


def _dated(lines: Lines, at: int) -> DatedLine | None:
    text = lines.text[at]
    if not 1 < len(text) < LONGEST_HEADING or text.startswith(">"):
        return None
    if text.count(" ") > _MOST_WORDS + _LONGEST_TIME and not (
        words.SUBJECT.search(text) or words.edit_mark(text)
    ):
        return None
    text = words.without_edit_mark(text)
    # Looking for a time costs far more than the other tests, so typed posts are ruled out first.
    if typed(text, lines.posters) or not (stamps := stamps_in(text)):
        return None
    above = lines.text[at - 1] if at else ""
    joined = words.awaits_a_value(above) and words.is_a_dated_field(above)
    if joined or words.is_a_dated_field(text) or words.ends_a_page(text):
        return None
    if "<" in lines.text[at] and lines.holds_a_move(at):
        return None
    start, end, time, sure = max(reversed(stamps), key=lambda stamp: stamp.sure)
    if not stamps[0].start and 0 < stamps[0].end < start:
        # Some sites print the date twice.
        text = " " * stamps[0].end + text[stamps[0].end :]
    line = DatedLine(at, text[:start].strip(), text[end:].strip(), time, sure)
    if words.SUBJECT.search(text):
        return line._replace(sure=True)
    if len(f"{line.before} {line.after}".split()) > _MOST_WORDS:
        return None
    if text.endswith(_SENTENCE_ENDS) and line.after:
        signed = lines.bylines.of(line.before, line.after).familiar and line.after == "."
        return line if signed else line._replace(sure=False) if sure and time.day else None
    return line


def with_names(lines: Lines, dated: Sequence[DatedLine]) -> list[NamedLine]:
    """The dated lines with their bylines, less the extra times that stand near a heading: the day
    that its author joined, a new day in a chat, or the hour that opens a scene."""
    _learn_the_sites_words(lines, dated)
    signed = [_signed(lines, line) for line in dated]
    counts = Counter(one.kind for one in signed)
    extras = {at for pair in pairwise(signed) for at in _extra(lines, *pair, counts)}
    return [one for one in signed if one.line.at not in extras]


def _signed(lines: Lines, line: DatedLine) -> NamedLine:
    text, bylines = lines.text, lines.bylines
    if not line.after and words.is_a_badge(line.before):
        # Badges break Discord's `Name — time` over several lines.
        badges = [line.before]
        for at in lines.filled(line.at, -1, 6):
            if words.is_a_badge(text[at]):
                badges.append(text[at])
                continue
            if any("—" in badge for badge in badges) and not lines.holds_a_move(at):
                name = bylines.named(text[at][:LONGEST_HEADING])
                bot = name.bot or any(words.without_badges(badge)[1] for badge in badges)
                return NamedLine(line, name._replace(frame=("", "—"), bot=bot), at)
            break
    byline = bylines.of(line.before, line.after)
    return NamedLine(line, bylines.of("") if byline.label in lines.titles else byline, line.at)


def _extra(
    lines: Lines, upper: NamedLine, lower: NamedLine, counts: Counter[Hashable]
) -> Iterator[int]:
    """Of two times with no story between them, the line of the one that is no heading, if any."""
    text, between = lines.text, list(lines.filled(upper.line.at, lower.first, _NEAR))
    if len(between) == _NEAR or any(map(lines.is_story, between)):
        return
    above, below = _weight(upper), _weight(lower)
    rarer = above == 2 and counts[lower.kind] < counts[upper.kind]
    may_open_a_quote = rarer or text[lower.line.at].endswith(":")
    if (upper.kind, upper.line.sure) == (lower.kind, lower.line.sure):
        # A page may hold each heading twice, once for phones.
        names = [text[at] for at in [*lines.filled(upper.first, -1, 1), *between[:1]]]
        if text[upper.line.at] == text[lower.line.at] and len(names) == 2 and names[0] == names[1]:
            yield upper.line.at
    elif below <= min(above, 2) and all(words.is_buttons(text[at]) for at in between):
        yield lower.line.at
    elif above <= min(below, 2) and not may_open_a_quote:
        yield upper.line.at


def _weight(one: NamedLine) -> int:
    if one.byline.author is not NOBODY or one.byline.familiar:
        return 3
    return 0 if one.byline.label else 1 + one.line.sure


class _Mention(NamedTuple):
    at: int
    author: Author
    before: str
    after: str


def _learn_the_sites_words(lines: Lines, dated: Sequence[DatedLine]) -> None:
    """Words that come back beside the posters' names are the site's, in whatever language. Only
    the commonest are learnt, since rarer ones may introduce a quote."""
    unread = [line for line in dated if _has_other_words(lines, line)]
    frames: dict[object, list[_Mention]] = defaultdict(list)
    for line in unread:
        for found in _mentions(lines, line):
            frames[key(found.before)[-1:], key(found.after)[:1]].append(found)
    uses = max(frames.values(), key=len, default=[])
    if len(uses) <= len(dated) - len(unread) or not lines.opens_the_thread(uses[0].at):
        return
    # With one poster, `Mario Bo` may be a longer name.
    if len({use.author for use in uses}) > 1 or not uses[0].before.rpartition(" ")[2].istitle():
        before, after = [use.before for use in uses], [use.after for use in uses]
        lines.bylines.learn(_common(before), _common(after))


def _has_other_words(lines: Lines, line: DatedLine) -> bool:
    """Whether the line has unknown words beside the name, as `Ada ~ penned this` has. A clan or a
    role has a capital, and doesn't count."""
    byline = lines.bylines.of(line.before, line.after)
    if byline.author is NOBODY or byline.familiar:
        return byline.author is NOBODY
    exact = lines.posters.knows(byline.label)
    return not exact and byline.label.split()[-1].islower()


def _mentions(lines: Lines, line: DatedLine) -> Iterator[_Mention]:
    under_a_time = any(
        stamps_in(lines.text[at][:LONGEST_HEADING]) for at in lines.filled(line.at, -1, 3)
    )
    for side in (line.before, line.after):
        for author, start, end in list(lines.posters.mentions(side))[-1:]:
            before, after = side[:start].strip(), side[end:].strip()
            longer_name = after[:1].isupper() or (" " in before and before.split()[-1].istitle())
            quotes = under_a_time and after.endswith((":", "↑"))
            if not (longer_name or quotes or words.SUBJECT.search(side)):
                yield _Mention(line.at, author, before, after)


def _common(texts: Sequence[str]) -> set[str]:
    counts = Counter(word for text in texts for word in set(key(text)))
    return {word for word, count in counts.items() if 2 * count > len(texts)}


def undated_headings(lines: Lines) -> list[Heading]:
    """Empty unless the page opens with a name, since prose has names in it too."""
    top = range(min(lines.first_typed, lines.first_move + 1, len(lines.text)))
    if any(map(lines.name, top)):
        names = [at for at in range(len(lines.text)) if lines.name(at)]
        return _over_a_marker(lines, names) or _alone(lines, names)
    openers = (found for at in top if (found := _OPENER.match(lines.text[at])))
    first = next((o for o in openers if lines.posters.find_in_label(o["name"]) is not NOBODY), None)
    return _before_their_text(lines, first) if first else []


def _over_a_marker(lines: Lines, names: Sequence[int]) -> list[Heading]:
    """Headings found by the line that usually follows a name, such as `Like`, even a stranger's."""
    under = {at: dict.fromkeys(_markers_under(lines, at)) for at in names}
    for marker, count in Counter(m for markers in under.values() for m in markers).most_common(1):
        posters = {lines.text[at] for at in names if marker in under[at]}
        shared = len(posters) > 1 and not is_label(marker.rstrip(":0/ "))
        if 2 * count > len(names) and (
            shared or words.is_a_field(marker) or words.is_buttons(marker)
        ):
            marked = (at for at, text in enumerate(lines.text) if text and shape(text) == marker)
            anchors = [Anchor(at, at, NO_TIME, marker, sure=True) for at in marked]
            return named_headings(lines, anchors)
    return []


def _markers_under(lines: Lines, name: int) -> Iterator[str]:
    for at in lines.filled(name, len(lines.text), 4):
        if lines.is_story(at) or lines.name(at):
            return
        if any(map(str.isalpha, marker := shape(lines.text[at]))):
            yield marker


def _alone(lines: Lines, names: Sequence[int]) -> list[Heading]:
    """Headings that are a name alone: each line written like the first name, even a stranger's."""
    frame = _frame(lines, names[0])
    alike = {at for at in names if _frame(lines, at) == frame}
    decorated = frame != "@" and len(alike) > 1
    if not (decorated or _is_a_pattern(lines, {at: lines.text[at] for at in alike})):
        return []
    headings = []
    for at, text in enumerate(lines.text):
        if at in alike or (0 < len(text) < 150 and _is_a_strangers(lines, at, frame)):
            byline = lines.bylines.of(text)
            author = byline.author if at in alike else NOBODY
            headings.append(Heading(at, at, author, byline.label, "forum", kind=frame))
    return headings


def _is_a_pattern(lines: Lines, labels: dict[int, str]) -> bool:
    """Whether these are headings: it takes two different names, or one on the very first line."""
    return len(set(labels.values())) > 1 or not any(lines.text[: min(labels)])


def _frame(lines: Lines, at: int) -> str:
    """What the line has besides the name."""
    label = re.sub(r"^\W+|\W+$", "", lines.bylines.of(lines.text[at]).label)
    return shape(lines.text[at].replace(label, "@", 1))


def _is_a_strangers(lines: Lines, at: int, frame: str) -> bool:
    label = lines.bylines.of(lines.text[at]).label
    named = could_be_a_name(label) and not (lines.is_story(at) or is_label(label))
    return named and _frame(lines, at) == frame


def _before_their_text(lines: Lines, first: re.Match[str]) -> list[Heading]:
    """`[Ada] text`, `<Ada> text` or `Ada - text`."""
    reader, headings = lines.reader, []
    for at, text in enumerate(lines.text):
        found = _OPENER.match(text)
        if found and found.group("open", "close") == first.group("open", "close"):
            name = found["name"]
            author = lines.posters.find_in_label(name)
            stranger = could_be_a_name(name) and not (
                reader.holds_a_move(found[0]) or is_label(name)
            )
            if author is not NOBODY or stranger:
                headings.append(Heading(at, at, author, name, rest=text[found.end() :]))
    return headings if _is_a_pattern(lines, {h.first: h.label for h in headings}) else []
