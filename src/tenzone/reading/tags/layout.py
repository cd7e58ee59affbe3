"""A post's tags, labels and headings, sorted into what counts and what is never played."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenzone.core.move import Move
from tenzone.core.moves import SHARED, Yield
from tenzone.core.notes import Reason
from tenzone.reading.tags.asides import Span, asides, blanked, links
from tenzone.reading.tags.brackets import Bracket
from tenzone.reading.untagged.headed_techniques import HeadedTechnique
from tenzone.reading.untagged.reader import UntaggedReader
from tenzone.reading.untagged.sections import PLAYED, SKIPPED, PostSection, may_have_a_label
from tenzone.reading.untagged.written_moves import techniques_of
from tenzone.wording.patterns import regex

_MOST_SECTIONS = 400
_REASONS: dict[str, Reason] = {
    "aside": "aside",
    "untimely": "untimely",
    "theirs": "retold",
    "kit": "kit",
}
_GOES_ON = regex(r"(?:[ `*_'\"”’,;)]|<[^<>]{1,80}>)*\n? *(?P<next>[^\W\d_]+|\?)?")
_IN_A_SENTENCE = regex(r"\w[ `*_'\"“]*$")


class Layout(NamedTuple):
    """A post's parts. `whole` is the post with spaces for formatting, and `text` has spaces for
    asides too. An offset means the same place in both."""

    whole: str
    text: str
    tags: list[Bracket]
    skipped: list[Span]
    sections: Sequence[PostSection] = ()
    headings: Sequence[HeadedTechnique] = ()


class _SpanIndex:
    """Spans that don't overlap, for finding the one that holds a place."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self._spans = sorted(spans)
        self._starts = [span.start for span in self._spans]

    def at(self, place: int) -> Reason | None:
        index = bisect_right(self._starts, place) - 1
        return self._spans[index].reason if index >= 0 and place < self._spans[index].end else None


def lay_out(shown: str, author: str | None, untagged: UntaggedReader) -> Layout:
    whole = untagged.brackets.masked(shown)
    found = untagged.brackets.find(whole)
    if author is not None:
        is_speech = untagged.brackets.everyday.is_only_the_masters
        found = [b._replace(meaning=True) if is_speech(b.meaning) else b for b in found]
    marked, linked = list(asides(whole)), list(links(shown))
    if not (marked or linked or untagged.may_hold_a_move(whole)):
        return Layout(whole, whole, *_separated(whole, found))
    return _lay_out_parts(whole, found, marked, linked, author, untagged)


def _lay_out_parts(
    whole: str,
    found: Sequence[Bracket],
    marked: Sequence[Span],
    linked: Sequence[Span],
    author: str | None,
    untagged: UntaggedReader,
) -> Layout:
    """For a post that has more than story and tags: asides, links, labels or headings."""
    text = blanked(whole, marked)
    in_a_move = _SpanIndex(
        [Span(b.start, b.end, "speech") for b in found if isinstance(b.meaning, Move)]
    )
    sections: list[PostSection] = []
    if may_have_a_label(text):
        sections += untagged.sections.find(text, author, lambda at: bool(in_a_move.at(at)))
    unplayed = [
        Span(s.start, s.end, _REASONS[s.label.kind]) for s in sections if s.label.kind in SKIPPED
    ]
    covers = [_SpanIndex(spans) for spans in (marked, unplayed, linked)]
    labels = sorted({section.label.start for section in sections})
    played = [s for s in sections if s.label.kind in PLAYED and not s.loose]
    summaries = _SpanIndex([Span(section.start, section.end, "summary") for section in played])

    def reason_at(place: int) -> Reason | None:
        return next(filter(None, (cover.at(place) for cover in covers)), None)

    skipped: list[Span] = []
    headings = []
    for item in untagged.headed(whole, author):
        reason = reason_at(item.start)
        if reason is None or (reason == "link" and summaries.at(item.start)):
            headings.append(item)
        elif item.verdict != "unknown" and not in_a_move.at(item.start):
            skipped.append(Span(item.start, item.end, reason))
    cards = sorted(item.start for item in headings)
    kept = []
    for bracket in found:
        start, end, meaning = bracket
        reason = reason_at(start)
        if reason == "retold" and not _is_an_attack(meaning, untagged):
            reason = None
        if reason == "link" and summaries.at(start):
            continue
        if reason and bracket.is_meant:
            skipped.append(Span(start, end, reason))
        elif not reason and (
            isinstance(meaning, Move) or not _is_read_anyway(whole, bracket, labels, cards)
        ):
            kept.append(bracket)
    asked = [span for span in marked if span.reason == "aside"]
    skipped += _summaries_in(
        whole, asked + [s for s in unplayed if s.reason != "kit"], skipped, untagged
    )
    tags, spoken = _separated(whole, kept)
    text = blanked(text, [span for span in unplayed if span.reason in ("aside", "untimely")])
    return Layout(whole, text, tags, skipped + spoken, sections, headings)


def _is_an_attack(meaning: object, untagged: UntaggedReader) -> bool:
    """Under `Attack received:`, a defence is still the poster's own."""
    if not isinstance(meaning, Move) or isinstance(meaning, SHARED):
        return False
    head = meaning.form.head
    name = getattr(meaning, getattr(head, "field", ""), None)
    words = techniques_of(meaning) or (
        name if isinstance(name, str) else getattr(head, "name", ""),
    )
    return any(piece.role == "attack" for word in words for piece in untagged.cutter.cut(word))


def _is_read_anyway(text: str, bracket: Bracket, labels: list[int], cards: list[int]) -> bool:
    """Whether the untagged reader covers it: it opens with a label, or gives a technique's type."""
    start, end, _ = bracket
    for places, edge in ((labels, start), (cards, end - 1)):
        at = bisect_right(places, edge)
        if at < len(places) and re.fullmatch(
            r"[^\w\n]{1,20}", text[edge : min(places[at], edge + 21)]
        ):
            return places is labels or text[start + 1 : end].islower()
    return False


def _summaries_in(
    text: str, spans: Sequence[Span], noted: Sequence[Span], untagged: UntaggedReader
) -> Iterator[Span]:
    """The skipped spans that have no note yet, but would read as a summary or a list of moves."""
    told = sorted(span.start for span in noted)
    for span in spans[:_MOST_SECTIONS]:
        at = bisect_right(told, span.start - 1)
        is_told = at < len(told) and told[at] < span.end
        if not is_told and untagged.names_a_move(text[span.start : span.end]):
            yield span


def _separated(text: str, brackets: Sequence[Bracket]) -> tuple[list[Bracket], list[Span]]:
    """The brackets that count as tags, and the spans of those that only earn a note."""
    tags, skipped = [], []
    for bracket in brackets:
        if not bracket.is_a_tag:
            skipped.append(Span(bracket.start, bracket.end, "speech"))
        elif isinstance(bracket.meaning, Yield) and _is_mid_sentence(text, bracket):
            skipped.append(Span(bracket.start, bracket.end, "unfinished"))
        else:
            tags.append(bracket)
    return tags, skipped


def _is_mid_sentence(text: str, bracket: Bracket) -> bool:
    found = _GOES_ON.match(text, bracket.end)
    if not found or not (word := found["next"]):
        return False
    begun = _IN_A_SENTENCE.search(text, max(0, bracket.start - 10), bracket.start)
    return not word[0].isupper() or (bool(begun) and "\n" not in found[0])
