"""Chats, where a line has its time, its speaker and its text: `21:04 Ada [Yard]: text`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tenzone.core.refusals import unreadable_move
from tenzone.reading.tags.labels import is_label
from tenzone.reading.threads import page_words as words
from tenzone.reading.threads.lines import Lines, could_be_a_name
from tenzone.reading.threads.names import NOBODY, Author, Nobody
from tenzone.reading.threads.raw import Heading
from tenzone.reading.threads.times import Moment, stamps_in
from tenzone.reading.threads.typed_posts import typed
from tenzone.wording.message import say
from tenzone.wording.patterns import regex

_CLOCK = regex(r"\d[:h] ?\d\d")
_AFTER_THE_TIME = regex(r" ?[\])]?(?: ?[-–|:»](?= ))? ?(?:(?:\* ?|[@+])(?=\w))?")
_POSITION = regex(r" ?\[(?P<position>[^\[\]]{0,80})\]")
_MARKED_NAME = regex(
    rf"<[@+]?(?P<irc>[^<>]{{1,100}})>"
    rf"|(?P<name>[^:<«\[\"“]{{1,100}}?)(?= ?:|(?P<placed>{_POSITION.pattern}))"
)
_WORD = regex(r"[^\s:\[]+")
_MORE_OF_A_WORD = regex(r"[._-]?\w[^\s:\[]*|['’]s\b")
_WHISPERS = r"(?:ti sussurra|sussurr[ai] a|whispers to|chuchote à)\b"
_WHISPER = regex(rf" ?{_WHISPERS}[^:]{{0,100}}:", re.IGNORECASE)
_UNTIMED_WHISPER = regex(rf"(?:[^:<«\[]{{1,100}}? )?{_WHISPERS}", re.IGNORECASE)


class _ChatLine(NamedTuple):
    """A line of a chat, without its time. `label` is a name that stood before the time."""

    at: int
    time: Moment
    text: str
    label: str = ""
    bare: bool = False
    """Whether it opens with a clock and no bracket, as GDRCD's lines do."""
    above: int = 0
    """How many lines higher its time is."""


class _Speaker(NamedTuple):
    author: Author | Nobody
    label: str
    end: int


