"""Finding the moves in a post's prose. Whatever could be one is played, noted or asked about."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice, pairwise
from typing import NamedTuple

from tenzone.core import targets
from tenzone.core.log import Post
from tenzone.core.move import Around, Move
from tenzone.core.moves import FreeRoll, Report, shared_moves
from tenzone.core.notes import Note, Reason
from tenzone.core.refusal import Question, Refusal
from tenzone.core.refusals import too_large, unreadable_move
from tenzone.core.state import AnyState
from tenzone.core.system import AnySystem
from tenzone.core.value import replace
from tenzone.reading import markup
from tenzone.reading.tags import everyday_verbs
from tenzone.reading.tags.asides import blanked
from tenzone.reading.tags.brackets import Bracket, BracketReader
from tenzone.reading.tags.everyday_verbs import EverydayVerbs
from tenzone.reading.tags.grammar import Tag, read_parts
from tenzone.reading.tags.labels import is_label, kind_of
from tenzone.reading.tags.layout import Layout, lay_out
from tenzone.reading.tags.lexicon import Lexicon
from tenzone.reading.tags.near_miss import NearMiss
from tenzone.reading.untagged.leftovers import Leftovers, Mention, mentions
from tenzone.reading.untagged.reader import UntaggedReader
from tenzone.reading.untagged.sections import PLAYED
from tenzone.reading.untagged.turn import Doubt, Turn
from tenzone.reading.untagged.written_moves import WrittenMove, filled, techniques_of
from tenzone.wording.message import Message, Named, all_of, say
from tenzone.wording.patterns import regex
from tenzone.wording.words import Vocabulary, key, tidy

LONGEST_POST = 50_000
MOST_TAGS = 200
_MOST_NOTES = 20
_MOST_MENTIONS = 3
_BRACKET = regex(r"<[^<>]*>|\[[^\[\]]*\]|«[^«»]*»")
_ONE_WORD = regex(r"< ?[^\W\d_]{3,40} ?>")
_SENTENCE_END = regex(r"[.!?…<«\[]|\n\s*\n")
_HAS_LINES = regex(r"[\n\x1d-\x1f]")
_GOES_ON = regex(r" *\w")
_REACH = 300
"""How far from a tag its own sentence is read, in characters."""


class Reading(NamedTuple):
    """A post, with the line of each of its moves, counted from 0.

    If it can't be read, `refusal` says why, and `post` holds our best guess at what was meant.
    """

    post: Post
    lines: tuple[int, ...] = ()
    refusal: Refusal | None = None
    refused_line: int = 0
    plays: Sequence[WrittenMove] = ()
    text: str = ""
    """The prose that `plays` point into, with spaces for the parts that were skipped."""

    def line_of(self, refusal: Refusal) -> int:
        moves = zip(self.post.moves, self.lines, strict=True)
        return next((line for move, line in moves if move is refusal.move), self.refused_line)


class PostReader:
    """Reads single posts, with one fight's moves and names."""

    def __init__(self, system: AnySystem, vocabulary: Vocabulary) -> None:
        self._system = system
        moves = (*shared_moves(system.fighter.has_effects), *system.moves)
        everyday = [move for move in moves if move in everyday_verbs.MOVES]
        self.lexicon = Lexicon([move for move in moves if move not in everyday], vocabulary)
        names = {kind: vocabulary[kind] for kind in ("fighter", "setting", "condition")}
        self._brackets = BracketReader(self.lexicon, EverydayVerbs(Lexicon(everyday, names)))
        self._untagged = UntaggedReader(self._brackets)

    def read(self, author: str | None, prose: str, notes: Sequence[Note] = ()) -> Reading:
        """Read the moves that don't depend on the fight's state. `in_play` does the rest."""
        if len(prose) > LONGEST_POST:
            limit = say("A post holds at most {most} characters.", most=LONGEST_POST)
            return Reading(Post(author), refusal=too_large(limit))
        shown, quotations = markup.without_quotes(tidy(markup.unescaped(prose)))
        layout = lay_out(shown, author, self._untagged)
        if len(layout.tags) > MOST_TAGS:
            limit = say("A post holds at most {most} tags.", most=MOST_TAGS)
            return Reading(Post(author), refusal=too_large(limit))
        turn = self._turn(layout, author)
        text, plays = layout.text, turn.plays
        spans = [(start, end) for start, end, _ in layout.tags]
        if turn.summaries and author is not None:
            spans = sorted(spans + [(section.start, section.end) for section in turn.summaries])
        story = " ".join(blanked(shown, spans).split())
        bare_story = story if text == shown else " ".join(blanked(text, spans).split())
        found = [
            Note("struck", markup.excerpt(tag), line)
            for line, quoted in quotations
            for tag in self._written(quoted)
        ]
        if skipped := sorted([*filterfalse(turn.has_read, layout.skipped), *turn.skipped]):
            found += [_note(layout.whole, *span) for span in skipped[:_MOST_NOTES]]
            text = blanked(text, skipped)
        if author is not None and plays and (turn.summaries or _HAS_LINES.search(text)):
            found += self._left_over(layout, text, author, turn)
        moves = tuple([self._with_prose(play, layout.text, bare_story) for play in plays])
        told = (*notes, *dict.fromkeys(found[:_MOST_NOTES])) if found else tuple(notes)
        post = Post(author, prose, moves, story, told, _sources(plays))
        lines = tuple([text.count("\n", 0, play.start) for play in plays])
        return _with_doubts(Reading(post, lines, None, 0, plays, text), layout, turn.doubts)

    def in_play(self, reading: Reading, state: AnyState) -> Reading:
        """Adds what depends on who is waited for, and on the attacks that are coming at them."""
        post = reading.post
        if reading.refusal or post.author not in state.fighters or not reading.text:
            return reading
        assert post.author is not None
        if any(play.unsure or play.answers for play in reading.plays):
            return _with_incoming(reading, self._system.incoming(state, post.author))
        moved = any(not isinstance(move, Report | FreeRoll) for move in post.moves)
        if moved or not self._is_awaited(state, post.author):
            return reading
        story = blanked(reading.text, [(play.start, play.end) for play in reading.plays])
        notes = self._hints(story, post.author)
        return reading._replace(post=replace(post, notes=(*post.notes, *notes)))

    def tags(self, text: str) -> list[str]:
        """What could be a move: brackets, without their marks, headed techniques and summaries."""
        text = text[:LONGEST_POST]
        return [*self._brackets.tags(text), *self._without_brackets(text)]

    def brackets(self, text: str) -> list[str]:
        """Only the insides of the brackets that are moves, or clearly tries at one."""
        return self._brackets.tags(text[:LONGEST_POST])

    def holds_a_move(self, text: str) -> bool:
        return bool(self.brackets(text)) or any(self._without_brackets(text[:LONGEST_POST]))

    def story_length(self, line: str) -> int:
        """How many letters of story a line has. A summary, a label or a line of figures has none.

        Players repeat their moves but not their story, so this tells a quote or a signature.
        """
        line = markup.without_formatting(line, lambda inside: True)
        bare = _BRACKET.sub(lambda found: "" if self.holds_a_move(found[0]) else found[0], line)
        label = bare.partition(":")[0]
        labelled = self.is_summary_label(label) or (bare == line and is_label(label))
        return 0 if labelled or self.holds_a_move(bare) else sum(map(str.isalpha, bare))

    def is_summary_label(self, text: str) -> bool:
        """Whether it labels a phase, an action, kit, an aside or a figure, and so is no name."""
        words = re.sub(r"\([^()]*\)", " ", markup.without_formatting(text))
        return kind_of(key(words)) is not None

    def _without_brackets(self, text: str) -> Iterator[str]:
        untagged = self._untagged
        if not untagged.may_hold_a_move(text):
            return
        shown = markup.QUOTE.sub(markup.BREAK, tidy(markup.unescaped(text)))
        layout = lay_out(shown, None, untagged)
        taken = [(tag.start, tag.end) for tag in layout.tags]
        rest = blanked(layout.text, taken)
        for section in layout.sections:
            if section.label.kind in PLAYED:
                found = untagged.listing(rest, section, None)
                named = any(
                    head.kind == "technique" and rest[section.start + head.start].isupper()
                    for head in found.heads
                )
                if (named and not section.loose) or (found.sure and found.moves):
                    taken.append((section.start, section.end))
                    yield rest[section.start : section.end].strip()
        rest = blanked(rest, sorted(taken))
        for item in layout.headings:
            if item.verdict != "unknown" and rest[item.start] != " ":
                yield _closed(rest, item.start, item.end)

    def _written(self, text: str) -> list[str]:
        found = [*(f"<{inside}>" for inside in self.brackets(text)), *self._without_brackets(text)]
        line = text.lstrip(" >")
        is_listed = line != text and len(line) < _REACH and "." not in line
        return found or [line] * (is_listed and self._untagged.names_a_move(line))

    def _turn(self, layout: Layout, author: str | None) -> Turn:
        # Copies, so that a refusal can tell two equal tags apart.
        plays = [
            WrittenMove(replace(move), start, end)
            for start, end, meaning in layout.tags
            if isinstance(move := meaning.guess if isinstance(meaning, NearMiss) else meaning, Move)
        ]
        turn = Turn(self._untagged, layout.text, author, plays)
        if layout.sections or layout.headings:
            turn.read(layout.sections, layout.headings)
        return turn

    def _with_prose(self, play: WrittenMove, text: str, story: str) -> Move:
        before = after = ""
        if play.source is None and _GOES_ON.match(text, play.end):
            before = _SENTENCE_END.split(text[max(0, play.start - _REACH) : play.start])[-1]
            after = _SENTENCE_END.split(text[play.end : play.end + _REACH], maxsplit=1)[0]
        move = self._system.read_prose(play.move, Around(story, before, after))
        if after and move != play.move:
            # `<Botta> alla testa di Ugo` also says whose head it is.
            pieces = self._untagged.cutter.cut(after)[:6]
            for lead, name in pairwise(pieces):
                if lead.kind == "of" and name.kind == "fighter":
                    owner = Tag.of(after[name.start : name.end])
                    values = read_parts(move, owner, self.lexicon)
                    move = (values and filled(move, values)) or move
        play.move = replace(move) if play.source else move
        return play.move

    def _left_over(self, layout: Layout, text: str, author: str, turn: Turn) -> Iterator[Note]:
        """Notes for lines that name a move which isn't played. One beside a summary is a doubt."""
        taken = [(part.start, part.end) for part in turn.plays]
        taken += [part[:2] for parts in (layout.tags, turn.doubts) for part in parts]
        taken += [(section.start, section.end) for section in turn.summaries]
        for section in layout.sections:
            if section.label.kind not in ("figure", "turn") and not section.loose:
                taken += [(section.start, section.end), (section.label.start, section.label.end)]
        rest = blanked(text, sorted(taken))
        leftovers = Leftovers(self._untagged, layout.text, rest, author, turn.plays)
        for found in leftovers.find(layout.sections):
            if isinstance(found, Doubt):
                turn.doubts.append(found)
            else:
                yield _mentioned(text, found)

    def _is_awaited(self, state: AnyState, who: str) -> bool:
        """Whether `who` is to move. In a blind fight, a note must not tell who has chosen."""
        if self._system.blind:
            return not state.over and state[who].out is None and state[who].is_person
        return not state.owes(who) and who in targets.waiting_for(self._system, state)

    def _hints(self, text: str, author: str) -> list[Note]:
        words = islice(_ONE_WORD.finditer(text), _MOST_MENTIONS)
        notes = [_note(text, *found.span(), "unknown") for found in words]
        seen: dict[tuple[Move, ...], Mention] = {}
        for found in mentions(self._untagged, text, author):
            seen.setdefault(found.moves, found)
            if len(seen) == _MOST_MENTIONS:
                break
        return notes + [_mentioned(text, found) for found in seen.values()]