class Chat:
    """Finds the lines that look like a chat's, and who speaks in each."""

    def __init__(self, lines: Lines) -> None:
        self._lines, self._posters = lines, lines.posters
        timed = [said for at in range(len(lines.text)) if (said := self._chat_line(at))]
        marked = (self._marked_name(said.text) for said in timed if not said.label)
        self._bystanders = {name.label for name in filter(None, marked) if self._is_new(name)}
        spoken = {said.at for said in timed if self._goes_on(said)}
        self._said = [s for s in timed if s.at in spoken or (spoken and not s.time.day)]
        self._speakers = {said.at: self._speaker(said) for said in self._said}
        self.claimed = {at for said in self._said for at in (said.at - said.above, said.at)}
        """The lines that look like a chat's. None of them can be a forum's heading."""
        self._known = [s for s in self._said if self._speakers[s.at].author is not NOBODY]

    def _chat_line(self, at: int) -> _ChatLine | None:
        line = self._lines.text[at]
        if not _CLOCK.search(line, 0, 120) or line.startswith(">"):
            return None
        if not (stamp := next((stamp for stamp in stamps_in(line[:120]) if stamp.sure), None)):
            return None
        gap = _AFTER_THE_TIME.match(line, stamp.end)
        assert gap
        before, text = line[: stamp.start].strip(), line[gap.end() :]
        if before in ("", "[", "("):
            bare = not before and not stamp.moment.day
            if before and not text and (badged := self._under_badges(at, stamp.moment)):
                return badged
            return _ChatLine(at, stamp.moment, text, bare=bare) if text or before else None
        if not text or typed(before, self._posters) or words.edit_mark(line):
            return None
        if words.SUBJECT.search(line, 0, stamp.end + 20):
            return None
        byline = self._lines.bylines.of(before)
        set_apart = byline.familiar or before[-1] in "[(-–·|" or ":" in gap[0]
        named = byline.author is not NOBODY or could_be_a_name(byline.label)
        said = _ChatLine(at, stamp.moment, text, byline.label)
        return said if set_apart and named and (":" in gap[0] or self._tells(text)) else None

    def _under_badges(self, at: int, time: Moment) -> _ChatLine | None:
        """A bot's mark breaks Discord's `[21:04] Name: text` over three lines."""
        near = list(self._lines.filled(at, len(self._lines.text), 2))
        if len(near) < 2 or not words.is_a_badge(mark := self._lines.text[near[0]]):
            return None
        label, colon, text = self._lines.text[near[1]].partition(":")
        said = _ChatLine(near[1], time, text.strip(), f"{label} {mark}", above=near[1] - at)
        return said if colon else None

    def _tells(self, text: str) -> bool:
        return words.is_a_sentence(text) or self._lines.reader.holds_a_move(text)

    def _goes_on(self, said: _ChatLine) -> bool:
        """Whether there is more to the line than a name and a time."""
        if said.label or not said.text:
            return bool(said.label) or not said.time.day
        if words.SUBJECT.match(said.text) or self._posters.find(said.text) is not NOBODY:
            return False
        return bool(said.text.partition(":")[2].strip()) or self._tells(said.text)

    def is_a_chat(self, pages: Sequence[Heading]) -> bool:
        """Whether the text is a chat, given the forum headings that were found in it. Timed lines
        in the middle of a post may be only its prose, as in a diary."""
        start = min([self._lines.first_typed, *(heading.first for heading in pages[:1])])
        if any(said.text for said in self._said[:1] if said.at < start):
            return bool(self._known) or not pages
        marked = (self._marked_name(s.text) or self._lines.holds_a_move(s.at) for s in self._known)
        return len(self._known) > max(1, len(pages)) and any(marked)

    @property
    def has_a_narrator(self) -> bool:
        """Whether it is GDRCD's, where a line with no time and no name is the master's."""
        return any(said.bare for said in self._known)

    def headings(self) -> Iterator[Heading]:
        last: Heading | None = None
        for said in self._said:
            if said.text:
                yield (last := self._heading(said))
            elif last:
                # Discord's `[21:05]` alone, for the same author again.
                yield Heading(said.at, said.at, last.author, last.label, last.origin, said.time)
        for at, line in enumerate(self._lines.text if self.has_a_narrator else ()):
            if at not in self.claimed and _UNTIMED_WHISPER.match(line):
                yield Heading(at, at, NOBODY, origin="whisper", rest=line, one_line=True)

    def _heading(self, said: _ChatLine) -> Heading:
        author, label, end = self._speakers[said.at]
        rest = said.text[end:]
        heading = Heading(
            said.at - said.above, said.at, author, label, "chat", said.time, rest, said.bare
        )
        if said.bare and _WHISPER.match(rest):
            return heading._replace(author=NOBODY, origin="whisper")
        if author is NOBODY and (byline := self._lines.bylines.named(label)).bot:
            return heading._replace(label=byline.label, origin="bot")
        return heading if said.label else self._after_position(heading)

    def _speaker(self, said: _ChatLine) -> _Speaker:
        """Who speaks. Where nothing marks the name's end, take the longest name seen in the log."""
        text = said.text
        if said.label:
            label, author, *_ = self._lines.bylines.named(said.label)
            return _Speaker(author, said.label if author is NOBODY else label, 0)
        marked = self._marked_name(text)
        if marked and (marked.author is not NOBODY or marked.label in self._bystanders):
            return marked
        author, end = self._posters.leading(text) or (NOBODY, 0)
        ends = [word.end() for word in _WORD.finditer(text, 0, 60)]
        if longer := [last for last in ends if last > end and text[:last] in self._bystanders]:
            author, end = NOBODY, longer[-1]
        elif author is NOBODY:
            end = ends[0] if ends else 0
        elif more := _MORE_OF_A_WORD.match(text, end):
            author, end = NOBODY, more.end()
        return _Speaker(author, text[:end], end)

    def _marked_name(self, text: str) -> _Speaker | None:
        """What stands before a colon or a position, or between IRC's brackets."""
        if not (found := _MARKED_NAME.match(text)):
            return None
        bracket = found[0] if found["irc"] else found["placed"]
        if bracket and self._lines.reader.holds_a_move(bracket):
            return None
        label = found["irc"] or found["name"]
        return _Speaker(self._lines.bylines.named(label).author, label, found.end())

    def _is_new(self, name: _Speaker) -> bool:
        """Whether it is a bystander's: `Bo Rossi` is, but not `Bo raises his arm` or `Bo Parry`."""
        if name.author is not NOBODY or not could_be_a_name(name.label):
            return False
        known = self._posters.leading(name.label)
        more = name.label[known[1] :].strip() if known else ""
        return not known or (more.split()[-1][0].isupper() and not is_label(more))

    def _after_position(self, heading: Heading) -> Heading:
        """Drop the `[position]` after the name. If it also reads as a move and has no colon after
        it, it is a move in lower case, and is asked about if it is capitalised."""
        text = heading.rest
        found = _POSITION.match(text)
        rest = text[found.end() :].lstrip() if found else text.lstrip()
        if not found or rest.startswith(":") or not self._lines.reader.holds_a_move(found[0]):
            return heading._replace(rest=rest.removeprefix(":").lstrip())
        if not found["position"][:1].isupper():
            return heading._replace(rest=text.lstrip())
        doubt = say(
            "“{text}” could be the speaker's position or a move. "
            "Put a colon after a position, or write the move in angle brackets.",
            text=found[0].strip(),
        )
        return heading._replace(rest=text.lstrip(), refusal=unreadable_move(doubt))