def _sources(plays: Sequence[WrittenMove]) -> tuple[Note, ...]:
    read: dict[Reason, list[Move]] = {}
    for play in plays:
        if play.source:
            read.setdefault(play.source, []).append(play.move)
    return tuple([Note(source, "", moves=tuple(moves)) for source, moves in read.items()])


def _with_doubts(reading: Reading, layout: Layout, doubts: Sequence[Doubt]) -> Reading:
    """Refuses the post for its first slip, or else for the first thing that has to be asked."""
    text, post = layout.whole, reading.post
    for start, end, miss in layout.tags:
        if isinstance(miss, NearMiss):
            guess = [play.move for play in reading.plays if (play.start, play.end) == (start, end)]
            refusal = unreadable(text[start:end], miss.cause, *guess[:1])
            return _refused(reading, text, start, refusal)
    if (loose := _loose_quote(layout.text, layout.tags)) is not None:
        broken = say(
            "A quote here lacks its other end, so its moves can't be told from the post's own."
        )
        return _refused(reading, text, loose, unreadable_move(broken))
    if not doubts:
        return reading
    start, end, cause, _ = min(doubts, key=lambda doubt: doubt.start)
    guesses = [move for doubt in doubts for move in doubt.guess if all(d.guess for d in doubts)]
    refusal = unreadable(_closed(text, start, end), cause, *guesses[:1])
    line = text.count("\n", 0, start)
    at = bisect_right(sorted(reading.lines), line)
    moves = (*post.moves[:at], *guesses, *post.moves[at:])
    lines = (*reading.lines[:at], *[line] * len(guesses), *reading.lines[at:])
    return Reading(replace(post, moves=moves), lines, refusal, line)


def _with_incoming(reading: Reading, incoming: Sequence[str]) -> Reading:
    """Attacks are met in order, and a post may name them as it meets them."""
    waiting = iter(incoming)
    for play in reading.plays:
        if play.unsure and techniques_of(play.move)[0] in incoming:
            cause = say("it may be the attack that you are answering")
        elif not all(name in waiting for name in play.answers):
            names = all_of(Named("technique", name) for name in incoming[:_MOST_NOTES])
            cause = say("the attacks to answer are, in order, {attacks}", attacks=names)
        else:
            continue
        if incoming:
            written = _closed(reading.text, play.start, play.end)
            return _refused(reading, reading.text, play.start, unreadable(written, cause))
    return reading


def _refused(reading: Reading, text: str, at: int, refusal: Refusal) -> Reading:
    return reading._replace(refusal=refusal, refused_line=text.count("\n", 0, at))


def _loose_quote(text: str, tags: list[Bracket]) -> int | None:
    """Where a quote opens or closes without its other end, if that leaves a move in doubt."""
    end = len(text.rstrip())
    for mark in markup.QUOTE.finditer(text):
        if markup.closes(mark):
            in_doubt = bool(tags) and tags[0].start < mark.start()
        else:
            in_doubt = (bool(tags) and tags[-1].start > mark.start()) or mark.end() >= end
        if in_doubt:
            return mark.start()
    return None


def unreadable(text: str, cause: Message, *guess: Move) -> Refusal:
    message = say(
        "“{text}” looks like a move, but {cause}.", text=markup.excerpt(text), cause=cause
    )
    if not guess:
        return Question("unreadable-move", message)
    return unreadable_move(message, *guess).at(guess[0])


def _note(text: str, start: int, end: int, reason: Reason) -> Note:
    return Note(reason, markup.excerpt(_closed(text, start, end)), text.count("\n", 0, start))


def _mentioned(text: str, found: Mention) -> Note:
    return replace(_note(text, found.start, found.end, "mentioned"), moves=found.moves)


def _closed(text: str, start: int, end: int) -> str:
    """`text[start:end]`, with the `)` that closes a technique's heading."""
    return text[start : end + text.startswith(")", end)]
